"""A reply gets the findings that it would as a file, on the same characters, in every format."""

import json
import re

import pytest

import thoughtlint
from case_files import CASES
from envelopes import ENVELOPES
from thoughtlint.transcripts.locating import Locator
from thoughtlint.transcripts.reading import read_text

# A transcript's text neither declares a protocol nor silences a rule, and it has no name or neighbours.
DIRECTIVE = re.compile(r"thoughtlint|^protocol:", re.M)
REPLIES = [
    case
    for case in CASES
    if case.name.endswith((".md", ".txt", ".log")) and not case.beside and not DIRECTIVE.search(case.text)
]


def text_of(found, content):
    lines = content.split("\n")[found.line - 1 : found.end_line]
    lines[-1] = lines[-1][: found.end_column - 1]
    return "\n".join(lines)[found.column - 1 :]


def in_file(text):
    return sorted((found.rule, text_of(found, text)) for found in thoughtlint.check(text))


def in_transcript(name, content, escapes=1):
    def decoded(text):
        for _ in range(escapes):
            text = json.loads(f'"{text}"')
        return text

    return sorted((found.rule, decoded(text_of(found, content))) for found in thoughtlint.check(content, name))


def replies_in(content):
    turns = read_text(content).turns
    return [(said.text, Locator().written(said.place), turn.is_draft) for turn in turns for said in turn.texts]


@pytest.mark.parametrize("number", range(len(REPLIES)), ids=lambda number: REPLIES[number].title)
def test_a_case_in_every_format(number):
    """No rule knows a format. So each must give the same turn, and they take it in turns to be checked in full."""
    text = REPLIES[number].text
    for format, envelope in ENVELOPES.items():
        assert replies_in(envelope("Go on.", text)[1]) == [(text, text, False)] * bool(text.strip()), format
        assert replies_in(envelope(text, "Done.")[1]) == [("Done.", "Done.", False)], format
    format, envelope = list(ENVELOPES.items())[number % len(ENVELOPES)]
    assert in_transcript(*envelope("Go on.", text), 1 + (format == "otel")) == in_file(text), format
    assert in_transcript(*envelope(text, "Done.")) == [], format


@pytest.mark.parametrize("format", ENVELOPES)
def test_surrogate_pairs_and_windows_line_ends(format):
    text = 'A 😀 said "é\\n".\t\n\nThought 1: 😀\nAction 1: A[😀]\nObservation 1: B.\n'
    text += "Thought 2: Again 😀.\nAction 2: A[😀]\nObservation 2: B.\nFinal Answer: B.\n"
    name, content = ENVELOPES[format]("Go on.", text)
    escapes = 1 + (format == "otel")
    content = content.replace("😀", r"\ud83d\ude00".replace("\\", "\\" * escapes)).replace("\n", "\r\n")
    assert in_transcript(name, content, escapes) == [("action-repeated", "Action 2:")]

"""Changing a thought between its inline and its structured form."""

from __future__ import annotations

from typing import NamedTuple

from thoughtlint.engine.report import Report
from thoughtlint.ide.places import phase_at
from thoughtlint.model.header import Naming, Passage, Role
from thoughtlint.model.run import Phase
from thoughtlint.protocols.thought_protocol.run import ThoughtRun
from thoughtlint.syntax.line import Kind
from thoughtlint.text.edit import Edit
from thoughtlint.text.source import Source
from thoughtlint.text.words import words

_MODELS = 200  # So many thoughts are looked at for the level of the run's headings.
_USUAL_LEVEL = 3


class Rewrite(NamedTuple):
    title: str
    edit: Edit


def other_form(report: Report, offset: int) -> Rewrite | None:
    """For the thought whose header is on the offset's line."""
    thought, source = phase_at(report, offset), report.source
    if thought is None or thought.passage is None or not isinstance(thought.run, ThoughtRun):
        return None
    if thought.naming is not Naming.KNOWN or source.line_of(offset) != source.line_of(thought.header.start):
        return None
    rewrite_with = _inline if thought.passage.header.role is Role.HEADING else _under_heading
    rewrite = rewrite_with(source, thought, thought.passage)
    # A subtitle, a number, a tag or a comment is the author's text, and must not be lost.
    replaced = source.text[rewrite.edit.start : rewrite.edit.end]
    of_the_form = " ".join([thought.name.text, *thought.grammar.words["thought"]])
    return rewrite if set(words(replaced)) <= set(words(of_the_form)) else None


def _inline(source: Source, thought: Phase, passage: Passage) -> Rewrite:
    heading, body = passage.header.line, passage.lines
    last_of_heading = heading
    if heading.level and body and "#" not in heading.raw[:4]:
        last_of_heading, *body = body  # Its underline.
    first = next((line for line in body if line.raw), None)
    if first and first.kind is Kind.TEXT and not first.bullet and not first.margin:
        edit = Edit(heading.whole.start, first.whole.start, f"{thought.spec.title}: ")
    else:
        edit = Edit(heading.whole.start, last_of_heading.whole.end, f"{thought.spec.title}:")
    return Rewrite("Write this thought inline", edit)


def _under_heading(source: Source, thought: Phase, passage: Passage) -> Rewrite:
    headers = (phase.passage.header for phase in thought.run.phases[:_MODELS] if phase.passage)
    level = next((header.line.level for header in headers if header.line.level), _USUAL_LEVEL)
    heading = f"{'#' * level} {thought.grammar.words['thought'][0]}: {thought.spec.title}"
    rest = source.text[thought.header.end : source.line_end(thought.header.end)]
    end = thought.header.end + len(rest) - len(rest.lstrip())
    text = heading + source.newline if rest.strip() else heading
    return Rewrite("Write this thought under a heading", Edit(passage.header.line.whole.start, end, text))

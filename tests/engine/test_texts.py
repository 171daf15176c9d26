"""A file that holds texts, each checked as a document."""

import json

import thoughtlint
from helpers import example
from thoughtlint.engine.checker import Checker
from thoughtlint.engine.declarations import Reading
from thoughtlint.engine.texts import Text
from thoughtlint.syntax.formats import Format
from thoughtlint.text.source import Source

WRONG_TOTAL = example("matrix.md", {"3.95": "4.45"})


class StringPerLine:
    """Reads a file whose every line is a JSON string."""

    rules = ()

    def __init__(self, protocol=""):
        self.protocol = protocol
        self.placed = set()

    def read(self, file):
        return Reading(texts=self._texts(file))

    def _texts(self, file):
        start = 0
        for line in file.splitlines(keepends=True):
            content = json.loads(line)

            def to_file(offset, start=start, content=content):
                self.placed.add(content)
                return start + len(json.dumps(content[:offset])) - 1

            yield Text(content, self.protocol, to_file=to_file)
            start += len(line)


def checked(reader, *texts):
    checker = Checker("log.jsonl", Format.MARKDOWN)
    checker.reader = reader
    return checker.check(Source("".join(f"{json.dumps(text)}\n" for text in texts)))


def test_a_finding_stands_on_its_own_characters_in_the_file_and_only_its_text_is_mapped():
    reader = StringPerLine()
    report = checked(reader, "Hello", example("matrix.md"), WRONG_TOTAL)
    (finding,) = report.findings
    assert (finding.rule, report.source.text[finding.start : finding.end]) == ("score-total", "4.45")
    assert report.source.line_of(finding.start) == 2
    assert not finding.fixes
    assert reader.placed == {WRONG_TOTAL}
    assert len(report.texts) == 2


def test_a_text_can_neither_silence_a_rule_nor_turn_itself_off():
    comments = "<!-- thoughtlint-protocol: none -->\n<!-- thoughtlint-disable-file score-total -->\n\n"
    assert [found.rule for found in checked(StringPerLine(), comments + WRONG_TOTAL).findings] == ["score-total"]


def test_a_declared_protocol_does_not_ask_for_a_run_in_every_text():
    report = checked(StringPerLine("sequential-thinking"), "Hello")
    assert (report.findings, report.holds_reasoning) == ([], False)


def test_a_declared_file_that_is_all_fences_is_checked_and_fixed_in_place():
    table = "```\n" + WRONG_TOTAL[WRONG_TOTAL.index("|") :] + "```\n"
    assert thoughtlint.check(table) == []
    assert [found.rule for found in thoughtlint.check(table, protocol="decision-matrix")] == ["score-total"]
    assert thoughtlint.fix(table, protocol="decision-matrix", unsafe=True) == table.replace("4.45", "3.95")

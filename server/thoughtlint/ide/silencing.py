"""The comment that silences a finding, and where it can stand."""

from enum import Enum
from itertools import takewhile

from thoughtlint.engine.checker import Checker
from thoughtlint.engine.report import Reported
from thoughtlint.engine.suppressions import starts_table
from thoughtlint.ide.quoting import takes_comment
from thoughtlint.syntax.formats import Format
from thoughtlint.syntax.markdown import front_matter
from thoughtlint.text.edit import Edit
from thoughtlint.text.source import Source


class Scope(Enum):
    NEXT_LINE = "next-line"
    FILE = "file"


def silencing_comment(checker: Checker, source: Source, finding: Reported) -> tuple[Scope, Edit]:
    """Above the finding; or at the top, for the whole file, where no comment can stand there."""
    is_markdown, number = checker.format is Format.MARKDOWN, source.line_of(finding.start)
    if is_markdown:
        number = _top_of_table(source, number)
    if takes_comment(checker, source.line_starts[number]):
        line = source.line(number)
        scope, at, lead = Scope.NEXT_LINE, source.line_starts[number], line[: len(line) - len(line.lstrip())]
    else:
        front = front_matter(source.text) if is_markdown else None
        scope, at = Scope.FILE, front.end() if front else 0
        lead = "" if at == source.line_start(at) else source.newline
    words = f"thoughtlint-disable-{scope.value} {finding.rule}: why it is fine here"
    return scope, Edit(at, at, lead + _comment(checker, words) + source.newline)


def _comment(checker: Checker, words: str) -> str:
    if checker.format is not Format.MARKDOWN:
        return f"# {words}"
    return f"{{/* {words} */}}" if checker.info.name.lower().endswith(".mdx") else f"<!-- {words} -->"


def _top_of_table(source: Source, number: int) -> int:
    """A comment above a table covers all its rows. A line that is in no table is its own top."""
    with_bars = takewhile(lambda line: "|" in source.line(line), range(number, -1, -1))
    return next((line for line in with_bars if starts_table(source, line)), number)

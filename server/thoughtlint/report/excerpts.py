"""The source that is shown beside a finding."""

from thoughtlint.files.batch import Checked
from thoughtlint.files.quoted import QuotedDiagnostic
from thoughtlint.syntax.formats import Format
from thoughtlint.text.patterns import lazy
from thoughtlint.text.words import excerpt

_WIDTH, _LEAD = 160, 40
_KEY_BEFORE = lazy(r'"[\w -]+"\s*:\s*\Z')
_SCALAR = lazy(r'"(?:[^"\\]|\\.)*"?|[\w.+-]+')
_REST_OF_STRING = lazy(r'(?![{\[])(?:[^"\\]|\\.)*')


def is_raw_json(checked: Checked) -> bool:
    """Its lines may hold a prompt or a tool's output beside the reasoning. A transcript's texts are decoded."""
    return checked.checker.format in (Format.JSON, Format.JSONL) and not checked.report.transcript


def line_around(text: str, start: int, offset: int) -> str:
    """Of the line that begins at `start`, a stretch that holds the offset."""
    first = start if offset - start < _WIDTH - _LEAD else offset - _LEAD
    return "…" * (first > start) + excerpt(text[first : first + 4 * _WIDTH].split("\n")[0].split("\r")[0], _WIDTH)


def excerpt_of(quoted: QuotedDiagnostic, checked: Checked) -> str:
    offset = quoted.turn.start if quoted.turn else quoted.diagnostic.column - 1
    if not is_raw_json(checked):
        return line_around(quoted.line, 0, offset)
    return "" if quoted.diagnostic.rule == "syntax-error" or quoted.is_unread else _json_value(quoted.line, offset)


def _json_value(line: str, offset: int) -> str:
    """Nothing for a finding on a whole record, which stands on its first key, whatever that holds."""
    rest = line[offset : offset + 4 * _WIDTH]
    if (key := _KEY_BEFORE.search(line[max(offset - _LEAD, 0) : offset])) and (value := _SCALAR.match(rest)):
        return excerpt(key[0] + value[0], _WIDTH)
    return excerpt(words[0], _WIDTH) if (words := _REST_OF_STRING.match(rest)) else ""

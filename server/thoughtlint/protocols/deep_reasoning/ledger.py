"""The ledger of a deep-reasoning run: a line for each tool call."""

import re

from thoughtlint.grammar.model import Grammar
from thoughtlint.reading.body.placeholders import has_placeholder
from thoughtlint.syntax.line import Kind, Line, plain
from thoughtlint.text.patterns import lazy
from thoughtlint.text.span import Span
from thoughtlint.text.tuples import NamedTuple
from thoughtlint.text.words import mentions, name_key, words

# The code may have a number or a phase before it, and a remark after it.
_ENTRY = lazy(
    r"(?:\d{1,3}[.)] |\[?(?:P|Phase ?)\d\]?:? (?=\w))?\[?(?P<code>[\w.:-]{1,40})?\]?(?: ?\([^()|]{0,60}\))?"
    r"\s*\\?\|\s*(?P<summary>.*)"
)
_DIVIDER = lazy(r"#.*|\W{0,8}(?:(?:Phase|Step) ?\d|Re-?entry)\b.{0,50}|[-=─]{3}.*|.*:", re.I)
_OPENER = lazy(r"```|~~~|\[![\w-]{1,20}\]|:::|!!!|\?\?\?|</?(?:details|summary|pre|code|blockquote)\b")


class LedgerLine(NamedTuple):
    span: Span
    code: str
    summary: str


class Ledger(NamedTuple):
    lines: list[LedgerLine]
    elided: bool  # It may not show every call, as where a line of `...` stands for some.


class _Block(NamedTuple):
    """A fence, list, table or paragraph."""

    captioned: bool  # It stands under a ledger's caption.
    lines: list[Line]


def read_ledger(lines: list[Line], grammar: Grammar) -> Ledger | None:
    blocks = [block for block in _blocks(lines, grammar) if _is_ledger(block, grammar)]
    found: list[LedgerLine] = []
    earlier: set[str] = set()  # A running ledger is often shown again in full at the end.
    elided = False
    for block in blocks:
        texts = [_text(line) for line in block.lines]
        # Among these, a line that is no entry was meant to be one.
        all_entries = block.captioned or 2 * len(_codes(block)) > len(texts)
        for line, text in zip(block.lines, texts, strict=True):
            if _is_elision(text):
                elided = True
            elif text not in earlier and (entry := _entry(line, text, block, grammar)):
                found += [entry] if entry.code or all_entries else []
        earlier.update(texts)
    only_quoted = len(found) == 1 and not blocks[0].captioned
    return Ledger(found, elided or only_quoted) if found else None


def _is_caption(line: Line, grammar: Grammar) -> bool:
    label = line.label if line.kind in (Kind.TEXT, Kind.HEADING) else None
    if label is None or (label.value.text and line.kind is Kind.TEXT) or label.key.startswith("ledgerentr"):
        return False
    # "Ledger" is also a word of accounting, so it must end a short caption or stand beside "MCP".
    name = words(label.name.text.partition("(")[0])
    return len(name) < 6 and mentions(" ".join(name if "mcp" in name else name[-1:]), grammar.words["ledger"])


def _is_wrapped(line: Line, above: Line) -> bool:
    return line.kind is Kind.TEXT and not line.bullet and "|" not in line.raw and line.indent > above.indent


def _parts_blocks(line: Line) -> bool:
    """A blank line, a fence or the head of a callout, in a quote or out of one."""
    text = line.raw[len(line.margin) :]
    return not text or _OPENER.match(text) is not None


def _blocks(lines: list[Line], grammar: Grammar) -> list[_Block]:
    blocks = [_Block(False, [])]
    for line in lines:
        captioned, current = blocks[-1]
        if _is_caption(line, grammar):
            blocks.append(_Block(True, []))
        elif line.kind in (Kind.HEADING, Kind.HEADER_ROW, Kind.RULE) or _parts_blocks(line):
            blocks.append(_Block(captioned and line.kind is not Kind.HEADING, []))
        elif not (current and _is_wrapped(line, current[-1])):
            current.append(line)
    return [block for block in blocks if block.lines]


def _text(line: Line) -> str:
    if line.kind is Kind.ROW:
        cells = [plain(cell.text) for cell in line.cells]
        return " | ".join(cells[1:] if len(cells) > 2 and cells[0].isdigit() else cells)
    return plain(line.shown)


def _codes(block: _Block) -> list[str]:
    matches = (_ENTRY.fullmatch(_text(line)) for line in block.lines if "|" in line.raw)
    return [match["code"] for match in matches if match and match["code"]]


def _is_ledger(block: _Block, grammar: Grammar) -> bool:
    """It has one of the protocol's codes or, under a caption, something that looks like a tool's."""
    any_tool = block.captioned and block.lines[0].kind is not Kind.ROW
    return any(code in grammar.terms or (any_tool and (code.isupper() or "_" in code)) for code in _codes(block))


def _is_elision(text: str) -> bool:
    return text.lstrip("|( ").startswith(("...", "…")) or has_placeholder(text[:20] + "]")


def _entry(line: Line, text: str, block: _Block, grammar: Grammar) -> LedgerLine | None:
    """None for a line that is no entry: a header, a divider, or the sentence that leads in."""
    if match := _ENTRY.fullmatch(text):
        is_header = name_key(text) in ("codesummary", "toolsummary", "shortcodesummary")
        return None if is_header else LedgerLine(line.span, match["code"] or "", match["summary"].strip(" |"))
    if text in grammar.terms:
        return LedgerLine(line.span, text, "")
    is_prose = line.kind is Kind.TEXT and not line.bullet
    leads_in = is_prose and line is block.lines[0] and text.endswith(".")
    if not text or leads_in or (is_prose and not block.captioned) or _DIVIDER.fullmatch(text):
        return None
    return LedgerLine(line.span, "", text)

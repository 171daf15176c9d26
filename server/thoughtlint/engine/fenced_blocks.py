"""Blocks that each stand in a code fence: a run where the text is little else, and a quotation elsewhere."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

from thoughtlint.grammar.model import Grammar
from thoughtlint.reading.body.placeholders import TODO, blanks_in
from thoughtlint.text.edit import find_change
from thoughtlint.text.patterns import lazy
from thoughtlint.text.tuples import NamedTuple

_FENCE = lazy(r"(?<![^\r\n]) {0,3}+(`{3,}+|~{3,}+)([^\r\n`]*+)(?![^\r\n])")
_BACKTICKS, _FENCE_SIGNS = lazy("```"), lazy("```|~~~")  # The first is several times as quick.
_IN_LINE = lazy(r"[^\r\n]+")
_NOT_PROSE = lazy(r"<!--(?:[^<]|<(?!!--)){0,2000}?-->|\A---[\r\n].{0,4000}?[\r\n]---", re.S)
# What a page says when it shows how blocks are written.
_TEACHING = lazy(
    r"(?<!for )\bexamples?\b|\bfor example[:\r\n]|\bsample (?:trace|block|run|output:)|\blike (?:this|so)\b"
    r"|\b(?:this|following) (?:format|form|template)\b|\b(?:block|output|phase) (?:format|template)\b|\brules\**:"
    r"|\b(?:you|agents?|models?) (?:must|should|writes?)\b|\byour (?:reasoning|thinking)\b|\b(?:each|every) block\b",
    re.I,
)
_ENDS_PARAGRAPH = lazy(r"(?:\r\n|[\r\n])?+[ \t]*+(?![^\r\n])")
_REACH = 500  # More than lies between a fence and the end of the marker under it.
_ANSWER_SHARE = 4  # The answer after the last block may be so many times as long as the blocks.


class _Markers(NamedTuple):
    # These two are much quicker to look for than the fences themselves.
    mention: re.Pattern[str]
    fenced: list[re.Pattern[str]]
    start: re.Pattern[str]
    opener: re.Pattern[str]
    closer: re.Pattern[str]
    any_line: re.Pattern[str]


class _Fence(NamedTuple):
    start: int
    body_start: int
    body_end: int
    end: int


@lru_cache(maxsize=16)
def _markers_of(grammars: tuple[Grammar, ...]) -> list[_Markers]:
    found = []
    for name, label in dict.fromkeys((g.block_name, g.block_label) for g in grammars if g.marker == "block"):
        opener, closer, naming = rf"\[{re.escape(name)}\]", rf"\[/{re.escape(name)}\]", rf"{re.escape(label)}\b"
        start = rf"\s*+[*_]{{0,3}}(?:{opener}|{naming})"
        fenced = [lazy(rf"{fence}[^\r\n`~]{{0,40}}+[\r\n](?!\s{{200}})(?i:{start})") for fence in ("```", "~~~")]
        patterns = (
            rf"(?i){start}",
            rf"(?i)(?<![^\r\n])[ \t*_]{{0,8}}{opener}",
            rf"(?i){closer}",
            rf"(?i)[\s*_]*+(?:{opener}|{closer}|{naming})",
        )
        found.append(_Markers(lazy(rf"\](?<=(?i:{re.escape(name)})\])"), fenced, *map(lazy, patterns)))
    return found


def unfenced_blocks(text: str, grammars: tuple[Grammar, ...]) -> str | None:
    """The text with the fences around its blocks blanked, if it is little else than filled blocks in fences."""
    for markers in _markers_of(grammars) if "`" in text or "~" in text else ():
        is_mentioned = "]" in text and markers.mention.search(text, text.find("]"))
        is_fenced = is_mentioned and any(fence.search(text) for fence in markers.fenced)
        fences = list(_block_fences(text, markers)) if is_fenced else []
        if fences and _is_run(text, fences, markers):
            return _blanked(text, fences, markers)
    return None


class EditedText:
    """Gives `unfenced_blocks` of a text that is edited. While no fence opens a block, it looks only near each edit."""

    def __init__(self, grammars: tuple[Grammar, ...]) -> None:
        self._grammars = grammars
        self._without: str | None = None  # The last version in which no fence opened one.

    def unfenced(self, text: str) -> str | None:
        if self._without is None:  # Most texts are read once.
            self._without = ""
            return unfenced_blocks(text, self._grammars)
        change = find_change(self._without, text)
        near = text[max(change.start - _REACH, 0) : change.new_end + _REACH]
        if any(fence.search(near) for markers in _markers_of(self._grammars) for fence in markers.fenced):
            return unfenced_blocks(text, self._grammars)
        self._without = text
        return None


def _block_fences(text: str, markers: _Markers) -> Iterator[_Fence]:
    for fence in _fences(text, markers):
        inside = (text, fence.body_start, fence.body_end)
        if markers.start.match(*inside) and (markers.opener.search(*inside) or markers.closer.search(*inside)):
            yield fence


def _fence_lines(text: str) -> Iterator[re.Match[str]]:
    """As `_FENCE.finditer`, which would try every character."""
    for signs in (_FENCE_SIGNS if "~" in text else _BACKTICKS).finditer(text):
        before = text[max(signs.start() - 3, 0) : signs.start()]
        if line := _FENCE.match(text, signs.start() - len(before) + len(before.rstrip(" "))):
            yield line


def _fences(text: str, markers: _Markers) -> Iterator[_Fence]:
    """Unlike CommonMark, this lets a block hold code in a fence like its own, as its writer meant."""
    opening, holds_block, in_code, position = None, False, False, 0
    for line in _fence_lines(text):
        has_language, since, position = bool(line[2].strip()), position, line.end()
        if not (opening or has_language) and (unopened := _unopened(text, since, line, markers)):
            yield unopened
            continue
        if opening and not line[1].startswith(opening[1]):
            continue
        if opening and not has_language:
            if not in_code:
                yield _Fence(opening.start(), opening.end(), line.start(), line.end())
                opening = None
            in_code = False
            continue
        opens_block = markers.start.match(text, line.end()) is not None
        if opening and not (holds_block and opens_block):
            in_code = holds_block
            continue
        if opening:  # Its closing fence was forgotten.
            yield _Fence(opening.start(), opening.end(), line.start(), line.start())
        opening, holds_block, in_code = line, opens_block, False
    if opening:
        yield _Fence(opening.start(), opening.end(), len(text), len(text))


def _unopened(text: str, since: int, line: re.Match[str], markers: _Markers) -> _Fence | None:
    """A fence that stands right under a block, with nothing under it, lacks its opening line."""
    last_line = text[max(line.start() - 80, since) : line.start()].splitlines()[-1:]
    if not (last_line and markers.closer.search(last_line[0]) and _ENDS_PARAGRAPH.match(text, line.end())):
        return None
    starts = [opener.start() for opener in markers.opener.finditer(text, since, line.start())]
    return _Fence(starts[-1], starts[-1], line.start(), line.end()) if starts else None


def _is_run(text: str, fences: list[_Fence], markers: _Markers) -> bool:
    inside = "\n".join(text[fence.body_start : fence.body_end] for fence in fences)
    between = (text[fence.end : following.start] for fence, following in pairwise(fences))
    lead, answer = _NOT_PROSE.sub("", "\n".join([text[: fences[0].start], *between])), text[fences[-1].end :]
    count = max(len(markers.opener.findall(inside)), len(fences))
    if count == 1:
        is_little_else = 2 * (_size(lead) + _size(answer)) <= _size(inside)
    else:
        is_little_else = _size(lead) <= _size(inside) and _size(answer) <= _ANSWER_SHARE * _size(inside)
    if not is_little_else or len(markers.opener.findall(f"{lead}\n{answer}")) > (count if count > 1 else 0):
        return False
    return not _TEACHING.search(lead) and _is_filled(inside, markers)


def _size(text: str) -> int:
    return len(text.strip()) - text.strip().count("\r\n")


def _is_filled(blocks: str, markers: _Markers) -> bool:
    """`[TODO: …]` counts for neither side, so that a fix cannot make a run look like a template."""
    lines = (line.strip() for line in _IN_LINE.findall(blocks) if not markers.any_line.match(line))
    written = [line for line in lines if line and not line.endswith(":") and not TODO.search(line)]
    filled = sum(any(map(str.isalpha, line)) and not _is_blank(line) for line in written)
    return 2 * filled > len(written)


def _is_blank(line: str) -> bool:
    return line.endswith(("...", "…")) or 2 * sum(map(len, blanks_in(line))) > len(line)


def _blanked(text: str, fences: list[_Fence], markers: _Markers) -> str:
    parts, position = [], 0
    for fence, following in zip(fences, [*(fence.start for fence in fences[1:]), len(text)], strict=True):
        body = text[fence.body_start : fence.body_end]
        # A block that is never closed ends with its fence, and does not take in the prose after it.
        end = (
            fence.end if markers.closer.search(body) or markers.opener.search(text, fence.end, following) else following
        )
        parts += [text[position : fence.start], _spaces(text[fence.start : fence.body_start]), body]
        parts.append(_spaces(text[fence.body_end : end]))
        position = end
    return "".join([*parts, text[position:]])


def _spaces(text: str) -> str:
    return _IN_LINE.sub(lambda line: " " * len(line[0]), text)

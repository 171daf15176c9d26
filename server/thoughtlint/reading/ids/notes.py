"""What the words around an ID say of it: that it is gone, an example, not yet taken, or another run's."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable

from thoughtlint.model.ids import Citation, Cited
from thoughtlint.reading.markdown.scan import has_cue
from thoughtlint.syntax.line import CODE, Line
from thoughtlint.syntax.markdown import Section
from thoughtlint.text.patterns import lazy
from thoughtlint.text.words import mentions, sentences

_PUT_OFF = ("deferred", "descoped", "postponed", "out of scope", "moved to", "cancelled", "skipped", "not needed")
_LEFT_FOR_LATER = ("defer", "descoped", "postponed", "out of scope", "post-mvp", "not in scope")
_GONE = (
    *("removed", "deleted", "dropped", "withdrawn", "retired", "obsolete", "renumbered", "formerly", "supersed"),
    *("merged into", "moved from", "no longer", *_PUT_OFF),
    *("removid", "eliminad", "supprim", "entfernt", "fora de escopo", "fora do escopo", "fuera de alcance"),
    *("deferid", "diferid", "adiad", "pospuest", "posterga", "zurückgestellt"),
)
_GONE_BEYOND_ASCII = (
    *("删除", "刪除", "移除", "废弃", "范围外", "範圍外"),
    *("削除", "廃止", "対象外", "삭제", "범위 외", "удален"),
    *("延期", "延后", "延後", "暂缓", "見送", "보류", "연기", "отлож", "⏸"),
)
_WITH_OBJECT = lazy(
    r"\b(?i:removed|deleted|dropped|retired|obsolete|deferred|postponed|cancelled|skipped) "
    r"(?!(?:in|into|by|to|from|for|as|per|with|until|after|because|since|and|or|on|at|due)\b|requirement|stor[iy]|task)"
    r"(?=[a-z])"
)
_VARIANT = lazy(r"(?<![\w-])([A-Za-z]{1,30}+)[-_][\w-]{1,60}+\.md\b")
_STATUS = lazy(r"(?i:done|completed?|finished|已?完成|完了|완료) ?(?:[(（:：—–]|- |$)")
_STRUCK = lazy(r"~~[^~]+~~")
_NOTE_BEFORE = lazy(
    r"\b(?:remove|delete|drop|was|old|former|previous|original|replaces|no|start(?:ing)? (?:at|from|with)"
    r"|next(?: \w+)? id(?: is)?)[ :,*_]+$",
    re.I,
)
_AND_LATER = lazy(r"[*_]{0,2}(?:\+(?! ?\w{1,4}-?[0-9])| onwards?\b| and (?:later|up|above)\b)")
_EXAMPLE_SIGNS = (
    *("e.g", "for example", "such as", "ex.", "ex:", "ej.", "ej:", "z.b", "z. b"),
    *("例如", "例:", "例：", "如:", "如：", "（如", "예:", "напр"),
)
_EXAMPLES_BEFORE = lazy(rf"(?<![a-z])(?:{'|'.join(map(re.escape, _EXAMPLE_SIGNS))})\.?[^().;（）。]*$", re.I)
# A path that goes on to a file with no IDs, as `specs/003-mail/quickstart.md` does, names no run.
_NO_PATH = r"(?![\w-]{0,100}+/(?!spec|plan|tasks)\w)"
# Runs are numbered `003`, and cite each other as in `003 §FR-027`, `spec 112` or `FR-011 in the room setup spec`.
_NAMED_RUN = lazy(
    rf"\b(?:spec|feature)s?[ /#-]?`?[0-9]{{3}}(?=[a-z]?\b){_NO_PATH}"
    r"|\b(?:in|of|from) (?:the )?(?!the |this |our |same |current |feature )"
    r"(?:[\w&`-]+ ){1,4}(?:spec|feature)\b(?!\.md)",
    re.I,
)
_EARLIER = ("existing", "earlier", "prior", "inherited", "parent", "upstream")
_EARLIER_BEFORE = lazy(rf"\b(?:{'|'.join(_EARLIER)})(?: (?:requirement|task|spec|feature)s?)?[ *_(]+$", re.I)
_BARE_RUN = lazy(rf"0(?<![\w.:,#‐‑–-]0)[0-9][0-9](?!\w|[.,:][0-9]){_NO_PATH}")
_LONGEST_ADDRESS = 300
_URL_SO_FAR = lazy(r"://[^\s|()<>\[\]]*+$")
_REST_OF_FILE_NAME = lazy(r"(?a)[\w/-]*+\.[a-z]{2,5}\b")
_OPEN_BRACKET = lazy(r"[(\[（][^()\[\]（）]*+$")
_CLOSED_BRACKET = lazy(r"[^()\[\]（）]{0,300}+[)\]）]")
_WORD = lazy(r"\b[^\W\d_]{2,}+(?![-\d])")
_QUALIFIED = lazy(r"[ *_—–:-]++(?!(?:and|or|to|through)\b)[^\W\d_]{2,}+(?![-\d])")  # `FR-017 of the portal`
_MOST_WORDS = 3
_REACH = 80
_RIGHT_BEFORE = 20
_RIGHT_AFTER = 5


def says_gone(text: str) -> bool:
    """Whether it speaks of something that was removed or put off."""
    text = text.lower()
    return has_cue(text, _GONE) or (not text.isascii() and has_cue(text, _GONE_BEYOND_ASCII))


def says_put_off(text: str) -> bool:
    """Of a task, which may well speak of removing something."""
    return has_cue(
        text.lower(), (*_PUT_OFF, "(future", "[future", "optional", "可选", "可選", "任意", "선택", "opcional")
    )


def sentences_that_put_off(sections: Iterable[Section]) -> dict[Line, str]:
    def has_some(text: str) -> bool:
        return has_cue(text.lower(), _LEFT_FOR_LATER)

    lines = (line for section in sections if has_some(section.shown) for line in section.lines if has_some(line.shown))
    return {line: " ".join(filter(has_some, sentences(line.shown))) for line in lines}


def says_partly_done(text: str) -> bool:
    return has_cue(
        text.lower(), ("partially complete", "partially done", "partially implemented", "partly done", "(partial")
    )


def says_added(text: str) -> bool:
    return mentions(text, ("extension", "amendment", "addendum", "implicit", "supporting", "not in spec*"))


def names_variant_of(file: str, sections: Iterable[Section]) -> bool:
    """As `spec-phase2.md` is of `spec.md`."""
    stem = file.lower().rpartition(".")[0]
    return any(match[1].lower() == stem for section in sections for match in _VARIANT.finditer(section.shown))


def is_status(title: str) -> bool:
    """As in `T004 done: all three routes`, but not in `T004 Complete the form`."""
    return _STATUS.match(title) is not None


def adds_a_remark(title: str, other: str) -> bool:
    """Whether one title is the other with a remark after it, such as `(continued)` or `✅ done`."""
    shorter, longer = sorted((title, other), key=len)
    rest = longer.removeprefix(shorter).lstrip()
    return bool(shorter and rest) and longer.startswith(shorter) and not rest[0].isalnum()


def points_elsewhere(text: str) -> bool:
    return has_cue(text.lower(), ("see above", "see below", "as above", "duplicate of", "见上", "見上", "同上", "上記"))


def is_in_address(citation: Citation) -> bool:
    """A URL or a file's name that holds an ID would lead nowhere with another."""
    text, start, end = citation.line.raw, citation.first.start, citation.ends[-1].end
    is_in_url = "://" in text and _URL_SO_FAR.search(text, max(start - _LONGEST_ADDRESS, 0), start)
    return bool(is_in_url or _REST_OF_FILE_NAME.match(text, end, end + _LONGEST_ADDRESS))


def with_notes_excused(found: list[Citation], line: Line) -> list[Citation]:
    """`found` are all that the line cites."""
    raw, lowered = line.raw, line.raw.lower()
    strikes = [end for match in _STRUCK.finditer(raw) for end in match.span()] if "~~" in raw else []
    if runs := _ends_of_runs(raw, lowered):
        own = {end.end for one in found for end in one.ends}  # `FR-001, 002`
        runs = [at for at in runs if at not in own]
        found = [_beside_runs(one, runs) for one in found]
    if has_cue(lowered, _EARLIER):
        found = [one.as_lookalike() if _follows_earlier(one) else one for one in found]
    has_note, has_example = says_gone(lowered), has_cue(lowered, _EXAMPLE_SIGNS)

    def is_excused(citation: Citation) -> bool:
        at, near = citation.first.start, max(citation.first.start - _REACH, 0)
        if bisect_right(strikes, at) % 2 or line.text[at] == CODE or _AND_LATER.match(raw, citation.ends[-1].end):
            return True
        if _NOTE_BEFORE.search(raw, max(at - _RIGHT_BEFORE, 0), at) or is_in_address(citation):
            return True
        is_example = has_example and _EXAMPLES_BEFORE.search(raw, near, at) is not None
        return is_example or (has_note and _is_said_gone(citation.first))

    excused = {one.first.id for one in found if is_excused(one)}
    return [one._replace(is_judged=False) if one.first.id in excused else one for one in found] if excused else found


def _is_said_gone(cited: Cited) -> bool:
    """Not in `Hide deleted users (FR-009)`, nor in `Packets were dropped (against H2)`."""
    text = cited.line.raw[max(cited.start - _REACH, 0) : cited.start + _REACH]
    if brackets := _brackets_apart(cited):
        text = " ".join(brackets) if _WORD.search(brackets[0]) else _WITH_OBJECT.sub("", text)
    return says_gone(text)


def _follows_earlier(citation: Citation) -> bool:
    at = citation.first.start
    return _EARLIER_BEFORE.search(citation.line.raw, max(at - 2 * _RIGHT_BEFORE, 0), at) is not None


def _ends_of_runs(text: str, lowered: str) -> list[int]:
    named = _NAMED_RUN.finditer(text) if "spec" in lowered or "feature" in lowered else ()
    return sorted({match.end() for match in (*named, *_BARE_RUN.finditer(text))})


def _beside_runs(citation: Citation, runs: list[int]) -> Citation:
    """Further off from a bare number, it may still be this run's, so it is only not judged."""
    at = citation.first.start
    named = _NAMED_RUN.search(citation.line.raw, max(at - _REACH, 0), at + _REACH)
    if bisect_left(runs, at - _RIGHT_AFTER) < bisect_left(runs, at) or (named and named[0][-1].isdigit()):
        return citation.as_lookalike()
    is_near = bisect_left(runs, at - _REACH) < bisect_left(runs, at + _REACH)
    return citation._replace(is_judged=False) if is_near else citation


def is_set_apart(cited: Cited) -> bool:
    """Whether brackets hold it, with only other IDs and a word or two before it: `[US1]`, `(depends on T004, T005)`."""
    return _brackets_apart(cited) is not None


def _brackets_apart(cited: Cited) -> tuple[str, str] | None:
    """What they hold before it, and after."""
    text = cited.line.raw
    before = _OPEN_BRACKET.search(text, max(cited.start - _LONGEST_ADDRESS, 0), cited.start)
    after = _CLOSED_BRACKET.match(text, cited.end)
    if before is None or after is None or _QUALIFIED.match(after[0]):
        return None
    return (before[0], after[0]) if len(_WORD.findall(f"{before[0]} {after[0]}")) <= _MOST_WORDS else None

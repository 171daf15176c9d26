"""How a grammar's IDs are written, alone, in lists and in ranges."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import compress

from thoughtlint.grammar.model import Grammar, ListSpec
from thoughtlint.model.ids import Citation, Cited, Id
from thoughtlint.syntax.line import Line
from thoughtlint.text.patterns import compiled, lazy
from thoughtlint.text.tuples import NamedTuple

_HYPHEN = "[-‐‑]"
_NOTHING = "(?!)"
NUMBER = r"(?P<digits>[0-9]{1,9}+(?:\.[0-9]{1,4}+){0,3}+)(?P<suffix>[a-z]?)(?![a-z0-9]|_[a-z0-9])"
_LONGEST_MARK = 3  # Of emphasis.
_LONGEST_JOIN = 12  # What may stand between a prefix and its digits.
_BARE = lazy(rf"(?P<number>{NUMBER})", re.I)
_JOINT = lazy(
    r"[*_`]{0,3}(?:(?P<range>[-‐‑–—~]|\.{2,3}|…| (?:to|through|thru) |(?P<loose> (?:[-–—~]|\.{2,3}) ))"
    r"|, ?(?:and |or )?| ?[&/+、，] ?| and | or )[*_`]{0,3}"
)
_LIST_ENDS = lazy(r"\s*(?:[*_)\](（;|]|[.,]?$)")
_OPENS_VALUE = lazy(r"[:：][*_ ]{0,4}$")
_AFTER_GLOSS = lazy(r" ?[(（][^()（）]{0,200}+[)）] ?[,;，、] ?|; ?")  # `1.1 (signing in), 1.2`
_GLOSSED_AMOUNT = lazy(r"[1-9][0-9]{2,8} ?[(（]")  # `Requirements: 401 (Unauthorized)`
_COUNTED = lazy(r" (?!and |or |to |through )[^\W\d_]|%")  # `Story 1, 2 more`
_ALL = lazy(r"(?:all|tod[oa]s|toutes|alle|全部|所有|全て|すべて|전체|모든)(?: ?(?:the )?\w+){0,2}[\W_]*(?:$|\()", re.I)
_DOTTED = lazy(r"(?<![\w.])[0-9]+\.[0-9]")
_NEXT_PART = lazy(rf"{_HYPHEN}([0-9]{{1,9}})(?![0-9.])")
_LONGEST_SUFFIX = 3  # What `NUMBER` looks at after the digits.


class _Prefix(NamedTuple):
    spec: ListSpec
    written: str
    series: str
    is_word: bool

    @property
    def pattern(self) -> str:
        stem = re.escape(self.written.rstrip("- ")).replace(r"\ ", "[ -]")
        stem = f"{stem[:-1]}(?:y|ie)" if self.is_word and stem.endswith("y") else stem
        return rf"{stem}s?[ -]?#?" if self.is_word else f"{stem}{_HYPHEN}?"


def series_of(prefix: str) -> str:
    return prefix.rstrip("- ").lower()


def _prefixes(spec: ListSpec) -> Iterator[_Prefix]:
    for written in (*spec.ids, *spec.id_aliases):
        is_word = not written.isascii() or (len(written) > 2 and written[-1].islower())
        yield _Prefix(spec, written, _first_series(spec) if written in spec.id_aliases else series_of(written), is_word)


def _first_series(spec: ListSpec) -> str:
    return series_of(spec.ids[0]) if spec.ids else ""


def _either(words: list[str]) -> str:
    return "|".join(map(re.escape, sorted(words, key=len, reverse=True))) or _NOTHING


class Spelling:
    def __init__(self, grammar: Grammar) -> None:
        specs = list(grammar.traced.values())
        # A prefix is of the first list that has it. A later one cites those items, or goes on with them.
        owners = {series_of(one.written): one for spec in reversed(specs) for one in _prefixes(spec)}
        self._prefixes = sorted(owners.values(), key=lambda one: -len(one.written))
        self._labels = {label.lower(): spec for spec in reversed(specs) for label in spec.cited_after}
        self._specs = grammar.traced
        self.parts = {spec.under: spec for spec in specs if spec.under}
        prefix = "|".join(f"({one.pattern})" for one in self._prefixes) or _NOTHING
        group = rf"(?:(?<={_HYPHEN})(?P<group>(?-i:[A-Z]{{1,8}})){_HYPHEN}?)?"
        self._id = lazy(rf"(?:{prefix})(?P<number>{group}{NUMBER})", re.I)
        first = _either(list({one.written[:1] for one in self._prefixes}))
        self._anywhere = compiled(rf"(?={first})(?<![a-z0-9]){self._id.pattern}", re.I)
        last = re.escape("".join(one.written.rstrip("- ")[-1:] for one in self._prefixes))
        self._digits = lazy(rf"[0-9](?i:(?<=[{last}a-z#‐‑-].)|(?<=[{last}s] .))[0-9.]*+")  # As they follow a prefix.
        self._reach = max((len(one.written) for one in self._prefixes), default=0) + _LONGEST_JOIN
        self._label = lazy(rf"(?<![a-z0-9])({_either(list(self._labels))})[*_]{{0,3}} ?[:：][*_ ]*", re.I)

    def parse(self, text: str, kind: str) -> Id | None:
        """The ID that this whole text is. A bare number is one of the list `kind`."""
        if match := self._id.fullmatch(text):
            return self._prefixed(match, self._prefix_of(match))
        match, spec = _BARE.fullmatch(text), self._specs[kind]
        return (
            self._numbered(match, spec.under or kind, _first_series(self._specs[spec.under or kind])) if match else None
        )

    def id_at(self, line: Line, column: int) -> Cited | None:
        match = self._id.match(line.raw, column)
        return _cited(self._prefixed(match, self._prefix_of(match)), match, line) if match else None

    def number_at(self, line: Line, column: int, spec: ListSpec, series: str | None = None) -> Cited | None:
        match = _BARE.match(line.raw, column)
        series = _first_series(spec) if series is None else series
        return _cited(self._numbered(match, spec.name, series), match, line) if match else None

    def stands_alone(self, first: Cited, line: Line) -> bool:
        """Whether it is not the start of a list."""
        joint = _JOINT.match(line.raw, first.end)
        following = joint and not joint["loose"] and self.id_at(line, joint.end())
        return not following

    def _prefix_of(self, match: re.Match[str]) -> _Prefix:
        return next(compress(self._prefixes, match.groups()))

    def _prefixed(self, match: re.Match[str], prefix: _Prefix) -> Id:
        series = f"{prefix.series}-{match['group'].lower()}" if match["group"] else prefix.series
        return self._numbered(match, prefix.spec.name, series)

    def _numbered(self, match: re.Match[str], kind: str, series: str) -> Id:
        digits = match["digits"]
        numbers = tuple(map(int, digits.split("."))) if "." in digits else (int(digits),)
        kind = self.parts[kind].name if len(numbers) > 1 and kind in self.parts else kind
        return Id(kind, series, numbers, match["suffix"].lower())

    def citations(self, line: Line, start: int, carried: ListSpec | None = None) -> list[Citation]:
        """As they are written. `with_notes_excused` reads the words around them."""
        found = self._after_labels(line, start) if self._labels else []
        if carried and not found:
            found = self._values(line, start, carried, len(line.raw))
        taken = {end.end for citation in found for end in citation.ends} if found else ()
        while match := self._next_id(line.raw, start):
            prefix, start = self._prefix_of(match), match.end()
            if start not in taken and not _is_compound(match):
                first = _cited(self._prefixed(match, prefix), match, line)
                listed, start = self._list_from(first, line, prefix.spec, bare=prefix.is_word)
                if not _is_plainly_an_id(match, prefix):
                    listed = [one.as_lookalike() for one in listed]
                elif prefix.spec.cited_after and not taken and _is_whole_value(line, match.start(), start):
                    listed = self._values(line, match.start(), prefix.spec, len(line.raw))
                    taken = {end.end for citation in listed for end in citation.ends}
                elif prefix.spec.cited_after or not prefix.spec.ids:
                    listed = [one._replace(is_judged=False) for one in listed]
                found += listed
        if taken:
            found.sort(key=lambda citation: citation.first.start)
        return found

    def _next_id(self, text: str, start: int) -> re.Match[str] | None:
        """It is looked for only around digits, which are far quicker to find."""
        position = start
        while digits := self._digits.search(text, position):
            first, position = digits.span()
            match = self._anywhere.search(text, max(first - self._reach, start), position + _LONGEST_SUFFIX)
            if match and match.end() <= position + 1:  # One that goes further is of the next digits.
                return match
        return None

    def may_cite(self, text: str) -> bool:
        return bool((self._labels and (":" in text or "：" in text)) or self._digits.search(text))

    def _after_labels(self, line: Line, start: int) -> list[Citation]:
        if ":" not in line.raw and "：" not in line.raw:
            return []
        labels = list(self._label.finditer(line.raw, start))
        stops = [*(later.start() for later in labels[1:]), len(line.raw)]
        return [one for label, stop in zip(labels, stops, strict=False) for one in self._labelled(line, label, stop)]

    def cited_whole(self, line: Line) -> str:
        """The list that `Requirements: All` names."""
        label = self._label.search(line.raw) if self._labels and (":" in line.raw or "：" in line.raw) else None
        spec = self._labels.get(label[1].lower()) if label and _ALL.match(line.raw, label.end()) else None
        return spec.name if spec else ""

    def _labelled(self, line: Line, label: re.Match[str], stop: int) -> list[Citation]:
        spec = self._labels.get(label[1].lower())
        found = self._values(line, label.end(), spec, stop) if spec else []
        is_qualified = line.raw[max(label.start() - 2, 0) : label.start()].removesuffix(" ")[-1:].isalpha()
        if is_qualified and len(found) == 1 and not found[0].last and found[0].first.text.isdecimal():
            return [found[0].as_lookalike()]  # `Total Requirements: 60`
        return found

    def carried_over(self, line: Line, citations: Sequence[Citation]) -> ListSpec | None:
        """The list whose bare numbers go on in the next line."""
        if not citations or line.raw[citations[-1].ends[-1].end :].rstrip() != "," or not citations[-1].is_judged:
            return None
        spec = self._specs[citations[-1].first.id.kind]
        spec = self._specs[spec.under or spec.name]
        return spec if spec.cited_after else None

    def _values(self, line: Line, at: int, spec: ListSpec, stop: int) -> list[Citation]:
        found: list[Citation] = []
        if first := self.id_at(line, at) or self.number_at(line, at, spec):
            found, at = self._list_from(first, line, spec, bare=True, stop=stop)
            is_amount = _GLOSSED_AMOUNT.match(line.raw, found[-1].first.start)
            if is_amount or not _LIST_ENDS.match(line.raw, at):  # `Requirements: 4 GB of memory`
                is_dotted = len(found[-1].first.id.numbers) > 1
                found[-1] = found[-1]._replace(is_judged=False, is_lookalike=not is_dotted)
        sure_until = at
        while (dotted := _DOTTED.search(line.raw, at, stop)) and (first := self.number_at(line, dotted.start(), spec)):
            listed, at = self._list_from(first, line, spec, bare=True, stop=stop)
            if _AFTER_GLOSS.fullmatch(line.raw, sure_until, first.start) and _LIST_ENDS.match(line.raw, at):
                sure_until = at
            found += listed if sure_until == at else [one._replace(is_judged=False) for one in listed]
        return found

    def _list_from(
        self, first: Cited, line: Line, spec: ListSpec, *, bare: bool, stop: int | None = None
    ) -> tuple[list[Citation], int]:
        """Its members, and the column where it ends. Without `bare`, a number alone only ends a range or is padded."""
        found, at = [Citation(first, None, line)], first.end
        while joint := _JOINT.match(line.raw, at, stop or len(line.raw)):
            before = found[-1].ends[-1]
            named = self.id_at(line, joint.end())
            member = named or self.number_at(line, joint.end(), spec, before.id.series)
            if not member or member.id.series != before.id.series:
                break
            is_range = joint["range"] and not found[-1].last and before.id < member.id
            is_range = is_range and before.id.kind == member.id.kind and (named or not joint["loose"])
            is_listed = not joint["range"] and (bare or member.text.startswith("0"))
            if is_range:
                # `US2-3` is as often the third scenario of story 2.
                is_sure = bool(named or stop) or joint[0] != "-" or not spec.file or spec.digits > 1
                found[-1] = found[-1]._replace(last=member, is_judged=found[-1].is_judged and is_sure)
            elif is_listed or (named and (stop or not joint["range"])):
                is_judged = bool(named or stop) or len(member.id.numbers) > 1 or member.text.startswith("0")
                counts = not is_judged and _COUNTED.match(line.raw, member.end) is not None
                found.append(Citation(member, None, line, is_judged, is_lookalike=counts))
            else:
                break
            at = member.end
        return found, at


def _cited(id: Id, match: re.Match[str], line: Line) -> Cited:
    return Cited(id, match[0], line, match.start(), *match.span("number"))


def _is_whole_value(line: Line, start: int, end: int) -> bool:
    """As in `Validates: Requirements 1.2`, or on a line of its own."""
    is_first = start - line.content_at <= _LONGEST_MARK and not line.raw[line.content_at : start].strip("*_")
    opens = is_first or _OPENS_VALUE.search(line.raw, max(start - 2 * _LONGEST_MARK, 0), start)
    return bool(opens and not line.level and _LIST_ENDS.match(line.raw, end))


def _is_plainly_an_id(match: re.Match[str], prefix: _Prefix) -> bool:
    """Not `h1`, `H2O`, `H1s`, `T5` beside `T005`, or the end of a longer name such as `AUTH-FR-001`."""
    text, start = match.string, match.start()
    if start > 1 and text[start - 1] in "-_#" and text[start - 2].isalnum():
        return False
    if match["suffix"] in ("x", "X", "n", "N") and prefix.spec.digits > len(match["digits"]):
        return False  # `SC-00x` stands for any.
    if prefix.is_word or prefix.written.endswith("-"):
        return match["suffix"] != "s"
    if (suffix := match["suffix"]) == "s" or suffix.isupper():
        return False
    digits = prefix.spec.digits if prefix.written in prefix.spec.ids else 1
    return match[0].startswith(prefix.written) and len(match["digits"]) >= digits and not match["group"]


def _is_compound(match: re.Match[str]) -> bool:
    """`US-002-03` is story 3 of feature 2, in a scheme that is not read. `FR-014-015` and `US1-3` are ranges."""
    first, following = match["digits"], _NEXT_PART.match(match.string, match.end())
    if following is None or not first.isdecimal():
        return False
    is_padded = first.startswith("0") or following[1].startswith("0")
    return int(following[1]) <= int(first) or (is_padded and len(following[1]) != len(first))


@lru_cache(maxsize=32)
def spelling_of(grammar: Grammar) -> Spelling:
    return Spelling(grammar)

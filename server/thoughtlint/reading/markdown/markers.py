"""How a grammar's phases are marked. Each way reads a header from a line, and writes one."""

import re
from functools import lru_cache

from thoughtlint.grammar.model import Grammar, PhaseSpec
from thoughtlint.model.header import Header, Naming, Role
from thoughtlint.reading.markdown.headers import COLONS, SIGNS, Title, group_value
from thoughtlint.syntax.line import CODE, Kind, Line
from thoughtlint.text.patterns import lazy
from thoughtlint.text.slips import is_other_form, is_slip, near_miss
from thoughtlint.text.span import Value
from thoughtlint.text.words import name_key

_NUMBERED_TITLE = lazy(r"(.+?) #?(\d{1,9})")
_PARENTHESIS = lazy(r"\s?\([^()]{0,80}\)$")
# A template's line, which offers the names and takes none.
_NAME_WORD = lazy(rf"(?:[^\W_]|[{SIGNS}])+")
_NAME_TO_CHOOSE = lazy(
    r"[<\[{][\w ]{1,40}(?:\\?[|/][\w .…]{1,40}){1,20}[>\]}]|[\w ]{1,40}(?:\\?\|[\w .…]{1,40}){2,20}"
    r"|<(?i:(?:phase[ _-]?)?name|phase)>|\[(?i:TODO):[^\]]{0,200}\]"
)


class Marker:
    """This one marks nothing."""

    instruction: str  # For `thoughtlint prompt`.
    naming_advice = ""  # For a grammar's author, where a name cannot be read back.

    def __init__(self, grammar: Grammar) -> None:
        self.grammar = grammar

    def read(self, line: Line, title: Title | None, label: re.Match[str] | None) -> Header | None:
        """`title` and `label` are the line taken apart, once for all grammars."""
        return None

    def write(self, spec: PhaseSpec, number: str, subtitle: str) -> str:
        """Where the file has no header to copy the style from."""
        return f"{'### ' + spec.emoji if spec.emoji else '##'} {spec.title}{number}{subtitle}"


class TableMarker(Marker):
    instruction = "Write it as a Markdown table."


class RecordMarker(Marker):
    instruction = "Write one JSON object for each thought."


class HeadingMarker(Marker):
    instruction = "Write each section in Markdown, under a heading with its name."
    naming_advice = "as a heading. Write it in words, with no number, bracket or mark at its start"

    def read(self, line: Line, title: Title | None, label: re.Match[str] | None) -> Header | None:
        return self._heading(line, title) if title else None

    def _heading(self, line: Line, title: Title) -> Header | None:
        known = self.grammar.by_spelling
        if spec := known.get(title.key) or known.get(_key_without_aside(title.whole.text)):
            return Header(Role.HEADING, line, title.whole, spec)
        # The number in `5 Whys` belongs to the name.
        if line.content[:1].isdigit() and (spec := known.get(_key_without_aside(line.content))):
            return Header(Role.HEADING, line, line.value(line.content_at), spec)
        header = self._numbered_heading(line, title.first) or self._partial_heading(line, title)
        if header:
            header.subtitle = title.subtitle
        return header

    def _numbered_heading(self, line: Line, written: Value) -> Header | None:
        """`Attempt 2`, of a phase that may come more than once."""
        match = _NUMBERED_TITLE.fullmatch(written.text) if written.text[-1:].isdecimal() else None
        spec = self.grammar.by_spelling.get(name_key(match[1])) if match else None
        if match is None or spec is None or not (spec.numbered or spec.for_each or spec.repeats):
            return None
        header = Header(Role.HEADING, line, Value(match[1], written.span.part(*match.span(1))), spec)
        header.number = Value(match[2], written.span.part(*match.span(2)))
        return header

    def _partial_heading(self, line: Line, title: Title) -> Header | None:
        """A name with a subtitle after it, or with a slip in it."""
        if spec := self.grammar.by_spelling.get(title.first_key):
            return Header(Role.HEADING, line, title.first, spec, exact=bool(spec.subtitle or spec.for_each))
        if spec := _misspelt_phase(self.grammar, title.first.text):
            header = Header(Role.HEADING, line, title.first, spec, exact=False)
            header.naming = Naming.NEAR_MISS
            return header
        return None


class LabelMarker(Marker):
    instruction = "Start each part on a new line, with its name and a colon."
    naming_advice = "as a label. Write up to five words, with no digits or punctuation"

    def __init__(self, grammar: Grammar, *, needs_colon: bool = False) -> None:
        """Without `needs_colon`, a bold name is a label too."""
        super().__init__(grammar)
        self._separators = COLONS if needs_colon else (*COLONS, None)

    def read(self, line: Line, title: Title | None, label: re.Match[str] | None) -> Header | None:
        return self._label(line, label) if label and label["separator"] in self._separators else None

    def write(self, spec: PhaseSpec, number: str, subtitle: str) -> str:
        return f"{spec.title}{number}:"

    def _label(self, line: Line, label: re.Match[str]) -> Header | None:
        name = line.value(*label.span("name"))
        spec = self.grammar.by_spelling.get(name_key(name.text))
        if spec is None and (spec := _misspelt_phase(self.grammar, name.text)) is None:
            return None
        header = Header(Role.LABEL, line, name, spec, exact=name_key(name.text) in spec.spellings)
        header.naming = Naming.KNOWN if header.exact else Naming.NEAR_MISS
        header.number = group_value(line, label, "number")
        header.tag = group_value(line, label, "tag") or group_value(line, label, "dashed")
        header.body_at = label.end()
        return header


class BlockMarker(Marker):
    naming_advice = "as the name of a block. Write up to four words, with no digits or punctuation"

    def __init__(self, grammar: Grammar) -> None:
        super().__init__(grammar)
        name, label = grammar.block_name, grammar.block_label
        parts = f"`[{name}]`, a line `{label}: NAME`, the body, and `[/{name}]`"
        self.instruction = f"Write each phase as a block: {parts}."
        word, label = re.escape(name), re.escape(label)
        marker = rf"[^\w\x1a\[]{{0,6}}(?P<marker>\\?\[{word}\\?\])[*_]{{0,3}}\s*"
        part = rf"[^\W\d](?:[^\W\d]|[{SIGNS}]){{0,29}}"
        # It has no case to ignore, and folding that of each sign would double the time to compile.
        name = rf"(?-i:{part}(?:(?:[ '’-]|\\_| & ){part}){{0,3}})"
        ordinal = r"(?: \d{1,2}(?:/\d| of \d)?)?"
        separator = r"[*_]{0,3}\s?(?:[:：–—]|-\s|(?<=\d)\.)[\W_]{0,8}?(?:\d[.)]? [\W_]{0,4}?)?"
        naming = rf"[^\w\x1a]{{0,8}}_{{0,3}}{label}{ordinal}{separator}(?P<name>{name}|$)"
        self._opening = re.compile(rf"(?:{marker})?(?:{naming}|$)", re.I)
        closer = rf"(\\?\[/{word}\\?\])"
        self._closing = lazy(rf"{closer}[*_]{{0,3}}$", re.I)
        self._closing_first = lazy(rf"[*_]{{0,3}}{closer}", re.I)

    def write(self, spec: PhaseSpec, number: str, subtitle: str) -> str:
        return f"{self.grammar.block_label}: {spec.title}"

    def read(self, line: Line, title: Title | None, label: re.Match[str] | None) -> Header | None:
        if line.cells:
            return None
        if ">" in line.margin:
            return self._quoted_closer(line)
        if "[/" in line.text and (closer := self._closer(line)):
            return closer
        # The name alone may be written as code.
        match = self._opening.match(line.text if line.content.startswith(CODE) else line.raw, line.content_at)
        if match is None or (match["name"] is None and not match["marker"]):
            return None
        if match["name"] is None:
            return None if line.kind is Kind.INDENTED else Header(Role.OPEN, line, line.value(*match.span("marker")))
        header = self._unchosen(line, match.start("name")) or self._named(line, *match.span("name"))
        header.tag = line.value(*match.span("marker")) if match["marker"] else None
        return header

    def _closer(self, line: Line) -> Header | None:
        """It is exact where it opens its line, and not where it ends the body's last one."""
        first = self._closing_first.match(line.text, line.content_at)
        match = first or self._closing.search(line.text, max(len(line.text) - 250, 0))
        return Header(Role.CLOSE, line, line.value(*match.span(1)), exact=first is not None) if match else None

    def _quoted_closer(self, line: Line) -> Header | None:
        """A formatter takes a closing marker under a quotation into it."""
        match = self._closing.match(line.text, line.content_at) if not line.bullet else None
        return Header(Role.CLOSE, line, line.value(*match.span(1)), exact=False) if match else None

    def _unchosen(self, line: Line, start: int) -> Header | None:
        is_bracketed = line.raw[start - 1] in "<[{"
        if not is_bracketed and "|" not in line.raw and line.raw[start : start + 1] not in "<[{":
            return None
        match = _NAME_TO_CHOOSE.match(line.raw, start - is_bracketed)
        if match is None or line.raw[match.end() :].strip(" *_`"):
            return None
        if not is_bracketed and name_key(match[0].partition("|")[2].partition("|")[0]) not in self.grammar.by_spelling:
            return None  # `REASON | second pass | 10:42`
        header = Header(Role.NAME, line, line.value(*match.span()))
        header.naming = Naming.PLACEHOLDER
        return header

    def _named(self, line: Line, start: int, end: int) -> Header:
        """The longest run of words that names a phase: `PHASE: REASON again` is REASON."""
        written = line.raw[start:end]
        ends = [end] if written.isalpha() else [start + word.end() for word in _NAME_WORD.finditer(written)][::-1]
        known = self.grammar.by_spelling
        for stop in ends:
            if spec := known.get(name_key(line.raw[start:stop])):
                return Header(Role.NAME, line, line.value(start, stop), spec)
        for stop in ends:
            if near := near_miss(line.raw[start:stop], known):
                header = Header(Role.NAME, line, line.value(start, stop), known[near])
                header.naming = Naming.NEAR_MISS
                return header
        return Header(Role.NAME, line, line.value(start, ends[0] if ends else end))


_MARKERS: dict[str, type[Marker]] = {
    "heading": HeadingMarker,
    "label": LabelMarker,
    "block": BlockMarker,
    "table": TableMarker,
    "record": RecordMarker,
}


@lru_cache(maxsize=64)
def marker_of(grammar: Grammar) -> Marker:
    return _MARKERS[grammar.marker](grammar)


def _key_without_aside(title: str) -> str:
    return name_key(_PARENTHESIS.sub("", title) if title.endswith(")") else title)


def _misspelt_phase(grammar: Grammar, written: str) -> PhaseSpec | None:
    """A slip of one letter. A longer or shorter form of a name ("Options", "Validated") is another word."""
    key = name_key(written)
    if len(key) < 6 or (near := near_miss(key, grammar.by_spelling, most=1)) is None:
        return None
    if key[:-1] in (near, near[:-1]) or is_other_form(written, near) or any(map(str.isdigit, key)):
        return None
    spec = grammar.by_spelling[near]
    # Where nothing would be amiss without the phase, "Contest" is not taken for "Context".
    is_owed = spec.required or spec.when is not None
    return spec if is_owed or any(is_slip(written, name) for name in spec.names) else None

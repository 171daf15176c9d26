"""The requirements that front matter lists, and those in the `spec:` files that it names."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import chain

from thoughtlint.grammar.model import Grammar
from thoughtlint.model.context import Context, Requirement
from thoughtlint.model.failures import ReadFailure, SyntaxFailure, UnreadReference
from thoughtlint.model.items import Form
from thoughtlint.model.other_files import OtherFiles, Unread
from thoughtlint.reading.body.titles import written_title
from thoughtlint.reading.body.units import Unit
from thoughtlint.syntax.formats import Format
from thoughtlint.syntax.line import Kind, Line
from thoughtlint.syntax.markdown import MarkdownDocument
from thoughtlint.syntax.tree import Node, ParseError, Shape
from thoughtlint.text.patterns import lazy
from thoughtlint.text.span import Value
from thoughtlint.text.words import excerpt, name_key

_REQUIREMENT_ID = lazy(r"\b(?:REQ|FR|NFR|SR|AC|UC|R)(?:-[A-Z]{1,8})?-\d{1,6}(?:\.\d{1,3})?\b")
_ANY_ID = lazy(r"[A-Z]{1,8}(?:-[A-Z]{1,8})?-?\d{1,6}(?:\.\d{1,3})?\b")
_ITEM_LINE = lazy(r"(?m)^(?:[-*+]|\d{1,4}[.)])[ \t]+")
_ADDRESS = lazy(r"[A-Za-z][\w+.-]{1,20}://")
_PATH_SIGN = lazy(r"[/\\]|\.[A-Za-z]\w{0,8}(?:#|$)")
_LINK = lazy(r"\[[^\[\]]*\]\(([^()]+)\)")
_OWN_ANCHOR = lazy(r"\{ ?#([\w.-]{1,80}) ?\}|<a (?:id|name)=[\"']([^\"']{1,80})[\"']")
_LINE_NUMBERS = lazy(r"L(\d{1,9})(?:-L?(\d{1,9}))?")
_AFTER_ID = lazy(r"(?:[*_`]{1,3}(?![^\s:.|)\]–—-])|[ :.|)\]–—-])*+")
_LETTER = lazy(r"[^\W_]")
_NOTHING = ("", "null", "none", "na", "no", "false", "true")
_NOT_FETCHED = Unread("addresses are not fetched; name a file in the project")
_FOLDER = lazy(r"\.\.?|\W*[/\\]\W*")


def read_requirements(grammar: Grammar, context: Context) -> tuple[tuple[Requirement, ...], list[ReadFailure]]:
    """Those of a document, and why any could not be read."""
    spec, lists = context.front_matter.get("spec"), "requirements" in context.front_matter
    if context.front_yaml is None or not (spec or lists):
        return (), []
    return _sources(grammar, context.front_yaml, spec, lists).read(context.files)


class _Sources:
    """What one front matter says."""

    def __init__(self, grammar: Grammar, yaml: Value, spec: Value | None, lists: bool) -> None:
        self._grammar = grammar
        self._listed: list[Requirement] = []
        self._failures: list[ReadFailure] = []
        # A lone name is read by line, so it holds even where the rest is no YAML.
        is_lone = spec is not None and spec.text[:1] not in "[{|>&*"
        self._specs = [spec] if spec and is_lone else []
        if lists or not is_lone:
            self._parse(yaml.text, yaml.span.start, with_specs=not is_lone)
        self._named = [(spec, *_file_and_anchor(spec.text)) for spec in self._specs if _names_something(spec.text)]
        self._stated: list[tuple[Requirement, ...]] | None = None
        self._merged: tuple[Requirement, ...] = ()

    def _parse(self, yaml: str, start: int, *, with_specs: bool) -> None:
        from thoughtlint.syntax.data import parse_data  # Few runs list their requirements in front matter.

        try:
            roots = parse_data(yaml, Format.YAML, start).roots
        except ParseError as error:
            message = f"The front matter is not valid YAML, so its requirements were not checked: {error.message}"
            span = error.span_in(" " * start + yaml)
            self._failures.append(SyntaxFailure(self._grammar, span, message, runs_read=True))
            return
        for key, node in roots[0].pairs if roots else ():
            if key.text.lower() == "requirements":
                self._listed += map(_requirement, filter(None, _entries(node)))
            elif key.text.lower() == "spec" and with_specs:
                self._specs += [Value(part.text.strip(), part.span) for part in _names(node)]

    def read(self, files: OtherFiles) -> tuple[tuple[Requirement, ...], list[ReadFailure]]:
        stated, failures = [], list(self._failures)
        for (written, span), name, anchor in self._named:
            facts = _NOT_FETCHED if _ADDRESS.match(name) else files.facts(name, _stated_in, anchor)
            if not isinstance(facts, Unread):
                stated.append(facts)
            elif facts.exists or " " not in written or _PATH_SIGN.search(written):  # `RFC 9110` names no file.
                message = f'The requirements in "{excerpt(written)}" were not checked: {facts.cause}'
                failures.append(UnreadReference(self._grammar, span, message, runs_read=True))
        if stated != self._stated:
            firsts: dict[str, Requirement] = {}
            for requirement in chain(self._listed, *stated):
                firsts.setdefault(requirement.id or requirement.text, requirement)
            self._stated, self._merged = stated, tuple(firsts.values())
        return self._merged, failures


_sources = lru_cache(maxsize=16)(_Sources)  # Each keystroke asks again.


def _names_something(written: str) -> bool:
    return name_key(written) not in _NOTHING or bool(_FOLDER.fullmatch(written))


def _names(node: Node) -> Iterator[Node]:
    """A mapping there is a spec in itself, and names a file only under `path` or `file`."""
    for entry in node.items or [node]:
        name = entry if entry.shape is Shape.SCALAR else entry.get("path") or entry.get("file")
        if name and name.shape is Shape.SCALAR:
            yield name


def _file_and_anchor(written: str) -> tuple[str, str]:
    from urllib.parse import unquote  # Slow to import, and few runs name a spec.

    target = unquote(link[1]) if (link := _LINK.fullmatch(written)) else written
    name, mark, anchor = target.rpartition("#")
    # The mark in `c#/spec.md` belongs to the path.
    return (name, unquote(anchor)) if mark and name and not _PATH_SIGN.search(anchor) else (target, "")


def _entries(listed: Node) -> Iterator[str]:
    if listed.shape is Shape.SCALAR and name_key(listed.text) not in _NOTHING:
        yield from (" ".join(part.split()) for part in _ITEM_LINE.split(listed.text))
    for name, pair in listed.lookup.items():
        if pair.value.items:  # A group, such as `functional:`.
            yield from _entries(pair.value)
        else:
            yield ": ".join([name, *(part.text for part in pair.value.scalars())])
    for entry in listed.items:
        keys = [] if "id" in entry.lookup or len(entry.pairs) != 1 else list(entry.lookup)
        yield ": ".join([*keys, *(part.text for part in entry.scalars())])


def _requirement(text: str) -> Requirement:
    match = _ANY_ID.match(text)
    return Requirement(match[0], text[match.end() :].strip(" :.–—-")) if match else Requirement("", text)


def _stated_in(spec: str, anchor: str) -> tuple[Requirement, ...] | Unread:
    document = MarkdownDocument()
    document.update(spec, 0)
    lines = list(document.lines())
    if anchor and not (lines := _part_named(anchor, lines)):
        return Unread(f'it has no heading or requirement "{excerpt(anchor)}"; correct what follows the #')
    return tuple(filter(None, map(_stated_on, lines)))


def _stated_on(line: Line) -> Requirement | None:
    """An ID counts where it opens a line, item, row or heading; further on, it refers to another."""
    match = _REQUIREMENT_ID.search(line.shown) if line.kind is not Kind.FENCED else None
    if match is None or (_LETTER.search(line.shown[: match.start()].replace("id:", "")) and match[0][:3] != "REQ"):
        return None
    gap = _AFTER_ID.match(line.raw, line.content_at + match.end())
    assert gap is not None
    ends = (line.column_of(cell.span.end) for cell in line.cells)
    unit = Unit(Form.ROW if line.cells else Form.PROSE, line)
    unit.title_columns = gap.end(), next((end for end in ends if end > gap.end()), len(line.raw))
    return Requirement(match[0], written_title(unit, whole=True).rstrip(" :.–—-"))


def _part_named(anchor: str, lines: list[Line]) -> list[Line]:
    """The section under a heading, one requirement, or lines by number."""
    if numbers := _LINE_NUMBERS.fullmatch(anchor):
        return lines[max(int(numbers[1]) - 1, 0) : int(numbers[2] or numbers[1])]
    key = _slug(anchor)
    start = next((at for at, anchors in enumerate(_anchors(lines)) if key in anchors), None)
    if start is None:
        return [line for line in lines if (stated := _stated_on(line)) and _slug(stated.id) == key]
    if not lines[start].level and _stated_on(lines[start]):
        return [lines[start]]
    # An anchor on a line of its own stands for the heading below it.
    level = next((line.level for line in lines[start : start + 3] if line.level), 0)
    headings = [at for at in range(start, len(lines)) if 0 < lines[at].level <= (level or 6)]
    return lines[start : next(iter(headings[bool(level) :]), None)]


def _anchors(lines: list[Line]) -> Iterator[list[str]]:
    """Those of each line. A heading that comes again is numbered from 1, as GitHub does it."""
    seen: dict[str, int] = {}
    for line in lines:
        anchors = [_slug(match[1] or match[2]) for match in _OWN_ANCHOR.finditer(line.text)]
        if line.level:
            slug = _slug(_OWN_ANCHOR.sub("", line.shown))
            anchors.append(f"{slug}{seen.get(slug) or ''}")
            seen[slug] = seen.get(slug, 0) + 1
        yield anchors


def _slug(text: str) -> str:
    """Each renderer treats punctuation in its own way, so it is left out."""
    return name_key(text.replace("&", ""))

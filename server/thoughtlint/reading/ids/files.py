"""The IDs of one of a run's files."""

from collections.abc import Sequence
from itertools import chain

from thoughtlint.grammar.model import FileSpec, Grammar
from thoughtlint.model.ids import FileIds
from thoughtlint.reading.ids.lines import LineReader
from thoughtlint.reading.ids.outline import fill
from thoughtlint.syntax.line import Line, plain
from thoughtlint.syntax.markdown import MarkdownDocument, Section, front_matter, toml_front_matter
from thoughtlint.text.patterns import lazy

_ORNAMENT = lazy(r"^[\W\d_]+")


class FileReader:
    """Reads the versions of one file."""

    def __init__(self, grammar: Grammar, spec: FileSpec) -> None:
        self._grammar, self._spec = grammar, spec
        self._lines = LineReader(grammar, spec.name)
        self._last = FileIds(spec, [])

    def read(self, sections: list[Section]) -> FileIds:
        if sections == self._last.sections:
            return self._last
        ids = self._last = FileIds(self._spec, sections)
        fill(ids, self._grammar, list(chain.from_iterable(self._lines.read(sections))))
        ids.heading = known_heading(self._spec, sections)
        title = next((line for section in sections for line in section.lines[:2] if line.level), None)
        if title and (in_title := [one for one in ids.placeholders if title.whole.touches(one.span.start)]):
            ids.placeholders = in_title[:1]  # A template that nobody has begun on has one fault.
        ids.is_cut_short = any(section.unclosed or section.too_deep for section in sections[-1:])
        return ids


def known_heading(spec: FileSpec, sections: Sequence[Section]) -> Line | None:
    starts = tuple(heading.casefold() for heading in spec.headings)
    headings = (line for section in sections for line in section.lines[:2] if line.level) if starts else ()
    return next((line for line in headings if _starts_with(line, starts)), None)


def _starts_with(heading: Line, starts: tuple[str, ...]) -> bool:
    title = _ORNAMENT.sub("", plain(heading.shown)).casefold()
    if not title.startswith(starts):
        return False
    return any(title.startswith(start) and not _splits_word(title, len(start)) for start in starts)


def _splits_word(text: str, at: int) -> bool:
    pair = text[at - 1 : at + 1]
    return len(pair) == 2 and pair.isascii() and pair.isalnum()


def read_file_ids(text: str, grammar: Grammar, name: str) -> FileIds:
    """`name` is one of the grammar's files."""
    document, front = MarkdownDocument(), front_matter(text) or toml_front_matter(text)
    document.update(text, front.end() if front else 0)
    return FileReader(grammar, grammar.files[name.lower()]).read(document.sections)

"""What the converters share: where each form keeps what only the other has a place for."""

import re
from collections.abc import Callable, Iterable, Sequence
from textwrap import dedent, indent
from typing import Any

from thoughtlint.model.run import Phase, Run
from thoughtlint.syntax.formats import Format
from thoughtlint.syntax.line import BULLETS
from thoughtlint.text.patterns import lazy
from thoughtlint.text.span import Span
from thoughtlint.text.tuples import NamedTuple
from thoughtlint.writing.convert.values import Again, Data, as_json, read_mapping, replaced

# Stands for a value that the schema requires and the Markdown does not give. It is left out on the way back.
UNSTATED = "[TODO: not stated in the Markdown]"

# Keys that keep Markdown's own text and layout in data.
PREFACE, AFTERWORD, NOTES, REMARKS = "preface", "afterword", "notes", "remarks"
LABELS, LABEL, ORDER, FLAW = "labels", "label", "phase_order", "block_flaw"
# Names the required keys that the data lacked, so that none is filled in on the way back.
MISSING = "missing_keys"

_ESCAPE = lazy(r"\\(?:u[0-9a-fA-F]{4}|.)")
_DATA_COMMENT = lazy(r"[ \t]{0,80}<!-- data: (\{(?:(?!<!--).)*?\}) -->")
_BULLET = lazy(rf"[ \t]*(?:[-*+{re.escape(BULLETS)}][ \t]+|\d{{1,4}}[.)][ \t]+|\d{{1,4}}、|#{{1,6}}[ \t]+)")
_MARKUP = lazy(r"^[ \t]*(?:#|[-=](?=[-= ]*$))|`(?=``)|~(?=~~)|<(?=!--)|[\[:;：]", re.M)
_ESCAPED = lazy(r"&#(35|45|61|96|126|60|91|58|59|65306|38);")


class AsMarkdown(NamedTuple):
    """A trace or log as Markdown."""

    head: Data  # Its own keys, for the front matter.
    phases: list[str]


class Converter(NamedTuple):
    """A protocol's two forms. Its package names one `CONVERTER`, in `convert.py`."""

    noun: str  # What it converts.
    to_data: "Callable[[list[Run], Data, Original, str], Data]"
    to_markdown: Callable[..., AsMarkdown]
    layout_words: str  # Those that one form spells out, and the other says by its layout.
    text_keys: Sequence[str] = ()  # In front matter these are text, even if they look like numbers.
    front_keys: Sequence[str] = ()  # Front matter is the usual place for these.
    from_entries: Callable[[list[Any], str], Data] | None = None  # Makes a log, with this name, of bare entries.


class Original:
    """The Markdown being converted. `prefaces` has the text before each phase that belongs to none."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.prefaces: dict[Phase, str] = {}

    def end_of(self, span: Span) -> int:
        """With any data comment that follows on its line, which readers do not see."""
        comment = _DATA_COMMENT.match(self.text, span.end)
        return comment.end() if comment else span.end

    def cut(self, span: Span) -> str:
        return self.text[span.start : self.end_of(span)]

    def around(self, start: int, end: int, taken: Iterable[Span]) -> tuple[str, str]:
        """What is left of a stretch: the text before all that is taken from it, and the rest."""
        pieces = []
        for span in sorted(taken, key=lambda span: span.start):
            pieces.append(self.text[start : max(span.start, start)])
            start = max(start, self.end_of(span))
        first, *rest = map(tidied, [*pieces, self.text[start:end]])
        return first, paragraphs(piece for piece in rest if re.search(r"\w", piece))


class Keys:
    """A mapping being written as Markdown. What nobody takes goes into a comment."""

    def __init__(self, mapping: Data, required: Sequence[str] = (), *, escaping: bool) -> None:
        self.rest = {key: value for key, value in mapping.items() if value not in (UNSTATED, [UNSTATED])}
        self.escaping = escaping
        if missing := [key for key in required if key not in mapping]:
            self.rest[MISSING] = missing

    def inner(self, mapping: Data, required: Sequence[str] = ()) -> "Keys":
        return Keys(mapping, required, escaping=self.escaping)

    def shown(self, text: str) -> str:
        return escaped(text.strip()) if self.escaping else text.strip()

    def text(self, key: str) -> str:
        value = self.rest.get(key)
        return self.shown(self.rest.pop(key)) if isinstance(value, str) and value.strip() else ""

    def take(self, key: str, kind: type) -> Any:
        return self.rest.pop(key) if type(self.rest.get(key)) is kind else None

    def entries(self, key: str, kind: type) -> list[Any] | None:
        """A list, if all that it holds is of this kind."""
        value = self.rest.get(key)
        if not isinstance(value, list) or not all(type(entry) is kind and entry != "" for entry in value):
            return None
        del self.rest[key]
        return value

    def comment(self) -> str:
        return data_comment(self.rest)


def data_comment(values: Data) -> str:
    # Nothing in a value may end the comment, or open inline code.
    encoded = as_json(values).replace("--", "-\\u002d").replace("`", "\\u0060")
    return f"<!-- data: {encoded} -->" if values else ""


def without_data(text: str) -> tuple[str, Data]:
    """The text without its data comments, and their keys."""
    found: Data = {}

    def collect(match: re.Match[str]) -> str:
        values = read_mapping(match[1], Format.JSON)
        found.update(values or {})
        return match[0] if values is None else ""

    return tidied(_DATA_COMMENT.sub(collect, text)), found


def with_data_as_words(text: str) -> str:
    """Without the escapes in its data comments, which would cling to the next word."""
    return _DATA_COMMENT.sub(lambda comment: _ESCAPE.sub(" ", comment[0]), text)


def joined(values: Data, kept: Data) -> Data:
    """A kept key fills a gap or restores a letter case. Where it says something else, the key stood twice."""
    merged = dict(values)
    for key, value in kept.items():
        read = merged.get(key, UNSTATED)
        is_free = read in (UNSTATED, [UNSTATED], [], "") or str(read).lower() == str(value).lower()
        merged[key if is_free else Again(key)] = value
    return merged


def completed(values: Data, kept: Data, required: Sequence[str] = ()) -> Data:
    """`values` without empty texts, then the keys of their data comment, with each required key marked if unstated."""
    stated = {key: value for key, value in values.items() if value != ""}
    merged = joined(dict.fromkeys(required, UNSTATED) | stated, kept)
    missing = merged.pop(MISSING) if isinstance(merged.get(MISSING), list) else []
    return {key: value for key, value in merged.items() if key not in missing or value not in (UNSTATED, [])}


def escaped(text: str) -> str:
    """As character references, whatever could start or end a phase, a fence or a comment."""
    return _MARKUP.sub(lambda match: f"{match[0][:-1]}&#{ord(match[0][-1])};", text)


def references_escaped(value: Any) -> Any:
    """For text that has character references of its own, before any is added."""
    return replaced(value, lambda text: text.replace("&#", "&#38;#") if isinstance(text, str) else None)


def unescaped(value: Any) -> Any:
    return replaced(value, lambda text: _ESCAPED.sub(lambda m: chr(int(m[1])), text) if isinstance(text, str) else None)


def tidied(text: str) -> str:
    return dedent(text).strip("\n").rstrip()


def hanging(text: str) -> str:
    """A text that starts mid-line, without the indentation of its other lines."""
    first, _, rest = text.partition("\n")
    return f"{first.strip()}\n{dedent(rest)}".strip()


def without_bullet(text: str) -> str:
    bullet = _BULLET.match(text)
    return hanging(text[bullet.end() :] if bullet else text)


def list_item(bullet: str, text: str) -> str:
    return f"{bullet} {indent(text, ' ' * (len(bullet) + 1)).lstrip()}".rstrip()


def paragraphs(parts: Iterable[str]) -> str:
    return "\n\n".join(filter(None, parts))


def lines(parts: Iterable[str]) -> str:
    return "\n".join(filter(None, parts))


def in_order(names: Iterable[str], stated: list[str] | None) -> list[str]:
    """Keys have no order, so a run that departs from the protocol's states its own."""
    places = {name: place for place, name in enumerate(stated or ())}
    return sorted(names, key=lambda name: places.get(name, len(places)))

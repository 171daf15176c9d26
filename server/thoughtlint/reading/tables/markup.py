"""A table cell as its reader sees it: without tags, link targets and escapes, and with plain digits and signs."""

import re

from thoughtlint.syntax.line import plain
from thoughtlint.text.patterns import lazy
from thoughtlint.text.span import Value

_TAGS = "b|strong|i|em|u|ins|mark|span|font|code|kbd|tt|big|small|center|div|p|a|abbr|nobr"
_TARGET = r"\](?:\((?:[^()|\n]|\([^()|\n]{0,100}\)){0,500}+\)|\[[^\[\]|\n]{0,100}\])"
_MARKUP = lazy(
    r"(?=[<\[\]=~\\&０-９％．／＝])(?:"  # Most characters open none, and this spares trying each kind on them.
    rf"</?(?:{_TAGS})(?:\s[^<>|\n]{{0,300}})?>|<sup>[^<>|\n]{{0,40}}</sup>|\[\^[^\[\]|\n]{{1,40}}\]"
    rf"|(?<!!)\[(?=[^\[\]|\n]{{1,200}}+{_TARGET})|{_TARGET}"
    # Highlighting, as in `==4.2==`, and a figure that was struck out for the one after it.
    r"|(?<![=\w])==(?=[\w*])|(?<=[\w*%])==(?![=\w])"
    r"|(?:~~[\d.,%]{1,12}~~|<(?:s|del)>[\d.,%]{1,12}</(?:s|del)>)(?= {0,3}\*{0,2}\d)"
    r"|\\(?=[-.,%/()+=#!])|(?P<entity>&(?:[a-z]{2,8}|#\d{1,6}|#x[\da-f]{1,5});)|(?P<wide>[０-９％．／＝]))",
    re.I,
)
_MAY_BE_MARKUP = lazy(r"[<\[\]\\&０-９％．／＝]|==|~~")
_TO_NARROW = ord("0") - ord("０")


def _shown(match: re.Match[str]) -> str:
    if match["entity"]:
        from html import unescape

        character = unescape(match[0])
        if character.isdigit():
            return "?"  # A fix could not write over it.
        return " " if character.isspace() else character
    return chr(ord(match[0]) + _TO_NARROW) if match["wide"] else ""


def without_markup(text: str) -> str:
    """Markdown's own emphasis stays."""
    return _MARKUP.sub(_shown, text) if _MAY_BE_MARKUP.search(text) else text


def wording(text: str) -> str:
    """A name or a label, with no emphasis either."""
    return plain(without_markup(text))


class Rendered:
    """A cell without its markup, and the way back to what was written."""

    def __init__(self, cell: Value) -> None:
        self._cell = cell
        self.text = without_markup(cell.text).strip()

    def written(self, start: int, end: int) -> Value:
        """What stands in the cell for `text[start:end]`."""
        if self.text != self._cell.text:
            places = self._places()
            start, end = places[start], places[end - 1] + 1
        return Value(self._cell.text[start:end], self._cell.span.part(start, end))

    def _places(self) -> list[int]:
        """Where each character of `text` was written."""
        source, position = self._cell.text, 0
        places: list[int] = []
        for match in _MARKUP.finditer(source):
            places += [*range(position, match.start()), *[match.start()] * len(_shown(match))]
            position = match.end()
        places += range(position, len(source))
        shown = without_markup(source)
        return places[len(shown) - len(shown.lstrip()) :]

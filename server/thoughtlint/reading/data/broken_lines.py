"""The lines of a JSON Lines file that do not parse."""

from collections.abc import Iterator, Sequence

from thoughtlint.syntax.data import LINES
from thoughtlint.syntax.json_parser import json_error
from thoughtlint.syntax.tree import BROKEN, Node, ParseError


def line_errors(roots: Sequence[Node]) -> Iterator[ParseError]:
    """One for each record, since a record that spills over several lines breaks them all."""
    lines = roots[0].items if roots and roots[0].style == LINES else []
    for at in [at for at, line in enumerate(lines) if line.style == BROKEN]:
        line = lines[at]
        spills = at and lines[at - 1].style == BROKEN and not line.text.startswith('{"')
        if not spills and (error := json_error(line.text, line.span.start)):
            yield error

"""What a scalar's text stands for, where it is more than text."""

import re
from math import isfinite

from thoughtlint.syntax.tree import Node
from thoughtlint.text.patterns import lazy

_NUMBER = lazy(r"[-+]?(?:\d++(?:\.\d*+)?|\.\d++)(?:[eE][-+]?\d++)?", re.A)
_LONGEST_INTEGER = 300  # Python takes quadratic time over a long one.
_BOOLEANS = {"true": True, "false": False}
_YAML_BOOLEANS = _BOOLEANS | {"yes": True, "no": False, "on": True, "off": False}


def looks_numeric(text: str) -> bool:
    return _NUMBER.fullmatch(text) is not None


def number_in(text: str) -> int | float | None:
    if not looks_numeric(text):
        return None
    if text.lstrip("+-").isdigit() and len(text) <= _LONGEST_INTEGER:
        return int(text)
    return number if isfinite(number := float(text)) else None


def whole_number_in(text: str) -> int | None:
    """Some writers of JSON give every number a point, so `1.0` is 1."""
    number = number_in(text)
    return int(number) if number is not None and number == int(number) else None


def boolean_in(node: Node, *, expected: bool) -> bool | None:
    """YAML's `no` and `on` count only where a boolean is expected."""
    return (_YAML_BOOLEANS if expected and not node.json else _BOOLEANS).get(node.text.lower())


def typed(node: Node, *, boolean_expected: bool) -> bool | int | float | str:
    if (boolean := boolean_in(node, expected=boolean_expected)) is not None:
        return boolean
    return node.text if (number := number_in(node.text)) is None else number

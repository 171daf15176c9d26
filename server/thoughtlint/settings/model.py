"""What applies to one document."""

from collections.abc import Mapping
from enum import Enum

from thoughtlint.grammar.model import Grammar
from thoughtlint.text.tuples import NamedTuple


class Level(Enum):
    ERROR = "error"
    WARNING = "warning"
    INFO = "info"
    OFF = "off"


class Settings(NamedTuple):
    levels: Mapping[str, Level] = {}  # By rule, where it is not the rule's own.
    protocol: str = ""  # Declared from outside the file.
    grammars: tuple[Grammar, ...] = ()  # A team's own, beside the built-in ones.
    draft: bool = False
    suppressions: bool = True
    is_grammar: bool = False  # The config lists the document under `grammars`.

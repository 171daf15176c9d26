"""What a protocol adds to completion and code actions. It stands in a package's `editing.py`, which no check loads."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from thoughtlint.grammar.model import FieldSpec, Grammar
from thoughtlint.model.run import Phase, Run
from thoughtlint.model.subject import Subject
from thoughtlint.model.suggestion import Suggestion
from thoughtlint.protocols.packages import package_module
from thoughtlint.text.edit import Edit
from thoughtlint.text.patterns import lazy
from thoughtlint.text.source import Source
from thoughtlint.text.tuples import NamedTuple
from thoughtlint.writing.catalogue import Template

TYPED_HEADING = lazy(r"(#{1,6}) +\W*(.*)")


class Rewrite(NamedTuple):
    title: str
    edit: Edit


class Typed(NamedTuple):
    """The start of a line in Markdown, as one grammar reads it."""

    name: str  # What is left to match against the names of templates.
    is_marker: bool = False
    is_only_ours: bool = False  # Nobody types it for another purpose, so a list may open unasked.
    lead: str = ""  # Of a marker that is the protocol's own, what `respelt` should keep.


class Editing:
    """Every member has a default. A package names its subclass `EDITING`."""

    def __init__(self, grammar: Grammar) -> None:
        self.grammar = grammar

    def suggestions(self, run: Run, source: Source, offset: int) -> list[Suggestion]:
        """In Markdown, for what is neither a field's value nor a phase's tag."""
        return []

    def field_values(self, spec: FieldSpec) -> Sequence[str]:
        """In place of those that the grammar gives."""
        return ()

    def tags(self, key: str) -> Mapping[str, str]:
        """What may stand in brackets after the label with this `name_key`, each with its help."""
        spec = self.grammar.by_spelling.get(key)
        return dict.fromkeys(spec.tags if spec else (), "")

    def own_marker(self, typed: str, *, in_use: bool) -> Typed | None:
        """One that the grammar's `marker` does not describe."""
        return None

    def respelt(self, template: Template, typed: Typed, run: Run | None) -> str:
        """The template in the form that the user has begun to type, where that is not the usual one."""
        return ""

    def data_values(self, key: str) -> Sequence[str]:
        """In YAML and JSON, for a key whose values the schema does not list."""
        return ()

    def rewrites(self, phase: Phase, source: Source, offset: int) -> Sequence[Rewrite]:
        """Other ways to write what is at the offset."""
        return ()

    # For a subject that is made of parts, and is no `Run`

    def values(self, subject: Subject, source: Source, offset: int) -> list[Suggestion]:
        return []

    def parts(self, subject: Subject, source: Source, offset: int, typed: Typed) -> list[Suggestion]:
        """Its templates, filled from it. Each stands in for the protocol's template of the same title."""
        return []

    def add_next(self, subject: Subject, source: Source) -> list[Edit]:
        """What a click on its lens does."""
        return []


@lru_cache(maxsize=64)
def editing_for(grammar: Grammar) -> Editing:
    module = package_module(grammar.base, "editing")
    editing: Editing = module.EDITING(grammar) if module else Editing(grammar)
    return editing

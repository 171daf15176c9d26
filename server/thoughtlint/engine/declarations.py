"""What a reader is given and gives back, and which protocol a document declares."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from thoughtlint.engine.texts import Text
from thoughtlint.grammar.model import Grammar
from thoughtlint.model.context import Context, Directive
from thoughtlint.model.failures import NO_GRAMMAR, Misdeclared
from thoughtlint.model.other_files import ReadFile, no_files
from thoughtlint.model.subject import Subject
from thoughtlint.text.span import Span
from thoughtlint.text.tuples import NamedTuple

OFF = NO_GRAMMAR.name


class DocumentInfo(NamedTuple):
    """What the edge knows of a document, apart from its text."""

    name: str
    grammars: tuple[Grammar, ...]
    declared: str = ""  # By a flag or by a glob in the config.
    trusted: bool = True  # Whether the file may turn itself off.
    read_file: ReadFile = no_files

    def grammar_named(self, name: str) -> Grammar | None:
        return next((grammar for grammar in self.grammars if grammar.name == name), None)


class Reading(NamedTuple):
    subjects: Sequence[Subject] = ()
    directives: Sequence[Directive] = ()
    context: Context = Context({})
    texts: Iterable[Text] = ()  # Those that the file holds, and that are yet to be read.


TURNED_OFF = Reading(context=Context({}, OFF))


def declaration(
    info: DocumentInfo, directives: Sequence[Directive], stated: tuple[str, Span] | None
) -> tuple[str, Span | None]:
    """The protocol that is declared, and where. A file's own word comes first, if it is trusted."""
    known = {OFF, *(grammar.name for grammar in info.grammars)}
    own = [(" ".join(d.names), d.span) for d in directives if d.kind == "protocol"] + ([stated] if stated else [])
    own = [(name, span) for name, span in own if name in known and (info.trusted or name != OFF)]
    if own and (info.trusted or info.declared in ("", own[0][0])):
        return own[0]
    return info.declared, None


def misdeclarations(info: DocumentInfo, directives: Sequence[Directive]) -> list[Subject]:
    if not directives:
        return []
    known = {OFF, "grammar", *(grammar.name for grammar in info.grammars)}
    return [
        Misdeclared(info.grammars, d) for d in directives if d.kind == "protocol" and " ".join(d.names) not in known
    ]


@lru_cache(maxsize=16)
def table_grammar(grammars: tuple[Grammar, ...]) -> Grammar | None:
    """The one that reads scoring tables."""
    return next((grammar for grammar in grammars if grammar.marker == "table"), None)


def first_line_span(text: str) -> Span:
    return Span.fixed(0, len(text[:200].partition("\n")[0].partition("\r")[0]))

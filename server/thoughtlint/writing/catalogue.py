"""The templates that any grammar has, by name: what `new` prints and completion offers."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from typing import TYPE_CHECKING, Any

from thoughtlint.grammar.model import FileSpec, Grammar, PhaseSpec
from thoughtlint.model.run import DuePhase, Prefill, Run
from thoughtlint.syntax.formats import Format
from thoughtlint.text.tuples import NamedTuple
from thoughtlint.text.words import words
from thoughtlint.writing.data import part_value
from thoughtlint.writing.writers import data_writing, markdown_writing

if TYPE_CHECKING:
    from thoughtlint.writing.markdown import Composer

RUN = "run"


class Template(NamedTuple):
    name: str
    title: str
    help: str
    text: Callable[[], str]
    whole: bool = False  # A run by itself, rather than a part of one.
    spec: PhaseSpec | None = None


def slug(name: str) -> str:
    return "-".join(words(name))


def phase_templates(
    grammar: Grammar, whole: Sequence[DuePhase], prefill: Prefill, run: Run | None, before: int | None
) -> Iterator[Template]:
    """In Markdown: the whole run, each side sequence and each phase. All but the first are filled from `run`."""

    @cache  # The run's style is learnt once for all its parts.
    def composer(within: Run | None) -> "Composer":
        return markdown_writing().composer_class(grammar, within, before, None if within else prefill)

    def composed(phases: Sequence[DuePhase], within: Run | None) -> Callable[[], str]:
        return lambda: composer(within).phases(phases)

    def of_file(file: FileSpec) -> str:
        phases = [due for due in whole if (due.spec.file or next(iter(grammar.files))).lower() == file.name.lower()]
        return composer(None).file(file, phases)

    files = [
        Template(slug(file.name.removesuffix(".md")), file.name, file.help, partial(of_file, file), whole=True)
        for file in grammar.files.values()
    ]
    # A run of several files begins with its first.
    yield Template(RUN, grammar.title, grammar.help, files[0].text if files else composed(whole, None), whole=True)
    yield from files
    for sequence in dict.fromkeys(spec.sequence for spec in grammar.phases.values() if spec.sequence):
        specs = grammar.sequence(sequence)
        names, text = ", ".join(spec.title for spec in specs), composed([DuePhase(spec) for spec in specs], run)
        yield Template(slug(sequence), f"{sequence.capitalize()} loop", f"{names}.", text, whole=True)
    for spec in grammar.phases.values():
        yield Template(slug(spec.name), spec.title, spec.help, composed([DuePhase(spec)], run), spec=spec)


def value_templates(grammar: Grammar, format: Format, whole: Any, run: Run | None) -> Iterator[Template]:
    """In YAML or JSON: the whole run, and each phase that has a place there."""
    assert grammar.data is not None
    # In JSON Lines a log is its entries, so that more can be appended.
    for key in grammar.data.records.split(".") if format is Format.JSONL and grammar.data.records else ():
        whole = whole[key]
    yield Template(RUN, grammar.title, grammar.help, partial(spelt_in, format, whole), whole=True)
    for spec in grammar.phases.values():
        if spec.key or not grammar.data.phases:
            text = partial(spelt_in, format, part_value(grammar, spec, run))
            yield Template(slug(spec.name), spec.title, spec.help, text, spec=spec)


def spelt_in(format: Format, value: Any) -> str:
    return data_writing().spelt_in(format, value)

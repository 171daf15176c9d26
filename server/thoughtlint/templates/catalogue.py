"""Every template of a grammar, by name: what `new` prints and completion offers."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

from thoughtlint.grammar.model import Grammar, PhaseSpec
from thoughtlint.reading.course import Slot
from thoughtlint.reading.model import Run
from thoughtlint.reading.protocols.sequential.dialect import depth_of
from thoughtlint.syntax.formats import Format
from thoughtlint.templates import data
from thoughtlint.templates.chains import chain_line, chain_value
from thoughtlint.templates.data_edits import to_json, to_yaml
from thoughtlint.templates.drafts import todo
from thoughtlint.templates.item_style import table_row
from thoughtlint.templates.markdown import Composer
from thoughtlint.templates.slots import whole_run
from thoughtlint.text.words import words

RUN = "run"


class Template(NamedTuple):
    name: str
    title: str
    help: str
    text: Callable[[], str]
    whole: bool = False  # A run by itself, rather than a part of one.
    spec: PhaseSpec | None = None


class Sizing(NamedTuple):
    complexity: int | None = None
    tier: int | None = None


_UNSIZED = Sizing()


def slug(name: str) -> str:
    return "-".join(words(name))


def templates(
    grammar: Grammar, format: Format, sizing: Sizing = _UNSIZED, run: Run | None = None, before: int | None = None
) -> list[Template]:
    """The whole run comes first. Nothing, where the protocol has no form in this format."""
    if format is not Format.MARKDOWN:
        return list(_in_data(grammar, format, sizing, run)) if grammar.data else []
    if grammar.marker == "table":
        return [Template(RUN, grammar.title, grammar.help, partial(_blank_matrix, grammar), whole=True)]
    return [] if grammar.marker == "record" else list(_in_markdown(grammar, sizing, run, before))


def _in_markdown(grammar: Grammar, sizing: Sizing, run: Run | None, before: int | None) -> Iterator[Template]:
    values = _known_values(grammar, sizing)

    def composed(slots: list[Slot], within: Run | None) -> Callable[[], str]:
        return lambda: Composer(grammar, within, before, values).phases(slots)

    yield Template(RUN, grammar.title, grammar.help, composed(whole_run(grammar, sizing.complexity), None), whole=True)
    for sequence in dict.fromkeys(spec.sequence for spec in grammar.phases.values() if spec.sequence):
        specs = grammar.sequence(sequence)
        names, text = ", ".join(spec.title for spec in specs), composed([Slot(spec) for spec in specs], run)
        yield Template(slug(sequence), f"{sequence.capitalize()} loop", f"{names}.", text, whole=True)
    for spec in grammar.phases.values():
        yield Template(slug(spec.name), spec.title, spec.help, composed([Slot(spec)], run), spec=spec)
    if grammar.family == "deep-reasoning":
        yield from _deep_parts(grammar, run)
    for name, chain in grammar.numbers.get("chains", {}).items():
        summary = f"The {name} {chain['kind']}, as one line."
        yield Template(slug(name), name, summary, partial(chain_line, grammar, name))


def _known_values(grammar: Grammar, sizing: Sizing) -> dict[str, str]:
    if sizing.complexity is not None and grammar.family == "sequential-thinking":
        return {"Assessment": f"Complexity {sizing.complexity} → {depth_of(grammar, sizing.complexity).capitalize()}"}
    if sizing.tier is not None and grammar.family == "deep-reasoning":
        from thoughtlint.templates.deep import tier_values

        return tier_values(sizing.tier, grammar)
    return {}


def _deep_parts(grammar: Grammar, run: Run | None) -> Iterator[Template]:
    from thoughtlint.reading.protocols.deep.run import DeepRun
    from thoughtlint.templates.deep import blank_ledger, blank_notice, matrix_table

    matrix = partial(matrix_table, grammar, run if isinstance(run, DeepRun) else None, status=False)
    notice, ledger = partial(blank_notice, grammar), partial(blank_ledger, grammar)
    yield Template("matrix", "Scoring matrix", "Each approach, scored on every dimension.", matrix)
    yield Template("skip-notice", "PHASE SKIPPED", "Say aloud that a phase was skipped, and why.", notice)
    yield Template("ledger", "MCP Results Ledger", "A line for each tool call.", ledger)


def _blank_matrix(grammar: Grammar) -> str:
    weights = grammar.numbers["weights"]
    header = ["Option", *(f"{todo('criterion')} ({weight}%)" for weight in weights), "Total"]
    row = table_row([todo("option"), *[todo("score")] * len(weights), todo("total")])
    return "\n".join([table_row(header), "|---" * len(header) + "|", *[row] * grammar.numbers["options"]])


def _in_data(grammar: Grammar, format: Format, sizing: Sizing, run: Run | None) -> Iterator[Template]:
    def spelt(make: Callable[..., Any], *arguments: object) -> Callable[[], str]:
        return lambda: _spell(make(grammar, *arguments), format)

    if chains := grammar.numbers.get("chains"):
        for name, chain in chains.items():
            summary = f"The {name} {chain['kind']}: {' → '.join(chain['stages'])}."
            yield Template(slug(name), name, summary, spelt(chain_value, name), whole=True)
    elif grammar.family == "deep-reasoning":
        from thoughtlint.templates.deep import audit_record, decision_record

        yield Template(
            RUN, "Audit record", "The tier and budget of a run.", spelt(audit_record, sizing.tier), whole=True
        )
        yield Template("decision", "Decision record", "The selected approach.", spelt(decision_record), whole=True)
    else:
        whole = data.run_lines if format is Format.JSONL else data.run_value
        yield Template(RUN, grammar.title, grammar.help, spelt(whole, sizing.complexity), whole=True)
        is_keyed = bool(grammar.data and grammar.data.phases)
        for spec in (spec for spec in grammar.phases.values() if spec.key or not is_keyed):
            yield Template(slug(spec.name), spec.title, spec.help, spelt(data.part_value, spec, run), spec=spec)


def _spell(value: Any, format: Format) -> str:
    if format is Format.JSONL:
        return "\n".join(map(to_json, value if isinstance(value, list) else [value]))
    return to_yaml(value) if format is Format.YAML else to_json(value, "  ")

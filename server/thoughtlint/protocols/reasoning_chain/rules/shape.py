"""Reasoning chains: their edges, shapes and adapters."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import pairwise

from thoughtlint.model.findings import Finding, Fix, Related, Trait
from thoughtlint.model.run import Phase
from thoughtlint.protocols.reasoning_chain.chain import (
    ADAPTER,
    ANALYSIS,
    GATE,
    KINDS,
    MERGE,
    PARALLEL,
    RESEARCH,
    Chain,
    Stage,
    analysis_named,
)
from thoughtlint.protocols.reasoning_chain.numbers import RejectedEdge, numbers_of
from thoughtlint.protocols.reasoning_chain.templates import input_hint, stage_value
from thoughtlint.reading.body.placeholders import has_placeholder
from thoughtlint.rules.base import also, replacing, rule
from thoughtlint.rules.data_fixes import setting
from thoughtlint.rules.fields import field_missing, value_invalid
from thoughtlint.settings.model import Level
from thoughtlint.syntax.line import plain
from thoughtlint.syntax.tree import Node, Shape
from thoughtlint.text.edit import Edit, insert
from thoughtlint.text.slips import is_misspelling, near_miss
from thoughtlint.text.source import Source
from thoughtlint.text.words import excerpt, listed, name_key
from thoughtlint.writing.data_edits import add_entries_at, add_keys, fill_null

_OWED_BY_RESULT = {"fail": "reason", "nonconvergent": "escalation"}


def _inserting(chain: Chain, additions: list[tuple[int, str]], shape: list[str]) -> Fix:
    """Each addition is the place of the stage that it goes before, and its spelling in the grammar."""

    def edits(source: Source) -> list[Edit]:
        if chain.node and (stages := chain.node.get("stages")):
            values = [
                (place, stage_value(sign, shape[shape.index(sign) + 1 :], with_output=chain.has_run))
                for place, sign in additions
            ]
            return add_entries_at(source, stages, values)
        return [edit for place, sign in additions for edit in _insert_in_line(source, chain.stages, place, sign)]

    # A record would come to claim a stage that never ran, and a line does not say whether it is one.
    is_plan = chain.node is not None and not chain.has_run
    return Fix(f"Insert {listed([sign for _, sign in additions])}", edits, safe=is_plan)


def _insert_in_line(source: Source, stages: list[Stage], place: int, sign: str) -> list[Edit]:
    arrow = source.text[stages[0].span.end : stages[1].span.start] if len(stages) > 1 else ""
    if arrow.strip(" *_") not in ("→", "->", "=>"):
        arrow = " → "
    if place < len(stages):
        return insert(stages[place].span.start, sign + arrow)
    return insert(stages[-1].span.end, arrow + sign)


def _registered_shape(chain: Chain) -> list[str]:
    """A line may leave out gates and adapters."""
    signs = chain.registered.stages if chain.registered else []
    return [sign for sign in signs if chain.node or sign[0].isupper()]


def _shape(chain: Chain) -> list[tuple[int, str]]:
    """The stages that a registered shape speaks of, with their places."""
    kinds = (ANALYSIS, PARALLEL, *([GATE, ADAPTER, MERGE] if chain.node else []))
    found = [(place, stage.sign) for place, stage in enumerate(chain.stages) if stage.kind in kinds]
    # An adapter may call an analysis again.
    return [pair for at, pair in enumerate(found) if not at or pair[1] != found[at - 1][1]]


def _missing_stages(chain: Chain) -> list[tuple[int, str]] | None:
    """What the registered shape has and the chain lacks, or None where the chain has something else."""
    written, missing = _shape(chain), []
    for sign in _registered_shape(chain):
        if written and written[0][1] == sign:
            written.pop(0)
        else:
            missing.append((written[0][0] if written else len(chain.stages), sign))
    if chain.analyses and chain.analyses[-1].word("output", "validation_status") == "refuted":
        missing = [(place, sign) for place, sign in missing if place < len(chain.stages)]
    return None if written else missing


def _is_legible(chain: Chain) -> bool:
    """A stage that cannot be read has its own finding, and may be the one that the shape wants."""
    types = {GATE: ("validation", "routing"), ADAPTER: ("synthesizing", "bifurcating")}
    for stage in (*chain.stages, *chain.analyses):
        if not stage.kind or (stage.kind == ANALYSIS and not stage.name):
            return False
        if chain.node and stage.kind in types and stage.name not in types[stage.kind]:
            return False
    return True


@rule("chain-edge", Level.ERROR)
def chain_edge(chain: Chain) -> Iterator[Finding]:
    """TA feeds DF, or AS feeds TA, with no analysis between and no `directed`.

    Bad:

    ```markdown
    Chain: TA → DF
    ```

    Good:

    ```markdown
    Chain: TA → AS → DF
    ```

    In a chain file, `directed: why` on a stage of the edge records an explicit order to use it. The fix for TA → DF
    inserts AS. It is safe only in a chain file with no outputs, since anything else may record what was done.
    """
    if chain.registered and _missing_stages(chain):
        return  # The stage that the shape lacks is the cause.
    rejected = {(edge.earlier, edge.later): edge for edge in numbers_of(chain.grammar).rejected_edges}
    for link in chain.links():
        feeders = {stage.name: stage for stage in reversed(link.earlier)}
        for later in link.later if not link.is_directed else ():
            for earlier in feeders.values():
                if edge := rejected.get((earlier.name, later.name)):
                    yield _rejected_edge(chain, edge, earlier, later, link.place)


def _rejected_edge(chain: Chain, edge: RejectedEdge, earlier: Stage, later: Stage, place: int) -> Finding:
    fact = f"{earlier.name} must not feed {later.name}: {edge.why}."
    related = [Related(earlier.span, f"The {earlier.name} that feeds it")]
    if between := edge.between:
        fix = _inserting(chain, [(place, between)], [between])
        return Finding(later.span, f"{fact} Put {between} between them.", [fix], related)
    return Finding(later.span, f'{fact} Reorder them, or record the order to do it under "directed".', related=related)


@rule("chain-shape", Level.ERROR)
def chain_shape(chain: Chain) -> Iterator[Finding]:
    """A registered name does not match the stages, its gate, adapter type and kind included. A run may stop at a
    refuted claim.

    Bad:

    ```markdown
    Pipeline (T-V-F): TA → AC
    ```

    Good:

    ```markdown
    Pipeline (T-V-F): TA → AC → DF
    ```

    A line may leave out gates and adapters. Other names may have any shape. The fix inserts the stages that are
    missing, and is safe only in a chain file with no outputs. In the record of a run, each analysis among them gets a
    placeholder for its output.
    """
    registered, name = chain.registered, chain.name
    if registered is None or name is None or not _is_legible(chain):
        return
    shape = _registered_shape(chain)
    kind = chain.node.scalar("kind") if chain.node else None
    if (missing := _missing_stages(chain)) != []:
        advice = f"Add {listed([sign for _, sign in missing])}" if missing else "Change the stages"
        message = f"{name.text} is {' → '.join(shape)}. {advice}, or give the chain another name."
        yield Finding(name.span, message, [_inserting(chain, missing, shape)] if missing else [])
    elif kind and kind.text.lower() in {"pattern", "pipeline"} - {registered.kind}:
        fix = replacing(kind.span, registered.kind, safe=False)
        message = f"{name.text} is a {registered.kind}, not a {kind.text}. Correct the kind."
        yield Finding(name.span, message, [fix], [Related(kind.span, "The kind")])


@rule("pattern-impure", Level.ERROR)
def pattern_impure(chain: Chain) -> Iterator[Finding]:
    """A pattern has an adapter, or invokes an analysis twice.

    Bad:

    ```yaml
    reasoning_chain:
      kind: pattern
      stages:
        - protocol: AC
        - protocol: AC
    ```

    Good:

    ```yaml
    reasoning_chain:
      kind: pipeline
      stages:
        - protocol: AC
        - protocol: AC
    ```
    """
    if chain.node is None or chain.node.word("kind").lower() != "pattern":
        return
    if chain.registered and (chain.registered.kind != "pattern" or _missing_stages(chain) is None):
        return  # `chain-shape` says so.
    for stage in (stage for stage in chain.stages if stage.kind == ADAPTER):
        yield Finding(stage.span, "A pattern has no adapters. Remove this one, or make the chain a pipeline.")
    firsts: dict[str, Stage] = {}
    for stage in chain.analyses:
        if stage.name and (first := firsts.setdefault(stage.name, stage)) is not stage:
            message = f"A pattern invokes {stage.name} once. Remove this stage, or make the chain a pipeline."
            yield Finding(stage.span, message, related=[Related(first.span, f"The first {stage.name}")])


@rule("adapter-invalid", Level.ERROR, Trait.SPECIFIC)
def adapter_invalid(chain: Chain) -> Iterator[Finding]:
    """An adapter has no `max_invocations`, names a pattern or pipeline there, is exceeded by the run, bifurcates into
    fewer than two stages, or has analytical output of its own.

    Bad:

    ```yaml
    reasoning_chain:
      stages:
        - protocol: TA
        - adapter: synthesizing
        - protocol: AC
    ```

    Good:

    ```yaml
    reasoning_chain:
      stages:
        - protocol: TA
        - adapter: synthesizing
          max_invocations: {AC: 2}
        - protocol: AC
    ```

    The first call counts. An adapter bounds the stages up to the next adapter.
    """
    if chain.node is None:
        return
    places = [place for place, stage in enumerate(chain.stages) if stage.kind == ADAPTER]
    shape_is_wrong = chain.registered is not None and _missing_stages(chain) != []
    for place, stop in pairwise([*places, len(chain.stages)]):
        adapter = chain.stages[place]
        problem = (
            _bounds_problem(chain, adapter, chain.stages[place + 1 : stop])
            or (None if shape_is_wrong else _fork_problem(chain, place))
            or _output_problem(chain, adapter)
        )
        if problem:
            yield Finding(adapter.span, problem)


def _bounds_problem(chain: Chain, adapter: Stage, governed: list[Stage]) -> str | None:
    limits = adapter.get("max_invocations")
    if limits is None or limits.is_null or (limits.shape is Shape.MAPPING and not limits.lookup):
        return "The adapter has no max_invocations. State the most calls allowed of each analysis."
    if others := [name for name in limits.lookup if not analysis_named(name, chain.grammar)]:
        problem = f'max_invocations names "{excerpt(others[0])}", and an adapter invokes only analyses.'
        return f"{problem} Name {listed(list(numbers_of(chain.grammar).analyses), 'or')}."
    calls = Counter(analysis.name for stage in governed for analysis in stage.analyses)
    for name, most in adapter.bounds(chain.grammar).items():
        if calls[name] > most:
            return f"{name} is invoked {calls[name]} times, and this adapter allows {most}. Raise that, or drop a call."
    return None


def _fork_problem(chain: Chain, place: int) -> str | None:
    if chain.stages[place].name == "bifurcating" and len(chain.analyses_after(place)) < 2:
        return "A bifurcating adapter feeds two stages or more. List them under parallel, or make it synthesizing."
    return None


def _output_problem(chain: Chain, adapter: Stage) -> str | None:
    output = adapter.get("output")
    if concluded := [key for key in (output.lookup if output else ()) if key in chain.grammar.words["analytical"]]:
        problem = f"An adapter only reshapes data, and this one concludes ({listed(concluded)})."
        return f"{problem} Add the analysis that gives that."
    return None


@also(value_invalid)
def stage_unknown(chain: Chain) -> Iterator[Finding]:
    analyses = numbers_of(chain.grammar).analyses
    for stage in [*chain.stages, *(branch for outer in chain.stages for branch in outer.branches)]:
        node = stage.get(ANALYSIS)
        is_text = node is not None and bool(node.text) and (bool(node.style) or not node.json)
        if node and is_text and not stage.name and not has_placeholder(node.text):
            near = near_miss(node.text, analyses.values())
            offers = [setting(node, name, safe=False, whole=False) for name in analyses]
            fixes = [setting(node, near, safe=is_misspelling(node.text, near))] if near else offers
            message = f'"{excerpt(node.text)}" is no analysis. Write {listed(list(analyses), "or")}.'
            yield Finding(node.value.span, message, fixes)
        elif not stage.kind and stage.node and stage.node.pairs:
            yield Finding(stage.span, f"This stage is of no kind. Start it with {listed(KINDS, 'or')}.")


@also(value_invalid)
def cycle_result_bare(cycle: Phase) -> Iterator[Finding]:
    result = cycle.fields.get("Cycle result")
    if result and (owed := _OWED_BY_RESULT.get(name_key(result.text))):
        written = excerpt(plain(result.value.text).rstrip(":. "))
        yield Finding(result.value.span, f'"{written}" needs its {owed}. Write "{written}: the {owed}".')


@also(field_missing)
def input_missing(chain: Chain) -> Iterator[Finding]:
    if (node := chain.node) is None or chain.registered is None:
        return
    inputs = node.get("inputs")
    if inputs and inputs.shape is not Shape.MAPPING and not inputs.is_null:
        return  # The schema says so.
    for name in chain.registered.inputs:
        if (given := node.get("inputs", name)) is None or given.is_null:
            message = f'{node.word("name")} needs the input "{name}". Add it under inputs.'
            fix = Fix(f"Insert {name}", partial(_add_input, node, name, input_hint(chain.grammar, name)))
            yield Finding(node.key_span("inputs" if inputs else "name"), message, [fix], level=Level.ERROR)


def _add_input(chain: Node, name: str, hint: str, source: Source) -> list[Edit]:
    if (inputs := chain.get("inputs")) is None:
        return add_keys(source, chain, {"inputs": {name: hint}}, ["name", "kind", "inputs"])
    if inputs.is_null:
        return fill_null(source, chain.lookup["inputs"].key.span.start, inputs, {name: hint})
    if blank := inputs.lookup.get(name):
        return fill_null(source, blank.key.span.start, blank.value, hint)
    return add_keys(source, inputs, {name: hint})


@rule("grounding-missing", Level.INFO)
def grounding_missing(chain: Chain) -> Iterator[Finding]:
    """A chain file has no research stage, or it is not first.

    Bad:

    ```yaml
    reasoning_chain:
      stages:
        - protocol: AC
    ```

    Good:

    ```yaml
    reasoning_chain:
      stages:
        - research: domain-researcher
        - protocol: AC
    ```
    """
    if chain.node and chain.stages[0].kind != RESEARCH:
        message = 'The chain does not start from research. Put "research: domain-researcher" first.'
        yield Finding(chain.node.key_span("stages"), message)

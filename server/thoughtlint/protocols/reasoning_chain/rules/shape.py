"""Reasoning chains: their edges, shapes and adapters."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import pairwise

from thoughtlint.model.findings import Finding, Fix, Related, Trait
from thoughtlint.model.run import Phase
from thoughtlint.protocols.reasoning_chain.chain import Chain
from thoughtlint.protocols.reasoning_chain.numbers import NamedChain, RejectedEdge, numbers_of
from thoughtlint.protocols.reasoning_chain.rules.sequence import every_stage
from thoughtlint.protocols.reasoning_chain.stages import ADAPTER, ANALYSIS, GATE, KINDS, MERGE, RESEARCH, Stage
from thoughtlint.protocols.reasoning_chain.templates import input_hint
from thoughtlint.protocols.reasoning_chain.writers import NewStage
from thoughtlint.rules.base import also, replacing, rule
from thoughtlint.rules.fields import field_missing, value_invalid
from thoughtlint.settings.model import Level
from thoughtlint.syntax.line import plain
from thoughtlint.text.slips import is_misspelling, near_miss
from thoughtlint.text.span import Value
from thoughtlint.text.words import excerpt, listed, mentions, name_key

_OWED_BY_RESULT = {"fail": "reason", "nonconvergent": "escalation"}


def _inserting(chain: Chain, stages: list[NewStage]) -> Fix:
    """It is safe only in a plan, since a record would come to claim a stage that never ran."""
    title = f"Insert {listed([stage.sign for stage in stages])}"
    return Fix(title, partial(chain.writer.insert_stages, stages), safe=chain.is_plan)


def _registered_shape(chain: Chain) -> list[str]:
    """Without the stages that the chain's form may leave out."""
    signs = chain.registered.stages if chain.registered else []
    return [sign for sign in signs if sign.split()[0] in chain.stated_kinds or sign.split()[0] not in KINDS]


def _shape(chain: Chain) -> list[tuple[int, str]]:
    """The stages that a registered shape speaks of, with their places."""
    kinds = set(chain.stated_kinds) - {RESEARCH}
    found = [(place, stage.sign) for place, stage in enumerate(chain.stages) if stage.kind in kinds]
    # An adapter may call an analysis again.
    return [pair for at, pair in enumerate(found) if not at or pair[1] != found[at - 1][1]]


def _missing_stages(chain: Chain) -> list[NewStage] | None:
    """What the registered shape has and the chain lacks, or None where the chain has something else."""
    if chain.is_report:
        return absent_from_report(chain)
    written, shape, missing = _shape(chain), _registered_shape(chain), []
    for at, sign in enumerate(shape):
        if written and written[0][1] == sign:
            written.pop(0)
        else:
            missing.append(NewStage(written[0][0] if written else len(chain.stages), sign, shape[at + 1 :]))
    if chain.analyses and chain.analyses[-1].output.has_status("refuted"):
        missing = [stage for stage in missing if stage.place < len(chain.stages)]
    return None if written else missing


def absent_from_report(chain: Chain) -> list[NewStage] | None:
    """The stages that a report owes to its name, or None where it has other analyses, or them in another order."""
    if chain.registered is None:
        return []
    shape, places = chain.registered.stages, dict[str, int]()
    for place, stage in enumerate(chain.stages):
        for key in [analysis.name for analysis in stage.analyses] or [stage.kind]:
            places.setdefault(key, place)
    ranks = {name: at for at, sign in enumerate(shape) for name in sign.split(" + ")}
    done = dict.fromkeys(stage.name for stage in chain.analyses if stage.name in ranks or not stage.is_skipped)
    order = [ranks.get(name, -1) for name in done]
    if -1 in order or order != sorted(order):
        return None
    absent, following = list[NewStage](), len(chain.stages)
    for at, sign in reversed(list(enumerate(shape))):
        keys = sign.split(" + ") if sign[0].isupper() else sign.split()[:1]
        lacking = [key for key in keys if key not in places]
        if lacking == keys:
            absent += [NewStage(following, sign, shape[at + 1 :])] if _is_owed(chain, keys[0]) else []
        elif lacking and _is_owed(chain, lacking[0]):
            is_first = lacking[0] == keys[0]
            absent.append(NewStage(places[keys[1]] if is_first else following, lacking[0], shape[at + 1 :]))
        following = min([following, *(places[key] for key in keys if key in places)])
    return absent[::-1]


def _is_owed(chain: Chain, key: str) -> bool:
    """A gate or a merge may be told in a sentence, and an adapter left unsaid."""
    if key != MERGE:
        return key != ADAPTER and key not in chain.mentioned_kinds
    gaps = {name for stage in chain.analyses for name, one in stage.output.inventory.by_id.items() if one.lacks_basis}
    if not gaps or any(stage.merge for stage in every_stage(chain)):
        return False
    # The gate speaks of gaps as well, so what counts is the last stage and the text around the stages.
    first, last = chain.stages[0].extent, chain.stages[-1]
    is_told = any(
        name.text in gaps and not first.start <= name.span.start < last.extent.start for name in chain.mentions
    )
    ends_there = chain.extent.end <= last.extent.end and not mentions(last.text, ("gap*", "merg*"))
    return not is_told and (ends_there or MERGE not in chain.mentioned_kinds)


def _is_legible(chain: Chain) -> bool:
    """A stage that cannot be read has its own finding, and may be the one that the shape wants."""
    types = {GATE: ("validation", "routing"), ADAPTER: ("synthesizing", "bifurcating")}
    for stage in (*chain.stages, *chain.analyses):
        if not stage.kind or (stage.kind == ANALYSIS and not stage.name):
            return False
        if stage.kind in chain.stated_kinds and stage.kind in types and stage.name not in types[stage.kind]:
            return False
    return True


@rule("chain-edge", Level.ERROR)
def chain_edge(chain: Chain) -> Iterator[Finding]:
    """Tradeoff Analysis (TA) feeds Downstream Forecasting (DF), or Assumption Surfacing (AS) feeds TA, with no analysis
    between and no `directed`.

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
    if chain.registered and (chain.is_report or _missing_stages(chain)):
        return  # That it departs from its shape is the cause.
    rejected = {(edge.earlier, edge.later): edge for edge in numbers_of(chain.grammar).rejected_edges}
    for link in chain.links():
        feeders = {stage.name: stage for stage in reversed(link.earlier) if not stage.is_skipped}
        for later in () if link.is_directed else (stage for stage in link.later if not stage.is_skipped):
            for earlier in feeders.values():
                if edge := rejected.get((earlier.name, later.name)):
                    yield _rejected_edge(chain, edge, earlier, later, link.place)


def _rejected_edge(chain: Chain, edge: RejectedEdge, earlier: Stage, later: Stage, place: int) -> Finding:
    fact = f"{earlier.name} must not feed {later.name}: {edge.why}."
    related = [Related(earlier.span, f"The {earlier.name} that feeds it")]
    if between := edge.between:
        fix = _inserting(chain, [NewStage(place, between)])
        return Finding(later.span, f"{fact} Put {between} between them.", [fix], related)
    return Finding(later.span, f'{fact} Reorder them, or record the order to do it under "directed".', related=related)


@rule("chain-shape", Level.ERROR)
def chain_shape(chain: Chain) -> Iterator[Finding]:
    """A chain has a registered name, such as T-V-F, but other stages, gates, adapters or `kind` than that name stands
    for. A run may stop at a refuted claim.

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
    placeholder for its output. In a report, a stage that is absent is `phase-skipped` or `run-unfinished`.
    """
    registered, name = chain.registered, chain.name
    if registered and name and chain.is_report:
        if absent_from_report(chain) is None or _has_another_adapter(chain, registered):
            shape = " → ".join(registered.stages)
            yield Finding(name.span, f"{name.text} is {shape}. Change the stages, or give the chain another name.")
        return
    if registered is None or name is None or not _is_legible(chain):
        return
    shape, kind = " → ".join(_registered_shape(chain)), chain.kind
    if (missing := _missing_stages(chain)) != []:
        advice = f"Add {listed([stage.sign for stage in missing])}" if missing else "Change the stages"
        message = f"{name.text} is {shape}. {advice}, or give the chain another name."
        yield Finding(name.span, message, [_inserting(chain, missing)] if missing else [])
    elif kind and kind.text.lower() in {"pattern", "pipeline"} - {registered.kind}:
        fix = replacing(kind.span, registered.kind, safe=False)
        message = f"{name.text} is a {registered.kind}, not a {kind.text}. Correct the kind."
        yield Finding(name.span, message, [fix], [Related(kind.span, "The kind")])


def _has_another_adapter(chain: Chain, registered: NamedChain) -> bool:
    written = {stage.sign for stage in chain.stages if stage.kind == ADAPTER and stage.name}
    return registered.kind == "pipeline" and bool(written) and written.isdisjoint(registered.stages)


@rule("pattern-impure", Level.ERROR)
def pattern_impure(chain: Chain) -> Iterator[Finding]:
    """A chain of the kind `pattern` has an adapter, or invokes an analysis twice.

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
    kind = chain.kind.text.lower() if chain.kind else ""
    if (chain.registered.kind if chain.is_report and chain.registered else kind) != "pattern":
        return
    if chain.registered and (chain.registered.kind != "pattern" or _missing_stages(chain) is None):
        return  # `chain-shape` says so.
    for stage in (stage for stage in chain.stages if stage.kind == ADAPTER and not stage.is_skipped):
        yield Finding(stage.span, "A pattern has no adapters. Remove this one, or make the chain a pipeline.")
    firsts: dict[str, Stage] = {}
    for stage in _invocations(chain):
        if stage.name and (first := firsts.setdefault(stage.name, stage)) is not stage:
            message = f"A pattern invokes {stage.name} once. Remove this stage, or make the chain a pipeline."
            yield Finding(stage.span, message, related=[Related(first.span, f"The first {stage.name}")])


def _invocations(chain: Chain) -> list[Stage]:
    """A report may come back to an analysis under a second heading, so there only one with a result is a call."""
    return [
        stage
        for stage in chain.analyses
        if not chain.is_report or stage.output.validation_status or stage.output.inventory.by_id or stage.matrix
    ]


@rule("adapter-invalid", Level.ERROR, Trait.SPECIFIC)
def adapter_invalid(chain: Chain) -> Iterator[Finding]:
    """An adapter breaks its bounds. It has no `max_invocations`, or names a pattern or pipeline there; the run makes
    more calls than that allows; it bifurcates into fewer than two stages; or it draws a conclusion of its own.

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

    The first call counts toward `max_invocations`. An adapter bounds the stages up to the next adapter.
    """
    if ADAPTER not in chain.stated_kinds and not chain.is_report:
        return
    places = [place for place, stage in enumerate(chain.stages) if stage.kind == ADAPTER]
    shape_decides = chain.registered is not None and (chain.is_report or _missing_stages(chain) != [])
    invoked = set(_invocations(chain))
    for place, stop in pairwise([*places, len(chain.stages)]):
        adapter = chain.stages[place]
        governed = [one for stage in chain.stages[place + 1 : stop] for one in stage.analyses if one in invoked]
        problem = (
            _bounds_problem(chain, adapter, governed)
            or (None if shape_decides else _fork_problem(chain, place))
            or _output_problem(adapter)
            or _nesting_problem(chain, adapter)
        )
        if problem:
            yield Finding(adapter.span, problem)


def _bounds_problem(chain: Chain, adapter: Stage, governed: list[Stage]) -> str | None:
    if adapter.bounds is None:
        return None
    if not adapter.bounds:
        return "The adapter has no max_invocations. State the most calls allowed of each analysis."
    if others := [bound.written for bound in adapter.bounds if not bound.analysis]:
        problem = f'max_invocations names "{excerpt(others[0])}", and an adapter invokes only analyses.'
        return f"{problem} Name {listed(list(numbers_of(chain.grammar).analyses), 'or')}."
    calls = Counter(analysis.name for analysis in governed) | Counter(adapter.calls)
    names = {analysis.name for analysis in chain.analyses}
    if calls[""] > (total := sum(most for name, most in adapter.most_calls.items() if name in names)) > 0:
        return f"The run made {calls['']} calls, and this adapter allows {total}. Raise that, or drop a call."
    for name, most in adapter.most_calls.items():
        if calls[name] > most:
            return f"{name} is invoked {calls[name]} times, and this adapter allows {most}. Raise that, or drop a call."
    return None


def _fork_problem(chain: Chain, place: int) -> str | None:
    if chain.stages[place].name == "bifurcating" and len(chain.analyses_after(place)) < 2:
        return "A bifurcating adapter feeds two stages or more. Run them in parallel, or make it synthesizing."
    return None


def _output_problem(adapter: Stage) -> str | None:
    if concluded := adapter.output.conclusions:
        problem = f"An adapter only reshapes data, and this one concludes ({listed(concluded)})."
        return f"{problem} Add the analysis that gives that."
    return None


def _nesting_problem(chain: Chain, adapter: Stage) -> str | None:
    nested = adapter.nested
    if nested is None or (chain.name and name_key(nested.text) == name_key(chain.name.text)):
        return None
    return (
        f"An adapter invokes only analyses, and this one invokes {nested.text}. Make its analyses stages of the chain."
    )


@also(value_invalid)
def stage_unknown(chain: Chain) -> Iterator[Finding]:
    analyses = numbers_of(chain.grammar).analyses
    for stage in every_stage(chain):
        if written := stage.unknown_name:
            message = f'"{excerpt(written.text)}" is no analysis. Write {listed(list(analyses), "or")}.'
            yield Finding(written.span, message, _renamings(chain, written))
        elif stage.lacks_kind:
            yield Finding(stage.span, f"This stage is of no kind. Start it with {listed(KINDS, 'or')}.")


def _renamings(chain: Chain, written: Value) -> list[Fix]:
    analyses, rename = numbers_of(chain.grammar).analyses, partial(chain.writer.set_value, written)
    if near := near_miss(written.text, analyses.values()):
        return [Fix(f"Change to {near}", partial(rename, near), safe=is_misspelling(written.text, near))]
    return [Fix(f"Change to {name}", partial(rename, name), safe=False, whole=False) for name in analyses]


@also(value_invalid)
def cycle_result_bare(cycle: Phase) -> Iterator[Finding]:
    result = cycle.fields.get("Cycle result")
    if result and (owed := _OWED_BY_RESULT.get(name_key(result.text))):
        written = excerpt(plain(result.value.text).rstrip(":. "))
        yield Finding(result.value.span, f'"{written}" needs its {owed}. Write "{written}: the {owed}".')


@also(field_missing)
def input_missing(chain: Chain) -> Iterator[Finding]:
    if chain.inputs is None or chain.name is None or chain.registered is None:
        return
    for name in chain.registered.inputs:
        if name not in chain.inputs.given:
            message = f'{chain.name.text} needs the input "{name}". Add it under inputs.'
            fix = Fix(f"Insert {name}", partial(chain.writer.add_input, name, input_hint(chain.grammar, name)))
            yield Finding(chain.inputs.span, message, [fix], level=Level.ERROR)


@rule("grounding-missing", Level.INFO)
def grounding_missing(chain: Chain) -> Iterator[Finding]:
    """A chain has no research stage, or it is not first. A report may tell of its research in a sentence.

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
    if chain.is_report:
        kinds = [stage.kind for stage in chain.stages if stage.kind == RESEARCH or stage.analyses]
        if kinds[:1] != [RESEARCH] and (RESEARCH in kinds or RESEARCH not in chain.mentioned_kinds):
            yield Finding(chain.stages_label, "The chain does not start from research. Ground it in a first stage.")
    elif RESEARCH in chain.stated_kinds and chain.stages[0].kind != RESEARCH:
        message = 'The chain does not start from research. Put "research: domain-researcher" first.'
        yield Finding(chain.stages_label, message)

"""Deep reasoning: what a run says that it found, against what it then did."""

from collections.abc import Iterator

from thoughtlint.model.findings import Finding
from thoughtlint.model.matrix import Option
from thoughtlint.model.run import Phase
from thoughtlint.protocols.deep_reasoning.claims import declines, most_affected, says_skipped
from thoughtlint.protocols.deep_reasoning.numbers import numbers_of
from thoughtlint.protocols.deep_reasoning.outline import DECISION, OPTIONS, STEPS
from thoughtlint.protocols.deep_reasoning.rules.phases import skip_reason
from thoughtlint.protocols.deep_reasoning.rules.tiers import escalation_invalid, possible_tiers, see
from thoughtlint.protocols.deep_reasoning.run import DeepRun
from thoughtlint.protocols.deep_reasoning.signals import says_graph_is_out_of_reach
from thoughtlint.protocols.deep_reasoning.templates import skip_reasons
from thoughtlint.reading.tables.naming import options_named, title_of
from thoughtlint.rules.base import also, rule
from thoughtlint.rules.fields import field_missing
from thoughtlint.settings.model import Level
from thoughtlint.syntax.line import plain
from thoughtlint.text.span import Span
from thoughtlint.text.values import starts_with_any
from thoughtlint.text.words import excerpt, listed, mentions, stems

_EMPTY_GRAPH = "empty-graph-downgrade"
_IMPACT = "GIA"
_ALL_OTHERS = (
    "others",
    "other two",
    "other approaches",
    "other options",
    "alternatives",
    "both",
    "neither",
    "the rest",
)


@rule("graph-unused", Level.WARNING)
def graph_unused(run: DeepRun) -> Iterator[Finding]:
    """Step 0 found a code graph, and the audit says that no call was made.

    Bad:

    ```markdown
    ## Step 0: Tier Detection Log
    The graph has 40 nodes, and this is Tier 1.

    ### Adaptive Reasoning Audit
    | Metric | Value |
    |---|---|
    | MCP Budget | 0/9 calls |
    ```

    Good:

    ```markdown
    ## Step 0: Tier Detection Log
    The graph has 40 nodes, and this is Tier 1.

    ### Adaptive Reasoning Audit
    | Metric | Value |
    |---|---|
    | MCP Budget | 3/9 calls |
    ```

    Where there is a graph, the phases rest on it, and the call of Step 0 counts too. A run that says that the graph is
    empty or cannot be reached is left alone.
    """
    audit, graph = run.audit, run.audit.detection.graph_span
    if not (graph and audit.budget_row and audit.used) or audit.used.value:
        return
    if not says_graph_is_out_of_reach("\n".join(line.raw for line in run.lines)):
        message = "Step 0 found a graph, and no call was made. Ground the phases in it, and count each call."
        yield Finding(audit.budget_row.row, message, related=see(graph, "The graph"))


@also(skip_reason)
def empty_graph_without_graph(run: DeepRun) -> Iterator[Finding]:
    for span, specs, reason in run.notices:
        allowed, no_graph = skip_reasons(specs, run.grammar), run.audit.detection.no_graph_span
        if no_graph and reason and _EMPTY_GRAPH in allowed and starts_with_any(reason.text, [_EMPTY_GRAPH]):
            problem = f"{_EMPTY_GRAPH} is for a graph that gave nothing, and Step 0 says that there is none."
            yield Finding(
                span, f"{problem} Do the phase by reasoning alone.", related=see(no_graph, "There is no graph")
            )


@also(skip_reason)
def skipped_in_prose(phase: Phase) -> Iterator[Finding]:
    if phase.spec.name not in STEPS or not phase.judged or not says_skipped(phase.text):
        return
    reasons = skip_reasons([phase.spec], phase.grammar)
    if not mentions(phase.text, tuple(reasons)):
        message = f"{phase.spec.short} says that it was skipped. Do it, or write the PHASE SKIPPED notice with "
        yield Finding(phase.header, f"{message}{listed(reasons, 'or')}.")


@also(escalation_invalid)
def escalation_missed(run: DeepRun) -> Iterator[Finding]:
    audit = run.audit
    if audit.escalation or not audit.escalation_row or audit.detection.no_graph or possible_tiers(audit) != {1}:
        return
    most = numbers_of(run.grammar).escalation_over_nodes
    for span, nodes in _impacts(run):
        if nodes > most:
            problem = f"{nodes} nodes are affected at Tier 1, and more than {most} call for an escalation."
            message = f'{problem} Go on at Tier 2, and write "T1→T2: why".'
            yield Finding(audit.escalation_row.row, message, related=see(span, "The affected nodes"))
            return


def _impacts(run: DeepRun) -> Iterator[tuple[Span, int]]:
    """What Phase 2 and the ledger's impact analyses say is affected."""
    for line in (line for phase in run.named(OPTIONS) if phase.passage for line in phase.passage.lines):
        if mentions(line.raw, ("node*", "impact*", "gia")):
            yield line.span, most_affected(plain(line.raw))
    for span, code, summary in run.ledger.lines if run.ledger else ():
        if code == _IMPACT:
            yield span, most_affected(summary)


@also(field_missing)
def rejection_unmentioned(run: DeepRun) -> Iterator[Finding]:
    phase, choice = run.first(DECISION), run.choice
    if not (phase and phase.judged and choice and run.is_english) or phase.placeholders:
        return
    if any(field.name == "Rejected" for field in phase.absent) or mentions(phase.text, _ALL_OTHERS):
        return
    options = next(matrix.options for matrix in run.own_matrices if choice in matrix.options)
    if passed_over := _unmentioned(phase, [option for option in options if option is not choice]):
        names = listed([f'"{excerpt(option.name.text)}"' for option in passed_over[:5]])
        message = f"Phase 4 never mentions {names}. Name each rejected approach by its letter, and say why it lost."
        yield Finding(phase.header, message, level=Level.INFO)


def _unmentioned(phase: Phase, options: list[Option]) -> list[Option]:
    """One word of a title may be the whole of a paraphrase."""
    named, written = set(options_named(phase.text, options)), stems(phase.text)
    return [option for option in options if option not in named and not title_of(option.name.text) & written]


@also(field_missing)
def verification_declined(phase: Phase) -> Iterator[Finding]:
    field = phase.fields.get("Verification")
    if field is None or not declines(field.text) or any(field.extent.touches(p.span.start) for p in phase.placeholders):
        return
    message = f'Verification is "{excerpt(plain(field.text))}". Name a test or check that will show that it works.'
    yield Finding(field.span, message, level=Level.WARNING)

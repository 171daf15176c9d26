"""Reads the chain file: a plan, or the record of a run."""

from decimal import Decimal

from thoughtlint.grammar.builtin import schema as builtin_schema
from thoughtlint.grammar.model import Grammar
from thoughtlint.model.figure import Weight
from thoughtlint.model.matrix import Cell, Criterion, Formula, Matrix, Option
from thoughtlint.model.subject import Subject
from thoughtlint.model.summary import stated_in
from thoughtlint.protocols.reasoning_chain.chain import Chain, Inputs
from thoughtlint.protocols.reasoning_chain.numbers import numbers_of
from thoughtlint.protocols.reasoning_chain.stages import (
    ADAPTER,
    ANALYSIS,
    GATE,
    KINDS,
    MERGE,
    PARALLEL,
    Assumption,
    Bound,
    Input,
    Inventory,
    Merge,
    Output,
    Stage,
)
from thoughtlint.protocols.reasoning_chain.writers import FileWriter
from thoughtlint.reading.body.placeholders import has_placeholder
from thoughtlint.reading.data.records import JudgedRecord, as_meant, first_line, is_placeholder
from thoughtlint.reading.data.runs import DECLARED, is_recognised
from thoughtlint.reading.tables.figures import read_figure
from thoughtlint.syntax.tree import Node, Shape
from thoughtlint.text.patterns import lazy
from thoughtlint.text.span import Span, Value
from thoughtlint.text.values import first_number
from thoughtlint.text.words import name_key

_COUNT = lazy(r"[1-9][0-9]{0,7}")
_STRUCTURE = ("structural", "dependencygraph")


def read_chain_file(grammar: Grammar, node: Node, key: str) -> list[Subject] | None:
    assert grammar.data is not None
    if node.shape is not Shape.MAPPING or not (is_recognised(node, grammar.data) or key == DECLARED):
        return None
    schema = builtin_schema(grammar.data.schema)
    record = JudgedRecord(grammar, node, schema, first_line(node))
    meant = as_meant(node, schema, schema)
    body = meant.get("reasoning_chain")
    if body is None or not body.entries("stages"):
        return [record]
    return [_FileReader(grammar).chain(body, meant.key_span("reasoning_chain"), record)]


class _FileReader:
    """A value of the wrong shape is read as not stated, since the schema reports it."""

    def __init__(self, grammar: Grammar) -> None:
        self.grammar = grammar
        self.numbers = numbers_of(grammar)
        self.scalars: dict[Value, Node] = {}  # Where a fix finds the quotes of a value that it sets.
        self.outputs: list[Node] = []  # Those of the analyses.

    def chain(self, body: Node, label: Span, record: JudgedRecord) -> Chain:
        stages = [self._stage(entry) for entry in body.entries("stages")]
        chain = Chain(self.grammar, label, stages, FileWriter(body, self.scalars, has_outputs=bool(self.outputs)))
        chain.extent, chain.stages_label = label.through(body.span), body.key_span("stages")
        chain.stated_kinds, chain.is_plan = KINDS, not self.outputs
        chain.name, chain.kind, chain.agent = body.scalar("name"), body.scalar("kind"), stated_in(body, "agent")
        chain.tier = _keyword(body.scalar("validation_tier") or body.scalar("inputs", "validation_tier"))
        chain.inputs, chain.claim = _inputs(body), body.scalar("inputs", "claim")
        chain.inner = [record, *(stage.matrix for stage in chain.analyses if stage.matrix)]
        return chain

    def _stage(self, node: Node) -> Stage:
        kind = next((kind for kind in KINDS if kind in node.lookup), "")
        stage = Stage(kind, "", first_line(node), [self._stage(branch) for branch in node.entries(PARALLEL)])
        stage.extent, stage.lacks_kind = node.span, not kind and bool(node.pairs)
        stage.is_directed, stage.bounds = bool(node.word("directed")), self._bounds(node.get("max_invocations"))
        stage.merge = _merge(node.get(MERGE))
        if kind == ANALYSIS:
            stage.name = self.numbers.analysis_named(node.word(kind))
            stage.unknown_name = None if stage.name else self._unknown_name(node.lookup[kind].value)
        elif kind in (GATE, ADAPTER):
            stage.name = node.word(kind).lower()
        if given := node.get("input"):
            stage.input = self._input(given)
        if output := node.get("output"):
            stage.output = self._output(output, node.key_span("output"))
            self.outputs += [output] if kind == ANALYSIS else []
            stage.matrix = _trade_off(self.grammar, output) if kind == ANALYSIS else None
        return stage

    def _settable(self, node: Node) -> Value:
        value = node.value
        self.scalars[value] = node
        return value

    def _unknown_name(self, node: Node) -> Value | None:
        is_text = bool(node.text) and (bool(node.style) or not node.json)
        return self._settable(node) if is_text and not has_placeholder(node.text) else None

    def _bounds(self, limits: Node | None) -> list[Bound] | None:
        if limits is None or limits.is_null:
            return []
        if limits.shape is not Shape.MAPPING:
            return None
        return [
            Bound(name, self.numbers.analysis_named(name), int(most.text) if _COUNT.fullmatch(most.text) else None)
            for name, (_, most) in limits.lookup.items()
        ]

    def _input(self, given: Node) -> Input:
        entries = given.entries("assumptions")
        ids = [node.value for entry in entries if _is_an_id(node := entry.get("id") or entry)]
        labels = [key.value for holder in (given, *entries) for key, _ in holder.lookup.values()]
        structure = [label for label in labels if any(part in name_key(label.text) for part in _STRUCTURE)]
        decision = self._settable(given.lookup["decision"].value) if given.word("decision") else None
        return Input(given.scalar("claim"), decision, ids, structure)

    def _output(self, output: Node, label: Span) -> Output:
        return Output(
            label,
            is_blank=not output.pairs,
            validation_status=_keyword(output.scalar("validation_status")),
            final_claim=output.scalar("final_claim"),
            convergence_status=_keyword(output.scalar("convergence_status")),
            inventory=_inventory(output.entries("unified_inventory")),
            last_cycle=_last_cycle(output.entries("cycle_transcript")),
            tier=output.word("validation_tier").lower(),
            conclusions=[key for key in output.lookup if key in self.grammar.words["analytical"]],
        )


def _keyword(value: Value | None) -> Value | None:
    return Value(value.text.lower(), value.span) if value else None


def _last_cycle(cycles: list[Node]) -> Value | None:
    result = _keyword(cycles[-1].scalar("cycle_result")) if cycles else None
    known = (word for word in ("pass", "fail", "non-convergent") if result and result.text.startswith(word))
    return Value(word, result.span) if result and (word := next(known, "")) else None


def _is_an_id(node: Node | None) -> bool:
    return node is not None and bool(node.text) and not node.is_null and not is_placeholder(node)


def _inputs(body: Node) -> Inputs | None:
    if (inputs := body.get("inputs")) is None:
        return Inputs(body.key_span("name"), ()) if body.get("name") else None
    if inputs.shape is not Shape.MAPPING and not inputs.is_null:
        return None
    return Inputs(body.key_span("inputs"), {name for name, (_, value) in inputs.lookup.items() if not value.is_null})


def _inventory(entries: list[Node]) -> Inventory:
    by_id = {}
    for entry in entries:
        if (name := entry.scalar("id")) and name.text:
            status, importance = entry.word("epistemic_status"), first_number(entry.word("structural_importance"))
            by_id[name.text] = Assumption(name, first_line(entry), status.lower(), importance)
    return Inventory(by_id, bool(by_id) and all(_is_an_id(entry.get("id")) for entry in entries))


def _merge(merge: Node | None) -> Merge | None:
    if merge is None or not merge.pairs:
        return None
    if (gaps := merge.get("coverage_gaps")) is None:
        return Merge(first_line(merge), first_line(merge))
    if not gaps.is_null and not (gaps.shape is Shape.LIST and all(map(_is_an_id, gaps.items))):
        return None
    ties = [{gap.text for gap in group.items} for group in merge.entries("tie_groups")]
    return Merge(first_line(merge), merge.key_span("coverage_gaps"), [gap.value for gap in gaps.items], ties)


def _cells(ranks: Node | None, criteria: list[Criterion]) -> list[Cell]:
    """Nothing, where there are too few ranks to give a total."""
    if ranks is None or len(ranks.lookup) < len(criteria):
        return []
    written = [ranks.scalar(criterion.name) or Value("", ranks.span) for criterion in criteria]
    return [Cell(rank, read_figure(rank)) for rank in written]


def _trade_off(grammar: Grammar, output: Node) -> Matrix | None:
    if (weights := output.get("weighted_criteria")) is None:
        return None
    criteria = []
    for name, (_, node) in weights.lookup.items():
        if (figure := read_figure(node.value)) is None:
            return None
        criteria.append(Criterion(name, Weight(figure.value / Decimal(100), f"{figure.written.text}%", True)))
    options = []
    for key, scores in table.lookup.values() if (table := output.get("score_matrix")) else ():
        option = Option(key.value, key.span, _cells(scores.get("ranks"), criteria))
        option.total_cell = scores.scalar("total")
        option.total = read_figure(option.total_cell) if option.total_cell else None
        options.append(option)
    matrix = Matrix(grammar, output.key_span("weighted_criteria"), criteria, options)
    matrix.known_formula, matrix.lowest_wins = Formula(), True
    matrix.extent = output.span
    return matrix

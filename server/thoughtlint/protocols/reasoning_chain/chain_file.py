"""The chain file: a plan, or the record of a run."""

from __future__ import annotations

from decimal import Decimal

from thoughtlint.grammar.builtin import schema as builtin_schema
from thoughtlint.grammar.model import Grammar
from thoughtlint.model.figure import Weight
from thoughtlint.model.matrix import Cell, Criterion, Formula, Matrix, Option
from thoughtlint.model.subject import Subject
from thoughtlint.protocols.reasoning_chain.chain import (
    ADAPTER,
    ANALYSIS,
    GATE,
    KINDS,
    PARALLEL,
    Chain,
    Stage,
    analysis_named,
)
from thoughtlint.reading.data.records import JudgedRecord as Record
from thoughtlint.reading.data.records import as_meant, first_line
from thoughtlint.reading.data.runs import DECLARED, is_recognised
from thoughtlint.reading.tables.figures import read_figure
from thoughtlint.syntax.tree import Node, Shape
from thoughtlint.text.span import Value


def read_chain_file(grammar: Grammar, node: Node, key: str) -> list[Subject] | None:
    assert grammar.data is not None
    if node.shape is not Shape.MAPPING or not (is_recognised(node, grammar.data) or key == DECLARED):
        return None
    schema = builtin_schema(grammar.data.schema)
    record = Record(grammar, node, schema, first_line(node))
    meant = as_meant(node, schema, schema)
    body = meant.get("reasoning_chain")
    if body is None or not body.entries("stages"):
        return [record]
    stages = [_stage(grammar, entry) for entry in body.entries("stages")]
    chain = Chain(grammar, meant.key_span("reasoning_chain"), stages)
    chain.node, chain.name, chain.extent = body, body.scalar("name"), chain.span.through(body.span)
    trade_offs = (_trade_off(grammar, stage.get("output")) for stage in chain.analyses)
    chain.inner = [record, *filter(None, trade_offs)]
    return [chain]


def _stage(grammar: Grammar, node: Node) -> Stage:
    kind = next((kind for kind in KINDS if kind in node.lookup), "")
    stage = Stage(kind, "", first_line(node), node)
    if kind == ANALYSIS:
        stage.name = analysis_named(node.word(kind), grammar)
    elif kind in (GATE, ADAPTER):
        stage.name = stage.word(kind)
    stage.branches = [_stage(grammar, branch) for branch in node.entries(PARALLEL)]
    return stage


def _cells(ranks: Node | None, criteria: list[Criterion]) -> list[Cell]:
    """Nothing, where there are too few ranks to give a total."""
    if ranks is None or len(ranks.lookup) < len(criteria):
        return []
    written = [ranks.scalar(criterion.name) or Value("", ranks.span) for criterion in criteria]
    return [Cell(rank, read_figure(rank)) for rank in written]


def _trade_off(grammar: Grammar, output: Node | None) -> Matrix | None:
    if output is None or (weights := output.get("weighted_criteria")) is None:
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

"""A chain, between the report and the chain file. Prose is kept under `notes`, and is not written twice."""

from collections.abc import Iterator
from decimal import Decimal
from typing import Any

from thoughtlint.grammar.model import Grammar
from thoughtlint.model.matrix import Formula, Matrix
from thoughtlint.protocols.converting import PageConverter, ReadBack
from thoughtlint.protocols.reasoning_chain.numbers import numbers_of
from thoughtlint.protocols.reasoning_chain.report_fields import (
    INVENTORY_KEYS,
    Path,
    flattened,
    nested,
    opening_paragraphs,
    stage_paragraphs,
)
from thoughtlint.protocols.reasoning_chain.report_templates import STAGES, VALUES, numbered, usual_heading
from thoughtlint.protocols.reasoning_chain.report_views import ChainReport
from thoughtlint.protocols.reasoning_chain.stages import ADAPTER, ANALYSIS, GATE, MERGE, PARALLEL, RESEARCH, Stage
from thoughtlint.syntax.line import Kind, plain
from thoughtlint.text.source import Source, start_of_line
from thoughtlint.text.span import Value
from thoughtlint.text.tuples import NamedTuple
from thoughtlint.text.words import name_key
from thoughtlint.writing.convert.markup import (
    AFTERWORD,
    LABEL,
    NOTES,
    PREFACE,
    UNSTATED,
    data_comment,
    paragraphs,
    without_data,
)
from thoughtlint.writing.convert.values import Data

CHAIN, _STAGES, _BESIDE = "reasoning_chain", "stages", "beside_chain"
_IN_NOTES = "see the notes"
# A gate has no values, so in the chain file it says no more than this.
_BARE_GATES = {
    "gate validation": "The validation status above decides what comes next.",
    "gate routing": "Each assumption is routed by its epistemic status.",
}
_SEVERITIES = {name_key(severity): severity for severity in VALUES["Severity"]}


class _Section(NamedTuple):
    values: Data
    sign: str
    number: str


def _sections(stages: list[Any], grammar: Grammar) -> Iterator[_Section]:
    count = 0
    for stage in stages:
        branches = stage[PARALLEL] if _is_fork(stage) else [stage]
        branches = [branch if isinstance(branch, dict) else {"stage": branch} for branch in branches]
        signs = [_sign(branch, grammar) for branch in branches]
        count += signs != [RESEARCH]
        yield from map(_Section, branches, signs, [""] if signs == [RESEARCH] else numbered(count, len(branches)))


def _is_fork(stage: Any) -> bool:
    return (
        isinstance(stage, dict)
        and list(stage) == [PARALLEL]
        and type(stage[PARALLEL]) is list
        and stage[PARALLEL] != []
    )


def _sign(stage: Data, grammar: Grammar) -> str:
    if analysis := numbers_of(grammar).analysis_named(str(stage.get(ANALYSIS, ""))):
        return analysis
    kind = next((kind for kind in (GATE, ADAPTER, MERGE, RESEARCH) if kind in stage), "untitled")
    return typed if (typed := f"{kind} {stage.get(kind)}".lower()) in STAGES else kind


def _declaration(grammar: Grammar) -> str:
    return f"<!-- thoughtlint-protocol: {grammar.name} -->"


# From the report


def to_data(chain: ChainReport, text: str, start: int, end: int) -> Data:
    starts = [start_of_line(text, stage.extent.start) for stage in chain.sections]
    ends = [*starts[1:], Source(text).line_end(chain.sections[-1].extent.end)]
    afterword, last_kept = without_data(text[ends[-1] : end])
    written = {stage: text[first:last] for stage, first, last in zip(chain.sections, starts, ends, strict=True)}
    written[chain.sections[-1]] += f"\n\n{data_comment(last_kept)}"
    read = {stage: _stage_values(chain, stage, section) for stage, section in written.items()}
    stages = [
        {PARALLEL: [read[it] for it in stage.branches]} if stage.branches else read[stage] for stage in chain.stages
    ]
    for values, sign, number in _sections(stages, chain.grammar):
        if values.get(LABEL) == usual_heading(chain.grammar, sign, number):
            del values[LABEL]
    head = _head_values(chain, text[start : starts[0]])
    beside = head.pop(_BESIDE) if isinstance(head.get(_BESIDE), dict) else {}
    return {CHAIN: {**head, _STAGES: stages, **_stated({AFTERWORD: afterword})}, **beside}


def _stated(values: dict[Any, Any]) -> dict[Any, Any]:
    return {key: value for key, value in values.items() if value not in (None, "", [], {})}


def _text(value: Value | None) -> str:
    return value.text if value else ""


def _head_values(chain: ChainReport, text: str) -> Data:
    preface, kept = without_data(text.replace(_declaration(chain.grammar), ""))
    registered = chain.registered
    named = next((name for name, it in numbers_of(chain.grammar).chains.items() if it is registered), _text(chain.name))
    inputs = dict.fromkeys(registered.inputs if registered else (), UNSTATED)
    inputs |= _stated({"claim": _text(chain.claim)}) if "claim" in inputs else {}
    inputs |= {name: value.text for name, value in chain.given.items()}
    kind = _text(chain.kind).lower() or (registered.kind if registered else "")
    values = {"name": named, "kind": kind, "validation_tier": _text(chain.tier).capitalize(), "inputs": inputs}
    flat = flattened(_stated(values)) | flattened(kept)
    return nested(flat) | _stated(
        {PREFACE: _without(preface, [f"# {chain.grammar.title}"], opening_paragraphs(flat, kind))}
    )


def _without(text: str, above: list[str], below: list[str]) -> str:
    """The text without those paragraphs at its two ends that the way back will write."""
    for paragraph in above:
        text = f"{text}\n\n".removeprefix(f"{paragraph}\n\n").strip("\n")
    for paragraph in reversed([UNSTATED, *_BARE_GATES.values(), *below]):
        text = f"\n\n{text}".removesuffix(f"\n\n{paragraph}").strip("\n")
    return text


def _stage_values(chain: ChainReport, stage: Stage, section: str) -> Data:
    heading, _, body = section.partition("\n")
    underline, _, below = body.partition("\n")
    if "#" not in heading and underline.strip() and not underline.strip("=- "):
        heading, body = f"{heading}\n{underline}", below
    notes, kept = without_data(body)
    labels = {line.label.key: line.label.value.text for line in stage.lines if line.label}
    given, bounds = stage.input, {bound.written: bound.most or UNSTATED for bound in stage.bounds or ()}
    if stage.kind == ADAPTER and not stage.bounds:
        bounds = {later.name: UNSTATED for later in chain.analyses_after(_place(chain, stage))}
    inputs = {"claim": _text(given.claim), "decision": _text(given.decision)}
    inputs_ids = list(dict.fromkeys(name.text for name in given.assumptions))
    told = (
        {"summary": _IN_NOTES}
        if _without(notes, *stage_paragraphs(flattened({"input": {**inputs, "assumptions": inputs_ids}})))
        else {}
    )
    values = {
        "directed": labels.get("directed") or (UNSTATED if stage.is_directed else ""),
        "max_invocations": bounds,
        "input": _stated({**inputs, "assumptions": inputs_ids}),
        "output": (_stated(_output_values(stage, labels)) or told) if stage.kind == ANALYSIS else None,
    }
    first = _kind_value(chain, stage, labels)
    flat = flattened(first | _stated(values)) | flattened(kept)
    return first | nested(flat) | _stated({LABEL: heading.rstrip(), NOTES: _without(notes, *stage_paragraphs(flat))})


def _place(chain: ChainReport, stage: Stage) -> int:
    return chain.stages.index(stage) if stage in chain.stages else len(chain.stages)


def _kind_value(chain: ChainReport, stage: Stage, labels: dict[str, str]) -> Data:
    if stage.kind == RESEARCH:
        usual = "domain-researcher" if "domainresearcher" in name_key(stage.text) else _IN_NOTES
        return {RESEARCH: labels.get("researcher") or usual}
    if stage.kind == MERGE:
        gaps, ties = (stage.merge.gaps, stage.merge.tie_groups) if stage.merge else ((), ())
        ids = list(dict.fromkeys(gap.text for gap in gaps))
        groups = [[name for name in ids if name in tie] + sorted(tie.difference(ids)) for tie in ties]
        return {MERGE: {"coverage_gaps": ids, **_stated({"tie_groups": groups})} if stage.merge else {}}
    shape = chain.registered.stages if chain.registered else []
    usual = next((sign.split()[1] for sign in shape if sign.startswith(f"{stage.kind} ")), UNSTATED)
    return {stage.kind: stage.name or usual}


def _output_values(stage: Stage, labels: dict[str, str]) -> Data:
    output = stage.output
    inventory = [
        (found.id.text, found.statement, found.status or UNSTATED, _text(found.rating).capitalize(), found.importance)
        for found in output.inventory.by_id.values()
    ]
    stands = output.has_status("validated") or output.has_status("modified")
    return {
        **_ranks(stage.matrix),
        "unified_inventory": [_stated(dict(zip(INVENTORY_KEYS, map(_number, row), strict=True))) for row in inventory],
        "cascade_map": list(_cascade(stage)) if stage.name == "DF" else None,
        "cycle_transcript": labels.get("cycletranscript"),
        "validation_status": _text(output.validation_status),
        "final_claim": _text(output.final_claim) or (UNSTATED if stands else ""),
        "convergence_status": _text(output.convergence_status),
        "forecast_summary": labels.get("forecastsummary"),
        "validation_tier": output.tier.capitalize(),
    }


def _number(value: Any) -> Any:
    if not isinstance(value, Decimal | float):
        return value
    return int(value) if value == int(value) else float(value)


def _cascade(stage: Stage) -> Iterator[Data]:
    """From a table. In a sentence, what is affected cannot be told from the rest."""
    for line in stage.lines:
        cells = [plain(cell.text) for cell in line.cells] if line.kind is Kind.ROW else []
        severity = next((_SEVERITIES[key] for key in map(name_key, cells[:0:-1]) if key in _SEVERITIES), None)
        if severity:
            yield {"node": cells[cells[0].isdigit() and len(cells) > 2], "severity": severity}


def _ranks(matrix: Matrix | None) -> Data:
    """In the chain file the lowest total wins, so a matrix of scores has no place there."""
    if matrix is None or not matrix.lowest_wins or not all(criterion.weight.percent for criterion in matrix.criteria):
        return {}
    if matrix.formula not in (None, Formula()) or not all(option.scores for option in matrix.options):
        return {}
    names, options = [criterion.name for criterion in matrix.criteria], {}
    for option in matrix.options:
        ranks = dict(zip(names, map(_number, option.scores or ()), strict=False))
        options[option.name.text] = _stated({"ranks": ranks, "total": option.total and _number(option.total.value)})
    weights = {criterion.name: _number(criterion.weight.value * 100) for criterion in matrix.criteria}
    return {"weighted_criteria": weights, "score_matrix": options}


# To the report


def to_markdown(record: Any, grammar: Grammar, read_back: ReadBack) -> str:
    """First the prose alone, then the values that it does not state, then a comment for any that still differ."""
    body = record.get(CHAIN) if isinstance(record, dict) else None
    if not (isinstance(body, dict) and isinstance(body.get(_STAGES), list) and body[_STAGES]):
        return ""
    head = {key: value for key, value in body.items() if key != _STAGES}
    head |= _stated({_BESIDE: {key: value for key, value in record.items() if key != CHAIN}})
    sections = list(_sections(body[_STAGES], grammar))
    wanted = [_typed(head, (PREFACE, AFTERWORD)), *(_typed(section.values, (LABEL, NOTES)) for section in sections)]

    def unread(text: str) -> list[dict[Path, Any]]:
        found = [values[CHAIN] for values in read_back(f"{_declaration(grammar)}\n\n{text}")]
        read = [found[0], *(it.values for it in _sections(found[0][_STAGES], grammar))] if len(found) == 1 else []
        return list(map(_differing, wanted, read if len(read) == len(wanted) else [{}] * len(wanted)))

    nothing: list[dict[Path, Any]] = [{}] * len(wanted)
    shown = unread(_page(grammar, head, sections, nothing, nothing))
    for values, every in zip(shown, wanted, strict=True):
        if values.keys() & (table := {("output", "weighted_criteria"), ("output", "score_matrix")}):
            values.update({path: every[path] for path in table & every.keys()})
    shown[0] = unread(_page(grammar, head, sections, [{}, *shown[1:]], nothing))[0]  # A stage may state an input.
    if ("kind",) in shown[0] and ("name",) in wanted[0]:
        shown[0]["name",] = wanted[0]["name",]
    kept = unread(_page(grammar, head, sections, shown, nothing))
    text = _page(grammar, head, sections, shown, kept)
    return text if read_back(text) else _page(grammar, head, sections, shown, kept, _declaration(grammar))


def _prose(values: Data, key: str) -> str:
    return str(values[key]).strip("\n") if isinstance(values.get(key), str) else ""


def _typed(values: Data, prose_keys: tuple[str, str]) -> dict[Path, Any]:
    """All but the prose, and what an earlier conversion marked as unstated."""
    flat = flattened({key: value for key, value in values.items() if not (key in prose_keys and _prose(values, key))})
    return {path: value for path, value in flat.items() if not _is_unstated(value)}


def _is_unstated(value: Any) -> bool:
    return all(map(_is_unstated, value.values())) if value and isinstance(value, dict) else bool(value == UNSTATED)


def _differing(wanted: dict[Path, Any], read: Data) -> dict[Path, Any]:
    flat = flattened(read)
    return {path: value for path, value in wanted.items() if path not in flat or flat[path] != value}


def _page(
    grammar: Grammar,
    head: Data,
    sections: list[_Section],
    shown: list[dict[Path, Any]],
    kept: list[dict[Path, Any]],
    declaration: str = "",
) -> str:
    opening = opening_paragraphs(shown[0], head.get("kind"))
    parts = [_prose(head, PREFACE), *opening, data_comment(nested(kept[0])), declaration]
    for (values, sign, number), own, comment in zip(sections, shown[1:], kept[1:], strict=True):
        above, below = stage_paragraphs(own)
        body = paragraphs([*above, _prose(values, NOTES), *below]) or _BARE_GATES.get(sign, UNSTATED)
        parts += [_prose(values, LABEL) or usual_heading(grammar, sign, number), data_comment(nested(comment)), body]
    return paragraphs([*parts, _prose(head, AFTERWORD)])


_LAYOUT = (
    "stage pattern pipeline chain researcher max invocations id assumption assumptions epistemic status fragility "
    "structural importance node severity tie group coverage gaps option total none table holds ranks so the lowest "
    "wins ac df ta as a b thoughtlint protocol reasoning see notes "
)
_KEYWORDS = [value for values in VALUES.values() for value in values]  # Prose may say them in other words.
_TITLES = " ".join([*(spec.title for spec in STAGES.values()), *_BARE_GATES.values(), *_KEYWORDS])
PAGE_CONVERTER = PageConverter("reasoning chain", ChainReport, to_data, to_markdown, _LAYOUT + _TITLES)

"""The chain file's values as paragraphs of a report, each under its key's path, such as `output.final_claim`."""

from collections.abc import Callable
from functools import partial
from typing import Any

from thoughtlint.protocols.reasoning_chain.report_templates import INVENTORY_COLUMNS, Bodies, input_title, table
from thoughtlint.writing.convert.values import Data

Path = tuple[str, ...]
_Writers = dict[Path, Callable[[Any], str]]
INVENTORY_KEYS = ["id", "statement", "epistemic_status", "fragility_rating", "structural_importance"]
_GROUPS = ("inputs", "input", "output", "merge")


def flattened(values: Data) -> dict[Path, Any]:
    flat: dict[Path, Any] = {}
    for key, value in values.items():
        is_group = key in _GROUPS and isinstance(value, dict)
        flat |= {(key, inner): part for inner, part in value.items()} if is_group else {(key,): value}
    return flat


def nested(flat: dict[Path, Any]) -> Data:
    values: Data = {}
    for (key, *inner), value in flat.items():
        if inner and not isinstance(values.get(key), dict):
            values[key] = {}
        (values[key] if inner else values)[inner[0] if inner else key] = value
    return values


def _shown(value: Any) -> str:
    """On one line, so that it starts no heading. Nothing for a list or a mapping."""
    return " ".join(str(value).split()).replace("<!--", "&#60;!--") if isinstance(value, str | int | float) else ""


def _labelled(label: str, value: Any) -> str:
    return Bodies().field(label, text) if (text := _shown(value)) else ""


def _ids(label: str, ids: Any) -> str:
    return _labelled(label, ", ".join(filter(None, map(_shown, ids))) if ids else "None") if type(ids) is list else ""


def _ties(groups: Any) -> str:
    return "\n\n".join(filter(None, map(partial(_ids, "Tie group"), groups))) if isinstance(groups, list) else ""


def _bounds(bounds: Any) -> str:
    pairs = bounds.items() if isinstance(bounds, dict) else ()
    return _labelled("Max invocations", ", ".join(f"{name}: {_shown(most)}" for name, most in pairs))


def _rows(header: list[str], keys: list[str], entries: Any) -> str:
    rows = [entry for entry in entries if isinstance(entry, dict)] if isinstance(entries, list) else []
    used = [at for at, key in enumerate(keys) if any(key in row for row in rows)]
    cells = [[_shown(row.get(keys[at])) for at in used] for row in rows]
    return table([header[at] for at in used], cells) if used else ""


def _ranks(weights: Any, options: Any) -> str:
    if not (isinstance(weights, dict) and isinstance(options, dict) and weights):
        return ""
    header = ["Option", *(f"{_shown(name)} ({_shown(weight)}%)" for name, weight in weights.items()), "Total"]
    rows = [
        [_shown(name), *(_shown(scores["ranks"].get(key)) for key in weights), _shown(scores.get("total"))]
        for name, scores in options.items()
        if isinstance(scores, dict) and isinstance(scores.get("ranks"), dict)
    ]
    return f"The table holds ranks, so the lowest total wins.\n\n{table(header, rows)}" if rows else ""


def _labels(group: str, *keys: str) -> _Writers:
    return {(*filter(None, [group]), key): partial(_labelled, input_title(key)) for key in keys}


# What stands above a stage's own text, and what stands below it.
_ABOVE: _Writers = {
    ("research",): partial(_labelled, "Researcher"),
    **_labels("", "directed"),
    ("max_invocations",): _bounds,
    **_labels("input", "claim", "decision"),
    ("input", "assumptions"): partial(_ids, "Assumptions"),
}
_BELOW: _Writers = {
    ("output", "unified_inventory"): partial(_rows, INVENTORY_COLUMNS, INVENTORY_KEYS),
    ("output", "cascade_map"): partial(_rows, ["Node", "Severity"], ["node", "severity"]),
    **_labels("output", "cycle_transcript", "validation_status", "final_claim", "convergence_status"),
    **_labels("output", "forecast_summary", "validation_tier"),
    ("merge", "coverage_gaps"): partial(_ids, "Coverage gaps"),
    ("merge", "tie_groups"): _ties,
}


def stage_paragraphs(flat: dict[Path, Any]) -> tuple[list[str], list[str]]:
    """Those above the stage's own text, and those below."""
    above, below = ([write(flat[path]) for path, write in side.items() if path in flat] for side in (_ABOVE, _BELOW))
    ranks = _ranks(flat.get(("output", "weighted_criteria")), flat.get(("output", "score_matrix")))
    return list(filter(None, above)), list(filter(None, [ranks, *below]))


def opening_paragraphs(flat: dict[Path, Any], kind: Any) -> list[str]:
    label = kind.capitalize() if kind in ("pattern", "pipeline") else "Chain"
    inputs = [
        _labelled(_shown(input_title(path[1])), value) for path, value in flat.items() if path[:-1] == ("inputs",)
    ]
    tier = _labelled("Validation tier", flat.get(("validation_tier",)))
    return list(filter(None, [_labelled(label, flat.get(("name",))), tier, *inputs]))

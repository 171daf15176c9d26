"""The lists of a sequential trace, between Markdown and data: sub-problems, analysis, checks, edge cases and plan."""

import re
from collections import defaultdict
from copy import copy
from itertools import pairwise, zip_longest
from typing import Any

from thoughtlint.grammar.model import ListSpec
from thoughtlint.model.items import Form, Item, ItemList, Mark
from thoughtlint.model.run import Phase, Run
from thoughtlint.protocols.sequential_thinking.validation import CHECKS, EDGE_CASES
from thoughtlint.reading.body.placeholders import TODO
from thoughtlint.reading.body.titles import short_title
from thoughtlint.reading.body.units import gather, lines_of
from thoughtlint.syntax.line import Kind, Line
from thoughtlint.text.patterns import lazy
from thoughtlint.text.span import Span
from thoughtlint.text.tuples import NamedTuple
from thoughtlint.text.words import name_key, share, stems
from thoughtlint.writing.convert.markup import (
    LABELS,
    UNSTATED,
    Keys,
    Original,
    completed,
    hanging,
    lines,
    list_item,
    without_bullet,
    without_data,
)
from thoughtlint.writing.convert.values import Data

CONTRADICTIONS, _CONTRADICTIONS_LABEL = "contradictions", "Contradictions found"
_UNDECIDED = "[TODO: pass / fail / partial]"
_STATUSES = {Mark.PASS: "pass", Mark.FAIL: "fail", Mark.PARTIAL: "partial", Mark.PENDING: _UNDECIDED}
_MARKS = {"pass": "✓", "fail": "✗", "partial": "⚠", _UNDECIDED: "[TODO: ✓ / ✗]"}
_PLACE = lazy(r"#?\d{1,4}\.?")
_BOLD_HEAD = lazy(r"\*\*(.+?):?\*\*[:.]?(?: [-–—](?= ))?")
_HEAD = lazy(r"(.+?)(?:[:：](?=\s|$)|：| [-–—] |$)", re.M)
_DECISION = lazy(r"^(?:[-*] )?(?:→|[-=]>|\**Decision\**:\**) *(.+)\n?", re.M)
_TRADE_OFF = lazy(r"^Trade-off: (.+)\n?", re.M)
_ANSWER_BREAKS = tuple(map(re.compile, (r"\s(?:→|[-=]>)\s|→", r"\n(?:[-*] )?", r" [-–—] |: |：")))
_UNBROKEN = lazy(rf"{TODO.pattern}|`[^`\n]*`")
_KEYED_LINE = lazy(r"\n- ([a-z][a-z_]*): (.+)")
_PLAIN_KEY = lazy(r"[a-z][a-z_]*")


class Lists(NamedTuple):
    values: Data
    taken: list[Span]  # What they were made from.


class Answer(NamedTuple):
    entry: Item
    items: list[Item]  # Those that it answers.


Answers = dict[int, Answer]  # By where the entry starts.


def answers_by_phase(run: Run) -> dict[Phase, Answers]:
    found: dict[Phase, Answers] = defaultdict(dict)
    for cover in run.coverage:
        for item, entry in cover.pairs:
            start = entry.span.start
            phase = next((phase for phase in cover.answers if phase.extent.touches(start)), cover.answers[0])
            found[phase].setdefault(start, Answer(entry, [])).items.append(item)
    return found


def read_lists(phase: Phase, answers: Answers, original: Original) -> Lists:
    values: Data = {}
    taken: list[Span] = []
    labels: list[str] = []
    for name, found in phase.lists.items():
        if not found.spec.key:
            continue
        items = _items(found, phase, answers)
        if items is None:
            values[found.spec.key] = UNSTATED  # Prose does not say where its items begin, so it stays whole.
            continue
        values[found.spec.key] = [_entry(name, found.spec, item, answers, original) for item in items]
        heads = _heads(found, items, phase) if items else []
        taken += [item.extent for item in items] + [head.span for head in heads]
        labels += [head.text for head in heads if name_key(head.text) != name_key(found.spec.title)]
    if (unit := _contradictions_unit(phase, taken)) and unit.label:
        values[CONTRADICTIONS] = _contradictions(original.text[unit.label.value.span.start : unit.extent.end])
        taken.append(unit.extent)
        labels += [unit.label.name.text] * (unit.label.key != name_key(_CONTRADICTIONS_LABEL))
    return Lists(values | {LABELS: labels or ""}, taken)


def _items(found: ItemList, phase: Phase, answers: Answers) -> list[Item] | None:
    """None where the list is prose."""
    if found.spec.covers:
        entries = {start: answer.entry for start, answer in answers.items()}
        model = next(iter(entries.values()), None)
        alike = [item for item in found.items if model is None or item.form is model.form]
        by_place = {item.span.start: item for item in alike} | entries
        return _apart([by_place[start] for start in sorted(by_place)]) or None
    if found.spec.name == CHECKS:
        # A missing requirement counts as a check, but stands under a label of its own.
        return [item for item in found.items if item.form is not Form.INLINE]
    if not found.spec.at_least and not found.items:
        return [unit for unit in phase.units if unit is not found.caption] or None
    inline = any(item.form is Form.INLINE for item in found.items)
    return found.items if found.sure and found.most == len(found.items) and not inline else None


def _apart(items: list[Item]) -> list[Item]:
    """Each item ends where the next begins, even if it was read as holding that one."""
    trimmed = [copy(item) for item in items]
    for item, following in pairwise(trimmed):
        item.extent = Span.fixed(item.extent.start, min(item.extent.end, following.extent.start))
    return trimmed


def _heads(found: ItemList, items: list[Item], phase: Phase) -> list[Item]:
    """The list's caption, and the header of each of its tables."""
    origins = {item.origin for item in items}
    inside = origins.union(*map(lines_of, items))
    return [
        unit
        for unit, following in zip_longest(phase.units, phase.units[1:])
        if unit.origin not in inside
        and (following and following.origin in origins if unit.form is Form.TABLE else unit is found.caption)
    ]


def _written(item: Item, original: Original, *, without: Span | None = None) -> str:
    line = item.origin
    if isinstance(line, Line) and line.kind is Kind.ROW:
        cells = [_cut(cell.span, without, original).strip() for cell in line.cells]
        return " — ".join(filter(None, cells[bool(_PLACE.fullmatch(cells[0])) :]))
    return without_bullet(_cut(item.extent, without, original))


def _cut(span: Span, without: Span | None, original: Original) -> str:
    if without is None or not span.touches(without.start):
        return original.cut(span)
    before, after = original.text[span.start : without.start], original.text[without.end : original.end_of(span)]
    for stars in ("**", "*"):
        if before.endswith(stars) and after.startswith(stars):
            before, after = before.removesuffix(stars), after.removeprefix(stars)
    return before + after.lstrip(": ") if after.strip() else before.rstrip(" :-–—")


def _entry(name: str, spec: ListSpec, item: Item, answers: Answers, original: Original) -> Any:
    if not spec.title_key:
        return _written(item, original)
    is_marked = name == CHECKS and item.mark in _STATUSES
    text, kept = without_data(_written(item, original, without=item.mark_span if is_marked else None))
    kept = dict(_KEYED_LINE.findall(text)) | kept
    text = _KEYED_LINE.sub("", text)
    if name == CHECKS:
        return completed({"requirement": text, "status": _STATUSES[item.mark] if item.mark else ""}, kept)
    if name == EDGE_CASES:
        case, answer = _case_and_answer(text)
        return completed({"case": case, "mitigation": answer}, kept, ("case", "mitigation"))
    answered = answers[item.span.start].items if item.span.start in answers else []
    return completed(_analysis(text, answered), kept, ("sub_problem", "reasoning", "decision"))


def _masked(text: str) -> str:
    """No text is split inside a placeholder or inline code."""
    return _UNBROKEN.sub(lambda match: "x" * len(match[0]), text)


def _case_and_answer(text: str) -> tuple[str, str]:
    for pattern in _ANSWER_BREAKS:
        if cut := pattern.search(_masked(text), 1):
            return text[: cut.start()], hanging(text[cut.end() :])
    bold = _BOLD_HEAD.match(text)
    return (bold[1], hanging(text[bold.end() :])) if bold else (text, "")


def _analysis(text: str, answered: list[Item]) -> Data:
    titles = [short_title(item) for item in answered]
    bold = _BOLD_HEAD.match(text)
    head = bold or _HEAD.match(_masked(text))
    title, body = (text[slice(*head.span(1))], hanging(text[head.end() :])) if head else ("", "")
    if not bold and any(share(stems(wanted), stems(title)) < 0.5 for wanted in titles):
        title, body = " and ".join(titles), text  # It answers by number, and data has only titles.
    trade_offs = _TRADE_OFF.findall(body)
    body = _TRADE_OFF.sub("", body)
    decisions = list(_DECISION.finditer(body))
    decision = ""
    if decisions:
        decision, body = decisions[-1][1], body[: decisions[-1].start()] + body[decisions[-1].end() :]
    return {"sub_problem": title, "reasoning": body.strip(), "decision": decision, "trade_offs": trade_offs or ""}


def _contradictions_unit(phase: Phase, taken: list[Span]) -> Item | None:
    spec = phase.spec.fields.get(_CONTRADICTIONS_LABEL)
    for at, unit in enumerate(phase.units):
        if spec and unit.label and unit.label.key in spec.spellings and unit.form is not Form.ROW:
            whole = gather(phase.units, at)
            overlaps = any(span.start < whole.extent.end and whole.extent.start < span.end for span in taken)
            return None if overlaps else whole
    return None


def _contradictions(text: str) -> list[str]:
    if name_key(text) == "none":
        return []
    return [without_bullet(part) for part in re.split(r"\n(?=[-*+] |\d+[.)] )", text) if part.strip()]


def write_list(spec: ListSpec, phase: Keys) -> str:
    entries = phase.entries(spec.key, dict if spec.title_key else str)
    if entries is None:
        return ""
    items = [
        list_item(f"{place}." if spec.numbered else "-", _item_text(spec, entry, phase))
        for place, entry in enumerate(entries, 1)
    ]
    return lines([f"{spec.title}:" if spec.labelled and items else "", *items])


def _item_text(spec: ListSpec, entry: Any, phase: Keys) -> str:
    if not spec.title_key:
        return phase.shown(entry)
    if spec.name == CHECKS:
        keys = phase.inner(entry)
        status = str(entry.get("status"))
        mark = _MARKS.get(status) or _MARKS.get(status.lower(), "")
        if status in _MARKS:
            del keys.rest["status"]
        text = f"{mark} {keys.text('requirement')}".strip()
    elif spec.name == EDGE_CASES:
        keys = phase.inner(entry, ("case", "mitigation"))
        text = " → ".join(filter(None, [keys.text("case"), keys.text("mitigation")]))
    else:
        keys = phase.inner(entry, ("sub_problem", "reasoning", "decision"))
        text = _analysis_text(keys)
    # Further keys, such as a remedy, are part of the reasoning, so they stay in view.
    plain = [key for key, value in keys.rest.items() if _PLAIN_KEY.fullmatch(key) and _is_one_line(value)]
    details = [f"- {key}: {keys.text(key)}" for key in plain if type(key) is str and key != "status"]
    first, _, rest = lines([text, *details]).partition("\n")
    return lines([f"{first} {keys.comment()}".strip(), rest])


def _is_one_line(value: Any) -> bool:
    return isinstance(value, str) and bool(value.strip()) and "\n" not in value


def _analysis_text(keys: Keys) -> str:
    title, reasoning, decision = map(keys.text, ("sub_problem", "reasoning", "decision"))
    trade_offs = keys.entries("trade_offs", str) if keys.rest.get("trade_offs") else None
    gap = " " if reasoning[:1].isalpha() else "\n"
    return lines(
        [
            f"**{title}**:{gap}{reasoning}".strip() if title else reasoning,
            decision and f"→ {decision}",
            *(f"Trade-off: {keys.shown(text)}" for text in trade_offs or ()),
        ]
    )


def write_contradictions(phase: Keys) -> str:
    found = phase.entries(CONTRADICTIONS, str)
    if found is None:
        return ""
    if len(found) < 2:
        return f"{_CONTRADICTIONS_LABEL}: {phase.shown(found[0]) if found else 'None'}"
    return lines([f"{_CONTRADICTIONS_LABEL}:", *(list_item("-", phase.shown(text)) for text in found)])

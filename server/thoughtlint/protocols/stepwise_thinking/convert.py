"""A step-wise trace, between Markdown and data."""

from __future__ import annotations

import re
from collections import Counter

from thoughtlint.grammar.model import FieldSpec, Grammar, PhaseSpec
from thoughtlint.model.header import Header, Naming
from thoughtlint.model.items import Item
from thoughtlint.model.run import Phase, Run
from thoughtlint.reading.body.placeholders import has_placeholder
from thoughtlint.text.patterns import lazy
from thoughtlint.text.words import name_key, words
from thoughtlint.writing.convert.markup import (
    LABEL,
    LABELS,
    NOTES,
    ORDER,
    PREFACE,
    REMARKS,
    UNSTATED,
    AsMarkdown,
    Converter,
    Keys,
    Original,
    completed,
    hanging,
    in_order,
    joined,
    lines,
    list_item,
    paragraphs,
    without_bullet,
    without_data,
)
from thoughtlint.writing.convert.values import Data

_REQUIRED = {
    "decompose": ("goal", "steps"),
    "reason": ("step", "thinking", "conclusion", "confidence"),
    "validate": ("step", "expected", "actual", "passed", "confidence"),
}
_REQUIRED_OF_STEP = ("number", "description", "complexity")
_PASSED = {"yes": True, "true": True, "pass": True, "no": False, "false": False, "fail": False, "partial": False}
_THINKING = lazy(r"\[THINKING\]\n((?:(?!\[THINKING\]\n).)*?)\n\[/THINKING\]", re.S)
_BREAK = r"[\s(—–,;-]{0,12}"
_DEPENDS = lazy(
    rf"{_BREAK}\*{{0,3}}depends on\*{{0,3}}:?\*{{0,3}}\s*+"
    r"(?:none|nothing|(?:(?:steps?|and)?[ ,&]*+\d++[ ,&]*+)++)\)?\.?",
    re.I,
)
_STEP_COMPLEXITY = lazy(rf"{_BREAK}complexity: (\w+)\)?", re.I)
_VALUE_AND_NOTE = lazy(r"[*_]*([^\W_]+)[*_]*[\s.,:;—–-]*(.*)", re.S)


def _key(field: FieldSpec) -> str:
    return field.key or field.name.lower()


def to_data(runs: list[Run], head: Data, original: Original, name: str) -> Data:
    (run,) = runs
    phases: Data = {}
    trace: Data = {}
    bodies: dict[str, Data] = {}
    keys, names = Counter[str](), Counter[str]()
    steps = [item for phase in run.phases for item in phase.items("steps")]
    titles = {item.numbers: _description(item.title) for item in reversed(steps)}
    for phase in run.phases:
        body = _phase_data(phase, titles, original)
        key = phase.spec.key
        if key == "decompose" and key not in phases:
            trace = {key: body.pop(key) for key in ("task", "complexity", "complexity-note") if key in body}
        if phase.spec.for_each:
            phases.setdefault(key, []).append(body)
        else:
            phases[_unique(key, keys)] = body
        bodies[_unique(_name(key, body), names)] = body
    if isinstance(head.get("phases"), dict):
        phases = joined(phases, head.pop("phases"))
    order = list(bodies) if list(bodies) != list(_sections(phases, run.grammar)) else ""
    return completed(trace, head, ("task", "complexity")) | completed({"phases": phases, ORDER: order}, {})


def _name(key: str, body: Data) -> str:
    return f"{key} {body['step']}" if "step" in body else key


def _unique(name: str, seen: Counter[str]) -> str:
    """The second of a name is `name+2`."""
    seen[name] += 1
    return name if seen[name] == 1 else f"{name}+{seen[name]}"


def _phase_data(phase: Phase, titles: dict[tuple[str, ...], str], original: Original) -> Data:
    """`titles` are those of the steps, by their numbers."""
    assert phase.passage is not None
    header = phase.passage.header
    values: Data = {PREFACE: original.prefaces[phase], **_header_data(phase, header)}
    taken, labels = [], []
    for field in phase.fields.values():
        if field.exact and field.text and field.unit and field.unit.label:
            values |= _field_data(field.spec, hanging(original.text[field.value.span.start : field.extent.end]))
            taken.append(field.extent)
            labels += [field.unit.label.name.text] * (field.unit.label.key != name_key(field.spec.name))
    if steps := phase.lists.get("steps"):
        listed = steps.items if steps.sure else []
        values["steps"] = [_step_data(item, original) for item in listed] or [UNSTATED]
        taken += [item.extent for item in listed] + ([steps.caption.span] if steps.caption and listed else [])
    leftover = original.around(header.line.whole.end, original.end_of(phase.extent), taken)
    (notes, kept), (remarks, kept_later) = map(without_data, leftover)
    values |= {NOTES: notes, REMARKS: remarks, LABELS: labels or ""}
    if phase.spec.key == "reason":
        _settle_reason(values, titles.get(phase.numbers[:1]))
    required = _REQUIRED.get(phase.spec.key, ())
    body = completed(values, kept | kept_later, required)
    return body | {"steps": [UNSTATED]} if body.get("steps") == UNSTATED else body


def _header_data(phase: Phase, header: Header) -> Data:
    """The task or the step that a heading names, and the heading itself where it says more."""
    values: Data = {}
    if phase.spec.subtitle:
        values["task"] = header.subtitle
    elif phase.spec.for_each and phase.numbers:
        values["step"] = int(phase.numbers[0])
    usual = f"step{values['step']}" if "step" in values else name_key(values.get("task", ""))
    if phase.naming is not Naming.KNOWN or name_key(header.subtitle) not in ("", usual):
        values[LABEL] = header.line.shown.strip()
    return values


def _field_data(spec: FieldSpec, text: str) -> Data:
    """Of `High — measured twice`, the key holds `high`, and a note the rest."""
    key = _key(spec)
    match = _VALUE_AND_NOTE.fullmatch(text)
    word, note = (match[1].lower(), match[2]) if match else ("", "")
    if word in spec.values:
        return {key: word, f"{key}-note": note}
    if key != "passed" or has_placeholder(text):
        return {key: text}
    return {key: _PASSED.get(word, ""), "match": "" if text.lower() in ("yes", "no") else text}


def _settle_reason(values: Data, step_title: str | None) -> None:
    """`thinking` is the step's thinking block, else its Action. A Sub-goal that only repeats the step goes unsaid."""
    for key in (REMARKS, NOTES):
        if block := _THINKING.search(values[key]):
            values["thinking"], values[key] = block[1], _THINKING.sub("", values[key], 1).strip()
            values.setdefault("action", None)
            break
    else:
        values["thinking"] = values.pop("action", "")
    sub_goal = values.setdefault("sub-goal", None) or ""
    if step_title is not None and words(sub_goal) == words(step_title):
        del values["sub-goal"]


def _description(text: str) -> str:
    return _STEP_COMPLEXITY.sub("", _DEPENDS.sub("", text)).strip()


def _step_data(item: Item, original: Original) -> Data:
    text, kept = without_data(item.text if item.text.count(" | ") else without_bullet(original.cut(item.extent)))
    complexity = _STEP_COMPLEXITY.search(text)
    values = {
        "number": int(item.numbers[0]) if item.numbers and item.numbers[0].isdecimal() else "",
        "description": _description(text),
        "complexity": complexity[1] if complexity else "",
        "depends-on": [int(need.text) for need in item.depends] if _DEPENDS.search(text) else "",
    }
    return completed(values, kept, _REQUIRED_OF_STEP)


def _sections(phases: Data, grammar: Grammar) -> dict[str, tuple[PhaseSpec, str, Data]]:
    """Each phase that Markdown can show, in the protocol's order: REASON and VALIDATE take turns."""
    specs = {spec.key: spec for spec in grammar.phases.values()}
    found = []
    for key, value in phases.items():
        spec = specs.get(key.partition("+")[0]) if type(key) is str else None
        bodies = value if spec and spec.for_each and isinstance(value, list) else [value]
        if spec and isinstance(value, list) == bool(spec.for_each) and all(isinstance(body, dict) for body in bodies):
            found += [(spec, key, body) for body in bodies]

    def place(section: tuple[PhaseSpec, str, Data]) -> tuple[int, int, int]:
        spec, _, body = section
        step = body["step"] if type(body.get("step")) is int else 0
        return 1 if spec.for_each else spec.position, step, spec.position

    sections: dict[str, tuple[PhaseSpec, str, Data]] = {}
    names = Counter[str]()
    for spec, key, body in sorted(found, key=place):
        sections[_unique(_name(spec.key, body), names)] = (spec, key, body)
    return sections


def to_markdown(record: Data, grammar: Grammar, *, alone: bool, escaping: bool) -> AsMarkdown:
    trace = Keys(record, ("task", "complexity"), escaping=escaping)
    phases: Data = trace.take("phases", dict) or {}
    sections = _sections(phases, grammar)
    shown = {key for _, key, _ in sections.values()}
    if others := {key: body for key, body in phases.items() if key not in shown}:
        trace.rest["phases"] = others
    steps = sections["decompose"][2].get("steps") if "decompose" in sections else None
    listed = [step for step in steps if isinstance(step, dict)] if isinstance(steps, list) else []
    titles = {str(step.get("number")): step.get("description") for step in listed}
    written = []
    for name in in_order(sections, trace.entries(ORDER, str)):
        spec, _, body = sections[name]
        phase = trace.inner(body, _REQUIRED.get(spec.key, ()))
        if name == "decompose":
            keys = [key for key in ("task", "complexity", "complexity-note") if isinstance(trace.rest.get(key), str)]
            phase.rest |= {key: trace.rest.pop(key) for key in keys}
        if spec.key == "reason":
            phase.rest.setdefault("sub-goal", titles.get(str(body.get("step"))))
        written.append(_section(spec, phase))
    return AsMarkdown(trace.rest, written)


def _section(spec: PhaseSpec, phase: Keys) -> str:
    step = phase.take("step", int)
    subtitle = " ".join(phase.text("task").split()) if step is None else f"Step {step}"
    heading = "## " + (phase.text(LABEL) or " — ".join(filter(None, [spec.name, subtitle])))
    preface, notes, remarks = map(phase.text, (PREFACE, NOTES, REMARKS))
    thinking = phase.text("thinking") if "action" in phase.rest else ""
    if spec.key == "reason" and "action" not in phase.rest and isinstance(phase.rest.get("thinking"), str):
        phase.rest["action"] = phase.rest.pop("thinking")
    parts = [_field_text(field, phase) for field in spec.fields.values()]
    parts.insert(1, thinking and f"[THINKING]\n{thinking}\n[/THINKING]")
    steps = [_step_text(phase.inner(step, _REQUIRED_OF_STEP)) for step in phase.entries("steps", dict) or ()]
    listed = lines(["**Steps**:", *steps]) if steps else ""
    return paragraphs([preface, f"{heading} {phase.comment()}".strip(), notes, *parts, listed, remarks])


def _field_text(spec: FieldSpec, phase: Keys) -> str:
    key = _key(spec)
    if not spec.key and phase.rest.get(key, "") is None:
        del phase.rest[key]  # The Markdown that it came from lacked this field.
    if key == "passed":
        passed = phase.take(key, bool)
        text = phase.text("match") or (phase.text(key) if passed is None else "yes" if passed else "no")
    else:
        value = phase.text(key)
        if spec.key and value.lower() in spec.values and value not in spec.values:
            phase.rest[key] = value  # Markdown takes any letter case, and data does not.
        text = " — ".join(filter(None, [value, phase.text(f"{key}-note")]))
    return text and list_item(f"**{spec.name}**:", text).replace("\n" + " " * (len(spec.name) + 6), "\n  ")


def _step_text(step: Keys) -> str:
    number, needs = step.take("number", int), step.entries("depends-on", int)
    first, _, rest = step.text("description").partition("\n")
    parts = [
        first,
        (complexity := step.text("complexity")) and f"complexity: {complexity}",
        "" if needs is None else f"depends on: {', '.join(map(str, needs)) or 'none'}",
    ]
    line = f"{' — '.join(filter(None, parts))} {step.comment()}".strip()
    return list_item("-" if number is None else f"{number}.", lines([line, rest]))


_LAYOUT_WORDS = "thinking none nothing yes no pass fail step steps and depends on complexity goal action result match"
CONVERTER = Converter("thinking trace", to_data, to_markdown, _LAYOUT_WORDS)

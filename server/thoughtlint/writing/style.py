"""How the author writes headers, labels and items, so that what we add looks like theirs."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from functools import cached_property, lru_cache

from thoughtlint.grammar.model import UNKNOWN, FieldSpec, Grammar, ListSpec, PhaseSpec
from thoughtlint.model.header import Header, Role
from thoughtlint.model.items import Field, Form, Item, Mark
from thoughtlint.model.run import Phase, Run
from thoughtlint.reading.body.units import lines_of
from thoughtlint.reading.markdown.markers import marker_of
from thoughtlint.syntax.line import Line
from thoughtlint.text.patterns import lazy
from thoughtlint.text.words import in_case_of
from thoughtlint.writing.drafts import Draft, item_text
from thoughtlint.writing.item_style import columns, first_item, item_like, row_like
from thoughtlint.writing.traced_items import is_traced, traced_item, traced_list

_EMOJI = lazy("[\u2190-\u2bff\U0001f000-\U0001faff]\ufe0f?")
_SUBTITLE_BREAK = lazy(r"[*_]{0,3}(: | [-–—] )")
_EMPHASIS = lazy(r"\*\*|\*|~~|(?<![^\W_])__?|__?(?![^\W_])")
_BULLET = lazy(r"^[ \t>]*\*[ \t]")
# What closes it, such as a link's address, is true only of the model.
_OPEN_BRACKET = lazy(r"[<\[({\"'“«]+(?=[*_`]*$)")
_TICKS = "✓ / ✗"
# By the first character of the author's mark for a pass.
_MARKS = {"✔": "✔ / ✘", "✅": "✅ / ❌", "x": "[x] / [ ]", "p": "PASS / FAIL"}
# A long log shows its style in its first phases, and a long phase in its first units.
_SAMPLE = 60


class Style:
    """With no run to learn from, the grammar's own style."""

    def __init__(self, grammar: Grammar, run: Run | None = None, before: int | None = None) -> None:
        """`before` is the offset where a new phase will stand, or None for the run's end."""
        self.grammar = grammar
        self.phases = [phase for phase in run.phases[:_SAMPLE] if phase.passage] if run else []
        self.passages = [phase.passage for phase in self.phases if phase.passage]
        self._neighbours = _headings_beside(run.phases, before) if run else []

    @property
    def gap(self) -> str:
        """What stands between two phases."""
        if self.grammar.marker != "label":
            return "\n\n"
        if len(self.passages) < 2:
            return "\n" if not self.passages and self.grammar.loops else "\n\n"
        first = self.passages[0]
        is_tight = first.header.role is not Role.HEADING and not first.rest and all(line.raw for line in first.lines)
        return "\n" if is_tight else "\n\n"

    @property
    def body_gap(self) -> str:
        """What stands between a heading and its body."""
        if self.grammar.marker == "block":
            return "\n"
        model = next((p.passage for p in self.phases if p.passage and p.passage.lines and not p.empty), None)
        return "\n" if model and model.header.line.raw.startswith("#") and model.lines[0].raw else "\n\n"

    def markers(self) -> tuple[str, str]:
        """The lines that open and close a block."""
        openers = (p.opener for p in self.passages if p.opener and p.opener.role is Role.OPEN)
        opening = next((opener.line.raw for opener in openers), f"[{self.grammar.block_name}]")
        closers = (p.closer for p in self.passages if p.closer and p.closer.role is Role.CLOSE)
        alone = (closer.line.raw for closer in closers if closer.line.raw.strip(" \t*_") == closer.name.text)
        return opening, next(alone, opening.replace("[", "[/", 1))

    # Headers

    def header(self, spec: PhaseSpec, number: str = "", subtitle: str = "") -> tuple[str, bool]:
        """The header's text, and whether the body starts on its line."""
        model = self._model(spec)
        numbered = f" {number}" if number and spec.numbered and (model is None or model.number) else ""
        subtitle = self._subtitle_break() + subtitle if subtitle else ""
        if model is None:
            return marker_of(self.grammar).write(spec, numbered, subtitle), self.grammar.marker == "label"
        return _header_like(model, spec, numbered, subtitle)

    @cached_property
    def _models(self) -> list[tuple[Header, bool]]:
        """Each header that a new one may follow, and whether it is off the level that is due here."""
        roles = (Role.HEADING, Role.LABEL, Role.TAGGED, Role.NAME)
        headers = [p.header for p in self.passages if p.header.spec is not UNKNOWN and p.header.role in roles]

        # Of two neighbours that differ, the one at the usual level leads.
        usual = Counter(header.line.level for header in headers)
        level = max((header.line.level for header in self._neighbours), key=usual.__getitem__, default=None)
        return [(header, level is not None and header.line.level != level) for header in (*headers, *self._neighbours)]

    def _model(self, spec: PhaseSpec) -> Header | None:
        """The header of the phase that is most like the new one."""

        def distance(model: tuple[Header, bool]) -> tuple[bool, ...]:
            header, is_off_level = model
            has_other_emoji = bool(header.spec.emoji) != bool(spec.emoji)
            return header.flaw is not None, has_other_emoji, is_off_level, header.spec is not spec

        return min(self._models, key=distance)[0] if self._models else None

    def _subtitle_break(self) -> str:
        headers = [p.header for p in self.passages if p.header.subtitle]
        breaks = (_SUBTITLE_BREAK.match(h.line.raw, columns(h.line, h.name.span).stop) for h in reversed(headers))
        return next((found[1] for found in breaks if found), " — ")

    # Fields

    def field(self, spec: FieldSpec, value: str, layout: str, phase: Phase | None = None) -> str:
        field = self._field_model(spec, layout, phase)
        model = field.unit if field else None
        if field is None or model is None or model.label is None or not isinstance(line := model.origin, Line):
            return self._own_field(spec, value, layout)
        if line.cells:
            return row_like(line, [f"**{spec.title}**" if model.label.name.text[:2] == "**" else spec.title, value])
        if model.form is Form.HEADING:
            # The model may be of a phase whose own heading is higher.
            level = max(line.level, phase.passage.header.line.level + 1) if phase and phase.passage else line.level
            return f"{'#' * level} {spec.title}\n\n{value}"
        name = columns(line, model.label.name.span)
        before = _EMOJI.sub("", line.raw[: name.start]).replace("  *", " *")
        between = line.raw[name.stop : columns(line, model.label.value.span).start].rstrip()
        if model.label.bold_only and not (field.exact and field.value.text):
            between = ":" + between.strip(" .-–—→")  # `**Level 2**` is a statement, and shows no style of label.
        return f"{_closed(before + spec.title + between)} {value}"

    def _own_field(self, spec: FieldSpec, value: str, layout: str) -> str:
        if layout == "table":
            return f"| **{spec.title}** | {value} |"
        return f"{'- ' if layout == 'list' else ''}{self.caption(spec.title)} {value}"

    def _field_model(self, spec: FieldSpec, layout: str, phase: Phase | None) -> Field | None:
        """A field of this phase, else of another of its kind, else of any with the same layout."""
        if phase and phase.fields:
            return next((field for field in phase.fields.values() if field.unit), None)
        alike = [other for other in self.phases if other.spec.layout == layout]
        alike.sort(key=lambda other: other.spec.fields.get(spec.name) is not spec)
        fields = (field for other in alike for field in other.fields.values())
        return next((field for field in fields if field.unit and field.unit.form is not Form.ROW), None)

    # Lists

    def caption(self, title: str) -> str:
        return f"**{title}:**" if self.grammar.marker == "heading" else f"{title}:"

    def items(self, spec: ListSpec, drafts: Sequence[Draft]) -> str:
        """Those of a list that has none yet."""
        if is_traced(spec, self.grammar):
            return traced_list(spec, self.grammar, drafts, self._bullet)
        return "\n".join(self.item(spec, draft) for draft in drafts)

    def item(self, spec: ListSpec, draft: Draft, model: Item | None = None) -> str:
        if is_traced(spec, self.grammar):
            return traced_item(spec, self.grammar, draft, model, self._bullet)
        if model and isinstance(model.origin, Line):
            return item_like(model, model.origin, spec, draft, _marked_text(spec, draft, self.marks))
        return _first_item(spec, draft, self.marks, self._bullet)

    @cached_property
    def _units(self) -> list[Item]:
        return [unit for phase in self.phases for unit in phase.units[:_SAMPLE]]

    @cached_property
    def _bullet(self) -> str:
        lines = (unit.origin for unit in self._units if unit.form is Form.BULLET)
        return next((line.bullet for line in lines if isinstance(line, Line)), "-")

    @cached_property
    def marks(self) -> str:
        """A pass and a fail, as the author would mark them."""
        for unit in self._units:
            if unit.mark is Mark.PASS and unit.mark_span:
                holders = (line for line in lines_of(unit) if line.whole.touches(unit.mark_span.start))
                written = next((line.raw[columns(line, unit.mark_span)] for line in holders), "")
                return _MARKS.get(written.strip("[(").lower()[:1], _TICKS)
        return _TICKS


def _marked_text(spec: ListSpec, draft: Draft, marks: str) -> str:
    return item_text(spec, draft).replace(_TICKS, marks, 1)


@lru_cache(maxsize=64)  # Each completion asks again.
def _first_item(spec: ListSpec, draft: Draft, marks: str, bullet: str) -> str:
    return first_item(spec, draft, _marked_text(spec, draft, marks), bullet)


@lru_cache(maxsize=32)
def _header_like(model: Header, spec: PhaseSpec, numbered: str, subtitle: str) -> tuple[str, bool]:
    before, after = _around_name(model, spec, subtitle)
    text = _with_emoji(before, _name_like(model, spec) + numbered, after, model.spec, spec)
    if model.role is Role.HEADING and model.line.level and not model.line.raw.lstrip().startswith("#"):
        text += "\n" + ("=" if model.line.level == 1 else "-") * len(text)
    inline = model.role in (Role.LABEL, Role.TAGGED)
    return _closed(text) if inline else text, inline


def _headings_beside(phases: list[Phase], offset: int | None) -> list[Header]:
    """The heading of the phase after this place, and then that of the one before."""
    at = len(phases) if offset is None else bisect_left(phases, offset, key=lambda phase: phase.header.start)
    beside = (phase.passage for phase in reversed(phases[max(at - 1, 0) : at + 1]) if phase.spec is not UNKNOWN)
    return [passage.header for passage in beside if passage and passage.header.role is Role.HEADING]


def _closed(label: str) -> str:
    """The model's emphasis may reach over its value, or have been closed in a part that is left out."""
    opened: list[str] = []
    for mark in _EMPHASIS.findall(_BULLET.sub("", label)):
        if mark in opened:
            opened.remove(mark)
        else:
            opened.append(mark)
    return label.rstrip() + "".join(reversed(opened)) if opened else label


def _name_like(model: Header, spec: PhaseSpec) -> str:
    written = model.name.text
    if written in model.spec.names or not model.exact or (":" in spec.title and not written.isupper()):
        return spec.title
    return in_case_of(written, spec.title)


def _around_name(model: Header, spec: PhaseSpec, subtitle: str) -> tuple[str, str]:
    """What stands before and after the model's name, less what is true only of the model."""
    name, raw = columns(model.line, model.name.span), model.line.raw
    before, after = raw[: name.start], raw[name.stop : model.body_at]
    if model.role is Role.LABEL:
        return before, ":" if model.flaw else re.sub(r"^[ #]*\d+|\s?[\[(].{0,200}?[\])]", "", after)
    if model.role is Role.TAGGED:
        return re.sub(r" ?#?\d+", "", before), after
    if model.role is Role.HEADING:
        before = re.sub(r"(?<=[^\W\d]) \d+(?=:)|(?:\d+[.)]?)+ ?", "", before)
    else:
        start = columns(model.line, model.tag.span).stop if model.tag else 0  # An opening marker on the same line.
        before = re.sub(r" \d+(?:/\d| of \d)?(?=\S| [-–—])|\d[.)]? ", "", before[start:].lstrip() if start else before)
        before = re.sub(r"\. $", ": ", before)
    before = _OPEN_BRACKET.sub("", before)
    emphasis = re.findall(r"[*_`]+", before)
    closing = "".join(emphasis)[::-1] if len(emphasis) % 2 else ""
    return before, subtitle + closing + (f" {spec.emoji}" if spec.emoji and _EMOJI.search(after) else "")


def _with_emoji(before: str, name: str, after: str, model: PhaseSpec, spec: PhaseSpec) -> str:
    """The model's emoji gives way to the new phase's. Where only some phases have one, they stand a level deeper."""
    if not model.emoji:
        before = re.sub(f"{_EMOJI.pattern} ?", "", before)  # The author chose it for that phase alone.
        deeper = spec.emoji and before.startswith("#")
        return f"#{before}{spec.emoji} {name}{after}" if deeper else before + name + after
    text = re.sub(f"{re.escape(model.emoji[0])}\ufe0f?", lambda _: spec.emoji, before + name + after)
    return text if spec.emoji else re.sub(r"^#(#+) +", r"\1 ", text)

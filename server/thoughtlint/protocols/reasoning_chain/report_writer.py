"""What fixes, snippets and the lens add to a chain report."""

from collections import defaultdict
from collections.abc import Sequence

from thoughtlint.protocols.reasoning_chain.chain import Chain
from thoughtlint.protocols.reasoning_chain.report_style import Heading, ReportStyle
from thoughtlint.protocols.reasoning_chain.report_templates import (
    STATUS,
    Bodies,
    branches_of,
    input_title,
    numbered,
)
from thoughtlint.protocols.reasoning_chain.stages import RESEARCH, Stage
from thoughtlint.protocols.reasoning_chain.writers import ChainWriter, NewStage
from thoughtlint.text.edit import Edit, insert
from thoughtlint.text.patterns import lazy
from thoughtlint.text.source import Source
from thoughtlint.text.span import Value
from thoughtlint.writing.open_code import ends_open

_CLOSING_RULE = lazy(r"(?:\r\n|\r(?!\n)|\n){2}[-*_]{3,}$")


class ReportWriter(ChainWriter):
    def __init__(self, chain: Chain) -> None:
        self.chain = chain

    def insert_stages(self, stages: Sequence[NewStage], source: Source) -> list[Edit]:
        style, written = self._style(source), self.chain.stages
        sections, edits = self._sections(stages, style)
        for place, texts in sections.items():
            text = style.gap.join(texts)
            if place < len(written):
                edits += insert(source.line_start(written[place].extent.start), text + style.gap)
            elif addition := _appended(written[-1], style.gap + text, source):
                edits += addition
            else:
                return []
        return edits

    def snippets(self, stages: Sequence[NewStage], source: Source) -> list[str]:
        """Each of these stages, as if it alone were added."""
        style = self._style(source)
        return [self._sections([stage], style)[0][stage.place][0] for stage in stages]

    def add_status(self, stage: Stage, source: Source) -> list[Edit]:
        return _appended(stage, f"\n\n{Bodies(self._style(source).label).choice(STATUS)}", source)

    def add_input(self, name: str, hint: str, source: Source) -> list[Edit]:
        line = Bodies(self._style(source).label).field(input_title(name), hint)
        return insert(source.line_start(self.chain.stages[0].extent.start), f"{line}\n\n")

    def set_value(self, value: Value, text: str, source: Source) -> list[Edit]:
        text = " ".join(text.split())
        is_in_cell = source.before(value.span.start).lstrip().startswith("|")
        return super().set_value(value, text.replace("\\|", "|").replace("|", "\\|") if is_in_cell else text, source)

    def _style(self, source: Source) -> ReportStyle:
        return ReportStyle(self.chain.grammar, self.chain.stages, self.chain.extent, source)

    def _sections(self, stages: Sequence[NewStage], style: ReportStyle) -> tuple[dict[int, list[str]], list[Edit]]:
        """The new stages by their places, and the edits that make room for their numbers."""
        written, sections = self.chain.stages, defaultdict[int, list[str]](list)
        tier = "Fallback" if self.chain.tier and self.chain.tier.text == "fallback" else ""
        bodies, count, followed = Bodies(style.label, self.chain.claim, style.cited_ids, tier), _Count(style), 0
        for new in sorted(stages, key=lambda stage: stage.place):
            sibling = self._sibling(new)
            for stage in written[followed : new.place]:
                if stage is not sibling:
                    bodies.follow(stage)
            followed, branches = new.place, branches_of(new.sign)
            offset = written[new.place].extent.start if new.place < len(written) else written[-1].extent.end + 1
            beside = style.heading_of(sibling) if sibling else None
            numbers = [""] if new.sign == RESEARCH else count.take(offset, len(branches), beside)
            sections[new.place] += map(style.section, branches, numbers, bodies.write(new.sign, new.following))
        return sections, count.renumbering()

    def _sibling(self, new: NewStage) -> Stage | None:
        """The stage beside it that it runs in parallel with, by the chain's shape."""
        shape = self.chain.registered.stages if self.chain.registered else []
        fork = next((branches for branches in map(branches_of, shape) if new.sign in branches), [])
        beside = self.chain.stages[max(new.place - 1, 0) : new.place + 1]
        return next((stage for stage in beside if stage.sign != new.sign and stage.sign in fork), None)


class _Count:
    """Gives new stages the numbers that are free. Later headings move up only where none is."""

    def __init__(self, style: ReportStyle) -> None:
        self._style = style
        self._ahead = _counted_headings(style)[::-1]
        self._edits: list[Edit] = []
        self._last = self._shift = 0
        self._is_after_new = False

    def take(self, offset: int, branches: int, sibling: Heading | None) -> list[str]:
        self._pass(offset)
        if sibling and sibling.letter:
            letter = "b" if sibling.letter.lower() == "a" else "a"
            return [f"{(sibling.number or 0) + self._shift}{letter.upper() if sibling.letter.isupper() else letter}"]
        if self._ahead and (self._ahead[-1].number or 0) <= self._last + 1 and self._style.cites_numbers:
            return [""] * branches
        self._last, self._is_after_new = self._last + 1, True
        return numbered(self._last, branches)

    def renumbering(self) -> list[Edit]:
        self._pass(len(self._style.source.text))
        return self._edits

    def _pass(self, offset: int) -> None:
        while self._ahead and self._ahead[-1].start + len(self._ahead[-1].parts[0]) <= offset:
            heading = self._ahead.pop()
            number = heading.number or 0
            if self._is_after_new:
                self._shift = max(self._shift, self._last + 1 - number)
            self._last, self._is_after_new = number + self._shift, False
            if self._shift:
                start, end = heading.parts.span("number")
                self._edits.append(Edit(heading.start + start, heading.start + end, str(self._last)))


def _counted_headings(style: ReportStyle) -> list[Heading]:
    """The stages' own, and others that are numbered with them, such as a conclusion."""
    if (model := style.model) is None or model.number is None:
        return []
    own = set(map(style.heading_of, style.stages))
    counted: list[Heading] = []
    for heading in style.headings.values():
        if not heading.counts_with(model) or not (heading in own or heading.level == model.level):
            continue
        if counted and (heading.number or 0) < (counted[-1].number or 0):
            if heading.start > model.start:
                break
            counted.clear()
        counted.append(heading)
    return counted


def _appended(stage: Stage, text: str, source: Source) -> list[Edit]:
    """No edit, where a fence that is never closed would take the text in."""
    start = source.line_start(stage.extent.start)
    section = source.text[start : stage.extent.end].rstrip()
    if rule := _CLOSING_RULE.search(section[-40:]):
        section = section[: -len(rule[0])].rstrip()
    if ends_open(section):
        return []
    end = source.line_end(start + len(section))
    is_tight = end < len(source.text) and bool(source.line(source.line_of(end) + 1).strip())
    return insert(end, text + "\n" * is_tight)

"""How the author of a chain report writes headings and labels, so that what we add looks like theirs."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cached_property

from thoughtlint.grammar.model import Grammar
from thoughtlint.protocols.reasoning_chain.report_templates import BOLD_LABEL, title_of
from thoughtlint.protocols.reasoning_chain.stages import ANALYSIS, Stage
from thoughtlint.syntax.line import Kind, Line
from thoughtlint.syntax.markdown import MarkdownDocument
from thoughtlint.text.patterns import lazy
from thoughtlint.text.source import Source
from thoughtlint.text.span import Span
from thoughtlint.text.tuples import NamedTuple

_HEADING = lazy(
    r"(?P<hashes>[ \t]*(?:#{1,6}[ \t]+)?)[^\w*(\[]*+(?P<emphasis>[*_]*)[^\w(\[]*"
    r"(?:(?P<word>[(\[]?(?:s|stage\s|step\s|phase\s|part\s)?)(?P<number>\d{1,3})(?P<letter>[a-z](?![a-z]))?"
    r"(?P<gap>[)\]]?(?:\ufe0f?\u20e3)?[\s.:)|·•/*–—-]+))?(?P<title>.*)",
    re.I,
)
_LABEL = lazy(r"(?P<open>\*\*|__|)[^\W\d_][\w -]{1,30}(?P<close>:(?P=open)|(?P=open):) ")
_ID = lazy(r"\b(AS?-?)(\d{1,2})\b")
_CITATION = lazy(r"\b(?:S|(?i:stage|step)s? )\d")


class Heading(NamedTuple):
    start: int
    parts: re.Match[str]
    level: int
    is_tight: bool  # Its text starts on the next line.
    rule: str  # The thematic break above it.

    @property
    def number(self) -> int | None:
        return int(self.parts["number"]) if self.parts["number"] else None

    @property
    def letter(self) -> str:
        return self.parts["letter"] or ""

    def counts_with(self, other: "Heading") -> bool:
        return self.number is not None and self.parts["word"] == other.parts["word"]


class ReportStyle:
    def __init__(self, grammar: Grammar, stages: Sequence[Stage], extent: Span, source: Source) -> None:
        self.grammar = grammar
        self.source = source
        self.extent = extent
        self.stages = [leaf for stage in stages for leaf in stage.branches or [stage]]
        document = MarkdownDocument()
        document.update(source.text, 0)
        self.lines = [line for section in document.sections for line in section.lines]

    @cached_property
    def headings(self) -> dict[int, Heading]:
        """Those of the stages and all others, by where their lines start."""
        starts = {self.source.line_start(stage.span.start) for stage in self.stages}
        found, lines = {}, self.lines
        for at, line in enumerate(lines):
            start = self.source.line_start(line.whole.start)
            if (line.kind is Kind.HEADING or start in starts) and (parts := _HEADING.match(line.raw)):
                is_tight = at + 1 < len(lines) and lines[at + 1].kind in (Kind.TEXT, Kind.HEADER_ROW)
                is_ruled = at > 2 and lines[at - 2].kind is Kind.RULE and lines[at - 3].kind is Kind.BLANK
                found[start] = Heading(start, parts, line.level, is_tight, lines[at - 2].raw if is_ruled else "")
        return found

    def heading_of(self, stage: Stage) -> Heading | None:
        return self.headings.get(self.source.line_start((stage.branches or [stage])[0].span.start))

    @cached_property
    def model(self) -> Heading | None:
        """The highest heading of a stage, of an analysis where it can be. Research often stands outside the count."""
        written = [(stage, heading) for stage in self.stages if (heading := self.heading_of(stage))]
        ranked = sorted(written, key=lambda pair: (pair[1].number is None, pair[1].level, pair[0].kind != ANALYSIS))
        return ranked[0][1] if ranked else None

    @cached_property
    def _own_lines(self) -> list[Line]:
        return [line for line in self.lines if line.kind is Kind.TEXT and self.extent.touches(line.whole.start)]

    @cached_property
    def label(self) -> str:
        """With `{}` for the name."""
        labels = (_LABEL.match(line.shown) for line in self._own_lines)
        forms = Counter(f"{label['open']}{{}}{label['close']}" for label in labels if label)
        return forms.most_common(1)[0][0] if forms else BOLD_LABEL

    @cached_property
    def cites_numbers(self) -> bool:
        """Whether the text speaks of a stage by its number, which must then stay."""
        return any(_CITATION.search(line.text) for line in self._own_lines)

    @cached_property
    def cited_ids(self) -> list[str]:
        """From the first assumption to the last that the text cites, since a range skips some."""
        lines = (line for line in self.lines if self.extent.touches(line.whole.start))
        cited = [(int(number), number, lead) for line in lines for lead, number in _ID.findall(line.raw)]
        if not cited:
            return []
        (last, _, lead), width = max(cited), len(min(cited)[1]) if min(cited)[1][0] == "0" else 1
        return [f"{lead}{number:0{width}}" for number in range(1, last + 1)]

    def section(self, sign: str, number: str, body: str) -> str:
        if (model := self.model) is None:
            return f"## {self._title(sign)}\n\n{body}"
        parts = model.parts
        count = f"{parts['word']}{number}{parts['gap']}" if number and model.number is not None else ""
        emphasis = parts["emphasis"]
        marked = f"{emphasis}{count}{self._title(sign)}"
        heading = parts["hashes"] + marked + (emphasis if emphasis and marked.count(emphasis) % 2 else "")
        if model.level and "#" not in parts["hashes"]:
            heading += "\n" + ("=" if model.level == 1 else "-") * len(heading)
        return heading + ("\n" if model.is_tight else "\n\n") + body

    @property
    def gap(self) -> str:
        """What stands between two stages."""
        last = self.heading_of(self.stages[-1]) if self.stages else None
        return f"\n\n{last.rule}\n\n" if last and last.rule else "\n\n"

    def _title(self, sign: str) -> str:
        """By name, by abbreviation or by both, in the letter case of a stage of the same sort."""
        title = title_of(self.grammar, sign)
        for stage in sorted(self.stages, key=lambda stage: (stage.kind == ANALYSIS) != sign.isupper()):
            if (heading := self.heading_of(stage)) is None:
                continue
            written, name = heading.parts["title"], title_of(self.grammar, stage.sign)
            named = re.search(re.escape(name), written, re.I)
            short = re.search(rf"\b{stage.name}\b", written) if stage.kind == ANALYSIS and sign.isupper() else None
            if named:
                cases = {
                    name.upper(): title.upper(),
                    name.lower(): title.lower(),
                    name.capitalize(): title.capitalize(),
                }
                title = cases.get(named[0], title)
            if named and short:
                first, second = sorted([(named.span(), title), (short.span(), sign)])
                between = written[first[0][1] : second[0][0]]
                return f"{first[1]}{between}{second[1]}{')' * ('(' in between)}" if len(between) < 4 else title
            if named or short:
                return title if named else sign
        return title

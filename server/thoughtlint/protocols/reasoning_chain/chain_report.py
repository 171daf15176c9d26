"""Reads the chain report: Markdown with a heading for each stage."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from thoughtlint.grammar.model import Grammar
from thoughtlint.model.matrix import Matrix
from thoughtlint.protocols.reasoning_chain import report_slips as slips
from thoughtlint.protocols.reasoning_chain import report_stages as stated
from thoughtlint.protocols.reasoning_chain.chain import Chain
from thoughtlint.protocols.reasoning_chain.numbers import numbers_of
from thoughtlint.protocols.reasoning_chain.report_assumptions import Ids, read_inventory
from thoughtlint.protocols.reasoning_chain.report_filler import filler_in_stage, filler_inputs
from thoughtlint.protocols.reasoning_chain.report_headings import CLOSING, Grade, Sense, analysis_opened
from thoughtlint.protocols.reasoning_chain.report_names import ARROW
from thoughtlint.protocols.reasoning_chain.report_opening import Opening, read_opening
from thoughtlint.protocols.reasoning_chain.report_outline import (
    Part,
    headings_of,
    is_about_one_analysis,
    later_titles,
    parts_of,
    shows,
    stage_parts,
)
from thoughtlint.protocols.reasoning_chain.report_prose import (
    filled,
    first_value,
    prose_of,
    sentences_in,
    without_examples,
)
from thoughtlint.protocols.reasoning_chain.report_scores import listed_matrix
from thoughtlint.protocols.reasoning_chain.report_views import ChainReport
from thoughtlint.protocols.reasoning_chain.stages import (
    ADAPTER,
    ANALYSIS,
    GATE,
    MERGE,
    PARALLEL,
    RESEARCH,
    Input,
    Inventory,
    Output,
    Stage,
)
from thoughtlint.reading.body.placeholders import find_placeholders
from thoughtlint.reading.markdown.page import Page
from thoughtlint.syntax.line import Kind, Line, plain
from thoughtlint.text.patterns import lazy
from thoughtlint.text.span import Value

_IN_A_SHAPE = lazy(rf"{ARROW}[^\n→>.]{{1,30}}(?={ARROW})")
_MENTIONS = {
    GATE: lazy(
        r"\bgat(?:e[sd]?|ing)\b|\brout(?:ed|ing)\b[^.\n]{0,60}(?:basis|forecast|gap|DF)"
        r"|\b(?:proceed|go|goes|went|pass|mov|continu|sent)\w* (?:\w+ )?to (?:the )?(?:downstream|forecast|DF\b|S3\b)",
        re.I,
    ),
    ADAPTER: lazy(r"\badapt[eo]r", re.I),
    MERGE: lazy(r"\bmerg|coverage.gap", re.I),
    RESEARCH: lazy(r"research|\bground(?:ing|ed in|ed on)\b", re.I),
}
_ADAPTER_TYPE = lazy(r"(?P<synthesizing>synthesi[sz]ing)|(?P<bifurcating>bifurcat)", re.I)
_DIRECTED = lazy(
    r"explicit(?:ly)? (?:direct|instruct|ask|request|order|told)|^\W*directed\b"
    r"|(?:at|on|per) (?:your|the \w+'s) (?:direction|instruction|request)|as (?:you )?(?:directed|instructed)"
    r"|(?:you|user|caller) (?:directed|instructed|insisted|told)",
    re.I,
)
_UNDIRECTED = lazy(r"\b(?:no|without|unless|nobody|absent)\b|not (?:been )?explicit", re.I)
_SIDE_BY_SIDE = lazy(r"\b(?:AC ?[+∥‖] ?DF|DF ?[+∥‖] ?AC)\b")
_PATH = lazy(r"\b[Pp]ath\W{1,6}(?:Path )?([AB])\b")
_EVERYWHERE = lazy(r"\b(?:all|every|each|throughout)\b", re.I)


def read_reports(grammar: Grammar, page: Page) -> list[Chain]:
    """A report is read again only when its lines or its matrices are others than before."""
    headings = headings_of(page.headers)
    earlier, page.kept.readings = page.kept.readings, {}
    if not headings or (not page.is_declared and is_about_one_analysis(headings)):
        return []
    lines = [line for section in page.sections for line in section.lines]
    titles, heading_lines = {header.line for header in later_titles(headings)}, {header.line for header in headings}
    cuts = [0, *(at for at, line in enumerate(lines) if line in titles), len(lines)] if titles else [0, len(lines)]
    matrices = {matrix.lines[0]: matrix for matrix in page.matrices(declared=True) if matrix.lines}
    reports = []
    for start, end in pairwise(cuts):
        own = lines[start:end]
        tables = tuple(matrices[line] for line in own if line in matrices) if matrices else ()
        marked = tuple(line for line in own if line in heading_lines)
        source = (tuple(own), marked, tables, page.is_declared)
        if source not in earlier:
            earlier[source] = _read_report(grammar, own, parts_of(own, set(marked)), tables, page.is_declared)
        report = page.kept.readings[source] = earlier[source]
        reports += [report] if isinstance(report, Chain) else []
    return reports


def _read_report(
    grammar: Grammar, lines: list[Line], parts: list[Part], matrices: Sequence[Matrix], is_declared: bool
) -> Chain | None:
    opening = read_opening(grammar, lines, parts)
    found = stage_parts(parts, lines, opening.analyses)
    senses = [part.sense for part in found if part.sense]
    if not _has_shape(found, opening) and not (is_declared and _stands_alone(senses, lines)):
        return None
    reader = _ReportReader(grammar, lines, parts, opening, matrices)
    chain = reader.chain(found)
    return chain if is_declared or _has_output(chain, senses, opening) else None


def _has_shape(parts: list[Part], opening: Opening) -> bool:
    """Two analyses by name, or one with a gate, an adapter or the chain's name."""
    senses = [part.sense for part in parts if part.sense]
    if opening.analyses:
        return any(sense.kind == ANALYSIS for sense in senses)
    named = [
        (sense, part.heading.level)
        for part in parts
        if (sense := part.sense) and sense.grade >= Grade.HOLDS and (part.heading.level or sense.is_spelt_out)
    ]
    analyses = [sense for sense, _ in named if sense.kind == ANALYSIS]
    joints = [sense for sense, level in named if sense.kind in (GATE, ADAPTER) and level]
    if len({sense.name for sense in analyses}) > 1:
        return True
    is_ours = any(sense.is_spelt_out and sense.name != "TA" for sense in analyses + joints)
    return bool(analyses and joints and is_ours)


def _stands_alone(senses: list[Sense], lines: list[Line]) -> bool:
    """A chain may be one analysis. Cycles with their own labels are read as cycles."""
    has_cycles = any(line.label and line.label.key in ("resolutiontype", "cycleresult") for line in lines)
    return not has_cycles and any(sense.kind == ANALYSIS and sense.grade >= Grade.HOLDS for sense in senses)


def _has_output(chain: Chain, senses: list[Sense], opening: Opening) -> bool:
    """A page that describes the protocol has none. Scores and severities count where the chain is plainly ours."""
    is_plain = bool(opening.analyses) or any(sense.is_spelt_out and sense.name != "TA" for sense in senses)
    for stage in chain.analyses:
        if len(without_examples(stage.lines)) < len(stage.lines):
            continue
        if stage.output.validation_status and (is_plain or first_value(stage.lines, stated.VALIDATION_STATUS)):
            return True
        if stage.name in ("AC", "AS") and shows(stage.name, stage.lines):
            return True
        if is_plain and (stage.matrix or stage.placeholders or shows(stage.name, stage.lines)):
            return True
    return False


class _ReportReader:
    def __init__(
        self, grammar: Grammar, lines: list[Line], parts: list[Part], opening: Opening, matrices: Sequence[Matrix]
    ) -> None:
        self.grammar = grammar
        self.lines = lines
        self.parts = parts
        self.opening = opening
        self.matrices = {matrix.lines[0]: matrix for matrix in matrices}
        self.ids = Ids(Inventory())
        self.prose = prose_of(lines)

    def chain(self, found: list[Part]) -> Chain:
        written = [self._stage(part) for part in found]
        inside = {line for stage in written for line in (stage.heading, *stage.lines)}
        free = [line for line in self.lines if line not in inside]
        self._add_statuses(written, free)
        self._add_bounds(written, free)
        self._add_gaps(written, found)
        stages = list(self._side_by_side(written, found))
        text, opening = filled(self.lines), self.opening
        chain = ChainReport(self.grammar, opening.name.span if opening.name else text[0].span, stages)
        chain.lines, chain.extent = self.lines, text[0].whole.through(text[-1].whole)
        chain.name, chain.title, chain.given = opening.name, opening.title, opening.given
        chain.stages_label, chain.placeholders = (
            written[0].span,
            [*self._placeholders(free), *filler_inputs(self.grammar, free)],
        )
        chain.claim = opening.given.get("claim") or next(filter(None, (s.input.claim for s in written)), None)
        tables = [self.matrices[line] for stage in written for line in stage.lines if line in self.matrices]
        chain.inner = [*tables, *(stage.matrix for stage in written if stage.matrix and not stage.matrix.lines)]
        chain.mentions = [name for line in text for name in self.ids.between(line)]
        sentences = _IN_A_SHAPE.sub("", self.prose)
        told = {kind for kind, words in _MENTIONS.items() if words.search(sentences)}
        chain.mentioned_kinds = told | set(filter(None, map(analysis_opened, text)))
        chain.path, chain.conclusion = self._path(), self._conclusion(inside)
        self._add_tier(chain, free)
        if any(_DIRECTED.search(s.context) and not _UNDIRECTED.search(s.context) for s in sentences_in(self.lines)):
            for stage in written:
                stage.is_directed = True
        return chain

    def _stage(self, part: Part) -> Stage:
        assert part.sense is not None
        heading, lines = part.heading, self.lines[part.start + 1 : part.end]
        stage = Stage(part.sense.kind, part.sense.name, heading.span)
        underline = lines[:1] if lines and lines[0].kind is Kind.RULE and "#" not in heading.raw[:4] else []
        stage.extent = heading.whole.through([heading, *underline, *filled(lines)][-1].whole)
        stage.heading, stage.lines, stage.text = heading, lines, prose_of(lines)
        stage.is_empty = not stage.text and not plain(heading.shown).partition(":")[2].count(" ") > 4
        filler = filler_in_stage(self.grammar, lines, may_be_none=stage.kind not in (GATE, ADAPTER))
        stage.placeholders = [*self._placeholders([heading, *lines]), *filler]
        if stage.kind == ANALYSIS:
            stage.is_skipped = stated.is_skipped(heading, lines)
            self._read_analysis(stage)
        elif stage.kind == GATE:
            stage.route, stage.stops = self.ids.route(lines), stated.stop(lines)
            stage.is_skipped, stage.only_stops = stated.is_gate_skipped(heading, lines), stated.only_stops(lines)
            stage.output = Output(validation_status=stated.gate_status(lines))
        elif stage.kind == ADAPTER:
            typed = _ADAPTER_TYPE.search(heading.raw) or _ADAPTER_TYPE.search(stage.text)
            stage.name = typed.lastgroup or "" if typed else ""
            stage.route, stage.input = self.ids.route(lines), Input(stated.first_claim(lines))
            stage.output, stage.nested = Output(conclusions=slips.judgements(lines)), slips.chain_invoked(lines)
        elif stage.kind == MERGE:
            stage.dismissal = slips.gaps_dismissed(lines)
        if stage.kind != ANALYSIS and (tier := first_value(lines, stated.TIER)):
            stage.output = stage.output._replace(span=stage.span, is_blank=False, tier=tier.text.split()[0].lower())
        return stage

    def _placeholders(self, lines: Sequence[Line]) -> list[Value]:
        prose = (line for line in lines if line.kind is not Kind.FENCED)
        return [line.value(*match.span()) for line in prose for match in find_placeholders(line.text, self.grammar)]

    def _read_analysis(self, stage: Stage) -> None:
        lines, tier = stage.lines, first_value(stage.lines, stated.TIER)
        says_fallback = (
            "fallback" in (tier.text if tier else prose_of([*filter(None, [stage.heading]), *lines])).lower()
        )
        is_full = tier is not None and tier.text.lower().startswith("full")
        output = Output(stage.span, stage.is_skipped, tier="full" if is_full else "fallback" if says_fallback else "")
        if stage.name == "AC":
            stage.input = Input(stated.first_claim(lines))
            output = output._replace(
                validation_status=stated.validation_status(lines),
                final_claim=stated.final_claim(lines),
                last_cycle=stated.last_cycle(lines) or slips.surviving_attack(lines),
            )
        elif stage.name == "DF":
            stage.input = Input(
                decision=stated.decision(lines),
                assumptions=self.ids.forecast(lines),
                structure=slips.structure_fed(lines),
            )
        elif stage.name == "TA":
            tables = [self.matrices[line] for line in lines if line in self.matrices]
            # Of several, any may be a variation that tests the result.
            stage.matrix = tables[0] if len(tables) == 1 else None if tables else listed_matrix(self.grammar, lines)
            stage.winner = stated.winner(lines)
            output = output._replace(convergence_status=stated.convergence(lines))
        else:
            output = output._replace(inventory=read_inventory(lines))
            self.ids = Ids(output.inventory)
        stage.output = output

    def _add_statuses(self, stages: list[Stage], free: list[Line]) -> None:
        """How an AC ended may be said only by what follows it, or by the report's summary."""
        cycles = [at for at, stage in enumerate(stages) if stage.name == "AC"]
        for at, stop in pairwise([*cycles, len(stages)]):
            cycle, later = stages[at], stages[at + 1 : stop]
            gate = [line for stage in later if stage.kind == GATE for line in stage.lines]
            around = free if at == cycles[-1] else []
            status = cycle.output.validation_status or stated.gate_status(gate) or stated.validation_status(around)
            told = [*filter(None, [cycle.heading]), *cycle.lines, *(line for s in later for line in s.lines), *around]
            for forecast in later if status and status.text == "refuted" else ():
                forecast.is_skipped |= forecast.name == "DF" and stated.only_declines(forecast.lines)
            if len(cycles) == 1:
                cycle.lacks_cycle = stated.is_bare_verdict(cycle.lines, self.lines)
                cycle.lacks_revision = stated.hides_revision(cycle.lines, self.lines)
            cycle.output = cycle.output._replace(
                validation_status=status,
                final_claim=cycle.output.final_claim or stated.final_claim(gate),
                tells_status=status is None and stated.tells_status(told),
            )

    def _add_bounds(self, stages: list[Stage], free: list[Line]) -> None:
        adapters = [stage for stage in stages if stage.kind == ADAPTER]
        bounds, calls = (stated.bounds(free), stated.calls(free)) if adapters else (None, {})
        typed = _ADAPTER_TYPE.search(prose_of(free)) if len(adapters) == 1 else None
        for adapter in adapters:
            adapter.name = adapter.name or (typed and typed.lastgroup) or ""
            adapter.bounds = stated.bounds(adapter.lines) or bounds
            adapter.calls = stated.calls(adapter.lines) or (calls if adapter is adapters[0] else {})

    def _add_gaps(self, stages: list[Stage], found: list[Part]) -> None:
        """They may stand under a heading of their own, after the merge or in its place."""
        last = max(at for at, stage in enumerate(stages) if stage.kind == ANALYSIS)
        if not any(stage.output.inventory.is_complete for stage in stages):
            return
        if merging := next((at for at in range(last, len(stages)) if stages[at].kind == MERGE), None):
            stages[merging].merge = self.ids.merge(stages[merging].span, self.lines[found[merging].start :])
            return
        for part in [part for part in self.parts if part.start >= found[-1].end][:10]:
            if merge := self.ids.merge(part.heading.span, self.lines[part.start : part.end]):
                found.append(part._replace(sense=Sense(MERGE, "", Grade.CONTENT)))
                stages.append(self._stage(found[-1]))
                stages[-1].merge = merge
                return

    def _side_by_side(self, stages: list[Stage], found: list[Part]) -> Iterator[Stage]:
        registered = numbers_of(self.grammar).chains.get(self.opening.name.text if self.opening.name else "")
        is_forked = any("+" in sign for sign in registered.stages) if registered else _SIDE_BY_SIDE.search(self.prose)
        forks = [part.sense.fork if part.sense else "" for part in found]
        at = 0
        while at < len(stages):
            pair = stages[at : at + 2]
            names = {stage.name for stage in pair if stage.kind == ANALYSIS}
            is_said = any("parallel" in stage.heading.raw.lower() for stage in pair if stage.heading)
            follows_fork = at > 0 and stages[at - 1].name == "bifurcating"
            is_pair = len(names) == 2 and (
                follows_fork
                or (forks[at] and forks[at] == forks[at + 1])
                or (names == {"AC", "DF"} and (is_forked or is_said))
            )
            if is_pair:
                both = Stage(PARALLEL, "", pair[0].span, pair)
                both.extent = pair[0].extent.through(pair[1].extent)
                yield both
            else:
                yield pair[0]
            at += 2 if is_pair else 1

    def _add_tier(self, chain: Chain, free: list[Line]) -> None:
        if (tier := first_value(free, stated.TIER)) is None or not tier.text.lower().startswith(("fallback", "full")):
            chain.tier = self._implied_tier(chain, free)
            return
        chain.tier = Value("full" if tier.text.lower().startswith("full") else "fallback", tier.span)
        if _EVERYWHERE.search(tier.text) and not any(stage.output.tier for stage in chain.analyses):
            for stage in chain.analyses:
                stage.output = stage.output._replace(tier=chain.tier.text)

    def _implied_tier(self, chain: Chain, free: list[Line]) -> Value | None:
        """A run is at the Fallback tier where a sentence and a stage say so, or two stages from the first on."""
        tiers = [first_value(stage.lines, stated.TIER) for stage in chain.sections if stage.kind != RESEARCH]
        declared = [tier for tier in tiers if tier and tier.text.lower().startswith("fallback")]
        if declared and (said := stated.fallback_said(free)):
            return Value("fallback", said)
        is_throughout = len(declared) > 1 and tiers[0] and declared == list(filter(None, tiers))
        return Value("fallback", declared[0].span) if is_throughout else None

    def _path(self) -> Value | None:
        paths = [line.value(*match.span(1)) for line in self.lines for match in _PATH.finditer(line.raw)]
        return paths[0] if len({path.text for path in paths}) == 1 else None

    def _conclusion(self, inside: set[Line | None]) -> Value | None:
        for part in reversed(self.parts):
            if part.heading not in inside and CLOSING.match(plain(part.heading.shown)):
                texts = (line for line in self.lines[part.start + 1 : part.end] if line.kind is Kind.TEXT)
                return next((line.value(line.content_at) for line in texts), None)
        return None

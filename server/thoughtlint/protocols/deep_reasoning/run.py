"""A deep-reasoning run: its matrices, selection, notices and ledger."""

from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from functools import cached_property

from thoughtlint.grammar.builtin import builtin
from thoughtlint.grammar.model import UNKNOWN, Grammar, PhaseSpec
from thoughtlint.model.header import Role
from thoughtlint.model.items import ItemList
from thoughtlint.model.matrix import Cell, Choice, Grounds, Matrix, Option
from thoughtlint.model.run import DuePhase, Phase, Prefill, Run
from thoughtlint.model.subject import Subject
from thoughtlint.model.summary import Decision, Note, Summary
from thoughtlint.model.views import Hint, References
from thoughtlint.protocols.deep_reasoning.audit import Audit, read_audit
from thoughtlint.protocols.deep_reasoning.ledger import Ledger, read_ledger
from thoughtlint.protocols.deep_reasoning.notices import Notice, notices_in
from thoughtlint.protocols.deep_reasoning.numbers import numbers_of
from thoughtlint.protocols.deep_reasoning.outline import AUDIT, DECISION, OPTIONS, STEP_0, STEPS, STRESS, SUMMARY
from thoughtlint.protocols.deep_reasoning.selection import decided_in
from thoughtlint.protocols.deep_reasoning.templates import deep_prefill, skip_notice
from thoughtlint.protocols.deep_reasoning.tiers import budget_of
from thoughtlint.reading.body.placeholders import has_placeholder
from thoughtlint.reading.tables.choice import argued, remarks_in
from thoughtlint.reading.tables.grounds import Argument, prose_of
from thoughtlint.reading.tables.naming import Approaches, approach_letters, options_named, same_option, selected_in
from thoughtlint.reading.tables.quotes import quotes_in
from thoughtlint.reading.tables.tables import Rubric, read_matrix, tables_in
from thoughtlint.syntax.line import Line
from thoughtlint.text.span import Value
from thoughtlint.text.tuples import NamedTuple
from thoughtlint.text.words import is_english, mentions, name_key, sentences


class Difference(NamedTuple):
    option: Option  # The summary's.
    criterion: str
    here: Value
    there: Value


class Row(NamedTuple):
    """An approach, in one of the matrices."""

    matrix: Matrix
    option: Option


def rubric_of(grammar: Grammar) -> Rubric:
    low, high = numbers_of(grammar).scale
    return Rubric(grammar, numbers_of(grammar).dimensions, (Decimal(low), Decimal(high)))


def dimension_of(label: str, grammar: Grammar) -> str:
    """The dimension that a column stands for, or else its own label."""
    aliases: dict[str, list[str]] = numbers_of(grammar).dimension_aliases
    aliased = (name for name, others in aliases.items() if name_key(label) in map(name_key, others))
    return rubric_of(grammar).dimension(label) or next(aliased, label)


class DeepRun(Run):
    @cached_property
    def is_chat(self) -> bool:
        """A summary alone. A declared file holds a whole run."""
        is_alone = SUMMARY in self.names and not any(name in STEPS for name in self.names) and not self.notices
        return is_alone and self.context.declared != self.grammar.name

    @property
    def variant(self) -> str:
        if self.is_chat:
            return "Chat summary"
        tier = self.audit.tier or self.audit.detection.tier
        return f"Tier {tier.value}" if tier else self.grammar.title

    @property
    def size(self) -> float | None:
        tier = self.audit.tier or self.audit.detection.tier
        return tier.value if tier else None

    @cached_property
    def required(self) -> frozenset[PhaseSpec]:
        if self.is_chat:
            return frozenset()
        skipped = {spec for notice in self.notices for spec in notice.specs}
        return frozenset(spec for spec in self.grammar.phases.values() if spec.required and spec not in skipped)

    @property
    def set_aside(self) -> Iterable[Phase]:
        """Notices, and the second pass of a reentry."""
        seen = set()
        for phase in self.phases:
            if phase.passage and phase.passage.header.role is Role.NOTICE:
                yield phase
                continue
            if phase.spec in seen and phase.spec.name in (OPTIONS, STRESS) and self._may_reenter:
                yield phase
            seen.add(phase.spec)

    @property
    def _may_reenter(self) -> bool:
        """It says that it did, or its tier allows that and the audit has yet to say."""
        audit = self.audit
        allowed = numbers_of(self.grammar).reentry.tier in audit.detection.tiers
        return audit.reentry is not None or (allowed and audit.reentry_row is None)

    @property
    def parts(self) -> Sequence[Subject]:
        # A phase that is entered again adds to its first pass, and need not repeat its parts.
        unjudged = {phase for phase in self.set_aside if not phase.skipped_with_notice and not phase.placeholders}
        if self.is_chat:
            unjudged.update(self.named(AUDIT))
        self._excuse_copied_totals()
        if self.matrix:
            self.matrix.choice = self._stated_choice(self.matrix)
        phases = [phase for phase in self.phases if phase not in unjudged]
        return [*phases, *self.own_matrices, *([] if self.is_chat else [self.audit])]

    @cached_property
    def lines(self) -> list[Line]:
        passages = [phase.passage for phase in self.phases if phase.passage]
        return [line for passage in passages for line in (passage.header.line, *passage.lines, *passage.rest)]

    @cached_property
    def is_english(self) -> bool:
        return is_english(" ".join(phase.text for phase in self.phases))

    @cached_property
    def ledger(self) -> Ledger | None:
        return read_ledger(self.lines, self.grammar)

    @cached_property
    def audit(self) -> Audit:
        return read_audit(self, self.ledger)

    @cached_property
    def notices(self) -> list[Notice]:
        found: list[Notice] = []
        reached = UNKNOWN.position
        for at, phase in enumerate(self.phases):
            reached = max(reached, phase.spec.position)
            if phase.passage and phase.skipped_with_notice:
                for notice in notices_in([phase.passage.header.line, *phase.passage.lines], self.grammar):
                    found.append(notice if notice.specs else notice._replace(specs=self._due_at(at, reached)))
        return found

    def _due_at(self, at: int, reached: int) -> list[PhaseSpec]:
        """What a notice skips that names no phase: those absent at its place, or else the one that it stands under."""
        steps = [self.grammar.phases[name] for name in STEPS]
        # Any phase that is further on than the run has reached comes after the notice.
        before = min((position for position in self._positions if position > reached), default=reached + 1)
        return steps[reached + 1 : before] or [spec for spec in steps if spec is self.phases[at].spec]

    @cached_property
    def _positions(self) -> set[int]:
        return {phase.spec.position for phase in self.phases}

    # The matrices

    @cached_property
    def matrices(self) -> list[tuple[Phase, Matrix]]:
        holders = [phase for phase in self.phases if phase.spec.name in (OPTIONS, SUMMARY)]
        return [(phase, matrix) for phase in holders for matrix in self._read_matrices(phase)]

    def _read_matrices(self, phase: Phase) -> Iterator[Matrix]:
        rubric = rubric_of(self.grammar)
        for table in tables_in(phase.passage.lines if phase.passage else ()):
            if (matrix := read_matrix(table, builtin("decision-matrix"), rubric)) is None:
                continue
            named = sum(rubric.dimension(criterion.name) is not None for criterion in matrix.criteria)
            if named > 1 or len(matrix.criteria) in (0, len(rubric.weights)):
                # Without one of its dimensions, a table's totals cannot be worked out.
                if len(matrix.criteria) < len(rubric.weights) and matrix.weight_sum not in (1, 100):
                    matrix.obstacle = "A dimension is missing."
                if matrix.obstacle and not self._shows_its_weights(matrix):
                    matrix.weights_miss_100 = False  # The missing dimension is the fault.
                yield matrix

    def _shows_its_weights(self, matrix: Matrix) -> bool:
        """Whether the table itself gives percentages that are near enough to 100 to be meant as a whole."""
        least = builtin("decision-matrix").numbers["weights_from"]
        return matrix.weight_sum * 100 >= least and any("%" in line.raw for line in matrix.lines)

    @property
    def own_matrices(self) -> Sequence[Matrix]:
        return [matrix for _, matrix in self.matrices]

    def matrices_in(self, name: str) -> list[Matrix]:
        return [matrix for phase, matrix in self.matrices if phase.spec.name == name]

    @property
    def summary_matrix(self) -> Matrix | None:
        return next(iter(self.matrices_in(SUMMARY)), None)

    @property
    def matrix(self) -> Matrix | None:
        """The one that decides: the last with scores."""
        scored = [matrix for matrix in self.own_matrices if matrix.criteria and len(matrix.options) > 1]
        return scored[-1] if scored else None

    @cached_property
    def _twins(self) -> list[tuple[Row, Row]]:
        """Each row of the summary, with the latest row of Phase 2 for the same approach."""
        summary = self.summary_matrix
        if summary is None:
            return []
        homes = {option: matrix for matrix in self.matrices_in(OPTIONS) for option in matrix.options}
        earlier = Approaches(*(matrix.options for matrix in self.matrices_in(OPTIONS)))
        twins = ((option, earlier.find(option.name.text)) for option in summary.options)
        return [(Row(summary, option), Row(homes[twin], twin)) for option, twin in twins if twin]

    @cached_property
    def differences(self) -> list[Difference]:
        """Where the summary's scores are not Phase 2's."""
        return [difference for here, there in self._twins for difference in self._compare(here, there)]

    @property
    def dropped(self) -> list[Option]:
        """The approaches of Phase 2's last matrix that the summary's lacks, unless a row there may be one renamed."""
        summary, scored = self.summary_matrix, self.matrices_in(OPTIONS)
        if summary is None or not scored or len(self._twins) < len(summary.options):
            return []
        kept = Approaches(*(matrix.options for matrix in self.matrices_in(SUMMARY)))
        twins = {there.option for _, there in self._twins}
        return [option for option in scored[-1].options if option not in twins and not kept.find(option.name.text)]

    def _compare(self, here: Row, there: Row) -> Iterator[Difference]:
        option = here.option
        theirs = self._scores(there)
        for name, cell in self._scores(here).items():
            if (other := theirs.get(name)) and cell.score and other.score and cell.score.value != other.score.value:
                yield Difference(option, name, cell.written, other.written)
        # A summary of totals alone has no sums of its own to be wrong.
        shown, right = there.option.total, there.matrix.right_total(there.option)
        if not option.cells and option.total and shown and right is not None:
            agrees = option.total.shows(right) or option.total.shows(shown.value)
            if not agrees:
                yield Difference(option, "its total", option.total.written, shown.written)

    def _scores(self, row: Row) -> dict[str, Cell]:
        cells = zip(row.matrix.criteria, row.option.cells, strict=True)
        return {dimension_of(c.name, self.grammar): cell for c, cell in cells if not row.matrix.out_of_range(cell)}

    def _excuse_copied_totals(self) -> None:
        """Where one score was miscopied and the total was not, the score is the fault."""
        differing = {difference.option for difference in self.differences}
        for here, there in self._twins:
            ours, theirs = here.option.total, there.option.total
            if here.option in differing and ours and theirs and ours.value == theirs.value:
                here.matrix.explained.add(here.option)
                there.matrix.explained.add(there.option)

    # The approaches

    @cached_property
    def selection(self) -> Row | None:
        """The one row that a Status column selects."""
        matrix = next((matrix for matrix in reversed(self.own_matrices) if matrix.has_status), None)
        selected = selected_in(matrix, self.grammar) if matrix else None
        return Row(matrix, selected[0]) if matrix and selected and len(selected) == 1 else None

    @cached_property
    def decided(self) -> Option | None:
        """The approach that Phase 4 clearly selects."""
        phase = self.first(DECISION)
        matrix = self.selection.matrix if self.selection else self.summary_matrix or self.matrix
        return decided_in(phase, matrix.options) if phase and phase.judged and matrix else None

    @property
    def choice(self) -> Option | None:
        """The selected approach, where the run leaves no doubt of it."""
        if self.selection:
            return self.selection.option if self.decided in (None, self.selection.option) else None
        return None if any(matrix.has_status for matrix in self.own_matrices) else self.decided

    def _stated_choice(self, matrix: Matrix) -> Choice | None:
        chosen, decision = self.choice, self.first(DECISION)
        if chosen is None or self.differences:
            return None
        if (option := same_option(chosen.name.text, matrix.options)) is None:
            return None
        argument = Argument(matrix, option)
        if self.is_chat:
            lines = [line for phase in self.named(SUMMARY) for line in prose_of(phase)]
            unlabelled = (line.text.partition(":")[2] or line.text for line in lines)
            is_argued = any(argument.argues(text) or has_placeholder(text) for text in unlabelled)
            statement = argument.statement_in(lines, None)
            return argued(argument, chosen.span, statement, remarks_in(argument), argued_nearby=is_argued)
        if decision is None or not decision.judged:
            return Choice(option, chosen.span, Grounds.OTHER)  # The reason is not due, or is yet to be written.
        statement = argument.statement_in(prose_of(decision), decision.fields.get("Selected"))
        quotes = quotes_in(statement, argument)
        if argument.claims_top(statement):
            return Choice(option, chosen.span, Grounds.TOP_SCORE, quotes)
        return Choice(option, chosen.span, Grounds.OTHER if self._answers_leader(argument) else Grounds.NONE, quotes)

    def _answers_leader(self, argument: Argument) -> bool:
        """Whether Phase 3 or 4 speaks of the leader, other than to say that it scores less."""
        text = "\n".join(phase.text for phase in (*self.named(STRESS), *self.named(DECISION)))
        if argument.leader is None or has_placeholder(text):
            return True
        text = "\n".join(sentence for sentence in sentences(text) if not argument.only_compares_totals(sentence))
        return bool(options_named(text, [argument.leader])) or mentions(text, self.grammar.words["leader"])

    @cached_property
    def approach_count(self) -> int | None:
        """None where nothing in the run counts them."""
        phases = self.named(OPTIONS)
        lists = [found for phase in phases if (found := phase.lists.get("approaches"))]
        counts = [len(matrix.options) for matrix in self.own_matrices]
        counts += [len(found.items) for found in lists if found.items and (found.items[0].prefix or found.caption)]
        if letters := approach_letters("\n".join(phase.text for phase in phases)):
            counts.append(len(letters))
        return max(counts, default=None)

    # What templates and fixes ask

    def prefill(self) -> Prefill:
        tier = self.audit.tier or self.audit.detection.tier
        return deep_prefill(
            self.grammar, self.matrix, self.approach_count or 0, tier.value if tier else None, self.ledger
        )

    def skip_notices(self, absent: Sequence[DuePhase]) -> str:
        if not all(due.spec.name in STEPS for due in absent):
            return ""
        return "\n\n".join(skip_notice(due.spec, self.grammar) for due in absent)

    # What the editor asks

    def count_of(self, found: ItemList) -> int | None:
        return self.approach_count

    def hints(self) -> Iterator[Hint]:
        yield from super().hints()
        audit = self.audit
        tier, phase = audit.tier or audit.detection.tier, self.first(STEP_0) or self.first(AUDIT)
        if tier and phase:
            used = audit.used.value if audit.used else len(self.ledger.lines) if self.ledger else 0
            extra = numbers_of(self.grammar).reentry.calls if audit.reentry else 0
            yield Hint(phase.header.end, f"{used}/{budget_of(tier.value, self.grammar) + extra} calls")

    def references(self) -> Iterator[References]:
        """Also each approach, with its rows and the line that selects it."""
        yield from super().references()
        if not self.own_matrices:
            return
        described = [item for phase in self.named(OPTIONS) for item in phase.items("approaches") if item.numbers]
        decision = self.first(DECISION)
        selected = decision.fields.get("Selected") if decision else None
        for option in self.own_matrices[0].options:
            twins = [same_option(option.name.text, matrix.options) for matrix in self.own_matrices]
            places = [twin.span for twin in twins if twin]
            item = next((item for item in described if same_option(f"{item.numbers[0]}. {item.title}", [option])), None)
            if item and not any(place.touches(item.span.start) for place in places):
                places.insert(0, item.span)
            if selected and self.decided in twins:
                places.append(selected.span)
            if places:
                yield References(places[0], sorted(places[1:], key=lambda span: span.start))

    # What the report asks

    def summary(self) -> Summary:
        summary = super().summary()
        skips = list(summary.skips)
        for notice in self.notices:
            skipped = ", ".join(spec.short for spec in notice.specs) or "A phase"
            skips.append(Note(notice.span, f"{skipped}: {notice.reason.text if notice.reason else 'no reason'}"))
        phases = self.presence(spec for notice in self.notices for spec in notice.specs)
        return summary._replace(decision=self._decision(), skips=skips, phases=phases)

    def _decision(self) -> Decision | None:
        matrix, selected = self.matrix, self.selection.option if self.selection else self.decided
        by_scores = matrix.decision() if matrix else None
        phase = self.first(DECISION)
        if selected and matrix:
            # The summary repeats the matrix, and the selection may be a row of either.
            row = selected if selected in matrix.options else same_option(selected.name.text, matrix.options)
            if row and by_scores:
                return matrix.decision(row)
            stated = selected.name.text
        elif phase and (field := phase.fields.get("Selected")):
            stated = field.text
        else:
            return by_scores
        return by_scores.concluding(stated) if by_scores else Decision(stated)

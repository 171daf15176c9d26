"""A weighted scoring table, and what its totals should be."""

from collections.abc import Iterator
from copy import copy
from decimal import Decimal
from enum import Enum, auto
from functools import cached_property

from thoughtlint.grammar.model import Grammar
from thoughtlint.model.figure import Figure, Weight, spelt
from thoughtlint.model.subject import Subject
from thoughtlint.model.summary import Decision, Note, Score, Summary
from thoughtlint.model.views import Symbol, SymbolKind
from thoughtlint.syntax.line import Line
from thoughtlint.text.span import Span, Value
from thoughtlint.text.tuples import NamedTuple
from thoughtlint.text.words import excerpt

_ONE = Decimal(1)
_SCALES, _USUAL_SCALES = (1, 3, 4, 5, 10, 100), (1, 5, 10, 100)
_RESCALINGS = {Decimal(new) / old for new in _USUAL_SCALES for old in _USUAL_SCALES} - {_ONE}
_DIGITS_OF_A_SCORE = 2
_MOST_STATED_SCALES = 5  # Each is tried against every total.


class Criterion(NamedTuple):
    name: str
    weight: Weight


class Cell(NamedTuple):
    written: Value
    score: Figure | None
    product: Figure | None = None  # The score times its weight, where the table shows that.
    factor: Decimal = _ONE  # What the score is multiplied by to give the product.

    @property
    def right_product(self) -> Decimal | None:
        return self.score.value * self.factor if self.score and self.product else None

    @property
    def is_miscalculated(self) -> bool:
        return (
            self.product is not None and self.right_product is not None and not self.product.shows(self.right_product)
        )


class Option:
    def __init__(self, name: Value, span: Span, cells: list[Cell]) -> None:
        self.name = name
        self.span = span  # Its row, or its column's header.
        self.cells = cells
        self.total_cell: Value | None = None
        self.total: Figure | None = None
        self.status: Value | None = None
        self.adds_products = False  # Its total stands at the foot of its Weighted column.

    @property
    def quoted(self) -> str:
        """Its name, as a message gives it."""
        return f'"{excerpt(self.name.text, 40)}"'

    @property
    def scores(self) -> list[Decimal] | None:
        scores = [cell.score.value for cell in self.cells if cell.score]
        return scores if scores and len(scores) == len(self.cells) else None

    @property
    def shown_products(self) -> Decimal | None:
        products = [cell.product.value for cell in self.cells if cell.product]
        return sum(products, Decimal(0)) if products and len(products) == len(self.cells) else None


class Grounds(Enum):
    """What is said for a choice."""

    NONE = auto()
    TOP_SCORE = auto()  # That it has the best total, whatever else is said.
    OTHER = auto()


class Quote(NamedTuple):
    """A total that the decision gives for an option."""

    option: Option
    total: Figure


class Choice(NamedTuple):
    """The option that the author says was chosen."""

    option: Option
    span: Span
    grounds: Grounds
    quotes: tuple[Quote, ...] = ()


class Formula(NamedTuple):
    """One thing that a table's totals may mean: Σ score × weight, times `up`, over `down`."""

    weighted: bool = True
    up: Decimal = _ONE
    down: Decimal = _ONE

    def total(self, scores: list[Decimal], criteria: list[Criterion]) -> Decimal:
        weights = [criterion.weight.value if self.weighted else _ONE for criterion in criteria]
        return sum(map(Decimal.__mul__, scores, weights), Decimal(0)) * self.up / self.down

    def working(self, scores: list[Decimal], criteria: list[Criterion]) -> str:
        terms = " + ".join(
            f"{spelt(score)}×{criterion.weight.text}" if self.weighted else spelt(score)
            for score, criterion in zip(scores, criteria, strict=True)
        )
        scaling = (f" × {spelt(self.up)}" if self.up != 1 else "") + (
            f" ÷ {spelt(self.down)}" if self.down != 1 else ""
        )
        return f"({terms}){scaling}" if scaling else terms


class _Fit(NamedTuple):
    """How well a formula explains the totals. Errors are relative."""

    formula: Formula
    wrong: int
    proven: bool  # It makes two different totals exactly right.
    error: Decimal
    worst: Decimal


def _bears_out(total: Figure, exact: Decimal) -> bool:
    """Many readings give a zero, or round to a short number. Three digits are no accident."""
    is_precise = len(total.value.as_tuple().digits) > 2
    return bool(exact) and (total.value == exact or (is_precise and total.shows(exact)))


def _rounding(percentage: Weight) -> Decimal:
    """How far it may be from what was meant. 33% may be a rounded third; 35% is taken as it stands."""
    percent = (percentage.value * 100).normalize()
    return _ONE.scaleb(min(int(percent.as_tuple().exponent), 0) - 2) / 2 if percent % 5 else Decimal(0)


def _lost_in_rounding(cell: Cell, criterion: Criterion) -> Decimal:
    """How far a cell that is already weighted may be from its product. At 25%, 0.225 is exact and 0.188 is rounded."""
    if cell.score is None or cell.score.unit == 1 or not criterion.weight.value:
        return Decimal(0)
    score = (cell.score.value / criterion.weight.value).normalize()
    return cell.score.unit / 2 if len(score.as_tuple().digits) > _DIGITS_OF_A_SCORE else Decimal(0)


class Matrix(Subject):
    def __init__(self, grammar: Grammar, header: Span, criteria: list[Criterion], options: list[Option]) -> None:
        self.grammar = grammar
        self.header = header
        self.extent = header
        self.lines: list[Line] = []  # In Markdown, the table.
        self.criteria = criteria
        self.options = options
        self.scale: tuple[Decimal, Decimal] | None = None
        self.has_status = False
        self.lowest_wins = False
        self.says_weighted = False
        # Where the protocol fixes the formula, an error of any size is reported.
        self.known_formula: Formula | None = None
        self.declared = False  # The file says that it holds matrices, so the best reading is taken as meant.
        self.obstacle = ""  # What keeps its totals from being worked out.
        self.explained: set[Option] = set()  # Options whose total another finding explains.
        self.tolerance = Decimal("0.2")
        self.choice: Choice | None = None
        self.for_run: tuple[Subject, Matrix] | None = None  # Itself, as the run around it last chose from it.

    def with_choice(self, choice: Choice) -> "Matrix":
        twin = copy(self)
        twin.choice, twin.cached_findings, twin.for_run = choice, None, None
        return twin

    @cached_property
    def weight_sum(self) -> Decimal:
        return sum((criterion.weight.value for criterion in self.criteria), Decimal(0))

    @cached_property
    def weights_miss_100(self) -> bool:
        if not self.criteria or not all(criterion.weight.percent for criterion in self.criteria):
            return False
        return abs(self.weight_sum - 1) > sum(_rounding(criterion.weight) for criterion in self.criteria)

    def out_of_range(self, cell: Cell) -> tuple[Decimal, Decimal] | None:
        """The scale that the cell's score is outside of."""
        if cell.score is None:
            return None
        scale = (Decimal(0), cell.score.out_of) if cell.score.out_of and not self.known_formula else self.scale
        return scale if scale and not scale[0] <= cell.score.value <= scale[1] else None

    @cached_property
    def _scored(self) -> list[tuple[Option, list[Decimal], Figure]]:
        return [
            (option, scores, option.total)
            for option in self.options
            if (scores := option.scores) and option.total and not any(map(self.out_of_range, option.cells))
        ]

    def _scales(self, guesses: tuple[int, ...], most: int) -> list[Decimal]:
        """The tops of the scale that the table states, else the lowest guesses that its scores fit."""
        figures = [cell.score for option in self.options for cell in option.cells if cell.score]
        highest = max((figure.value for figure in figures), default=_ONE)
        stated = {figure.out_of for figure in figures if figure.out_of} | ({self.scale[1]} if self.scale else set())
        return sorted(stated)[:_MOST_STATED_SCALES] or [Decimal(top) for top in guesses if top >= highest][:most]

    def _formulas(self, scales: list[Decimal]) -> Iterator[Formula]:
        total = self.weight_sum
        stated = sorted({shown.out_of for *_, shown in self._scored if shown.out_of})
        tops = [*sorted({Decimal(100), *stated[:_MOST_STATED_SCALES]}), _ONE]
        yield Formula()
        yield Formula(down=total)
        yield from (Formula(up=top, down=total * scale) for scale in scales for top in tops)
        yield from (Formula(down=scale) for scale in scales if total > 2)
        if total <= 2:
            yield Formula(up=Decimal(100))
        if all(option.shown_products is None for option in self.options):
            yield Formula(weighted=False)

    @cached_property
    def formula(self) -> Formula | None:
        """What the totals mean, or None where we have not understood the table."""
        if self.obstacle or self.weights_miss_100 or not self.weight_sum:
            return None
        if self.known_formula:
            return self.known_formula
        if not self._scored:
            return Formula(down=self.weight_sum)
        best = self._reading
        if not best.wrong or best.proven or self.declared:
            return best.formula
        if best.worst > self.tolerance:
            return self._formula_of_products()
        if not best.formula.weighted and self.weight_sum not in (1, 100):
            return None
        return None if self._may_be_plain_mean else best.formula

    @cached_property
    def _reading(self) -> _Fit:
        best = self._best_fit(self._scales(_SCALES, most=3))
        if best.wrong < len(self._scored):
            return best
        # No total bears the guess out, and some scale would come near almost any number.
        return self._best_fit(self._scales(_USUAL_SCALES, most=1))

    @property
    def _may_be_plain_mean(self) -> bool:
        plain_mean = Formula(weighted=False, down=Decimal(len(self.criteria)))
        if self.says_weighted or self._fit(plain_mean).wrong:
            return False
        # That a mean rounds to a single digit says nothing for it.
        means = ((plain_mean.total(scores, self.criteria), shown) for _, scores, shown in self._scored)
        return all(mean == shown.value or len(shown.value.as_tuple().digits) > 1 for mean, shown in means)

    def _formula_of_products(self) -> Formula | None:
        """A total at the foot of right products, with weights that make a whole, is their sum, unless rescaled."""
        if self.weight_sum not in (1, 100) or not all(option.adds_products for option, *_ in self._scored):
            return None
        formula = self._reading.formula
        for option, scores, shown in self._scored:
            products = sum((cell.right_product or Decimal(0) for cell in option.cells), Decimal(0))
            if any(cell.is_miscalculated for cell in option.cells) or formula.total(scores, self.criteria) != products:
                return None
            if any(abs(shown.value - products * factor) <= abs(products) * factor / 20 for factor in _RESCALINGS):
                return None
        return formula

    @property
    def why_not_judged(self) -> str:
        """Nothing, where every total was worked out and compared."""
        if self.weights_miss_100:
            return f"The weights add up to {spelt(self.weight_sum * 100)}%, not 100%."
        if self.obstacle or not self.weight_sum:
            return self.obstacle or "The weights are all zero."
        if self.formula is None and self._reading.worst > self.tolerance:
            return f"A total is more than {spelt(self.tolerance * 100)}% off under every reading of the table."
        if self.formula is None:
            return "The totals seem to leave the weights out."
        judged = {option for option, *_ in self._scored}
        if (option := next((option for option in self.options if option not in judged), None)) is None:
            return ""
        lack = "its total is not an exact number"
        if self.right_total(option) is None:
            lack = "a score is off the scale" if option.scores else "a score is not an exact number"
        return f"{option.quoted} was left out, since {lack}."

    def _best_fit(self, scales: list[Decimal]) -> _Fit:
        return min(map(self._fit, self._formulas(scales)), key=lambda fit: (fit.wrong, fit.error))

    def _fit(self, formula: Formula) -> _Fit:
        errors, right, distance = [], set(), Decimal(0)
        for option, scores, shown in self._scored:
            exact = formula.total(scores, self.criteria)
            if self._accepts(option, formula, exact):
                if _bears_out(shown, exact):
                    right.add(shown.value)
            else:
                errors.append(abs(shown.value - exact) / abs(exact) if exact else _ONE)
                # Ten times too much is as far off as a tenth.
                distance += abs(shown.value - exact) / max(abs(exact), abs(shown.value))
        return _Fit(formula, len(errors), len(right) > 1, distance, max(errors, default=Decimal(0)))

    def _accepts(self, option: Option, formula: Formula, exact: Decimal) -> bool:
        """A total that adds up the products as shown is as right as they are, and a wrong one has its own finding."""
        if (total := option.total) is None:
            return False
        products, leeway = option.shown_products, abs(exact) * self._leeway(option)
        if not formula.weighted:
            leeway += sum(map(_lost_in_rounding, option.cells, self.criteria)) * formula.up / formula.down
        nearest = min(max(total.value, exact - leeway), exact + leeway)
        return total.shows(nearest) or (products is not None and total.shows(products))

    def _leeway(self, option: Option) -> Decimal:
        """Percentages that miss 100 were rounded, and the total may come from the true ones. As a share of it."""
        weights = [criterion.weight for criterion in self.criteria]
        if self.weight_sum == 1 or not all(weight.percent for weight in weights) or not (scores := option.scores):
            return Decimal(0)
        mean = Formula(down=self.weight_sum).total(scores, self.criteria)
        spread = sum(_rounding(weight) * abs(score - mean) for weight, score in zip(weights, scores, strict=True))
        return spread / abs(mean) if mean else Decimal(0)

    def right_total(self, option: Option) -> Decimal | None:
        scores = option.scores
        if scores is None or self.formula is None or any(map(self.out_of_range, option.cells)):
            return None
        return self.formula.total(scores, self.criteria)

    def wrong_total(self, option: Option) -> Decimal | None:
        """The right total, where the table shows another."""
        exact = self.right_total(option)
        if exact is None or option.total is None or self.formula is None:
            return None
        return None if self._accepts(option, self.formula, exact) else exact

    @cached_property
    def is_proven(self) -> bool:
        """Whether one reading makes two different totals exactly right."""
        return bool(self._scored and self.weight_sum) and self._reading.proven and self._reading.formula.weighted

    @property
    def understood(self) -> bool:
        return self.formula is not None or self.weights_miss_100 or self.known_formula is not None

    @cached_property
    def ranking(self) -> list[tuple[Decimal, Option]]:
        """Every option by its right total, the best first; nothing unless all can be judged."""
        totals = [(total, option) for option in self.options if (total := self.right_total(option)) is not None]
        complete = len(totals) == len(self.options)
        return sorted(totals, key=lambda pair: pair[0], reverse=not self.lowest_wins) if complete else []

    @cached_property
    def new_winner(self) -> Option | None:
        """The option that the right totals put first, where the totals as shown do not."""
        shown = [option.total.value for option in self.options if option.total]
        if len(self.ranking) < 2 or len(shown) < len(self.options) or self.ranking[0][0] == self.ranking[1][0]:
            return None
        leader, best = self.ranking[0][1], min(shown) if self.lowest_wins else max(shown)
        return leader if leader.total and (leader.total.value != best or shown.count(best) > 1) else None

    def leader_over(self, option: Option) -> Option | None:
        """The best option by the right totals, where it beats this one. Totals that are shown alike are a tie."""
        total = self.right_total(option)
        if not self.ranking or total is None or total == self.ranking[0][0]:
            return None
        leader = self.ranking[0][1]
        shown_alike = leader.total and option.total and leader.total.value == option.total.value
        is_tie = shown_alike and self.wrong_total(leader) is None and self.wrong_total(option) is None
        return None if is_tie else leader

    def seems_best(self, option: Option) -> bool:
        """By the totals as they are shown."""
        shown = [one.total.value for one in self.options if one.total]
        return option.total is not None and option.total.value == (min(shown) if self.lowest_wins else max(shown))

    def misquoted(self, quote: Quote) -> Decimal | None:
        """The right total, where the quote gives another. One that copies a wrong cell waits for that to be mended."""
        exact, shown = self.right_total(quote.option), quote.option.total
        if exact is None or quote.total.shows(exact) or (shown and quote.total.shows(shown.value)):
            return None
        return exact

    def symbol(self) -> Symbol:
        options = [
            Symbol.of(option.name.text, SymbolKind.ITEM, option.span, option.name.span, "option")
            for option in self.options
        ]
        leader = f"leader: {excerpt(self.ranking[0][1].name.text, 40)}" if len(self.ranking) > 1 else ""
        title = self.grammar.title if self.grammar.marker == "table" else "Scoring matrix"
        return Symbol.of(title, SymbolKind.MATRIX, self.extent, self.header, leader, options)

    def decision(self, selected: Option | None = None) -> Decision | None:
        """By the right totals, whatever the table shows. With no selection, the best is the choice."""
        ranking = self.ranking
        if len(ranking) < 2:
            return None
        tied = selected is None and ranking[0][0] == ranking[1][0]
        chosen = selected or ranking[0][1]
        total = next(total for total, option in ranking if option is chosen)
        rival_total, rival = next(pair for pair in ranking if pair[1] is not chosen)
        margin = rival_total - total if self.lowest_wins else total - rival_total
        favoured = {one for total, one in ranking if total == ranking[0][0]}
        if selected and not self.leader_over(selected):
            favoured.add(selected)
        scores = tuple(
            Score(
                excerpt(one.name.text),
                total,
                chosen=one is chosen and not tied,
                written=excerpt(one.total.text) if one.total else "",
                is_wrong=self.wrong_total(one) is not None,
                favoured=one in favoured,
            )
            for total, one in ranking
        )
        choice, is_stated = "" if tied else excerpt(chosen.name.text), selected is not None
        return Decision(choice, margin, excerpt(rival.name.text), scores, is_stated, self.lowest_wins, matrix=self)

    def summary(self) -> Summary:
        why = self.why_not_judged if self.criteria else ""
        chosen = self.choice.option if self.choice else None
        decision = self.decision(chosen) or (Decision(excerpt(chosen.name.text)) if chosen else None)
        return Summary(self.header, decision=decision, unjudged=[Note(self.header, why)] if why else [])

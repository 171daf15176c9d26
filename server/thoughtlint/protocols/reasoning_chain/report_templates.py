"""The chain report and each of its stages, filled from the stages before."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import groupby
from string import ascii_lowercase

from thoughtlint.grammar.model import Grammar
from thoughtlint.protocols.reasoning_chain.numbers import numbers_of
from thoughtlint.protocols.reasoning_chain.stages import ADAPTER, MERGE, RESEARCH, Assumption, Stage
from thoughtlint.protocols.reasoning_chain.templates import input_hint
from thoughtlint.text.span import Value
from thoughtlint.text.tuples import NamedTuple
from thoughtlint.writing.catalogue import Template, slug
from thoughtlint.writing.drafts import choice, todo
from thoughtlint.writing.item_style import table_row

STATUS, FINAL_CLAIM, CONVERGENCE = "Validation status", "Final claim", "Convergence status"
TIER = "Validation tier"
VALUES = {
    STATUS: ("validated", "modified", "refuted", "early-exit"),
    CONVERGENCE: ("robust", "refinement-needed"),
    "Epistemic status": ("with-basis", "without-basis", "ungrounded"),
    "Severity": ("None", "Absorbed", "Requires Adaptation", "Breaks Constraint"),
    TIER: ("Full", "Fallback"),
}
INVENTORY_COLUMNS = ["ID", "Assumption", "Epistemic status", "Fragility", "Structural importance"]
BOLD_LABEL = "**{}:**"


class StageSpec(NamedTuple):
    title: str
    help: str
    needs: Sequence[str] = ()


# By their signs.
STAGES = {
    RESEARCH: StageSpec("Domain Research", "Gather the facts that the analyses will rest on."),
    "TA": StageSpec(
        "Tradeoff Analysis",
        "Score the options on weighted criteria, and see what would flip the ranking.",
        ["a decision matrix", "whether it has converged"],
    ),
    "AS": StageSpec(
        "Assumption Surfacing",
        "List the assumptions. Rate the fragility of those with a basis, and the structural importance of the rest.",
        ["an ID and an epistemic status for each assumption"],
    ),
    "AC": StageSpec(
        "Adversarial Cycle",
        "Attack the claim with counter-claims until none survives.",
        ["counter-claims and responses", "a validation status", "the final claim, if it stands"],
    ),
    "DF": StageSpec(
        "Downstream Forecasting",
        "Trace what the surviving claim, or the failure of an assumption, would affect.",
        ["its input", "each effect, with its severity"],
    ),
    "gate validation": StageSpec("Validation Gate", "End the chain at a refuted claim, and pass any other on."),
    "gate routing": StageSpec("Routing Gate", "Send with-basis assumptions to the forecast, and the rest past it."),
    "adapter synthesizing": StageSpec(
        "Synthesizing Adapter", "Restate the winning option as one claim.", ["the most calls of each analysis"]
    ),
    "adapter bifurcating": StageSpec(
        "Bifurcating Adapter", "Split one output into the inputs of two analyses.", ["the most calls of each analysis"]
    ),
    MERGE: StageSpec(
        "Output Merge", "Set the forecast beside the coverage gaps.", ["the gaps, by falling structural importance"]
    ),
}


def branches_of(sign: str) -> list[str]:
    return [branch.strip() for branch in sign.split("+")]


def title_of(grammar: Grammar, sign: str) -> str:
    """A team's grammar may have renamed an analysis."""
    return numbers_of(grammar).analyses.get(sign) or (STAGES[sign].title if sign in STAGES else sign.capitalize())


def table(header: list[str], rows: Sequence[list[str]]) -> str:
    return "\n".join([table_row(header), "|---" * len(header) + "|", *map(table_row, rows)])


class Bodies:
    """Writes what stands under the headings of stages that follow one another."""

    def __init__(
        self, label: str = BOLD_LABEL, claim: Value | None = None, ids: Sequence[str] = (), tier: str = ""
    ) -> None:
        """`ids` are those that the report cites. Each analysis repeats a `tier`."""
        self._ids = ids or ("A1", "A2", "A3")
        self._tier = tier
        self._label = label
        self._claim = claim
        self._assumptions: list[Assumption] = []
        self._last_analysis = ""

    def follow(self, stage: Stage) -> None:
        """Takes in what a stage that is already written passes on."""
        for analysis in stage.analyses:
            self._last_analysis, output = analysis.name, analysis.output
            if analysis.name == "AS":
                self._assumptions = list(output.inventory.by_id.values())
            elif output.has_status("early-exit"):
                self._claim = analysis.input.claim or self._claim
            elif analysis.name != "DF":
                self._claim = output.final_claim
        if stage.kind == ADAPTER:
            self._claim = stage.input.claim or self._claim

    def write(self, sign: str, following: Sequence[str] = ()) -> list[str]:
        """One body for each branch. `following` are the signs after it in the chain's shape."""
        bodies = ["\n\n".join(self._paragraphs(branch, following)) for branch in branches_of(sign)]
        if (last := branches_of(sign)[-1]).isupper():
            if self._tier:
                bodies = [f"{body}\n\n{self.field(TIER, self._tier)}" for body in bodies]
            self._last_analysis = last
            self._claim = self._claim if last in ("AS", "DF") else None
        return bodies

    def field(self, name: str, value: str) -> str:
        return f"{self._label.format(name)} {value}"

    def choice(self, name: str) -> str:
        return self.field(name, choice(VALUES[name]))

    def _claim_or(self, hint: str) -> str:
        return " ".join(self._claim.text.split()) if self._claim else todo(hint)

    def _paragraphs(self, sign: str, following: Sequence[str]) -> list[str]:
        match sign.split():
            case ["TA"]:
                return self._trade_off()
            case ["AS"]:
                cells = [todo("what is taken for granted"), choice(VALUES["Epistemic status"])]
                cells += [todo("with a basis: Low, Medium or High"), todo("with no basis: 1 to 10")]
                return [table(INVENTORY_COLUMNS, [[name, *cells] for name in self._ids])]
            case ["AC"]:
                return self._cycle()
            case ["DF"]:
                effects = [[todo("what is affected, and how"), choice(VALUES["Severity"])]] * 2
                summary = self.field("Forecast summary", todo("what must be done about it"))
                return [self._forecast_input(), table(["Node", "Severity"], effects), summary]
            case ["gate", "routing"]:
                return [todo("which assumptions go to the forecast, and which pass through")]
            case ["gate", *_]:
                return [todo("whether the chain goes on, and with which claim")]
            case ["adapter", *kind]:
                return self._adapter(following, forks=kind == ["bifurcating"])
            case ["merge"]:
                return [todo("what the forecast and the gaps mean together"), *self._gaps()]
        return [todo("the facts that were found, and their sources")]

    def _trade_off(self) -> list[str]:
        header = ["Option", *(f"{todo('criterion')} ({weight}%)" for weight in (50, 30, 20)), "Total"]
        row = [todo("option"), *[todo("score")] * 3, todo("total")]
        sensitivity = self.field("Sensitivity", todo("what would flip the ranking"))
        return [table(header, [row, row]), sensitivity, self.choice(CONVERGENCE)]

    def _cycle(self) -> list[str]:
        return [
            self.field("Claim", self._claim_or("the claim under attack")),
            self.field("Counter-claim", todo("the strongest case against it")),
            self.field("Response", todo("your answer")),
            self.choice(STATUS),
            self.field(FINAL_CLAIM, todo("the claim as it now stands; no such line if refuted or an early exit")),
        ]

    def _forecast_input(self) -> str:
        if self._last_analysis != "AS":
            return self.field("Decision", self._claim_or("the claim that survived, word for word"))
        ids = [found.id.text for found in self._assumptions if found.status == "with-basis"]
        return self.field("Assumptions", ", ".join(ids) or todo("the IDs of those that have a basis"))

    def _adapter(self, following: Sequence[str], *, forks: bool) -> list[str]:
        bounded = [sign for sign in branches_of(following[0]) if sign.isupper()] if following else []
        bounds = [f"{sign}: {todo('the most calls')}" for sign in bounded or (["AC", "DF"] if forks else ["AC"])]
        if forks:
            return [self.field("Max invocations", ", ".join(bounds)), todo("what each of the two analyses is given")]
        return [self.field("Max invocations", ", ".join(bounds)), self.field("Claim", todo("the winner, as one claim"))]

    def _gaps(self) -> Iterator[str]:
        gaps = sorted((found for found in self._assumptions if found.lacks_basis), key=lambda it: -(it.importance or 0))
        hint = todo("the IDs of those with no basis, the most important first")
        yield self.field("Coverage gaps", ", ".join(gap.id.text for gap in gaps) or hint)
        for importance, equal in groupby(gaps, key=lambda gap: gap.importance):
            tie = [gap.id.text for gap in equal]
            if importance is not None and len(tie) > 1:
                yield self.field("Tie group", ", ".join(tie))


def usual_heading(grammar: Grammar, sign: str, number: str = "") -> str:
    return f"## {f'Stage {number}: ' if number else ''}{title_of(grammar, sign)}"


def numbered(number: int, branches: int) -> list[str]:
    """Stages that run in parallel share a number."""
    return [f"{number}{ascii_lowercase[at % 26]}" for at in range(branches)] if branches > 1 else [str(number)]


def input_title(name: str) -> str:
    return name.replace("_", " ").capitalize()


def _report(grammar: Grammar, name: str) -> str:
    chain, bodies = numbers_of(grammar).chains[name], Bodies()
    parts = [f"# {todo('the question')}", bodies.field(chain.kind.capitalize(), name)]
    parts += [bodies.field(input_title(key), input_hint(grammar, key)) for key in chain.inputs or ["decision_context"]]
    parts += [usual_heading(grammar, RESEARCH), *bodies.write(RESEARCH)]
    for number, sign in enumerate(chain.stages, 1):
        written = bodies.write(sign, chain.stages[number:])
        for branch, mark, body in zip(branches_of(sign), numbered(number, len(written)), written, strict=True):
            parts += [usual_heading(grammar, branch, mark), body]
    return "\n\n".join(parts)


def _stage(grammar: Grammar, sign: str) -> str:
    return "\n\n".join([usual_heading(grammar, sign), *Bodies().write(sign)])


def report_templates(grammar: Grammar) -> Iterator[Template]:
    """Each named chain, and then each stage."""
    for name, chain in numbers_of(grammar).chains.items():
        summary = f"The {name} {chain.kind}: {' → '.join(chain.stages)}."
        yield Template(slug(name), name, summary, partial(_report, grammar, name), whole=True)
    for sign, spec in STAGES.items():
        yield Template(slug(spec.title), title_of(grammar, sign), spec.help, partial(_stage, grammar, sign))

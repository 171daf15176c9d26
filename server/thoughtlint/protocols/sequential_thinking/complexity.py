"""The verdict of a complexity assessment: its number, and the depth that it names."""

import re
from collections.abc import Iterator

from thoughtlint.grammar.model import Grammar
from thoughtlint.model.run import Phase
from thoughtlint.protocols.sequential_thinking.numbers import numbers_of
from thoughtlint.reading.body.placeholders import TODO
from thoughtlint.syntax.line import Kind, Line
from thoughtlint.text.patterns import lazy
from thoughtlint.text.span import Value
from thoughtlint.text.tuples import NamedTuple
from thoughtlint.text.values import first_number

_FIGURE = r"(?P<figure>-?\d{1,6}(?:[.,]\d{1,3})?)(?!\d)(?:[-–](?P<upper>\d{1,2})\b)?"
_OUT_OF_TEN = lazy(rf"(?<![\w.]){_FIGURE}[*_]{{0,3}}\s?(?:/|out of)\s?10\b")
_BARE = lazy(rf"(?:[:：(][\s*_]{{0,4}}|\brate \w{{1,8}} (?:as |at )?(?:an? )?){_FIGURE}(?![\w%]| [a-z])")
_SCALE = r"(?: ?\(1 ?(?:[-–]|to) ?10\))?"
_LINK = r"(?: (?:score|rating|level|of|is|at|about|as|a))*"
# A depth is named where it stands apart, and not in "no deep research" or "the standard library".
_BEFORE_DEPTH = r"(?:^|[→>(:,;=|—–]|\s-|\bso|\btherefore|\bneeds|\bcalls for|\d\.)[\s*_]{0,4}(?:(?:an?|the) )?"
_AFTER_DEPTH = r"(?=[*_]{0,3}(?:$|\s?[^\w\s-]| - | (?:thinking|reasoning|depth|mode|run|pass|protocol|response)\b))"
_FACTOR = r"(?:scope|ambiguity|dependenc(?:y|ies)|risk)"
_HIGH_FACTOR = lazy(
    rf"\b(?P<factor>{_FACTOR})(?:[*_ ]{{0,3}}(?:[:=|—–(]|is|are)[*_ ]{{0,4}}"
    rf"|[*_ ]{{0,3}}[:|](?:(?!{_FACTOR}|\blow\b|\bmedium\b).){{0,160}}?(?:[(\[|—–→]| -)[*_ ]{{0,3}})"
    r"(?:very )?high(?=[*_]{0,3}(?:$|[)\].,;:]| [-—–(|]))",
    re.I,
)
_DEPTH_LABELS = ("depth", "mode", "level", "thinking", "thinkingrequired", "thinkingdepth")


def depth_of(grammar: Grammar, complexity: float | None) -> str:
    depths = numbers_of(grammar).depths
    if complexity is None:
        return "standard"
    return str(next((name for name, depth in depths.items() if complexity <= depth.up_to), list(depths)[-1]))


def highest_complexity(grammar: Grammar) -> int:
    return int(max(depth.up_to for depth in numbers_of(grammar).depths.values()))


class _Rating(NamedTuple):
    likelihood: tuple[bool, ...]
    line: Line
    match: re.Match[str]


def read_verdict(phase: Phase) -> None:
    """Fills the phase's values `complexity`, `verdict` (its whole line) and `depth` (by its name in the grammar)."""
    lines = [line for line in phase.passage.lines if line.kind is not Kind.FENCED] if phase.passage else []
    field = phase.fields.get("Assessment")
    verdict_lines = [line for line in lines if field and field.unit and field.unit.origin is line]
    rating = max(reversed([*_ratings(phase.grammar, lines, verdict_lines)]), key=lambda r: r.likelihood, default=None)
    labelled = [line for line in lines if line.label and line.label.key in _DEPTH_LABELS]
    places = [*([rating.line] if rating else []), *verdict_lines, *labelled]
    depth = next(filter(None, (_named_depth(phase.grammar, line) for line in places)), None)
    if depth:
        phase.values["depth"] = depth
    if rating is None:
        return
    # Of a range, the end that fits the depth is meant.
    upper = first_number(rating.match["upper"] or "")
    end = "upper" if upper and depth and depth_of(phase.grammar, upper) == depth.text else "figure"
    phase.values["complexity"] = rating.line.value(*rating.match.span(end))
    phase.values["verdict"] = rating.line.value(len(rating.line.margin))


def high_factors(phase: Phase) -> Iterator[Value]:
    """The name of each factor that is marked high. High clarity or confidence makes no task harder."""
    for line in phase.passage.lines if phase.passage else ():
        if line.kind is not Kind.FENCED and (match := _HIGH_FACTOR.search(line.text)):
            yield line.value(*match.span("factor"))


def _ratings(grammar: Grammar, lines: list[Line], verdict_lines: list[Line]) -> Iterator[_Rating]:
    """A factor's `Risk: 3/10`, or a complexity in passing, counts only where nothing else rates the task."""
    names = "|".join(map(re.escape, grammar.words["complexity"]))
    named = re.compile(rf"(?:{names}){_LINK}{_SCALE}(?:[\s*_:：=|(~—–]|-\s){{0,8}}{_FIGURE}", re.I)
    for line in lines:
        on_verdict, is_factor = line in verdict_lines, bool(line.bullet or line.cells)
        if match := named.search(line.text):
            in_passing = len(line.text[: match.start()].split()) > 3
            yield _Rating((on_verdict, not line.bullet, True, not in_passing), line, match)
        elif (match := _OUT_OF_TEN.search(line.text)) and (on_verdict or not is_factor):
            yield _Rating((on_verdict, True, False, True), line, match)
        elif (match := _BARE.search(line.text)) and (on_verdict or match[0].startswith("rate")):
            yield _Rating((False, False, False, on_verdict), line, match)


def _named_depth(grammar: Grammar, line: Line) -> Value | None:
    names = "|".join(map(re.escape, [*numbers_of(grammar).depths, "direct"]))
    text = TODO.sub(lambda todo: "?" * len(todo[0]), line.text)
    matches = re.finditer(rf"{_BEFORE_DEPTH}((?a:{names})){_AFTER_DEPTH}", text, re.I)
    named = {match[1].lower().replace("direct", "none"): match for match in matches}
    if len(named) != 1:
        return None
    [(name, match)] = named.items()
    return Value(name, line.part(*match.span(1)))

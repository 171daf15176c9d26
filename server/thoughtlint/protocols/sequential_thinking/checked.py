"""Which requirements VALIDATE checks, and those that a document states in its own text."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache

from thoughtlint.model.context import Requirement
from thoughtlint.model.items import Form, Item
from thoughtlint.model.run import Phase
from thoughtlint.protocols.sequential_thinking.validation import CHECKS
from thoughtlint.reading.body.citations import named_numbers
from thoughtlint.reading.body.placeholders import TODO
from thoughtlint.syntax.line import Kind, Line
from thoughtlint.text.overlap import StemIndex
from thoughtlint.text.patterns import lazy
from thoughtlint.text.tuples import NamedTuple
from thoughtlint.text.words import mentions, share, stems

_ID = lazy(r"(?:\b|(?=§))(?=((?:[a-z]{1,8}(?:-[a-z]{1,8})?-?|§)\d{1,6}(?:\.\d{1,3})?)(?!\w|\.\d))")
_STATED_ID = lazy(r"(?:\b(?:REQ|FR|NFR|AC|R)-?|§)\d{1,4}(?:\.\d{1,3})?\b")
_SPEAKS_OF_THEM = (
    "requirement*",
    "requires",
    "criteria",
    "spec says",
    "spec asks",
    "spec lists",
    "spec:",
    "constraints",
)
_SET_ASIDE = ("out of scope", "not in scope", "defer*", "dropped", "withdrawn", "optional", "later", "not apply", "n/a")
_BY_PLACE = frozenset({"requirement", "req", "r"})


class InText(Requirement):
    """One that the document's own text lists by ID. It is asked for only where the checks go by such IDs."""

    __slots__ = ()


class Unchecked(NamedTuple):
    requirement: Requirement
    may_be_paraphrased: bool


@lru_cache(maxsize=8)  # Each keystroke further down asks again.
def requirements_in_text(lines: tuple[Line, ...]) -> tuple[Requirement, ...]:
    """The IDs in a line that speaks of requirements, and in the list or table under it."""
    found: dict[str, Requirement] = {}
    is_open = False
    for line in lines:
        if line.kind is Kind.FENCED or not line.text.strip():
            continue
        is_listed = bool(line.bullet or line.cells or _STATED_ID.match(line.content.lstrip("*")))
        is_open = mentions(line.text, _SPEAKS_OF_THEM) or (is_open and (is_listed or line.text.startswith("|")))
        if is_open and not mentions(line.text, _SET_ASIDE):
            for requirement in _stated_on(line.text.replace("*", "")):
                found.setdefault(requirement.id, requirement)
    series = Counter(map(_series_of, found))
    return tuple(requirement for name, requirement in found.items() if series[_series_of(name)] > 1)


def _stated_on(text: str) -> Iterator[Requirement]:
    """Its words follow an ID, unless that closes them in brackets: `local times (§2)`."""
    names, parts = _STATED_ID.findall(text), _STATED_ID.split(text)
    for name, before, after in zip(names, parts, parts[1:], strict=False):
        own = before.rpartition(")")[2] if before.endswith("(") and before.strip("-( ") else after
        yield InText(name, own.strip(" ():.,;|–—-").removeprefix("and ").removesuffix(" and"))


def unchecked(requirements: tuple[Requirement, ...], phases: list[Phase]) -> list[Unchecked]:
    text = "\n".join(phase.text for phase in phases)
    checks = [check for phase in phases for check in phase.items(CHECKS)]
    index = StemIndex(stems(check.text) for check in checks)
    named = set(_ID.findall(text.lower()))
    series = set(map(_series_of, named))
    numbers = {name: named_numbers(text, frozenset({name})) for name in series & _all_series(requirements)}
    used: set[int] = set()
    left: dict[int, Requirement] = {}
    for place, requirement in enumerate(requirements, 1):
        own = _series_of(requirement.id)
        number = requirement.id[len(own) :].lstrip("-0")
        if requirement.id.lower() in named or number in numbers.get(own, ()):
            continue
        if isinstance(requirement, InText) and own not in series:
            continue
        wanted = stems(requirement.text)
        at = next((at for at in index.places_near(wanted) if _restates(index.texts[at], wanted, own in series)), None)
        if at is None:
            left[place] = requirement
        else:
            used.add(at)
    ids = {requirement.id.lower() for requirement in requirements}
    spare = [check for at, check in enumerate(checks) if at not in used and _is_nameless(check, ids)]
    # `R2` is the second of a list that has no IDs, unless the numbers run past its end.
    places = {int(number) for check in spare for number in named_numbers(check.text, _BY_PLACE)}
    if places and max(places) <= len(requirements):
        left = {place: requirement for place, requirement in left.items() if requirement.id or place not in places}
        spare = [check for check in spare if not named_numbers(check.text, _BY_PLACE)]
    has_room, spoken_of = len(spare) >= len(left), stems("\n".join(check.text for check in spare))
    # Where the checks go by IDs, one with none must at least share a word with the requirement.
    return [
        Unchecked(r, has_room and (_series_of(r.id) not in series or not spoken_of.isdisjoint(stems(r.text))))
        for r in left.values()
    ]


def _restates(check: set[str], wanted: set[str], goes_by_ids: bool) -> bool:
    if goes_by_ids:
        return share(wanted, check) >= 0.9
    return share(wanted, check) >= 0.5 or share(check, wanted) >= 0.6


def _is_nameless(check: Item, ids: set[str]) -> bool:
    is_written = check.form is not Form.INLINE and bool(stems(TODO.sub("", check.title)))
    return is_written and ids.isdisjoint(_ID.findall(check.text.lower()))


def _all_series(requirements: tuple[Requirement, ...]) -> set[str]:
    return {_series_of(requirement.id) for requirement in requirements if requirement.id}


def _series_of(name: str) -> str:
    return name.lower().rstrip("0123456789.").rstrip("-")

"""Whether anything answers a failed check, and whether a requirement is checked."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator
from functools import cached_property
from itertools import chain

from thoughtlint.model.context import Requirement
from thoughtlint.model.items import Item, Mark
from thoughtlint.model.run import Phase, Run
from thoughtlint.protocols.sequential_thinking.validation import CHECKS, is_failure, remark_of, subject_of
from thoughtlint.reading.body.placeholders import TODO, has_placeholder
from thoughtlint.text.overlap import StemIndex
from thoughtlint.text.patterns import lazy
from thoughtlint.text.words import clauses, find_phrase, is_english, mentions, sentences, share, stems, words

_ARROW = lazy(r"→|[-=]>")
_PAUSE = lazy(r"\s(?:[—–-]|[-=]>|→|\|)\s|[():]")
_OWN_ID = lazy(r"\b\w+-\d+\b")
_REQUIREMENT_ID = lazy(r"\b(?=([a-z]{1,8}(?:-[a-z]{1,8})?-?\d{1,6}(?:\.\d{1,3})?)(?!\w|\.\d))")
_RESOLUTION = ("resol*", "remed*", "fix*", "action*", "adding", "mitigation*")


def is_unwritten(plan: Phase) -> bool:
    """Whether it is still its template, and so may yet take up anything."""
    if not plan.judged:
        return True
    return has_placeholder(plan.text) and all(w.isdigit() or w == "plan" for w in words(TODO.sub("", plan.text)))


def open_failures(run: Run) -> Iterator[Item]:
    """The failed checks that have no remedy beside them, in a later pass or in the plan."""
    failures = [(at, check) for at, p in enumerate(run.phases) for check in p.items(CHECKS) if is_failure(check)]
    if not failures:
        return
    english = is_english("\n".join(phase.text for phase in run.phases))
    sequel = _Sequel(run)
    for at, check in failures:
        if not _has_remedy(check, run.grammar.words, english=english) and not sequel.takes_up(check, at):
            yield check


def _has_remedy(check: Item, known: dict[str, tuple[str, ...]], *, english: bool) -> bool:
    remark = remark_of(check)
    if not words(remark):
        return False
    if has_placeholder(remark) or not english or not is_english(remark):
        return True
    if any(_is_remedy(clause, known) for clause in clauses(_PAUSE.sub("; ", remark))):
        return True
    # What an arrow points to is an answer, unless it only says again that the check fails.
    pointed = _ARROW.split(remark)[1:]
    return bool(pointed) and bool(words(pointed[-1])) and not mentions(pointed[-1], known["negation"])


def _is_remedy(clause: str, known: dict[str, tuple[str, ...]]) -> bool:
    remedy, denial = find_phrase(clause, known["remedy"]), find_phrase(clause, known["negation"])
    if denial:
        return remedy is not None and remedy.start() < denial.start()
    return remedy is not None or mentions(clause, known["intent"]) or _is_order(clause, known)


def _is_order(clause: str, known: dict[str, tuple[str, ...]]) -> bool:
    verb, after, *_ = *words(clause), "", ""
    is_inflected = verb.endswith(("s", "ed")) and not verb.endswith("ss")
    return after in known["object"] and verb not in known["no_verb"] and not is_inflected


class _Said:
    """Texts in their order, each with the place where it stands."""

    def __init__(self, texts: list[tuple[int, set[str]]]) -> None:
        self.places = [place for place, _ in texts]
        self.index = StemIndex(terms for _, terms in texts)

    def after(self, place: int, wanted: set[str]) -> Iterator[set[str]]:
        """Those that share a word with `wanted`."""
        return self.index.near(wanted, bisect_right(self.places, place))


class _Sequel:
    """What a run says after each of its VALIDATE phases. A place is that of a phase in the run."""

    def __init__(self, run: Run) -> None:
        self.phases = run.phases
        self.passes = [(at, phase) for at, phase in enumerate(run.phases) if CHECKS in phase.spec.lists]
        self.others = [(at, phase) for at, phase in enumerate(run.phases) if CHECKS not in phase.spec.lists]
        self.last_unwritten = max((at for at, phase in self.passes if phase.placeholders), default=-1)
        self._own: dict[int, tuple[set[str], _Said]] = {}

    @cached_property
    def first_uses(self) -> dict[str, int]:
        return {stem: at for at, phase in reversed(self.others) for stem in stems(phase.text)}

    @cached_property
    def rechecks(self) -> _Said:
        return _Said([(at, stems(check.text)) for at, phase in self.passes for check in phase.items(CHECKS)])

    @cached_property
    def statements(self) -> _Said:
        texts = []
        for at, phase in self.others:
            listed = [item.text for found in phase.lists.values() for item in found.items]
            texts += [(at, _terms(text)) for text in (*listed, *sentences(phase.text))]
        return _Said(texts)

    def _within(self, place: int) -> tuple[set[str], _Said]:
        """The words of a VALIDATE's passed checks, and its lines that speak of mending something, by offset."""
        if place not in self._own:
            phase = self.phases[place]
            passed = stems("\n".join(check.text for check in phase.items(CHECKS) if check.mark is Mark.PASS))
            units = (unit for unit in phase.units if not unit.mark and mentions(unit.text, _RESOLUTION))
            self._own[place] = passed, _Said([(unit.span.start, _terms(unit.text)) for unit in units])
        return self._own[place]

    def takes_up(self, check: Item, place: int) -> bool:
        wanted = stems(subject_of(check))
        if not wanted or place < self.last_unwritten:
            return True
        passed, resolutions = self._within(place)
        # Words that the run used before the check failed show nothing.
        fresh = {stem for stem in wanted - passed if self.first_uses.get(stem, place) >= place}
        # A later VALIDATE speaks for the check, whether it then passes or fails.
        if any(fresh & again or share(wanted, again) >= 0.4 for again in self.rechecks.after(place, wanted)):
            return True
        name = {f"{check.prefix}-{check.numbers[0]}".lower()} if check.prefix else set()
        near = chain(resolutions.after(check.extent.end, wanted | name), self.statements.after(place, wanted | name))
        telling = fresh | name
        return any(telling & terms or _holds_most(terms, wanted) for terms in near)


def _holds_most(terms: set[str], wanted: set[str]) -> bool:
    return share(wanted, terms) >= 0.5 and len(wanted & terms) >= min(len(wanted), 2)


def _terms(text: str) -> set[str]:
    return stems(text) | set(_OWN_ID.findall(text.lower()))


def unchecked(requirements: tuple[Requirement, ...], phases: list[Phase]) -> Iterator[Requirement]:
    text = "\n".join(phase.text for phase in phases)
    checks = StemIndex(stems(check.text) for phase in phases for check in phase.items(CHECKS))
    named = set(_REQUIREMENT_ID.findall(text.lower()))
    series = set(map(_series_of, named))
    for requirement in requirements:
        if requirement.id.lower() in named:
            continue
        wanted = stems(requirement.text)
        near = checks.near(wanted)
        if requirement.id and _series_of(requirement.id) in series:
            # Where the checks go by IDs, shared words are not enough.
            is_checked = any(share(wanted, check) >= 0.9 for check in near)
        else:
            is_checked = any(share(wanted, check) >= 0.5 or share(check, wanted) >= 0.6 for check in near)
        if not is_checked:
            yield requirement


def _series_of(name: str) -> str:
    return name.lower().rstrip("0123456789.")

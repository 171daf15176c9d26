"""Whether anything answers a failed check, and whether a requirement is checked."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cached_property

from thoughtlint.reading.body.placeholders import TODO, has_placeholder
from thoughtlint.reading.model import Item, Mark, Phase, Requirement, Run
from thoughtlint.reading.protocols.sequential.validation import CHECKS, MOST_COMPARED, is_failure, remark_of, subject_of
from thoughtlint.text.patterns import lazy
from thoughtlint.text.words import clauses, find_phrase, is_english, mentions, sentences, share, stems, words

_ARROW = lazy(r"→|[-=]>")
_PAUSE = lazy(r"\s(?:[—–-]|[-=]>|→|\|)\s|[():]")
_OWN_ID = lazy(r"\b\w+-\d+\b")
_REQUIREMENT_ID = lazy(r"\b[a-z]{1,8}(?:-[a-z]{1,8})?-?\d{1,6}(?:\.\d{1,3})?(?!\w|\.\d)")
_RESOLUTION = ("resol*", "remed*", "fix*", "action*", "adding", "mitigation*")
_MOST_PASSES = 12  # Each VALIDATE is compared with all that follows it.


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
    places = sorted({at for at, _ in failures})[-_MOST_PASSES:]
    sequels = {at: _Sequel(run, at) for at in places}
    for at, check in [failure for failure in failures if failure[0] in sequels][:MOST_COMPARED]:
        if not _has_remedy(check, run.grammar.words, english=english) and not sequels[at].takes_up(check):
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


class _Sequel:
    """What a run says after one of its VALIDATE phases."""

    def __init__(self, run: Run, place: int) -> None:
        self.run = run
        self.place = place
        self.phase = run.phases[place]

    @cached_property
    def familiar(self) -> set[str]:
        """Words that the run used before the check failed, which therefore show nothing."""
        earlier = [phase.text for phase in self.run.phases[: self.place] if phase.spec is not self.phase.spec]
        passed = [check.text for check in self.phase.items(CHECKS) if check.mark is Mark.PASS]
        return stems("\n".join([*earlier, *passed]))

    @cached_property
    def passes(self) -> list[Phase]:
        return [phase for phase in self.run.phases[self.place + 1 :] if phase.spec is self.phase.spec]

    @cached_property
    def rechecks(self) -> list[set[str]]:
        return [stems(check.text) for phase in self.passes for check in phase.items(CHECKS)]

    @cached_property
    def statements(self) -> list[set[str]]:
        later = [phase for phase in self.run.phases[self.place + 1 :] if phase.spec is not self.phase.spec]
        texts = [item.text for phase in later for found in phase.lists.values() for item in found.items]
        texts += [sentence for phase in later for sentence in sentences(phase.text)]
        return [_terms(text) for text in texts]

    @cached_property
    def resolutions(self) -> list[tuple[Item, set[str]]]:
        """Lines of the same VALIDATE that speak of mending something."""
        units = (unit for unit in self.phase.units if not unit.mark and mentions(unit.text, _RESOLUTION))
        return [(unit, _terms(unit.text)) for unit in units]

    def takes_up(self, check: Item) -> bool:
        wanted = stems(subject_of(check))
        if not wanted or any(phase.placeholders for phase in self.passes):
            return True
        # A later VALIDATE speaks for the check, whether it then passes or fails.
        if any((wanted & again) - self.familiar or share(wanted, again) >= 0.4 for again in self.rechecks):
            return True
        name = f"{check.prefix}-{check.numbers[0]}".lower() if check.prefix else ""
        below = [terms for unit, terms in self.resolutions if unit.span.start > check.extent.end]
        near = [terms for terms in (*below, *self.statements) if name in terms or not wanted.isdisjoint(terms)]
        return any(name in terms or self._speaks_of(wanted, terms) for terms in near)

    def _speaks_of(self, wanted: set[str], terms: set[str]) -> bool:
        shared = wanted & terms
        return bool(shared - self.familiar) or (share(wanted, shared) >= 0.5 and len(shared) >= min(len(wanted), 2))


def _terms(text: str) -> set[str]:
    return stems(text) | set(_OWN_ID.findall(text.lower()))


def unchecked(requirements: tuple[Requirement, ...], phases: list[Phase]) -> Iterator[Requirement]:
    text = "\n".join(phase.text for phase in phases)
    checks = [stems(check.text) for phase in phases for check in phase.items(CHECKS)]
    named = set(_REQUIREMENT_ID.findall(text.lower()))
    unnamed = [requirement for requirement in requirements if requirement.id.lower() not in named]
    for requirement in unnamed[:MOST_COMPARED]:
        if requirement.id and re.search(rf"\b{re.escape(requirement.id)}(?!\w|\.\d)", text, re.I):
            continue
        wanted = stems(requirement.text)
        if requirement.id and requirement.id.rstrip("0123456789.") in text:
            # Where the checks go by IDs, shared words are not enough.
            is_checked = any(share(wanted, check) >= 0.9 for check in checks)
        else:
            is_checked = any(share(wanted, check) >= 0.5 or share(check, wanted) >= 0.6 for check in checks)
        if not is_checked:
            yield requirement

"""Whether anything answers a failed check or a contradiction."""

from bisect import bisect_right
from collections.abc import Iterator
from functools import cached_property
from itertools import chain
from weakref import WeakKeyDictionary

from thoughtlint.model.items import Form, Item, Mark
from thoughtlint.model.run import Phase, Run
from thoughtlint.protocols.sequential_thinking.validation import (
    CHECKS,
    EDGE_CASES,
    contradiction_text,
    contradictions_in,
    is_failure,
    remark_of,
    remedy_head,
    subject_of,
)
from thoughtlint.reading.body.placeholders import TODO, has_placeholder
from thoughtlint.reading.body.units import is_listed, lines_of
from thoughtlint.text.overlap import StemIndex
from thoughtlint.text.patterns import lazy
from thoughtlint.text.tuples import NamedTuple
from thoughtlint.text.words import clauses, find_phrase, is_english, mentions, sentences, share, stems, words

_ARROW = lazy(r"→|[-=]>")
_PAUSE = lazy(r"\s(?:[—–-]|[-=]>|→|\|)\s|[():]")
_ID = lazy(r"(?:\b(?:([A-Z]{1,8})-?|(?i:check|requirement) #?)|#|§ ?)(\d{1,6})\b")
_PASSES_NOW = lazy(r"[✓✔✅]\W{0,3}$")
_SHORT_SUBJECT = 3  # In words that carry meaning.
_Words = dict[str, tuple[str, ...]]
# Any plan may have one of these, or a number, in common with a check.
_COMMONPLACE = "work need support make keep allow handle run add new one two user system data time case set spec"
_RESOLUTION = ("resol*", "remed*", "fix*", "action*", "adding", "mitigation*")


def is_unwritten(plan: Phase) -> bool:
    """Whether it is still its template, and so may yet take up anything."""
    if not plan.judged:
        return True
    return has_placeholder(plan.text) and all(w.isdigit() or w == "plan" for w in words(TODO.sub("", plan.text)))


class OpenFailure(NamedTuple):
    item: Item
    subject: str
    is_contradiction: bool
    may_be_paraphrased: bool = False  # Something later could be its remedy, in other words.


def open_failures(run: Run) -> list[OpenFailure]:
    """The failed checks and contradictions that have no remedy beside them, under them, in a later pass or the plan."""
    passes = [(at, phase) for at, phase in enumerate(run.phases) if CHECKS in phase.spec.lists]
    faults = [(at, phase, found) for at, phase in passes if (found := _faults_in(phase))]
    if not faults:
        return []
    known, english = run.grammar.words, is_english("\n".join(phase.text for phase in run.phases))
    sequel, left = _Sequel(run), []
    for at, phase, found in faults:
        lines = _RemedyLines(phase, found)
        bare = [f for f in found if not _has_remedy(f, known, english=english) and not lines.takes_up(f)]
        bare = [fault for fault in bare if not sequel.takes_up(fault, at, lines.names.get(fault.item, set()))]
        if len(bare) > lines.spare:
            restates = sum(fault.item.form is Form.INLINE for fault in bare) <= _spare_failures(found)
            left += [f._replace(may_be_paraphrased=_is_in_doubt(f, sequel, at, restates=restates)) for f in bare]
    has_room = bool(left) and sequel.spare_steps(left) >= len(left)
    return [fault._replace(may_be_paraphrased=True) for fault in left] if has_room else left


def _spare_failures(faults: list[OpenFailure]) -> int:
    """The failed checks that a line of missing requirements does not name, and so may give in other words."""
    origins = {fault.item.origin for fault in faults if fault.item.form is Form.INLINE}
    listed = stems("\n".join(origin.text for origin in origins))
    checks = (fault for fault in faults if fault.item.form is not Form.INLINE and not fault.is_contradiction)
    return sum(listed.isdisjoint(stems(fault.subject)) for fault in checks)


def _is_in_doubt(fault: OpenFailure, sequel: "_Sequel", place: int, *, restates: bool) -> bool:
    if restates and fault.item.form is Form.INLINE:
        return True
    if mentions(fault.item.text, ("unresolved", "not resolved", "still open", "left open")):
        return False
    if fault.is_contradiction and len(sentences(fault.subject)) > 1:
        return True  # Its second sentence may settle it.
    return not sequel.repeats(fault) and sequel.takes_up(fault, place, set(), loosely=True)


# An edit anywhere in a run asks again for those of all its phases.
_faults: WeakKeyDictionary[Phase, list[OpenFailure]] = WeakKeyDictionary()


def _faults_in(phase: Phase) -> list[OpenFailure]:
    if phase not in _faults:
        _faults[phase] = _read_faults(phase)
    return list(_faults[phase])


def _read_faults(phase: Phase) -> list[OpenFailure]:
    failed = [OpenFailure(check, subject_of(check), False) for check in phase.items(CHECKS) if is_failure(check)]
    return failed + [OpenFailure(item, contradiction_text(item, phase), True) for item in contradictions_in(phase)]


def _has_remedy(fault: OpenFailure, known: _Words, *, english: bool) -> bool:
    remark = fault.subject if fault.is_contradiction else remark_of(fault.item)
    if not words(remark):
        return False
    if has_placeholder(remark) or not english or not is_english(remark):
        return True
    if fault.is_contradiction:
        pointed = _ARROW.split(remark)[1:]
        return mentions(remark.replace("not resolved", ""), known["settled"]) or (
            bool(pointed) and not _is_idle(pointed[-1], "", known)
        )
    if _is_idle(remark, fault.subject, known):
        return False
    if _PASSES_NOW.search(fault.item.text):
        return True
    parts = clauses(_PAUSE.sub("; ", remark))
    if any(_is_remedy(clause, known) or _is_dismissal(clause, known) for clause in parts):
        return True
    # What an arrow points to is an answer, unless it only says again that the check fails.
    pointed = _ARROW.split(remark)[1:]
    return bool(pointed) and not mentions(pointed[-1], known["negation"]) and not _is_idle(pointed[-1], "", known)


def _is_idle(text: str, subject: str, known: _Words) -> bool:
    """Whether it only repeats the failure, or says to ignore it and gives no reason."""
    written, pasted = f" {' '.join(words(text))} ", f" {' '.join(words(subject))} "
    rest = [word for word in written.replace(pasted, " ").split() if word not in known["idle"] and not _is_id(word)]
    if mentions(text, known["dismissal"]):
        return stems(" ".join(word for word in rest if not mentions(word, known["dismissal"]))) <= stems(subject)
    return not rest and (pasted in written or not written.strip())


def _is_id(word: str) -> bool:
    return word[-1].isdigit() and len(word) <= 4


def _is_dismissal(clause: str, known: _Words) -> bool:
    """`Ignore it, as the network is private`, and not `the server ignores it`."""
    first = next((word for word in words(clause) if word not in known["idle"]), "")
    return mentions(first, known["dismissal"]) and not first.endswith(("s", "ed"))


def _is_remedy(clause: str, known: _Words) -> bool:
    remedy, denial = find_phrase(clause, known["remedy"]), find_phrase(clause, known["negation"])
    if denial:
        return remedy is not None and remedy.start() < denial.start()
    return remedy is not None or mentions(clause, known["intent"]) or _is_order(clause, known)


def _is_order(clause: str, known: _Words) -> bool:
    verb, after, *_ = *words(clause), "", ""
    is_inflected = verb.endswith(("s", "ed")) and not verb.endswith("ss")
    return after in known["object"] and verb not in known["no_verb"] and not is_inflected


class _Said:
    """Texts in their order, each with the place where it stands."""

    def __init__(self, texts: list[tuple[int, str]]) -> None:
        self.places = [place for place, _ in texts]
        self.texts = [text for _, text in texts]
        self.index = StemIndex(map(_terms, self.texts))

    def after(self, place: int, wanted: set[str]) -> Iterator[tuple[set[str], str]]:
        """Those that share a word with `wanted`, as terms and as written."""
        for at in self.index.places_near(wanted, bisect_right(self.places, place)):
            yield self.index.texts[at], self.texts[at]


class _RemedyLines:
    """The lines of a VALIDATE that mend its checks: `Resolving 4: …`, or a list under `Resolutions:`."""

    def __init__(self, phase: Phase, faults: list[OpenFailure]) -> None:
        checks = phase.items(CHECKS)
        self.names = {check: _names_of(check, place) for place, check in enumerate(checks, 1)}
        self._named: set[str] = set()
        self.spare = 0  # Those that name no check, and so answer the failures in turn.
        subjects = stems("\n".join(fault.subject for fault in faults))
        for target, remedy in _remedy_lines(phase):
            if _is_idle(remedy, "", phase.grammar.words):
                continue
            named = _ids_in(target) or {f"check-{number}" for number in words(target) if number.isdecimal()}
            self._named |= named
            self.spare += not named and subjects.isdisjoint(stems(f"{target} {remedy}"))

    def takes_up(self, fault: OpenFailure) -> bool:
        return not self._named.isdisjoint(self.names.get(fault.item, ()))


def _remedy_lines(phase: Phase) -> Iterator[tuple[str, str]]:
    """What each says that it mends, and how."""
    items = (*phase.items(CHECKS), *phase.items(EDGE_CASES))
    starts = {item.span.start for item in items}
    details = {line for item in items for line in lines_of(item)[1:]}
    first = next((check.span.start for check in phase.items(CHECKS) if is_failure(check)), phase.extent.end)
    is_under_caption = False
    for unit in phase.units:
        head = remedy_head(unit)
        if unit.origin in details and not (head and any(map(str.isdigit, head["target"]))):
            continue
        if head and unit.span.start not in starts:
            remedy = head.string[head.end() :]
            is_under_caption = not words(remedy)
            yield head["target"], remedy or (unit.text.partition("\n")[2] if words(head["target"]) else "")
        elif is_under_caption and is_listed(unit) and not is_failure(unit):
            yield f"{unit.prefix}{unit.numbers[0]}" if unit.prefix and unit.numbers else "", unit.title
        else:
            is_under_caption = False
            if unit.span.start not in starts and unit.span.start > first and _mends(unit, phase.grammar.words):
                yield " ".join(match[0] for match in _ID.finditer(unit.text)), unit.text


def _mends(unit: Item, known: _Words) -> bool:
    is_other_part = mentions(unit.text[:30], ("missing", "contradiction*", "edge"))
    return not is_other_part and mentions(unit.text, known["mending"]) and not mentions(unit.text, ("not", "nothing"))


def _names_of(check: Item, place: int) -> set[str]:
    """`R4` goes by that, and by `check 4`. One with no number has that of its place."""
    own = _ids_in(f"{check.prefix}{check.numbers[0]}" if check.prefix and check.numbers else check.title[:12])
    numbers = [name.rpartition("-")[2] for name in own] or check.numbers or [str(place)]
    return own | {f"check-{number}" for number in numbers}


def _ids_in(text: str) -> set[str]:
    return {f"{match[1] or 'check'}-{int(match[2])}".lower() for match in _ID.finditer(text)}


class _Sequel:
    """What a run says after each of its VALIDATE phases. A place is that of a phase in the run."""

    def __init__(self, run: Run) -> None:
        self.phases, self.known = run.phases, run.grammar.words
        self.passes = [(at, phase) for at, phase in enumerate(run.phases) if CHECKS in phase.spec.lists]
        self.others = [(at, phase) for at, phase in enumerate(run.phases) if CHECKS not in phase.spec.lists]
        self.last_unwritten = max((at for at, phase in self.passes if phase.placeholders), default=-1)
        self._own: dict[int, tuple[set[str], _Said]] = {}

    @cached_property
    def first_uses(self) -> dict[str, int]:
        return {stem: at for at, phase in reversed(self.others) for stem in stems(phase.text)}

    @cached_property
    def rechecks(self) -> _Said:
        return _Said([(at, check.text) for at, phase in self.passes for check in phase.items(CHECKS)])

    @cached_property
    def statements(self) -> _Said:
        texts = []
        for at, phase in self.others:
            listed = [item.text for found in phase.lists.values() for item in found.items]
            texts += [(at, text) for text in (*listed, *sentences(phase.text))]
        return _Said(texts)

    def _within(self, place: int) -> tuple[set[str], _Said]:
        """The words of a VALIDATE's passed checks, and its lines that speak of mending something, by offset."""
        if place not in self._own:
            phase = self.phases[place]
            passed = stems("\n".join(check.text for check in phase.items(CHECKS) if check.mark is Mark.PASS))
            texts = [(u.span.start, u.text) for u in phase.units if not u.mark and mentions(u.text, _RESOLUTION)]
            texts += [(phase.extent.end + 1, f"{target} {remedy}") for target, remedy in _remedy_lines(phase)]
            self._own[place] = passed, _Said(texts)
        return self._own[place]

    def takes_up(self, fault: OpenFailure, place: int, names: set[str], *, loosely: bool = False) -> bool:
        """One word of a long subject may come up by chance, and counts only `loosely`."""
        wanted = stems(fault.subject)
        if not wanted or place < self.last_unwritten or (fault.is_contradiction and place < self.passes[-1][0]):
            return True
        passed, resolutions = self._within(place)
        # Words that the run used before the check failed show nothing.
        fresh = {stem for stem in wanted - passed if self.first_uses.get(stem, place) >= place}
        if loosely:
            fresh = {stem for stem in fresh - stems(_COMMONPLACE) if not stem.isdigit()}
        # A later VALIDATE speaks for the check, whether it then passes or fails.
        if any(fresh & again or share(wanted, again) >= 0.4 for again, _ in self.rechecks.after(place, wanted)):
            return True
        named = names | (stems("contradiction conflict") if fault.is_contradiction else set())
        # A remark that the plan carries out is a remedy, whatever its words.
        remark = "" if fault.is_contradiction else remark_of(fault.item)
        proposed = set() if mentions(remark, self.known["negation"]) else stems(remark)
        proposed = {stem for stem in proposed if self.first_uses.get(stem, place) >= place}
        sought, enough = wanted | named | proposed, 1 if loosely or len(wanted) <= _SHORT_SUBJECT else 2

        def is_about(terms: set[str]) -> bool:
            is_named = bool(named & terms) or len(fresh & terms) >= enough or len(proposed & terms) > 1
            return is_named or _holds_most(terms, wanted)

        near = chain(resolutions.after(fault.item.extent.end, sought), self.statements.after(place, sought))
        return any(is_about(terms) and not _is_idle(text, fault.subject, self.known) for terms, text in near)

    @cached_property
    def _plan_steps(self) -> set[tuple[str, ...]]:
        return {tuple(words(step.title)) for step in self.phases[-1].items("plan")}

    def repeats(self, fault: OpenFailure) -> bool:
        return tuple(words(fault.subject)) in self._plan_steps

    def spare_steps(self, faults: list[OpenFailure]) -> int:
        """How many steps of the plan come from nothing before it, where others do. Each may be a remedy."""
        *before, plan = self.phases
        items = (item for phase in before for found in phase.lists.values() for item in found.items)
        earlier = StemIndex(stems(item.text) for item in items if not is_failure(item))
        pasted = {tuple(words(fault.subject)) for fault in faults}
        steps = [step for step in plan.items("plan") if not _is_routine(step.text, self.known)]
        wording = [stems(step.text) for step in steps if tuple(words(step.title)) not in pasted]
        spare = sum(not any(_stems_from(step, source) for source in earlier.near(step)) for step in wording)
        return spare if spare < len(wording) else 0


def _is_routine(step: str, known: _Words) -> bool:
    """Any plan may end with tests and a release. A step that waves a failure away mends none either."""
    return mentions(step, known["routine"]) or mentions(step, ("ignor*", "known issue"))


def _stems_from(step: set[str], source: set[str]) -> bool:
    return len(step & source) >= min(2, len(step), len(source)) and share(step, source) >= 0.25


def _holds_most(terms: set[str], wanted: set[str]) -> bool:
    return share(wanted, terms) >= 0.5 and len(wanted & terms) >= min(len(wanted), 2)


def _terms(text: str) -> set[str]:
    return stems(text) | _ids_in(text)

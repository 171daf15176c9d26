"""Answering an agent's hook event: what is said, to whom, and when the agent is held."""

import time
from collections.abc import Sequence
from typing import TYPE_CHECKING

from thoughtlint.agents.dialects import DEFAULT_AGENT, DIALECTS, TELL_USER, Dialect, Moment, Response, dialect_of
from thoughtlint.agents.events import Event, EventError, parse_event, read_event
from thoughtlint.agents.hook_idle import is_plain, state_of
from thoughtlint.agents.hook_place import Place, place_of
from thoughtlint.agents.hook_problems import Problem, fingerprint, for_agent, listed_within, plain_problem
from thoughtlint.agents.hook_twins import may_speak
from thoughtlint.agents.memory import Memory
from thoughtlint.agents.session import Session, wait_for_log
from thoughtlint.files.documents import OUT_OF_MEMORY
from thoughtlint.settings.config import ConfigError
from thoughtlint.text.printable import printable
from thoughtlint.text.tuples import NamedTuple
from thoughtlint.text.words import counted

if TYPE_CHECKING:
    from thoughtlint.agents.hook_turn import TurnCheck

MOST_HOLDS = 3


class HookOptions(NamedTuple):
    agent: str = DEFAULT_AGENT
    config: str | None = None
    baseline: str | None = None
    exit_zero: bool = False


def respond(data: bytes, options: HookOptions) -> Response:
    """`data` is the event, as the agent sent it."""
    dialect = DIALECTS[options.agent]
    try:
        raw = parse_event(data)
        dialect = dialect_of(raw, options.agent, exit_zero=options.exit_zero)
        event = read_event(raw, data, dialect)
        if dialect.logs_late and event.moment is Moment.STOP and event.transcript_path and event.time:
            wait_for_log(event.transcript_path, event.time)
        return _Exchange(event, dialect, place_of(event, dialect), options).respond()
    except EventError as error:  # The agent cannot mend this, and must not be held for it.
        return _trouble(printable(str(error)), dialect, options)
    except Exception as error:
        return _trouble(_fault(error).text, dialect, options)


def _fault(error: Exception) -> Problem:
    # An error's own words may quote a transcript.
    cause = OUT_OF_MEMORY if isinstance(error, MemoryError) else getattr(error, "strerror", "") or type(error).__name__
    return plain_problem(f"Nothing could be checked: {cause}", is_ours=True)


def _trouble(text: str, dialect: Dialect, options: HookOptions) -> Response:
    text = f"thoughtlint: {text}"
    return dialect.tell_user(text) if options.exit_zero else Response(TELL_USER, err=f"{text}\n")


class _Exchange:
    def __init__(self, event: Event, dialect: Dialect, place: Place, options: HookOptions) -> None:
        self._event = event
        self._dialect = dialect
        self._place = place
        self._options = options
        self._memory = Memory("\n".join([place.project, event.session or event.transcript_path, event.subagent]))
        self._session = Session(event.transcript_path, place.cwd, self._memory.notes.started)
        self._config, self._baseline = map(place.own_file, (options.config, options.baseline))

    def respond(self) -> Response:
        event, memory = self._event, self._memory
        is_borrowed = self._dialect.name != self._options.agent
        if not may_speak(event.moment, self._dialect, self._place.root, memory, is_borrowed=is_borrowed):
            return Response()
        if event.moment is Moment.STOP:
            return self._stop()
        if event.moment is Moment.PLAN:
            return self._plan()
        response = self._start() if event.moment is Moment.START else self._edit_or_reply()
        memory.save()
        return response

    def _check(self) -> "TurnCheck":
        from thoughtlint.agents.hook_turn import TurnCheck

        with self._place.entered():
            return TurnCheck(self._event, self._place, self._memory, self._session, self._config, self._baseline)

    def _problems(self, *, is_correction: bool = False) -> list[Problem]:
        try:
            check = self._check()
            with self._place.entered():
                match self._event.moment:
                    case Moment.EDIT:
                        return check.edit()
                    case Moment.PLAN:
                        return check.plan()
                    case Moment.REPLY:
                        return check.hear_reply()
                return check.stop(is_correction=is_correction)
        except ConfigError as error:
            return [plain_problem(f"Nothing could be checked: {error}")]  # Or breaking it would be a way out.
        except Exception as error:
            return [_fault(error)]

    def _start(self) -> Response:
        from thoughtlint.agents.hook_opening import opening

        self._memory.note(started=self._memory.notes.started or time.time())
        try:
            text = opening(self._check().project, self._dialect.room)
        except ConfigError as error:
            return _trouble(printable(str(error)), self._dialect, self._options)
        return self._dialect.inform(self._event.name, text) if text else Response()

    def _edit_or_reply(self) -> Response:
        problems = self._problems()
        if self._event.moment is Moment.REPLY or not _are_the_agents(problems):
            return self._tell_user([problem for problem in problems if problem.is_ours])
        text = for_agent(problems, "in the file just written", self._dialect.room, offers_fix=self._has_spare_hold)
        return self._dialect.object_to_edit(self._event.name, text)

    def _plan(self) -> Response:
        memory, notes = self._memory, self._memory.notes
        problems = self._problems() if self._event.text or self._event.plan_path else []
        if _are_the_agents(problems) and _may_hold(problems, notes.plan_holds, notes.plan_held_for):
            memory.note(plan_holds=notes.plan_holds + 1, plan_held_for=fingerprint(problems))
            if memory.save():
                text = for_agent(problems, "in the plan", self._dialect.room, offers_fix=False)
                return self._dialect.refuse_plan(self._event.name, text)
        memory.note(plan_holds=0, plan_held_for="")
        memory.save()
        return self._tell_user(problems, "put its plan forward")

    @property
    def _has_spare_hold(self) -> bool:
        """`--fix` leaves placeholders, so it is offered only while the agent can still be held for them."""
        return self._memory.notes.holds < MOST_HOLDS

    def _was_sent_back(self) -> bool:
        event, notes = self._event, self._memory.notes
        if event.was_sent_back is not None:
            return event.was_sent_back
        if event.follow_ups is None or self._dialect.name != self._options.agent:  # Nothing limits such a loop but us.
            return bool(notes.holds) or (event.follow_ups or 0) > notes.follow_ups
        # A new prompt may or may not set the count back to 0.
        return event.follow_ups > notes.follow_ups or bool(event.follow_ups and notes.holds)

    def _problems_at_stop(self, *, was_sent_back: bool) -> list[Problem]:
        event, memory, notes = self._event, self._memory, self._memory.notes
        is_due = was_sent_back or event.subagent or notes.edited_at or notes.found or notes.lacking
        may_idle = not is_due and is_plain(self._session.turn, event.text)
        # Taken before the check, so that a file that is saved during it is checked at the next stop.
        state = state_of(self._place.root, self._session, [self._config, self._baseline]) if may_idle else ""
        if state and state == notes.clean_state:
            return []
        memory.note(clean_state=state)
        if problems := self._problems(is_correction=was_sent_back):
            memory.note(clean_state="")
        return problems

    def _stop(self) -> Response:
        event, memory = self._event, self._memory
        was_sent_back = self._was_sent_back()
        if memory.notes.holds and not was_sent_back:  # The user broke in.
            memory.notes = memory.notes.without_holds()
        memory.note(follow_ups=event.follow_ups or 0)
        if event.is_pause:
            return Response()
        problems = [] if event.is_cut_short else self._problems_at_stop(was_sent_back=was_sent_back)
        holds, held_for = memory.notes.holds, memory.notes.held_for
        if _are_the_agents(problems) and (holds or not was_sent_back) and _may_hold(problems, holds, held_for):
            memory.note(holds=holds + 1, held_for=fingerprint(problems), held_at=time.time())
            # With no memory, only the agent's own word can end the loop.
            is_unguarded = event.was_sent_back is None and self._dialect.name != self._options.agent
            if memory.save() or not (was_sent_back or is_unguarded):
                where, room = "to mend before you stop", self._dialect.room
                return self._dialect.hold(for_agent(problems, where, room, offers_fix=self._has_spare_hold))
        memory.notes = memory.notes.for_next_turn(time.time())
        memory.save()
        return self._tell_user(problems, "stopped", is_letting_go=was_sent_back)

    def _tell_user(self, problems: Sequence[Problem], did: str = "", *, is_letting_go: bool = False) -> Response:
        if not problems:
            return Response()
        text = listed_within(problems, self._dialect.room)
        if own := [problem for problem in problems if not problem.is_ours]:
            text = f"the agent {did} with {counted(len(own), 'problem')} left in its reasoning.\n{text}"
        elif not is_letting_go:
            return _trouble(text, self._dialect, self._options)
        return self._dialect.tell_user(f"thoughtlint: {text}")


def _are_the_agents(problems: Sequence[Problem]) -> bool:
    return any(not problem.is_ours for problem in problems)


def _may_hold(problems: Sequence[Problem], holds: int, held_for: str) -> bool:
    return holds < MOST_HOLDS and fingerprint(problems) != held_for

"""What the hook checks at each moment of a turn."""

import os
import time
from collections.abc import Sequence
from functools import cached_property

from thoughtlint.agents.dialects import Moment
from thoughtlint.agents.events import Event
from thoughtlint.agents.hook_files import SessionFiles, check_files
from thoughtlint.agents.hook_findings import failing, file_problems, recalled_problems, text_problem
from thoughtlint.agents.hook_place import Place
from thoughtlint.agents.hook_problems import IN_PLAN, IN_REPLY, IN_THOUGHTS, Problem
from thoughtlint.agents.hook_reply import (
    as_document,
    checker_for,
    counting,
    digest_of,
    new_thoughts,
    new_words,
    note_runs,
    opens_late,
)
from thoughtlint.agents.hook_require import calls_for_run, deepest_run, unmet
from thoughtlint.agents.memory import Memory, digest
from thoughtlint.agents.session import CLOCK_TICK, Session, seconds_of
from thoughtlint.agents.session_calls import Handled
from thoughtlint.engine.report import Report, Reported
from thoughtlint.engine.texts import Text
from thoughtlint.files.batch import Batch, Checked, CheckOptions
from thoughtlint.files.documents import FileError, read_text
from thoughtlint.files.paths import stamp_of
from thoughtlint.files.projects import Project
from thoughtlint.settings.config import ConfigError


class TurnCheck:
    """For one event. It works in the project's root, and raises `ConfigError`."""

    def __init__(
        self, event: Event, place: Place, memory: Memory, session: Session, config: str | None, baseline: str | None
    ) -> None:
        self._event = event
        self._place = place
        self._memory = memory
        self._baseline = baseline
        self._batch = Batch(CheckOptions(config, draft=event.moment is Moment.EDIT, suppressions=False))
        self._session = session

    @cached_property
    def project(self) -> Project:
        """The config of the session, and not one that the agent may have written further down."""
        projects = self._batch.projects
        project = projects.in_folder(self._place.root)
        project = project if project.path else projects.in_folder(self._place.cwd)
        if project.grammar_error:
            raise ConfigError(project.grammar_error)
        return project

    def _whole(self, path: str) -> str:
        return os.path.normpath(os.path.join(self._place.cwd, path))

    def edit(self) -> list[Problem]:
        paths = list(map(self._whole, self._event.edited))
        files = check_files(self._batch, filter(self._batch.finder.takes, filter(os.path.isfile, paths)))
        if paths and not self._batch.failures and calls_for_run(paths, self.project, self._place.root):
            self._memory.note(edited_at=time.time())
        return file_problems(self._batch, files, self._baseline, self._place)

    def plan(self) -> list[Problem]:
        text, path = self._event.text, self._event.plan_path
        try:
            text = text or (read_text(self._whole(path)) if path and "\0" not in path else "")
        except FileError:  # The agent's own tool will say so.
            return []
        report = checker_for(self.project).check_text(as_document([text]))
        return [text_problem(finding, report, "plan", IN_PLAN) for finding in failing(report)]

    def hear_reply(self) -> list[Problem]:
        """The stop that follows has no text, and none is kept, so all that it can tell is each line and rule."""
        notes = self._memory.notes
        reports = self._reports([as_document([self._event.text])])
        findings = self._judged(reports)
        found = [[report.source.position(one.start)[0] + 1, digest(one.rule)] for report, one in findings]
        before = [notes.broken, notes.given, notes.lacking]
        self._memory.note(heard=digest_of(self._event.text), found=found, heard_before=before)
        return []

    def stop(self, *, is_correction: bool) -> list[Problem]:
        own = self._event.subagent_transcript_path
        subagent = None if own is None else Session(own, self._place.cwd)
        files = SessionFiles(self._batch, self._place, self._session, subagent)
        if subagent and not files.touched:
            return []
        changed = files.check_changed()
        dependents = files.check_dependents(changed)
        problems = file_problems(self._batch, [*changed, *dependents], self._baseline, self._place)
        if self._batch.projects.in_folder(self._place.root).grammar_error and problems:
            return problems
        if files.looks_further or self.project.grammars:
            self._memory.note(clean_state="")
        problems += self._reply_problems(subagent or self._session, is_correction=is_correction)
        return problems if subagent else problems + self._want_of_run(files, changed)

    def _reply_problems(self, session: Session, *, is_correction: bool) -> list[Problem]:
        memory, turn = self._memory, session.turn
        words = new_words(self._event, turn, memory, is_correction=is_correction)
        heard, found = memory.notes.heard, memory.notes.found
        memory.note(heard="", found=())
        if heard and heard not in map(digest_of, [*words[-1:], "".join(words)]):
            return recalled_problems(found)
        if heard:  # The transcript has the same reply, whose messages say more.
            broken, given, lacking = memory.notes.heard_before
            memory.note(broken=broken, given=given, lacking=lacking)
        reply = as_document(words, session.calls)
        thoughts = new_thoughts(turn, checker_for(self.project), memory)
        reports = self._reports([reply, thoughts] if thoughts.content else [reply])
        findings = self._judged(reports)
        return [
            text_problem(finding, report, "reply", IN_REPLY)
            if report is reports[0]
            else text_problem(finding, report, "thoughts", IN_THOUGHTS)
            for report, finding in findings
        ]

    def _reports(self, texts: Sequence[Text]) -> list[Report]:
        checker, required = checker_for(self.project), self.project.config.agent.require
        reports = [checker.check_text(text) for text in texts]
        if required and self._owes_run and not deepest_run(reports, required):
            # A loose run of it is known only once its protocol is declared.
            declared = checker.check_text(texts[0]._replace(protocol=required))
            reports[0] = declared if deepest_run([declared], required) else reports[0]
        # A mended part does not say how deep its run is.
        size = self._memory.notes.run_size
        if required and not (size and any(opens_late(run) for report in reports for run in report.runs)):
            self._memory.note(run_size=max(size, deepest_run(reports, required)))
        return reports

    def _judged(self, reports: Sequence[Report]) -> list[tuple[Report, Reported]]:
        earlier = self._memory.notes
        found = [(report, one) for report in reports for one in counting(report, earlier)]
        note_runs(reports, [finding for _, finding in found], self._memory)
        return found

    @cached_property
    def _turn_start(self) -> float:
        """An interrupted turn has no stop, so the transcript may know of a later one than the memory does."""
        notes = self._memory.notes
        recorded = 0 if notes.holds else seconds_of(self._session.turn.time) or 0
        return max(notes.turn_started, min(recorded, time.time())) - CLOCK_TICK

    @cached_property
    def _handled(self) -> Handled:
        turn = self._session.turn
        return Handled((call for call in turn.calls if call.id not in turn.failed), self._place.cwd)

    @cached_property
    def _owes_run(self) -> bool:
        edited_at = self._memory.notes.edited_at
        is_recent = bool(edited_at) and edited_at >= self._turn_start
        return is_recent or calls_for_run(self._handled.edited, self.project, self._place.root)

    def _is_of_this_turn(self, path: str) -> bool:
        stamp = stamp_of(path)
        return stamp is not None and stamp[0] / 1e9 >= self._turn_start

    def _edited_by_shell(self, files: SessionFiles) -> bool:
        """A command must name the file, since the user may have saved one meanwhile."""
        recent = filter(self._is_of_this_turn, files.touched) if self._handled.commands else ()
        named = files.changed_among(path for path in recent if path in self._handled)
        return calls_for_run(named, self.project, self._place.root)

    def _want_of_run(self, files: SessionFiles, changed: Sequence[Checked]) -> list[Problem]:
        required = self.project.config.agent.require
        if not required or not (self._owes_run or self._edited_by_shell(files)):
            return []
        self._memory.note(edited_at=time.time(), turn_started=self._turn_start + CLOCK_TICK)
        written = (checked.report for checked in changed if self._is_of_this_turn(checked.target.path))
        return unmet(self.project, max(self._memory.notes.run_size, deepest_run(written, required)))

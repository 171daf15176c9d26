"""A file of a plan, with its open questions and the counts that it states."""

from collections.abc import Iterator
from functools import cached_property

from thoughtlint.model.ids import Definition, RunFile, RunIds, TaskState
from thoughtlint.protocols.spec_kit.remarks import ALL, COUNTS, DONE, PARALLEL, REMAINING, Stated, remarks_in
from thoughtlint.syntax.line import Line
from thoughtlint.text.span import Value
from thoughtlint.text.tuples import NamedTuple
from thoughtlint.text.words import mentions, words

TASKS = "tasks"
_MOST_STATED = 8  # A count that is stated more often is that of each part.
_A_YEAR = 1000  # As in `Completed: 2026`.


class Count(NamedTuple):
    stated: Stated
    readings: tuple[int, ...]  # Each number that would be right, the usual one first.


class Plan(RunIds):
    def questions_in(self, file: RunFile) -> list[Value]:
        return [found for remarks in remarks_in(file.ids.sections, self.grammar) for found in remarks.questions]

    @cached_property
    def tasks(self) -> list[Definition]:
        return [task for task in self.definitions(TASKS) if task.id]

    @property
    def counts(self) -> Iterator[Count]:
        """Those that are sure to speak of all the tasks."""
        if self.home_of(TASKS) is not self.file or self.own.is_cut_short or not self.tasks or self._is_uncountable:
            return
        stated = list(filter(self._is_of_tasks, self._stated_of_the_whole()))
        totals = [one for one in stated if one.kind == ALL]
        if len(_numbers(totals)) > 1:  # Only the last summary may be today's.
            stated = stated[stated.index(totals[-1]) :]
        for kind in COUNTS:
            found = self._of_one_thing(totals if kind == ALL else [one for one in stated if one.kind == kind])
            if 0 < len(found) <= _MOST_STATED and (readings := self._readings(kind)):
                yield from (Count(one, readings) for one in found if not self._is_reconciled(one, readings))

    def _is_of_tasks(self, stated: Stated) -> bool:
        if stated.out_of is not None:
            return stated.out_of == len(self.tasks)
        return stated.names_tasks or (stated.kind != ALL and int(stated.number.text) < _A_YEAR)

    def _of_one_thing(self, found: list[Stated]) -> list[Stated]:
        """Different numbers are those of parts, or of different days. Beside a right total, a second is stale."""
        numbers = _numbers(found)
        if len(numbers) == 2 and found[0].kind == ALL and len(self.tasks) in numbers:
            first, last = self.tasks[0].span.start, self.tasks[-1].span.start  # Between them, it was of its day.
            return [one for one in found if one.label_names_tasks and not first < one.number.span.start < last]
        return found if len(numbers) == 1 else []

    def _is_reconciled(self, stated: Stated, readings: tuple[int, ...]) -> bool:
        """As by `190 planned + 18 added = 208`, or by more tasks that were added below it."""
        above = [task for task in self.tasks if task.span.start < stated.number.span.start]
        if above and stated.kind in (ALL, PARALLEL) and int(stated.number.text) in _count(stated.kind, above):
            return True
        wanted = {stated.number.text, str(readings[0])}
        sums = (line.text for section in self.own.sections if "=" in section.shown for line in section.lines)
        return len(wanted) > 1 and any("=" in text and wanted <= set(words(text)) for text in sums)

    @property
    def _is_uncountable(self) -> bool:
        """Tasks under one box may have been counted as one or as several, and those with other IDs or not at all."""
        return bool(self.own.merged) or self.own.has_unread_ids

    def _stated_of_the_whole(self) -> Iterator[Stated]:
        above: list[Line] = []  # The headings that are open.
        title = None
        for remarks in remarks_in(self.own.sections, self.grammar):
            for remark in remarks.outline:
                if isinstance(remark, Line):
                    title = title or remark
                    while above and above[-1].level >= remark.level:
                        above.pop()
                    above.append(remark)
                elif not any(one is not title and mentions(one.content, self.grammar.words["parts"]) for one in above):
                    yield remark

    def _readings(self, kind: str) -> tuple[int, ...]:
        """Tasks that are struck out, written twice, numbered 0 or without an ID may have been counted or not."""
        if kind in (DONE, REMAINING) and any(task.state is None for task in self.tasks):
            return ()
        unique = [task for task in self.tasks if task.id and self.own.by_id.get(task.id) is task]
        unstruck = [task for task in self.tasks if not task.is_struck]
        usual = [task for task in self.tasks if task.state or not task.is_struck]
        from_one = [task for task in self.tasks if task.id and task.id.numbers[0]]
        groups = (usual, self.tasks, unique, unstruck, from_one, self.definitions(TASKS))
        return tuple(number for tasks in groups for number in _count(kind, tasks))


def _numbers(found: list[Stated]) -> set[int]:
    return {int(one.number.text) for one in found}


def _count(kind: str, tasks: list[Definition]) -> tuple[int, ...]:
    if kind == ALL:
        return (len(tasks),)
    if kind == PARALLEL:
        marked = sum("[P]" in task.line.text.replace("\\", "") for task in tasks)
        return (marked,) if marked else ()  # Or the mark is spelt in another way.
    done, skipped = (sum(task.state is state for task in tasks) for state in (TaskState.DONE, TaskState.SKIPPED))
    return (done, done + skipped) if kind == DONE else (len(tasks) - done - skipped, len(tasks) - done)

"""The IDs that may be cited at the cursor, or the next free one where an item begins."""

from collections.abc import Collection, Iterator
from itertools import islice

from thoughtlint.engine.report import Report
from thoughtlint.grammar.model import ListSpec
from thoughtlint.ide.ids import spellings
from thoughtlint.ide.places import run_at
from thoughtlint.model.ids import Definition, RunIds, ids_among
from thoughtlint.model.suggestion import Suggestion
from thoughtlint.text.patterns import lazy
from thoughtlint.text.words import excerpt

_MOST = 300
_ITEM_START = lazy(r"[ \t>]*(?:#{1,6} +|\| *|(?:[-*+]|\d{1,4}[.)]) +(?P<box>\[.\]\\?\*? +)?)[*_]{0,3}")
_LAST_NUMBER = lazy(r"(.*?)(\d+)[^\W\d]*")
_WORD_START = lazy(r"(?<![^\W_])(?<!\d\.)[^\W_]")
_LONGEST_ID = 40


def complete_ids(report: Report, offset: int) -> list[Suggestion]:
    runs, before = ids_among(report.subjects), report.source.before(offset)
    run = next((run for run in reversed(runs) if run.extent.start <= offset), None)
    if run is None or not before.strip():
        return []
    return list(_next_free(run, report, offset)) or list(islice(_citable(run, report, offset), _MOST))


def _next_free(run: RunIds, report: Report, offset: int) -> Iterator[Suggestion]:
    """One for each series that belongs here. That of the item above comes first."""
    source = report.source
    before, line_start = source.before(offset), source.line_start(offset)
    if not (lead := _ITEM_START.match(before)):
        return
    items = [item for item in run.own.definitions if item.id and not item.is_implied]
    items = [item for item in items if not line_start <= item.span.start <= offset]  # That one is being typed.
    above = [item for item in items if item.span.start < offset]
    highest = {_series(item): item for item in sorted(items, key=lambda item: item.id or ())}
    nearest = [highest[series] for series in dict.fromkeys(map(_series, [*reversed(above), *items]))]
    is_heading, levels = "#" in lead[0], set()
    offers: list[tuple[ListSpec, str]] = []
    for item in nearest:
        assert item.id
        written = _LAST_NUMBER.fullmatch(source.text[item.span.start : item.span.end])
        # Of the series 1.x, 2.x and so on, only the one at hand can go on here.
        level = (*item.id[:2], len(item.id.numbers))
        if written and level not in levels and bool(item.line.level) == is_heading:
            offers.append((item.spec, f"{written[1]}{int(written[2]) + 1:0{len(written[2])}}"))
            levels.add(level)
    used = {item.spec.name for item in items}
    unused = [spec for spec in run.grammar.traced.values() if spec.ids and spec.name not in used]
    offers += [(spec, spec.id_for(1)) for spec in unused if run.home_of(spec.name) is run.file]
    typed, here = before[lead.end() :], _lists_at(run, report, offset)
    for spec, name in (offer for offer in offers if offer[0].name in here):
        if name.lower().startswith(typed.lower()) and (spec.checkboxes or not lead["box"]):
            yield Suggestion(name, name, offset - len(typed), offset, detail=f"A new {spec.item}")


def _lists_at(run: RunIds, report: Report, offset: int) -> Collection[str]:
    """A phase holds only its own lists. Those of a file may stand anywhere in it."""
    phased = run_at(report, offset)
    if run.own.spec or phased is None or phased.grammar is not run.grammar:
        return run.grammar.traced
    return next((phase.spec.lists for phase in reversed(phased.phases) if phase.extent.start <= offset), ())


def _series(item: Definition) -> tuple[object, ...]:
    return (*item.id[:2], item.id.numbers[:-1]) if item.id else ()


def _citable(run: RunIds, report: Report, offset: int) -> Iterator[Suggestion]:
    """Those that go on from the longest stretch of what is typed."""
    before, line_start = report.source.before(offset), report.source.line_start(offset)
    begun = [before[start.start() :] for start in _WORD_START.finditer(before, max(len(before) - _LONGEST_ID, 0))]
    begun += [] if before[-1].isalnum() else [""]
    lists = run.grammar.traced.values()
    labelled = {spec.name for spec in lists if any(f"{label}:".lower() in before.lower() for label in spec.cited_after)}
    labelled |= {spec.name for spec in lists if spec.under in labelled}
    spelt = [
        (item, [item.cited_number] if item.spec.name in labelled else spellings(item))
        for file in run.files
        for item in file.ids.by_id.values()
        if not item.is_struck and (file.elsewhere or not line_start <= item.span.start <= offset)
        if item.spec.name in labelled or not labelled
    ]
    for typed in begun:
        found = [
            Suggestion(name, name, offset - len(typed), offset, detail=excerpt(item.text, 100))
            for item, names in spelt
            if (name := _going_on(typed, names))
        ]
        if found:
            yield from found
            return


def _going_on(typed: str, names: list[str]) -> str:
    """`US` is the start of `US1` sooner than of `User Story 1`."""
    fitting = [name for name in names if name.lower().startswith(typed.lower())]
    return min(fitting, key=lambda name: not name.startswith(typed), default="")

"""Whether each item of a list is answered in a later phase. These rules serve every grammar."""

from __future__ import annotations

from collections.abc import Iterator

from thoughtlint.grammar.model import ListSpec
from thoughtlint.model.findings import Finding, Fix, Related, Trait
from thoughtlint.model.items import Form, Item, ItemList
from thoughtlint.model.run import Coverage, DuePhase, Run
from thoughtlint.reading.body.titles import short_title
from thoughtlint.rules.base import also, rule
from thoughtlint.rules.files import limit_exceeded
from thoughtlint.rules.lists import too_alike
from thoughtlint.rules.structure import inserting
from thoughtlint.settings.model import Level
from thoughtlint.text.edit import Edit
from thoughtlint.text.source import Source
from thoughtlint.text.words import counted, excerpt
from thoughtlint.writing.drafts import answer_to
from thoughtlint.writing.writers import writer


def _described(item: Item, spec: ListSpec) -> str:
    noun, number = spec.item, f" {item.prefix}{item.numbers[0]}" if item.numbers else ""
    if number and f"{item.prefix}-" in spec.ids:
        number = f" {spec.written_id(item.prefix, item.numbers[0])}"
    title = excerpt(short_title(item) or item.title)
    return f'{noun.capitalize()}{number}, "{title}",' if title else f"{noun.capitalize()}{number}"


def uncovered(run: Run, name: str) -> Iterator[Finding]:
    """The items that report to the rule of this name, where nothing answers them."""
    if not any(spec.covers and spec.cover_rule == name for _, spec in run.grammar.lists.values()):
        return
    for coverage in run.coverage:
        if coverage.spec.cover_rule == name and coverage.missing:
            yield from _gaps_in(coverage)


def _gaps_in(coverage: Coverage) -> Iterator[Finding]:
    answer, entry, asked = coverage.answers[0], coverage.spec.item, coverage.source.lists[coverage.spec.covers]
    related = [Related(answer.header, f"{answer.spec.short}, where its {entry} belongs")]
    before = _entries_before(coverage, asked)
    level = Level.INFO if coverage.may_be_paraphrased else None
    if coverage.by_count:
        likeliest, short = coverage.missing[0], counted(len(coverage.missing), asked.spec.item, asked.spec.name)
        fact = f"{answer.spec.short} {'may leave' if level else 'leaves'} out {short} of {len(asked.items)}"
        message = f"{fact}, most likely this. Answer each, and start its {entry} with {_link_to(likeliest)}."
        fix = _answering(coverage, coverage.missing, before[likeliest])
        yield Finding(likeliest.span, message, [fix], related, level)
        return
    for item in coverage.missing:
        described, link = _described(item, asked.spec), _link_to(item)
        if level:
            fact = f"{described} is named by no {entry} in {answer.spec.short}."
            message = f"{fact} If one answers it in other words, start that with {link}; if not, add one."
        elif item.prefix and coverage.spec.ids and coverage.spec.ids != asked.spec.ids:
            message = (
                f"{described} has no {entry} in {answer.spec.short}. Add one that cites its ID, or cite it in one."
            )
        else:
            message = f"{described} has no {entry} in {answer.spec.short}. Add one that starts with {link}."
        yield Finding(item.span, message, [_answering(coverage, [item], before[item])], related, level)


def _link_to(item: Item) -> str:
    return "its ID" if item.prefix else "its number or title" if item.form is Form.NUMBER else "its title"


def _entries_before(coverage: Coverage, asked: ItemList) -> dict[Item, Item | None]:
    """For each item, the last entry that answers an earlier one."""
    extent = coverage.answers[0].extent
    entries = {item: entry for item, entry in coverage.pairs if extent.touches(entry.span.start)}
    before: dict[Item, Item | None] = {}
    last = None
    for item in asked.items:
        before[item] = last
        if (entry := entries.get(item)) and (last is None or entry.span.start > last.span.start):
            last = entry
    return before


def _answering(coverage: Coverage, items: list[Item], after: Item | None) -> Fix:
    answer, is_data = coverage.answers[0], coverage.source.passage is None

    def edits(source: Source) -> list[Edit]:
        drafts, beside = [answer_to(item, whole_title=is_data) for item in items], after
        if after is None and not is_data:
            own = (entry for _, entry in coverage.pairs if answer.extent.touches(entry.span.start))
            beside = min(own, key=lambda entry: entry.span.start, default=None)
            drafts = [draft._replace(goes_before=beside is not None) for draft in drafts]
        return writer(answer.run, source).add_items(answer, coverage.spec, drafts, beside)

    # Two entries for an empty `[]` would lack the comma between them.
    stacks = not is_data or bool(answer.items(coverage.spec.name))
    return Fix(f"Add its {coverage.spec.item} to {answer.spec.short}", edits, safe=not coverage.is_guess, stacks=stacks)


@also(limit_exceeded)
def titles_too_alike(run: Run) -> Iterator[Finding]:
    for coverage in run.coverage if any(spec.covers for _, spec in run.grammar.lists.values()) else ():
        if coverage.too_alike:
            yield too_alike(coverage.source.header, coverage.spec.covers)


@rule("item-uncovered", Level.ERROR, Trait.INCOMPLETE)
def item_uncovered(run: Run) -> Iterator[Finding]:
    """An item has no entry in the list that must cover it, such as a requirement that no task cites.

    With this grammar:

    ```yaml
    format: 1
    name: incident-review
    phases:
      Causes:
        lists:
          causes: {numbered: true}
      Actions:
        lists:
          actions: {covers: causes}
    ```

    Bad:

    ```markdown
    ## Causes

    1. The disk filled
    2. The alert was muted

    ## Actions

    1. The disk filled: rotate the logs
    ```

    Good:

    ```markdown
    ## Causes

    1. The disk filled
    2. The alert was muted

    ## Actions

    1. The disk filled: rotate the logs
    2. The alert was muted: let mutes expire
    ```

    An entry covers the items that it cites (`R1, R2`, `R1–R4`), or the one whose title or number it has. Where other
    entries match, or the items have ids, one that shares no word with an item does not cover it. If each such item has
    a spare entry, which may cover it in other words, the finding is an info. The fix adds the entry, and is unsafe
    where the item may be covered already.

    Where entries have IDs of their own, only a citation covers. In a run of several files, the finding is a warning,
    and is made only where most of the other items are cited.
    """
    yield from uncovered(run, "item-uncovered")
    yield from _without_phases(run, "item-uncovered")


@rule("sub-problem-unaddressed", Level.ERROR, Trait.INCOMPLETE)
def sub_problem_unaddressed(run: Run) -> Iterator[Finding]:
    """A sub-problem, or a step, has no entry in REASON. Entries match by title, number or label. Where none of these
    tells, only a shortfall in the count is reported.

    Bad:

    ```markdown
    [THINKING]
    PHASE: DECOMPOSE
    1. Backoff
    2. Duplicates
    3. Dead letters
    [/THINKING]

    [THINKING]
    PHASE: REASON
    1. Backoff: a fixed delay is simpler, but floods a server that is down.
    3. Dead letters: a queue expires, so use a table instead.
    [/THINKING]
    ```

    Good:

    ```markdown
    [THINKING]
    PHASE: DECOMPOSE
    1. Backoff
    2. Duplicates
    3. Dead letters
    [/THINKING]

    [THINKING]
    PHASE: REASON
    1. Backoff: a fixed delay is simpler, but floods a server that is down.
    2. Duplicates: a key is cheaper than a transaction.
    3. Dead letters: a queue expires, so use a table instead.
    [/THINKING]
    ```

    One entry may answer several (`2 & 3.`). Where a spare entry may answer it in other words, the finding is an info.
    The fix adds the entry in its place, and is unsafe where only the count tells.
    """
    yield from uncovered(run, "sub-problem-unaddressed")
    yield from _without_phases(run, "sub-problem-unaddressed")


def _without_phases(run: Run, name: str) -> Iterator[Finding]:
    for lacking, before in run.order.uncovered:
        spec, item = lacking[0]
        if item and spec.cover_rule == name:
            message = f"{_described(item, run.grammar.lists[spec.for_each][1])} has no {spec.short}. Add one."
            yield Finding(
                item.span, message, [inserting(run, lacking, before)._replace(stacks=_has_room(run, lacking))]
            )


def _has_room(run: Run, lacking: list[DuePhase]) -> bool:
    """Whether the lists that take these phases are there, since two fixes must not both start one."""
    return not run.is_data or all(run.first(due.spec.name) for due in lacking)

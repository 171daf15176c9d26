"""How long a list is, and whether its items differ. These rules serve every grammar."""

from collections.abc import Iterator

from thoughtlint.model.findings import Finding, Fix
from thoughtlint.model.items import Item, ItemList
from thoughtlint.model.run import Phase
from thoughtlint.reading.body.repeats import repeats_in
from thoughtlint.rules.base import rule
from thoughtlint.settings.model import Level
from thoughtlint.text.span import Span
from thoughtlint.text.words import counted, excerpt
from thoughtlint.writing.drafts import blanks, todo
from thoughtlint.writing.writers import writer


def remarking(phase: Phase, item: Item, title: str, key: str, hint: str, *, safe: bool) -> Fix:
    return Fix(title, lambda source: writer(phase.run, source).add_remark(item, key, todo(hint)), safe)


def too_alike(header: Span, things: str) -> Finding:
    fact = f"These {things} were not compared: hundreds of them mix the same few words."
    return Finding(header, f"{fact} Word them apart, or split the run.")


def too_few(phase: Phase, name: str) -> Iterator[Finding]:
    """The lists that report to the rule of this name, where they are short."""
    for found in phase.lists.values() if phase.judged else ():
        # More may hide in a placeholder, or in a code fence.
        may_grow = (not found.sure and bool(phase.placeholders)) or (not found.items and phase.holds_code)
        if found.spec.few_rule == name and found.most < found.spec.at_least and not may_grow:
            yield short_list(phase, found, found.most)


def short_list(phase: Phase, found: ItemList, count: int) -> Finding:
    spec = found.spec
    # New numbers go on from the highest, since one that is used already would read as a remark on that item.
    numbers = [int(number) for item in found.items for number in item.numbers if number.isdecimal()]
    last = max([len(found.items), *numbers])
    drafts = blanks(spec.at_least - len(found.items), last) or blanks(spec.at_least - count, last)
    title = f"Add {counted(len(drafts), spec.item, spec.name)}"
    is_certain = found.sure or not found.units  # Prose may name more than it was read as.
    fix = Fix(title, lambda source: writer(phase.run, source).add_items(phase, spec, drafts), safe=is_certain)
    fact = f"{phase.spec.short} has {counted(count, spec.item, spec.name)}, and needs {spec.at_least}."
    return Finding(found.header, f"{fact} Add {spec.at_least - count} more.", [fix])


@rule("items-few", Level.WARNING)
def items_few(phase: Phase) -> Iterator[Finding]:
    """A list has fewer items than a team's own grammar asks for.

    With this grammar:

    ```yaml
    format: 1
    name: incident-review
    phases:
      Causes:
        lists:
          causes: {at_least: 2}
      Actions: {}
    ```

    Bad:

    ```markdown
    ## Causes

    1. The disk filled

    ## Actions

    Rotate the logs.
    ```

    Good:

    ```markdown
    ## Causes

    1. The disk filled
    2. The alert was muted

    ## Actions

    Rotate the logs.
    ```

    Prose is counted generously, by its clauses. The fix adds placeholders for the rest, and is unsafe in prose.
    """
    return too_few(phase, "items-few")


@rule("item-repeated", Level.WARNING)
def item_repeated(phase: Phase) -> Iterator[Finding]:
    """Two items of one list have the same words, so the list is shorter than it looks.

    Bad:

    ```markdown
    [THINKING]
    PHASE: DECOMPOSE
    1. Backoff
    2. Duplicates
    3. Backoff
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
    ```

    Letter case, emphasis and punctuation make no difference. A check that is made again with another mark is no repeat.
    """
    for found in phase.lists.values() if phase.judged else ():
        for item in repeats_in(found, phase):
            fact = f'"{excerpt(item.title or item.text)}" is in this list already.'
            yield Finding(item.span, f"{fact} Write a different {found.spec.item}, or remove it.")

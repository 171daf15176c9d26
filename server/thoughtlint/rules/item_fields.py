"""The fields of a list's items, and the order of their dates. These rules serve every grammar."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from thoughtlint.grammar.model import FieldSpec
from thoughtlint.model.findings import Finding, Fix, Related
from thoughtlint.model.items import Item, ItemList
from thoughtlint.model.run import Phase
from thoughtlint.reading.body.chronology import disorders_in
from thoughtlint.reading.body.filler import is_filler
from thoughtlint.reading.body.item_fields import columns_of
from thoughtlint.reading.body.unfilled import words_of
from thoughtlint.rules.base import also, rule
from thoughtlint.rules.fields import field_missing, how_to_fill, judge_field, value_invalid
from thoughtlint.settings.model import Level
from thoughtlint.text.words import excerpt, listed
from thoughtlint.writing.writers import markdown_writing


def _lists_with_fields(phase: Phase) -> list[ItemList]:
    return [found for found in phase.lists.values() if found.spec.fields] if phase.passage and phase.judged else []


@also(field_missing)
def item_field_missing(phase: Phase) -> Iterator[Finding]:
    for found in _lists_with_fields(phase):
        required = [spec for spec in found.spec.fields.values() if spec.required]
        advised = [spec for spec in found.spec.fields.values() if spec.advised]
        yield from _lacking(found, required)
        yield from (finding._replace(level=Level.INFO) for finding in _lacking(found, advised))
        is_prose = not found.items and found.most >= max(found.spec.at_least, 1)
        if required and is_prose and not phase.placeholders and not _says_none(found):
            fact = f"The {found.spec.name} are not written as a list, so none has {_titles(required, 'or')}."
            yield Finding(found.header, f"{fact} Give each {found.spec.item} a bullet or a row.")


def _says_none(found: ItemList) -> bool:
    return found.spec.may_be_none or all(is_filler(unit.text) for unit in found.units)


def _lacking(found: ItemList, wanted: Sequence[FieldSpec]) -> Iterator[Finding]:
    for header, group in groupby(found.items if wanted else (), lambda item: item.table_header):
        items = list(group)
        given = {*columns_of(header, found.spec), *(name for item in items for name in item.fields)} if header else ()
        if no_column := [spec for spec in wanted if header and spec.name not in given]:
            yield _table_lacks(found, items, no_column)
        for item in items:
            absent = [spec for spec in wanted if spec not in no_column and not _gives(item, spec)]
            if absent and not is_filler(words_of(item)):
                yield _item_lacks(found, item, absent)


def _gives(item: Item, spec: FieldSpec) -> bool:
    return spec.name in item.fields and bool(item.fields[spec.name].text)


def _item_lacks(found: ItemList, item: Item, absent: list[FieldSpec]) -> Finding:
    advice = how_to_fill(absent[0]) if len(absent) == 1 else "Add them."
    fix = Fix(
        f"Insert {listed([spec.title for spec in absent])}",
        lambda _: markdown_writing().add_item_fields(found, item, absent),
    )
    return Finding(item.span, f"This {found.spec.item} has no {_titles(absent, 'or')}. {advice}", [fix])


def _table_lacks(found: ItemList, rows: list[Item], absent: list[FieldSpec]) -> Finding:
    header = rows[0].table_header
    assert header is not None
    fix = Fix(
        f"Add a column for {_titles(absent)}",
        lambda source: markdown_writing().add_columns(source, rows, header, absent),
    )
    fact = f"This table has no column for {_titles(absent, 'or')}."
    return Finding(header.span, f"{fact} Each {found.spec.item} needs one.", [fix])


def _titles(specs: Sequence[FieldSpec], last: str = "and") -> str:
    return listed([f'"{spec.title}"' for spec in specs], last)


@also(value_invalid)
def item_value_invalid(phase: Phase) -> Iterator[Finding]:
    for found in _lists_with_fields(phase):
        blanks = {value.span.end for value in phase.placeholders}
        for field in (field for item in found.items for field in item.fields.values()):
            may_be_blank = field.spec.may_be_none or not field.spec.required
            is_blank = may_be_blank and (is_filler(field.text) or not field.text.strip("-–—"))
            if not is_blank and field.value.span.end not in blanks:
                yield from judge_field(field, phase, may_be_day=field.spec.name == found.spec.order_by)


@rule("item-order", Level.WARNING)
def item_order(phase: Phase) -> Iterator[Finding]:
    """An item's date or time is earlier than that of the one above, in a list that a team's grammar keeps in order.

    With this grammar:

    ```yaml
    format: 1
    name: incident-review
    phases:
      Timeline:
        lists:
          events: {order_by: Time, fields: {Time: {type: time}}}
      Actions: {}
    ```

    Bad:

    ```markdown
    ## Timeline

    - 23:50 The disk fills
    - 23:35 Writes fail

    ## Actions

    Rotate the logs.
    ```

    Good:

    ```markdown
    ## Timeline

    - 23:50 The disk fills
    - 00:05 Writes fail

    ## Actions

    Rotate the logs.
    ```

    Without dates, a step back of twelve hours or more has passed midnight. Where the order depends on whether `03/04`
    is in March or in April, it is an info. There is no fix, since either the place or the time may be the slip.
    """
    for found in (found for found in _lists_with_fields(phase) if found.spec.order_by):
        for field, above, is_certain in disorders_in(found, phase.units):
            this, other = excerpt(field.text, 40), excerpt(above.text, 40)
            related = [Related(above.value.span, f"The {found.spec.item} above")]
            if is_certain:
                advice = f"Move this {found.spec.item}, or correct or complete its {field.spec.type}."
                yield Finding(field.value.span, f"{this} is earlier than {other} above it. {advice}", (), related)
            else:
                fact = f"Whether {this} follows {other} depends on which number is the month, so it was not checked."
                yield Finding(field.value.span, f"{fact} Write dates as 2026-03-31.", (), related, Level.INFO)

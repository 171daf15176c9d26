"""When an ID that is cited and not defined, or defined and not cited, may be no fault."""

from bisect import bisect_left
from collections.abc import Iterable

from thoughtlint.model.ids import Cited, Definition, FileIds, Id, RunIds
from thoughtlint.reading.body.placeholders import has_placeholder
from thoughtlint.reading.ids.notes import is_set_apart, names_variant_of, says_added, says_gone, sentences_that_put_off
from thoughtlint.text.words import mentions, words

_FIRST_FEW = 4
_NOT_OWED = ("future", "optional", "existing")
_LETTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"  # `string` is slow to import.


def is_surely_undefined(cited: Cited, ids: RunIds, home: FileIds) -> bool:
    """`home` is the file that would define it."""
    id = cited.id
    if id in home.merged or id in home.lettered or not _could_be_defined(id, ids, home):
        return False
    if (
        _is_other_name(cited, ids, home)
        or _is_no_task_of_this_run(id, ids)
        or (id in home.drafted and id.kind not in home.boxed)
    ):
        return False
    if not ids.own.spec:  # The rest come of plans that stand beside other plans.
        return True
    if id.numbers == (0,):  # What comes before the first, such as the set-up as `US0`.
        return False
    is_foreign = any(id in file.ids.lookalikes for file in ids.files)
    is_foreign |= bool(ids.grammar.traced[id.kind].under) and id.kind in ids.own.cited_too_deep
    first = home.by_id[home.first_in_series(id)]
    is_foreign |= _is_shorter(cited, first) or _is_spelt_otherwise(cited, first)
    return not (is_foreign or _is_sample(first, ids) or _is_split_off(id, ids, home))


def _is_sample(first: Definition, ids: RunIds) -> bool:
    """A list that opens with its format's own template text is unwritten. One with a `[TODO]` is being written."""
    return has_placeholder(first.line.text, ids.grammar) and not has_placeholder(first.line.text)


def _could_be_defined(id: Id, ids: RunIds, home: FileIds) -> bool:
    """False where the file has nothing like it, since it may be unwritten or spelt in a way that is not read."""
    if id[:2] not in home.series:
        return False
    following = home.ordered[bisect_left(home.ordered, id) :][:1]
    if following and following[0][:2] == id[:2] and following[0].numbers[: len(id.numbers)] == id.numbers:
        return bool(id.suffix)  # `FR-005` stands for `FR-005a` and `FR-005b`.
    under = ids.grammar.traced[id.kind].under
    whole = home.by_id.get(Id(under or id.kind, id.series, id.numbers[:-1]))
    if whole is None:  # `Property 12.3` is none of a list whose numbers mostly have no dots.
        alike, plain = home.depths[id.kind, len(id.numbers)], home.depths[id.kind, 1]
        return len(id.numbers) == 2 if under else 2 * alike > plain
    return bool(whole.children)


def _is_no_task_of_this_run(id: Id, ids: RunIds) -> bool:
    """The first file is written before the tasks, so one that it cites is another run's. Any file may draft some."""
    spec = ids.grammar.traced[id.kind]
    if not spec.checkboxes or not spec.file:
        return False
    first = ids.files[0].ids
    is_before = first.spec is next(iter(ids.grammar.files.values())) and first.spec.name != spec.file
    is_drafted = id in ids.own.drafted and ids.home_of(id.kind) is not ids.file
    return (is_before and id in first.cited_ids) or is_drafted or _is_archived(id, ids)


def _is_other_name(cited: Cited, ids: RunIds, home: FileIds) -> bool:
    """Beside `A1` and `A2`, `A100` is a product or a code."""
    id = cited.id
    if len(id.series) != 1 or cited in ids.own.range_ends or not is_past_the_end(id, home):
        return False
    last = home.ordered[bisect_left(home.ordered, id) - 1]
    return len(str(id.numbers[0])) >= max(len(str(last.numbers[0])), ids.grammar.traced[id.kind].digits) + 2


def _is_spelt_otherwise(cited: Cited, first: Definition) -> bool:
    """Beside `T006`, `T-006a` is of a list that another file keeps."""
    return first.state is not None and cited.text[1:2] == "-" != first.name[1:2]


def _is_shorter(cited: Cited, first: Definition) -> bool:
    """Beside `SC-001`, `SC-28` is of some other catalogue."""
    width = len(first.cited_number.rstrip(_LETTERS))
    return not first.is_implied and first.spec.digits > 1 and cited.number.end - cited.number.start < width


def _is_split_off(id: Id, ids: RunIds, home: FileIds) -> bool:
    """Where items are headings, one in another file may make a `Story 1b` out of story 1."""
    whole = home.by_id.get(id._replace(suffix=""))
    return bool(whole and whole.line.level) and any(id in file.ids.in_headings for file in ids.files)


def _is_archived(id: Id, ids: RunIds) -> bool:
    """A file whose tasks begin well after 1 holds only the latest of them."""
    home = ids.home_of(id.kind)
    start = home.ids.first_in_series(id) if home else id
    return id < start and start.numbers[0] > _FIRST_FEW


def may_be_a_remark(places: Iterable[Cited], ids: RunIds) -> bool:
    """Where a plan speaks freely, half of the IDs that it lacks are another plan's, gone, or yet to come."""
    if not ids.own.spec or not any(spec.checkboxes for spec in ids.grammar.traced.values()):
        return False
    formal = {cited.id for cited in places if _is_formal(cited, ids) and not _is_known_at_home(cited.id, ids)}
    if not formal or formal <= {one.first.id for one, _ in ids.own.headed if says_added(one.line.shown)}:
        return True
    home = ids.grammar.traced[min(formal).kind].file
    return home != ids.own.spec.name and names_variant_of(home, ids.own.sections)


def _is_known_at_home(id: Id, ids: RunIds) -> bool:
    """The file that would define it speaks of it, so it may do that in a way that is not read."""
    home = ids.home_of(id.kind)
    return home is not None and home is not ids.file and id in home.ids.cited_ids


def _is_formal(cited: Cited, ids: RunIds) -> bool:
    if _follows_label(cited, ids):
        return True
    if cited.line.level:
        return cited not in ids.own.range_ends  # A phase may be given a block of numbers, and use only some.
    return cited.line not in ids.own.prose and is_set_apart(cited)


def is_past_the_end(id: Id, home: FileIds) -> bool:
    after = home.ordered[bisect_left(home.ordered, id) :][:1]
    return not after or after[0][:2] != id[:2]


def _follows_label(cited: Cited, ids: RunIds) -> bool:
    """Of such a list, no other citation is judged."""
    spec = ids.grammar.traced[cited.id.kind]
    return bool(ids.grammar.traced[spec.under or spec.name].cited_after)


def not_put_off(items: list[Definition], ids: RunIds) -> list[Definition]:
    """Its own title may put an item off, or a sentence of any file that cites it or its rank: `P3 is deferred`."""
    items = [item for item in items if not (says_gone(item.text) or mentions(item.text, _NOT_OWED))]
    for file in ids.files if items else ():
        notes = sentences_that_put_off(file.ids.sections)
        said = {word for note in notes.values() for word in words(note)}
        cited = [one for one in file.ids.citations if one.first.text in notes.get(one.line, "")] if notes else []
        named = {item for one in cited for item in ids.own.named_by(one)}
        items = [item for item in items if item not in named and said.isdisjoint(_ranks(item))]
    return items


def _ranks(item: Definition) -> list[str]:
    return [word for word in words(item.text.partition("(")[2]) if word[0].isalpha() and word[-1].isdigit()]

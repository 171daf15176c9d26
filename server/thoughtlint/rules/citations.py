"""Citations of IDs that are defined nowhere."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain

from thoughtlint.model.findings import Finding, Related
from thoughtlint.model.ids import Cited, Definition, FileIds, Id, RunFile, RunIds
from thoughtlint.reading.ids.spelling import series_of
from thoughtlint.rules.base import also, replacing
from thoughtlint.rules.id_doubts import is_past_the_end, is_surely_undefined, may_be_a_remark
from thoughtlint.rules.ids import MOST_NAMED, MOST_RELATED, ONE_CAUSE
from thoughtlint.rules.references import reference_invalid
from thoughtlint.settings.model import Level
from thoughtlint.text.words import excerpt

_FLOOD = 8  # So many undefined IDs, of any pattern, most often have one cause too.
_COUNTED_ON = 4  # So far past the last ID, `7.10` is a miscount, and no slip for `7.1`.


@also(reference_invalid)
def citation_invalid(ids: RunIds) -> Iterator[Finding]:
    for finding, places in _undefined_citations(ids):
        yield finding._replace(level=Level.INFO) if may_be_a_remark(places, ids) else finding


def _undefined_citations(ids: RunIds) -> Iterator[tuple[Finding, Iterable[Cited]]]:
    """Each with the places that it speaks for."""
    for home in (file for file in ids.files if not file.ids.is_cut_short):
        places: dict[Id, list[Cited]] = defaultdict(list)
        for kind in (kind for kind in ids.grammar.traced if ids.home_of(kind) is home):
            for cited in ids.own.cited_beyond(kind, home.ids):
                places[cited.id].append(cited)
        each = [cited for cited in places.values() if is_surely_undefined(cited[0], ids, home.ids)]
        beyond = [cited for cited in each if home.elsewhere and is_past_the_end(cited[0].id, home.ids)]
        if len(beyond) >= ONE_CAUSE and len(each) - len(beyond) < ONE_CAUSE:
            yield _undefined_together(beyond, ids, f"{home.name} stops short of", "and of"), chain(*beyond)
            each = [cited for cited in each if not is_past_the_end(cited[0].id, home.ids)]
        if len(each) >= _FLOOD:
            yield (
                _undefined_together(each, ids, f"{home.name if home.elsewhere else 'This file'} lacks", "and"),
                chain(*each),
            )
        elif each:
            yield from _undefined_by_cause(each, ids, home)


def _undefined_by_cause(
    each: list[list[Cited]], ids: RunIds, home: RunFile
) -> Iterator[tuple[Finding, Iterable[Cited]]]:
    """`3.1` and `3.2` are one fault where there is no item 3."""
    kinds = {kind for spec in ids.grammar.traced.values() if spec.under for kind in (spec.name, spec.under)}
    wholes = {(id.series, id.numbers[:1]) for id in home.ids.by_id if id.kind in kinds}
    causes: dict[Id, list[list[Cited]]] = defaultdict(list)
    for places in each:
        id = places[0].id
        whole = Id(ids.grammar.traced[id.kind].under, id.series, id.numbers[:1])
        causes[whole if whole.kind and whole[1:3] not in wholes else id].append(places)
    for cause, parts in causes.items():
        if len(parts) == 1:
            yield from ((found, parts[0]) for found in _undefined_at(parts[0], ids, home))
        else:
            lack = f"{_there_is_no(str(cause.numbers[0]), cause, ids, home)}, and so no"
            yield _undefined_together(parts, ids, lack, "nor"), chain(*parts)


def _undefined_together(each: list[list[Cited]], ids: RunIds, lack: str, joint: str) -> Finding:
    first, *others = sorted((places[0] for places in each), key=lambda cited: cited.span.start)
    more = f"{len(others)} more IDs that are cited here" if others[1:] else _in_full(others[0], ids)
    fact = f"{lack} {_in_full(first, ids)}, {joint} {more}."
    related = [Related(cited.span, "Not defined either") for cited in others[:MOST_RELATED]]
    return Finding(first.span, f"{fact} Define them there, or correct the citations.", related=related)


def _undefined_at(places: list[Cited], ids: RunIds, home: RunFile) -> list[Finding]:
    if len(places) < ONE_CAUSE:
        return [_undefined(cited, ids, home) for cited in places]
    first = _undefined(places[0], ids, home)
    related = [*first.related, *(Related(cited.span, "Cited again") for cited in places[1 : MOST_NAMED + 1])]
    return [first._replace(message=f"{first.message} It is cited {len(places)} times here.", related=related)]


def _undefined(cited: Cited, ids: RunIds, home: RunFile) -> Finding:
    fact = f"{_there_is_no(_in_full(cited, ids), cited.id, ids, home)}."
    ends_range = cited in ids.own.range_ends  # A miscount, and no slip of the hand.
    if ends_range or not (near := _near_miss(cited, ids.grammar.traced[cited.id.kind].digits, home.ids)):
        return Finding(cited.span, f"{fact} Cite one that is there, or define it.")
    fix = replacing(cited.number, near.cited_number, f"Change to {near.name}", safe=False, whole=False)
    title = f', "{excerpt(near.text)}"' if near.text else ""
    message = f"{fact} Did you mean {near.name}{title}? If not, define it."
    return Finding(cited.span, message, [fix], [home.related(near.span, "The nearest")])


def _there_is_no(name: str, id: Id, ids: RunIds, home: RunFile) -> str:
    noun, where = ids.grammar.traced[id.kind].item, f" in {home.name}" if home.elsewhere else ""
    return f"There is no {name if noun.lower() in name.lower() else f'{noun} {name}'}{where}"


def _in_full(cited: Cited, ids: RunIds) -> str:
    """The end of `FR-001-009` is written without its prefix, and `Requirements 3.2` with that of another list."""
    if ids.grammar.traced[cited.id.kind].under:
        return cited.text[cited.number_at - cited.start :]
    prefixes = ids.grammar.traced[cited.id.kind].ids if cited.start == cited.number_at else ()
    own = (prefix for prefix in prefixes if series_of(prefix) == cited.id.series and not prefix[-1].islower())
    return next(own, "") + cited.text


def _near_miss(cited: Cited, width: int, home: FileIds) -> Definition | None:
    """The one ID that a stray letter, two swapped digits or an extra one would explain."""
    id = cited.id
    digits = str(id.numbers[-1]).zfill(width)
    swapped = [f"{digits[:at]}{digits[at + 1]}{digits[at]}{digits[at + 2 :]}" for at in range(len(digits) - 1)]
    swapped = [one for one in swapped if len(one) <= width or not one.startswith("0")]
    before = (id._replace(numbers=(*id.numbers[:-1], id.numbers[-1] - step)) for step in range(1, _COUNTED_ON + 1))
    has_extra = len(digits) > width and not any(one in home.by_id for one in before)
    shorter = [digits[:at] + digits[at + 1 :] for at in range(len(digits))] if has_extra else []
    for spellings in ([digits], swapped, shorter):
        meant = {id._replace(numbers=(*id.numbers[:-1], int(one)), suffix="") for one in spellings}
        if len(found := [home.by_id[one] for one in meant if one in home.by_id]) == 1:
            return found[0]
    return None

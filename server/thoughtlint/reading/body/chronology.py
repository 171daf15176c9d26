"""Which items of a list stand out of the order of their dates and times."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from thoughtlint.model.items import Form, Item, ItemField, ItemList, Place
from thoughtlint.reading.body.item_fields import day_named, is_stage
from thoughtlint.reading.body.units import is_caption
from thoughtlint.text.moments import ELAPSED, HOUR, Day, Moment, read_moment
from thoughtlint.text.patterns import lazy
from thoughtlint.text.tuples import NamedTuple

_DAY = 24 * HOUR
_DAY_FIRST, _MONTH_FIRST = 0, 1
_ANOTHER_DAY = lazy(
    r"(?i)\b(?:(?:next|following) (?:day|morning|afternoon|evening)|days? later|day \d)\b|\+\d ?d(?:ays?)?\b|\(\+\d\)"
)
_WEEKDAY = lazy(r"(?i)\b(mon|tue|wed|thu|fri|sat|sun)(?:s|nes|rs|ur)?(?:day)?\b")


class _Event(NamedTuple):
    field: ItemField
    moment: Moment
    may_be_later_day: bool  # Something other than a date says that a new day began.


class _Instant(NamedTuple):
    seconds: float  # On its own zone's clock.
    precision: int
    zone: int | str | None
    is_dated: bool


class Disorder(NamedTuple):
    field: ItemField
    above: ItemField  # Which is the later of the two.
    is_certain: bool = True  # False where it depends on whether the day or the month is written first.


def disorders_in(found: ItemList, units: Sequence[Item]) -> list[Disorder]:
    """One list writes its dates one way, so `25/03` settles how `04/03` beside it is read."""
    events = list(_events(found, units))
    dated = [event.moment.days for event in events if any(event.moment.days)]
    readings = [way for way in (_DAY_FIRST, _MONTH_FIRST) if all(days[way] for days in dated)]
    verdicts = [list(_steps_back(events, way)) for way in readings or (_DAY_FIRST, _MONTH_FIRST)]
    agreed = set(verdicts[0]).intersection(verdicts[-1])
    if agreed or not any(verdicts):
        return [step for step in verdicts[0] if step in agreed]
    return [(verdicts[0] or verdicts[-1])[0]._replace(is_certain=False)]


def _events(found: ItemList, units: Sequence[Item]) -> Iterator[_Event]:
    items = {item.origin: item for item in found.items}
    day, is_new_group, earlier_cue = None, False, ""
    for unit in units:
        if (item := items.get(unit.origin)) is None:
            if (
                unit.form is not Form.TABLE
                and (is_caption(unit) or is_stage(unit) or day_named(unit))
                and not unit.indent
            ):
                day, is_new_group = day_named(unit), True
            continue
        field = item.fields.get(found.spec.order_by)
        if field is None or (moment := read_moment(field.text)) is None or not moment.exists:
            continue
        if not moment.has_date and (date := _date_in_row(field) or day):
            moment = moment._replace(days=date.days, has_date=True)
        cue = _day_cue(field) or earlier_cue
        yield _Event(field, moment, is_new_group or cue != earlier_cue)
        day, is_new_group, earlier_cue = None, False, cue


def _day_cue(field: ItemField) -> str:
    """A weekday counts only beside the time, and not in "the Monday batch"."""
    line = field.line
    weekday = _WEEKDAY.search(line.raw, 0, line.column_of(field.value.span.end) + len(" Mon"))
    match = _ANOTHER_DAY.search(line.raw)
    return weekday[1].lower() if weekday else match[0] if match else ""


def _date_in_row(field: ItemField) -> Moment | None:
    """The date may have a column of its own, before the time's."""
    cells = field.line.cells if field.place is Place.CELL else ()
    before = (read_moment(cell.text) for cell in cells if cell.span.end < field.value.span.start)
    return next((moment for moment in before if moment and moment.has_date and moment.start < 12), None)


def _steps_back(events: list[_Event], way: int) -> Iterator[Disorder]:
    placed = list(_instants(events, way))
    for (above, earlier), (event, instant) in pairwise(placed):
        if earlier and instant and _is_before(instant, earlier):
            yield Disorder(event.field, above.field)


def _is_before(instant: _Instant, earlier: _Instant) -> bool:
    if instant.is_dated != earlier.is_dated:
        return False
    seconds = instant.seconds
    if instant.zone != earlier.zone and earlier.zone is not None and _DAY not in (instant.precision, earlier.precision):
        if not (isinstance(instant.zone, int) and isinstance(earlier.zone, int)):
            return False
        seconds += earlier.zone - instant.zone
    return seconds + instant.precision <= earlier.seconds


def _instants(events: list[_Event], way: int) -> Iterator[tuple[_Event, _Instant | None]]:
    """What an item leaves out, it shares with the one above: the year, the day, the zone."""
    times = [event.moment for event in events if event.moment.has_time]
    has_12_hours = not any(_shows_24_hours(event) for event in events) and any(time.may_be_pm for time in times)
    last: _Instant | None = None
    last_day: Day | None = None
    year = next((day.year for event in events if (day := event.moment.days[way]) and day.year), 2000)
    for event in events:
        moment = event.moment
        zone = moment.zone if moment.zone is not None or not last or last.zone == ELAPSED else last.zone
        is_half_day = has_12_hours and moment.may_be_pm
        if not moment.has_date:
            last = _undated(event, zone, last, _DAY // 2 if is_half_day else _DAY)
        elif day := moment.days[way]:
            last_day = day._replace(year=day.year or _year_after(last_day, day, year))
            seconds = _ordinal(last_day) * _DAY + (moment.seconds or 0)
            if is_half_day and last and _DAY // 4 <= last.seconds - seconds < _DAY // 2:
                seconds += _DAY // 2
            last = _Instant(seconds, moment.precision if moment.has_time else _DAY, zone, is_dated=True)
        else:
            last = None
        yield event, last


def _shows_24_hours(event: _Event) -> bool:
    moment = event.moment
    return moment.has_time and not moment.may_be_pm and "m" not in event.field.text[: moment.end].lower()[-9:]


def _undated(event: _Event, zone: int | str | None, last: _Instant | None, dial: int) -> _Instant:
    """A step back of half the dial or more is a step forward, past midnight."""
    seconds, precision = event.moment.seconds or 0, event.moment.precision
    if last is None or ELAPSED in (zone, last.zone):
        return _Instant(seconds, precision, zone, is_dated=False)
    shift = zone - last.zone if isinstance(zone, int) and isinstance(last.zone, int) else 0
    start = last.seconds + shift
    ahead = (seconds - start) % dial
    back = dial - ahead
    crosses_midnight = back > start % _DAY and dial == _DAY
    # From 08:00 to 21:00 is one day's work. Only just after a midnight is 23:55 the day before.
    is_back = (
        back < 3 * HOUR and last.seconds >= _DAY and start % _DAY < 3 * HOUR if crosses_midnight else back < dial / 2
    )
    is_back = is_back and last.precision != _DAY and not event.may_be_later_day
    return _Instant(start - back if is_back else start + ahead, precision, zone, last.is_dated)


def _year_after(last: Day | None, day: Day, otherwise: int) -> int:
    """January follows December."""
    return last.year + (last.month - day.month > 6) if last else otherwise


def _ordinal(day: Day) -> int:
    from datetime import date

    return date(min(day.year, 9999), day.month, 1).toordinal() + day.day

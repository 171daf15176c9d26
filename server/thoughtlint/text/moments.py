"""Dates and times as people write them. Where a spelling has two readings, both are kept."""

import re
from collections.abc import Iterator
from functools import lru_cache

from thoughtlint.text.patterns import lazy
from thoughtlint.text.tuples import NamedTuple

HOUR = 3600
_MONTHS = (
    "january januar jänner janvier enero janeiro gennaio januari",
    "february februar février fevrier febrero fevereiro febbraio februari",
    "march märz maerz mrz mars marzo março maart mrt",
    "april avril abril aprile",
    "may mai mayo maio maggio mei",
    "june juni juin junio junho giugno",
    "july juli juillet julio julho luglio",
    "august août aout agosto augustus",
    "september septembre septiembre setembro settembre",
    "october oktober octobre octubre outubro ottobre",
    "november novembre noviembre novembro",
    "december dezember décembre decembre diciembre dezembro dicembre",
)
_LENGTHS = (31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31)
# In hours. CST, IST, BST and the like each name several zones, and are compared only with themselves.
_ZONES = {"Z": 0, "UTC": 0, "GMT": 0, "CET": 1, "CEST": 2, "MEZ": 1, "MESZ": 2, "EET": 2, "EEST": 3, "JST": 9}
_ZONES |= {"EST": -5, "EDT": -4, "CDT": -5, "MST": -7, "MDT": -6, "PST": -8, "PDT": -7}

_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th|er|º|\.)?"
_NAME = r"(?P<name>[^\W\d_]{3,12})\b\.?"
_YEAR = r"(?P<year>(?:19|2\d)\d\d)(?![\d:])"
_YEAR_FIRST = lazy(rf"{_YEAR}(?:[-‑–/.]|[年년.] ?)(?P<month>\d\d?)(?:[-‑–/.]|[月월.] ?)(?P<day>\d\d?)(?!\d)[日일]?")
_COMPACT = lazy(r"(?P<year>20\d\d)(?P<month>[01]\d)(?P<day>[0-3]\d)(?!\d)")
_MONTH_SIGN = lazy(r"(?P<month>\d\d?)[月월] ?(?P<day>\d\d?)[日일]")
_YEAR_LAST = lazy(r"(?P<one>\d\d?)(?P<sign>[-/.]) ?(?P<two>\d\d?)(?P=sign) ?(?P<year>\d{4}|(?<! )\d\d)(?![\d:])")
_NO_YEAR = lazy(r"(?P<one>\d\d?)(?:/|\.(?=\d\d?\.))(?P<two>\d\d?)(?![\d/%]|\.\d)")
_DAY_NAME = lazy(rf"{_DAY}[ -]?(?:of |de )?{_NAME}(?:(?:,? |-| de ){_YEAR})?", re.I)
_NAME_DAY = lazy(rf"{_NAME}[ -](?:the )?{_DAY}(?![\d:])(?:(?:,? |-){_YEAR})?", re.I)
_DATES = (_YEAR_FIRST, _COMPACT, _MONTH_SIGN, _YEAR_LAST, _NO_YEAR, _DAY_NAME, _NAME_DAY)

_HALF = r"\s?(?P<half>[ap])\.?m\b\.?"
_CLOCK = lazy(
    r"(?P<hour>\d\d?)(?:[:：h時时]|\.(?=\d\d ?(?:[ap]\.?m|uhr|utc|gmt|h)\b)"
    r"|(?:(?<=^\d)|(?<=^\d\d)|(?<=[*\[]\d\d))\.(?=\d\d(?![.%])))"
    rf"(?P<minute>\d\d)(?::(?P<second>\d\d(?:[.,]\d{{1,9}})?))?(?!\d)(?:{_HALF})?",
    re.I,
)
_WHOLE_HOUR = lazy(rf"(?P<hour>\d\d?)(?:{_HALF}| ?(?:uhr|o['’]clock)\b)", re.I)
_MILITARY = lazy(r"(?P<hour>\d\d)(?P<minute>\d\d)(?P<second>\d\d)?(?= ?(?:Z|UTC|GMT|hrs)\b)")
_NAMED_HOUR = lazy(r"(?:12 )?(?:(?P<noon>noon|midday)|midnight)\b", re.I)
_ELAPSED = lazy(r"T ?(?P<sign>[-+−]) ?(?P<amounts>(?:\d{1,5} ?(?:[dhms][a-z]{0,6}\b|[dhms](?=\d)) ?){1,4}|0\b)")
_AMOUNT = lazy(r"(\d+) ?([dhms])")
_UNITS = {"d": 24 * HOUR, "h": HOUR, "m": 60, "s": 1}
# After a bare time, `-09:30` ends a range.
_ZONE = lazy(
    r" ?\(?(?:(?:UTC|GMT)(?=[-+−]\d)|(?=\+\d\d:?\d\d|[-−]\d{4}\b)|(?<=:\d\d:\d\d)(?=-\d\d:\d\d(?!:)))"
    r"(?P<sign>[-+−])(?P<hours>\d\d?)(?::?(?P<minutes>\d\d))?(?!\d)\)?"
    r"| ?\(?(?P<name>Z|(?i:utc|gmt)|MES?Z|MSK|[ECMP][SD]?T|[CEW]ES?T|[ABHIJK]ST|(?:A[ECW]|NZ|AK)[SD]T|SAST"
    r"|SGT|HKT|BRT)\b\)?"
)
_JOINT = lazy(r"T|\.?[\s,*_`@·|(–—-]{1,6}(?:(?:at|on|um|à|a las|~) ?)?|")
_START = lazy(r"(?<![^\W_])(?<![\d][:./-])[^\W_]|(?<=[^\x00-\x7f])\d")
_LONGEST = 300


class Day(NamedTuple):
    year: int  # 0 where none is written.
    month: int
    day: int


class Moment(NamedTuple):
    start: int
    end: int
    # Read with the day first, and with the month first. None is a reading that the calendar does not have.
    days: tuple[Day | None, Day | None] = (None, None)
    has_date: bool = False
    seconds: float | None = None  # Since midnight.
    precision: int = 60  # In seconds.
    zone: int | str | None = None  # Seconds east of UTC, or a name that does not say.
    may_be_pm: bool = False  # `1:15` may be read off a 12-hour clock.
    exists: bool = True

    @property
    def has_time(self) -> bool:
        return self.seconds is not None


ELAPSED = "T"  # The zone of `T+5 min`, which counts from an event and not from midnight.


@lru_cache(maxsize=1024)  # A keystroke changes one item of its list.
def read_moment(text: str) -> Moment | None:
    """The first in the text."""
    return next(moments_in(text), None)


def moments_in(text: str) -> Iterator[Moment]:
    text, end = text[:_LONGEST].replace("\xa0", " ").replace("\u202f", " "), 0
    for start in _START.finditer(text):
        if start.start() >= end and (moment := _moment_at(text, start.start())):
            end = moment.end
            yield moment


def _moment_at(text: str, at: int) -> Moment | None:
    date = _date_at(text, at)
    first = date or _time_at(text, at)
    if first is None or (joint := _JOINT.match(text, first.end)) is None:
        return first
    second = _time_at(text, joint.end()) if date else _date_at(text, joint.end())
    # After a time, `3/4` more likely opens the sentence: "09:02 3/4 nodes are down".
    if second is None or not (date or _is_plainly_date(text[second.start : second.end])):
        return first
    date, time = (first, second) if date else (second, first)
    return time._replace(start=at, end=second.end, days=date.days, has_date=True, exists=date.exists and time.exists)


def _is_plainly_date(text: str) -> bool:
    return not _NO_YEAR.fullmatch(text)


def _date_at(text: str, at: int) -> Moment | None:
    for match in filter(None, (pattern.match(text, at) for pattern in _DATES)):
        parts = match.groupdict()
        year = int(parts.get("year") or 0)
        year += 2000 if 0 < year < 100 else 0
        if "one" in parts:
            one, two = int(parts["one"]), int(parts["two"])
            days = _day(year, two, one), _day(year, one, two)
        elif month := int(parts["month"]) if "month" in parts else _month_named(parts["name"]):
            days = (_day(year, month, int(parts["day"])),) * 2
        elif year and match.re.pattern == _DAY_NAME.pattern:  # A month in a language that we do not know.
            return Moment(at, match.end(), has_date=True, exists=0 < int(parts["day"]) <= 31)
        else:
            continue
        return Moment(at, match.end(), days, has_date=True, exists=any(days))
    return None


def _month_named(name: str) -> int:
    name = name.lower()
    found = [
        number
        for number, names in enumerate(_MONTHS, 1)
        if f" {name} " in f" {names} " or (len(name) <= 4 and f" {name}" in f" {names}")
    ]
    return found[0] if len(found) == 1 else 0


def _day(year: int, month: int, day: int) -> Day | None:
    is_leap = year % 4 == 0 and (year % 100 != 0 or year % 400 == 0)
    exists = 1 <= month <= 12 and 1 <= day <= _LENGTHS[month - 1] and (is_leap or (month, day) != (2, 29))
    return Day(year, month, day) if exists else None


def _time_at(text: str, at: int) -> Moment | None:
    if elapsed := _ELAPSED.match(text, at):
        amount = sum(int(number) * _UNITS[unit] for number, unit in _AMOUNT.findall(elapsed["amounts"]))
        end = at + len(elapsed[0].rstrip())
        return Moment(at, end, seconds=amount if elapsed["sign"] == "+" else -amount, precision=1, zone=ELAPSED)
    if named := _NAMED_HOUR.match(text, at):
        return _zoned(Moment(at, named.end(), seconds=12 * HOUR if named["noon"] else 0), text)
    match = _CLOCK.match(text, at) or _WHOLE_HOUR.match(text, at) or _MILITARY.match(text, at)
    return _zoned(_on_clock(match), text) if match else None


def _on_clock(match: re.Match[str]) -> Moment:
    parts = match.groupdict()
    hour, minute, half = int(parts["hour"]), int(parts.get("minute") or 0), (parts.get("half") or "").lower()
    second = float((parts.get("second") or "0").replace(",", "."))
    exists = minute < 60 and second < 61 and (hour < 24 or (hour, minute) == (24, 0))
    may_be_pm = not half and hour <= 12 and not parts["hour"].startswith("0")
    if half and hour <= 12:
        hour = hour % 12 + 12 * (half == "p")
    return Moment(
        *match.span(),
        seconds=hour * HOUR + minute * 60 + second,
        precision=1 if parts.get("second") else 60 if parts.get("minute") else HOUR,
        may_be_pm=may_be_pm,
        exists=exists,
    )


def _zoned(time: Moment, text: str) -> Moment:
    if (zone := _ZONE.match(text, time.end)) is None:
        return time
    end = zone.end() - (zone[0].endswith(")") and "(" not in zone[0])
    if name := (zone["name"] or "").upper():
        return time._replace(end=end, zone=_ZONES[name] * HOUR if name in _ZONES else name)
    offset = int(zone["hours"]) * HOUR + int(zone["minutes"] or 0) * 60
    return time._replace(end=end, zone=offset if zone["sign"] == "+" else -offset)

"""Finding OpenTelemetry's spans and events, however they were exported."""

import time
from collections.abc import Iterator
from typing import Any

from thoughtlint.text.tuples import NamedTuple
from thoughtlint.transcripts.formats.shapes import Object, as_list, as_object, as_text, decoded, objects_in
from thoughtlint.transcripts.model import Step, new_tuple

# OTLP, Tempo, Jaeger and the SDKs' own dumps, in lower case and without underscores.
_NESTS = frozenset(
    {"resourcespans", "scopespans", "instrumentationlibraryspans", "batches", "spans", "data", "trace", "traces"}
    | {"resourcelogs", "scopelogs", "logrecords", "events", "spanevents"}
)
_DEPTH = 12
_SCALARS = ("stringValue", "boolValue", "doubleValue", "intValue")
_STARTS = ("startTimeUnixNano", "start_time_unix_nano", "start_time", "startTime", "timeUnixNano", "timestamp")
_YEAR_5000 = 10**11


class Attribute(NamedTuple):
    """A value and its path. It may be plain JSON, JSON in a string, or wrapped as OTLP's `AnyValue`."""

    value: Any = None
    path: tuple[Step, ...] = ()

    @property
    def text(self) -> str:
        return as_text(self.value)

    def items(self) -> list["Attribute"]:
        value, path = decoded(self.value), self.path
        if "arrayValue" in as_object(value):
            value, path = as_object(value["arrayValue"]).get("values"), (*path, "arrayValue", "values")
        return [_unwrapped(item, (*path, index)) for index, item in enumerate(as_list(value))]

    def fields(self) -> dict[str, "Attribute"]:
        value, path = self.value, self.path
        if "kvlistValue" in as_object(value):
            value, path = as_object(value["kvlistValue"]).get("values"), (*path, "kvlistValue", "values")
        if isinstance(value, dict):
            return {key: new_tuple(Attribute, (item, (*path, key))) for key, item in value.items()}
        pairs = objects_in(value)
        return {as_text(pair.get("key")): _unwrapped(pair.get("value"), (*path, at, "value")) for at, pair in pairs}

    def plain(self) -> Any:
        wrapper = as_object(self.value)
        if len(self.path) < 100 and "kvlistValue" in wrapper:
            return {key: field.plain() for key, field in self.fields().items()}
        if len(self.path) < 100 and "arrayValue" in wrapper:
            return [item.plain() for item in self.items()]
        return self.value


ABSENT = Attribute()


def _unwrapped(value: Any, path: tuple[Step, ...]) -> Attribute:
    for key in _SCALARS if isinstance(value, dict) and len(value) == 1 else ():
        if key in value:
            is_number = key == "intValue" and as_text(value[key]).isdecimal() and len(value[key]) < 20
            return new_tuple(Attribute, (int(value[key]) if is_number else value[key], (*path, key)))
    return new_tuple(Attribute, (value, path))


class Span(NamedTuple):
    attributes: dict[str, Attribute]
    trace: str
    id: str
    parent: str
    start: str  # ISO 8601.


def _first(value: Object, *keys: str) -> Any:
    return next(filter(None, map(value.get, keys)), "")


def _iso(start: object) -> str:
    """From ISO 8601, or a count since 1970 of seconds or of any of their thousandths."""
    digits = str(start)
    if not digits.isdecimal() or len(digits) > 19:
        return as_text(start)
    seconds, fraction = int(digits), ""
    while seconds > _YEAR_5000:
        seconds, fraction = seconds // 1000, f"{seconds % 1000:03}{fraction}"
    return time.strftime("%Y-%m-%dT%H:%M:%S", time.gmtime(seconds)) + f".{fraction:0<6.6}Z"


def spans_in(value: Any, path: tuple[Step, ...] = (), owner: Span | None = None) -> Iterator[Span]:
    """Those of GenAI. An event takes from its span what it does not say itself."""
    if len(path) > _DEPTH:
        return
    if not isinstance(value, dict):
        for index, item in objects_in(value):
            yield from spans_in(item, (*path, index), owner)
        return
    key = "attributes" if "attributes" in value else "tags"
    attributes = Attribute(value[key], (*path, key)).fields() if key in value else {}
    if attributes and any(name.startswith("gen_ai.") for name in attributes):
        ids = as_object(value.get("context")) or value
        span = Span(
            attributes,
            as_text(_first(ids, "traceId", "trace_id", "traceID")),
            as_text(_first(ids, "spanId", "span_id", "spanID")),
            as_text(_first(value, "parentSpanId", "parent_span_id", "parent_id")),
            _iso(_first(value, *_STARTS)),
        )
        owner = owner._replace(attributes=owner.attributes | attributes) if owner and not span.id else span
        yield owner
    for key, nested in value.items():
        if isinstance(nested, (list, dict)) and key.replace("_", "").lower() in _NESTS:
            yield from spans_in(nested, (*path, key), owner)

"""Which key of a schema a written key stands for."""

from functools import lru_cache

from thoughtlint.reading.data.schemas import Schema
from thoughtlint.syntax.tree import Node, Shape
from thoughtlint.text.slips import slip_of

_SHAPES = {"object": Shape.MAPPING, "array": Shape.LIST}


@lru_cache(maxsize=256)
def snake_case(key: str) -> str:
    return "".join(f"_{letter.lower()}" if letter.isupper() else letter for letter in key)


def is_other_case(written: str, key: str, schema: Schema) -> bool:
    """Whether it is the key in snake case, and the schema takes that too."""
    return bool(schema.get("x-snake-case-allowed")) and written == snake_case(key)


def spelt_like(node: Node, key: str, schema: Schema) -> str:
    """The key in the case that the mapping's other keys have."""
    others = (other for other in schema.get("properties", ()) if other not in node.lookup)
    is_snake = schema.get("x-snake-case-allowed") and any(snake_case(other) in node.lookup for other in others)
    return snake_case(key) if is_snake else key


def rival_of(node: Node, wanted: Schema, schema: Schema) -> str:
    """A key of the author's own that may hold a missing key's value, such as `comment` where `content` is missing."""
    shape = _SHAPES.get(wanted.get("type", ""), Shape.SCALAR)
    known = {*schema.get("properties", ()), *misspelt_keys(node, schema).values()}
    own = ((key, pair.value) for key, pair in node.lookup.items() if key not in known)
    return next((key for key, value in own if value.shape is shape and not value.is_null), "")


def misspelt_keys(node: Node, schema: Schema) -> dict[str, str]:
    """Each absent key of the schema that an extra key stands for, and that extra key."""
    known = schema.get("properties", ())
    extra = [written for written in node.lookup if written not in known] if known else []
    absent = [key for key in known if key not in node.lookup] if extra else []
    meant = {key: snake for key in absent if (snake := snake_case(key)) in extra and is_other_case(snake, key, schema)}
    for written in extra:
        if written in meant.values():
            continue
        free = [key for key in absent if key not in meant]
        # An optional key needs a closer miss, since nothing else says that it was meant.
        required = [key for key in free if key in schema.get("required", ())]
        longer = [key for key in free if len(key) > 5 or sorted(key) == sorted(written.lower())]
        longer = [key for key in longer if written != f"{key}s"]  # `iterations` is a count, and no `iteration`.
        if right := slip_of(written, required) or slip_of(written, longer, most=1):
            meant[right] = written
    return meant

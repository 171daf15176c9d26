"""Whether the parts of a grammar fit together. Its keys and values have passed the schema by now."""

from collections.abc import Iterator

from thoughtlint.grammar.builtin import NAMES
from thoughtlint.grammar.files import file_defects
from thoughtlint.grammar.format import Defect, Path, name_problem, unknown_name
from thoughtlint.grammar.model import Raw
from thoughtlint.text.slips import near_miss
from thoughtlint.text.words import excerpt, listed, name_key

# Keys of a phase that only some markers have a place for.
_MARKERS = {"for_each": ("heading",), "subtitle": ("heading",), "numbered": ("heading", "label"), "tags": ("label",)}


def own_defects(own: Raw) -> Iterator[Defect]:
    """What is wrong in the file itself, whatever it inherits."""
    name = own["name"]
    if problem := name_problem(name):
        advice = f' To change that protocol, add "extends: {name}".' if name in NAMES and "extends" not in own else ""
        yield Defect("value-invalid", ("name",), problem + advice)
    if "extends" in own:
        return
    if not (own.get("phases") or own.get("files")):
        yield Defect("field-missing", ("name",), 'This grammar has no phases. Add "phases", or "extends".', on_key=True)
    inheriting: list[Path] = [(key,) for key in ("numbers", "words") if key in own]
    inheriting += [("phases", name, "after") for name, phase in own.get("phases", {}).items() if "after" in phase]
    for path in inheriting:
        message = f'"{path[-1]}" changes a built-in protocol. Name one with "extends", or remove this.'
        yield Defect("key-unknown", path, message, on_key=True)
    if own.get("marker") == "block" and "block" not in own:
        message = '"block" is missing. Add the words that mark one, as in block: {name: STEP, label: PHASE}.'
        yield Defect("field-missing", ("marker",), message, on_key=True)
    if own.get("marker") != "block" and "block" in own:
        yield Defect("key-unknown", ("block",), 'Add "marker: block", or remove this.', on_key=True)


def reference_defects(whole: Raw) -> Iterator[Defect]:
    """`whole` holds what the grammar inherits, too."""
    phases = whole.get("phases", {})
    yield from _clashes([(("phases", name), part) for name, part in phases.items()])
    yield from _list_names(phases)
    for name in phases:
        yield from _phase(name, phases)
        yield from _marked(("phases", name), phases[name], whole.get("marker", "heading"))
    yield from _loops(whole)
    yield from file_defects(whole)
    for at, sign in enumerate(whole.get("recognise", ())):
        yield from _sign(("recognise", at), sign, phases)
    for at, text in enumerate(whole.get("placeholders", ())):
        if len(text.strip()) < 3:
            message = f'"{text}" would be found inside ordinary words. Give a placeholder three characters or more.'
            yield Defect("value-invalid", ("placeholders", at), message)


def _clashes(parts: list[tuple[Path, Raw]]) -> Iterator[Defect]:
    """Names are compared as documents are read: without case, spaces or punctuation."""
    owners: dict[str, Path] = {}
    for path, part in parts:
        spellings: list[tuple[Path, str]] = [(path, str(path[-1]))]
        spellings += [((*path, "title"), part["title"])] if "title" in part else []
        spellings += [((*path, "aliases", at), alias) for at, alias in enumerate(part.get("aliases", ()))]
        for place, text in spellings:
            if not name_key(text) or not text.isprintable() or len(text) > 200:
                message = f'"{excerpt(text)}" cannot be a name. Write a word or a few, on one line.'
                yield Defect("value-invalid", place, message, on_key=place is path)
            elif (owner := owners.setdefault(name_key(text), path)) is not path:
                message = f'"{text}" already stands for {owner[-1]}. Give each a name of its own.'
                yield Defect("value-invalid", place, message, on_key=place is path)


def _list_names(phases: Raw) -> Iterator[Defect]:
    homes: dict[str, str] = {}
    for phase, name in ((phase, name) for phase, part in phases.items() for name in part.get("lists", ())):
        if homes.setdefault(name, phase) != phase:
            message = f'{homes[name]} has a list "{name}" too. Rename one, so that each can be referred to.'
            yield Defect("value-invalid", ("phases", phase, "lists", name), message, on_key=True)


def _phase(name: str, phases: Raw) -> Iterator[Defect]:
    phase, path = phases[name], ("phases", name)
    fields, lists = phase.get("fields", {}), phase.get("lists", {})
    yield from _clashes([((*path, "fields", key), part) for key, part in fields.items()])
    yield from _clashes([((*path, "lists", key), part) for key, part in lists.items()])
    if "when" in phase:
        yield from _condition((*path, "when"), phase["when"], phases)
    if "for_each" in phase:
        yield from _earlier_list((*path, "for_each"), phase["for_each"], name, phases)
        yield from _for_each(name, phases)
    for key, part in lists.items():
        if len(lists) > 1 and "title" not in part:
            message = '"title" is missing. Lists that share a phase are told apart by the label above each.'
            yield Defect("field-missing", (*path, "lists", key), message, on_key=True)
        if "covers" in part:
            yield from _earlier_list((*path, "lists", key, "covers"), part["covers"], name, phases)
        yield from _item_fields((*path, "lists", key), part, phases)
    for key in fields:
        yield from _field((*path, "fields", key), fields, phases)


def _item_fields(path: Path, part: Raw, phases: Raw) -> Iterator[Defect]:
    fields = part.get("fields", {})
    yield from _clashes([((*path, "fields", key), field) for key, field in fields.items()])
    for key in fields:
        yield from _field((*path, "fields", key), fields, phases)
    timed = [key for key, field in fields.items() if "type" in field]
    if "order_by" in part and part["order_by"] not in timed:
        yield unknown_name((*path, "order_by"), part["order_by"], "date or time field of this list", timed)


def _marked(path: Path, phase: Raw, marker: str) -> Iterator[Defect]:
    for key, markers in _MARKERS.items():
        if phase.get(key) and marker not in markers:
            message = f'"{key}" works only where the marker is {listed(markers, "or")}. Remove it.'
            yield Defect("key-unknown", (*path, key), message, on_key=True)


def _earlier_list(path: Path, written: str, user: str, phases: Raw) -> Iterator[Defect]:
    order = list(phases)
    earlier = [key for name in order[: order.index(user)] for key in phases[name].get("lists", ())]
    if written not in earlier:
        yield unknown_name(path, written, "list of an earlier phase", earlier)


def _for_each(name: str, phases: Raw) -> Iterator[Defect]:
    order = list(phases)
    first = next(other for other in order if "for_each" in phases[other])
    before = phases[order[order.index(name) - 1]]
    if name != first and ("for_each" not in before or phases[first]["for_each"] != phases[name]["for_each"]):
        message = f'Phases with "for_each" must stand together and name one list, as {first} does.'
        yield Defect("value-invalid", ("phases", name, "for_each"), message, on_key=True)


def _condition(path: Path, when: Raw, phases: Raw) -> Iterator[Defect]:
    """A name that resembles no field is taken for a key of the front matter."""
    fields = {key: part for phase in phases.values() for key, part in phase.get("fields", {}).items()}
    written = when["field"]
    if written not in fields:
        if near_miss(written, fields) or any(
            name_key(written) == name_key(f.get("title", "")) for f in fields.values()
        ):
            yield unknown_name((*path, "field"), written, "field", fields)
    elif values := fields[written].get("values"):
        allowed = {name_key(value) for value in (*values, *fields[written].get("synonyms", ()))}
        for at, value in enumerate(when["is"]):
            if name_key(value) not in allowed:
                yield unknown_name((*path, "is", at), value, f"value of {written}", values)


def _field(path: Path, fields: Raw, phases: Raw) -> Iterator[Defect]:
    field = fields[str(path[-1])]
    lists = [key for phase in phases.values() for key in phase.get("lists", ())]
    if "one_of" in field and field["one_of"] not in lists:
        yield unknown_name((*path, "one_of"), field["one_of"], "list", lists)
    hosts = [key for key, other in fields.items() if "within" not in other]
    if "within" in field and field["within"] not in hosts:
        yield unknown_name((*path, "within"), field["within"], "other field of this phase", hosts)
    for key in ("values", "range") if "type" in field else ():
        if key in field:
            yield Defect("key-unknown", (*path, key), f'A {field["type"]} takes no "{key}". Remove one.', on_key=True)
    if "range" in field and field["range"][0] > field["range"][1]:
        yield Defect("value-invalid", (*path, "range"), "Write the lowest number first.")
    if field.get("template") == "" and field.get("required", True) and "within" not in field:
        message = 'An empty template leaves the field out of new runs. Add "required: false", or remove it.'
        yield Defect("value-invalid", (*path, "template"), message, on_key=True)


def _loops(whole: Raw) -> Iterator[Defect]:
    order = list(whole.get("phases", ()))
    looped: set[str] = set()
    for at, loop in enumerate(whole.get("loops", ())):
        path = ("loops", at)
        if unknown := [key for key in ("from", "to") if loop[key] not in order]:
            yield from (unknown_name((*path, key), loop[key], "phase", order) for key in unknown)
            continue
        inside = order[order.index(loop["from"]) : order.index(loop["to"]) + 1]
        if not inside:
            message = f'{loop["to"]} comes before {loop["from"]}. "from" is the first phase of the loop; swap them.'
            yield Defect("value-invalid", (*path, "to"), message)
            continue
        if looped.intersection(inside):
            yield Defect("value-invalid", (*path, "from"), "This loop overlaps another. Make them one.")
        looped.update(inside)
        for place, name in enumerate(loop.get("exit_after", ())):
            if name not in inside:
                yield unknown_name((*path, "exit_after", place), name, "phase of this loop", inside)


def _sign(path: Path, sign: Raw, phases: Raw) -> Iterator[Defect]:
    for at, name in enumerate(sign["of"]):
        if name not in phases:
            yield unknown_name((*path, "of", at), name, "phase", phases)
            continue
        parts = {**phases[name].get("fields", {}), **phases[name].get("lists", {})}
        known = {name_key(text) for key, part in parts.items() for text in (key, part.get("title", key))}
        for place, label in enumerate(sign.get("holding", ())):
            if name_key(label) not in known:
                yield unknown_name((*path, "holding", place), label, f"field or list of {name}", parts)
    if sign.get("at_least", 0) > len(set(sign["of"])):
        message = f'"of" names only {len(set(sign["of"]))}, so this can never be met. Lower it.'
        yield Defect("value-invalid", (*path, "at_least"), message)

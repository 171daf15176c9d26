"""A grammar, as the rest of the engine sees it. `docs/grammars.md` explains each key."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any

from thoughtlint.text.tuples import NamedTuple
from thoughtlint.text.words import name_key

Raw = Mapping[str, Any]


class _Named:
    def __init__(self, name: str, raw: Raw) -> None:
        self.name = name
        self.title: str = raw.get("title", name)
        self.aliases: tuple[str, ...] = tuple(raw.get("aliases", ()))
        self.help: str = raw.get("help", "")
        self.template: str | None = raw.get("template")
        self.key: str = raw.get("key", "")
        self.may_be_none: bool = raw.get("may_be_none", False)

    @property
    def names(self) -> tuple[str, ...]:
        return (self.title, self.name, *self.aliases)

    @cached_property
    def spellings(self) -> frozenset[str]:
        return frozenset(filter(None, map(name_key, self.names)))


class FieldSpec(_Named):
    def __init__(self, name: str, raw: Raw) -> None:
        super().__init__(name, raw)
        self.required: bool = raw.get("required", True) is True
        self.advised: bool = raw.get("required") == "advised"
        self.values: tuple[str, ...] = tuple(raw.get("values", ()))
        self.synonyms: tuple[str, ...] = tuple(raw.get("synonyms", ()))
        self.range: tuple[int, ...] = tuple(raw.get("range", ()))
        self.one_of: str = raw.get("one_of", "")
        self.prose: bool = raw.get("prose", False)
        self.cues: tuple[str, ...] = tuple(cue.lower() for cue in raw.get("cues", ()))
        self.within: str = raw.get("within", "")
        self.type: str = raw.get("type", "")


class ListSpec(_Named):
    def __init__(self, name: str, raw: Raw, file: str = "") -> None:
        super().__init__(name, raw)
        self.file = file
        self.labelled: bool = "title" in raw
        self.item: str = raw.get("item", name.removesuffix("s"))
        self.ids: tuple[str, ...] = tuple(raw.get("ids", ()))
        self.numbered: bool = raw.get("numbered", False)
        self.at_least: int = raw.get("at_least", 0)
        self.covers: str = raw.get("covers", "")
        self.mention: bool = raw.get("mention", False)
        self.must_cite: bool = raw.get("must_cite", True)
        self.depends: str = raw.get("depends", "")
        self.of_requirements: bool = raw.get("of_requirements", False)
        self.few_rule: str = raw.get("few_rule", "items-few")
        self.cover_rule: str = raw.get("cover_rule", "item-uncovered")
        self.title_key: str = raw.get("title_key", "")
        self.number_key: str = raw.get("number_key", "")
        self.depends_key: str = raw.get("depends_key", "")
        self.fields = {name: FieldSpec(name, part) for name, part in raw.get("fields", {}).items()}
        self.order_by: str = raw.get("order_by", "")
        self.layout: str = raw.get("layout", "lines")
        self.id_aliases: tuple[str, ...] = tuple(raw.get("id_aliases", ()))
        self.digits: int = raw.get("digits", 1)
        self.checkboxes: bool = raw.get("checkboxes", False)
        self.under: str = raw.get("under", "")
        self.cited_after: tuple[str, ...] = tuple(raw.get("cited_after", ()))

    def id_for(self, number: int) -> str:
        """As templates write it: `H1`, `FR-001` or `Requirement 1`."""
        return self.written_id(self.ids[0] if self.ids else "", str(number))

    def written_id(self, prefix: str, number: str) -> str:
        """From a prefix that may have lost its hyphen."""
        prefix = f"{prefix}-" if f"{prefix}-" in self.ids else prefix
        is_word = len(prefix) > 3 and prefix[-1].islower()
        return f"{prefix}{' ' * is_word}{number.zfill(self.digits)}"

    @property
    def template_has_id(self) -> bool:
        return any(variable in (self.template or "") for variable in ("{number}", "{letter}"))


class FileSpec:
    """One of the files that make up a run."""

    def __init__(self, name: str, raw: Raw) -> None:
        self.name = name
        self.headings: tuple[str, ...] = tuple(raw.get("headings", ()))
        self.help: str = raw.get("help", "")
        self.template: str | None = raw.get("template")
        self.lists = {key: ListSpec(key, part, name) for key, part in raw.get("lists", {}).items()}


class Condition(NamedTuple):
    field: str
    values: tuple[str, ...]


class PhaseSpec(_Named):
    def __init__(self, name: str, raw: Raw, position: int) -> None:
        super().__init__(name, raw)
        self.position = position
        self.when = Condition(raw["when"]["field"], tuple(raw["when"]["is"])) if "when" in raw else None
        self.required: bool = raw.get("required", True) and self.when is None
        # A team's `extends` asks for it in so many words, so it is owed where its protocol would let it go.
        self.demanded: bool = raw.get("demanded", False) and self.required
        self.for_each: str = raw.get("for_each", "")
        self.cover_rule: str = raw.get("cover_rule", "")
        self.repeats: bool = raw.get("repeats", False)
        self.sequence: str = raw.get("sequence", "")
        self.numbered: bool = raw.get("numbered", False)
        self.tags: tuple[str, ...] = tuple(raw.get("tags", ()))
        self.ends_run: tuple[str, ...] = tuple(raw.get("ends_run", ()))
        self.subtitle: str = raw.get("subtitle", "")
        self.emoji: str = raw.get("emoji", "")
        self.layout: str = raw.get("layout", "lines")
        self.number_key: str = raw.get("number_key", "")
        self.fields = {name: FieldSpec(name, part) for name, part in raw.get("fields", {}).items()}
        self.file: str = raw.get("file", "")
        self.lists = {name: ListSpec(name, part, self.file) for name, part in raw.get("lists", {}).items()}

    @property
    def short(self) -> str:
        """What messages call it: `Phase 3`, not its whole title."""
        return self.name if self.title.startswith(f"{self.name}:") else self.title

    def spellings_of(self, part: str) -> frozenset[str]:
        """Of the field or list with this name or title. Any other label has only its own."""
        parts = (*self.fields.values(), *self.lists.values())
        return next((spec.spellings for spec in parts if name_key(part) in spec.spellings), frozenset([name_key(part)]))

    def __repr__(self) -> str:
        return f"<{self.name}>"


# Stands for a phase whose name is absent or none of the grammar's.
UNKNOWN = PhaseSpec("?", {"required": False}, -1)


class Loop(NamedTuple):
    phases: tuple[PhaseSpec, ...]
    exits: tuple[PhaseSpec, ...]


class Sign(NamedTuple):
    """One way to recognise a protocol."""

    of: tuple[PhaseSpec, ...]
    at_least: int
    times: int = 1
    holding: tuple[str, ...] = ()
    exact_case: bool = False


class DataForm(NamedTuple):
    schema: str
    recognise: list[list[str]]
    under: Iterable[str] = ()
    phases: str = ""
    records: str = ""
    type_key: str = ""
    text_key: str = ""
    optional: Iterable[str] = ()
    tools: Iterable[str] = ()  # In a transcript, the arguments of their calls are its records.


class Size(NamedTuple):
    flag: str
    up_to: int
    help: str


class Extension(NamedTuple):
    """What a grammar that extends this one must keep to. All but the first name keys under `numbers`."""

    fixed_phases: bool = False
    fixed_numbers: Sequence[str] = ()
    open_tables: Mapping[str, Any] = {}
    phase_lists: Sequence[str] = ()
    fixed_length: Sequence[str] = ()
    percentages: Sequence[str] = ()
    rising: Mapping[str, str] = {}


class Grammar:
    def __init__(self, raw: Raw) -> None:
        self.raw = raw
        self.name: str = raw["name"]
        # The built-in protocol whose Python, if it has any, serves this grammar.
        self.base: str = raw.get("extends", self.name)
        self.title: str = raw.get("title", self.name.replace("-", " ").capitalize())
        self.help: str = raw.get("help", "")
        self.marker: str = raw.get("marker", "heading")
        self.rare_names: bool = raw.get("rare_names", False)
        self.block_name: str = raw.get("block", {}).get("name", "")
        self.block_label: str = raw.get("block", {}).get("label", "")
        self.ordered: bool = raw.get("order", "fixed") == "fixed"
        self.phases = {name: PhaseSpec(name, part, at) for at, (name, part) in enumerate(raw.get("phases", {}).items())}
        self.unless_beside: tuple[str, ...] = tuple(name.lower() for name in raw.get("unless_beside", ()))
        self.files = {name.lower(): FileSpec(name, part) for name, part in raw.get("files", {}).items()}
        self.loops = [self._loop(part) for part in raw.get("loops", ())]
        # Phases that come once for each item go round together, whether or not a loop says so.
        per_item = tuple(spec for spec in self.phases.values() if spec.for_each)
        if per_item and not any(map(self.loop_of, per_item)):
            self.loops.append(Loop(per_item, per_item[-1:]))
        self.placeholders: tuple[str, ...] = tuple(raw.get("placeholders", ()))
        self.terms: dict[str, str] = raw.get("terms", {})
        self.data = DataForm(**raw["data"]) if "data" in raw else None
        self.size = Size(**raw["size"]) if "size" in raw else None
        self.extension = Extension(**raw.get("extension", {}))
        self.numbers: dict[str, Any] = raw.get("numbers", {})
        self.words: dict[str, tuple[str, ...]] = {name: tuple(part) for name, part in raw.get("words", {}).items()}

    def _loop(self, raw: Raw) -> Loop:
        first, last = self.phases[raw["from"]], self.phases[raw["to"]]
        inside = tuple(self.phases.values())[first.position : last.position + 1]
        return Loop(inside, (*(self.phases[name] for name in raw.get("exit_after", ())), last))

    @cached_property
    def signs(self) -> list[Sign]:
        if "recognise" not in self.raw:
            return [] if self.files else self._usual_signs()
        return [
            Sign(
                tuple(self.phases[name] for name in part["of"]),
                part.get("at_least", len(part["of"])),
                part.get("times", 1),
                tuple(part.get("holding", ())),
                part.get("exact_case", False),
            )
            for part in self.raw["recognise"]
        ]

    def _usual_signs(self) -> list[Sign]:
        """The required phases. Of four or more, one may be absent, so that its absence can be reported."""
        required = tuple(spec for spec in self.sequence("") if spec.required) or tuple(self.phases.values())
        return [Sign(required, len(required) - (len(required) > 3))] if required else []

    @cached_property
    def by_spelling(self) -> dict[str, PhaseSpec]:
        return {spelling: spec for spec in reversed(self.phases.values()) for spelling in spec.spellings}

    @cached_property
    def lists(self) -> dict[str, tuple[PhaseSpec, ListSpec]]:
        return {name: (spec, part) for spec in self.phases.values() for name, part in spec.lists.items()}

    @cached_property
    def traced(self) -> dict[str, ListSpec]:
        """The lists whose IDs and checkboxes are judged."""
        of_phases = [] if self.raw.get("loose_ids") else [spec for _, spec in self.lists.values()]
        of_files = [spec for file in self.files.values() for spec in file.lists.values()]
        return {spec.name: spec for spec in (*of_files, *of_phases) if spec.ids or spec.checkboxes or spec.under}

    def other_names(self, spec: PhaseSpec) -> tuple[str, ...]:
        """Names too common to be aliases. They stand under the phase's name in `words`, for its protocol to weigh."""
        return self.words.get(spec.name, ())

    def sequence(self, name: str) -> list[PhaseSpec]:
        return [spec for spec in self.phases.values() if spec.sequence == name]

    def loop_of(self, spec: PhaseSpec) -> Loop | None:
        return next((loop for loop in self.loops if spec in loop.phases), None)

    def short_names(self, *names: str) -> list[str]:
        """What messages call these phases."""
        return [self.phases[name].short for name in names]

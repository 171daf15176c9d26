"""What a fix may ask of a chain's form, and how each form does it."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence

from thoughtlint.protocols.reasoning_chain.stages import Stage
from thoughtlint.protocols.reasoning_chain.templates import stage_value
from thoughtlint.syntax.tree import Node
from thoughtlint.text.edit import Edit, insert
from thoughtlint.text.source import Source
from thoughtlint.text.span import Value
from thoughtlint.text.tuples import NamedTuple
from thoughtlint.writing.data_edits import add_entries_at, add_keys, fill_null, set_scalar


class NewStage(NamedTuple):
    place: int  # That of the stage that it goes before.
    sign: str
    following: Sequence[str] = ()  # The signs after it in the chain's shape.


class ChainWriter(ABC):
    @abstractmethod
    def insert_stages(self, stages: Sequence[NewStage], source: Source) -> list[Edit]: ...

    def set_value(self, value: Value, text: str, source: Source) -> list[Edit]:
        return [Edit(value.span.start, value.span.end, text)]

    def add_status(self, stage: Stage, source: Source) -> list[Edit]:
        """No edit, where a status may be left out."""
        return []

    def add_input(self, name: str, hint: str, source: Source) -> list[Edit]:
        """No edit, where the form has no place for inputs."""
        return []


class LineWriter(ChainWriter):
    def __init__(self, written: Sequence[Stage]) -> None:
        self.spans = [stage.span for stage in written]

    def insert_stages(self, stages: Sequence[NewStage], source: Source) -> list[Edit]:
        arrow = source.text[self.spans[0].end : self.spans[1].start] if len(self.spans) > 1 else ""
        if arrow.strip(" *_") not in ("→", "->", "=>"):
            arrow = " → "
        return [edit for stage in stages for edit in self._insert(stage, arrow)]

    def _insert(self, stage: NewStage, arrow: str) -> list[Edit]:
        if stage.place < len(self.spans):
            return insert(self.spans[stage.place].start, stage.sign + arrow)
        return insert(self.spans[-1].end, arrow + stage.sign)


class FileWriter(ChainWriter):
    def __init__(self, body: Node, scalars: Mapping[Value, Node], *, has_outputs: bool) -> None:
        self.body = body
        self.scalars = scalars
        self.has_outputs = has_outputs

    def insert_stages(self, stages: Sequence[NewStage], source: Source) -> list[Edit]:
        values = [(new.place, stage_value(new.sign, new.following, with_output=self.has_outputs)) for new in stages]
        return add_entries_at(source, self.body.lookup["stages"].value, values)

    def set_value(self, value: Value, text: str, source: Source) -> list[Edit]:
        return set_scalar(self.scalars[value], text)

    def add_input(self, name: str, hint: str, source: Source) -> list[Edit]:
        if (inputs := self.body.get("inputs")) is None:
            return add_keys(source, self.body, {"inputs": {name: hint}}, ["name", "kind", "inputs"])
        if inputs.is_null:
            return fill_null(source, self.body.lookup["inputs"].key.span.start, inputs, {name: hint})
        if blank := inputs.lookup.get(name):
            return fill_null(source, blank.key.span.start, blank.value, hint)
        return add_keys(source, inputs, {name: hint})

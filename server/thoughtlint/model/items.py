"""The parts of a phase's body: items, lists and labelled fields."""

from collections.abc import Mapping, Sequence
from enum import Enum, auto
from types import MappingProxyType
from typing import Self

from thoughtlint.grammar.model import FieldSpec, ListSpec
from thoughtlint.model.views import Hint
from thoughtlint.syntax.line import Label, Line
from thoughtlint.syntax.tree import Node
from thoughtlint.text.span import Span, Value


class Mark(Enum):
    PASS = auto()
    FAIL = auto()
    PARTIAL = auto()
    PENDING = auto()  # A placeholder stands where the mark will go.


class Form(Enum):
    """How an item is written, from the most to the least deliberate."""

    HEADING = auto()
    LABELLED = auto()  # `SP1:`, `H2 —`
    NUMBER = auto()
    BOLD = auto()
    ROW = auto()
    BULLET = auto()
    MARKED = auto()  # The mark is its bullet.
    LEAD = auto()  # `Some words: …`
    PROSE = auto()
    TABLE = auto()  # A table's header.
    INLINE = auto()  # One of several on a line.
    ENTRY = auto()  # In YAML or JSON.


_NO_FIELDS: "Mapping[str, ItemField]" = MappingProxyType({})


class Item:
    """An item of a list, or any other unit of a body: a heading, a row, a paragraph."""

    __slots__ = (
        "after_blank",
        "depends",
        "extent",
        "fields",
        "form",
        "has_alternatives",
        "id_span",
        "indent",
        "mark",
        "mark_span",
        "numbers",
        "origin",
        "prefix",
        "span",
        "table_header",
        "text",
        "title",
    )

    def __init__(self, form: Form, span: Span, title: str, origin: Line | Node) -> None:
        self.form = form
        self.span = span  # Its first line.
        self.extent = span  # With all that belongs to it.
        self.title = title  # Without bullet, id, mark or emphasis.
        self.text = title
        self.origin = origin
        self.indent = 0
        self.prefix = ""  # The `SP` of `SP2`, as written.
        self.numbers: tuple[str, ...] = ()  # Several, for `SP2 and SP3`.
        self.id_span: Span | None = None
        self.mark: Mark | None = None
        self.mark_span: Span | None = None
        self.after_blank = False
        self.has_alternatives = False  # They are listed apart from its text, under a key.
        self.depends: Sequence[Value] = ()
        # Only where its list's items have fields.
        self.fields: Mapping[str, ItemField] = _NO_FIELDS
        self.table_header: Line | None = None

    @property
    def label(self) -> Label | None:
        return None

    def copy(self) -> Self:
        twin = object.__new__(type(self))
        for name in (*Item.__slots__, *self.__slots__):
            setattr(twin, name, getattr(self, name))
        return twin


class ItemList:
    def __init__(self, spec: ListSpec, header: Span, items: list[Item]) -> None:
        self.spec = spec
        self.header = header  # Where a finding about the whole list goes.
        self.items = items
        # Prose does not say how many things it names. `most` is the highest count that it could be read as.
        self.most = len(items)
        self.sure = True  # Whether `items` are certainly this list, and all of it.
        self.units: list[Item] = items  # Everything that might be an item.
        self.caption: Item | None = None
        self.node: Node | None = None

    def hint(self, text: str) -> Hint:
        colon = 1 if self.node else 0  # It follows a key.
        return Hint(self.header.end + colon, text)


class Field:
    def __init__(self, spec: FieldSpec, value: Value, span: Span, *, exact: bool = True) -> None:
        self.spec = spec
        self.value = value
        self.span = span  # Its whole line or row.
        self.extent = span
        self.text = value.text  # With the lines that continue it.
        self.exact = exact  # False where the label only contains the field's name, so the value may be anything.
        self.unit: Item | None = None


class Place(Enum):
    """Where an item's field is written."""

    LINE = auto()  # Its label opens a line.
    INLINE = auto()
    OPENING = auto()  # With no label, as the time of an event.
    CELL = auto()
    ROW = auto()  # In the item's own table of names and values.


class ItemField(Field):
    def __init__(self, spec: FieldSpec, value: Value, line: Line, place: Place, *, exact: bool = True) -> None:
        super().__init__(spec, value, line.span, exact=exact)
        self.line = line
        self.place = place
        # The columns of its label, with the emphasis and the colon, and of the name in that.
        self.label_at = self.label_end = 0
        self.name_columns = (0, 0)

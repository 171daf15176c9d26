"""What a file says of all its runs."""

from thoughtlint.model.other_files import OtherFiles
from thoughtlint.text.span import Span, Value
from thoughtlint.text.tuples import NamedTuple


class Requirement(NamedTuple):
    id: str
    text: str


class Context(NamedTuple):
    """What a file says of all its runs."""

    front_matter: dict[str, Value]
    declared: str = ""
    front_yaml: Value | None = None  # The front matter as written, for a protocol that needs more than its top keys.
    files: OtherFiles = OtherFiles()
    requirements: tuple[Requirement, ...] = ()  # A protocol that holds its runs to any fills them in.
    calls: tuple[str, ...] | None = None  # The tools that the turn called, in order. None outside a transcript.
    name: str = ""  # Of the file, without its folder.
    part_of: str = ""  # The grammar of whose `files` it is one.


class Directive(NamedTuple):
    """A comment addressed to us."""

    kind: str
    names: list[str]
    span: Span

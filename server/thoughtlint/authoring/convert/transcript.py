"""The assistant's side of a transcript, as Markdown."""

from collections.abc import Iterable, Iterator

from thoughtlint.text.patterns import lazy
from thoughtlint.text.source import BOM, with_lf
from thoughtlint.transcripts.model import Turn

_NOT_IN_A_NAME = lazy(r"[^\w ./:@+-]")
_HALF_A_CHARACTER = lazy("[\ud800-\udfff]")


def _heading(turn: Turn) -> str:
    names = (turn.agent, turn.model, "subagent" * turn.is_subagent, "unfinished" * turn.is_draft)
    remarks = ", ".join(_NOT_IN_A_NAME.sub("", name) for name in names if name)
    return f"# Turn {turn.number} ({remarks})" if remarks else f"# Turn {turn.number}"


def turns_as_markdown(turns: Iterable[Turn]) -> Iterator[str]:
    """A piece for each turn that has words, so that memory stays level."""
    gap = ""
    for turn in turns:
        if texts := [with_lf(said.text).removeprefix(BOM).rstrip("\n") for said in turn.texts]:
            yield gap + _HALF_A_CHARACTER.sub("\ufffd", "\n\n".join([_heading(turn), *texts])) + "\n"
            gap = "\n"

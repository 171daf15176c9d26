"""The documents that turns make: one of the assistant's words, and one of the thoughts that it sent to a tool."""

import json
from bisect import bisect_right
from collections.abc import Callable, Container, Sequence
from functools import cached_property, lru_cache
from itertools import accumulate

from thoughtlint.engine.texts import Position, Text
from thoughtlint.grammar.model import Grammar
from thoughtlint.model.findings import Trait
from thoughtlint.syntax.formats import Format
from thoughtlint.text.patterns import lazy
from thoughtlint.text.source import BOM
from thoughtlint.text.tuples import NamedTuple
from thoughtlint.transcripts.locating import Locator
from thoughtlint.transcripts.model import Call, Place, Said, Turn
from thoughtlint.transcripts.records import value_of

SEPARATORS = {Format.MARKDOWN: "\n\n", Format.JSONL: "\n"}
_HALF_A_CHARACTER = lazy("[\ud800-\udfff]")


class Piece(NamedTuple):
    content: str
    place: Place
    turn: Turn
    skipped: int | None = 0  # The characters before it at that place. None where it is not written there as it reads.


def _whole(text: str) -> str:
    """An escape can give half of a surrogate pair, which can be neither parsed nor printed."""
    return text if text.isascii() else _HALF_A_CHARACTER.sub("\ufffd", text)


def said_pieces(turn: Turn, answer: Sequence[Said]) -> list[Piece]:
    return [
        Piece(text, place, turn)
        if text.isascii()
        else Piece(_whole(text.removeprefix(BOM)), place, turn, int(text[0] == BOM))
        for text, place in answer
    ]


@lru_cache(maxsize=16)
def _thinks_with(grammars: tuple[Grammar, ...]) -> Callable[[str], bool]:
    def letters(name: str) -> str:
        return "".join(filter(str.isalnum, name.lower()))

    tools = tuple(letters(name) for grammar in grammars if grammar.data for name in grammar.data.tools)
    return lru_cache(maxsize=256)(lambda name: letters(name).endswith(tools))


def thought_calls(calls: Sequence[Call], grammars: tuple[Grammar, ...], failed: Container[str] = ()) -> list[Call]:
    """One that the tool refused is left out where another follows, since it is sent again."""
    thinks_with = _thinks_with(grammars)
    calls = [call for call in calls if thinks_with(call.name) and isinstance(call.arguments, dict)]
    return [call for call in calls[:-1] if call.id not in failed] + calls[-1:]


def call_piece(turn: Turn, call: Call, locator: Locator) -> Piece:
    written = locator.written(call.place)
    if value_of(written) == call.arguments:
        return Piece(_whole(written).replace("\r", " ").replace("\n", " "), call.place, turn)
    return Piece(_whole(json.dumps(call.arguments, ensure_ascii=False)), call.place, turn, None)


class Joined:
    """Pieces as one document."""

    def __init__(self, pieces: Sequence[Piece], format: Format, locator: Locator) -> None:
        self._pieces = pieces
        self._format = format
        self._locator = locator

    @cached_property
    def _starts(self) -> list[int]:
        gap = len(SEPARATORS[self._format])
        return list(accumulate((len(piece.content) + gap for piece in self._pieces[:-1]), initial=0))

    def _find(self, offset: int) -> tuple[Piece, int]:
        index = max(bisect_right(self._starts, offset) - 1, 0)
        return self._pieces[index], self._starts[index]

    def locate(self, offset: int) -> Position:
        piece, start = self._find(offset)
        within = 0 if piece.skipped is None else piece.skipped + min(max(offset - start, 0), len(piece.content))
        return self._locator.position(piece.place, within)

    def clipped(self, start: int, end: int) -> int:
        """The end of a range, kept to the piece that it starts in: other people's words lie between two pieces."""
        piece, first = self._find(start)
        return max(start, min(end, first + len(piece.content)))

    def turn_at(self, offset: int) -> Turn:
        return self._find(offset)[0].turn

    def text(self, protocol: str, excused: Trait) -> Text:
        turns = list(dict.fromkeys(piece.turn for piece in self._pieces))
        last = self._pieces[-1]
        # Calls are not placed among a turn's answers, so only the final answer can be held against them.
        is_final = any(said.place is last.place for said in last.turn.answers[-1])
        return Text(
            SEPARATORS[self._format].join(piece.content for piece in self._pieces),
            protocol,
            format=self._format,
            excused=excused | Trait.NOT_IN_DRAFTS if turns[-1].is_draft else excused,
            calls=tuple(call.name for turn in turns for call in turn.calls) if is_final else None,
            locate=self.locate,
            turn_at=self.turn_at,
        )

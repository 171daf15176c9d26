"""What a deep-reasoning run selects, and which kind of door it calls that."""

import re
from collections.abc import Sequence

from thoughtlint.grammar.model import Grammar
from thoughtlint.model.matrix import Option
from thoughtlint.model.run import Phase
from thoughtlint.reading.tables.naming import HEDGES, Meanings, chosen_phrases, letters_in
from thoughtlint.syntax.line import plain
from thoughtlint.text.patterns import lazy
from thoughtlint.text.words import mentions, sentences

_DOOR = lazy(r"\b(one|two|1|2)[\s-]?way", re.I)


def door_at(text: str) -> int | None:
    """Where the text first names a door."""
    match = _DOOR.search(text)
    return match.start() if match else None


def door_in(text: str) -> str | None:
    doors = {"One-Way" if word.lower() in ("one", "1") else "Two-Way" for word in _DOOR.findall(text)}
    return doors.pop() if len(doors) == 1 else None


def door_stated(text: str) -> str | None:
    """The door that the text opens with, since a remark after it may name the other; else the only one named."""
    if opening := _DOOR.match(text.lstrip("*_` ")):
        return door_in(opening[0])
    return None if mentions(text, ("not", "no")) else door_in(text)


def decided_in(phase: Phase, options: Sequence[Option]) -> Option | None:
    """The approach that Phase 4 clearly selects: under its label, or else in its prose."""
    field, known = phase.fields.get("Selected"), Meanings(options)
    if field and (stated := plain(field.value.text) or _lone_line(field.text)) and (found := known.meant(stated)):
        return found
    chosen = {option for phrase in set(chosen_phrases(phase.text)) if (option := known.meant(phrase))}
    return chosen.pop() if len(chosen) == 1 else None


def _lone_line(text: str) -> str:
    """Under a heading, a short first line is the selection itself, and a longer one is argument."""
    line = text.partition("\n")[0]
    return line if len(line.split()) <= 7 else ""


def favours_an_approach(phase: Phase, grammar: Grammar) -> bool:
    """Whether prose outside the labelled parts opens with an approach, and says nothing against it."""
    labelled = "\n".join(field.text for field in phase.fields.values())
    opening = next(iter(sentences(phase.text)), "")
    against = (*HEDGES, *grammar.words["rejected"], "lose*", "lost", "fail*", "only", "too")
    is_labelled = opening.partition(":")[2].strip() in labelled if ":" in opening else opening in labelled
    return len(letters_in(opening)) == 1 and not is_labelled and not mentions(opening, against)

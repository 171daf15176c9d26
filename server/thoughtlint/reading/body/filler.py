"""Text that fills a place and says nothing: `TBD`, lorem ipsum, or the template's own hint."""

from collections.abc import Iterable
from functools import lru_cache

from thoughtlint.reading.body.placeholders import TODO
from thoughtlint.text.patterns import lazy
from thoughtlint.text.words import words

_Phrase = tuple[str, ...]

_FILLERS = (
    *("tbd", "t.b.d", "todo", "to do", "tbc", "tba", "fixme", "x", "xx", "xxx", "xxxx"),
    *("to be determined", "to be decided", "to be confirmed", "to be done", "to be written"),
)
_NOTHING = ("none", "n/a", "not applicable")
_LOREM = frozenset(
    words(
        "lorem ipsum dolor sit amet consectetur adipiscing adipisicing elit sed do eiusmod tempor incididunt ut labore "
        "et dolore magna aliqua enim ad minim veniam quis nostrud exercitation ullamco laboris nisi aliquip ex ea "
        "commodo consequat duis aute irure in reprehenderit voluptate velit esse cillum eu fugiat nulla pariatur "
        "excepteur sint occaecat cupidatat non proident sunt culpa qui officia deserunt mollit anim id est laborum"
    )
)
_WORD = lazy(r"[^\W_]+")
_DOTS = lazy(r"[?？…]|\.\.\.")
# With any other sign it may be an answer: `x = x`, `✓`, `$?`.
_OTHER_SIGN = lazy(r"[^\w\s.,:;!?？…。*()\[\]{}<>\"'“”‘’/\\|→–—-]")
_SLOT = lazy(rf"{TODO.pattern}|\{{\w+\}}")
_LONGEST = 2000


class Blanks:
    """The phrases that a template offers for one place: its hints, and the fixed words around them."""

    def __init__(self, templates: Iterable[str], *, may_be_none: bool, hints_only: bool) -> None:
        hints = [todo[0].partition(":")[2][:-1] for template in templates for todo in TODO.finditer(template)]
        fillers = () if hints_only else _FILLERS if may_be_none else (*_FILLERS, *_NOTHING)
        self.hints_only = hints_only
        self.signs = frozenset("".join(templates))
        self.frames = [frame for template in templates for part in _SLOT.split(template) if (frame := _phrase(part))]
        self.blanks = {*map(_phrase, (*hints, *fillers))} - {()}
        self._by_first_word: dict[str, list[_Phrase]] = {"lorem": []}
        for phrase in sorted({*self.frames, *self.blanks}, key=len, reverse=True):
            self._by_first_word.setdefault(phrase[0], []).append(phrase)

    def is_unfilled(self, text: str) -> bool:
        """Whether the text holds filler or a hint, and nothing of the author's own."""
        first = _WORD.search(text)
        # Most text is told by its first word.
        if len(text) > _LONGEST or (first and first[0].casefold() not in self._by_first_word):
            return False
        rest, has_blank = _phrase(text), False
        while rest:
            phrase = self._opening(rest)
            if not phrase:
                return False
            rest, has_blank = rest[len(phrase) :], has_blank or phrase not in self.frames
        if TODO.search(text) or not self.signs.issuperset(_OTHER_SIGN.findall(text)):
            return False
        return has_blank or (not self.hints_only and _DOTS.search(text) is not None)

    def _opening(self, text: _Phrase) -> _Phrase:
        if text[:2] == ("lorem", "ipsum") and not self.hints_only:
            return text[: next((at for at, word in enumerate(text) if word not in _LOREM), len(text))]
        return next((phrase for phrase in self._by_first_word.get(text[0], ()) if text[: len(phrase)] == phrase), ())


def hint(text: str) -> str:
    return f"[TODO: {text.replace('[', '(').replace(']', ')')}]"


def _phrase(text: str) -> _Phrase:
    return tuple(words(text))


@lru_cache(maxsize=512)
def blanks_of(*templates: str, may_be_none: bool = False, hints_only: bool = False) -> Blanks:
    return Blanks(templates, may_be_none=may_be_none, hints_only=hints_only)


def is_filler(text: str, *templates: str, may_be_none: bool = False) -> bool:
    """Whether the whole text says nothing. `templates` are what was offered for its place: `I need to [TODO: the aim].`

    A text that still holds `[TODO: …]` is left to `has_placeholder`.
    """
    return blanks_of(*templates, may_be_none=may_be_none).is_unfilled(text)

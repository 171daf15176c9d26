"""Whether the user asked for completion, or the editor did so by itself. LSP calls both `Invoked`."""

from collections.abc import Collection

from lsprotocol import types

_Kind = types.CompletionTriggerKind


class Asking:
    """Follows the keys and requests of one document.

    An editor that completes by itself asks once, straight after a key. Where that may be what happened, we take it
    so: the user can ask again, but cannot tell that Enter is about to replace a word.
    """

    def __init__(self, *, eager: bool) -> None:
        self.has_list = False  # Whether the last request got any suggestion.
        self._is_eager = eager  # Whether the editor completes by itself unless it is told not to.
        self._seems_eager = False
        self._typed_lines: Collection[int] = ()
        self._answered: set[int] = set()  # The offsets of the requests since the last key.
        self._was_asked = False
        self._letter_triggered = False

    def note_key(self, lines: Collection[int]) -> None:
        self._typed_lines, self._answered = lines, set()

    def is_asked(self, context: types.CompletionContext | None, line: int, offset: int, before: str) -> bool:
        """`before` is what stands on the line before the cursor."""
        # VS Code heeds no letter as a trigger, so our extension asks about one, and then has the list opened.
        is_echo, self._letter_triggered = self._letter_triggered and self.has_list, False
        if context is None:
            self._was_asked = True
        elif context.trigger_kind == _Kind.TriggerCharacter:
            self._was_asked, self._letter_triggered = False, before[-1:].isalpha()
            if not self._letter_triggered:  # A letter may bring a second request, as the start of a word.
                self._answered.add(offset)
        elif context.trigger_kind != _Kind.TriggerForIncompleteCompletions:  # That one goes on with the last list.
            self._was_asked = not (self._comes_of_a_key(line, offset, before) or is_echo)
        return self._was_asked

    def _comes_of_a_key(self, line: int, offset: int, before: str) -> bool:
        if offset in self._answered:
            self._seems_eager = False
            return False
        self._answered.add(offset)
        if line not in self._typed_lines or before[-1:] in ("", " ", "\t", ":"):
            return False
        # A setting or a plugin that makes an editor eager shows at the first letter of a word. But while a list is
        # open, any editor asks there.
        starts_word = before[-1].isalpha() and not before[-2:-1].isalpha()
        self._seems_eager |= starts_word and not self.has_list
        return self._is_eager or self._seems_eager or starts_word

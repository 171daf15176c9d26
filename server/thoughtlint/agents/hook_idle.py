"""A stop at which there is nothing to check, known without loading the checker: no reasoning, and no file changed."""

import os
from collections.abc import Iterable

from thoughtlint.agents.memory import digest
from thoughtlint.agents.session import Session
from thoughtlint.engine.scan import scan_for
from thoughtlint.files.walking import walk
from thoughtlint.grammar.builtin import builtins
from thoughtlint.text.patterns import lazy
from thoughtlint.transcripts.model import Turn

_LIST_MARKS = " \t>-+•0123456789.)"
_SEPARATORS = (":", "：", "—", "–", " - ")
_LONGEST_LABEL = 3  # In words.
# What other scans look at: a table's rule, a block's end in a code fence, and a colour code.
_BEYOND_THE_SCAN = lazy(r"\|[\s:]*+-|\[/|[\x1b\x9b]")
THINKING_TOOL = "think"  # In the name of each tool whose calls a built-in protocol reads.


def is_prose(text: str) -> bool:
    """Whether it has nothing that a built-in protocol is recognised by: no heading, label, marker, table or arrow."""
    if any(sign in text for sign in ("|", "→", "->", "=>", "<!--", "/*", "\x1b")):
        return False
    return all(map(_is_sentence, filter(str.strip, text.splitlines())))


def _is_sentence(line: str) -> bool:
    words = line.lstrip(_LIST_MARKS).removeprefix("* ")
    leads = (words.partition(sign)[0].partition("(")[0].partition("[")[0] for sign in _SEPARATORS if sign in words)
    first = words.partition(" ")[0].rstrip(",.!?")
    is_title = (words == line.lstrip() and words.rstrip()[-1:] not in ".!?:") or first[1:] != first[1:].lower()
    opens_with_word = first[:1].isalpha() and not any(map(str.isdigit, first))
    return opens_with_word and not is_title and all(len(lead.split()) > _LONGEST_LABEL for lead in leads)


def is_plain(turn: Turn, last_words: str) -> bool:
    """Never true of a turn in which a built-in protocol would find anything."""
    if any(THINKING_TOOL in call.name.lower() for call in turn.calls):
        return False
    text = "\n\n".join(dict.fromkeys([*(said.text for said in turn.texts), last_words]))
    return is_prose(text) or _is_cleared(text)


def _is_cleared(text: str) -> bool:
    """By the engine's own scan. Code fences stay in, since they pair differently in a part that is judged alone."""
    return not _BEYOND_THE_SCAN.search(text) and not scan_for(builtins()).suspects(text)


def state_of(root: str, session: Session, others: Iterable[str | None]) -> str:
    """It changes with any file, outside the folders that git ignores."""
    ignored: list[str] = []

    def pass_over(folder: str) -> bool:
        ignored.append(folder)
        return False

    paths = [met.path for met in walk(root, wants_ignored=pass_over) if not session.is_kept_in(met.path)]
    return digest("\0".join([root, *ignored, *map(_stamped, [*paths, *filter(None, others)])]))


def _stamped(path: str) -> str:
    try:
        status = os.stat(path)
    except OSError:
        return path
    return f"{path} {status.st_mtime_ns} {status.st_ctime_ns} {status.st_size}"

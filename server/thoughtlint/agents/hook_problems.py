"""What the hook has found, and its words for it."""

from collections.abc import Sequence

from thoughtlint.agents.memory import digest
from thoughtlint.text.printable import printable
from thoughtlint.text.tuples import NamedTuple
from thoughtlint.text.words import counted

_LONGEST_PROBLEM = 1_500

IN_FILE = "Mend each in the file itself; comments that silence a rule are ignored here."
IN_REPLY = "Correct your reply in a new message. It may give just the mended part, in the same form."
IN_THOUGHTS = "Go on with your thoughts in new calls of the same tool."
IN_PLAN = "Mend the plan, and put it forward again."
_EXPLAIN = "`thoughtlint explain RULE` gives an example."
_FIX = (
    "`thoughtlint check --fix FILE` inserts missing parts as [TODO: …], and each of those must then be replaced by "
    "real reasoning."
)


class Problem(NamedTuple):
    text: str
    identity: str  # It stays the same when the problem only moves.
    advice: str = ""
    is_ours: bool = False  # A fault of thoughtlint's, for which no agent is held.


def plain_problem(text: str, advice: str = "", *, is_ours: bool = False) -> Problem:
    return Problem(printable(text), text, advice, is_ours)


def fingerprint(problems: Sequence[Problem]) -> str:
    return digest("\n".join(sorted(problem.identity for problem in problems if not problem.is_ours)))


def for_agent(problems: Sequence[Problem], where: str, room: int, *, offers_fix: bool) -> str:
    """Gemini CLI records this as a prompt, and the reader of its transcripts knows it by its first words."""
    own = [problem for problem in problems if not problem.is_ours]
    advice = [*filter(None, dict.fromkeys(problem.advice for problem in own))]
    advice += [_EXPLAIN] * bool(advice) + [_FIX] * (offers_fix and IN_FILE in advice)
    opening, closing = f"thoughtlint found {counted(len(own), 'problem')} {where}:", " ".join(advice)
    listing = listed_within([*own, *(one for one in problems if one.is_ours)], room - len(opening + closing))
    return f"{opening}\n{listing}\n{closing}".rstrip()


def listed_within(problems: Sequence[Problem], room: int) -> str:
    kept: list[str] = []
    room -= 200  # For the words around it.
    for text in (problem.text[:_LONGEST_PROBLEM] for problem in problems):
        room -= len(text.encode(errors="replace")) + 1
        if room < 0:
            return "\n".join([*kept, f"…and {len(problems) - len(kept)} more. `thoughtlint check` lists a file's."])
        kept.append(text)
    return "\n".join(kept)

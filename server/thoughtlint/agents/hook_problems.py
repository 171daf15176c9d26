"""What the hook has found, and its words for it."""

from collections.abc import Sequence
from typing import NamedTuple

from thoughtlint.agents.hook_place import Place
from thoughtlint.agents.memory import digest
from thoughtlint.engine.report import Report, Reported
from thoughtlint.files.batch import Batch, Checked
from thoughtlint.files.documents import OUT_OF_MEMORY
from thoughtlint.files.quoted import quote_diagnostics
from thoughtlint.settings.model import Level
from thoughtlint.text.printable import printable
from thoughtlint.text.words import counted, excerpt

_LONGEST_PROBLEM = 1_500
_OUR_RULE = "internal-error"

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


def _quoting(heading: str, line: str) -> str:
    """An agent's edits go by text and not by number."""
    return f"{printable(heading)}\n    {printable(excerpt(line, 160))}".rstrip()


def file_problems(batch: Batch, files: Sequence[Checked], baseline: str | None, place: Place) -> list[Problem]:
    # A transcript is a record, which nobody can mend.
    documents = (checked for checked in files if not checked.report.is_transcript)
    findings = [quoted for checked in documents for quoted in quote_diagnostics(checked) if quoted.fails]
    if findings and (baseline or any(batch.projects.of(quoted.path).baseline_path for quoted in findings)):
        from thoughtlint.files.baseline import Baselines

        findings = Baselines(batch.projects, baseline).new_among(findings)
    problems = [plain_problem(failure, is_ours=failure.endswith(OUT_OF_MEMORY)) for failure in batch.failures]
    for quoted in findings:
        found, heading = quoted.diagnostic, quoted._replace(path=place.shown(quoted.path)).heading
        identity = f"{quoted.path} {found.rule} {found.message}"
        problems.append(Problem(_quoting(heading, quoted.line), identity, IN_FILE, found.rule == _OUR_RULE))
    return problems


def failing(report: Report) -> list[Reported]:
    return [finding for finding in report.findings if finding.level is not Level.INFO]


def text_problem(finding: Reported, report: Report, name: str, advice: str) -> Problem:
    """For a text that is no file."""
    line, column = report.source.position(finding.start)
    said = f"{finding.level.value}[{finding.rule}] {finding.message}"
    text = _quoting(f"{name}:{line + 1}:{column + 1}: {said}", report.source.line(line))
    return Problem(text, f"{name} {said}", advice, finding.rule == _OUR_RULE)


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

"""From the findings in files and in texts to the problems that the hook tells of."""

from collections.abc import Sequence

from thoughtlint.agents.hook_place import Place
from thoughtlint.agents.hook_problems import IN_FILE, IN_REPLY, Problem, plain_problem
from thoughtlint.agents.memory import digest
from thoughtlint.engine.report import Report, Reported
from thoughtlint.files.baseline import Baselines
from thoughtlint.files.batch import Batch, Checked
from thoughtlint.files.documents import OUT_OF_MEMORY
from thoughtlint.files.quoted import quote_diagnostics
from thoughtlint.protocols.registry import all_rules
from thoughtlint.settings.model import Level
from thoughtlint.text.printable import printable
from thoughtlint.text.words import excerpt

_OUR_RULE = "internal-error"


def _quoting(heading: str, line: str) -> str:
    """An agent's edits go by text and not by number."""
    return f"{printable(heading)}\n    {printable(excerpt(line, 160))}".rstrip()


def file_problems(batch: Batch, files: Sequence[Checked], baseline: str | None, place: Place) -> list[Problem]:
    # A transcript is a record, which nobody can mend.
    documents = (checked for checked in files if not checked.report.is_transcript)
    findings = [quoted for checked in documents for quoted in quote_diagnostics(checked) if quoted.fails]
    if findings:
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


def recalled_problems(found: Sequence[Sequence[object]]) -> list[Problem]:
    """From each one's line, and the digest of its rule."""
    rules = {digest(name): rule for name, rule in all_rules().items()} if found else {}
    problems = []
    for line, key in found:
        if rule := rules.get(str(key)):
            meaning = excerpt(rule.page.partition("\n\n")[0], 400)
            text = f"reply:{line}: [{rule.name}] {meaning}"
            problems.append(Problem(text, f"reply {rule.name}", IN_REPLY, rule.name == _OUR_RULE))
    return problems

"""Checking an agent's files from inside Claude Code's loop."""

import json
import os
from contextlib import chdir
from typing import NamedTuple

from thoughtlint.agents.events import AFTER_TOOL, Event, EventError, read_event
from thoughtlint.agents.session import Session
from thoughtlint.files.batch import Batch, CheckOptions
from thoughtlint.files.changes import differing_among, in_checkout_around
from thoughtlint.files.documents import OUT_OF_MEMORY
from thoughtlint.files.git import checkout_around
from thoughtlint.files.paths import path_within
from thoughtlint.files.quoted import QuotedDiagnostic, quote_diagnostics
from thoughtlint.settings.config import ConfigError
from thoughtlint.text.printable import printable
from thoughtlint.text.words import counted, excerpt

# Claude Code's meanings, not those of `check`. Standard error goes to the user on 1, and to the agent on 2.
_GO_ON, _TELL_USER, _TELL_AGENT = 0, 1, 2
_ROOM = 8_000  # Claude Code passes on 10,000 characters, and the rest is for the words around the findings.
_LONGEST_PROBLEM = 1_500

_ADVICE = (
    "Mend each in the file itself; comments that silence a rule are ignored here. `thoughtlint explain RULE` gives an "
    "example. `thoughtlint check --fix FILE` inserts missing parts as [TODO: …], and each of those must then be "
    "replaced by real reasoning."
)


class Response(NamedTuple):
    code: int = _GO_ON
    out: str = ""
    err: str = ""


def respond(data: bytes, config: str | None, baseline: str | None) -> Response:
    """`data` is the event, as the agent sent it."""
    try:
        event = read_event(data)
    except EventError as error:  # The agent cannot mend this, and must not be held for it.
        return Response(_TELL_USER, err=f"thoughtlint: {printable(str(error))}\n")
    if event.name != AFTER_TOOL and event.is_pause:
        return Response()
    try:
        problems, faults = _problems(event, config, baseline)
    except ConfigError as error:
        problems, faults = [printable(f"Nothing could be checked: {error}")], []  # Or breaking it would be a way out.
    except Exception as error:
        cause = OUT_OF_MEMORY if isinstance(error, MemoryError) else f"{type(error).__name__}: {error}"
        problems, faults = [], [printable(f"Nothing could be checked: {cause}")]
    if problems:
        return _send_back(event, problems + faults)
    if not faults:
        return Response()
    warning = f"thoughtlint: {_fitted(faults)}"
    return _let_go(warning) if event.stop_hook_active else Response(_TELL_USER, err=f"{warning}\n")


def _let_go(warning: str) -> Response:
    return Response(out=json.dumps({"systemMessage": warning}) + "\n")


def _send_back(event: Event, problems: list[str]) -> Response:
    found = counted(len(problems), "problem")
    if event.name != AFTER_TOOL and event.stop_hook_active:
        return _let_go(f"thoughtlint: the agent stopped with {found} left in its reasoning.\n{_fitted(problems)}")
    where = "in the file just written" if event.name == AFTER_TOOL else "to mend before you stop"
    return Response(_TELL_AGENT, err=f"thoughtlint found {found} {where}:\n{_fitted(problems)}\n{_ADVICE}\n")


def _problems(event: Event, config: str | None, baseline: str | None) -> tuple[list[str], list[str]]:
    """What the agent must mend, and the faults of ours, for which it is not held."""
    project = _project_folder()
    cwd = os.path.abspath(event.cwd) if os.path.isdir(event.cwd) else project or os.getcwd()
    root = _root(project, cwd)
    config, baseline = (_own_file(path, project, root) for path in (config, baseline))
    with _inside(root):
        batch = Batch(CheckOptions(config, draft=event.name == AFTER_TOOL, suppressions=False))
        if event.name != AFTER_TOOL:
            batch.add_found(_changed_files(batch, root, cwd, event))
        elif os.path.isfile(path := os.path.normpath(os.path.join(cwd, event.file_path))):
            batch.add_found(filter(batch.finder.takes, [path]))
        files = filter(None, map(batch.check, batch.ready_targets()))
        findings = [quoted for checked in files for quoted in quote_diagnostics(checked) if quoted.fails]
    if baseline:
        from thoughtlint.files.baseline import read_baseline

        findings = read_baseline(baseline).new_among(findings)
    said = [(printable(failure), failure.endswith(OUT_OF_MEMORY)) for failure in batch.failures]
    said += [(_problem(quoted, cwd), quoted.diagnostic.rule == "internal-error") for quoted in findings]
    return [text for text, is_ours in said if not is_ours], [text for text, is_ours in said if is_ours]


def _inside(folder: str) -> chdir[str]:
    try:
        os.getcwd()
    except FileNotFoundError:  # The agent removed the folder that it was in, so there is none to come back to.
        os.chdir(folder)
    return chdir(folder)


def _project_folder() -> str:
    folder = os.environ.get("CLAUDE_PROJECT_DIR", "")
    return os.path.abspath(folder) if os.path.isdir(folder) else ""


def _root(project: str, cwd: str) -> str:
    """When the agent enters a worktree, the event's `cwd` follows it and the project's folder does not."""
    if project == cwd:
        return project
    return in_checkout_around(cwd, project) if project else checkout_around(cwd) or cwd


def _own_file(path: str | None, project: str, root: str) -> str | None:
    """The agent chooses the current folder, so our paths start from the project's. A worktree has its own copies."""
    if path is None:
        return None
    # PowerShell reads `$CLAUDE_PROJECT_DIR` as a variable of its own, which is empty, and so `/NAME` arrives.
    readings = [os.path.join(project, path), os.path.join(project or root, path.lstrip("/\\"))]
    path = os.path.abspath(next(filter(os.path.exists, readings), readings[0]))
    name = path_within(path, project) if project else None
    return twin if name and os.path.isfile(twin := os.path.join(root, name)) else path


def _changed_files(batch: Batch, root: str, cwd: str, event: Event) -> list[str]:
    session = Session(event.transcript_path, cwd)
    # A folder that cannot be listed is not of the agent's writing.
    paths = filter(session.may_have_changed, batch.finder.files_in(root, on_error=lambda folder, error: None))
    if event.subagent_transcript_path is not None:
        own = Session(event.subagent_transcript_path, cwd)
        paths = filter(lambda path: own.has_handled(path) and own.may_have_changed(path), paths)
    return differing_among(paths, checkout_around(root) or checkout_around(cwd), session.start)


def _problem(quoted: QuotedDiagnostic, cwd: str) -> str:
    """With its line, since the agent's edits go by text and not by number."""
    heading = quoted._replace(path=path_within(quoted.path, cwd) or quoted.path).heading
    return f"{heading}\n    {printable(excerpt(quoted.line, 160))}".rstrip()


def _fitted(problems: list[str]) -> str:
    kept: list[str] = []
    room = _ROOM
    for problem in (problem[:_LONGEST_PROBLEM] for problem in problems):
        room -= len(problem.encode("utf-16-le")) // 2 + 1  # As JavaScript counts.
        if room < 0:
            return "\n".join([*kept, f"…and {len(problems) - len(kept)} more. `thoughtlint check` lists them all."])
        kept.append(problem)
    return "\n".join(kept)

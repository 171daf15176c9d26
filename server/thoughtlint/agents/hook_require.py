"""`[agent] require`: a turn that edited files must hold a run of a protocol."""

import os
from collections.abc import Iterable

from thoughtlint.agents.hook_problems import Problem, plain_problem
from thoughtlint.engine.report import Report
from thoughtlint.files.paths import path_within
from thoughtlint.files.projects import Project
from thoughtlint.grammar.builtin import builtin
from thoughtlint.model.failures import Misdeclared, MissingRun, ReadFailure

_UNRATED = 1e9  # A run that does not say how deep it is may be deep enough.


def calls_for_run(paths: Iterable[str], project: Project, root: str) -> bool:
    inside = (path for path in paths if path_within(path, root) or path_within(path, project.folder or root))
    return any(project.config.agent.covers(project.relative(os.path.normpath(path))) for path in inside)


def deepest_run(reports: Iterable[Report], protocol: str) -> float:
    """0 where there is none."""
    sizes = (
        _UNRATED if subject.size is None else max(subject.size, 1.0)
        for report in reports
        for subject in report.subjects
        if protocol in (subject.grammar.name, subject.grammar.base)
        and not isinstance(subject, (MissingRun, Misdeclared, ReadFailure))
    )
    return float(max(sizes, default=0))


def unmet(project: Project, deepest: float) -> list[Problem]:
    name, _, depth = project.config.agent
    if deepest >= max(depth, 1):
        return []
    size = (next((grammar for grammar in project.grammars if grammar.name == name), None) or builtin(name)).size
    wanted = f"a run of {name}" + (f" of {size.flag} {depth} or more" if size and depth else "")
    held = f"its run is of {size.flag} {deepest:g}" if size and deepest else "it holds none"
    form = f"thoughtlint new {name}" + (f" --{size.flag} {depth}" if size and depth else "")
    return [
        plain_problem(
            f"This turn edited files, so the config requires {wanted}, and {held}. Write one, in your reply or in a "
            f"file. `{form}` prints the form, and `thoughtlint prompt {name}` the rules."
        )
    ]

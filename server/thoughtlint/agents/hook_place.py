"""Where an agent is at work, and where the files that the hook's flags name lie."""

import os
from contextlib import chdir

from thoughtlint.agents.dialects import DEFAULT_AGENT, DIALECTS, Dialect
from thoughtlint.agents.events import Event
from thoughtlint.files.changes import in_checkout_around
from thoughtlint.files.git import checkout_around
from thoughtlint.files.paths import is_inside, path_within
from thoughtlint.text.tuples import NamedTuple


class Place(NamedTuple):
    project: str  # Where the session began, if that is known.
    root: str  # The same folder, in the worktree that the agent has entered.
    cwd: str

    def own_file(self, path: str | None) -> str | None:
        """The agent chooses the current folder, so our paths start from the project's. A worktree has its own."""
        if path is None:
            return None
        # PowerShell reads `$CLAUDE_PROJECT_DIR` as a variable of its own, which is empty, and so `/NAME` arrives.
        readings = [os.path.join(self.project, path), os.path.join(self.project or self.root, path.lstrip("/\\"))]
        folder = self.cwd
        while folder != (parent := os.path.dirname(folder)) and not os.path.exists(os.path.join(folder, ".git")):
            readings.append(os.path.join(folder, path))
            folder = parent
        path = os.path.abspath(next(filter(os.path.exists, readings), readings[0]))
        name = path_within(path, self.project) if self.project else None
        return twin if name and os.path.isfile(twin := os.path.join(self.root, name)) else path

    def entered(self) -> "chdir[str]":
        try:
            os.getcwd()
        except FileNotFoundError:  # The agent removed the folder that it was in, so there is none to come back to.
            os.chdir(self.root)
        return chdir(self.root)

    def shown(self, path: str) -> str:
        return path_within(path, self.cwd) or path


def _named_by_variable(event: Event, dialect: Dialect) -> str:
    """An agent that was started by another inherits that one's variable, which may name a different project."""
    folder = os.environ.get(dialect.project_variable, "")
    is_own = dialect.name == DEFAULT_AGENT or dialect.project_variable != DIALECTS[DEFAULT_AGENT].project_variable
    return folder if is_own or not folder or is_inside(os.path.join(event.cwd, "-"), folder) else ""


def place_of(event: Event, dialect: Dialect) -> Place:
    around = [root for root in event.workspaces if path_within(os.path.join(event.cwd, "-"), root)]
    named = [*around, *event.workspaces, _named_by_variable(event, dialect)]
    project = next(map(os.path.abspath, filter(os.path.isdir, named)), "")
    cwd = os.path.abspath(event.cwd) if os.path.isdir(event.cwd) else project or os.getcwd()
    if project:  # When the agent enters a worktree, the event's `cwd` follows it and the project's folder does not.
        return Place(project, project if project == cwd else in_checkout_around(cwd, project), cwd)
    root = checkout_around(cwd) or cwd
    return Place("" if dialect.name == DEFAULT_AGENT else root, root, cwd)

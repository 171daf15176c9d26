"""A workflow for GitHub Actions, and a hook for pre-commit."""

import json
import os
from contextlib import suppress
from glob import glob
from textwrap import indent
from typing import Any

import yaml

from thoughtlint.agents.setup.plan import Plan, spliced
from thoughtlint.settings.config import ConfigError
from thoughtlint.syntax.data import parse_data
from thoughtlint.syntax.formats import Format
from thoughtlint.syntax.tree import ParseError
from thoughtlint.text.patterns import lazy
from thoughtlint.text.source import Source, start_of_line

_WORKFLOW, _PRE_COMMIT = ".github/workflows/thoughtlint.yml", ".pre-commit-config.yaml"
_VARIABLE = "THOUGHTLINT_SOURCE"
_RUNS_CHECK = lazy(r"(?m)^[^#\n]*(\bthoughtlint check\b|\buses: *\S+/(?i:thoughtlint)@)")

# What action.yml does, which cannot be named here: thoughtlint's repository may be private, or on another host.
_JOB = """\
name: thoughtlint
on: [push, pull_request]
permissions:
  contents: read
jobs:
  reasoning:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
        with:
          fetch-depth: 50 # Enough to tell which files changed, so that they are annotated first.
          persist-credentials: false
      - name: Install thoughtlint
        env:
          {variable}: {source}
        run: pipx install "${{{variable}:?set this repository variable to the git+URL of thoughtlint, or a wheel}}"
      - name: Check the reasoning
        run: |
          status=0
          thoughtlint check --no-suppressions{flags} --format github || status=$?
          link="$GITHUB_SERVER_URL/$GITHUB_REPOSITORY/blob/$GITHUB_SHA/{{path}}?plain=1#L{{line}}"
          thoughtlint report --no-suppressions{flags} --format markdown --link "$link" >>"$GITHUB_STEP_SUMMARY" || true
          exit "$status"
"""

# Git brings an sh to Windows too.
_LOCAL_HOOK = """\
- repo: local
  hooks:
    - id: thoughtlint
      name: thoughtlint
      entry: >-
        sh -c 'command -v thoughtlint >/dev/null && exec thoughtlint check --force-exclude "$@";
        echo {notice}' --
      language: system
      exclude: '^-[a-z-]*$'
      require_serial: true
      verbose: true
"""


def add_workflow(plan: Plan, flags: str, source: str) -> None:
    for name in sorted(glob(".github/workflows/*.y*ml", root_dir=plan.root)):
        if _RUNS_CHECK.search(plan.text(name.replace(os.sep, "/"))):
            return
    if plan.has(_WORKFLOW):
        raise ConfigError(f"{_WORKFLOW} is there, and does not run `thoughtlint check`. Rename it, or add that step.")
    job = _JOB.format(variable=_VARIABLE, source=source or f"${{{{ vars.{_VARIABLE} }}}}", flags=flags)
    plan.put(_WORKFLOW, job, "a check of each push and pull request")
    if not source:
        plan.notes.append(
            f"Tell GitHub where thoughtlint comes from: `gh variable set {_VARIABLE} --body git+URL`, with the URL of "
            "its repository. A wheel's address does too."
        )


def add_pre_commit(plan: Plan, notice: str) -> None:
    text = plan.text(_PRE_COMMIT)
    config = _loaded(text)
    repos = config.get("repos") or []
    if not isinstance(repos, list):
        raise ConfigError(f'{_PRE_COMMIT}: "repos" must be a list.')
    if any(hook.get("id") == "thoughtlint" for repo in _mappings(repos) for hook in _mappings(repo.get("hooks"))):
        return
    entry = _LOCAL_HOOK.format(notice=notice)
    edited = _with_repo(text, entry)
    with suppress(yaml.YAMLError):
        if yaml.safe_load(edited) == config | {"repos": repos + yaml.safe_load(entry)}:
            plan.put(_PRE_COMMIT, edited, "a check of each commit")
            plan.notes.append("Run `pre-commit install`, if you have not.")
            return
    raise ConfigError(f'{_PRE_COMMIT}: Nothing can safely be added to "repos". Write it as a plain list, with dashes.')


def _mappings(value: object) -> list[dict[str, Any]]:
    return [entry for entry in value if isinstance(entry, dict)] if isinstance(value, list) else []


def _loaded(text: str) -> dict[str, Any]:
    try:
        parse_data(text, Format.YAML)  # For its limits, and its plain words.
        config = yaml.safe_load(text)
    except ParseError as error:
        line = Source(text).line_of(error.offset) + 1
        raise ConfigError(f"{_PRE_COMMIT}:{line}: This is not YAML: {error.message}.") from None
    except (yaml.YAMLError, ValueError) as error:
        raise ConfigError(f"{_PRE_COMMIT}: This is not YAML: {' '.join(str(error).split())}.") from None
    if not isinstance(config, dict | None):
        raise ConfigError(f'{_PRE_COMMIT}: It must be a mapping, with a list under "repos".')
    return config or {}


def _with_repo(text: str, entry: str) -> str:
    """Last, so that the files are checked as any formatter leaves them."""
    top = yaml.compose(text, yaml.SafeLoader)
    pairs = top.value if isinstance(top, yaml.MappingNode) else []
    key, repos = next((pair for pair in pairs if pair[0].value == "repos"), (None, None))
    if key is None or repos is None:
        return _with_lines(text, len(text), f"repos:\n{indent(entry, '  ')}")
    start, end = repos.start_mark.index, repos.end_mark.index
    if not (isinstance(repos, yaml.SequenceNode) and repos.value):
        text = text[:start].rstrip(" ") + text[end:]
        return _with_lines(text, Source(text).line_end(key.end_mark.index), indent(entry, "  "))
    if repos.flow_style:
        at, flow = repos.value[-1].end_mark.index, json.dumps(yaml.safe_load(entry)[0])
        return spliced(text, at, at, f", {flow}")
    # The comments above the next key are that key's.
    lines = text[: end if end == len(text) else start_of_line(text, end)].splitlines(keepends=True)
    while not lines[-1].strip() or lines[-1].startswith("#"):
        lines.pop()
    return _with_lines(text, len("".join(lines)), indent(entry, " " * repos.start_mark.column))


def _with_lines(text: str, at: int, lines: str) -> str:
    """`at` is the start or the end of a line."""
    return spliced(text, at, at, lines if start_of_line(text, at) == at else "\n" + lines.removesuffix("\n"))

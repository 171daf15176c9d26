"""The config, and a baseline for the findings that are there already."""

import json
import os
import re
import tomllib
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

from thoughtlint.agents.setup.plan import Plan, spliced
from thoughtlint.files.baseline import Baseline, Baselines, read_baseline
from thoughtlint.files.batch import Batch, CheckOptions
from thoughtlint.files.paths import path_within
from thoughtlint.files.projects import CONFIG_NAMES, Project, Projects, make_project
from thoughtlint.files.quoted import QuotedDiagnostic, quote_diagnostics
from thoughtlint.settings.config import ConfigError, WrongKey, unknown_protocol
from thoughtlint.text.patterns import lazy
from thoughtlint.text.source import LINE_END
from thoughtlint.text.words import counted

_BASELINE = "thoughtlint-baseline.json"
_NEW_CONFIG = "# The settings of thoughtlint, which checks written reasoning.\n"
_BASELINE_FLAG = lazy(r"""--baseline[= ]+["']?(?:\$\{?\w+\}?"?/)?([^\s"';]+)""")
_AFTER_TOP_COMMENT = lazy(r"(?:#[^\n]*\n)+(?=\s*\n|\Z)")


class Configs:
    """Those of a repository, each by its name in the plan."""

    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._projects = Projects()
        self._top = self._projects.in_folder(plan.root)
        if self._top.path and self._top.folder != plan.root:
            raise ConfigError(f"{self._top.path} lies above the repository, where a teammate lacks it. Copy it in.")
        self.main = self._name(self._top)
        # As the hook sees the files, and as `check` does.
        self._batches = [Batch(CheckOptions(suppressions=suppressions)) for suppressions in (False, True)]
        for batch in self._batches:
            batch.add_found(batch.documents_in(plan.root))
        names = {self._name(self._projects.of(target.path)) for target in self._batches[0].targets}
        # The flag keeps an agent from writing a nearer config, but would replace those that the team has.
        self.flag = f" --config {self.main}" if names <= {self.main} else ""

    def _name(self, project: Project) -> str:
        return (project.path and path_within(project.path, self._plan.root)) or CONFIG_NAMES[0]

    def start(self) -> None:
        if not self._top.path:
            self._plan.put(self.main, _NEW_CONFIG, "the config")

    def require(self, protocol: str) -> None:
        if protocol not in self._top.protocol_names:
            raise ConfigError(f"--protocol: {unknown_protocol(protocol, self._top.protocol_names)}")
        self._set(self.main, ["agent", "require"], protocol, f"{protocol} is required of the agent")

    def accept_findings(self, commands: Sequence[str]) -> None:
        """A baseline that is there is never written again. `commands` run the hook already, and may name one."""
        flagged = (found[1] for found in map(_BASELINE_FLAG.search, commands) if found)
        known = next(filter(self._plan.has, [*flagged, _BASELINE]), _BASELINE)
        for config, findings in self._findings_by_config().items():
            if not any(quoted.fails for quoted in findings):
                continue
            own = known if config == self.main else _BASELINE
            name = config.removesuffix(os.path.basename(config)) + own
            if self._plan.has(name):
                read_baseline(self._plan.path(name))
            else:
                purpose = f"a baseline of today's {counted(len(findings), 'finding')}, so that only new ones fail"
                self._plan.put(name, Baseline(self._plan.path(name)).text_with(findings, ()), purpose)
            self._set(config, ["baseline"], own, f"the baseline is {own}")

    def _findings_by_config(self) -> dict[str, list[QuotedDiagnostic]]:
        every: Counter[QuotedDiagnostic] = Counter()
        baselines = Baselines(self._projects)
        for batch in self._batches:
            targets = (target for target in batch.targets if not baselines.of(target.path))
            files = filter(None, map(batch.check, targets))
            every |= Counter(quoted for checked in files for quoted in quote_diagnostics(checked))
        shares = defaultdict(list)
        for quoted in every.elements():
            if not quoted.is_unread:
                shares[self._name(self._projects.of(quoted.path))].append(quoted)
        unread = {quoted.path for quoted in every if quoted.is_unread}.union(self._batches[0].unchecked)
        if unread:
            files_left = counted(len(unread), "file")
            self._plan.notes.append(f"Mend or exclude {files_left} that `thoughtlint check` cannot read.")
        return shares

    def _set(self, name: str, keys: list[str], value: str, purpose: str) -> None:
        """Takes the first edit after which the file says what it did before, and this."""
        text = self._plan.text(name)
        wanted = _parsed(text)
        top = ["tool", "thoughtlint"] if isinstance(tool := wanted.get("tool"), dict) and "thoughtlint" in tool else []
        _table(wanted, [*top, *keys[:-1]])[keys[-1]] = value
        try:
            make_project(_table(wanted, top), os.path.dirname(self._plan.path(name)))
        except WrongKey as error:
            raise ConfigError(f"{name}: {error}") from None
        for edited in _edits(text, [*top, *keys], json.dumps(value)):
            with suppress(tomllib.TOMLDecodeError):
                if _parsed(edited) == wanted:
                    return self._plan.put(name, edited, purpose)
        raise ConfigError(f"{name}: There is no safe place for {'.'.join(keys)} = {json.dumps(value)}. Add it by hand.")


def _parsed(text: str) -> dict[str, Any]:
    return tomllib.loads(LINE_END.sub("\n", text), parse_float=str)  # Or a `nan` would differ from itself.


def _table(raw: dict[str, Any], keys: Sequence[str]) -> dict[str, Any]:
    for key in keys:
        raw = raw.setdefault(key, {})
    return raw


def _edits(text: str, keys: list[str], value: str) -> Iterator[str]:
    """Each way in which TOML may come to hold this value, the most usual first."""
    *tables, key = keys
    yield text
    for old in re.finditer(rf"""\b{key}["']?\s*=\s*("[^"\n]*"|'[^'\n]*')""", text):
        yield spliced(text, *old.span(1), value)
    for depth in range(len(tables), -1, -1):
        entry = f"{'.'.join(keys[depth:])} = {value}"
        if depth:
            name = rf"""\b{tables[depth - 1]}["']?[ \t]*"""
            for header in re.finditer(rf"{name}\][^\r\n]*", text):
                yield spliced(text, header.end(), header.end(), f"\n{entry}")
            for brace in re.finditer(rf"{name}=[ \t]*(?=\{{[ \t]*(\}})?)", text):
                yield spliced(text, brace.end() + 1, brace.end() + 1, entry if brace[1] else f" {entry},")
            for dotted in re.finditer(rf"(?m)^[ \t]*([\w.]*{name}\.)", text):
                yield spliced(text, dotted.start(), dotted.start(), f"{dotted[1]}{entry}\n")
        else:
            at = comment.end() if (comment := _AFTER_TOP_COMMENT.match(text)) else 0
            yield spliced(text, at, at, f"{entry}\n")
        if depth and depth == len(tables):
            gap = "\n" * (bool(text) + (text[-1:] not in "\r\n"))
            yield spliced(text, len(text), len(text), f"{gap}[{'.'.join(tables)}]\n{entry}\n")

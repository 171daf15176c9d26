"""`thoughtlint report`"""

import argparse
import os
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator

from thoughtlint.cli.arguments import add_batch_arguments, batch_from
from thoughtlint.cli.outcome import result_of
from thoughtlint.cli.progress import with_progress
from thoughtlint.cli.terminal import CLEAN, TROUBLE, complain
from thoughtlint.engine.declarations import OFF
from thoughtlint.engine.diagnostics import Diagnostic
from thoughtlint.files.baseline import Baselines
from thoughtlint.files.batch import Batch, Checked
from thoughtlint.files.paths import path_within
from thoughtlint.files.quoted import quote_diagnostics
from thoughtlint.report.anchors import with_anchors
from thoughtlint.report.as_json import as_json
from thoughtlint.report.as_markdown import as_markdown
from thoughtlint.report.as_text import as_text
from thoughtlint.report.attention import with_concerns
from thoughtlint.report.excerpts import excerpt_of
from thoughtlint.report.html.page import as_html
from thoughtlint.report.links import Link, link_from, no_link
from thoughtlint.report.model import Review, RunReview
from thoughtlint.report.plans import joined
from thoughtlint.report.runs import review_runs
from thoughtlint.report.scope import Scope
from thoughtlint.report.turns import review_turns
from thoughtlint.settings.model import Level

_FORMATS = {"text": as_text, "json": as_json, "html": as_html, "markdown": as_markdown}
_BASELINE = "baseline"
_FLAGS = (
    "sessions",
    "since",
    "protocol",
    "config",
    "select",
    "ignore",
    "draft",
    "no_suppressions",
    "force_exclude",
    "baseline",
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_batch_arguments(parser)
    parser.add_argument("--format", choices=list(_FORMATS), default="text", help="how to print it (default: text)")
    parser.add_argument("--link", metavar="URL", help="link each place, by a URL with {path} or {absolute}, and {line}")
    parser.add_argument("--baseline", metavar="FILE", help="hide the findings that it holds (default: the config's)")


def run(options: argparse.Namespace) -> int:
    link = no_link if options.link is None else link_from(options.link)
    batch = batch_from(options)
    sys.stdout.write(_FORMATS[options.format](_review(batch, options, link)))
    for message in (*batch.notices, *batch.failures):
        complain(message)
    return TROUBLE if batch.failures else CLEAN


def _review(batch: Batch, options: argparse.Namespace, link: Link) -> Review:
    gathered = _Gathered(batch, Baselines(batch.projects, options.baseline))
    for checked in filter(None, map(batch.check, with_progress(batch.ready_targets()))):
        gathered.add(checked)
    runs = list(with_anchors([with_concerns(run, gathered.excerpts) for run in joined(gathered.runs)]))
    scope = gathered.scope()._replace(paths=options.paths, flags=list(_flags(options)))
    problems = [*batch.failures, *batch.passed_over]
    return Review(
        runs, gathered.read, gathered.held, problems, sum(scope.silenced.get(_BASELINE, {}).values()), scope, link
    )


def _flags(options: argparse.Namespace) -> Iterator[str]:
    """Those that change what is found."""
    for name in _FLAGS:
        flag, value = f"--{name.replace('_', '-')}", getattr(options, name)
        if value is True:
            yield flag
        elif value:
            yield from (flag, value if isinstance(value, str) else ",".join(value))


class _Gathered:
    """What is kept of each file, once its text is gone."""

    def __init__(self, batch: Batch, baselines: Baselines) -> None:
        self._batch, self._baselines = batch, baselines
        self.runs: list[RunReview] = []
        self.excerpts: dict[Diagnostic, str] = {}
        self.read = self.held = 0
        self._files_off: list[str] = []
        self._without_reasoning: list[str] = []

    def add(self, checked: Checked) -> None:
        path, report = checked.target.path, checked.report
        self.read += 1
        self.held += checked.holds_reasoning
        if report.transcript and report.transcript.is_empty:
            result = result_of(checked)
            self._batch.passed_over += result.unread
            if result.findings:
                self._add_runs(checked)
        elif checked.holds_reasoning or report.findings:
            self._add_runs(checked)
        elif checked.is_off or report.reading.context.declared == OFF:
            self._files_off.append(path)
        elif checked.target.named and not checked.is_grammar:
            self._without_reasoning.append(path)

    def _add_runs(self, checked: Checked) -> None:
        path, every = checked.target.path, quote_diagnostics(checked)
        new = {quoted.diagnostic: excerpt_of(quoted, checked) for quoted in self._baselines.new_among(every)}
        self.excerpts |= new
        review = review_turns if checked.report.transcript else review_runs
        for run in review(checked, self._batch.projects.of(path).config.rules):
            known = [(_BASELINE, found.rule) for found in run.findings if found not in new]
            findings = [found for found in run.findings if found in new]
            self.runs.append(run._replace(findings=findings, silenced=[*run.silenced, *known]))

    def scope(self) -> Scope:
        batch = self._batch
        projects = {project.path: project for project in (batch.projects.of(target.path) for target in batch.targets)}
        levels = (pair for project in projects.values() for pair in project.config.rules.items())
        silenced: dict[str, Counter[str]] = defaultdict(Counter)
        for cause, rule in (hidden for run in self.runs for hidden in run.silenced):
            silenced[cause][rule] += 1
        return Scope(
            folder=os.getcwd(),
            configs=[path_within(path, os.curdir) or path for path in projects if path],
            silenced=silenced,
            rules_off=sorted({rule for rule, level in levels if level is Level.OFF} - batch.options.select),
            files_off=self._files_off,
            without_reasoning=self._without_reasoning,
            notices=batch.notices,
        )

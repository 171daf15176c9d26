"""`thoughtlint report`"""

import argparse
import sys

from thoughtlint.cli.arguments import add_batch_arguments, batch_from
from thoughtlint.cli.outcome import result_of
from thoughtlint.cli.progress import with_progress
from thoughtlint.cli.terminal import CLEAN, TROUBLE, complain
from thoughtlint.engine.diagnostics import Diagnostic
from thoughtlint.files.baseline import Baseline, Baselines
from thoughtlint.files.batch import Batch, Checked
from thoughtlint.files.quoted import quote_diagnostics
from thoughtlint.report.as_html import as_html
from thoughtlint.report.as_json import as_json
from thoughtlint.report.as_text import as_text
from thoughtlint.report.model import Review
from thoughtlint.report.plans import joined
from thoughtlint.report.runs import review_runs
from thoughtlint.report.turns import review_turns

_FORMATS = {"text": as_text, "json": as_json, "html": as_html}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_batch_arguments(parser)
    parser.add_argument("--format", choices=list(_FORMATS), default="text", help="how to print it (default: text)")


def run(options: argparse.Namespace) -> int:
    batch = batch_from(options)
    sys.stdout.write(_FORMATS[options.format](_review(batch)))
    for message in (*batch.notices, *batch.failures):
        complain(message)
    return TROUBLE if batch.failures else CLEAN


def _review(batch: Batch) -> Review:
    runs, read, held, hidden, baselines = [], 0, 0, 0, Baselines(batch.projects)
    for checked in filter(None, map(batch.check, with_progress(batch.ready_targets()))):
        path, report = checked.target.path, checked.report
        read += 1
        held += checked.holds_reasoning
        is_unread = False
        if report.transcript and report.transcript.is_empty:
            is_unread = bool((result := result_of(checked)).findings)
            batch.passed_over += result.unread
            if not is_unread:
                continue
        if is_unread or checked.holds_reasoning or report.findings:
            review = review_turns if report.transcript else review_runs
            known = _known(checked, baselines.of(path))
            hidden += len(known)
            for run in review(checked, batch.projects.of(path).config.rules):
                runs.append(run._replace(findings=[found for found in run.findings if found not in known]))
    return Review(joined(runs), read, held, [*batch.failures, *batch.passed_over], hidden)


def _known(checked: Checked, baseline: Baseline | None) -> set[Diagnostic]:
    if baseline is None:
        return set()
    every = quote_diagnostics(checked)
    return {quoted.diagnostic for quoted in set(every).difference(baseline.new_among(every))}

"""`thoughtlint report`"""

import argparse
import sys

from thoughtlint.cli.arguments import add_batch_arguments, batch_from
from thoughtlint.cli.progress import with_progress
from thoughtlint.cli.terminal import CLEAN, TROUBLE, complain
from thoughtlint.files.batch import Batch
from thoughtlint.report.as_html import as_html
from thoughtlint.report.as_json import as_json
from thoughtlint.report.as_text import as_text
from thoughtlint.report.model import Review
from thoughtlint.report.runs import review_runs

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
    runs, read, held = [], 0, 0
    for checked in filter(None, map(batch.check, with_progress(batch.ready_targets()))):
        read += 1
        held += checked.holds_reasoning
        if checked.holds_reasoning or checked.report.findings:
            runs += review_runs(checked, batch.projects.of(checked.target.path).config.rules)
    return Review(runs, read, held, [*batch.failures, *batch.passed_over])

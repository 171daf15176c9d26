"""`thoughtlint check`"""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING, TextIO

from thoughtlint.cli.arguments import add_batch_arguments, batch_from
from thoughtlint.cli.formats.lines import print_concise, print_json, print_text
from thoughtlint.cli.isolation import result_in_safety
from thoughtlint.cli.outcome import Outcome, Result, result_for
from thoughtlint.cli.progress import with_progress
from thoughtlint.cli.terminal import CLEAN, FOUND, TROUBLE, complain
from thoughtlint.cli.workers import results_in_parallel
from thoughtlint.files.batch import Batch, Checked
from thoughtlint.files.documents import ChangedError, FileError
from thoughtlint.text.words import counted, listed

if TYPE_CHECKING:
    import argparse

    from thoughtlint.files.baseline import Baseline, Baselines


def _print_report(format: str, outcome: Outcome, stream: TextIO) -> None:
    """Such a format is a module of its name, and slow to import."""
    import_module(f"thoughtlint.cli.formats.{format}").print_report(outcome, stream)


_FORMATS: dict[str, Callable[[Outcome, TextIO], None]] = {
    "text": print_text,
    "concise": print_concise,
    "json": print_json,
    "github": partial(_print_report, "github"),
    "sarif": partial(_print_report, "sarif"),
    "junit": partial(_print_report, "junit"),
}
_FOR_PEOPLE = ("text", "concise")
# With fewer files, starting more processes takes longer than they save.
_WORTH_WORKERS = 300
# What `add_arguments` gives where there are only paths, which need no parser.
DEFAULTS = {
    "format": "text",
    **dict.fromkeys(
        ("stdin_filename", "since", "protocol", "config", "select", "ignore", "baseline", "write_baseline")
    ),
    **dict.fromkeys(("sessions", "draft", "no_suppressions", "force_exclude", "fix", "unsafe_fixes", "diff"), False),
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_batch_arguments(parser)
    add = parser.add_argument
    add("--format", choices=list(_FORMATS), default="text", help="how to print the findings (default: text)")
    add("--fix", action="store_true", help="apply the safe fixes, then report what remains")
    add("--unsafe-fixes", action="store_true", help="with --fix or --diff, also change totals and move phases")
    add("--diff", action="store_true", help="print what --fix would change, and write nothing")
    baselines = parser.add_mutually_exclusive_group()
    baselines.add_argument("--baseline", metavar="FILE", help="hide the findings that it holds (default: the config's)")
    baselines.add_argument("--write-baseline", metavar="FILE", help="accept today's findings, and list them there")


def run(options: argparse.Namespace) -> int:
    batch = batch_from(options)
    known, to_write = _baselines(batch, options)
    outcome = _check(batch, options, known)
    if to_write:
        _accept(outcome, to_write)
    elif known:
        _hide_known(outcome, known)
    # Standard output carries one thing: the diff, the fixed text, or the findings.
    taken = options.diff or (options.fix and any(target.piped for target in batch.targets))
    stream = sys.stderr if taken else sys.stdout
    if not options.diff:
        _FORMATS[options.format](outcome, stream)
    sys.stdout.flush()
    for failure in outcome.failures:
        complain(failure)
    print(outcome.summary(diff=options.diff), file=stream if options.format in _FOR_PEOPLE else sys.stderr)
    if outcome.failures:
        return TROUBLE
    return FOUND if outcome.fails or (options.diff and outcome.fixed) else CLEAN


def _check(batch: Batch, options: argparse.Namespace, known: Baselines | None) -> Outcome:
    batch.options = batch.options._replace(keeps_turns=False)
    outcome = Outcome()
    outcome.failures, outcome.passed_over = batch.failures, batch.passed_over
    outcome.unchecked, outcome.notices = batch.unchecked, batch.notices
    mend = partial(_fix, batch, options, known, outcome) if options.fix or options.diff else None
    for result in _results(batch, mend):
        outcome.add(result)
    return outcome


def _results(batch: Batch, mend: Callable[[Checked], Checked | None] | None) -> Iterator[Result]:
    if mend or len(batch.targets) < _WORTH_WORKERS:
        result = partial(result_for, mend=mend) if mend else result_in_safety
        return filter(None, (result(batch, target) for target in with_progress(batch.ready_targets())))
    return results_in_parallel(batch)


def _fix(
    batch: Batch, options: argparse.Namespace, known: Baselines | None, outcome: Outcome, checked: Checked
) -> Checked | None:
    """The file as it stands afterwards."""
    from thoughtlint.cli.fixing import fix_file, print_diff

    baseline = known.of(checked.target.path) if known else None
    if options.diff:
        outcome.fixed += print_diff(checked, baseline, unsafe=options.unsafe_fixes)
        return checked
    try:
        fixed = fix_file(checked, baseline, unsafe=options.unsafe_fixes)
    except FileError as error:
        outcome.failures.append(f"{checked.target.path}: not fixed: {error}")
        return batch.check(checked.target) if isinstance(error, ChangedError) else checked
    outcome.fixed += fixed.applied
    return checked._replace(report=fixed.report)


def _baselines(batch: Batch, options: argparse.Namespace) -> tuple[Baselines | None, Baseline | None]:
    """Those to heed, or the one to write. They are read before any file is fixed, in case one is wrong."""
    paths = [target.path for target in batch.targets if batch.projects.of(target.path).baseline_path]
    if options.baseline is None and options.write_baseline is None and not paths:
        return None, None
    from thoughtlint.files.baseline import Baselines, baseline_to_write

    if options.write_baseline is not None:
        return None, baseline_to_write(options.write_baseline)
    known = Baselines(batch.projects, options.baseline)
    for path in paths:
        known.of(path)
    return known, None


def _accept(outcome: Outcome, baseline: Baseline) -> None:
    """That a file was not checked cannot be accepted, or it would never be checked again."""
    accepted = [shown for shown in outcome.findings if not shown.is_unread]
    try:
        baseline.write(accepted, outcome.read)
    except FileError as error:
        outcome.failures.append(f"{baseline.path}: not written: {error}")
        return
    outcome.findings = [shown for shown in outcome.findings if shown.is_unread]
    outcome.notes.append(f"Wrote {counted(len(accepted), 'finding')} to {baseline.path}.")
    outcome.has_baseline = True
    _explain_refusal(outcome)


def _explain_refusal(outcome: Outcome) -> None:
    if rules := sorted({shown.diagnostic.rule for shown in outcome.findings if shown.is_unread}):
        outcome.notes.append(f"No baseline accepts {listed(rules, 'or')}: mend such a file, or exclude it.")


def _hide_known(outcome: Outcome, known: Baselines) -> None:
    new = known.new_among(outcome.findings)
    hidden = len(outcome.findings) - len(new)
    outcome.findings, outcome.has_baseline = new, True
    outcome.notes.append(f"The baseline hides {counted(hidden, 'finding')}.")
    if stale := known.count_for(outcome.read) - hidden:
        outcome.notes.append(f"It also holds {stale} not found this time; --write-baseline brings it up to date.")
    _explain_refusal(outcome)

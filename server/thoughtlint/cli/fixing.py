"""`--fix` and `--diff`, for one file."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from thoughtlint.cli.patch import unified_diff
from thoughtlint.cli.terminal import print_document
from thoughtlint.engine.fixer import Fixed, fix_all
from thoughtlint.files.batch import Checked
from thoughtlint.files.documents import FileError
from thoughtlint.files.writing import write_document
from thoughtlint.text.printable import without_controls
from thoughtlint.text.source import BOM

if TYPE_CHECKING:
    from thoughtlint.files.baseline import Baseline


def fix_file(checked: Checked, baseline: Baseline | None, *, unsafe: bool) -> Fixed:
    """Writes the file, or for standard input prints it. Raises `FileError`."""
    target, document = checked.target, checked.document
    if target.piped and document.too_large:
        raise FileError("it is too large to fix")
    fixed = _fixed(checked, baseline, unsafe)
    if target.piped:
        print_document(BOM * document.has_bom + fixed.report.source.text)
    elif fixed.applied:
        write_document(target.path, fixed.report.source.text, replacing=document)
    return fixed


def print_diff(checked: Checked, baseline: Baseline | None, *, unsafe: bool) -> int:
    """Returns how many fixes it shows."""
    fixed, document = _fixed(checked, baseline, unsafe), checked.document
    if fixed.applied:
        before, after = (BOM * document.has_bom + text for text in (document.text, fixed.report.source.text))
        print_document(unified_diff(without_controls(checked.target.path), before, after))
    return fixed.applied


def _fixed(checked: Checked, baseline: Baseline | None, unsafe: bool) -> Fixed:
    if checked.document.too_large or checked.report.is_transcript or not checked.report.findings:
        return Fixed(checked.report, 0)
    accepted = partial(baseline.accepted_in, path=checked.target.path) if baseline else None
    return fix_all(checked.checker, checked.report.source, unsafe=unsafe, accepted=accepted)

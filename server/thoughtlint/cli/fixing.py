"""`--fix` and `--diff`, for one file."""

from __future__ import annotations

from thoughtlint.cli.batch import Checked
from thoughtlint.cli.patch import unified_diff
from thoughtlint.cli.terminal import print_document, without_controls
from thoughtlint.engine.fixer import Fixed, fix_all
from thoughtlint.files.documents import FileError
from thoughtlint.files.writing import write_document
from thoughtlint.text.source import BOM


def fix_file(checked: Checked, *, unsafe: bool) -> Fixed:
    """Writes the file, or for standard input prints it. Raises `FileError`."""
    target, document = checked.target, checked.document
    if target.piped and document.too_large:
        raise FileError("it is too large to fix")
    fixed = _fixed(checked, unsafe)
    if target.piped:
        print_document(BOM * document.has_bom + fixed.report.source.text)
    elif fixed.applied:
        write_document(target.path, fixed.report.source.text, bom=document.has_bom)
    return fixed


def print_diff(checked: Checked, *, unsafe: bool) -> int:
    """Returns how many fixes it shows."""
    fixed, document = _fixed(checked, unsafe), checked.document
    if fixed.applied:
        before, after = (BOM * document.has_bom + text for text in (document.text, fixed.report.source.text))
        print_document(unified_diff(without_controls(checked.target.path), before, after))
    return fixed.applied


def _fixed(checked: Checked, unsafe: bool) -> Fixed:
    if checked.document.too_large or not checked.report.findings:
        return Fixed(checked.report, 0)
    return fix_all(checked.checker, checked.report.source, unsafe=unsafe)

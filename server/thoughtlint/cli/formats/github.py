"""Annotations for a job of GitHub Actions. Its log holds them all, but only the first few are shown on their lines."""

from collections import Counter
from collections.abc import Iterator
from typing import TextIO

from thoughtlint.cli.outcome import Outcome
from thoughtlint.files.github_event import changed_files, is_change, read_event
from thoughtlint.files.quoted import QuotedDiagnostic
from thoughtlint.files.repository import place_in_repository
from thoughtlint.text.printable import printable, without_controls
from thoughtlint.text.tuples import NamedTuple
from thoughtlint.text.words import counted, listed

_LEVELS = {"error": "error", "warning": "warning", "info": "notice"}
_SHOWN = 10  # Of each level, for a step.
_TOO_SHALLOW = "To see changed files first, give actions/checkout a fetch-depth of 2 or more."


class _Annotation(NamedTuple):
    level: str
    title: str
    message: str
    path: str | None
    position: dict[str, int]


def print_report(outcome: Outcome, stream: TextIO) -> None:
    annotations = list(_annotations(outcome))
    places = {path: place_in_repository(path) for path in {one.path for one in annotations} if path}
    event = read_event()
    roots = {root for root, _ in places.values() if root} if is_change(event) else set()
    changes = {root: changed_files(event, root) for root in roots}
    changed = {path for path, (root, name) in places.items() if root and name in (changes.get(root) or ())}
    if changed:
        annotations.sort(key=lambda one: one.path is not None and one.path not in changed)
    if more := _left_out(annotations):
        advice = "Changed files come first." if changed else _TOO_SHALLOW if None in changes.values() else ""
        message = f"{more} {advice}".rstrip()
        # Before the other notices, or it might be left out itself.
        at = next((at for at, one in enumerate(annotations) if one.level == "notice"), len(annotations))
        annotations.insert(at, _Annotation("notice", "more in the log", message, None, {}))
    stream.writelines(_command(one, places[one.path][1] if one.path else None) for one in annotations)


def _annotations(outcome: Outcome) -> Iterator[_Annotation]:
    """A file that could not be checked is graver than any finding."""
    paths = {f"{path}: {cause}": path for path, cause in outcome.unchecked.items()}
    for text in outcome.failures:
        yield _Annotation("error", "not checked", printable(text), paths.get(text), {})
    yield from map(_of_finding, outcome.findings)
    for text in outcome.remarks:
        yield _Annotation("notice", "not checked", printable(text), paths.get(text), {})


def _of_finding(quoted: QuotedDiagnostic) -> _Annotation:
    found = quoted.diagnostic
    position = {"line": found.line, "endLine": found.end_line}
    if found.line == found.end_line:  # GitHub takes columns only within one line.
        position |= {"col": found.column, "endColumn": found.end_column}
    # The job's log shows only the message, so that names the place too.
    return _Annotation(_LEVELS[found.level], found.rule, quoted.heading, quoted.path, position)


def _left_out(annotations: list[_Annotation]) -> str:
    counts = Counter(one.level for one in annotations)
    if max(counts.values(), default=0) <= _SHOWN:
        return ""
    counts["notice"] += 1  # The one that says this.
    more = [counted(counts[level] - _SHOWN, f"more {level}") for level in _LEVELS.values() if counts[level] > _SHOWN]
    return f"GitHub shows {_SHOWN} annotations of each level. This step's log has {listed(more)}."


def _command(annotation: _Annotation, file: str | None) -> str:
    values = {"title": f"thoughtlint ({annotation.title})", **({"file": file} if file else {}), **annotation.position}
    properties = ",".join(f"{key}={_property(str(value))}" for key, value in values.items())
    return f"::{annotation.level} {properties}::{_data(annotation.message)}\n"


def _data(text: str) -> str:
    return without_controls(text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A"))


def _property(text: str) -> str:
    return _data(text).replace(":", "%3A").replace(",", "%2C")

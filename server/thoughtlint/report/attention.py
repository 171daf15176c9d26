"""What a reviewer should look at in each run, and the anchor to find it by."""

import os
import zlib
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cache

from thoughtlint.engine.diagnostics import Diagnostic
from thoughtlint.files.quoted import QuotedDiagnostic
from thoughtlint.files.repository import repository_path
from thoughtlint.report.model import Concern, RunReview
from thoughtlint.text.patterns import lazy
from thoughtlint.text.words import excerpt

_GRAVEST_FIRST = ("error", "warning", "note", "info")
_WIDTH, _LEAD = 160, 40
_NOT_IN_AN_ANCHOR = lazy("[^a-z0-9]+")


def line_around(text: str, start: int, offset: int) -> str:
    """Of the line that begins at `start`, a stretch that holds the offset."""
    first = start if offset - start < _WIDTH - _LEAD else offset - _LEAD
    return "…" * (first > start) + excerpt(text[first : first + 4 * _WIDTH].split("\n")[0].split("\r")[0], _WIDTH)


def excerpt_of(quoted: QuotedDiagnostic) -> str:
    return line_around(quoted.line, 0, quoted.turn.start if quoted.turn else quoted.diagnostic.column - 1)


def with_concerns(run: RunReview, excerpts: Mapping[Diagnostic, str]) -> RunReview:
    """A reason that no finding shows, since there is none or it is hidden, becomes a note."""
    reasons = {(reason.path or run.path, *reason[:3]): reason for reason in run.reasons}
    places = [(found.path or run.path, found.line, found.rule, found.message) for found in run.findings]
    concerns = [
        Concern(found.level, found.rule, found.message, place[0], found.line, excerpts[found], place in reasons)
        for found, place in zip(run.findings, places, strict=True)
    ]
    shown = set(places)
    concerns += [
        Concern("note", reason.rule, reason.message, place[0], reason.line, reason.excerpt, is_cause=True)
        for place, reason in reasons.items()
        if place not in shown
    ]
    return run._replace(concerns=sorted(concerns, key=lambda one: (not one.is_cause, _GRAVEST_FIRST.index(one.level))))


def with_anchors(runs: list[RunReview]) -> Iterator[RunReview]:
    """By its file and its place among that file's runs, so that it outlasts moved lines and other files."""
    taken: Counter[str] = Counter()
    name_of = cache(_name_of)
    for run in runs:
        name = name_of(run.path) + (f"-turn{run.origin.turn}" if run.origin.turn else "")
        taken[name] += 1
        yield run._replace(anchor=f"{name}-{taken[name]}")


def _name_of(path: str) -> str:
    legible = _NOT_IN_AN_ANCHOR.sub("-", f"run {os.path.basename(path).lower()[:40]} ")
    return f"{legible}{zlib.crc32(os.fsencode(repository_path(path))):08x}"

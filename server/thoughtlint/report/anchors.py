"""The name that a link finds a run by."""

import os
import zlib
from collections import Counter
from collections.abc import Iterator
from functools import cache

from thoughtlint.files.repository import repository_path
from thoughtlint.report.model import RunReview
from thoughtlint.text.patterns import lazy

_NOT_IN_AN_ANCHOR = lazy("[^a-z0-9]+")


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

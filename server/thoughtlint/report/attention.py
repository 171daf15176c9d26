"""What a reviewer should look at in each run."""

from collections.abc import Mapping

from thoughtlint.engine.diagnostics import Diagnostic
from thoughtlint.report.model import Concern, RunReview

_GRAVEST_FIRST = ("error", "warning", "note", "info")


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

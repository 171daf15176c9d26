"""Sequential thinking: entries that stop short of their choice or verdict."""

from collections.abc import Iterator

from thoughtlint.model.findings import Finding
from thoughtlint.model.run import Phase
from thoughtlint.protocols.sequential_thinking.conclusions import without_choice, without_verdict
from thoughtlint.protocols.sequential_thinking.run import VERIFY, ThinkingRun
from thoughtlint.rules.base import also
from thoughtlint.rules.fields import field_missing
from thoughtlint.rules.lists import remarking
from thoughtlint.settings.model import Level


@also(field_missing)
def choice_missing(phase: Phase) -> Iterator[Finding]:
    for entry, is_sure in without_choice(phase):
        fix = remarking(phase, entry, "Add the choice", "decision", "the option that you take", safe=False)
        message = "This entry lists options and takes none. End it with → and your choice."
        yield Finding(entry.span, message, [fix], level=None if is_sure else Level.INFO)


@also(field_missing)
def verdict_missing(run: ThinkingRun) -> Iterator[Finding]:
    judged_later: set[str] = set()
    for coverage in reversed(run.coverage):
        verify = coverage.answers[0]
        if verify.spec.name != VERIFY:
            continue
        for entry, is_sure in without_verdict(coverage, judged_later):
            fix = remarking(verify, entry, "Add the verdict", "verdict", "confirmed / rejected", safe=False)
            message = 'This entry gives no verdict. Say "confirmed", "rejected" or "inconclusive", with the evidence.'
            yield Finding(entry.span, message, [fix], level=None if is_sure else Level.INFO)
        judged_later.update(number for entry in verify.items("verdicts") for number in entry.numbers)

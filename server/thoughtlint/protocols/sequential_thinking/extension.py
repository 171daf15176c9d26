"""What can be wrong in a grammar that extends this one, beyond what the grammar's `extension` says."""

from collections.abc import Iterator

from thoughtlint.grammar.builtin import builtin
from thoughtlint.grammar.format import Defect
from thoughtlint.grammar.model import Raw


def defects(own: Raw, numbers: Raw) -> Iterator[Defect]:
    by_depth = {name for depth in builtin(own["extends"]).numbers["depths"].values() for name in depth["requires"]}
    advice = 'Change "requires" under numbers.depths instead.'
    for name, phase in own.get("phases", {}).items():
        if name in by_depth and (phase.get("required") is False or "when" in phase):
            path = ("phases", name, "when" if "when" in phase else "required")
            message = f"The complexity decides whether {name} is required. {advice}"
            yield Defect("value-invalid", path, message, on_key=True)

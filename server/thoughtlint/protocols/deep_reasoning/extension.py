"""What can be wrong in a grammar that extends this one, beyond what the grammar's `extension` says."""

from collections.abc import Iterator

from thoughtlint.grammar.format import Defect, unknown_name
from thoughtlint.grammar.model import Raw


def defects(own: Raw, numbers: Raw) -> Iterator[Defect]:
    if numbers["scale"][0] >= numbers["scale"][1]:
        yield Defect("value-invalid", ("numbers", "scale"), '"scale" takes the lowest score and then the highest.')
    named = {"tier_without_graph": numbers["tier_without_graph"], "reentry.tier": numbers["reentry"]["tier"]}
    for path, tier in named.items():
        if str(tier) not in numbers["tiers"]:
            yield unknown_name(("numbers", *path.split(".")), str(tier), "tier", numbers["tiers"])

"""Which headers start phases, and whether they show a grammar's protocol."""

from collections import Counter
from collections.abc import Callable
from itertools import zip_longest

from thoughtlint.grammar.model import Grammar, PhaseSpec, Sign
from thoughtlint.model.header import Header
from thoughtlint.model.run import Phase
from thoughtlint.reading.body.lists import names


def phase_headers(grammar: Grammar, headers: list[Header]) -> list[Header]:
    """Those that do start phases. A doubtful heading must be at the level of a sure one, and not its twin."""
    if all(header.exact and not header.line.level for header in headers):
        return headers
    sure = [header for header in headers if header.exact]
    levels, present = {header.line.level for header in sure}, {header.spec for header in sure}
    chosen: list[Header] = []
    open_specs: set[PhaseSpec] = set()
    for header in headers:
        in_series = header.spec.repeats or grammar.loop_of(header.spec) is not None
        if not header.exact and (
            (sure and header.line.level not in levels) or (header.spec in present and not in_series)
        ):
            continue
        if chosen and header.line.level > chosen[-1].line.level > 0 and header.spec in open_specs and not in_series:
            continue  # A sub-heading that happens to bear the name of a phase above it.
        chosen.append(header)
        open_specs.add(header.spec)
    return chosen


def shows(sign: Sign, headers: list[Header], read: Callable[[Header, Header | None], Phase]) -> bool:
    seen: Counter[PhaseSpec] = Counter()
    for header, stop in zip_longest(headers, headers[1:]):
        spec = header.spec
        if not header.exact or spec not in sign.of or (sign.exact_case and header.name.text not in spec.names):
            continue
        if sign.holding and not _holds(read(header, stop), sign.holding):
            continue
        seen[spec] += 1
        if sum(count >= sign.times for count in seen.values()) >= sign.at_least:
            return True
    return False


def _holds(phase: Phase, labels: tuple[str, ...]) -> bool:
    return all(any(names(unit, phase.spec.spellings_of(label)) for unit in phase.units) for label in labels)

"""Cuts a page into the stretches that may be reports, and one of those into its stages."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from thoughtlint.model.header import Header, Role
from thoughtlint.protocols.reasoning_chain.report_assumptions import read_inventory
from thoughtlint.protocols.reasoning_chain.report_headings import (
    AGAIN,
    CLOSING,
    SUBHEADING,
    Grade,
    Sense,
    is_numbered,
    sense_of,
    stands_for_heading,
)
from thoughtlint.protocols.reasoning_chain.report_names import ANALYSIS_NAME
from thoughtlint.protocols.reasoning_chain.report_prose import filled, without_examples
from thoughtlint.protocols.reasoning_chain.report_stages import has_attack, has_severities
from thoughtlint.protocols.reasoning_chain.stages import ADAPTER, ANALYSIS, MERGE, RESEARCH
from thoughtlint.syntax.line import Kind, Line, plain
from thoughtlint.text.tuples import NamedTuple

_UNMARKED = 7  # The level of a line that only stands for a heading.


class Part(NamedTuple):
    """A heading, and where it and its subheadings end among the report's lines."""

    heading: Line
    start: int
    end: int
    sense: Sense | None

    @property
    def level(self) -> int:
        return self.heading.level or _UNMARKED


def headings_of(headers: Sequence[Header]) -> list[Header]:
    """Lines that stand for headings count only where the real ones name no analysis.

    Those in the author's own words count only where nothing else speaks of one, or where they number the steps.
    """
    real = [header for header in headers if header.role is Role.HEADING]
    if any(_leads_analysis(sense_of(header.line.shown)) for header in real if header.line.level > 1):
        return real
    set_off = [header.line for header in headers if header.role is Role.TAGGED]
    taken = set(filter(stands_for_heading, set_off))
    if not any(_is_analysis(sense_of(header.line.shown)) for header in real if header.line.level > 1):
        steps = list(filter(is_numbered, set_off))
        if any(_leads_analysis(sense_of(line.shown)) for line in taken):
            taken.update(steps if any(map(is_numbered, taken)) else ())
        else:
            taken.update([*set_off[: set_off.index(steps[0])], *steps] if steps[1:] else set_off)
    return [header for header in headers if header.role is Role.HEADING or header.line in taken]


def _is_analysis(sense: Sense | None) -> bool:
    return sense is not None and sense.kind == ANALYSIS


def is_about_one_analysis(headings: Sequence[Header]) -> bool:
    """Its title is an analysis's bare name, and no heading under it names a stage."""
    title, *others = (header.line for header in headings)
    if title.level != 1 or not ANALYSIS_NAME.fullmatch(plain(title.shown)) or any(line.level == 1 for line in others):
        return False
    senses = (sense_of(line.shown) for line in others)
    return not any(sense and sense.grade is not Grade.LOOSE and sense.kind != RESEARCH for sense in senses)


def _leads_analysis(sense: Sense | None) -> bool:
    return sense is not None and sense.kind == ANALYSIS and sense.grade is Grade.LEADS


def later_titles(headings: Sequence[Header]) -> Iterator[Header]:
    """The headings at which another report begins: above the stages, and as high as the first report's title."""
    title_level, stage_level = _UNMARKED, 0
    seen: set[str] = set()
    title: Header | None = None
    for header in headings:
        level, sense = header.line.level or _UNMARKED, sense_of(header.line.shown)
        if seen and level < stage_level and level <= title_level and not _leads_analysis(sense):
            title = header
        elif sense and sense.kind == ANALYSIS and level > 1:
            is_new = title and (sense.name in seen or title.line.level == 1) and not _is_afterword(title.line)
            if title and is_new:
                yield title
                seen = set()
            stage_level = stage_level if seen else level
            seen.add(sense.name)
            title = None
        elif not seen and not sense and level < (stage_level or _UNMARKED):
            title_level = level if title_level == _UNMARKED or level < 3 else title_level


def _is_afterword(heading: Line) -> bool:
    text = plain(heading.shown).lower()
    return bool(CLOSING.match(text)) or text.startswith(("stage", "step", "part", "phase"))


def parts_of(lines: Sequence[Line], headings: Collection[Line]) -> list[Part]:
    parts: list[Part] = []
    unclosed: list[int] = []
    for at, line in enumerate(lines):
        if line not in headings:
            continue
        part = Part(line, at, len(lines), sense_of(line.shown))
        while unclosed and parts[unclosed[-1]].level >= part.level:
            closed = unclosed.pop()
            parts[closed] = parts[closed]._replace(end=at)
        unclosed.append(len(parts))
        parts.append(part)
    return parts


def stage_parts(parts: list[Part], lines: Sequence[Line], expected: Collection[str]) -> list[Part]:
    """Those that are stages. `expected` has the analyses that the report says it runs, if it says."""
    free = _without_holders(parts)
    named = _outermost([part for part in free if part.sense and part.sense.grade is Grade.LEADS])
    stages = _without_echoes(named)
    for grade in (Grade.HOLDS, Grade.LOOSE, Grade.CONTENT):
        taken = {line for stage in named + stages for line in lines[stage.start : stage.end]}
        starts = {stage.heading for stage in stages}
        present = {_role(stage.sense) for stage in stages if stage.sense}
        open_parts = [
            part
            for part in free
            if part.heading not in taken and not any(line in starts for line in lines[part.start : part.end])
        ]
        stages += _outermost(_best(open_parts, grade, lines, present, expected))
    stages.sort(key=lambda part: part.start)
    stages = _in_place(stages, lines, expected)
    taken_starts = {stage.start for stage in stages}
    siblings = {part.start: part for part in free if part.start not in taken_starts}
    return [_with_siblings(stage, siblings, lines) for stage in stages]


def _in_place(stages: list[Part], lines: Sequence[Line], expected: Collection[str]) -> list[Part]:
    """A heading in the author's own words is research only before the analyses, and an adapter only between them."""
    starts = [part.start for part in stages if part.sense and part.sense.kind == ANALYSIS] or [0]

    def fits(part: Part) -> bool:
        if part.sense is None or part.sense.grade is Grade.LEADS or part.sense.kind not in (RESEARCH, ADAPTER):
            return True
        if part.sense.kind == RESEARCH:
            return part.start < starts[0]
        is_named = any("adapter" in line.raw.lower() for line in lines[part.start : part.end])
        return starts[0] < part.start < starts[-1] and (is_named or "TA" in expected)

    return list(filter(fits, stages))


def _with_siblings(stage: Part, siblings: Mapping[int, Part], lines: Sequence[Line]) -> Part:
    """Its subheadings may be as high as its own."""
    takes_any = stage.level == _UNMARKED or not filled(lines[stage.start + 1 : stage.end])
    while (sibling := siblings.get(stage.end)) and sibling.level == stage.level:
        text = plain(sibling.heading.shown)
        if not (SUBHEADING.match(text) or (takes_any and not CLOSING.match(text))):
            break
        stage = stage._replace(end=sibling.end)
    return stage


def _role(sense: Sense) -> str:
    return sense.name if sense.kind == ANALYSIS else sense.kind


def _without_holders(parts: list[Part]) -> list[Part]:
    """Less the title, and any heading that groups analyses."""
    is_titled = bool(parts) and all(part.level > parts[0].level for part in parts[1:])
    is_stage = is_titled and parts[0].level > 1 and _leads_analysis(parts[0].sense)
    found = []
    for at, part in list(enumerate(parts))[is_titled and not is_stage :]:
        inner = []
        for later in range(at + 1, len(parts)):
            if parts[later].start >= part.end:
                break
            inner.append(parts[later].sense)
        names = {sense.name for sense in inner if sense and _leads_analysis(sense)}
        if not names - {part.sense.name if part.sense else ""}:
            found.append(part)
        elif part.sense and part.sense.kind != ANALYSIS and part.sense.grade is Grade.LEADS:
            found.append(part._replace(end=parts[at + 1].start))
    return found


def _outermost(parts: list[Part]) -> list[Part]:
    """A subheading belongs to its stage, unless it is a gate or an adapter that follows the analysis."""
    found: list[Part] = []
    for part in sorted(parts, key=lambda part: part.start):
        if not found or part.start >= found[-1].end:
            found.append(part)
        elif part.sense and part.sense.is_spelt_out and part.sense.kind != ANALYSIS and part.end == found[-1].end:
            found[-1:] = [found[-1]._replace(end=part.start), part]
    return found


def _without_echoes(parts: list[Part]) -> list[Part]:
    """A second heading for an analysis goes on with it, or sums it up, unless it says that it is run again."""
    found: list[Part] = []
    levels: dict[str, int] = {}
    for part in parts:
        assert part.sense is not None
        role, text = _role(part.sense), plain(part.heading.shown).lower()
        is_again = AGAIN.search(text) or text.startswith(("stage", "step")) or text[1:2].isdigit()
        if role not in levels or (part.sense.kind != RESEARCH and is_again and not _is_round(text)):
            found.append(part)
        elif found[-1].sense and _role(found[-1].sense) == role and found[-1].end == part.start:
            found[-1] = found[-1]._replace(end=part.end)
        elif part.sense.kind not in (RESEARCH, MERGE) and part.level == levels[role] and not _is_record(text):
            found.append(part)
        levels.setdefault(role, part.level)
    return found


def _is_round(heading: str) -> bool:
    return any(word in heading for word in ("round", "cycle 2", "cycle 3", "pass", "continued"))


def _is_record(heading: str) -> bool:
    return any(word in heading for word in ("result", "transcript", "output", "finding", "detail"))


def _best(
    parts: list[Part], grade: Grade, lines: Sequence[Line], present: set[str], expected: Collection[str]
) -> list[Part]:
    """For each stage that is still absent, the first heading whose text bears it out, or else the first."""
    best: dict[str, tuple[bool, Part]] = {}
    for part in parts:
        body = lines[part.start + 1 : part.end]
        if grade is Grade.CONTENT:
            part = part._replace(sense=_sense_of_text(part, body, [name for name in expected if name not in present]))
        if (sense := part.sense) is None or sense.grade is not grade or _role(sense) in present:
            continue
        is_shown = sense.kind != ANALYSIS or shows(sense.name, body)
        is_wanted = sense.name in expected if expected else is_shown
        if sense.kind == ANALYSIS and not (is_wanted or (grade is Grade.HOLDS and is_shown)):
            continue
        if _role(sense) not in best or is_shown > best[_role(sense)][0]:
            best[_role(sense)] = is_shown, part
    return [part for _, part in best.values()]


def _sense_of_text(part: Part, body: Sequence[Line], wanted: Sequence[str]) -> Sense | None:
    if CLOSING.match(plain(part.heading.shown)):
        return None
    return next((Sense(ANALYSIS, name, Grade.CONTENT) for name in wanted if shows(name, body)), None)


def shows(analysis: str, body: Sequence[Line]) -> bool:
    """Whether the text looks like the work of this analysis."""
    body = without_examples(body)
    if analysis == "AC":
        return has_attack(body)
    if analysis == "DF":
        return has_severities(body)
    if analysis == "AS":
        return any(entry.status for entry in read_inventory(body).by_id.values())
    scored = [line for line in filled(body) if (line.bullet or line.kind is Kind.ROW) and _count_numbers(line) > 2]
    return len(scored) > 1 and any(word in line.raw.lower() for line in body for word in ("weight", "total", "score"))


def _count_numbers(line: Line) -> int:
    return sum(word[:1].isdigit() for word in plain(line.shown).replace("|", " ").split())

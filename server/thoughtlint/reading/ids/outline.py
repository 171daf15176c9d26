"""Lines put together: which of them define items, and what belongs to each."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from thoughtlint.grammar.model import Grammar, ListSpec
from thoughtlint.model.ids import Citation, Cited, Definition, FileIds, Id
from thoughtlint.model.run import Phase
from thoughtlint.reading.ids.lines import Opening, ReadLine, Shape
from thoughtlint.reading.ids.notes import adds_a_remark, is_status, points_elsewhere, says_gone, with_notes_excused
from thoughtlint.reading.ids.spelling import series_of, spelling_of
from thoughtlint.syntax.line import Line
from thoughtlint.text.patterns import lazy
from thoughtlint.text.words import stems

_EXAMPLES = lazy(r"(?i)\bexamples?\b|\bparallel (?:execution|opportunit)")
# What may stand before a task's own ID: tags, and a label such as `Skipped:` or `MOVED`.
_ONLY_TAGS = lazy(r"(?:[^:]{1,24}:)?(?:\[\w{1,8}\]|\W|\d|(?i:tasks?)|[A-Z]{3,12}\b){0,20}+")
_LETTERED_PART = lazy(r"\)(?<=(?<![\w'’])([a-h])\))")
_INSERTED = lazy(r"[*_]{0,2}(?:[0-9]{1,4}\.)?([0-9]{1,4})([a-z])[.):*]")
_UNREAD_ID = lazy(r"[*_]{0,2}[A-Z][A-Z-]{0,12}+[0-9]")
_BOXES = ("- [ ] ", "- [x] ", "- [X] ")
_LETTERS = 26
_MOST_MERGED = 50
_RECAP = 3  # So many items in a row, all defined already, go over them again.


def fill(ids: FileIds, grammar: Grammar, lines: Sequence[ReadLine], phases: Mapping[Line, Phase] | None = None) -> None:
    """With `phases`, an item is defined only in the phase that has its list."""
    file = ids.spec.name if ids.spec else ""
    openings = [read.opening for read in lines if read.opening and _is_at_home(read.opening, file, phases)]
    outline = _Outline(ids, grammar, _defining(openings, lines, phases), phases or {})
    for read in lines:
        outline.add(read)
    outline.finish()


def _is_at_home(opening: Opening, file: str, phases: Mapping[Line, Phase] | None) -> bool:
    item = opening.definition
    if phases is None:
        return item.spec.file == file
    lists = phases[item.line].spec.lists if item.line in phases else {}
    return any(_holds(spec, item) for spec in lists.values())


def _holds(spec: ListSpec, item: Definition) -> bool:
    if spec is item.spec or item.id is None:
        return spec is item.spec or spec.checkboxes
    return spec.covers != item.spec.name and item.id.series in map(series_of, spec.ids)


def _defining(openings: list[Opening], lines: Sequence[ReadLine], phases: Mapping[Line, Phase] | None) -> set[Line]:
    best: dict[Id | None, tuple[Shape, int]] = {}
    shapes: dict[ListSpec, Shape] = {}
    styled = [(item, shape, _style(item, shape)) for item, shape, _ in openings]
    for item, shape, style in styled:
        if item.id:
            best[item.id] = min(best.get(item.id, style), style)
            shapes[item.spec] = min(shapes.get(item.spec, shape), shape)
    chosen = [
        item
        for item, shape, style in styled
        if item.id is None
        or (
            best[item.id] == style
            and (shape is not Shape.RUNNING or shapes[item.spec] is shape or (phases and not item.line.indent))
        )
    ]
    repeats = len({item.id for item in chosen if item.id}) < sum(1 for item in chosen if item.id)
    if not repeats:
        return {item.line for item in chosen}
    chosen = _without_examples(chosen, lines)
    return {item.line for item in chosen} - _recaps(chosen, lines)


def _without_examples(items: list[Definition], lines: Sequence[ReadLine]) -> list[Definition]:
    """Under a heading such as `Parallel examples`, an item that stands elsewhere too is only shown."""
    shown: set[Line] = set()
    level, own = 0, {item.line for item in items}
    for line, *_ in lines:
        if line.level and not 0 < level < line.level:
            level = line.level if line.level > 1 and line not in own and _EXAMPLES.search(line.text) else 0
        elif level:
            shown.add(line)
    elsewhere = {item.id for item in items if item.id and item.line not in shown}
    return [item for item in items if item.line not in shown or item.id not in elsewhere]


def _style(item: Definition, shape: Shape) -> tuple[Shape, int]:
    """Where an ID is set in bold or before a colon once, a line that opens with it in another way is a note on it."""
    if shape is Shape.TASK:
        return shape, 0
    if item.line.level:
        return shape, item.line.level
    is_plain = not item.line.content.startswith(("**", "__"))
    return shape, 4 * item.line.indent + 2 * is_plain + (not _has_colon(item))


def _recaps(items: list[Definition], lines: Sequence[ReadLine]) -> set[Line]:
    """The lines under each heading that has only IDs from above: a summary, or a checklist of them."""
    by_line = {item.line: item for item in items if item.id}
    groups: list[list[Definition]] = [[]]
    for line, *_ in lines:
        if line.level and line not in by_line:
            groups.append([])
        elif line in by_line:
            groups[-1].append(by_line[line])
    firsts: dict[Id | None, Definition] = {}
    found: set[Line] = set()
    counted_afresh: set[ListSpec] = set()  # From there on, each part of the file has numbers of its own.
    for group in filter(None, groups):
        if group[0].id in firsts and group[0].name == "1":
            counted_afresh.add(group[0].spec)
        if group[0].spec in counted_afresh or _is_recap(group, firsts):
            found.update(item.line for item in group if item.id in firsts)
        for item in group:
            firsts.setdefault(item.id, item)
    return found


def _is_recap(group: list[Definition], firsts: Mapping[Id | None, Definition]) -> bool:
    """Tasks in other words are other tasks, which took numbers that were in use."""
    if any(item.id not in firsts for item in group):
        return False
    is_long = len(group) >= (2 if group[0].line.level else _RECAP)
    doubtful = [item for item in group if item.state or not is_long]
    return 2 * sum(_goes_over(item, firsts[item.id]) for item in doubtful) >= len(doubtful)


def _goes_over(item: Definition, first: Definition) -> bool:
    own = stems(item.text)
    return 2 * len(own & stems(first.text)) >= len(own) or says_gone(item.text)


class _Outline:
    def __init__(self, ids: FileIds, grammar: Grammar, defining: set[Line], phases: Mapping[Line, Phase]) -> None:
        self._ids, self._defining, self._phases = ids, defining, phases
        self._parts = spelling_of(grammar).parts
        self._open: list[Definition] = []  # The items that the line is inside, the outermost first.
        self._headings: list[tuple[int, list[Definition]]] = []  # Those above the line that cite something.
        self._firsts: dict[tuple[Id, Phase | None], Definition] = {}
        self._latest: dict[tuple[str, int], Definition] = {}  # Of each list, for each depth of number.
        self._counts: Counter[Definition] = Counter()

    def add(self, read: ReadLine) -> None:
        line, opening, citations, placeholders, _, cites_all = read
        defines = opening is not None and line in self._defining
        while self._open and not self._is_inside(read, self._open[-1], defines=defines):
            self._close()
        if opening and defines:
            self._define(opening.definition)
        elif opening and opening.as_citation:
            citations = [with_notes_excused([opening.as_citation, *citations], line)[0], *citations]
            if self._ids.spec:
                self._ids.drafted.add(opening.as_citation.first.id)
        elif self._parts and self._open and line.bullet[:1].isdigit():
            self._imply(line, self._open[-1])
        if self._open and (whole := self._open[-1].id) and not whole.suffix:
            self._ids.lettered.update(_lettered(line, whole, self._parts.get(whole.kind)))
            if line.bullet and (item := self._open[-1]).is_implied and line is not item.line:
                self._counts[item] += 1  # Its second bullet may be cited as `3.2b`.
                self._ids.lettered.add(whole._replace(suffix=chr(ord("a") - 1 + min(self._counts[item], _LETTERS))))
        if opening and opening.definition.id is None and citations:
            self._ids.merged.update(_merged(opening.definition, citations))
        if line.level:
            self._note_heading(line, citations)
        if self._open:
            self._open[-1].last = line
        if citations:
            self._ids.citations += citations
            self._ids.merged.update(one.first.id for one in citations if _lost_its_line(one.first))
            if self._open:
                self._open[-1].cites += citations
            is_in_task = (self._open and self._open[-1].state) or (opening and opening.definition.state)
            if not (line.level or is_in_task):
                self._ids.prose.add(line)
        self._ids.placeholders += placeholders
        if cites_all:
            self._ids.cited_whole.add(cites_all)

    def _is_inside(self, read: ReadLine, item: Definition, *, defines: bool) -> bool:
        line, level = read.line, item.line.level
        if not level:
            is_wrapped = not (line.bullet or defines or read.after_blank or line.has_cells)
            least = 2 if defines else 1  # An item with one stray space before it is still a sibling.
            return not line.level and (line.indent >= item.line.indent + least or is_wrapped)
        # A requirement and its `Acceptance Criteria` may be headings of one level.
        awaits_parts = item.spec.name in self._parts and not (item.children or defines)
        return not line.level or line.level > level or (line.level == level and awaits_parts)

    def _close(self) -> None:
        item = self._open.pop()
        if self._open:
            self._open[-1].last = item.last
            if item.id is None and item.parent:
                item.parent.cites += item.cites

    def _define(self, item: Definition) -> None:
        item.last, item.children, item.cites = item.line, [], []
        item.parent = self._parent_of(item)
        if item.parent:
            item.parent.children.append(item)
        if item.id or not (item.spec.ids or item.spec.numbered):
            self._ids.definitions.append(item)
            for _, under in self._headings:
                under.append(item)
        elif not item.parent:
            self._ids.has_unread_ids |= _UNREAD_ID.match(item.line.raw, item.title_at) is not None
            return  # A checklist beside the tasks.
        self._open.append(item)
        if item.id:
            self._ids.by_id.setdefault(item.id, item)
            self._latest[item.id.kind, len(item.id.numbers)] = item
            first = self._firsts.setdefault((item.id, self._phases.get(item.line)), item)
            if first.is_struck:
                self._firsts[item.id, self._phases.get(item.line)] = self._ids.by_id[item.id] = item
            elif first is not item and _is_rival(item, first):
                self._ids.duplicates.append((item, first))

    def _parent_of(self, item: Definition) -> Definition | None:
        around = self._open[-1] if self._open else None
        if item.id and len(item.id.numbers) > 1 and not (around and around.id and _is_part(item.id, around.id)):
            if item.spec.ids and item.state:
                return None  # Beside `T047`, `T047.5` was most often put in later, and is no part of it.
            if item.state:  # Further down, among the parts of another task, it is misnumbered.
                above = self._latest.get((item.id.kind, len(item.id.numbers) - 1))
                if not (above and above.id and _is_part(item.id, above.id)):
                    return None
                return above if above.children or item.id.numbers[-1] <= 1 else None  # A lone `15.5` was put in later.
            whole = item.id._replace(kind=item.spec.under or item.id.kind, numbers=item.id.numbers[:-1], suffix="")
            return self._ids.by_id.get(whole)
        return around if around and (around.spec is item.spec or around.spec.name == item.spec.under) else None

    def _imply(self, line: Line, whole: Definition) -> None:
        if not (whole.id and (spec := self._parts.get(whole.spec.name))):
            return
        written = line.bullet[:-1]
        id = Id(spec.name, whole.id.series, (*whole.id.numbers, max(int(written), 1)))
        # Markdown counts on where every item is written `1.`, and a second list goes on from the first.
        if id in self._ids.by_id and id.numbers[-1] <= self._counts[whole]:
            id = id._replace(numbers=(*whole.id.numbers, self._counts[whole] + 1))
        self._counts[whole] = max(id.numbers[-1], self._counts[whole])
        at = len(line.margin)
        part = Definition(spec, id, ".".join(map(str, id.numbers)), line, (at, at, at + len(written)))
        part.is_implied, part.title_at = True, line.content_at
        part.is_struck = line.content.startswith("~~")
        self._define(part)

    def _note_heading(self, line: Line, citations: Sequence[Citation]) -> None:
        self._headings = [heading for heading in self._headings if heading[0] < line.level]
        if citations:
            under: list[Definition] = []
            self._headings.append((line.level, under))
            self._ids.headed += [(citation, under) for citation in citations]

    def finish(self) -> None:
        while self._open:
            self._close()


def _is_rival(item: Definition, first: Definition) -> bool:
    """Whether it gives the ID a meaning of its own. One that is written in another way most often reports on it."""
    if item.is_struck or item.is_implied or first.is_implied or points_elsewhere(item.text):
        return False
    if is_status(item.text) or is_status(first.text) or (item.line.level and adds_a_remark(item.text, first.text)):
        return False
    if item.line.bullet[:1].isdigit() and not (item.state or item.spec.ids):
        return False  # `5. Task 10`, in a list of the order of work.
    return not item.state or _has_colon(item) == _has_colon(first)


def _has_colon(item: Definition) -> bool:
    return item.line.raw[item.title_at : item.title_at + 3].lstrip("*_").startswith((":", "："))


def _merged(task: Definition, citations: Sequence[Citation]) -> Iterator[Id]:
    """The IDs of a task that opens with a range or a list of them, or with a label before its ID."""
    before = task.line.raw[task.title_at : citations[0].first.start]
    own = [one for one in citations if one.first.id.kind == task.spec.name]
    for one in own if _ONLY_TAGS.fullmatch(before) else ():
        first, last = one.first.id, one.ends[-1].id
        yield from (first, last)
        numbers = range(first.numbers[-1], last.numbers[-1])[:_MOST_MERGED]
        yield from (first._replace(numbers=(*first.numbers[:-1], number), suffix="") for number in numbers)


def _lost_its_line(cited: Cited) -> bool:
    """Whether a bullet and a box stand before it, as where a tool that ticks tasks dropped a line break."""
    return cited.line.text.endswith(_BOXES, cited.line.content_at, cited.start)


def _lettered(line: Line, around: Id, parts: ListSpec | None) -> list[Id]:
    """Parts as in `T006 … (a) … (b) …`, and an item such as `7a.`, which Markdown does not count."""
    found = [around._replace(suffix=letter) for letter in _LETTERED_PART.findall(line.raw)] if ")" in line.raw else []
    if inserted := _INSERTED.match(line.raw, line.content_at):
        above = around.numbers if parts else around.numbers[:-1]  # No part stands before the first.
        plain = Id(parts.name if parts else around.kind, around.series, (*above, int(inserted[1])))
        found += (plain, plain._replace(suffix=inserted[2]))
    return found


def _is_part(id: Id, whole: Id) -> bool:
    return id.numbers[:-1] == whole.numbers

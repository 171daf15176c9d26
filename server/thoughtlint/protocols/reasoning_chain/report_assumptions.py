"""A report's assumptions: the inventory, where each id is sent, and the coverage gaps."""

import re
from collections.abc import Iterator, Sequence

from thoughtlint.protocols.reasoning_chain.report_names import ARROW, JOINT
from thoughtlint.protocols.reasoning_chain.report_prose import Sentence, filled, prose_of, sentences_in
from thoughtlint.protocols.reasoning_chain.stages import Assumption, Inventory, Merge
from thoughtlint.reading.body.placeholders import TODO, has_placeholder
from thoughtlint.reading.tables.tables import tables_in
from thoughtlint.syntax.line import Kind, Line, plain
from thoughtlint.text.patterns import lazy
from thoughtlint.text.span import Anchor, Span, Value
from thoughtlint.text.values import first_number
from thoughtlint.text.words import name_key

WITH_BASIS = "with-basis"
_UNWRITTEN = "unwritten"
_LONGEST_RANGE = 50
_ID = r"[A-Z][A-Za-z]{0,2}-?\d{1,3}"
_IDS = lazy(
    r"(?<![^\W_])(?P<prefix>[A-Z][A-Za-z]{0,2}-?)(?P<first>\d{1,3})(?![^\W_]|\.\d)"
    r"(?:[*`]{0,2}(?:\s?(?:[-–—…]|\.{2,3})\s?| to | through )[*`]{0,2}(?P=prefix)(?P<last>\d{1,3})(?![^\W_])"
    r"|[-–](?P<short>\d{1,3})(?![\w%]))?"
)
_RUN = (
    rf"{_ID}(?:[*`_]{{0,2}}(?: ?\([^()]{{1,60}}\))?(?:[ ,/+&–—…-]|and|or|to|through){{1,7}}[*`_]{{0,2}}{_ID}){{0,50}}"
)
_OPENING = lazy(rf"[\W_]{{0,12}}(?:\d{{1,3}}[.)]\W{{1,4}})?(?:(?i:assumption|id)\W{{1,4}})?(?P<run>{_RUN})")
_SUPPOSED = lazy(rf"\b(?i:if|should|when|suppose|failure of|forecast(?:ing|s)?(?: for| of)?) \W{{0,2}}(?P<run>{_RUN})")
_FAILS = lazy(r"[*_`]{0,2}(?:$|[:.]| ?[(→—–-]| (?:fails?|breaks?|is (?:wrong|false)|turns|proves|gives way))", re.I)
_BRACKETED_ID = lazy(rf"[^()\[\]]{{1,200}}[(\[]({_ID})[)\]]")
_INPUT = lazy(r"^\W*(?:\w+ ){0,2}(?:inputs?|assumptions|receive[sd]|decision|forecast(?:ed)?)\b[^:|]{0,40}[:|]", re.I)
_STATUS = lazy(
    rf"(?P<without>without{JOINT}(?:a )?basis)|(?P<ungrounded>ungrounded)|(?P<with>with{JOINT}(?:a )?basis)", re.I
)
_LOOSE_STATUS = lazy(r"(?P<without>no basis|lacks? (?:a )?basis)|(?P<ungrounded>not grounded)|(?P<with>grounded)", re.I)
_STATUSES = {"without": "without-basis", "ungrounded": "ungrounded", "with": WITH_BASIS}
_REVISED = lazy(rf"{ARROW}|\b(?:now|upgrad|promot|reclassif|became|moved|then|retr[yi]|refine)", re.I)
_DENIED = lazy(r"\b(?:not|no|nothing|none|neither|never|fail\w*|remain\w*|still|stays?|unlike)\b|n't", re.I)
_RATING = lazy(r"fragility(?:[ _]rating)?\W{0,8}(?:is )?(low|medium|high)\b|\b(low|medium|high)\W{1,3}fragility", re.I)
_LEVEL = lazy(r"\W*(low|medium|high)\b(?!.{0,20}(?:importance|structural))", re.I)
_IMPORTANCE = lazy(r"(?:importance(?:[ _]score)?|\bSI)\W{0,8}(?:of |is )?(\d{1,3}(?:\.\d+)?)(?![-–]?\d)", re.I)
_BRACKETED = lazy(r"[*`]{0,2} ?\((\d{1,3}(?:\.\d+)?)(?:/\d+)?\)")
_KEPT_OUT = lazy(
    r"\bgaps?\b|pass\w* ?-?through|without.(?:a )?basis|ungrounded|no basis|exclu|set aside|omit|withh[eo]ld|bypass"
    r"|(?:left|kept|stays?|held) (?:out|back)|\bS4\b|(?:to|to the|output) merge\b|skipped"
    r"|(?:\bnot|n't|never) (?:\w+ ){0,2}"
    r"(?:forecast|propagat|traced|passed|sent|fed|includ|routed|enter|rated|consum|used|here)",
    re.I,
)
_SENT_ON = lazy(r"forecast|\bDF\b|\bS3\b|with.(?:a )?basis|have a basis|go(?:es)? forward", re.I)
_IS_GAP = lazy(r"\bgaps?\b|pass\w* ?-?through|without.(?:a )?basis|ungrounded|no basis|\bS4\b", re.I)
_NO_GAP = lazy(r"\b(?:no(?! basis)|not|none|nothing|empty|grounded|depends?|rests?|unlike)\b", re.I)
_WITHDRAWN = lazy(r"merged|folded|duplicate|dropped|withdrawn|out of scope|split into|supersed|removed", re.I)
_GAPS = lazy(r"coverage[ _-]gaps?|^\W*(?:the |open )?gaps\b", re.I)
_NO_CAPTION = Line(Anchor(), 0, "Gaps", "Gaps")
_NONE = lazy(r"\W*(?:none|empty|no (?:coverage )?gaps|there are no(?:ne| (?:coverage )?gaps))\b|\W*\[\]", re.I)
_TIE = lazy(
    r"(?<!no )(?<!not )\b(?:tie[ds]?|tie_groups?|equal\w*|equivalent|joint\w*|same|identical|level with|shares?"
    r"|on a par|both|no (?:particular )?order|either order|unordered|interchangeabl\w)\b|\d=|=\d",
    re.I,
)


def read_inventory(lines: Sequence[Line]) -> Inventory:
    """An assumption may be listed more than once, as the analysis goes on. What is said last holds."""
    place = {line: at for at, line in enumerate(lines)}
    by_id: dict[str, Assumption] = {}
    for _, entry in sorted([*_rows(lines), *_items(lines)], key=lambda found: place[found[0]]):
        known = by_id.setdefault(entry.id.text, entry)
        by_id[entry.id.text] = known._replace(
            status=entry.status or known.status,
            importance=known.importance if entry.importance is None else entry.importance,
            rating=entry.rating or known.rating,
        )
    # Findings and rounds have ids too, and no status.
    rated = {_prefix(name) for name, entry in by_id.items() if entry.status}
    by_id = {name: entry for name, entry in by_id.items() if not rated or _prefix(name) in rated}
    _add_said_in_prose(by_id, lines)
    ids = Ids(Inventory(by_id))
    # One that only a sentence brings in may have others beside it.
    is_listed = all(name.text in by_id for line in lines if not line.cells for name in ids.between(line))
    return Inventory(by_id, bool(by_id) and is_listed and not any(map(str.isdigit, by_id)))


def _prefix(name: str) -> str:
    return name.rstrip("0123456789")


def _status_in(text: str) -> str:
    text = TODO.sub("", text)
    found = list(_STATUS.finditer(text)) or list(_LOOSE_STATUS.finditer(text))
    if not found:
        return ""
    is_revised = _REVISED.search(text, found[0].end(), found[-1].start())
    return _STATUSES[found[-1 if is_revised else 0].lastgroup or ""]


def _column(heads: list[str], *names: str) -> int | None:
    return next((at for name in names for at in reversed(range(len(heads))) if name in heads[at]), None)


def _cell(row: Line, at: int | None) -> str:
    return plain(TODO.sub("", row.cells[at].text)) if at is not None and at < len(row.cells) else ""


def _importance_column(heads: list[str]) -> int | None:
    at = _column(heads, "importance", "structural")
    return None if at is None or "rank" in heads[at] else at


def _rows(lines: Sequence[Line]) -> Iterator[tuple[Line, Assumption]]:
    captions = _captions(lines)
    for head, *rows in tables_in(lines):
        heads = [plain(cell.text).lower() for cell in head.cells]
        status_at, rating_at = _column(heads, "epistemic", "status"), _column(heads, "fragility")
        rating_at = None if rating_at == _importance_column(heads) else rating_at
        for row in rows:
            if (name := _row_id(row, is_inventory=status_at is not None)) is None:
                continue
            said = _cell(row, status_at)
            tagged = next((cell.text for cell in reversed(row.cells) if _STATUS.search(cell.text)), "")
            status = _status_in(said) or _status_in(tagged) or captions.get(head, "") or _other_status(said)
            status = status or (_UNWRITTEN if has_placeholder(row.raw) else "")
            level = _LEVEL.match(_cell(row, rating_at))
            rating = Value(level[1], row.cells[rating_at].span) if level and rating_at is not None else None
            importance = first_number(_cell(row, _importance_column(heads)))
            statement = _cell(row, _column(heads, "assumption", "statement") or 1)
            yield row, Assumption(name, row.span, status, importance, rating, statement)


def _other_status(said: str) -> str:
    """A sign, a short form or another language counts as given, and so does a withdrawal."""
    is_given = not said.strip("–—").isascii() or "basis" in said.lower() or _WITHDRAWN.search(said)
    return said.lower() if is_given or (said.isupper() and len(said) < 4 and said.isalpha()) else ""


def _row_id(row: Line, *, is_inventory: bool) -> Value | None:
    for cell in row.cells[:2]:
        if name := _sole_id(row, row.column_of(cell.span.start)):
            return name
    return row.cells[0] if is_inventory and row.cells and row.cells[0].text.isdigit() else None


def _sole_id(line: Line, column: int) -> Value | None:
    opening = _OPENING.match(line.raw, column)
    first = _IDS.match(line.raw, opening.start("run")) if opening else None
    if opening is None or first is None or not first.end("first") == first.end() == opening.end():
        return None
    return line.value(*first.span())


def _captions(lines: Sequence[Line]) -> dict[Line, str]:
    """The status that a line has from the subheading or label over its group."""
    found, status = {}, ""
    for line in filled(lines):
        is_caption = line.level or (not line.indent and not line.cells and line.raw.rstrip(":").endswith(("*", "_")))
        if (is_caption or (line.raw.endswith(":") and not line.indent)) and not _IDS.search(line.raw):
            status = _status_in(line.raw) if len(_STATUS.findall(line.raw)) < 2 else ""
        found[line] = status
    return found


def _items(lines: Sequence[Line]) -> Iterator[tuple[Line, Assumption]]:
    captions = _captions(lines)
    seen = {entry.id.text for _, entry in _rows(lines)}
    for name, (first, *rest) in _blocks(lines):
        text = prose_of([first, *rest])
        statement = plain(first.raw[first.column_of(name.span.end) :]).lstrip(".:—–-)] ")
        status = _status_in(text) or captions[first]
        if name.text in seen and (other := _IDS.search(statement)):
            status = _status_in(statement[: other.start()])  # As in "A4 rests on A1, which is grounded".
        seen.add(name.text)
        rated = ((line, match) for line in (first, *rest) if (match := _RATING.search(line.raw)))
        rating = next((line.value(*match.span(match.lastindex or 0)) for line, match in rated), None)
        importance = float(match[1]) if (match := _IMPORTANCE.search(TODO.sub("", text))) else None
        status = status or (_UNWRITTEN if has_placeholder(text) else "")
        yield first, Assumption(name, first.span, status, importance, rating, statement)


def _blocks(lines: Sequence[Line]) -> list[tuple[Value, list[Line]]]:
    """Each item, paragraph or subheading that opens with an id, and the lines that belong to it."""
    blocks: list[tuple[Value, list[Line]]] = []
    block: list[Line] = []
    after_blank = True
    for line in lines:
        if line.kind in (Kind.BLANK, Kind.RULE):
            after_blank = True
            continue
        name = None if line.cells else _sole_id(line, line.content_at) or _id_after_title(line)
        is_inner = bool(block and block[0].bullet) and line.indent > block[0].indent
        if (
            name
            and not is_inner
            and (after_blank or line.bullet or line.level or line.label or not block or _tags_again(block, line))
        ):
            block = [line]
            blocks.append((name, block))
        elif block and (is_inner or _goes_on(block[0], line, after_blank=after_blank)):
            block.append(line)
        else:
            block = []
        after_blank = bool(line.level)
    return blocks


def _id_after_title(line: Line) -> Value | None:
    match = _BRACKETED_ID.match(line.raw) if line.level or (line.bullet and _STATUS.search(line.raw)) else None
    return line.value(*match.span(1)) if match else None


def _tags_again(block: list[Line], line: Line) -> bool:
    """Plain lines, one for each assumption."""
    return bool(_STATUS.search(line.raw) and _STATUS.search(block[0].raw))


def _goes_on(first: Line, line: Line, *, after_blank: bool) -> bool:
    if first.level or line.level:
        return not line.level
    if first.bullet:
        return not line.bullet and not after_blank
    return bool(line.bullet or line.indent) or not after_blank


def _add_said_in_prose(by_id: dict[str, Assumption], lines: Sequence[Line]) -> None:
    """A status that a sentence gives, or that a retry changed."""
    ids = Ids(Inventory(by_id))
    for sentence in sentences_in(line for line in lines if not line.cells):
        text = sentence.context
        names = [name.text for name in ids.in_sentence(sentence) if name.text in by_id]
        if not names or not (status := _status_in(text) or ("withdrawn" if _WITHDRAWN.search(text) else "")):
            continue
        is_revised = _REVISED.search(text.replace("→", "").replace("->", "") if names[1:] else text)
        is_raised = status == WITH_BASIS and is_revised and not _DENIED.search(text)
        is_plain = len({match.lastgroup for match in _STATUS.finditer(text)}) < 2
        for name in names:
            if (is_raised and is_plain and name == names[0]) or not by_id[name].status:
                by_id[name] = by_id[name]._replace(status=status if is_plain else "stated")


class Ids:
    """Finds those that are shaped like the inventory's."""

    def __init__(self, inventory: Inventory) -> None:
        self._known = inventory.by_id
        self._prefixes = {_prefix(name).rstrip("-"): _prefix(name) for name in self._known}
        self._spellings = {(_prefix(name), first_number(name[len(_prefix(name)) :])): name for name in self._known}

    def between(self, line: Line, start: int = 0, end: int | None = None) -> Iterator[Value]:
        for match in _IDS.finditer(line.raw, start, len(line.raw) if end is None else end):
            if (prefix := self._prefixes.get(match["prefix"].rstrip("-"))) is None:
                continue
            first, last = int(match["first"]), int(match["last"] or match["short"] or match["first"])
            yield Value(self._spelt(prefix, first), line.part(match.start(), match.end("first")))
            if first < last <= first + _LONGEST_RANGE:
                inner = (self._spelt(prefix, number) for number in range(first + 1, last))
                yield from (Value(name, line.part(*match.span())) for name in inner if name in self._known)
            if last != first and (match["last"] or self._spelt(prefix, last) in self._known):
                end_at = match.start("last") - len(match["prefix"]) if match["last"] else match.start("short")
                yield Value(self._spelt(prefix, last), line.part(end_at, match.end()))

    def _spelt(self, prefix: str, number: int) -> str:
        return self._spellings.get((prefix, number), f"{prefix}{number}")

    def in_sentence(self, sentence: Sentence) -> Iterator[Value]:
        return self.between(sentence.line, sentence.start, sentence.end)

    def forecast(self, lines: Sequence[Line]) -> list[Value]:
        """Those that a DF takes in or traces, each where it first does. One that it only speaks of is not."""
        found: dict[str, Value] = {}
        for sentence, caption in _captioned(lines):
            line, start, end = sentence.line, sentence.start, sentence.end
            is_opening = start <= line.content_at
            if _KEPT_OUT.search(caption) or _KEPT_OUT.search(sentence.context):
                continue
            if _INPUT.match(sentence.context):
                stretches = [(start, end)]
            else:
                opening = _OPENING.match(line.raw, start) if is_opening and not _KEPT_OUT.search(line.raw) else None
                is_entry = (
                    line.bullet or line.level or line.cells or (opening and _FAILS.match(line.raw, opening.end()))
                )
                runs = [opening if is_entry else None, *_SUPPOSED.finditer(line.raw, start, end)]
                stretches = [run.span("run") for run in runs if run]
            for name in (name for stretch in stretches for name in self.between(line, *stretch)):
                found.setdefault(name.text, name)
        return list(found.values())

    def route(self, lines: Sequence[Line]) -> dict[str, list[Value]]:
        """A sentence that speaks of both ways is passed over."""
        route: dict[str, list[Value]] = {"forecast": [], "gaps": []}
        for sentence, caption in _captioned(lines):
            ways = _ways(sentence.context) or _ways(caption)
            if len(ways) == 1:
                route[ways[0]] += self.in_sentence(sentence)
        return route

    def merge(self, heading: Span, lines: Sequence[Line]) -> Merge | None:
        """Nothing, unless the gaps are listed by their ids or said to be none."""
        lines = filled(lines)
        starts = [at for at, line in enumerate(lines) if _opens_gaps(line)][:5]
        if not starts and (table := next((at for at, line in enumerate(lines) if _has_gap_column(line)), 0)):
            starts = [table]
        for at in sorted(starts, key=lambda at: not _GAPS.match(plain(lines[at].shown))):
            listed = self._listed(lines[at], lines[at + 1 :])
            if listed and not lines[at].level:  # Each gap may have a row or a label of its own.
                alike = (line for line in lines[at + 1 :] if _opens_gaps(line) and line.kind is lines[at].kind)
                listed += [gap for line in alike for gap in self._listed(line, ()) or ()]
            if listed is None:
                continue
            gaps = list({gap.text: gap for gap, _ in reversed(listed)}.values())
            gaps.sort(key=lambda gap: gap.span.start)
            if self._has_other_gaps(lines, {gap.text for gap in gaps}):
                return None
            ties = [{gap.text for gap in gaps}] if _TIE.search(prose_of(lines[at:])) else []
            scores = {gap.text: score for gap, score in listed if score is not None}
            return Merge(heading, lines[at].span, gaps, ties, scores)
        return None

    def _has_other_gaps(self, lines: Sequence[Line], listed: set[str]) -> bool:
        """Whether a sentence adds one to the list."""
        adding = (sentence for sentence in sentences_in(lines) if "gap" in sentence.context.lower())
        names = {name.text for sentence in adding for name in self.in_sentence(sentence)} - listed
        return any(name in self._known and self._known[name].lacks_basis for name in names)

    def _listed(self, caption: Line, below: Sequence[Line]) -> list[tuple[Value, float | None]] | None:
        said = _GAPS.search(caption.raw)
        if caption.kind is Kind.HEADER_ROW:  # A table with no caption.
            caption, below = _NO_CAPTION, [caption, *below]
        colon = caption.raw.find("|" if caption.cells else ":", said.end() if said else 0) + 1
        if colon and (inline := list(self.between(caption, colon))):
            return [(gap, _score_after(caption, gap)) for gap in inline if gap is inline[0] or self._may_be_gap(gap)]
        if (colon and _NONE.match(caption.raw, colon)) or (below and _NONE.match(below[0].shown)):
            return []
        listed: list[tuple[Value, float | None]] = []
        heads: list[str] = []
        is_pure = _GAPS.match(plain(caption.shown)) is not None  # Nothing but gaps is listed under it.
        asides: list[tuple[Value, float | None]] = []  # In a remark, which says nothing of the order.
        for line in below:
            is_item = line.bullet or line.kind is Kind.ROW or _OPENING.match(line.raw, line.content_at)
            is_tie = _TIE.search(line.raw)
            is_outside = line.level and (line.level <= (caption.level or 6) or not (is_item or is_tie))
            if is_outside or (caption.bullet and line.indent <= caption.indent):
                break
            if line.kind is Kind.HEADER_ROW:
                heads = [plain(cell.text).lower() for cell in line.cells]
                is_pure = is_pure and not (listed or asides)
            elif is_item or is_tie:
                found = self._gaps_on(line, heads, is_tie=bool(is_tie), is_pure=is_pure)
                if not found and line.kind is Kind.ROW and not is_tie:
                    return None
                is_remark = not line.cells and not _OPENING.match(line.raw, line.content_at)
                (asides if is_remark or not (line.bullet or line.cells or line.level) else listed).extend(found)
            elif (
                not line.indent
                and (listed or asides)
                and line.kind is Kind.TEXT
                and not line.raw.rstrip("*").endswith(":")
            ):
                is_pure = False
            elif (listed or asides) and not line.indent and line.raw.rstrip("*").endswith(":"):
                break
        names = {gap.text for gap, _ in listed}
        return listed + [aside for aside in asides if aside[0].text not in names] or None

    def _may_be_gap(self, name: Value) -> bool:
        return name.text not in self._known or self._known[name.text].status != WITH_BASIS

    def _gaps_on(
        self, line: Line, heads: list[str], *, is_tie: bool, is_pure: bool
    ) -> list[tuple[Value, float | None]]:
        found = list(self.between(line))
        if found and not is_tie:
            run = _OPENING.match(line.raw, line.column_of(found[0].span.start))
            found = list(self.between(line, *run.span("run"))) if run else found[:1]
        opening = _OPENING.match(line.raw, line.content_at) if line.bullet or line.cells else None
        is_entry = not is_tie and (opening or line.cells) and not line.indent and is_pure
        found = found if is_entry else list(filter(self._may_be_gap, found))
        in_column = first_number(_cell(line, _importance_column(heads)))
        return [(gap, _score_after(line, gap) if in_column is None else in_column) for gap in found]


def _has_gap_column(line: Line) -> bool:
    return line.kind is Kind.HEADER_ROW and any(name_key(cell.text) in ("gap", "coveragegap") for cell in line.cells)


def _opens_gaps(line: Line) -> bool:
    said = _GAPS.search(line.raw)
    if said is None or line.kind is Kind.HEADER_ROW:
        return False
    return (
        bool(line.level or line.cells) or ":" in line.raw[said.end() :] or line.raw.endswith("**") or said.start() < 8
    )


def _score_after(line: Line, gap: Value) -> float | None:
    start = line.column_of(gap.span.end)
    following = _IDS.search(line.raw, start)
    end = following.start() if following else len(line.raw)
    match = _BRACKETED.match(line.raw, start) or _IMPORTANCE.search(line.raw, start, end)
    return float(match[1]) if match else None


def _ways(text: str) -> list[str]:
    """Both, where the words leave it open."""
    is_sent, is_gap = _SENT_ON.search(text), _IS_GAP.search(text)
    if is_sent and not (is_gap or _KEPT_OUT.search(text) or _DENIED.search(text)):
        return ["forecast"]
    if is_gap and not is_sent and not _NO_GAP.search(text):
        return ["gaps"]
    return ["forecast", "gaps"] if is_sent or is_gap else []


def _captioned(lines: Sequence[Line]) -> Iterator[tuple[Sentence, str]]:
    """Each sentence, with the subheading or the label that it stands under."""
    heading = label = ""
    for sentence in sentences_in(lines):
        line = sentence.line
        if line.level:
            heading, label = line.raw, ""
        elif not (line.indent or line.cells) and (line.raw.rstrip("*").endswith(":") or not line.bullet):
            label = sentence.context if line.raw.endswith((":", "**")) else ""
        yield sentence, label or heading

"""A VALIDATE body: its checks, its edge cases, and the requirements that it found missing."""

from __future__ import annotations

import re
from itertools import takewhile

from thoughtlint.grammar.model import FieldSpec, ListSpec
from thoughtlint.model.items import Form, Item, ItemList, Mark
from thoughtlint.model.run import Phase
from thoughtlint.reading.body.lists import is_frame, names
from thoughtlint.reading.body.marks import leading_mark, without_marks
from thoughtlint.reading.body.units import is_caption, is_listed, joined, level_of, lines_of, under
from thoughtlint.syntax.line import Line
from thoughtlint.syntax.tree import Node, Shape
from thoughtlint.text.overlap import StemIndex, TooAlikeError
from thoughtlint.text.patterns import lazy
from thoughtlint.text.span import Value
from thoughtlint.text.words import clauses, mentions, name_key, sentences, share, stems, words

CHECKS, EDGE_CASES, MISSING = "checks", "edge cases", "Missing requirements found"
CONTRADICTIONS = "Contradictions found"
UNCOMPARED = "uncompared"  # Among a phase's values, where its missing requirements were too alike to compare.
_SUMMARY, _OPEN = "summary", ""
_REMARK = lazy(r"\s(?:[—–-]|[-=]>|\||so|but)\s|[→;(（；。，\n—]|[:.,?]\s|：")
_INTRODUCTIONS = ("i ", "we ", "let me", "let's", "checking ", "going through")
_ANSWERED = lazy(r"\w.*?(?:→|[-=]>)")
_REMEDY_HEAD = lazy(
    r"(?:(?:to|proposed|planned) )?(?:resol(?:ving|ved?|utions?)|remed(?:y|ies|iations?)|fix(?:es|ing|ed)?"
    r"|address(?:ing|ed)?|mitigat(?:ions?|ing|e)|actions?)\b(?P<target>[^:\n—→]{0,60})(?:[:—→]|$)",
    re.I | re.M,
)
_DISAGREES = lazy(r"(?:\bnot|n't) (?:consistent|compatible|agree)")
_IN_WORDS = lazy(
    r"(?:^(?:[-*+] )?\[ok\]|(?:[:|→—–(]| -) ?\**"
    r"(?:(?P<passed>met|satisfied|covered|ok|yes)"
    r"|(?P<failed>not met|unmet|not satisfied|not covered|no(?=\** ?(?:\||$))))"
    r"\**(?=$|[.,;:)]| ?[|(—–→]| (?:by|in|via)\b))",
    re.I,
)
_SAME_REQUIREMENT = 0.5
_LONGEST_CHECK = 50  # In lines, with its remedies.


def _split(item: Item) -> tuple[str, str]:
    """What an item is about, and what is said of it."""
    text = without_marks(item.text)
    start = max(text.find(item.title[:12]), 0) if item.title else 0
    cut = _REMARK.search(text, start + 1)
    return (text[start : cut.start()].strip(), text[cut.start() :]) if cut else (text[start:].strip(), "")


def subject_of(item: Item) -> str:
    return _split(item)[0]


def remark_of(item: Item) -> str:
    return _split(item)[1]


def is_failure(check: Item) -> bool:
    return check.mark in (Mark.FAIL, Mark.PARTIAL)


def remedy_head(unit: Item) -> re.Match[str] | None:
    """The `Resolving 4:` of a line that mends a check. With a mark of its own in front, it is a check."""
    lines = lines_of(unit)
    if not lines or unit.form is Form.ROW or leading_mark(lines[0].content):
        return None
    head = _REMEDY_HEAD.match(lines[0].content.replace("*", "").lstrip("→ "))
    is_check = head and unit.mark and (head.end() == len(head.string) or is_failure(unit))
    return None if is_check and head and without_marks(head["target"]) == head["target"] else head


class _Section:
    """Items that stand together. Its topic is `_OPEN` where no caption that we know names one."""

    def __init__(self, topic: str, caption: Item | None = None, parent: _Section | None = None) -> None:
        self.topic = topic
        self.caption = caption
        self.parent = parent  # The section that this one subdivides.
        self.items: list[Item] = []

    @property
    def may_hold_checks(self) -> bool:
        return self.topic in (CHECKS, _OPEN)

    @property
    def has_list(self) -> bool:
        return bool(self.items) and is_listed(self.items[-1])

    @property
    def speaks(self) -> bool:
        """Whether its caption says something itself, as `Edge case: the disk is full` does."""
        caption = self.caption
        return caption is not None and not is_caption(caption) and not _is_name_alone(caption)

    @property
    def content(self) -> list[Item]:
        return self.items or ([self.caption] if self.caption and self.speaks else [])


def read_validation(phase: Phase) -> None:
    sections = _sections(phase)
    checks = _read_checks(phase, sections)
    if own := [section for section in sections if section.topic == EDGE_CASES]:
        _read_edge_cases(phase, own)
    else:
        _guess_edge_cases(phase, [section for section in sections if section.may_hold_checks], set(checks.items))
    listed = [item for section in sections if section.topic == MISSING for item in section.content]
    try:
        checks.items += _missing_requirements(phase, listed, checks.items) if listed else []
    except TooAlikeError:
        phase.values[UNCOMPARED] = Value("", phase.header)


def _new_list(phase: Phase, name: str, items: list[Item], sections: list[_Section]) -> ItemList:
    found = phase.lists[name] = ItemList(phase.spec.lists[name], phase.header, items)
    found.caption = next((s.caption for s in sections if s.topic == name and not s.speaks), None)
    return found


# Sections


def _sections(phase: Phase) -> list[_Section]:
    units, sections, at = phase.units, [_Section(_OPEN)], 0
    while at < len(units):
        unit, current = units[at], sections[-1]
        topic = _topic_of(unit, phase, current)
        below = _details(units, at, phase) if is_listed(unit) or (unit.mark and not topic) else []
        at += 1
        names_topic = bool(topic) and (not is_listed(unit) or _is_name_alone(unit))
        if names_topic or (not topic and _is_subcaption(unit, below)):
            sections.append(_captioned(unit, topic, current))
            continue
        item = _with_details(unit, below)
        at += len(below)
        if _is_remedy_for_last(item, current, phase):
            current.items[-1] = joined(current.items[-1], [item])
        elif topic:  # `- Edge case: …` is a section of one item.
            sections.append(_Section(topic, item))
        else:
            if _leaves(item, current):
                sections.append(_Section(_OPEN))
            sections[-1].items.append(item)
    return sections


def _topic_of(unit: Item, phase: Phase, current: _Section) -> str:
    spec = phase.spec
    checks, edge_cases = spec.lists[CHECKS], spec.lists[EDGE_CASES]
    if unit.prefix:
        return EDGE_CASES if name_key(unit.prefix) in map(name_key, edge_cases.ids) else _OPEN
    key = unit.label.key if unit.label and unit.form is not Form.ROW else ""
    if is_listed(unit) and not _ends_at_label(unit) and current.topic == EDGE_CASES and not _leaves(unit, current):
        return _OPEN  # `- Conflicts: the later edit wins` is an edge case like any other.
    if key in map(name_key, phase.grammar.words["summary"]) and (unit.after_blank or not _awaits_mark(current)):
        return _SUMMARY if not is_caption(unit) and not is_listed(unit) else _OPEN
    parts: list[FieldSpec | ListSpec] = [*reversed(spec.fields.values()), edge_cases, checks]
    named = [part.name for part in parts if _is_named(unit, part)]
    names_both = named == [EDGE_CASES, CHECKS] and mentions(unit.text, ("and", "&"))
    return named[0] if named and not names_both else _OPEN


def _awaits_mark(section: _Section) -> bool:
    return section.may_hold_checks and section.has_list and not section.items[-1].mark


def _ends_at_label(unit: Item) -> bool:
    return unit.label is not None and not unit.label.value.text and unit.form is not Form.ROW


def _details(units: list[Item], at: int, phase: Phase) -> list[Item]:
    """What belongs to an item, up to a caption or a table that opens another list."""
    owner, lists = units[at], phase.spec.lists

    def is_detail(unit: Item) -> bool:
        if unit.indent > owner.indent:
            return True
        opens_checks = unit.form is Form.TABLE and names(unit, lists[CHECKS].spellings)
        return not opens_checks and not _is_named(unit, lists[EDGE_CASES])

    return list(takewhile(is_detail, under(units, at)))


def _is_named(unit: Item, part: FieldSpec | ListSpec) -> bool:
    """By its label, even after a mark or a number (`⚠️ Edge cases:`), or in a sentence that leads into a list."""
    if names(unit, part.spellings):
        return True
    if unit.form is Form.ROW:
        return False
    if unit.form is Form.PROSE and is_caption(unit):
        return any(name in name_key(unit.text) for name in part.spellings)
    if _is_name_alone(unit):
        return name_key(unit.title) in part.spellings and not (unit.mark and unit.label is None)
    # A marked line that says more is a check, unless it has the part's very title: `✓ Contradictions: none`.
    key = unit.label.key if unit.label else ""
    return part.name != CHECKS and key in part.spellings and name_key(part.title).startswith(key)


def _is_name_alone(unit: Item) -> bool:
    return not unit.prefix and (_ends_at_label(unit) or (unit.label is None and len(unit.title.split()) <= 3))


def _is_subcaption(unit: Item, below: list[Item]) -> bool:
    """Whether it heads a group of items, under a name that we do not know."""
    return not unit.mark and (is_caption(unit) or sum(part.mark is not None for part in below) > 1)


def _captioned(caption: Item, topic: str, current: _Section) -> _Section:
    top = current.parent or current
    if top.topic == _OPEN or top.caption is None or (top.speaks and caption.form is not Form.TABLE):
        return _Section(topic, caption)
    if caption.form is Form.TABLE:
        is_first = not current.has_list and (not current.items or not topic) and not (top.speaks and topic)
        return _Section(top.topic if is_first else topic, caption)
    is_deeper = caption.indent > top.caption.indent or 0 < level_of(top.caption) < (level_of(caption) or 9)
    is_nested = is_deeper or (not top.items and level_of(caption) == 0)
    return _Section(top.topic, caption, top) if is_nested and not topic else _Section(topic, caption)


def _with_details(unit: Item, below: list[Item]) -> Item:
    """An item whose mark stands on a line below it takes that mark."""
    item = joined(unit, below)
    if not item.mark and (marked := next((part for part in below if part.mark), None)):
        item.mark, item.mark_span = marked.mark, marked.mark_span
    return item


def _is_remedy_for_last(item: Item, section: _Section, phase: Phase) -> bool:
    """`Fix: …` on the line after a failed check."""
    if not section.items or not is_failure(section.items[-1]) or item.form not in (Form.LEAD, Form.BOLD):
        return False
    if len(lines_of(section.items[-1])) > _LONGEST_CHECK:
        return False
    name = item.label.name.text if item.label and not item.mark else ""
    return mentions(name, phase.grammar.words["remedy"]) and not any(map(str.isdigit, name))


def _leaves(item: Item, section: _Section) -> bool:
    """Whether the item stands outside the section before it."""
    caption, items = section.caption, section.items
    if caption and is_listed(caption) and section.speaks and section.topic:
        return True
    if caption and caption.form in (Form.BULLET, Form.NUMBER) and item.indent <= caption.indent:
        return True
    if caption and section.speaks and section.topic and not items:
        return not is_listed(item) or bool(item.mark) or (item.after_blank and section.topic != EDGE_CASES)
    if not items or not item.after_blank:
        return False
    last = items[-1]
    if not section.may_hold_checks and item.mark and not any(earlier.mark for earlier in items[-3:]):
        return True
    if section.topic == EDGE_CASES and caption and caption.form is Form.HEADING:
        return False
    if not is_listed(last):
        return not is_listed(item) and item.form is not last.form and section.topic != EDGE_CASES
    was_tight = len(items) > 1 and not last.after_blank
    return item.form is not last.form or (was_tight and section.topic != EDGE_CASES)


# Checks


def _read_checks(phase: Phase, sections: list[_Section]) -> ItemList:
    candidates = [section for section in sections if section.may_hold_checks]
    if not any(item.mark for section in candidates for item in section.items):
        _read_worded_marks(candidates)
    any_marked = any(item.mark for section in candidates for item in section.items)
    other_lists = sum(section.topic == EDGE_CASES or _is_unmarked_list(section) for section in sections)
    checks = []
    for section in candidates:
        if any(item.mark for item in section.items):
            checks += _checks_in(section, edge_cases_elsewhere=other_lists > 0)
        elif section.topic == CHECKS and not any_marked:
            checks += filter(is_listed, section.items)
    first_failure = next((at for at, check in enumerate(checks) if is_failure(check)), len(checks))
    checks = [check for at, check in enumerate(checks) if at <= first_failure or not remedy_head(check)]
    return _new_list(phase, CHECKS, [check for check in checks if not _lists_nothing(check)], sections)


def _read_worded_marks(sections: list[_Section]) -> None:
    """`- No event is lost: met`, where most of a list is written so."""
    for section in sections:
        matches = [
            _IN_WORDS.search(item.origin.text) if isinstance(item.origin, Line) else None for item in section.items
        ]
        if 2 * sum(map(bool, matches)) <= len(matches):
            continue
        for at, match in enumerate(matches):
            if match:
                item = section.items[at] = section.items[at].copy()
                item.mark = Mark.FAIL if match["failed"] else Mark.PASS


def _is_unmarked_list(section: _Section) -> bool:
    return section.topic == _OPEN and section.has_list and not any(item.mark for item in section.items)


def _checks_in(section: _Section, *, edge_cases_elsewhere: bool) -> list[Item]:
    """The marked items, and those that stand in one list with them."""
    items = section.items
    marked = [item for item in items if item.mark]
    model, stops = marked[0], {item.text.endswith(".") for item in marked}

    # Bullets under most of the marked lines are their details.
    has_details = sum(is_listed(item) and item.form is not model.form for item in items) >= max(len(marked), 2)

    def is_alike(item: Item) -> bool:
        if _is_aside(item):
            return False
        if is_listed(item):
            return item.form is model.form or (section.topic == CHECKS and not has_details)
        lost_its_mark = model.form is Form.MARKED and item.form is Form.PROSE and not item.after_blank
        return lost_its_mark and stops == {item.text.endswith(".")}

    # What trails the last mark may be the edge cases.
    end = items.index(marked[-1]) + 1
    is_short, is_captioned = len(items) - end < 3, section.topic == CHECKS
    if is_short + is_captioned + edge_cases_elsewhere >= 2:
        end = len(items)
    return [item for item in items[:end] if item.mark or is_alike(item)]


def _is_aside(item: Item) -> bool:
    """A note, an introduction, a check that does not apply, or a row that heads the rows below it."""
    cells = [cell.text for line in lines_of(item)[:1] for cell in line.cells if cell.text]
    heads_rows = len(cells) == 1 and cells[0].startswith("**")
    return heads_rows or is_frame(item) or item.text.lower().startswith(_INTRODUCTIONS) or mentions(item.text, ("n/a",))


def _lists_nothing(check: Item) -> bool:
    """`Failed: none`, or `✗ Gaps:` above `- None`."""
    written = words(without_marks(check.text))
    is_tally = _ends_at_label(check) or words(check.title) == ["none"]
    return is_failure(check) and is_tally and written[-1:] == ["none"]


# Edge cases


def _read_edge_cases(phase: Phase, sections: list[_Section]) -> None:
    found = _new_list(phase, EDGE_CASES, [], sections)
    loose = []
    for section in sections:
        listed = [item for item in section.content if is_listed(item)]
        if section.parent and section.caption:  # One edge case with its details, or a group of them.
            found.items.append(joined(section.caption, section.items))
            found.most += max(len(listed), 1)
        else:
            found.items += listed
            found.most += sum(map(_cases_in, listed))
            loose += [item for item in section.content if not is_listed(item)]
    if len(loose) == 1 and not found.items:
        text = loose[0].text
        found.most = len(clauses(text.partition(":")[2] if names(loose[0], found.spec.spellings) else text))
    else:
        found.most += sum(1 if item.label or "→" in item.text else len(sentences(item.text)) for item in loose)
        found.items = found.items or loose
    found.sure = not loose


def _cases_in(item: Item) -> int:
    """One, unless it heads a group of cases that each have their answer."""
    nested = (line.content for line in lines_of(item)[1:] if line.bullet)
    return max(sum(bool(_ANSWERED.match(text)) for text in nested), 1)


def _guess_edge_cases(phase: Phase, sections: list[_Section], checks: set[Item]) -> None:
    """With no caption that we know, the edge cases are the unmarked items, or whatever else might be."""
    others = [item for section in sections for item in section.items if item not in checks and not item.mark]
    found = _new_list(phase, EDGE_CASES, [item for item in others if is_listed(item)], [])
    if found.items:
        return
    loose = [item.text.replace("\n", " ") for item in others]
    enumerations = [len(clauses(text)) for text in loose if ":" in text or "：" in text]
    found.most, found.sure = max([sum(len(sentences(text)) for text in loose), *enumerations]), not loose
    # A paragraph may go on from its checks to its edge cases.
    found.most += sum(len(sentences(check.text.replace("\n", " "))) - 1 for check in checks if not is_listed(check))
    # So may a second list of marked items, under a caption in another language.
    marked = [section for section in sections if section.items and section.items[0].mark]
    if len(marked) > 1 and marked[-1].topic == _OPEN and marked[-1].caption:
        found.most, found.sure = max(found.most, len(marked[-1].items)), False


# Contradictions


def contradictions_in(phase: Phase) -> list[Item]:
    """Those that it says it found."""
    if "contradict" not in phase.text.lower() and "conflict" not in phase.text.lower() and phase.passage:
        return []
    if isinstance(phase.origin, Node):
        nodes = (node for node in phase.origin.entries("contradictions") if node.shape is Shape.SCALAR)
        found = [Item(Form.ENTRY, node.span, node.text, node) for node in nodes]
    else:
        found = []
        for section in (section for section in _sections(phase) if section.topic == CONTRADICTIONS):
            if not (section.speaks and section.caption and _denies_any(section.caption, phase)):
                listed = [item for item in section.items if is_listed(item)]
                found += listed or ([joined(section.caption, section.items)] if section.caption else [])
    return [item for item in found if not item.mark and not _denies_any(item, phase)]


def contradiction_text(item: Item, phase: Phase) -> str:
    label = item.label if item.label and names(item, phase.spec.fields[CONTRADICTIONS].spellings) else None
    if label is None and not is_listed(item) and item.form is not Form.ENTRY and "\n" in item.text:
        return item.text.partition("\n")[2].strip()
    return (item.text.partition(":")[2] if label else item.text).strip(" *\n")


def _denies_any(item: Item, phase: Phase) -> bool:
    text, known = contradiction_text(item, phase), phase.grammar.words
    written = words(text)
    if len(written) < 3 or written[0] in known["nothing"] or not {"no", "nothing"}.isdisjoint(written[:3]):
        return True
    return mentions(_DISAGREES.sub("", text), known["no_contradiction"])


# Missing requirements


def _missing_requirements(phase: Phase, units: list[Item], checks: list[Item]) -> list[Item]:
    """Each counts as a failed check, unless it repeats one."""
    titles, texts = StemIndex(stems(check.title) for check in checks), StemIndex(stems(check.text) for check in checks)

    def is_repeat(wanted: set[str]) -> bool:
        if any(share(wanted, text) >= _SAME_REQUIREMENT for text in texts.near(wanted)):
            return True
        return any(share(title, wanted) >= _SAME_REQUIREMENT for title in titles.near(wanted))

    items = []
    stated = ((unit, title) for unit in units for title in _requirements_in(unit, phase))
    for unit, title in stated:
        if not is_repeat(stems(title)):
            item = Item(Form.INLINE, unit.span, title, unit.origin)
            item.mark, item.extent = Mark.FAIL, unit.extent
            items.append(item)
    return items


def _requirements_in(unit: Item, phase: Phase) -> list[str]:
    is_label = unit.label is not None and unit.label.key in phase.spec.fields[MISSING].spellings
    text = (unit.text.partition(":")[2] if is_label else unit.text).strip(" .\n")
    written, known = words(text), phase.grammar.words
    if not written or written[0] in known["nothing"] or text.lower().startswith(known["none_missing"]):
        return []
    if mentions(text, ("see above", "as above", "now covered", "now met")):
        return []
    is_one = not is_label or any(mark in text for mark in "→—(;") or mentions(text, known["remedy"])
    return [text] if is_one else [part.strip() for part in text.split(",") if words(part)]

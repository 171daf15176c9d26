"""Typed thoughts, in their inline, structured and tagged forms."""

import re
from collections.abc import Iterator, Mapping
from copy import copy
from functools import lru_cache
from itertools import pairwise
from operator import attrgetter

from thoughtlint.grammar.model import UNKNOWN, Grammar, PhaseSpec
from thoughtlint.model.context import Context
from thoughtlint.model.header import Flaw, Header, Naming, Role
from thoughtlint.model.run import DuePhase, Phase, Run
from thoughtlint.model.subject import Subject
from thoughtlint.protocols.base import Protocol
from thoughtlint.protocols.thought_protocol.instructions import own_instructions
from thoughtlint.protocols.thought_protocol.rules import runs, thoughts
from thoughtlint.protocols.thought_protocol.rules.thoughts import thought_empty, thought_type_unknown
from thoughtlint.protocols.thought_protocol.run import EXCEPTION, EXTRACTION, GOAL, RANKED, SYNTHESIS, ThoughtRun
from thoughtlint.protocols.thought_protocol.scan import misspelt_type
from thoughtlint.reading.data.runs import read_logged_runs
from thoughtlint.reading.data.timestamps import instant
from thoughtlint.reading.markdown.headers import COLONS, Title, group_value, line_beside, split_label, split_title
from thoughtlint.reading.markdown.page import Page
from thoughtlint.rules.base import Instruction, Rule, rules_in
from thoughtlint.rules.fields import phase_empty
from thoughtlint.rules.structure import phase_unknown
from thoughtlint.syntax.line import Kind, Line, plain
from thoughtlint.syntax.markdown import Section
from thoughtlint.syntax.tree import Node
from thoughtlint.text.patterns import lazy
from thoughtlint.text.slips import near_miss
from thoughtlint.text.span import Value
from thoughtlint.text.words import name_key

_TYPE = r"[^\W\d_]{1,30}"
_TAG = lazy(rf"[\W_]{{0,6}}({_TYPE})[\W_]{{0,6}}")
_ENDS_BOLD = lazy(r"\*\*\W{0,4}$")
_BOLD_DASHED = lazy(r"\*\* [-–—] ")
_JOINT = r" ?[+/&,] ?| and "
_DASHES = ("-", "–", "—")
_SAMPLE = 20  # A log shows in its first thoughts whether blank lines part them.


class ThoughtProtocol(Protocol):
    consults = ("react",)  # An episode has labels like ours, and is no log of typed thoughts.

    run_class = ThoughtRun
    reads_rest = False
    rules = rules_in(thoughts, runs)
    replaced_rules: Mapping[str, Rule] = {phase_empty.name: thought_empty, phase_unknown.name: thought_type_unknown}

    def __init__(self, grammar: Grammar) -> None:
        super().__init__(grammar)
        self._words = {name_key(word) for word in grammar.words["thought"]}
        word = "|".join(map(re.escape, grammar.words["thought"]))
        phrases = "".join(
            f"{re.escape(name)}|" for spec in grammar.phases.values() for name in spec.names if " " in name
        )
        self._structured = re.compile(
            rf"(?:{word})(?: ?#?\d{{1,9}})?[*_]{{0,3}}(?P<separator>\s?[:：]|\s[-–—]\s|\s)[\W_]{{0,8}}"
            rf"(?P<type>{phrases}{_TYPE})(?P<subtitle>[*_]{{0,3}}(?: [-–—(]|[:：]).*)?",
            re.I,
        )

        self._joined = re.compile(
            rf"(?:#+ )?\W{{0,6}}(?:(?:{word})[*_]{{0,3}}: )?(?P<types>{_TYPE}(?:(?:{_JOINT}){_TYPE}){{1,2}})"
            r"[*_]{0,3}(?P<colon>:[*_]{0,3}|$)",
            re.I,
        )

    def header(self, line: Line, title: Title | None, label: re.Match[str] | None) -> Header | None:
        if joined := self._joined_header(line):
            return joined
        title = title or self._bold_title(line, label)
        if title and (match := self._structured.fullmatch(title.whole.text)):
            return self._structured_header(line, title, match)
        if label is None:
            return None
        header = self._tagged(line, label) if name_key(label["name"]) in self._words else self._inline(line, label)
        if header:
            header.flaw = header.flaw or self._wrong_emoji(header, header.body_at)
        return header

    def _joined_header(self, line: Line) -> Header | None:
        """`Thought: Progress + Synthesis` is one thought of both types. It takes the one that opens or ends a run."""
        match = None if line.bullet or line.indent else self._joined.match(line.raw)
        if match is None or line.kind not in (Kind.HEADING, Kind.TEXT):
            return None
        is_tagged = any(map(str.isalpha, line.raw[: match.start("types")]))
        specs = [self.grammar.by_spelling.get(name_key(name)) for name in re.split(_JOINT, match["types"])]
        known = [spec for spec in specs if spec]
        if len(known) < len(specs) or not (is_tagged if line.kind is Kind.HEADING else match["colon"]):
            return None
        spec = next((spec for spec in known if spec.name in (GOAL, SYNTHESIS)), known[-1])
        role = Role.HEADING if line.kind is Kind.HEADING else Role.LABEL
        header = Header(role, line, line.value(*match.span("types")), spec, exact=False)
        header.body_at, header.tag = match.end(), header.name
        return header

    def _bold_title(self, line: Line, label: re.Match[str] | None) -> Title | None:
        """`**Thought: Goal**`, alone on its line, serves as a heading."""
        if (
            label
            and "**" in label["lead"]
            and _ENDS_BOLD.search(line.text[-8:])
            and name_key(label["name"]) in self._words
        ):
            title = split_title(line)
            return title if name_key(title.subtitle) in self.grammar.by_spelling else None
        return None

    def _structured_header(self, line: Line, title: Title, match: re.Match[str]) -> Header | None:
        header = self._typed(Role.HEADING, line, Value(match["type"], title.whole.span.part(*match.span("type"))))
        has_colon = match["separator"].strip() in COLONS
        if not has_colon or match["subtitle"]:
            if header.naming is not Naming.KNOWN or (match["subtitle"] and not has_colon):
                return None  # "Thought Leadership"
            header.exact = False
        if match["separator"].isspace():
            space = Value(match["separator"], title.whole.span.part(*match.span("separator")))
            header.flaw = Flaw("has no colon", space, ": ")
        else:
            header.flaw = self._wrong_emoji(header, len(line.raw))
        return header

    def _tagged(self, line: Line, label: re.Match[str]) -> Header | None:
        group = "tag" if label["tag"] else "dashed"
        tag = _TAG.fullmatch(line.text, *label.span(group)) if label[group] else None
        if tag is None or label["separator"] not in COLONS:
            return None
        header = self._typed(Role.TAGGED, line, line.value(*tag.span(1)))
        header.body_at = label.end()
        return header

    def _typed(self, role: Role, line: Line, written: Value) -> Header:
        known = self.grammar.by_spelling
        if spec := known.get(name_key(written.text)):
            return Header(role, line, written, spec)
        near = near_miss(written.text, known)
        header = Header(role, line, written, known[near] if near else UNKNOWN, exact=False)
        header.naming = Naming.NEAR_MISS if near else Naming.UNKNOWN
        return header

    def _inline(self, line: Line, label: re.Match[str]) -> Header | None:
        name = line.value(*label.span("name"))
        has_colon = label["separator"] in COLONS and not label["dashed"]
        is_qualified = bool(label["tag"] or label["number"])  # `Research 2:`, `Reasoning (revised):`
        known = self.grammar.by_spelling.get(name_key(name.text))
        spec = known or (self._misspelt(name.text) if has_colon and not is_qualified else None)
        if spec is None or (is_qualified and (not has_colon or spec.name == EXCEPTION)):
            return None
        if not has_colon and _is_sentence(line, label):
            return None
        header = Header(Role.LABEL, line, name, spec, exact=has_colon and known is not None and not is_qualified)
        header.naming = Naming.KNOWN if known else Naming.NEAR_MISS
        header.body_at = label.start("dashed") - 1 if label["dashed"] else label.end()
        header.flaw = None if has_colon else _lacking_colon(line, label)._replace(sure=_opens_sentence(line, label))
        header.tag = group_value(line, label, "tag") or group_value(line, label, "number")
        return header

    def _misspelt(self, written: str) -> PhaseSpec | None:
        return misspelt_type(self.grammar, written.lower()) if written.isascii() and written.isalpha() else None

    def _wrong_emoji(self, header: Header, end: int) -> Flaw | None:
        label = header.line.raw[:end]
        if label.isascii() or header.spec is UNKNOWN or header.spec.emoji[:1] in label:
            return None
        for other in self.grammar.phases.values():
            if other.emoji and (match := re.search(f"{re.escape(other.emoji[0])}\ufe0f?", label)):
                problem = f"has the emoji of {other.title}"
                return Flaw(problem, _between(header.line, *match.span()), header.spec.emoji)
        return None

    def read(self, page: Page) -> list[Subject]:
        headers = page.headers
        declared = page.is_declared
        if not declared and _is_react(page):
            headers = [header for header in headers if header.role is Role.HEADING]
        are_plain = _are_plain(headers)
        if not are_plain and any(map(attrgetter("flaw"), headers)):
            headers = _without_prose(_without_captions(headers), page.sections)
        if _is_dashed_throughout(headers):
            headers = list(map(_as_well_formed, headers))
        elif not declared and not self._recognises(headers):
            return []
        return [*self.runs(self.phases(headers if are_plain else _without_echoes(headers), page), page)]

    def _recognises(self, headers: list[Header]) -> bool:
        """By one structured or tagged thought, or by three types that no plan or program log would have together."""
        types, sure = set(), 0
        for header in headers:
            if header.role is not Role.LABEL and header.exact:
                return True
            is_bold_word = header.flaw is not None and not header.flaw.written.text
            if header.spec is UNKNOWN or is_bold_word or header.tag:
                continue
            types.add(header.spec.name)
            sure += header.exact or header.role is Role.HEADING
            if len(types) > 2 and sure > 1 and (SYNTHESIS in types or {GOAL, EXTRACTION} <= types):
                return True
        return False

    def is_unmistakable(self, run: Run) -> bool:
        """`Thought: Goal` is no mere label."""
        return {phase.passage.header.role for phase in run.phases if phase.passage} != {Role.LABEL}

    def split(self, phases: list[Phase], context: Context) -> Iterator[list[Phase]]:
        start, concluded = 0, False
        goal, synthesis = self.grammar.phases[GOAL], self.grammar.phases[SYNTHESIS]
        for at, phase in enumerate(phases):
            if concluded and (phase.spec is goal or phases[at - 1].heading_follows):
                yield phases[start:at]
                start, concluded = at, False
            if phase.spec is synthesis:
                concluded = True
        if phases:
            yield phases[start:]

    def read_data(self, node: Node, key: str, context: Context) -> list[Subject] | None:

        return read_logged_runs(self, node, key, context)

    def read_data_body(self, phase: Phase, node: Node) -> None:

        phase.values = {key: value for key in RANKED if (value := node.scalar(key))}
        stamp, iteration = map(phase.values.get, RANKED)
        count = int(iteration.text) if iteration and re.fullmatch(r"[1-9]\d{0,15}", iteration.text) else None
        phase.ranks = (instant(stamp.text) if stamp else None, count)

    def new_run(self, size: int | None = None) -> list[DuePhase]:
        return [DuePhase(spec) for spec in self.grammar.sequence("") if spec.name != EXCEPTION or spec.required]

    def instructions(self) -> Iterator[Instruction]:
        return own_instructions(self.grammar)


@lru_cache(maxsize=4096)
def _is_sentence(line: Line, label: re.Match[str]) -> bool:
    """A wrapped `…the research; then…`, `**Research** shows that…`, or `Progress – or its lack – shows…`."""
    rest, separator = line.text[label.end() :].lstrip(), (label["separator"] or "").strip()
    is_aside = separator in _DASHES and (f" {separator} " if separator == "-" else separator) in rest
    return (rest[:1].islower() and (not separator or is_aside)) or bool(label["name"][0].islower())


def _opens_sentence(line: Line, label: re.Match[str]) -> bool:
    """Unlike `Goal – 4 minutes` or `Research – mostly interviews`, where the word may be the author's subject."""
    first = plain(line.raw[label.start("dashed") if label["dashed"] else label.end() :])[:1]
    return label["separator"] is None or not first or (first.isalpha() and not first.islower())


def _are_plain(headers: list[Header]) -> bool:
    """Whether none can be prose or an echo. That spares a long log the passes that look for those."""
    heading = Role.HEADING
    for header in headers:  # noqa: SIM110  # Twice as quick as `all`.
        if header.flaw or header.tag or header.role is heading:
            return False
    return True


def _without_prose(headers: list[Header], sections: list[Section]) -> list[Header]:
    """A label with no colon starts a thought only where a thought would start."""
    doubtful = [header for header in headers if header.flaw and header.role is Role.LABEL and not header.exact]
    if not doubtful:
        return headers
    sure = [header for header in headers if header.exact][:_SAMPLE]
    is_spaced = len(sure) > 1 and not any(_is_running_text(line_beside(header, -1, sections)) for header in sure[1:])
    starts = {header.line for header in headers}
    prose = {header for header in doubtful if _is_prose(header, sections, starts, is_spaced=is_spaced)}
    return [header for header in headers if header not in prose]


def _is_prose(header: Header, sections: list[Section], starts: set[Line], *, is_spaced: bool) -> bool:
    above, below = (line_beside(header, step, sections) for step in (-1, 1))
    is_sure = header.flaw is not None and header.flaw.sure
    others = [line for line in (above, below) if line and line not in starts and _is_running_text(line)]
    if not is_sure and any(_is_dashed_pair(line) for line in others):
        return True  # One of a series: `Measured – 9 minutes`, `Goal – 4 minutes`.
    if above is None or not _is_running_text(above):
        return False
    is_wrapped = above not in starts and above.raw.rstrip()[-1].isalnum()
    return is_wrapped or (is_spaced and not is_sure)


def _is_running_text(line: Line | None) -> bool:
    return line is not None and line.kind is Kind.TEXT and not line.bullet and not line.indent


def _is_dashed_pair(line: Line) -> bool:
    label = split_label(line)
    return label is not None and (label["separator"] or "").strip() in _DASHES


def _lacking_colon(line: Line, label: re.Match[str]) -> Flaw:
    if label["dashed"]:
        dash = label.start("dashed") - 2
        return Flaw("has a dash for its colon", _between(line, dash - 1, dash + 1), ":")
    if label["separator"] is None:
        return Flaw("has no colon", _between(line, label.end(), label.end()), ":")
    start, end = len(line.raw[: label.start("separator")].rstrip()), label.end("separator")
    mended = ":" if line.raw[end : end + 1] in (" ", "*", "_", "") else ": "
    return Flaw(f'has "{label["separator"].strip()}" for its colon', _between(line, start, end), mended)


def _is_dashed_throughout(headers: list[Header]) -> bool:
    """A whole log of `**Goal** - …` has a style, and no slip."""
    if not all(
        header.role is Role.LABEL and _BOLD_DASHED.match(header.line.raw, header.line.column_of(header.name.span.end))
        for header in headers
    ):
        return False
    types = {header.spec.name for header in headers}
    return len(types) > 3 and {GOAL, EXTRACTION, SYNTHESIS} <= types


def _as_well_formed(header: Header) -> Header:
    """A copy, since the line keeps its header while the rest of the log changes."""
    twin = copy(header)
    twin.flaw = twin.phase = twin.read_from = None
    return twin


def _without_captions(headers: list[Header]) -> list[Header]:
    """`**Goal** 🎯`, alone on its line above `Goal: …`, is no thought of its own."""
    captions = {
        header
        for header, following in pairwise(headers)
        if header.flaw and header.role is Role.LABEL and header.spec is following.spec and following.exact
        if not any(map(str.isalnum, header.line.raw[header.body_at :]))
    }
    return [header for header in headers if header not in captions] if captions else headers


def _without_echoes(headers: list[Header]) -> list[Header]:
    """`Goal: …` under `### Thought: Goal` is that thought's text, and so is `Goal 2: …` under `Goal:`."""
    heading = Role.HEADING  # Looking a member up takes longer than the rest of the test.
    echoes = {
        header
        for before, header in pairwise(headers)
        if (before.role is heading or header.tag) and before.spec is header.spec and header.role is Role.LABEL
    }
    return [header for header in headers if header not in echoes] if echoes else headers


def _between(line: Line, start: int, end: int) -> Value:
    return Value(line.raw[start:end], line.part(start, end))


def _is_react(page: Page) -> bool:
    wanted = {"Thought", "Action", "Observation"}
    for header in page.other_headers.get("react", ()):
        wanted.discard(header.spec.name)
        if not wanted:
            return True
    return False


PROTOCOL = ThoughtProtocol

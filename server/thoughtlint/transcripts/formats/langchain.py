"""LangChain's verbose logs, which are plain text. Each agent's chain is a turn.

The log leaves out labels that the prompt supplied, and mixes the tools' output with the model's. So the labels are put
back, and a note stands in for each output.
"""

import re
from collections.abc import Iterator
from itertools import pairwise

from thoughtlint.text.patterns import lazy
from thoughtlint.text.source import Source
from thoughtlint.transcripts.model import Place, TranscriptFormat, Turn

Range = tuple[int, int]

_COLOUR = r"(?:\x1b\[[\d;]{0,12}m){0,4}"
_BANNER = lazy(
    rf"^{_COLOUR}(> (?:Entering new ([\w ]{{0,60}}) chain\.\.\.|Finished [\w ]{{0,60}}chain\.)){_COLOUR}", re.M
)
_MODELS = lazy(r"\x1b\[32;1m\x1b\[1;3m([^\x1b]*)")  # Green.
_OBSERVATION = lazy(rf"^{_COLOUR}(Observation(?: \d{{1,6}})?:)", re.M)
_THOUGHT = lazy(rf"^{_COLOUR}(Thought(?: \d{{1,6}})?:)", re.M)
_LABEL = lazy(r"^ ?(?:(?P<thought>Thought|Question)|Action|Final Answer)(?: \d{1,6})?:", re.M)
_JSON_ACTION = lazy(r'\{\s{0,20}"action"\s?:\s?"(?P<answer>Final Answer")?')
_ACTION = lazy(r"\bAction(?: \d{1,6})?:")
_WRAPPING = lazy(r"(?:\s|AI:|Assistant:|```(?:json)?)*+")
_CALL = lazy(r"\s*Invoking: `([^`\n]*)` with `[^\n]*\s*(?:responded: )?")
_MORE_RESULTS = lazy(r"\(Result (\d{1,6})/(?!\1\))\d")
_NO_THOUGHT, _OUTPUT, _PAGE = "(not logged)", "(the tool's output)", "(Result 1/2, or another that is not the last)"


class _Chain:
    def __init__(self, source: Source, banner: re.Match[str]) -> None:
        self._source, self._text = source, source.text
        self._banner = banner
        self.ranges: list[Range] = []  # Its own text, around the chains that it started.
        self.is_finished = False

    @property
    def is_agents(self) -> bool:
        name = self._banner[2]
        if name in ("", "None"):  # Some versions print no name.
            return self._text.find("Prompt after formatting", *self.ranges[0]) < 0
        return "Agent" in name

    def _place(self, start: int, end: int) -> Place:
        line, column = self._source.position(start)
        return Place(self._text[start:end], line, (), column)

    def _say(self, turn: Turn, start: int, end: int) -> None:
        text = self._text[start:end]
        turn.say(text.strip(), self._place(end - len(text.lstrip()), end))

    def _supply(self, turn: Turn, words: str, start: int, end: int) -> None:
        turn.say(words, self._place(start, min(end, start + len(words))))

    def _plain_replies(self, start: int, end: int) -> Iterator[Range]:
        """Without colours, an output runs from its label to the next."""
        while output := _OBSERVATION.search(self._text, start, end):
            yield start, output.start()
            label = _LABEL.search(self._text, output.end(), end)
            start = label.start() if label else end
        yield start, end

    def _replies(self) -> tuple[list[Range], bool]:
        """The model's words, and whether colours told them."""
        green = [found.span(1) for own in self.ranges for found in _MODELS.finditer(self._text, *own)]
        if green:
            return green, True
        first, *later = self.ranges
        replies = list(self._plain_replies(*first))
        for own in later:  # What follows an inner chain is its result.
            replies += list(self._plain_replies(*own))[1:]
        return replies, False

    def _add_output(self, turn: Turn, start: int, end: int) -> None:
        label = _OBSERVATION.search(self._text, start, end)
        note = _PAGE if _MORE_RESULTS.search(self._text, start, end) else _OUTPUT
        self._supply(
            turn, f"{label[1] if label else 'Observation:'} {note}", *label.span(1) if label else (start, start)
        )

    def _add_thought(self, turn: Turn, start: int, end: int, label: re.Match[str] | None) -> None:
        """`end` is where an action in JSON starts, if the reply has one."""
        first = end - len(self._text[start:end].lstrip())
        own = _LABEL.match(self._text[first:end])
        has_words = not _WRAPPING.fullmatch(self._text, start, end)
        if not (own and own["thought"]):
            words = label[1] if label else "Thought:"
            place = label.span(1) if label else (first, first)
            self._supply(turn, words if has_words and not own else f"{words} {_NO_THOUGHT}", *place)
        if has_words:
            self._say(turn, start, end)

    def _add_step(self, turn: Turn, start: int, end: int, label: re.Match[str] | None, *, is_whole: bool) -> None:
        """`is_whole`: the reply has every label that the log printed."""
        action = _JSON_ACTION.search(self._text, start, end)
        if action and _ACTION.search(self._text, start, action.start()):
            action = None
        if action is None:
            self._say(turn, start, end) if is_whole else self._add_thought(turn, start, end, label)
            return
        if is_whole and (label := _THOUGHT.match(self._text, start)):
            start = label.end()
        fence = self._text.find("```", start, action.start())
        self._add_thought(turn, start, action.start() if fence < 0 else fence, label)
        self._supply(turn, "Final Answer:" if action["answer"] else "Action:", action.start(), action.start() + 1)
        self._say(turn, action.start(), self._text.rfind("}", action.start(), end) + 1 or end)

    def _add_episode(self, turn: Turn, replies: list[Range], *, is_coloured: bool) -> None:
        self._say(turn, *self._banner.span(1))
        self._add_step(turn, *replies[0], None, is_whole=False)
        for (_, gap), (start, end) in pairwise(replies):
            self._add_output(turn, gap, start)
            if self._text[start:end].strip():
                label = _THOUGHT.search(self._text, gap, start)
                self._add_step(turn, start, end, label, is_whole=not is_coloured)
            else:
                turn.is_interrupted |= is_coloured  # By a limit, or by a tool whose output is the answer.

    def _add_reply(self, turn: Turn, start: int, end: int) -> None:
        """Of an agent that calls tools natively."""
        if call := _CALL.match(self._text, start, end):
            self._say(turn, call.end(), end)
            turn.call(call[1], None, self._place(*call.span(1)))
        else:
            self._say(turn, start, end)

    def turn(self, number: int) -> Turn:
        turn = Turn("langchain", f"chain {number}")
        if not self.is_finished:
            del self.ranges[1:]  # It crashed, and the chains after it are not its own.
        replies, is_coloured = self._replies()
        if any(pattern.search(self._text, *reply) for reply in replies for pattern in (_ACTION, _JSON_ACTION)):
            self._add_episode(turn, replies, is_coloured=is_coloured)
        elif is_coloured or self._text.find("Invoking: `", *replies[0]) < 0:  # Or nothing tells whose words are whose.
            for reply in replies:
                self._add_reply(turn, *reply)
        turn.is_interrupted |= not self.is_finished
        return turn


def read_log(text: str) -> Iterator[Turn] | None:
    """None where no agent's chain starts in it. Its lines end in LF."""
    source = Source(text)
    chains: list[_Chain] = []
    unfinished: list[_Chain] = []
    at = 0
    for banner in _BANNER.finditer(text):
        if unfinished:
            unfinished[-1].ranges.append((at, banner.start()))
        if banner[2] is not None:
            chains.append(_Chain(source, banner))
            unfinished.append(chains[-1])
        elif unfinished:
            unfinished.pop().is_finished = True
        at = banner.end()
    if unfinished:
        unfinished[-1].ranges.append((at, len(text)))
    agents = [chain for chain in chains if chain.is_agents]
    return (chain.turn(number) for number, chain in enumerate(agents, 1)) if agents else None


# It has no records, so `read_log` is asked instead.
FORMAT = TranscriptFormat("LangChain", lambda value: False, lambda records: iter(()))

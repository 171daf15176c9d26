"""What the words of a thought show: work left open, a claim that all is done, and a change made."""

import re
from functools import lru_cache

from thoughtlint.grammar.model import Grammar
from thoughtlint.model.run import Phase
from thoughtlint.syntax.line import Kind, plain
from thoughtlint.text.patterns import lazy
from thoughtlint.text.tuples import NamedTuple
from thoughtlint.text.words import find_phrase, mentions, sentences

_OPEN_MARK = lazy(r"\s*(?:(?:[-*+]|\d{1,4}[.)])\s+)?(?:[○◯☐⬜◻□⏳🔲]\ufe0f?|\[ \])\s*(.+)")
_DONE_MARK = lazy(r"\s*(?:(?:[-*+]|\d{1,4}[.)])\s|[✓✔✅☑]|\[[xX]\])")
_OPEN_LABEL = lazy(r"(?:^|[.;] )\W{0,4}(?:remaining|still to do|left to do|to ?do|pending|outstanding): *(.+)", re.I)
_WORK = r"(?:tasks?|items?|steps?|work|goals?|changes|requirements|implementation|feature)"
_ALL_DONE = lazy(
    rf"\b(?:everything|all(?: (?:of )?(?:the )?(?:\w+ )?{_WORK})?|every {_WORK}"
    r"|the (?:whole )?(?:task|work|implementation))"
    r"(?: (?:is|are|has been|have been))?(?: (?:now|fully))? (?:done|complete|completed|finished|implemented)\b(?! \w)"
    r"|\bnothing (?:is left|left|remains)(?: to do| open| to be done)?\b(?! \w)",
    re.I,
)
_PAST = (
    r"(?:edited|modified|changed|updated|fixed|deleted|removed|rewrote|patched|renamed|replaced|added|refactored"
    r"|committed|reverted|bumped)"
)
_PLAIN = r"(?:edit|modify|change|update|fix|delete|remove|rewrite|patch|rename|replace|refactor|commit|revert|bump)"
# Each verb of the two patterns below holds one of these.
_VERBS = (
    *("edit", "modif", "chang", "updat", "fix", "delet", "remov", "writ", "wrote", "patch", "renam", "replac"),
    *("added", "refactor", "commit", "revert", "bump", "sed -i"),
)
# As an agent notes what it did, on a line of its own: `Edited the config`, `Action: edit app.py`.
_CHANGE_NOTED = lazy(
    rf"[\W_]{{0,8}}(?:({_PAST}) (?:the |an? |`|[\w/-]{{1,80}}\.\w)"
    rf"|(?:action|tool(?: call)?)[*_]*:[\W_]{{1,6}}(?:I )?({_PAST}|{_PLAIN}|write|wrote)\b(?![-.])"
    rf"|({_PLAIN}|write|apply_patch|sed -i)(?:_file)?[ (][`\"']?[\w/-]{{1,80}}\.[a-z]"
    rf"|I (?:then |also |just |went ahead and )?({_PAST}) )",
    re.I,
)
_CHANGE_MEANT = lazy(
    rf"(?:i need to|i will|i['’]ll|let me|i(?: am|['’]m) going to) (?:now |just |go ahead and )?{_PLAIN}\b"
    r"|i(?: am|['’]m) (?:now )?(?:editing|modifying|changing|patching|rewriting|deleting|refactoring)\b",
    re.I,
)


class OpenWork(NamedTuple):
    items: list[str]
    is_last_word: bool  # Whether no note follows, which might say that they were then done.


@lru_cache(maxsize=256)
def open_work(progress: Phase) -> OpenWork:
    """The items that are unticked or listed as remaining, less those that are set aside."""
    lines = progress.text.splitlines()
    if passage := progress.passage:
        body = (line.raw for line in passage.lines if line.kind not in (Kind.BLANK, Kind.FENCED, Kind.RULE))
        lines = [passage.header.line.raw[passage.header.body_at :], *body]
    items, is_last_word, is_aside = [], False, False
    for line in lines:
        sets_aside = mentions(line, progress.grammar.words["set_aside"])
        if match := _OPEN_MARK.match(line) or _OPEN_LABEL.search(plain(line)):
            items += [] if is_aside or sets_aside else [plain(match[1]).rstrip(".")]
            is_last_word = True
        elif not _DONE_MARK.match(line):
            is_last_word, is_aside = False, sets_aside
    return OpenWork(
        [item for item in items if any(map(str.isalpha, item))], is_last_word and not progress.heading_follows
    )


@lru_cache(maxsize=256)
def claim_of_completion(grammar: Grammar, text: str) -> str:
    """The words that say that all is done, where the text makes no reservation."""
    claims = ((sentence, _ALL_DONE.search(sentence)) for sentence in sentences(text))
    sure = (claim[0] for sentence, claim in claims if claim and not mentions(sentence, grammar.words["unsure"]))
    return "" if mentions(text, grammar.words["reserved"]) else next(sure, "")


def change_reported(research: Phase) -> str:
    if change := find_phrase(research.text, research.grammar.words["changed"]):
        return change[0]
    lines = research.passage.lines if research.passage else []
    said = "\n".join([research.text, *(line.raw for line in lines)]).lower()
    if not any(map(said.__contains__, _VERBS)):
        return ""  # Then the patterns, which are slow to compile, are spared.
    if change := _CHANGE_MEANT.match(research.text):
        return change[0]
    # An item of a list may be something found, such as a line of a changelog.
    notes = (_CHANGE_NOTED.match(line.raw) for line in lines if not line.bullet and not line.cells)
    return next((note[note.lastindex or 0] for note in notes if note), "")

"""Where the title of an item ends, and how its author wrote it."""

import re
from collections.abc import Iterator
from itertools import islice

from thoughtlint.model.items import Form, Item
from thoughtlint.reading.body.placeholders import TODO
from thoughtlint.reading.body.units import Unit
from thoughtlint.syntax.line import CODE
from thoughtlint.text.patterns import lazy
from thoughtlint.text.tuples import NamedTuple

# Punctuation inside a word ends nothing: `09:30`, `std::vec`, `a|b`, `open()`. Nor does an abbreviation's point.
_SHORTENED = "".join(rf"(?<!\b(?i:{word}))" for word in ("vs|cf", r"e\.g|i\.e", "incl|excl", "approx"))
_END = lazy(
    rf"[：（？。]|(?:(?<!:):|\?|(?=\.){_SHORTENED}\.)(?=[*_~]{{0,3}}(?:\s|$))"
    r"|:\*\*|(?<=[\s*_])\(|\s[-–—→|]\s|\s[-=]>"
)
_CODE_SPAN = lazy(r"`+[^`]{1,500}`+")
# Escapes, links, tags and quotations, which are never cut.
_UNBROKEN = lazy(
    r"\\[!-/:-@\[-`{-~]"
    r"|\[[^\[\]]{0,300}\](?:\((?:[^()]|\([^()]{0,100}\)){0,500}+\)|\[[^\[\]]{0,100}\])"
    r"|<(\w{1,10})>[^<>]{0,300}</\1>|<\w[^<>\n]{0,300}>"
    r'|(?<!\w)"[^"\n]{1,200}"|“[^“”\n]{1,200}”'
)
_DELIMITER = lazy(r"\*+|_+|~~")
_WRAPPED = 3  # In lines. Code, a link or emphasis may close on a later line than the title's.


class _Title(NamedTuple):
    """A stretch of `text`. `masked` has the same columns, and hides what is never cut."""

    text: str
    masked: str
    start: int
    end: int


def short_title(item: Item, *, longer: bool | None = None) -> str:
    """The words before any description, to compare or to quote.

    `longer` goes past the first colon. By default it does where other items of the list open with the same words.
    """
    title = _without_emphasis(_cut(item, longer=longer), keep_whole_pairs=False)
    return TODO.sub("", title).strip() if "[" in title else title


def written_title(item: Item, *, whole: bool = False) -> str:
    """The title as Markdown that can stand anywhere on a line. `whole` keeps the description that follows it."""
    title = _whole(item) if whole or not short_title(item) else _cut(item)
    text = _without_emphasis(title, keep_whole_pairs=True)
    # A table takes the backslash off a pipe, even in code.
    return text.replace("\\|", "|") if item.form is Form.ROW else text


def sign_after_title(item: Item) -> str:
    """The character that ends its title, or nothing if the title is all of it."""
    title = _whole(item)
    return title.text[_cut(item).end : title.end].lstrip()[:1]


def _whole(item: Item) -> _Title:
    if not isinstance(item, Unit):
        return _Title(item.title, _hidden(_CODE_SPAN.sub(_mask, item.title)), 0, len(item.title))
    start, end = item.title_columns
    first = item.lines[0]
    if first.cells:
        return _Title(first.raw, _hidden(first.text), start, end)
    lines = [first, *(line for line in item.lines[1:_WRAPPED] if not line.bullet)]
    text = "\n".join([first.raw, *(line.shown for line in lines[1:])])
    masked = _hidden("\n".join([first.text, *(line.content for line in lines[1:])]))
    masked = masked.replace(f"{CODE}\n{CODE}", CODE * 3) if first.raw.count("`") % 2 else masked
    end = masked.find("\n")
    end = len(text) if end < 0 else end
    return _Title(text, masked, start, end - (masked[end - 1 : end] == "\\"))


def _mask(match: re.Match[str]) -> str:
    return CODE * len(match[0])


def _hidden(text: str) -> str:
    return _UNBROKEN.sub(_mask, TODO.sub(_mask, text)) if any(map(text.__contains__, '\\[<"“')) else text


def _cut(item: Item, *, longer: bool | None = None) -> _Title:
    title = _whole(item)
    passed = int(isinstance(item, Unit) and item.shares_opening if longer is None else longer)
    cut = next(islice(_END.finditer(title.masked, title.start + 1, title.end), passed, None), None)
    if cut is None:
        return title
    head = title.masked[title.start : cut.start()]
    return title if head.count("(") > head.count(")") else title._replace(end=cut.start())


def _emphasis(masked: str) -> Iterator[tuple[range, range]]:
    """The columns of each opening delimiter and of its partner."""
    opened: dict[str, list[range]] = {"*": [], "_": [], "~": []}
    for run in _DELIMITER.finditer(masked):
        before, after = masked[run.start() - 1 : run.start()] or " ", masked[run.end() : run.end() + 1] or " "
        sign, left = run[0][0], range(*run.span())
        if sign == "_" and before.isalnum() and after.isalnum():
            continue
        waiting = opened[sign]
        while left and waiting and not before.isspace():
            opener = waiting.pop()
            width = min(len(opener), len(left))
            yield opener[-width:], left[:width]
            left = left[width:]
            waiting += [opener[:-width]] if len(opener) > width else []
        if left and not after.isspace():
            waiting.append(left)


def _without_emphasis(title: _Title, *, keep_whole_pairs: bool) -> str:
    """A delimiter whose partner is outside the title always goes, since it would stay open."""
    inside = range(title.start, title.end)
    dropped = {
        column
        for opener, closer in _emphasis(title.masked)
        if not (keep_whole_pairs and opener[0] in inside and closer[-1] in inside)
        for column in (*opener, *closer)
    }
    text = title.text[title.start : title.end]
    if dropped:
        text = "".join(sign for column, sign in enumerate(text, title.start) if column not in dropped)
    return " ".join(line.strip() for line in text.split("\n")).strip()

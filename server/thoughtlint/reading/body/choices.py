"""Whether a choice names an item of a list. People paraphrase, so any likeness counts."""

from thoughtlint.model.items import Field, Item, ItemList
from thoughtlint.reading.body.placeholders import has_placeholder
from thoughtlint.text.patterns import lazy
from thoughtlint.text.words import mentions, name_key, stems, words

_QUOTED = lazy(r"\[?[\"“„«‘'](.{0,400}?)[\"”“»’'](?!\w)")
_NAME_END = lazy(r"(?i:\b(?:because|since)\b)|[.;,:](?:\s|$)")
_LETTER_OR_NUMBER = lazy(
    r"\W{0,3}(?:(?:[A-Za-z]|[IVX]{2,4})(?=\s*+(?:$|[^\w\s]|(?:and|with)\b))|[A-Z]?\d{1,3}[a-z]?\b)"
)
# A choice that points at the list, or takes several of its items or none.
_POINTERS = (
    *("option*", "opt", "alternative*", "variant", "first", "second", "third", "last", "former", "latter"),
    *("above", "below", "following", "both", "all", "none", "neither", "combin*", "hybrid", "mix*"),
    *("set of", "several", "multiple"),
)
_LONGEST_NAME = 8  # In words. More is a description.
_SHORTEST_PART = 3  # In letters, of a name that stands inside a longer one.


def split_quoted(text: str) -> tuple[str, str] | None:
    """The name in quotes that the text opens with, and what follows it."""
    quoted = _QUOTED.match(text)
    return (quoted[1], text[quoted.end() :]) if quoted else None


def name_in(choice: Field) -> str:
    """The choice without its reason."""
    text = choice.value.text.strip("*_ ")
    quoted = split_quoted(text)
    return quoted[0] if quoted else _NAME_END.split(text, 1)[0]


def is_unlisted(choice: Field, options: ItemList) -> bool:
    """Only a short name that has nothing of its own in common with any item is."""
    name = name_in(choice)
    if not options.sure or not stems(name) or len(words(name)) > _LONGEST_NAME or has_placeholder(choice.text):
        return False
    if _LETTER_OR_NUMBER.match(name) or mentions(name, _POINTERS):
        return False
    titles = [stems(option.title) for option in options.items]
    described = set() if split_quoted(choice.text) else stems(choice.text.partition("because")[0])
    if any(title and title <= described for title in titles):
        return False
    in_every_title = set.intersection(*titles) if len(titles) > 1 else set()
    own = stems(name) - in_every_title
    return bool(own) and not any(
        own & stems(option.text) or _is_short_for(name, option) or has_placeholder(option.text)
        for option in options.items
    )


def _is_short_for(name: str, option: Item) -> bool:
    """`Mongo` and `MongoDB`, `SSR` and `server-side rendering`, either way round."""
    return _abbreviates(name, option.title[:400]) or _abbreviates(option.title[:400], name)


def _abbreviates(short: str, long: str) -> bool:
    key = name_key(short)
    initials = "".join(word[0] for word in words(long))
    return (len(key) >= _SHORTEST_PART and key in name_key(long)) or (len(key) > 1 and key in initials)

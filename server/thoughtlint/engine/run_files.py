"""The cheap scan for a file that is one of several in a run."""

import re
from collections.abc import Iterator
from functools import lru_cache

from thoughtlint.engine.declarations import DocumentInfo
from thoughtlint.grammar.model import FileSpec, Grammar
from thoughtlint.model.other_files import BESIDE, OtherFiles
from thoughtlint.reading.body.placeholders import may_hold_placeholder
from thoughtlint.reading.markdown.scan import ascii_lowered, possible_headings
from thoughtlint.syntax.ansi import without_colours
from thoughtlint.text.source import with_lf


def might_be_run_file(text: str, info: DocumentInfo, files: OtherFiles) -> bool:
    name = info.name.lower()
    return name in _file_names(info.grammars) and any(
        (_might_have_heading(text, grammar.files[name]) and _might_stand_alone(text, grammar))
        or might_have_known_sibling(grammar, grammar.files[name], files)
        for grammar in info.grammars
        if name in grammar.files
    )


@lru_cache(maxsize=16)
def _file_names(grammars: tuple[Grammar, ...]) -> set[str]:
    return {name for grammar in grammars for name in grammar.files}


def _might_stand_alone(text: str, grammar: Grammar) -> bool:
    """With no known file beside it, it takes an ID or a template's blank as well as the heading."""
    specs = grammar.traced.values()
    if not specs or any(spec.numbered or spec.cited_after for spec in specs):
        return True
    text = without_colours(text)
    return _id_sign(grammar).search(ascii_lowered(text)) is not None or may_hold_placeholder(text, grammar)


@lru_cache(maxsize=16)
def _id_sign(grammar: Grammar) -> re.Pattern[str]:
    prefixes = (prefix for spec in grammar.traced.values() for prefix in (*spec.ids, *spec.id_aliases))
    words = {ascii_lowered(prefix.rstrip("- ").rpartition(" ")[2]) for prefix in prefixes}
    ends = (re.escape(word.removesuffix("y") or word) for word in sorted(words))
    starts = "|".join(f"{end}(?<![a-z0-9]{end})" for end in ends)
    return re.compile(rf"(?:{starts})(?:y|ie)?s?(?:[-?][a-z]*+)?\W{{0,2}}[0-9]")


def might_have_known_sibling(grammar: Grammar, own: FileSpec, files: OtherFiles) -> bool:
    return any(
        spec.headings and files.facts(BESIDE + written, _might_have_heading, spec) is True
        for spec, written in siblings(grammar, own, files)
    )


def _might_have_heading(text: str, spec: FileSpec) -> bool:
    if not spec.headings:
        return False
    lines = "\n".join(possible_headings(f"\n{with_lf(without_colours(text))}\n")).casefold()
    for words in (heading.casefold().replace(":", " ").split() for heading in spec.headings):
        if all(map(lines.__contains__, words)) and any(
            all(map(line.__contains__, words)) for line in lines.split("\n")
        ):
            return True
    return False


def siblings(grammar: Grammar, own: FileSpec, files: OtherFiles) -> Iterator[tuple[FileSpec, str]]:
    """The run's other files, each with its name as the folder spells it. One may be open and not yet saved."""
    names = files.facts(BESIDE, _by_lower_case)
    for key, spec in grammar.files.items():
        if spec is not own:
            spellings = names.get(key, []) if isinstance(names, dict) else []
            yield spec, spellings[0] if spellings and spec.name not in spellings else spec.name


def _by_lower_case(listing: str) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for name in listing.split("\n"):
        found.setdefault(name.lower(), []).append(name)
    return found

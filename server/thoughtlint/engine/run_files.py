"""The cheap scan for a file that is one of several in a run."""

from collections.abc import Iterator

from thoughtlint.engine.declarations import DocumentInfo
from thoughtlint.grammar.model import FileSpec, Grammar
from thoughtlint.model.other_files import BESIDE, OtherFiles


def might_be_run_file(text: str, info: DocumentInfo, files: OtherFiles) -> bool:
    name = info.name.lower()
    for grammar in (grammar for grammar in info.grammars if name in grammar.files):
        if _might_have_heading(text, grammar.files[name]):
            return True
        for spec, written in siblings(grammar, grammar.files[name], files):
            if spec.headings and files.facts(BESIDE + written, _might_have_heading, spec) is True:
                return True
    return False


def _might_have_heading(text: str, spec: FileSpec) -> bool:
    folded = text.casefold() if spec.headings else ""
    return any(all(word.strip(":") in folded for word in heading.casefold().split()) for heading in spec.headings)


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

"""What to offer at the cursor."""

from thoughtlint.engine.checker import Checker
from thoughtlint.engine.declarations import OFF
from thoughtlint.engine.report import Report
from thoughtlint.ide.complete_data import complete_data, complete_grammar
from thoughtlint.ide.complete_ids import complete_ids
from thoughtlint.ide.complete_templates import complete_templates, is_quoted
from thoughtlint.ide.complete_values import complete_values
from thoughtlint.model.suggestion import Suggestion, value_suggestions
from thoughtlint.protocols.registry import all_rules
from thoughtlint.syntax.formats import Format
from thoughtlint.text.patterns import lazy
from thoughtlint.text.words import words

# Nothing of ours is this far into a line.
_LONGEST_LINE = 1000
_DIRECTIVE = lazy(r"(?:<!--|#) ?thoughtlint-(?:(protocol): *|disable-(?:next-line|file) +(?:[\w-]+, *)*)([\w-]*)$")


def complete(checker: Checker, report: Report, offset: int, *, asked: bool) -> list[Suggestion]:
    """The first is the likeliest. Enter accepts it, so unless the user `asked`, only our markers get a list."""
    found = _suggestions(checker, report, offset, asked=asked)
    return found if asked or not _ends_a_name(report.source.before(offset), found) else []


def _ends_a_name(before: str, found: list[Suggestion]) -> bool:
    """After a word that is written out, Enter means a new line."""
    typed = list(words(before.rpartition(":")[2])) if found and (":" in before or "thoughtlint-" in before) else []
    return bool(typed) and any(typed[-1] in words(suggestion.label) for suggestion in found)


def _suggestions(checker: Checker, report: Report, offset: int, *, asked: bool) -> list[Suggestion]:
    source = report.source
    if offset - source.line_start(offset) > _LONGEST_LINE:
        return []
    if directive := _DIRECTIVE.search(source.before(offset)):
        if not (asked or directive[1] or directive[2]):
            return []  # The comment may be whole as it is.
        protocols = {grammar.name: grammar.help for grammar in checker.info.grammars}
        return value_suggestions([*protocols, OFF] if directive[1] else all_rules(), directive[2], offset, protocols)
    if checker.format is Format.MARKDOWN:
        found = complete_values(checker, report, offset, asked=asked)
        found = found or complete_templates(checker, report, offset, asked=asked)
        ids = complete_ids(report, offset) if asked else []
        found = [*found, *ids] if ids and not is_quoted(checker, report, offset) else found
    elif not asked:
        return []  # Any key or value may be the author's own.
    else:
        is_grammar = checker.is_grammar(source.text)
        found = complete_grammar(source, offset) if is_grammar else complete_data(checker, report, offset)
    return sorted(found, key=lambda suggestion: not suggestion.is_due)

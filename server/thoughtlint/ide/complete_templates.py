"""Templates in Markdown, found by typing a marker or a name."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache

from thoughtlint.engine.checker import Checker
from thoughtlint.engine.report import Report
from thoughtlint.grammar.model import Grammar
from thoughtlint.ide.places import on_offer, other_at, phase_in, run_at
from thoughtlint.ide.progress import due_at
from thoughtlint.model.run import Phase, Run
from thoughtlint.model.suggestion import LONGEST_PREAMBLE, Suggestion, SuggestionKind, begins
from thoughtlint.protocols.editing import TYPED_HEADING, Typed, editing_for
from thoughtlint.protocols.registry import protocol_for
from thoughtlint.syntax.formats import Format
from thoughtlint.syntax.line import Kind
from thoughtlint.syntax.markdown import MarkdownDocument, front_matter
from thoughtlint.text.patterns import lazy
from thoughtlint.text.words import name_key
from thoughtlint.writing.catalogue import RUN, Template
from thoughtlint.writing.markdown import Composer

_LONGEST_NAME = 60
_PREAMBLE = lazy(r"<!--.*?-->|^#{1,6} [^\r\n]*", re.S | re.M)


def complete_templates(checker: Checker, report: Report, offset: int, *, asked: bool) -> list[Suggestion]:
    source = report.source
    typed, rest = source.before(offset).lstrip(), source.text[offset : source.line_end(offset)]
    if len(typed) > _LONGEST_NAME or rest.strip() not in ("", "]") or not (typed or asked):
        return []
    start, end = offset - len(typed), offset + len(rest)
    ours = {grammar for grammar in {subject.grammar for subject in report.subjects} if grammar.marker != "table"}
    is_new = is_blank(source.text, start, end)
    current, other = run_at(report, offset), other_at(report, offset)
    in_block = current is not None and _is_closed_block(phase_in(current, source, offset))
    found = []
    name = checker.info.name.lower()
    fitting = (grammar for grammar in on_offer(checker.info, report) if not grammar.files or name in grammar.files)
    for grammar in sorted(fitting, key=lambda grammar: (grammar not in ours, grammar.title)):
        read = _read_marker(grammar, typed, in_use=grammar in ours or is_new)
        if read is None or not (read.is_marker or is_new or (ours and not in_block)):
            continue
        if not (asked or read.is_only_ours):
            continue
        run = current if current and current.grammar is grammar else None
        # Of any protocol but the run's own, only a whole run makes sense until a part is asked for.
        is_alone = grammar in ours and current is None
        parts_too = bool(run or is_alone or read.is_marker or (typed and (is_new or grammar in ours)))
        own = editing_for(grammar).parts(other, source, offset, read) if other and other.grammar is grammar else []
        titles = {offer.label for offer in own}
        titles.update(_file_label(grammar, file.name) for key, file in grammar.files.items() if key != name)
        usual = _offers(grammar, run, read, offset, (start, end), parts_too=parts_too)
        found += [offer._replace(start=start, end=end) for offer in own]
        found += [offer for offer in usual if offer.label not in titles]
    return [] if found and is_quoted(checker, report, offset) else found


def _file_label(grammar: Grammar, name: str) -> str:
    return f"{grammar.title}: {name}"


def is_blank(text: str, start: int, end: int) -> bool:
    """Whether the file has nothing yet but a title, comments and front matter, apart from the line being typed."""
    if len(text) > LONGEST_PREAMBLE:
        return False
    rest = text[:start] + text[end:]
    front = front_matter(rest)
    return not _PREAMBLE.sub("", rest[front.end() if front else 0 :]).strip()


def _is_closed_block(phase: Phase | None) -> bool:
    return phase is not None and phase.passage is not None and phase.passage.closer is not None


def is_quoted(checker: Checker, report: Report, offset: int) -> bool:
    document = checker.reader.document
    unfenced = next((text.content for text in report.reading.texts), "")
    if unfenced or not (report.subjects and isinstance(document, MarkdownDocument)):
        document = MarkdownDocument()  # An ordinary file is never parsed until now.
        document.update((unfenced or report.source.text)[: offset + 1], 0)
    line = document.line_at(offset)
    return line is not None and line.kind is Kind.FENCED


def _read_marker(grammar: Grammar, typed: str, *, in_use: bool) -> Typed | None:
    """`[TH` and `PHASE:` are only ours. `## Phase 1` is anyone's, and after `[THINKING]` comes a new line."""
    if own := editing_for(grammar).own_marker(typed, in_use=in_use):
        return own
    if grammar.marker == "block":
        opener = f"[{grammar.block_name}]"
        # In an ordinary file, `[th` is more likely the start of a link.
        is_exact = len(typed) > 2 and opener.startswith(typed)
        if is_exact or (typed and in_use and opener.lower().startswith(typed.lower())):
            return Typed("", is_marker=True, is_only_ours=is_exact and typed.isupper() and typed != opener)
        label, colon, name = typed.partition(":")
        is_exact = label == grammar.block_label
        if colon and (is_exact or (in_use and name_key(label) == name_key(grammar.block_label))):
            return Typed(name, is_marker=True, is_only_ours=is_exact and label.isupper())
    elif grammar.marker == "heading" and (heading := TYPED_HEADING.fullmatch(typed)):
        return Typed(heading[2], is_marker=_starts_numbered_phase(grammar, heading[2]))
    is_the_authors_own = typed[:1] in ("#", "-", "*", "|", "[", ">") and typed.strip("#*")
    return None if is_the_authors_own else Typed(typed)


def _starts_numbered_phase(grammar: Grammar, title: str) -> bool:
    """`Phase`, which several phases start with, or `Step 0` in full."""
    numbered = [spec.name.lower() for spec in grammar.phases.values() if spec.name[-1].isdigit()]
    first_word = title.lower().partition(" ")[0]
    return title.lower() in numbered or sum(name.startswith(f"{first_word} ") for name in numbered) > 1


@lru_cache(maxsize=64)
def _whole_runs(grammar: Grammar) -> list[Template]:
    """They owe nothing to the document, so each is made once."""
    return [
        template._replace(text=cache(template.text))
        for template in protocol_for(grammar).templates(Format.MARKDOWN)
        if template.whole and not (grammar.files and template.name == RUN)  # That is its first file again.
    ]


def _offers(
    grammar: Grammar, run: Run | None, typed: Typed, offset: int, replaced: tuple[int, int], *, parts_too: bool
) -> Iterator[Suggestion]:
    due = due_at(run, offset) if run else None
    offered = protocol_for(grammar).templates(Format.MARKDOWN, run=run, before=offset) if parts_too else []
    parts = [template for template in offered if not template.whole]
    # Within a run its parts come first; elsewhere, the whole.
    for template in [*parts, *_whole_runs(grammar)] if run else [*_whole_runs(grammar), *parts]:
        if not begins(typed.name, template.title, template.name, *([grammar.name] if template.whole else [])):
            continue
        is_due = due is not None and template.spec is due.spec
        if respelt := editing_for(grammar).respelt(template, typed, run):
            text = respelt
        elif due and is_due and due.item:
            text = Composer(grammar, run, offset).phases([due])
        else:
            text = template.text()
        label = f"{template.title} (whole run)" if template.whole and grammar.marker != "table" else template.title
        if template.whole and grammar.files:
            label = _file_label(grammar, template.title)
        yield Suggestion(label, text, *replaced, SuggestionKind.TEMPLATE, template.help, is_due)

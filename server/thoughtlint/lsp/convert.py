"""Plain values to the protocol's."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from lsprotocol import types

from thoughtlint.engine.report import Report, Reported
from thoughtlint.ide.snippets import to_snippet
from thoughtlint.lsp.capabilities import ClientCapabilities
from thoughtlint.lsp.elsewhere import ClientFile, ClientFiles
from thoughtlint.lsp.positions import Positions
from thoughtlint.model.suggestion import Suggestion, SuggestionKind
from thoughtlint.model.views import Hover, Symbol, SymbolKind, Token, TokenKind
from thoughtlint.settings.config import Fault
from thoughtlint.settings.model import Level
from thoughtlint.text.edit import Edit
from thoughtlint.text.patterns import lazy
from thoughtlint.text.source import Source
from thoughtlint.text.span import Span
from thoughtlint.text.words import counted

# What is sent at every key, or by the thousand, is built as JSON: lsprotocol's classes take ten times as long.
Json = dict[str, Any]

SOURCE = "thoughtlint"
MOST_FINDINGS = 500
_SEVERITIES = {Level.ERROR: 1, Level.WARNING: 2, Level.INFO: 3}
# Of completions and symbols, only the kinds that every client must know.
_COMPLETION_KINDS = {
    SuggestionKind.TEMPLATE: types.CompletionItemKind.Snippet,
    SuggestionKind.KEY: types.CompletionItemKind.Property,
    SuggestionKind.VALUE: types.CompletionItemKind.Value,
}
_SYMBOL_KINDS = {
    SymbolKind.RUN: types.SymbolKind.Module,
    SymbolKind.PHASE: types.SymbolKind.Function,
    SymbolKind.ITEM: types.SymbolKind.Field,
    SymbolKind.MATRIX: types.SymbolKind.Array,
}
# Standard types, so that every theme colours them.
_TOKEN_TYPES = {
    TokenKind.MARKER: "keyword",
    TokenKind.PHASE: "function",
    TokenKind.THOUGHT: "type",
    TokenKind.PASS: "string",
    TokenKind.FAIL: "regexp",
    TokenKind.PARTIAL: "number",
}
LEGEND = types.SemanticTokensLegend(list(_TOKEN_TYPES.values()), [])
_MARKUP = lazy(r"[\\`*_\[\]<>#|~&!$@]|(?<=\w):(?=//)|(?<=www)\.|^[-+=]", re.I)
_LIST_NUMBER = lazy(r"^\d+(?=[.)](?: |$))")


def position(positions: Positions, offset: int) -> Json:
    line, character = positions.position(offset)
    return {"line": line, "character": character}


def range_of(positions: Positions, start: int, end: int) -> Json:
    (line, character), (end_line, end_character) = positions.position(start), positions.position(end)
    return {"start": {"line": line, "character": character}, "end": {"line": end_line, "character": end_character}}


def location(uri: str, positions: Positions, start: int, end: int) -> Json:
    return {"uri": uri, "range": range_of(positions, start, end)}


def location_in(file: ClientFile, span: Span) -> Json:
    return location(file.uri, file.positions, span.start, span.end)


def diagnostic(finding: Reported, files: ClientFiles, client: ClientCapabilities) -> Json:
    found = {
        "range": range_of(files.own.positions, finding.start, finding.end),
        "severity": _SEVERITIES[finding.level],
        "code": finding.rule,
        "source": SOURCE,
        "message": finding.message,
    }
    if finding.related and client.related_information:
        found["relatedInformation"] = [
            {"location": location_in(files[related.file], related.span), "message": related.message}
            for related in finding.related
        ]
    return found


def diagnostics(report: Report, files: ClientFiles, client: ClientCapabilities) -> list[Json]:
    findings = report.findings
    if len(findings) > MOST_FINDINGS:
        ranked = sorted(findings, key=lambda finding: _SEVERITIES[finding.level])
        more = counted(len(findings) - MOST_FINDINGS, "more finding is", "more findings are")
        message = f"{more} not shown. `thoughtlint check` lists them all."
        note = ranked[MOST_FINDINGS]._replace(rule="limit-exceeded", message=message, level=Level.INFO, related=())
        findings = [*sorted(ranked[:MOST_FINDINGS], key=lambda finding: finding.start), note]
    return [diagnostic(finding, files, client) for finding in findings]


def fault_diagnostic(fault: Fault, positions: Positions) -> Json:
    """On the text of its line."""
    source = positions.source
    line = min(max(fault.line, 1), len(source.line_starts)) - 1
    start, text = source.line_starts[line], source.line(line).rstrip()
    return {
        "range": range_of(positions, start + len(text) - len(text.lstrip()), start + len(text)),
        "severity": _SEVERITIES[Level.ERROR],
        "code": "config-invalid",
        "source": SOURCE,
        "message": fault.problem,
    }


def _text_edits(edits: Iterable[Edit], positions: Positions) -> list[Json]:
    ordered = sorted(edits, key=lambda edit: (edit.start, edit.end))  # At one place, insertions must come first.
    return [{"range": range_of(positions, edit.start, edit.end), "newText": edit.text} for edit in ordered]


def workspace_edit(by_file: Iterable[tuple[ClientFile, Iterable[Edit]]], client: ClientCapabilities) -> Json:
    changes = [(file, _text_edits(edits, file.positions)) for file, edits in by_file]
    if not client.versioned_edits:
        return {"changes": {file.uri: edits for file, edits in changes}}
    return {
        "documentChanges": [
            {"textDocument": {"uri": file.uri, "version": file.version}, "edits": edits} for file, edits in changes
        ]
    }


def _inserted(suggestion: Suggestion, source: Source, client: ClientCapabilities) -> str:
    if client.snippets:
        return to_snippet(suggestion.text)  # The client indents it, and gives it the file's line ends.
    before = "" if client.indents_unasked else source.before(suggestion.start)
    margin = before[: len(before) - len(before.lstrip())]
    return source.native(suggestion.text.replace("\n", f"\n{margin}"))


def completion_item(
    suggestion: Suggestion, place: int, offset: int, positions: Positions, client: ClientCapabilities
) -> Json:
    source, is_template = positions.source, suggestion.kind is SuggestionKind.TEMPLATE
    replaced = range_of(positions, suggestion.start, suggestion.end)
    item: Json = {
        "label": suggestion.label,
        "kind": _COMPLETION_KINDS[suggestion.kind].value,
        "detail": f"Due next. {suggestion.detail}" if suggestion.is_due and is_template else suggestion.detail,
        "sortText": f"{place:03}",
        # We have matched already, and by more than the label, so the client's own filter must let all through.
        "filterText": source.text[suggestion.start : offset] + suggestion.label,
        "insertTextFormat": 2 if client.snippets else 1,
        "textEdit": {"range": replaced, "newText": _inserted(suggestion, source, client)},
    }
    if client.snippets and client.can_indent:
        item["insertTextMode"] = types.InsertTextMode.AdjustIndentation.value
    if is_template:
        plain = {"kind": "plaintext", "value": suggestion.text}
        item["documentation"] = plain if client.documentation_kinds else suggestion.text
    if suggestion.is_due and client.preselect:
        item["preselect"] = True
    return item


def _escaped(line: str) -> str:
    return _LIST_NUMBER.sub(r"\g<0>\\", _MARKUP.sub(r"\\\g<0>", line))


def hover(found: Hover, positions: Positions, client: ClientCapabilities) -> Json:
    def text(words: str) -> str:
        line = " ".join(words.split())
        return _escaped(line) if client.markdown_hover else line

    title = text(found.title)
    blocks = [f"**{title}**" if title and client.markdown_hover else title, *map(text, found.paragraphs)]
    blocks += ["\n".join([f"{caption}:", *(f"- {text(item)}" for item in items)]) for caption, items in found.lists]
    contents = {"kind": "markdown" if client.markdown_hover else "plaintext", "value": "\n\n".join(blocks)}
    return {"contents": contents, "range": range_of(positions, found.span.start, found.span.end)}


def document_symbol(symbol: Symbol, positions: Positions) -> Json:
    extent, header = (symbol.extent.start, symbol.extent.end), (symbol.header.start, symbol.header.end)
    selection = range_of(positions, *header)
    whole = selection if extent == header else range_of(positions, *extent)
    found: Json = {"name": symbol.name, "kind": _SYMBOL_KINDS[symbol.kind], "range": whole, "selectionRange": selection}
    if symbol.detail:
        found["detail"] = symbol.detail
    if symbol.children:
        found["children"] = [document_symbol(child, positions) for child in symbol.children]
    return found


def symbol_information(symbol: Symbol, container: str, uri: str, positions: Positions) -> Json:
    place = location(uri, positions, symbol.extent.start, symbol.extent.end)
    return {
        "name": symbol.name,
        "kind": _SYMBOL_KINDS[symbol.kind],
        "location": place,
        "containerName": container,
    }


def semantic_tokens(tokens: Iterable[Token], positions: Positions) -> Iterator[str]:
    """The five numbers of each, as JSON."""
    numbers = {kind: number for number, kind in enumerate(_TOKEN_TYPES)}
    last_line = last_character = 0
    for span, kind in tokens:
        start, end = span.start, span.end
        line, character = positions.position(start)
        step = character - last_character if line == last_line else character
        yield f"{line - last_line},{step},{positions.width(start, end)},{numbers[kind]},0"
        last_line, last_character = line, character

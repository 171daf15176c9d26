"""Requests that lead to an edit: completion, code actions and the code lens."""

import os
from collections.abc import Sequence
from typing import Any

from lsprotocol import types
from pygls.exceptions import JsonRpcContentModified, JsonRpcInvalidParams

from thoughtlint.files.projects import Projects
from thoughtlint.grammar.builtin import builtins
from thoughtlint.ide import actions, progress
from thoughtlint.ide.completion import complete
from thoughtlint.ide.snippets import to_snippet
from thoughtlint.lsp import convert
from thoughtlint.lsp.convert import Json
from thoughtlint.lsp.documents import OpenDocument
from thoughtlint.lsp.elsewhere import files_around
from thoughtlint.lsp.session import Session
from thoughtlint.lsp.uris import path_of
from thoughtlint.protocols.registry import protocol_for
from thoughtlint.syntax.formats import Format
from thoughtlint.text.edit import Edit

FIX_ALL = "source.fixAll.thoughtlint"
ADD_NEXT = "thoughtlint.addNextPhase"
KINDS = {actions.Purpose.FIX: "quickfix", actions.Purpose.REWRITE: "refactor.rewrite"}
# `H` is there for `[TH`. The punctuation that is no marker tells `Asking` that the editor has had its own turn.
TRIGGERS = ["[", "H", ":", " ", "#", '"']


def completion(ls: Session, params: types.CompletionParams) -> Json:
    found, document = [], ls.document(params.text_document.uri)
    if document and document.is_read:
        offset = document.offset(params.position)
        asked = document.asking.is_asked(params.context, params.position.line, offset, document.source.before(offset))
        suggestions = complete(document.checker, document.view, offset, asked=asked)
        document.asking.has_list = bool(suggestions)
        found = [
            convert.completion_item(item, place, offset, document.positions, ls.client)
            for place, item in enumerate(suggestions)
        ]
    return {"isIncomplete": True, "items": found}


def _edit(ls: Session, document: OpenDocument, edits: Sequence[Edit]) -> Json:
    return convert.workspace_edit([(files_around(document, ()).own, edits)], ls.client)


def _is_wanted(kind: str, only: Sequence[str]) -> bool:
    """Asking for a kind asks for those beneath it, and the empty kind is above them all."""
    return not only or any(not asked or f"{kind}.".startswith(f"{asked}.") for asked in only)


def code_actions(ls: Session, params: types.CodeActionParams) -> list[Json]:
    document = ls.document(params.text_document.uri)
    if document is None or not document.report.subjects:
        return []
    only = [str(getattr(kind, "value", kind)) for kind in params.context.only or ()]
    purposes = [purpose for purpose, kind in KINDS.items() if _is_wanted(kind, only)]
    report, (start, end) = document.report, document.offsets(params.range)
    can_fix_all = _is_wanted(FIX_ALL, only) and actions.can_fix_all(document.shown)
    here = actions.actions(document.checker, document.shown, start, end) if purposes else []
    # A trial moves the report's spans, so each action is converted first.
    converted = [(action, _action(ls, document, action)) for action in here if action.purpose in purposes]
    found = [offer for action, offer in converted if actions.is_sound(action, report, document.trials)]
    ls.at_hand = document
    if can_fix_all:
        found += _fix_all(ls, document, params.context)
    return found


def _action(ls: Session, document: OpenDocument, action: actions.Action) -> Json:
    found: Json = {"title": action.title, "kind": KINDS[action.purpose], "edit": _edit(ls, document, action.edits)}
    if action.finding:
        found["diagnostics"] = [
            convert.diagnostic(action.finding, files_around(document, ls.documents.values()), ls.client)
        ]
    if ls.client.preferred_actions:
        found["isPreferred"] = action.preferred
    return found


def _fix_all(ls: Session, document: OpenDocument, context: types.CodeActionContext) -> list[Json]:
    """It takes a whole check or more, so it is worked out only when asked for by kind, or when chosen."""
    action = {"title": "Fix all that thoughtlint safely can", "kind": FIX_ALL}
    if context.only and "" not in context.only:
        edits = actions.fix_all_edits(document.checker, document.source, document.accepted_in)
        return [action | {"edit": _edit(ls, document, edits)}] if edits else []
    if ls.client.resolves_edits and context.trigger_kind != types.CodeActionTriggerKind.Automatic:
        return [action | {"data": {"uri": document.uri, "version": document.version}}]
    return []


def resolve_action(ls: Session, action: types.CodeAction) -> Json:
    resolved: Json = ls.wire.as_json(action)
    if action.edit or not isinstance(action.data, dict):
        return resolved
    document = ls.document(str(action.data.get("uri")))
    if document is None or document.version != action.data.get("version"):
        raise JsonRpcContentModified("The document has changed since. Ask for the action again.")
    return resolved | {
        "edit": _edit(ls, document, actions.fix_all_edits(document.checker, document.source, document.accepted_in))
    }


def add_next(ls: Session, uri: str = "", line: int = 0, *promised: str) -> None:
    """`promised` is the lens's title. A second click comes before the edit or after it, and must add nothing."""
    if not uri:
        raise JsonRpcInvalidParams("Give a uri and a line.")
    document = ls.document(uri)
    if document is None or document.awaits_phase_at == document.version:
        return
    view, source = document.view, document.source
    titles = (lens.title for lens in progress.lenses(view) if source.line_of(lens.offset) == line)
    if promised and promised[0] not in titles:
        return

    def note(answer: object) -> None:
        if not (isinstance(answer, dict) and answer.get("applied")):
            document.awaits_phase_at = None

    if edits := progress.add_next(view, source.line_end(document.positions.offset(max(line, 0), 0))):
        document.awaits_phase_at = document.version
        params = {"label": "Add the next phase", "edit": _edit(ls, document, edits)}
        ls.workspace_apply_edit(ls.wire.as_type(params, types.ApplyWorkspaceEditParams), note)


def templates(ls: Session, params: Any) -> list[Json]:
    """`thoughtlint/templates`: what a new artifact can start from."""

    uri = params.get("uri") if isinstance(params, dict) else None
    path = path_of(uri) if isinstance(uri, str) else None
    if path and os.path.isdir(path):
        path = os.path.join(path, "untitled")  # So that the folder's own config applies.
    own = ls.configuration.resolve(path, Projects(tolerant=True)).settings.grammars
    return [
        {
            "protocol": grammar.name,
            "name": template.name,
            "title": template.title,
            "help": template.help,
            "language": format.value,
            "snippet": to_snippet(template.text() + "\n"),
        }
        for grammar in (*own, *builtins())
        for format in ([Format.JSONL] if grammar.marker == "record" else [Format.MARKDOWN, Format.YAML])
        for template in protocol_for(grammar).templates(format)
        if template.whole
    ]

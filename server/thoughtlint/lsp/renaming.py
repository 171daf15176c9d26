"""Renaming an ID in every file of its run."""

from lsprotocol import types

from thoughtlint.ide.ids import mention_at
from thoughtlint.ide.rename import CannotRename, item_to_rename, rename
from thoughtlint.lsp import convert
from thoughtlint.lsp.convert import Json
from thoughtlint.lsp.documents import OpenDocument
from thoughtlint.lsp.elsewhere import files_around
from thoughtlint.lsp.session import Session
from thoughtlint.lsp.transport import Refusal
from thoughtlint.lsp.viewing import on_document


def _refusal(why: object) -> Refusal:
    return Refusal(types.LSPErrorCodes.RequestFailed, str(why))


@on_document
def prepare(ls: Session, document: OpenDocument, params: types.PrepareRenameParams) -> Json | Refusal | None:
    if (mention := mention_at(document.report, document.offset(params.position))) is None:
        return None  # Another server may know what stands there.
    try:
        _, item = item_to_rename(mention)
    except CannotRename as error:
        return _refusal(error)
    return {
        "range": convert.range_of(document.positions, mention.span.start, mention.span.end),
        "placeholder": item.name,
    }


@on_document
def rename_id(ls: Session, document: OpenDocument, params: types.RenameParams) -> Json | Refusal | None:
    if (mention := mention_at(document.report, document.offset(params.position))) is None:
        return None
    try:
        renamed = rename(document.checker, document.report, mention, params.new_name)
    except CannotRename as error:
        return _refusal(error)
    if renamed.note:
        ls.window_show_message(types.ShowMessageParams(types.MessageType.Info, f"thoughtlint: {renamed.note}"))
    files = files_around(document, ls.documents.values())
    return convert.workspace_edit([(files[file.elsewhere], edits) for file, edits in renamed.edits.items()], ls.client)

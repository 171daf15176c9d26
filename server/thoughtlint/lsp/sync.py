"""Notifications: documents, folders and settings as they change."""

from typing import Any

from lsprotocol import types

from thoughtlint.lsp.documents import RESULT_IDS, OpenDocument
from thoughtlint.lsp.session import Session

SECTION = "thoughtlint"


def did_open(ls: Session, params: types.DidOpenTextDocumentParams) -> None:
    document = OpenDocument(params.text_document, ls.encoding, ls.configuration, ls.client)
    ls.documents[document.uri] = document
    ls.note_change(document)


def did_change(ls: Session, params: types.DidChangeTextDocumentParams) -> None:
    if document := ls.documents.get(params.text_document.uri):
        document.apply(params.content_changes, params.text_document.version)
        ls.note_change(document)


def did_close(ls: Session, params: types.DidCloseTextDocumentParams) -> None:
    if document := ls.documents.pop(params.text_document.uri, None):
        if document.uri in ls.shown:
            ls.shown[document.uri] = next(RESULT_IDS)
        document.close()
        ls.note_change(document)


def files_changed(ls: Session, params: Any) -> None:
    """The file may be a config, a grammar, or the spec that a document names."""
    ls.catch_up()


def shut_down(ls: Session, params: None) -> None:
    ls.documents.clear()
    ls.unpublished.clear()


def folders_changed(ls: Session, params: types.DidChangeWorkspaceFoldersParams) -> None:
    event = params.event
    ls.configuration.change_folders((folder.uri for folder in event.added), (folder.uri for folder in event.removed))
    ask_for_settings(ls)
    ls.catch_up(changed=True)


def initialized(ls: Session, params: types.InitializedParams) -> None:
    if ls.client.registers_settings:
        wish = types.Registration("settings", types.WORKSPACE_DID_CHANGE_CONFIGURATION, {"section": SECTION})
        ls.client_register_capability(types.RegistrationParams([wish]))
    ask_for_settings(ls)


def take_settings(ls: Session, settings: object) -> None:
    """Those that a client pushes, with or without our section around them."""
    if isinstance(settings, dict) and ls.configuration.set_editor_settings("", settings.get(SECTION, settings)):
        ls.catch_up(changed=True)


def settings_changed(ls: Session, params: types.DidChangeConfigurationParams) -> None:
    take_settings(ls, params.settings)
    ask_for_settings(ls)


def ask_for_settings(ls: Session) -> None:
    scopes: dict[str | None, str] = {None: ""}
    scopes.update(ls.configuration.folders.items())

    def take(answers: object) -> None:
        version = ls.configuration.version
        for folder, answer in zip(scopes.values(), answers if isinstance(answers, list) else (), strict=False):
            if answer is not None:
                ls.configuration.set_editor_settings(folder, answer)
        if ls.configuration.version != version:
            ls.catch_up(changed=True)

    if ls.client.gives_settings:
        ls.workspace_configuration(
            types.ConfigurationParams([types.ConfigurationItem(uri, SECTION) for uri in scopes]), take
        )

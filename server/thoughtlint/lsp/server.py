"""Which features the server offers, and its main loop."""

from __future__ import annotations

import logging
import os
import sys
from collections.abc import Callable
from typing import Any

from lsprotocol import types

from thoughtlint.lsp import convert, editing, overviews, renaming, sync, viewing
from thoughtlint.lsp.capabilities import ClientCapabilities
from thoughtlint.lsp.framing import Output
from thoughtlint.lsp.inbox import Inbox
from thoughtlint.lsp.jobs import TURN_SECONDS
from thoughtlint.lsp.session import Session
from thoughtlint.lsp.transport import log
from thoughtlint.lsp.workspace import Index

# How long the server waits in silence before it looks at the configs and at its client.
_IDLE_SECONDS = 0.5
# How long before it tries fixes, which an editor asks for soon after the typing stops.
_PAUSE_SECONDS = 0.03


def initialize(ls: Session, params: types.InitializeParams) -> None:
    client = ls.client = ClientCapabilities(params.capabilities, params.client_info.name if params.client_info else "")
    encoding = ls.workspace.position_encoding or "utf-16"
    ls.encoding = str(getattr(encoding, "value", encoding))
    ls.configuration.change_folders(list(ls.workspace.folders) or filter(None, [ls.workspace.root_uri]))
    options = params.initialization_options
    if isinstance(options, dict):
        ls.configuration.set_editor_settings("", options.get(sync.SECTION, options))
    index = Index(ls)

    def offer(method: str, handler: Callable[..., Any], options: object = None, *, when: bool = True) -> None:
        if when:
            ls.feature(method, options)(handler)

    offer(types.INITIALIZED, sync.initialized)
    offer(types.SHUTDOWN, sync.shut_down)
    offer(types.TEXT_DOCUMENT_DID_OPEN, sync.did_open)
    offer(types.TEXT_DOCUMENT_DID_CHANGE, sync.did_change)
    offer(types.TEXT_DOCUMENT_DID_CLOSE, sync.did_close)
    offer(types.TEXT_DOCUMENT_DID_SAVE, sync.files_changed)
    offer(types.WORKSPACE_DID_CHANGE_WATCHED_FILES, sync.files_changed)
    offer(types.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS, sync.folders_changed)
    offer(types.WORKSPACE_DID_CHANGE_CONFIGURATION, sync.settings_changed)

    pulling = types.DiagnosticOptions(
        inter_file_dependencies=False, workspace_diagnostics=True, identifier=convert.SOURCE
    )
    offer(types.TEXT_DOCUMENT_DIAGNOSTIC, lambda params: index.pulled(params), pulling, when=client.pulls_diagnostics)
    offer(types.WORKSPACE_DIAGNOSTIC, lambda params: index.diagnostics(params), when=client.pulls_diagnostics)
    offer(types.WORKSPACE_SYMBOL, lambda params: index.symbols(params))

    offer(types.TEXT_DOCUMENT_COMPLETION, editing.completion, types.CompletionOptions(editing.TRIGGERS))
    kinds = types.CodeActionOptions([*editing.KINDS.values(), editing.FIX_ALL], resolve_provider=client.resolves_edits)
    offer(types.TEXT_DOCUMENT_CODE_ACTION, editing.code_actions, kinds, when=client.action_literals)
    offer(types.CODE_ACTION_RESOLVE, editing.resolve_action, when=client.action_literals and client.resolves_edits)
    offer(types.TEXT_DOCUMENT_CODE_LENS, overviews.code_lenses, when=client.code_lens)
    offer(types.TEXT_DOCUMENT_RENAME, renaming.rename_id)
    offer(types.TEXT_DOCUMENT_PREPARE_RENAME, renaming.prepare)
    if client.applies_edits:
        ls.command(editing.ADD_NEXT)(editing.add_next)

    offer(types.TEXT_DOCUMENT_HOVER, viewing.hover_text)
    offer(types.TEXT_DOCUMENT_DOCUMENT_SYMBOL, overviews.symbols)
    offer(types.TEXT_DOCUMENT_FOLDING_RANGE, overviews.folds)
    offer(types.TEXT_DOCUMENT_DEFINITION, viewing.definitions)
    offer(types.TEXT_DOCUMENT_REFERENCES, viewing.references)
    offer(types.TEXT_DOCUMENT_DOCUMENT_HIGHLIGHT, viewing.highlights)
    offer(types.TEXT_DOCUMENT_INLAY_HINT, overviews.inlay_hints, when=client.inlay_hints)
    if client.semantic_tokens:
        offer(types.TEXT_DOCUMENT_SEMANTIC_TOKENS_FULL, overviews.semantic_tokens, convert.LEGEND)
        offer(types.TEXT_DOCUMENT_SEMANTIC_TOKENS_RANGE, overviews.semantic_tokens_in_range, convert.LEGEND)
    offer("thoughtlint/status", viewing.status)
    offer("thoughtlint/templates", editing.templates)


def _is_alive(process: int | None) -> bool:
    if not process:
        return False
    if os.name != "posix":
        return True  # There, signal 0 would end it. The closing of our input is the sign instead.
    try:
        os.kill(process, 0)
    except PermissionError:
        return True
    except (OSError, OverflowError):
        return False
    return True


class _Loop:
    def __init__(self, session: Session, inbox: Inbox) -> None:
        self.session = session
        self.inbox = inbox
        # From inside a container the client's process is never visible, and that is not its end.
        self._client_was_seen = False

    def turn(self) -> None:
        session, inbox, wire = self.session, self.inbox, self.session.wire
        patience = _PAUSE_SECONDS if session.at_hand or session.is_behind else _IDLE_SECONDS
        if inbox.wait(0 if wire.is_busy else patience):
            wire.receive(inbox.take(), inbox.cancelled)
            self._client_was_seen = self._client_was_seen or _is_alive(session.process_id)
        else:
            if not wire.is_busy:
                self._look_around()
                while session.at_hand and not inbox.wait():
                    session.use_a_pause()
            wire.work_a_little()
        if session.unpublished and not inbox.holds_edit():
            session.publish()
        if session.configuration.faults.unmarked and not session.unpublished:
            session.mark_faults()
            session.publish()

    def _look_around(self) -> None:
        if self._client_was_seen and not _is_alive(self.session.process_id):
            raise SystemExit(1)
        self.session.catch_up()


def serve() -> int:
    logging.basicConfig(stream=sys.stderr, level=logging.WARNING, format="%(asctime)s %(levelname)s %(message)s")
    sys.setswitchinterval(TURN_SECONDS)  # Or the thread that reads would wait 5 ms for a job to let it run.
    session = Session()
    session.feature(types.INITIALIZE)(initialize)
    # Streams of our own: pygls closes its output, and Python cannot close sys.stdin while a thread reads it.
    session.protocol.set_writer(Output(open(sys.stdout.fileno(), "wb", closefd=False)))  # noqa: SIM115
    loop = _Loop(session, Inbox(open(sys.stdin.fileno(), "rb", closefd=False)))  # noqa: SIM115
    while True:
        try:
            loop.turn()
        except SystemExit as exit:
            return int(exit.code or 0)
        except Exception:
            log.exception("The server failed, and goes on")

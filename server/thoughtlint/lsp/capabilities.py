"""What the client can do."""

from functools import reduce
from typing import Any

from lsprotocol import types

_INDENT = types.InsertTextMode.AdjustIndentation
_MARKUP_KINDS = ("markdown", "plaintext")
# Neovim 0.11 and 0.12 do not pull again when they are asked to, and would keep findings that a config has ended.
_PUSHED_TO = ("neovim",)
_COMPLETE_WHEN_ASKED = ("neovim", "eglot")
_COMPLETE_PROSE_BY_THEMSELVES = ("helix",)


class ClientCapabilities:
    def __init__(self, client: types.ClientCapabilities | None = None, name: str = "") -> None:
        def has(path: str) -> Any:
            return reduce(lambda holder, name: getattr(holder, name, None), path.split("."), client)

        def knows(path: str) -> bool:
            return has(path) is not None

        self.name = name.lower()
        self.pulls_diagnostics = knows("text_document.diagnostic") and self.name not in _PUSHED_TO
        diagnostics = "text_document.diagnostic" if self.pulls_diagnostics else "text_document.publish_diagnostics"
        self.related_information = bool(
            has(f"{diagnostics}.related_information") or has("text_document.publish_diagnostics.related_information")
        )
        item = "text_document.completion.completion_item"
        self.snippets = bool(has(f"{item}.snippet_support"))
        self.preselect = bool(has(f"{item}.preselect_support"))
        self.documentation_kinds = knows(f"{item}.documentation_format")
        self.can_indent = _INDENT in (has(f"{item}.insert_text_mode_support.value_set") or ())
        self.indents_unasked = has("text_document.completion.insert_text_mode") == _INDENT
        self.preferred_actions = bool(has("text_document.code_action.is_preferred_support"))
        self.action_literals = knows("text_document.code_action.code_action_literal_support")
        self.resolves_edits = bool(has("text_document.code_action.data_support")) and "edit" in (
            has("text_document.code_action.resolve_support.properties") or ()
        )
        self.versioned_edits = bool(has("workspace.workspace_edit.document_changes"))
        self.applies_edits = bool(has("workspace.apply_edit"))
        hover_kinds = [kind for kind in has("text_document.hover.content_format") or () if kind in _MARKUP_KINDS]
        self.markdown_hover = hover_kinds[:1] == ["markdown"]  # They stand in order of preference.
        self.symbol_trees = bool(has("text_document.document_symbol.hierarchical_document_symbol_support"))
        self.most_folds: int | None = has("text_document.folding_range.range_limit")
        self.inlay_hints = knows("text_document.inlay_hint")
        self.code_lens = knows("text_document.code_lens")
        self.semantic_tokens = knows("text_document.semantic_tokens")
        self.gives_settings = bool(has("workspace.configuration"))
        self.registers_settings = bool(has("workspace.did_change_configuration.dynamic_registration"))
        self.refreshes = [
            method
            for method, path, used in (
                (types.WORKSPACE_DIAGNOSTIC_REFRESH, "diagnostics", self.pulls_diagnostics),
                (types.WORKSPACE_FOLDING_RANGE_REFRESH, "folding_range", True),
                (types.WORKSPACE_CODE_LENS_REFRESH, "code_lens", self.code_lens),
                (types.WORKSPACE_INLAY_HINT_REFRESH, "inlay_hint", self.inlay_hints),
                (types.WORKSPACE_SEMANTIC_TOKENS_REFRESH, "semantic_tokens", self.semantic_tokens),
            )
            if used and has(f"workspace.{path}.refresh_support")
        ]

    def completes_by_itself(self, language: str) -> bool:
        """Under its default settings. Most editors do, as VS Code does, in all but Markdown."""
        if language == "markdown":
            return self.name in _COMPLETE_PROSE_BY_THEMSELVES
        return self.name not in _COMPLETE_WHEN_ASKED

"""The formats, in the order in which they are asked."""

from thoughtlint.transcripts.formats import atif, claude_code, codex, codex_exec, gemini, messages, otel

FORMATS = (
    claude_code.FORMAT,
    codex.FORMAT,
    codex_exec.FORMAT,
    gemini.FORMAT,
    atif.FORMAT,
    otel.FORMAT,
    messages.FORMAT,
)

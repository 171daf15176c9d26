"""Which syntax a file is in."""

from enum import Enum


class Format(Enum):
    MARKDOWN = "markdown"
    YAML = "yaml"
    JSON = "json"
    JSONL = "jsonl"


_BY_EXTENSION = {
    **dict.fromkeys(["md", "markdown", "mdx", "txt", "log"], Format.MARKDOWN),
    **dict.fromkeys(["yaml", "yml"], Format.YAML),
    **dict.fromkeys(["jsonl", "ndjson"], Format.JSONL),
    "json": Format.JSON,
}
_BY_LANGUAGE = {
    **dict.fromkeys(["markdown", "gfm", "plaintext", "text", "log"], Format.MARKDOWN),
    **dict.fromkeys(["jsonl", "jsonlines"], Format.JSONL),
    "yaml": Format.YAML,
    "json": Format.JSON,
}


def format_of(name: str, language: str = "") -> Format | None:
    """By the extension of a file's name or path, else by the editor's language."""
    _, dot, extension = name.rpartition(".")
    return (_BY_EXTENSION.get(extension.lower()) if dot else None) or _BY_LANGUAGE.get(language.lower())


def has_extension(name: str) -> bool:
    """What follows the last dot of `2026.01.02` or `0001.use-postgres` is none."""
    _, dot, ending = name.rpartition(".")
    return bool(dot) and ending.isalnum() and not ending.isdigit()

"""Text that is safe to print."""

from thoughtlint.text.patterns import lazy

# Control characters, those that reorder text on the screen, and those that UTF-8 or XML cannot hold.
_UNPRINTABLE = lazy("[\x00-\x08\x0a-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
_STAND_IN = "\ufffd"


def printable(text: str) -> str:
    """One line in which nothing from a document can drive a terminal or a CI job. Each character keeps its column."""
    return _without_commands(without_controls(text))


def without_controls(text: str) -> str:
    return text if text.isprintable() else _UNPRINTABLE.sub(_STAND_IN, text)


def _without_commands(line: str) -> str:
    """GitHub's runner obeys `::name::` at the start of a line, and `##[name]` anywhere in one."""
    if line.lstrip().startswith("::") and line.count("::") > 1:
        line = line.replace(":", _STAND_IN, 1)
    return line.replace("##[", f"#{_STAND_IN}[")

"""Files that quote protocols without following them: agent instructions and templates."""

from collections.abc import Collection

from thoughtlint.text.patterns import lazy

_INSTRUCTION_FILES = ("skill.md", "agents.md", "claude.md")
# `plan-template.md`, `plan.template.v2.md` and `template-adr.md`, but not `email-template-choice.md`.
_TEMPLATE_NAME = lazy(
    r"templates?(?:[\W_]*+v?\d++|[\W_]++(?:[a-z]{2}|bare|blank|minimal|short|long|full|simple|draft)(?![a-z]))*+[\W_]*$"
    r"|^[\W\d_]*+(?:template[\W_]+[^\W_]+$|m?adr[\W_]template)"
)
# A record's number or date, as in `0007-use-a-template.md`. Templates take 0000.
_NUMBERED_NAME = lazy(r"(?:[a-z]{2,4}[-_]?)?0*[1-9]\d*[-_ ]")


def quotes_protocols(name: str, front_matter_keys: Collection[str]) -> bool:
    name = name.lower()
    if name in _INSTRUCTION_FILES or ("name" in front_matter_keys and "description" in front_matter_keys):
        return True
    stem = name.rpartition(".")[0] or name
    return "template" in stem and bool(_TEMPLATE_NAME.search(stem)) and not _NUMBERED_NAME.match(stem)

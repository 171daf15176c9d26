"""What was checked, and what was kept out of the report."""

import shlex
from collections.abc import Mapping, Sequence

from thoughtlint import __version__
from thoughtlint.text.tuples import NamedTuple
from thoughtlint.text.words import counted


class Scope(NamedTuple):
    folder: str = ""
    paths: Sequence[str] = ()
    flags: Sequence[str] = ()
    configs: Sequence[str] = ()
    silenced: Mapping[str, Mapping[str, int]] = {}  # The number of findings, by what hides them and by their rule.
    rules_off: Sequence[str] = ()  # In a config.
    files_off: Sequence[str] = ()  # Declared as `none`.
    without_reasoning: Sequence[str] = ()  # Files that were given by name.
    notices: Sequence[str] = ()
    version: str = __version__

    @property
    def facts(self) -> dict[str, str]:
        """In words, by their labels."""
        facts = {
            "folder": self.folder,
            "paths": shlex.join(self.paths),
            "version": self.version,
            "flags": shlex.join(self.flags) or "none",
            "config": ", ".join(self.configs) or "none",
            **{f"silenced by {cause}": _by_rule(rules) for cause, rules in self.silenced.items()},
            "rules turned off": ", ".join(self.rules_off),
            "files turned off": ", ".join(self.files_off),
            "no reasoning recognised in": ", ".join(self.without_reasoning),
            "notices": " ".join(self.notices),
        }
        return {label: text for label, text in facts.items() if text}


def _by_rule(rules: Mapping[str, int]) -> str:
    each = ", ".join(f"{rule} ({count})" for rule, count in sorted(rules.items(), key=lambda pair: (-pair[1], pair[0])))
    return f"{counted(sum(rules.values()), 'finding')}: {each}"

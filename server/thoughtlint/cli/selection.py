"""`--select` and `--ignore`, as levels."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from thoughtlint.protocols.registry import all_rules
from thoughtlint.settings.config import ConfigError, unknown_rule
from thoughtlint.settings.model import Level

# Without these, a file that was never checked would pass for a clean one.
NOT_CHECKED_RULES = ("syntax-error", "limit-exceeded", "internal-error")


def rule_names(flag: str, values: Sequence[str] | None) -> frozenset[str]:
    """A flag may come several times, each with names between commas."""
    names = [name for value in values or () for name in value.replace(",", " ").split()]
    if values and not names:
        raise ConfigError(f"{flag} needs a rule. `thoughtlint explain` lists them.")
    for name in names:
        if name not in all_rules():
            raise ConfigError(f"{flag}: {unknown_rule(name, all_rules())}")
    return frozenset(names)


def narrowed(levels: Mapping[str, Level], select: frozenset[str], ignore: frozenset[str]) -> Mapping[str, Level]:
    """A selected rule runs even if the config, or its own default, has it off."""
    if not select and not ignore:
        return levels
    chosen = dict(levels)
    for name, rule in all_rules().items() if select else ():
        if name not in select and name not in NOT_CHECKED_RULES:
            chosen[name] = Level.OFF
        elif name in select and chosen.get(name, rule.level) is Level.OFF:
            chosen[name] = Level.INFO if rule.level is Level.OFF else rule.level
    return chosen | dict.fromkeys(ignore - {"internal-error"}, Level.OFF)

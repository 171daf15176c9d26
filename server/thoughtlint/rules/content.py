"""Where `schema` finds this name."""

from thoughtlint.rules.fields import placeholder_finding as placeholder_finding

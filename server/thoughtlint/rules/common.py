"""The rules that serve every grammar, in any format."""

from thoughtlint.rules import blocks, citations, coverage, fields, files, ids, item_fields, lists, references, structure
from thoughtlint.rules.base import rules_in

COMMON_RULES = rules_in(structure, fields, item_fields, lists, references, coverage, blocks, files, ids, citations)

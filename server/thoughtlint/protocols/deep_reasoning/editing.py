"""Completion of skip reasons, ledger codes and the escalation."""

import re
from collections.abc import Sequence

from thoughtlint.grammar.model import FieldSpec
from thoughtlint.model.run import Run
from thoughtlint.model.suggestion import Suggestion, line_above, spaced, value_suggestions
from thoughtlint.protocols.deep_reasoning.numbers import numbers_of
from thoughtlint.protocols.editing import Editing
from thoughtlint.text.patterns import lazy
from thoughtlint.text.source import Source

_SKIP_REASON = lazy(r"phases? skipped(?P<phase>.*)reason:[*\s]*(?P<typed>[\w-]*)$", re.I)
_LEDGER_START = lazy(r"\s*(?:[-*+] )?(?P<typed>[A-Z]{0,3})")
_LEDGER_CONTEXT = lazy(r"ledger\W*$|^\W*[A-Z]{2,4} \| ", re.I)


class DeepEditing(Editing):
    def suggestions(self, run: Run, source: Source, offset: int) -> list[Suggestion]:
        before, terms = source.before(offset), self.grammar.terms
        if match := _SKIP_REASON.search(before):
            reasons = numbers_of(self.grammar).skip_reasons.items()
            allowed = [reason for reason, only in reasons if not only or any(name in match["phase"] for name in only)]
            return spaced(value_suggestions(allowed, match["typed"], offset), before)
        if (match := _LEDGER_START.fullmatch(before)) and _LEDGER_CONTEXT.search(line_above(source, offset)[:200]):
            codes = value_suggestions(terms, match["typed"], offset, terms)
            return [code._replace(text=f"{code.text} | [TODO: what the call found]") for code in codes]
        return []

    def field_values(self, spec: FieldSpec) -> Sequence[str]:
        return ("none", "T1→T2: [TODO: the reason]") if spec.name == "Escalation" else ()


EDITING = DeepEditing

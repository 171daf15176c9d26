"""A decision record, whose options may follow its outcome."""

from collections.abc import Iterable
from functools import cached_property

from thoughtlint.grammar.model import PhaseSpec
from thoughtlint.model.items import ItemList
from thoughtlint.model.run import Phase, Run
from thoughtlint.protocols.madr.headings import (
    OPTIONS,
    OUTCOME,
)
from thoughtlint.protocols.madr.outcome import CHOICE
from thoughtlint.reading.body.choices import name_in
from thoughtlint.text.words import mentions, name_key


class DecisionRecord(Run):
    """Its options may follow its outcome."""

    @cached_property
    def _late_options(self) -> list[Phase]:
        options, outcome = self.first(OPTIONS), self.first(OUTCOME)
        is_late = outcome and self.names.count(OPTIONS) == 1 and self.names.index(OPTIONS) > self.names.index(OUTCOME)
        return [options] if options and is_late else []

    @property
    def set_aside(self) -> Iterable[Phase]:
        return self._late_options

    @property
    def choice_as_only_alternative(self) -> tuple[Phase, ItemList] | None:
        """A list of alternatives is counted with the choice, unless the choice is all that it holds."""
        options, outcome = self.first(OPTIONS), self.first(OUTCOME)
        if not options or not outcome or CHOICE not in outcome.fields or not lists_the_others(options):
            return None
        chosen = name_key(name_in(outcome.fields[CHOICE]))
        for found in options.lists.values():
            if found.most == found.spec.at_least == 2 and [name_key(item.title) for item in found.items] == [chosen]:
                return options, found
        return None

    @cached_property
    def required(self) -> frozenset[PhaseSpec]:
        return super().required - {phase.spec for phase in self._late_options}


def lists_the_others(phase: Phase) -> bool:
    """Under `Alternatives`, the option that was chosen need not stand."""
    return phase.spec.name == OPTIONS and mentions(phase.name.text, phase.grammar.words["others"])

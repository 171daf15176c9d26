"""Completion in a chain file and a chain report, and the report's lens."""

from thoughtlint.model.subject import Subject
from thoughtlint.model.suggestion import Suggestion, SuggestionKind, begins, spaced, value_suggestions
from thoughtlint.protocols.editing import Editing, Typed
from thoughtlint.protocols.reasoning_chain.numbers import numbers_of
from thoughtlint.protocols.reasoning_chain.report_templates import STAGES, VALUES, branches_of, title_of
from thoughtlint.protocols.reasoning_chain.report_views import ChainReport
from thoughtlint.protocols.reasoning_chain.writers import NewStage
from thoughtlint.text.edit import Edit
from thoughtlint.text.patterns import lazy
from thoughtlint.text.source import Source
from thoughtlint.text.words import name_key

_LABELLED = lazy(r"(?P<label>[^:|]{1,60}|\s*\|[^:|]{1,60})[:|][*_` ]*+(?P<typed>[\w -]*)")
_NUMBERING = lazy(r"(?i)^(?:(?:stage|step)\b ?\d*|s?\d+)(?:(?<=\d)[a-z]\b)?\W*")


class ChainEditing(Editing):
    def data_values(self, key: str) -> list[str]:
        """A chain's names and signs are in its grammar, not its schema."""
        if key == "protocol":
            return list(self.grammar.terms)
        return list(numbers_of(self.grammar).chains) if key == "name" else []

    def values(self, subject: Subject, source: Source, offset: int) -> list[Suggestion]:
        before = source.before(offset)
        if not isinstance(subject, ChainReport) or (match := _LABELLED.fullmatch(before)) is None:
            return []
        choices = {**VALUES, **dict.fromkeys(self.grammar.words["chain"], tuple(self.data_values("name")))}
        values = next((values for name, values in choices.items() if name_key(name) == name_key(match["label"])), ())
        return spaced(value_suggestions(values, match["typed"], offset), before)

    def parts(self, subject: Subject, source: Source, offset: int, typed: Typed) -> list[Suggestion]:
        if not isinstance(subject, ChainReport):
            return []
        place = sum(stage.extent.start < source.line_start(offset) for stage in subject.stages)
        due = next((stage for stage in subject.due if stage.place == place), next(iter(subject.due), None))
        due_sign = branches_of(due.sign)[0] if due else ""
        signs = [sign for sign in STAGES if self._is_asked_for(sign, typed.name)]
        stages = [due._replace(place=place) if due and sign == due_sign else NewStage(place, sign) for sign in signs]
        texts = subject.writer.snippets(stages, source) if stages else []
        kind = SuggestionKind.TEMPLATE
        return [
            Suggestion(title_of(self.grammar, sign), text, offset, offset, kind, STAGES[sign].help, sign == due_sign)
            for sign, text in zip(signs, texts, strict=True)
        ]

    def _is_asked_for(self, sign: str, typed: str) -> bool:
        """`Stage 3` may become any stage."""
        name = _NUMBERING.sub("", typed)
        return begins(name, title_of(self.grammar, sign), sign)

    def add_next(self, subject: Subject, source: Source) -> list[Edit]:
        return subject.writer.insert_stages(subject.due[:1], source) if isinstance(subject, ChainReport) else []


EDITING = ChainEditing

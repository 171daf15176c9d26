"""Completing a thought's type and heading, and changing it between its inline and its structured form."""

from collections.abc import Mapping, Sequence

from thoughtlint.model.header import Naming, Passage, Role
from thoughtlint.model.run import Phase, Run
from thoughtlint.protocols.editing import TYPED_HEADING, Editing, Rewrite, Typed
from thoughtlint.protocols.registry import protocol_for
from thoughtlint.syntax.line import Kind
from thoughtlint.text.edit import Edit
from thoughtlint.text.source import Source
from thoughtlint.text.words import name_key, words
from thoughtlint.writing.catalogue import Template

_MODELS = 200  # So many thoughts are looked at for the level of the run's headings.
_USUAL_LEVEL = 3


class ThoughtEditing(Editing):
    def tags(self, key: str) -> Mapping[str, str]:
        if key in map(name_key, self.grammar.words["thought"]):
            return {spec.title: spec.help for spec in self.grammar.phases.values()}
        return super().tags(key)

    def own_marker(self, typed: str, *, in_use: bool) -> Typed | None:
        """`### Thought:`"""
        if (heading := TYPED_HEADING.fullmatch(typed)) is None:
            return None
        word = self.grammar.words["thought"][0].lower()
        label, _, name = heading[2].partition(":")
        if label.strip().lower() == word or (in_use and word.startswith(label.lower())):
            return Typed(name, is_marker=True, is_only_ours=":" in typed, lead=heading[1])
        return None

    def respelt(self, template: Template, typed: Typed, run: Run | None) -> str:
        first = run.phases[0].passage if run else None
        if not typed.lead or (template.spec and first and first.header.role is Role.HEADING):
            return ""
        specs = [template.spec] if template.spec else [due.spec for due in protocol_for(self.grammar).new_run()]
        word = self.grammar.words["thought"][0]
        return "\n\n".join(f"{typed.lead} {word}: {spec.title}\n{spec.template}" for spec in specs)

    def rewrites(self, phase: Phase, source: Source, offset: int) -> Sequence[Rewrite]:
        is_on_header = source.line_of(offset) == source.line_of(phase.header.start)
        if phase.passage is None or phase.naming is not Naming.KNOWN or not is_on_header:
            return ()
        rewrite_with = _inline if phase.passage.header.role is Role.HEADING else _under_heading
        rewrite = rewrite_with(source, phase, phase.passage)
        # A subtitle, a number, a tag or a comment is the author's text, and must not be lost.
        replaced = source.text[rewrite.edit.start : rewrite.edit.end]
        of_the_form = " ".join([phase.name.text, *self.grammar.words["thought"]])
        return [rewrite] if set(words(replaced)) <= set(words(of_the_form)) else ()


def _inline(source: Source, thought: Phase, passage: Passage) -> Rewrite:
    heading, body = passage.header.line, passage.lines
    last_of_heading = heading
    if heading.level and body and "#" not in heading.raw[:4]:
        last_of_heading, *body = body  # Its underline.
    first = next((line for line in body if line.raw), None)
    if first and first.kind is Kind.TEXT and not first.bullet and not first.margin:
        edit = Edit(heading.whole.start, first.whole.start, f"{thought.spec.title}: ")
    else:
        edit = Edit(heading.whole.start, last_of_heading.whole.end, f"{thought.spec.title}:")
    return Rewrite("Write this thought inline", edit)


def _under_heading(source: Source, thought: Phase, passage: Passage) -> Rewrite:
    headers = (phase.passage.header for phase in thought.run.phases[:_MODELS] if phase.passage)
    level = next((header.line.level for header in headers if header.line.level), _USUAL_LEVEL)
    heading = f"{'#' * level} {thought.grammar.words['thought'][0]}: {thought.spec.title}"
    rest = source.text[thought.header.end : source.line_end(thought.header.end)]
    end = thought.header.end + len(rest) - len(rest.lstrip())
    text = heading + source.newline if rest.strip() else heading
    return Rewrite("Write this thought under a heading", Edit(passage.header.line.whole.start, end, text))


EDITING = ThoughtEditing

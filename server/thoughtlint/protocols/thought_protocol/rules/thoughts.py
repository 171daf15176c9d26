"""Typed thoughts, one at a time: the label and the wording."""

from collections.abc import Iterator

from thoughtlint.grammar.model import UNKNOWN
from thoughtlint.model.findings import Finding, Fix, Trait
from thoughtlint.model.header import Naming
from thoughtlint.model.run import Phase
from thoughtlint.protocols.thought_protocol.run import EXCEPTION, EXTRACTION, REASONING, RESEARCH
from thoughtlint.protocols.thought_protocol.wording import change_reported
from thoughtlint.reading.body.placeholders import TODO
from thoughtlint.rules.base import replacing, rule
from thoughtlint.rules.fields import filling
from thoughtlint.rules.structure import correction
from thoughtlint.settings.model import Level
from thoughtlint.syntax.line import Kind
from thoughtlint.text.edit import insert
from thoughtlint.text.values import starts_with_any
from thoughtlint.text.words import excerpt, is_english, listed, mentions, sentences
from thoughtlint.writing.drafts import todo
from thoughtlint.writing.writers import writer


@rule("thought-type-unknown", Level.ERROR, Trait.SPECIFIC)
def thought_type_unknown(thought: Phase) -> Iterator[Finding]:
    """A structured, tagged or logged type is none of the seven, or an inline label is a misspelling of one. A near miss
    counts as that type.

    Bad:

    ```markdown
    Goal: I need to find why the build fails.
    Extracton: From the log, the linker lacks libz.
    Progress: So far I have read the log.
    Synthesis: Install libz on the runner.
    ```

    Good:

    ```markdown
    Goal: I need to find why the build fails.
    Extraction: From the log, the linker lacks libz.
    Progress: So far I have read the log.
    Synthesis: Install libz on the runner.
    ```

    A real word, such as `Goals:` or `Execution:`, is no misspelling. The fix corrects a near miss; otherwise the editor
    offers the seven types.
    """
    name = thought.name
    if thought.naming is Naming.NEAR_MISS:
        message = f'"{name.text}" is no type of thought. Write {thought.spec.title}.'
        yield Finding(name.span, message, [correction(thought)])
    elif thought.naming is Naming.UNKNOWN:
        types = [spec.title if thought.passage else spec.name.lower() for spec in thought.grammar.phases.values()]
        message = f'"{excerpt(name.text)}" is no type of thought. Write one of {listed(types, "or")}.'
        yield Finding(name.span, message, [_retyping(thought, title) for title in types])


def _retyping(thought: Phase, name: str) -> Fix:
    title = f"Change to {name}"
    return Fix(title, lambda source: writer(thought.run, source).rename(thought, name), safe=False, whole=False)


@rule("thought-format", Level.WARNING)
def thought_format(thought: Phase) -> Iterator[Finding]:
    """A label is malformed: it has a dash or semicolon for its colon, no colon, or another type's emoji. It still
    counts as its type.

    Bad:

    ```markdown
    Goal: I need to find why the build fails.
    Extraction - From the log, the linker lacks libz.
    Synthesis: Install libz on the runner.
    ```

    Good:

    ```markdown
    Goal: I need to find why the build fails.
    Extraction: From the log, the linker lacks libz.
    Synthesis: Install libz on the runner.
    ```

    A line within a paragraph, such as `Goal – 4 minutes`, is prose. The fix rewrites the label, and is unsafe where no
    sentence follows it.
    """
    if thought.passage and (flaw := thought.passage.header.flaw):
        message = f'This {thought.spec.title} label {flaw.problem}. Write "{flaw.mended.strip()}" there.'
        fix = replacing(flaw.written.span, flaw.mended, "Rewrite the label", safe=flaw.sure)
        yield Finding(thought.header, message, [fix])


@rule("thought-empty", Level.WARNING, Trait.INCOMPLETE)
def thought_empty(thought: Phase) -> Iterator[Finding]:
    """A label has nothing after it.

    Bad:

    ```markdown
    Goal: I need to find why the build fails.
    Extraction:
    Synthesis: Install libz on the runner.
    ```

    Good:

    ```markdown
    Goal: I need to find why the build fails.
    Extraction: From the log, the linker lacks libz.
    Synthesis: Install libz on the runner.
    ```

    The fix inserts the type's sentence.
    """
    if thought.empty and thought.spec is not UNKNOWN and not _goes_on_under_heading(thought):
        title, purpose = thought.spec.title, thought.spec.help
        message = (
            f"This {title} is empty. Say {purpose[:1].lower()}{purpose[1:]}" if purpose else f"Write this {title}."
        )
        yield Finding(thought.header, message, [filling(thought, f"Insert the sentence of the {title}")])


def _goes_on_under_heading(thought: Phase) -> bool:
    """A label has no level, so a heading right below it may be its own."""
    passage = thought.passage
    if passage is None or passage.header.line.level:
        return False
    return any(line.kind not in (Kind.BLANK, Kind.HEADING, Kind.RULE) for line in passage.rest)


@rule("thought-incomplete", Level.INFO)
def thought_incomplete(thought: Phase) -> Iterator[Finding]:
    """Research, Reasoning or Exception gives no reason at all, or Extraction no source. Logged thoughts are summaries,
    and are not judged.

    Bad:

    ```markdown
    Goal: I need to find why the build fails.
    Extraction: From the log, the linker lacks libz.
    Reasoning: I will pin the image.
    Synthesis: Install libz on the runner.
    ```

    Good:

    ```markdown
    Goal: I need to find why the build fails.
    Extraction: From the log, the linker lacks libz.
    Reasoning: I should pin the image, because it changes daily.
    Synthesis: Install libz on the runner.
    ```

    Only single sentences in English are judged. The fix adds the missing clause.
    """
    name, text = thought.spec.name, thought.text
    if name not in (RESEARCH, REASONING, EXCEPTION, EXTRACTION):
        return
    if thought.passage is None or not text or thought.placeholders or thought.holds_code:
        return
    lack, clause = ("source", "from") if name == EXTRACTION else ("reason", "because")
    explains = len(sentences(text)) > 1 or any(mark in text for mark in (" - ", "—", ":", "→", "/"))
    if not explains and not mentions(text, thought.grammar.words[lack]) and is_english(text):
        last = thought.passage.last
        addition = f", {clause} {todo('the ' + lack)}"
        fix = Fix(f"Add the {lack}", lambda _: insert(last.whole.end - last.raw.endswith("."), addition))
        yield Finding(thought.header, f'This {thought.spec.title} gives no {lack}. Add "{clause} …".', [fix])


@rule("research-modifies", Level.INFO)
def research_modifies(thought: Phase) -> Iterator[Finding]:
    """Research reports changing something.

    Bad:

    ```markdown
    Goal: I need to find why the build fails.
    Research: I updated the image to see what happens.
    Extraction: From the log, the linker lacks libz.
    Synthesis: Install libz on the runner.
    ```

    Good:

    ```markdown
    Goal: I need to find why the build fails.
    Research: I need to find out what the image holds, because it changed today.
    Extraction: From the log, the linker lacks libz.
    Synthesis: Install libz on the runner.
    ```

    It goes by English phrases such as "I changed", and by a note under the thought such as "Action: edit app.py".
    """
    if thought.spec.name == RESEARCH and (change := change_reported(thought)):
        message = f'Research only looks, and this says "{change.capitalize()}". Report the change as Progress.'
        yield Finding(thought.header, message)


@rule("thought-wording", Level.OFF)
def thought_wording(thought: Phase) -> Iterator[Finding]:
    """The thought does not follow its type's sentence form. This rule is off until the config gives it a level.

    Bad:

    ```markdown
    Goal: I need to find why the build fails.
    Extraction: From the log, the linker lacks libz.
    Synthesis: Install libz on the runner.
    ```

    Good:

    ```markdown
    Goal: I need to find why the build fails.
    Extraction: From the log, the linker lacks libz.
    Synthesis: Combining all evidence, the conclusion is to install libz.
    ```

    Only the opening words are compared, and only in English.
    """
    openings, text = thought.grammar.words.get(thought.spec.name, ()), thought.text
    if openings and text and not starts_with_any(text, openings) and is_english(text):
        form = TODO.sub("…", thought.spec.template or "").removesuffix(".")
        yield Finding(thought.header, f'This {thought.spec.title} is not in its form. Write "{form}".')

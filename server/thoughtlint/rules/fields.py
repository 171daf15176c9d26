"""A phase's body and its labelled parts. These rules serve every grammar."""

from collections.abc import Iterator

from thoughtlint.grammar.model import FieldSpec
from thoughtlint.model.failures import Misdeclared
from thoughtlint.model.findings import Finding, Fix, Trait
from thoughtlint.model.items import Field
from thoughtlint.model.run import Phase
from thoughtlint.reading.body.fields import prose_without_value
from thoughtlint.reading.body.filler import is_filler
from thoughtlint.reading.body.placeholders import has_placeholder
from thoughtlint.reading.stand_ins import may_hold_field
from thoughtlint.rules.base import also, choices, replacing, rule
from thoughtlint.settings.model import Level
from thoughtlint.text.moments import moments_in
from thoughtlint.text.slips import mistyped
from thoughtlint.text.span import Value
from thoughtlint.text.values import first_number, starts_with_any
from thoughtlint.text.words import did_you_mean, excerpt, listed, name_key
from thoughtlint.writing.writers import writer

TYPE_EXAMPLES = {"date": "a date, such as 2026-03-31", "time": "a time, such as 14:05"}


def filling(phase: Phase, title: str) -> Fix:
    return Fix(title, lambda source: writer(phase.run, source).fill_body(phase))


@rule("phase-empty", Level.WARNING, Trait.SPECIFIC | Trait.INCOMPLETE)
def phase_empty(phase: Phase) -> Iterator[Finding]:
    """Nothing stands under the header. No other rule then speaks of the phase's content.

    Bad:

    ```markdown
    [THINKING]
    PHASE: DECOMPOSE
    [/THINKING]
    ```

    Good:

    ```markdown
    [THINKING]
    PHASE: DECOMPOSE
    1. Backoff
    2. Duplicates
    3. Dead letters
    [/THINKING]
    ```

    The fix inserts the body of its template.
    """
    if phase.empty and phase.spec.position >= 0:
        message = f"{phase.spec.short} is empty. {phase.spec.help or 'Write it.'}"
        yield Finding(phase.header, message, [filling(phase, f"Insert the body of {phase.spec.short}")])


@rule("field-missing", Level.WARNING, Trait.INCOMPLETE | Trait.GENERAL)
def field_missing(phase: Phase) -> Iterator[Finding]:
    """A required labelled part, row or key is absent. In YAML and JSON it is an error.

    Bad:

    ```markdown
    ## DECOMPOSE

    **Goal**: Size the disk.

    **Steps**:
    1. Measure one day — depends on: none
    2. Scale to a year — depends on: 1
    ```

    Good:

    ```markdown
    ## DECOMPOSE

    **Goal**: Size the disk.

    **Complexity**: simple

    **Steps**:
    1. Measure one day — depends on: none
    2. Scale to a year — depends on: 1
    ```

    The fix inserts it, in the style of the fields beside it.
    """
    for spec in phase.absent if phase.judged else ():
        state = "an empty" if spec.name in phase.fields else "no"
        message = f'{phase.spec.short} has {state} "{spec.title}". {how_to_fill(spec)}'
        yield Finding(phase.header, message, [_adding_field(phase, spec)], level=Level.INFO if spec.advised else None)


def how_to_fill(spec: FieldSpec) -> str:
    if spec.values:
        return f"Give one of {listed(spec.values, 'or')}."
    if spec.type and not spec.help:
        return f"Give {TYPE_EXAMPLES[spec.type]}."
    if spec.help.endswith("."):
        return f"Add it: {spec.help}"
    return f"State {spec.help}." if spec.help else "Add it."


def _adding_field(phase: Phase, spec: FieldSpec) -> Fix:
    fix = Fix(f"Insert {spec.title}", lambda source: writer(phase.run, source).add_fields(phase, [spec]))
    return fix._replace(safe=not may_hold_field(phase, spec))


@rule("value-invalid", Level.ERROR, Trait.GENERAL)
def value_invalid(phase: Phase) -> Iterator[Finding]:
    """A value is outside its set, range or format.

    Bad:

    ```markdown
    ## DECOMPOSE

    **Goal**: Size the disk.

    **Complexity**: hard

    **Steps**:
    1. Measure one day — depends on: none
    2. Scale to a year — depends on: 1
    ```

    Good:

    ```markdown
    ## DECOMPOSE

    **Goal**: Size the disk.

    **Complexity**: simple

    **Steps**:
    1. Measure one day — depends on: none
    2. Scale to a year — depends on: 1
    ```

    A remark may follow the value. The fix corrects a letter that was dropped, doubled or swapped; otherwise the editor
    offers the allowed values.
    """
    if phase.passage is None:
        return
    for field in phase.fields.values():
        if field.value not in phase.placeholders:
            yield from judge_field(field, phase)
    for spec, prose in () if phase.placeholders else prose_without_value(phase):
        wanted = f"a number from {spec.range[0]} to {spec.range[1]}" if spec.range else listed(spec.values, "or")
        yield Finding(prose.span, f'This text gives no "{spec.title}". Say {wanted} in it.')
    tag, tags = phase.values.get("tag"), phase.spec.tags
    if tag and tags and not starts_with_any(tag.text, tags):
        message = f'"{excerpt(tag.text)}" is no status. Write {listed(tags, "or")}.'
        yield Finding(tag.span, message, choices(tag.span, tags))


def judge_field(field: Field, phase: Phase, *, may_be_day: bool = False) -> Iterator[Finding]:
    """`may_be_day` lets a date stand for a time, as for what happened days before the rest of a timeline."""
    spec, value = field.spec, field.value
    if not field.exact or not value.text or has_placeholder(value.text, phase.grammar):
        return
    yield from _judge_value(spec, value)
    if not spec.type or ((spec.may_be_none or not spec.required) and is_filler(value.text)):
        return
    kinds = ("date", "time") if may_be_day and spec.type == "time" else (spec.type,)
    fitting = (
        one for one in moments_in(field.text) if any(one.has_date if k == "date" else one.has_time for k in kinds)
    )
    if (moment := next(fitting, None)) is None or not moment.exists:
        fact = f'{spec.title} is "{excerpt(value.text)}"' + (f", and there is no such {spec.type}" if moment else "")
        yield Finding(value.span, f"{fact}. Write {TYPE_EXAMPLES[spec.type]}.")


def _judge_value(spec: FieldSpec, value: Value) -> Iterator[Finding]:
    # A value of several words is plain wherever it stands: "It is a two-way door".
    names_one = any(" " in allowed and name_key(allowed) in name_key(value.text) for allowed in spec.values)
    if spec.values and not names_one and not starts_with_any(value.text, (*spec.values, *spec.synonyms)):
        near = mistyped(value.text, spec.values)
        fixes = [replacing(value.span, near)] if near else choices(value.span, spec.values)
        yield Finding(value.span, f'{spec.title} is "{excerpt(value.text)}". Write {listed(spec.values, "or")}.', fixes)
    if spec.range and ((number := first_number(value.text)) is None or not spec.range[0] <= number <= spec.range[1]):
        message = f'{spec.title} is "{excerpt(value.text)}". Give a number from {spec.range[0]} to {spec.range[1]}.'
        yield Finding(value.span, message)


def placeholder_finding(placeholder: Value, *, may_go: bool = False) -> Finding:
    text = excerpt(placeholder.text, 90)
    fact = f"{text} is still here" if text.startswith(("[", "{", "<")) else f'"{text}" only fills the place'
    return Finding(placeholder.span, f"{fact}. Replace it with the real thing{', or remove it' if may_go else ''}.")


@rule("placeholder-left", Level.WARNING, Trait.INCOMPLETE | Trait.NOT_IN_DRAFTS | Trait.ABOUT_THE_RUN)
def placeholder_left(phase: Phase) -> Iterator[Finding]:
    """`[TODO: …]` is still there, or a placeholder from the protocol's own templates, or filler in its place.

    Bad:

    ```markdown
    Goal: I need to find why the build fails.
    Extraction: From the log, the linker lacks libz.
    Synthesis: [TODO: the conclusion]
    ```

    Good:

    ```markdown
    Goal: I need to find why the build fails.
    Extraction: From the log, the linker lacks libz.
    Synthesis: Install libz on the runner.
    ```

    Fixes and snippets write placeholders, so a file cannot pass until someone does the thinking. Filler is `TBD`,
    `TODO`, `TBC`, `FIXME`, `x`, `?`, `…`, lorem ipsum or the template's own hint, as the whole text of a required item,
    field or thought. So are `None` and `N/A`, except where there may be nothing, as in an escalation or an observation.
    Code is not reported. `--draft` turns this rule off.
    """
    return map(placeholder_finding, phase.placeholders)


@also(value_invalid)
def unknown_protocol(declared: Misdeclared) -> Iterator[Finding]:
    name = excerpt(" ".join(declared.directive.names))
    advice = did_you_mean(name, declared.known) or f" Name one of {', '.join(declared.known)} or none."
    yield Finding(declared.directive.span, f'"{name}" is no protocol.{advice}')

"""What a grammar's templates write, the reader must read back. Otherwise no document could ever satisfy it."""

from collections.abc import Iterator

from thoughtlint.engine.declarations import DocumentInfo
from thoughtlint.engine.markdown_reader import MarkdownReader
from thoughtlint.grammar.builtin import builtin
from thoughtlint.grammar.format import Defect, Path
from thoughtlint.grammar.model import Grammar, PhaseSpec
from thoughtlint.model.header import Naming
from thoughtlint.model.run import DuePhase, Phase, Run
from thoughtlint.protocols.registry import protocol_for
from thoughtlint.writing.markdown import Composer


def readback_defects(grammar: Grammar) -> Iterator[Defect]:
    parent = builtin(grammar.base).raw.get("phases", {}) if grammar.base != grammar.name else {}
    for spec in grammar.phases.values() if protocol_for(grammar).marker.naming_advice else ():
        if grammar.raw["phases"][spec.name] != parent.get(spec.name):
            yield from _phase_defects(grammar, spec)


def _phase_defects(grammar: Grammar, spec: PhaseSpec) -> Iterator[Defect]:
    path: Path = ("phases", spec.name)
    phases = _read(grammar, Composer(grammar, prefill=protocol_for(grammar).prefill()).phases([DuePhase(spec)]))
    if not phases or phases[0].spec is not spec or phases[0].naming is not Naming.KNOWN:
        advice = protocol_for(grammar).marker.naming_advice
        yield Defect("value-invalid", (*path, "title"), f'"{spec.title}" cannot be read {advice}.')
    elif len(phases) > 1:
        message = f"The template of {spec.short} would start {phases[1].spec.short}. Rename the field, list or text."
        yield Defect("value-invalid", path, message, on_key=True)
    else:
        for field in phases[0].absent:
            if not field.within:
                message = (
                    f'"{field.title}" cannot be read as a label. Write at most 50 letters, with no ":", "*" or "|".'
                )
                yield Defect("value-invalid", (*path, "fields", field.name, "title"), message)


def _read(grammar: Grammar, text: str) -> list[Phase]:
    info = DocumentInfo("run.md", (grammar,), declared=grammar.name)
    runs = [subject for subject in MarkdownReader(info).read(text).subjects if isinstance(subject, Run)]
    return [phase for run in runs for phase in run.phases]

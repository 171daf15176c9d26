"""A fence or comment that is never closed takes in all that is added after it, so no fix may add anything there."""

from thoughtlint.model.run import Run
from thoughtlint.syntax.line import Kind
from thoughtlint.syntax.markdown import MarkdownDocument
from thoughtlint.text.source import Source


def is_in_open_code(run: Run, source: Source, offset: int) -> bool:
    passage = run.phases[-1].passage if run.phases else None
    if passage is None or passage.last.kind is not Kind.FENCED or offset < passage.last.whole.end:
        return False
    return ends_open(source.text[passage.header.line.whole.start : offset])


def ends_open(markdown: str) -> bool:
    probe = MarkdownDocument()
    probe.update(f"{markdown}\n\nprobe", 0)
    return probe.sections[-1].lines[-1].kind is not Kind.TEXT

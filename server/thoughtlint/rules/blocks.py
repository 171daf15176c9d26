"""The markers around a block."""

from collections.abc import Iterator
from functools import partial
from itertools import pairwise

from thoughtlint.grammar.model import UNKNOWN
from thoughtlint.model.findings import Finding, Fix
from thoughtlint.model.header import Naming, Passage, Role
from thoughtlint.model.items import Field, Item
from thoughtlint.model.run import Phase, Run
from thoughtlint.rules.base import replacing, rule
from thoughtlint.settings.model import Level
from thoughtlint.text.edit import Edit, insert
from thoughtlint.text.source import Source
from thoughtlint.writing.writers import markdown_writer


def _blocks(run: Run) -> list[tuple[Phase, Passage]]:
    return [(phase, phase.passage) for phase in run.phases if phase.passage] if run.grammar.marker == "block" else []


def _close_before_next_section(run: Run, phase: Phase, block: Passage, source: Source) -> list[Edit]:
    """A block that is never closed reads on into the next section. That is left out, if the phase has no part in it."""
    parts: list[Field | Item] = [
        *phase.fields.values(),
        *(item for found in phase.lists.values() for item in found.items),
    ]
    filled = [line for line in block.lines if line.raw]
    end = max((part.extent.end for part in parts), default=block.last.whole.end)
    ends = (last for last, line in pairwise(filled) if line.level in (1, 2) and line.whole.start > end)
    return _close(run, block._replace(last=next(ends, block.last)), source)


def _close(run: Run, block: Passage, source: Source) -> list[Edit]:
    markdown = markdown_writer(run, source)
    return markdown.insert(source.line_end(block.last.whole.end), "\n" + markdown.style.markers()[1])


@rule("block-unclosed", Level.ERROR)
def block_unclosed(run: Run) -> Iterator[Finding]:
    """A block has no closing marker before the next block or the end.

    Bad:

    ```markdown
    [THINKING]
    PHASE: DECOMPOSE
    1. Backoff
    2. Duplicates
    3. Dead letters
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

    The phases after it are still read. The fix closes it.
    """
    blocks = _blocks(run)
    for at, (phase, block) in enumerate(blocks):
        # Two phases in one block are one cause, which is reported on the second.
        is_shared = at + 1 < len(blocks) and blocks[at + 1][1].opener is None
        if block.opener is None or (block.closer.role is Role.CLOSE if block.closer else is_shared):
            continue
        fix = Fix("Close the block", partial(_close_before_next_section, run, phase, block))
        if block.closer:  # It has lost its slash.
            fix = replacing(block.closer.name.span, block.closer.name.text.replace("[", "[/", 1), fix.title)
        marker = block.opener.tag or block.opener.name
        yield Finding(marker.span, f"This block is never closed. End it with [/{run.grammar.block_name}].", [fix])


@rule("block-unopened", Level.ERROR)
def block_unopened(run: Run) -> Iterator[Finding]:
    """A closing marker, or a line that names a phase, has no opening marker. The pair gets one finding.

    Bad:

    ```markdown
    [THINKING]
    PHASE: DECOMPOSE
    1. Backoff
    2. Duplicates
    3. Dead letters
    [/THINKING]

    PHASE: REASON
    1. Backoff: a fixed delay is simpler, but floods a server that is down.
    2. Duplicates: a key is cheaper than a transaction.
    3. Dead letters: a queue expires, so use a table instead.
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

    [THINKING]
    PHASE: REASON
    1. Backoff: a fixed delay is simpler, but floods a server that is down.
    2. Duplicates: a key is cheaper than a transaction.
    3. Dead letters: a queue expires, so use a table instead.
    [/THINKING]
    ```

    Outside a block, a heading or list item such as `## Phase 2: Reason` is ordinary text. The fix opens the block.
    """
    earlier = None
    for phase, block in _blocks(run):
        if block.opener is None:
            fixes = [Fix("Open the block", partial(_open, run, block, earlier))]
            place = "this line"
            if phase.naming is Naming.ABSENT:
                place = "its text, or remove the marker"
                is_due = phase in run.order.stand_ins
                fixes = (
                    [Fix("Open the block", partial(_open_nameless, run, block, earlier), safe=False)] if is_due else []
                )
            message = f"This block was never opened. Put [{run.grammar.block_name}] above {place}."
            yield Finding(phase.header, message, fixes)
        earlier = block


def _open(run: Run, block: Passage, earlier: Passage | None, source: Source) -> list[Edit]:
    unclosed = [other for other in (earlier if earlier and earlier.opener else None, block) if other]
    closing = [edit for other in unclosed if other.closer is None for edit in _close(run, other, source)]
    return closing + insert(block.header.line.whole.start, markdown_writer(run, source).style.markers()[0] + "\n")


def _open_nameless(run: Run, block: Passage, earlier: Passage | None, source: Source) -> list[Edit]:
    """The block is taken to begin with the first text after the one before it."""
    end = block.header.line.whole.start
    text = source.text[earlier.closer.line.whole.end : end].lstrip() if earlier and earlier.closer else ""
    return (
        insert(source.line_start(end - len(text)), markdown_writer(run, source).style.markers()[0] + "\n")
        if text
        else []
    )


@rule("phase-unnamed", Level.ERROR)
def phase_unnamed(run: Run) -> Iterator[Finding]:
    """A block in a recognised file has no line that names its phase. It counts as the phase due next.

    Bad:

    ```markdown
    [THINKING]
    PHASE: DECOMPOSE
    1. Backoff
    2. Duplicates
    3. Dead letters
    [/THINKING]

    [THINKING]
    1. Backoff: a fixed delay is simpler, but floods a server that is down.
    2. Duplicates: a key is cheaper than a transaction.
    3. Dead letters: a queue expires, so use a table instead.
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

    [THINKING]
    PHASE: REASON
    1. Backoff: a fixed delay is simpler, but floods a server that is down.
    2. Duplicates: a key is cheaper than a transaction.
    3. Dead letters: a queue expires, so use a table instead.
    [/THINKING]
    ```

    The fix names it, where a phase is due. It is unsafe, since the name is guessed from the block's place.
    """
    for phase, block in _blocks(run):
        if phase.naming is not Naming.ABSENT or block.opener is None:
            continue
        is_due = phase.spec is not UNKNOWN
        if not is_due and phase.empty and block.closer is None:
            continue  # A marker and no more, which `block-unclosed` reports.
        line = f"{run.grammar.block_label}: {phase.spec.title if is_due else 'NAME'}"
        fixes = [Fix(f"Name it {phase.spec.title}", partial(_name, run, phase), safe=False)] if is_due else []
        yield Finding(block.opener.name.span, f'This block names no phase. Add "{line}" as its first line.', fixes)


def _name(run: Run, phase: Phase, source: Source) -> list[Edit]:
    return insert(source.line_end(phase.header.end), "\n" + markdown_writer(run, source).style.header(phase.spec)[0])

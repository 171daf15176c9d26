"""A record's number, against its file and its folder."""

from collections.abc import Iterator

from thoughtlint.model.findings import Finding
from thoughtlint.protocols.adr.record import LooseRecord, Numbering
from thoughtlint.rules.base import also, replacing, rule
from thoughtlint.rules.fields import placeholder_finding, placeholder_left
from thoughtlint.rules.ids import id_duplicate
from thoughtlint.rules.references import reference_invalid
from thoughtlint.settings.model import Level
from thoughtlint.text.words import excerpt


@rule("id-mismatch", Level.WARNING)
def id_mismatch(record: Numbering) -> Iterator[Finding]:
    """A record's title has another number than its file, so a citation of either may lead to the wrong record.

    Bad, in `0012-queue-mail.md`:

    ```markdown
    # 11. Queue mail

    ## Context

    Sending slows sign-up.

    ## Decision

    We queue it.

    ## Consequences

    Mail comes later.
    ```

    Good, in `0012-queue-mail.md`:

    ```markdown
    # 12. Queue mail

    ## Context

    Sending slows sign-up.

    ## Decision

    We queue it.

    ## Consequences

    Mail comes later.
    ```

    The fix is unsafe, since it may be the file's name that is wrong.
    """
    stated, number = record.stated, record.name.number
    if stated and int(stated.text) != number:
        right = str(number).zfill(len(stated.text) if stated.text.startswith("0") else 0)
        message = f"The title says record {int(stated.text)}, but the file is number {number}. Make the two agree."
        yield Finding(stated.span, message, [replacing(stated.span, right, safe=False)])


@also(id_duplicate)
def number_taken(record: Numbering) -> Iterator[Finding]:
    if record.twin:
        fact = f"{excerpt(record.twin, 100)} is also record {record.name.number}"
        yield Finding(record.header, f"{fact}. Give one of them the next free number.")


@also(reference_invalid)
def successor_absent(record: Numbering) -> Iterator[Finding]:
    for number, span, *_ in record.absent:
        yield Finding(span, f"This folder has no record {number}. Name the one that supersedes this record.")


@also(placeholder_left)
def prompt_left(record: LooseRecord) -> Iterator[Finding]:
    return map(placeholder_finding, record.prompts)

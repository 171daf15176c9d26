"""Decision records."""

from collections.abc import Iterator

from thoughtlint.model.findings import Finding
from thoughtlint.model.run import Phase
from thoughtlint.protocols.madr.record import DecisionRecord
from thoughtlint.rules.base import also, rule
from thoughtlint.rules.lists import short_list, too_few
from thoughtlint.settings.model import Level


@rule("options-few", Level.WARNING)
def options_few(phase: Phase) -> Iterator[Finding]:
    """A decision record considers fewer than two options.

    Bad:

    ```markdown
    # Store the orders

    ## Context and Problem Statement

    Orders need a home.

    ## Considered Options

    * Postgres

    ## Decision Outcome

    Chosen option: "Postgres", because the team knows it.
    ```

    Good:

    ```markdown
    # Store the orders

    ## Context and Problem Statement

    Orders need a home.

    ## Considered Options

    * Postgres
    * DynamoDB

    ## Decision Outcome

    Chosen option: "Postgres", because the team knows it.
    ```

    The fix adds a placeholder for another.
    """
    return too_few(phase, "options-few")


@also(options_few)
def no_other_option(record: DecisionRecord) -> Iterator[Finding]:
    if lone := record.choice_as_only_alternative:
        yield short_list(*lone, 1)

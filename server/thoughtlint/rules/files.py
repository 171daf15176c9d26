"""Rules about the file as a whole. The engine reports some of them itself."""

from collections.abc import Iterable, Iterator

from thoughtlint.model.failures import InternalFailure, LimitFailure, ReadFailure, SyntaxFailure
from thoughtlint.model.findings import Finding, Trait
from thoughtlint.rules.base import rule
from thoughtlint.settings.model import Level


@rule("syntax-error", Level.ERROR, Trait.UNREAD)
def syntax_error(failure: SyntaxFailure) -> Iterator[Finding]:
    """A declared or recognisable YAML or JSON file does not parse. A file that shows none of our keys is left alone,
    however broken it is.

    Bad:

    ```yaml
    thought_log:
      loop_id: slow-search
      thoughts:
        - type: goal
          content: Find the cause: search takes nine seconds
    ```

    Good:

    ```yaml
    thought_log:
      loop_id: slow-search
      thoughts:
        - type: goal
          content: "Find the cause: search takes nine seconds"
    ```

    Only the first error is reported, and no other rule speaks until it is mended. In JSON Lines each broken line is
    reported, and the others are still checked. A file that was pasted with its code fence gets this finding too.

    In Markdown, it is reported on front matter that holds a run's requirements and does not parse. In a declared file,
    it is also reported on a fence or comment that is never closed, where that hides reasoning. Other runs are still
    checked.

    It is also reported on a transcript from which no turn can be read, if you named or declared that file.
    """
    yield Finding(failure.span, f"{failure.message}.")


@rule("limit-exceeded", Level.ERROR, Trait.UNREAD)
def limit_exceeded(failure: LimitFailure) -> Iterator[Finding]:
    """A declared or recognisable file is over 20 MB, nests over 200 levels, or has aliases that expand past
    1,000,000 nodes. It is not checked.

    Whether a file that is too large is recognisable is told from its first 256 KB. In an alias, each 100 characters of
    text count as one more node. Split the file, or name it under `exclude` in the config.

    It is also reported on a list whose items are too alike to compare, or that has more than 20 dependency cycles. The
    rest of that file is checked.
    """
    yield Finding(failure.span, f"This file was not checked. {failure.message}; split or simplify it.")


@rule("internal-error", Level.ERROR, Trait.UNREAD)
def internal_error(failure: InternalFailure) -> Iterator[Finding]:
    """thoughtlint itself failed on this file, so the file is not known to be clean.

    The traceback goes to standard error, which editors show as the server's log. Where one rule failed, the others
    still report. No comment can silence this finding.
    """
    yield Finding(failure.span, f"thoughtlint failed here ({failure.message}). Please report this, with the file.")


@rule("not-checked", Level.ERROR, Trait.UNREAD)
def not_checked(_: ReadFailure) -> Iterable[Finding]:
    """A file could not be checked: it is not UTF-8, may not be read, or needs more memory than there is.

    The command exits with 2 and gives the cause. `--format json` lists the file under this name. No level, comment or
    baseline silences it: mend the cause, or name the file under `exclude` in the config. A file of the same plan that
    depends on the unread one gets a finding of this name too.
    """
    return ()  # There is no text to judge, so the command reports it.


@rule("suppression-unused", Level.INFO)
def suppression_unused(_: ReadFailure) -> Iterable[Finding]:
    """A suppression comment silences nothing: the finding is gone, or the comment names no rule.

    Bad:

    ```markdown
    <!-- thoughtlint-disable-next-line score-total -->
    | Option | Cost (60%) | Speed (40%) | Total |
    |---|---|---|---|
    | Rent | 4 | 2 | 3.2 |
    ```

    Good:

    ```markdown
    | Option | Cost (60%) | Speed (40%) | Total |
    |---|---|---|---|
    | Rent | 4 | 2 | 3.2 |
    ```

    A comment for a rule that is turned off is left alone, and so is one in a file that holds no reasoning.
    """
    return ()  # It judges other findings, so the engine reports it.

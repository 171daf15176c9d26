"""Deep reasoning: the ledger of the calls."""

from collections.abc import Iterator

from thoughtlint.model.findings import Finding, Fix
from thoughtlint.protocols.deep_reasoning.audit import Audit
from thoughtlint.protocols.deep_reasoning.calls_made import CallsMade
from thoughtlint.protocols.deep_reasoning.numbers import numbers_of
from thoughtlint.protocols.deep_reasoning.rules.budget import correcting
from thoughtlint.protocols.deep_reasoning.rules.tiers import see
from thoughtlint.rules.base import also, rule
from thoughtlint.rules.fields import field_missing
from thoughtlint.settings.model import Level
from thoughtlint.text.words import counted, excerpt, listed, mentions
from thoughtlint.writing.drafts import todo


@rule("ledger-count", Level.WARNING)
def ledger_count(audit: Audit) -> Iterator[Finding]:
    """Ledger Entries is not the number of lines in the ledger. With no ledger, it is reported if it is more than the
    calls used, or is 0 though calls were used.

    Bad:

    ```yaml
    kind: cot-audit
    content: Sized the login work
    metadata:
      cotEventType: tier-detection
      complexityTier: 1
      mcpCallsUsed: 2
      ledgerEntries: 5
    ```

    Good:

    ```yaml
    kind: cot-audit
    content: Sized the login work
    metadata:
      cotEventType: tier-detection
      complexityTier: 1
      mcpCallsUsed: 2
      ledgerEntries: 2
    ```

    A ledger with a line of `...` may show fewer lines than are stated. The fix writes the count, and is unsafe.

    In a transcript it is also a ledger line for a tool that the turn never called, or an MCP Budget that states fewer
    calls than the turn made to the tools that the ledger names.
    """
    stated, ledger = audit.ledger_entries, audit.ledger
    if stated is None:
        return
    if ledger and (stated.value < len(ledger.lines) or (stated.value > len(ledger.lines) and not ledger.elided)):
        right, fact = len(ledger.lines), f"the ledger has {counted(len(ledger.lines), 'line')}"
        related = see(ledger.lines[0].span, "The ledger")
    elif ledger is None and audit.used and stated.value > audit.used.value:
        right, fact = audit.used.value, f"only {counted(audit.used.value, 'call was', 'calls were')} used"
        related = see(audit.used.span, "The calls used")
    elif ledger is None and audit.used and audit.used.value and not stated.value and not audit.detection.no_graph:
        problem = f"{counted(audit.used.value, 'call was', 'calls were')} used, and the ledger has no entry."
        yield Finding(
            stated.span, f'{problem} Log each as "CODE | summary".', related=see(audit.used.span, "The calls")
        )
        return
    else:
        return
    message = f"{counted(stated.value, 'ledger entry is', 'ledger entries are')} stated, but {fact}. Correct the count."
    yield Finding(stated.span, message, [correcting(stated, right)], related)


@also(ledger_count)
def calls_on_record(made: CallsMade) -> Iterator[Finding]:
    for name, line, calls in made.tools if made.is_whole else ():
        if not calls:
            yield Finding(line.span, f"This logs {name}, which the turn never called. Call it, or remove the line.")
    total = sum(tool.calls for tool in made.tools)
    if made.used and made.used.value < total:
        each = listed([f"{calls} to {name}" for name, _, calls in made.tools if calls])
        stated = counted(made.used.value, "call is", "calls are")
        yield Finding(made.used.span, f"{stated} stated, but the turn made {total} ({each}). Count and log every call.")


@rule("ledger-format", Level.WARNING)
def ledger_format(audit: Audit) -> Iterator[Finding]:
    """A ledger line has no code or no summary.

    Bad:

    ```markdown
    ### Adaptive Reasoning Audit
    | Metric | Value |
    |---|---|
    | Ledger Entries | 2 |

    ### MCP Results Ledger
    - GQ | 4 functions match "login"
    - 12 nodes affected
    ```

    Good:

    ```markdown
    ### Adaptive Reasoning Audit
    | Metric | Value |
    |---|---|
    | Ledger Entries | 2 |

    ### MCP Results Ledger
    - GQ | 4 functions match "login"
    - GIA | 12 nodes affected
    ```

    A code that is none of the protocol's is only an info, since some tools have none of their own.
    """
    for span, code, summary in audit.ledger.lines if audit.ledger else ():
        if not code or not summary:
            advice = f'Write "{excerpt(code) or "CODE"} | what the call found".'
            yield Finding(span, f"This ledger line has no {'summary' if code else 'code'}. {advice}")
        elif code not in audit.grammar.terms and not mentions(code, audit.grammar.words["uncoded"]):
            advice = f"If the tool has one of {listed(list(audit.grammar.terms), 'or')}, write that."
            yield Finding(span, f'"{excerpt(code)}" is no ledger code. {advice}', level=Level.INFO)


@also(field_missing)
def highlights_few(audit: Audit) -> Iterator[Finding]:
    highlights = audit.highlights
    if highlights is None or audit.ledger_entries is None:
        return
    # A count of entries that is too high has its own finding.
    entries = min(audit.ledger_entries.value, audit.used.value) if audit.used else audit.ledger_entries.value
    name, count, wanted = highlights.name, highlights.lines, min(numbers_of(audit.grammar).highlights, entries)
    if count < wanted:
        fix = Fix(
            "Add the highlights", lambda source: highlights.add(source, [todo("a ledger line")] * (wanted - count))
        )
        message = f'"{name.text}" has {count} of {wanted} entries. Add the ledger lines that weighed most.'
        yield Finding(name.span, message, [fix], level=Level.ERROR)

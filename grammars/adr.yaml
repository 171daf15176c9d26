format: 1
name: adr
title: Nygard record
help: Record one decision in a numbered file, with its status, its context and what follows from it.
rank: 75

marker: heading

phases:
  Status:
    help: Proposed, accepted, deprecated, or superseded by another record.
  Context:
    help: The forces at play, stated as facts.
  Decision:
    help: What you will do about them.
  Consequences:
    help: What gets easier and what gets harder.
    may_be_none: true

# The prompts that adr-tools and its kin write into a new record.
placeholders:
  - The issue motivating this decision, and any context that influences or constrains the decision.
  - The change that we're proposing or have agreed to implement.
  - What becomes easier or more difficult to do and any risks introduced by the change that will need to be mitigated.
  - What is the issue that we're seeing that is motivating this decision or change?
  - What is the change that we're proposing and/or doing?
  - What becomes easier or more difficult to do because of this change?

words:
  superseded: [superseded by, superceded by]
  # What may stand before a record's number.
  record: [ADR, AD, Decision, Record, Architecture Decision Record]
  # Folders that old records are moved to, away from those that replace them.
  shelves: [archive, archived, superseded, superceded, deprecated, obsolete, old, rejected, retired]

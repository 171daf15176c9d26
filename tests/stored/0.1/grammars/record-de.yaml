format: 1
name: record-de
extends: madr
phases:
  Context and Problem Statement: {title: Lage}
  Considered Options:
    title: Optionen
    lists:
      considered options: {at_least: 3}
  Decision Outcome:
    title: Entscheidung
    fields:
      Chosen option: {title: Gewählt}
      Reason: {cues: [weil]}

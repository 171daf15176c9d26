# thoughtlint-protocol: grammar
# Decision records in German, with three options at the least.
format: 1
name: madr-de
extends: madr
title: Entscheidungsprotokoll
help: Beschreibe das Problem, nenne die Optionen und begründe die Wahl.

phases:
  Context and Problem Statement:
    title: Kontext und Problemstellung
    aliases: [Kontext]
    help: Die Lage und die offene Frage.
  Considered Options:
    title: Betrachtete Optionen
    help: Jede Option, die abgewogen wurde.
    lists:
      considered options: {at_least: 3}
  Decision Outcome:
    title: Entscheidung
    help: Die gewählte Option und der Grund dafür.
    fields:
      Chosen option:
        title: Gewählte Option
        template: "[TODO: die Option], weil [TODO: der Grund]"
        cues: [gewählt, wählen, entscheiden]
      Reason:
        title: Begründung
        cues: [weil, denn, da]

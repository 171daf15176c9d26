# thoughtlint-protocol: grammar
format: 1
name: trial
title: Trial
help: Say what you expect before you look.
marker: heading
order: fixed
recognise:
  - {of: [Guesses, Results, Verdict], at_least: 2, times: 1, exact_case: false}
placeholders: ["<fill in>"]
terms: {p95: the time that 95% of requests beat}
loops:
  - {from: Method, to: Results, exit_after: [Method]}

phases:
  Guesses:
    aliases: [Hypotheses]
    help: What you expect.
    lists:
      guesses: {item: guess, ids: [G], numbered: true, at_least: 3}
  Method:
    template: "[TODO: what is measured]"
  Results:
    lists:
      results: {numbered: true, covers: guesses}
  Verdict:
    layout: list
    fields:
      Decision: {values: [ship, repeat, drop], synonyms: [release]}
      Confidence: {range: [1, 5]}
      Owner: {aliases: [Lead]}
      Remarks: {required: false}
  Rollout:
    when: {field: Decision, is: [ship]}

format: 1
name: stepwise-thinking
title: Step-wise thinking
help: List the steps, reason about and validate each one, then give the answer.
rank: 10  # Before sequential-thinking, whose data form is recognised by less.
loose_ids: true

marker: heading
rare_names: true
recognise:
  - {of: [DECOMPOSE], holding: [Goal, Steps], exact_case: true}
  - {of: [REASON], holding: [Sub-goal, Result, Confidence], exact_case: true}

phases:
  DECOMPOSE:
    subtitle: the task
    key: decompose
    help: State the goal, and the steps to it with what each depends on.
    fields:
      Goal: {help: what done looks like, key: goal}
      Complexity: {values: [trivial, simple, moderate, complex, expert]}
    lists:
      steps:
        title: Steps
        item: step
        ids: [Step]
        numbered: true
        depends: depends on
        template: "[TODO: the step] — depends on: none"
        key: steps
        title_key: description
        number_key: number
        depends_key: depends-on

  REASON:
    for_each: steps
    cover_rule: sub-problem-unaddressed
    key: reason
    number_key: step
    help: Work one step out, and record what came of it.
    fields:
      Sub-goal: {help: what this step achieves}
      Action: {help: what you do}
      Result: {help: what happened, key: conclusion, may_be_none: true}
      Confidence: {values: [high, medium, low], key: confidence}

  VALIDATE:
    for_each: steps
    key: validate
    number_key: step
    layout: list
    help: Compare what the step should have done with what it did.
    fields:
      Expected: {help: what should have happened, key: expected, may_be_none: true}
      Actual: {help: what did, key: actual, may_be_none: true}
      Match: {template: "[TODO: yes / no / partial]", key: passed, may_be_none: true}
      Confidence: {values: [high, medium, low], key: confidence}

  SYNTHESIZE:
    aliases: [SYNTHESISE]
    key: synthesize
    help: Put the steps together.
    fields:
      Final Answer: {help: the answer, key: final-answer, may_be_none: true}
      Overall Confidence: {values: [high, medium, low], key: overall-confidence}

loops:
  - {from: REASON, to: VALIDATE}

data:
  schema: stepwise-trace
  recognise: [["phases.decompose.steps[]"]]
  phases: phases
  optional: [REASON, VALIDATE, SYNTHESIZE]

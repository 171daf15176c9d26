# thoughtlint-protocol: grammar
format: 1
name: incident-review
help: Say what broke, test each explanation, and give every action an owner.

# Many ordinary files have a summary, a timeline and actions, so look for more than that.
recognise:
  - {of: [Summary], holding: [Severity, Impact]}
  - {of: [Timeline, Hypotheses, Evidence, Actions]}

phases:
  Summary:
    help: What happened, for someone who was not there.
    layout: list
    fields:
      Severity: {values: [SEV1, SEV2, SEV3]}
      Impact: {help: "who was affected, and for how long"}
  Timeline:
    help: What was seen and done, and when.
    lists:
      events:
        at_least: 3
        order_by: Time
        fields:
          Time: {type: time}
  Hypotheses:
    help: What could explain it.
    lists:
      hypotheses: {item: hypothesis, ids: [H], at_least: 2}
  Evidence:
    help: What speaks for or against each hypothesis.
    lists:
      findings: {ids: [E], covers: hypotheses}
  Customer notice:
    when: {field: Severity, is: [SEV1]}
    help: What customers were told, and when.
  Actions:
    help: What will change, who owns it, and by when.
    lists:
      actions:
        ids: [A]
        checkboxes: true
        at_least: 1
        fields:
          Owner: {help: a team or a person}
          Due: {type: date, aliases: [Deadline]}

# thoughtlint-protocol: grammar
format: 1
name: incident-review
help: Say what broke and why, and give every cause an action.

# Many ordinary files have a summary, a timeline and actions, so look for more than that.
recognise:
  - {of: [Summary], holding: [Severity, Impact]}
  - {of: [Summary, Timeline, Causes, Actions]}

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
      events: {item: event, at_least: 3, template: "[TODO: time] [TODO: what happened]"}
  Causes:
    aliases: [Root causes, Contributing factors]
    help: What had to be true for this to happen.
    lists:
      causes: {item: cause, numbered: true, at_least: 1}
  Customer notice:
    when: {field: Severity, is: [SEV1]}
    help: What customers were told, and when.
  Actions:
    help: What will change, and which team owns it.
    lists:
      actions: {item: action, numbered: true, covers: causes}

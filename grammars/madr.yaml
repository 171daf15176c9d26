format: 1
name: madr
title: Decision record
help: State the problem, list the options, and say which one was chosen and why.

marker: heading

phases:
  Context and Problem Statement:
    help: The situation, and the question to decide.
  Considered Options:
    help: Each option that was weighed.
    lists:
      considered options:
        item: option
        ids: [Option, Alternative]
        at_least: 2
        few_rule: options-few
  Decision Outcome:
    help: The option that won, and the reason.
    fields:
      Chosen option:
        aliases: [Chosen, Decision, Selected, Choice]
        template: "[TODO: the option], because [TODO: the reason]"
        one_of: considered options
        prose: true
        cues: [chose*, choos*, choice, decid*, decision, select*, adopt*, pick*, opt*, will, go with, going with, use*,
               using, implement*, accept*, recommend*, agree*, settle*, prefer*]
      Reason:
        aliases: [Rationale, Justification, Why, Reasons, Reasoning, Because]
        within: Chosen option
        help: why this option won
        prose: true
        cues: [because, since, as, due to, so that, given, for, in order to, which, thanks to, owing to, to]
      Consequences: {required: false, template: "", aliases: [Confirmation]}

placeholders:
  - "{title of option 1}"
  - "{title of option 2}"
  - "{title of option 3}"

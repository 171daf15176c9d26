format: 1
name: madr
title: Decision record
help: State the problem, list the options, and say which one was chosen and why.
rank: 70
loose_ids: true

marker: heading
rare_names: true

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
  - "{title of option}"
  - "{title of other option}"
  - "{option 1}"
  - "{option 2}"
  - "{option 3}"

words:
  # Other headings for a phase, under its name.
  Context and Problem Statement:
    [Context, Problem Statement, Problem, Background, Context and Problem, Problem and Context, Background and Context,
     Context and Background, Problem Statement and Context, Background and Problem Statement, Problem Description,
     Decision Context, The Problem, Motivation, Context / Problem Statement]
  Considered Options:
    [Options, Alternatives, Options Considered, Alternatives Considered, Considered Alternatives, Other Options,
     Possible Solutions, Solutions Considered, Considered Solutions, Approaches Considered, Considered Option,
     Option Considered, Alternative Considered]
  Decision Outcome:
    [Decision, Decisions, Outcome, The Decision, Decision Outcomes, Final Decision, Decision Made, Decision Taken,
     Decision and Rationale, Decision and Outcome, Proposed Decision, Chosen Option, Chosen Solution]
  # A heading with one word of each kind holds the options too.
  options: [options, alternatives, approaches]
  considered: [considered, evaluated, explored, rejected, possible, candidate]
  # Words of a heading whose list may leave the chosen option out.
  others: [alternative*, other, rejected]
  reason_headings: [Consequences, Positive Consequences, Decision Rationale, Benefits, Advantages]
  # Parts of an outcome that do not speak for the choice.
  no_reason: [bad, cons, negative, negative consequences, drawbacks, risks, confirmation, validation, status, date]
  # How the hints in MADR's templates open.
  hints:
    ["describe the context and problem", "describe how the implementation of", "justification. e.g.",
     "e.g., improvement of", "e.g., compromising", "e.g., compromizing", "positive consequence, e.g.",
     "negative consequence, e.g."]

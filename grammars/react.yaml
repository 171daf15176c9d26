format: 1
name: react
title: ReAct episode
help: Think, act, observe, and go round again until there is an answer.
rank: 30

marker: label
recognise:
  - {of: [Thought, Action, Observation], times: 2}

phases:
  Question:
    required: false
    help: What the episode must answer.
  Thought:
    numbered: true
    help: What you know now, and what to do next.
  Action:
    numbered: true
    ends_run: [Finish, Final Answer]
    help: One tool call.
    may_be_none: true
    template: "[TODO: the tool and its input]"
    fields:
      Action Input: {required: false, template: ""}
  Observation:
    numbered: true
    tags: [success, failure, partial, timeout]
    help: What the call gave.
    may_be_none: true
  Final Answer:
    help: The answer, which ends the episode.
    may_be_none: true

loops:
  - {from: Thought, to: Observation, exit_after: [Thought]}

words:
  # Other labels for the answer. They count only where an episode can end.
  Final Answer: [Answer, AI, Assistant, Final Response, Finish, Response]
  failed: [failure]
  exception: [Exception]

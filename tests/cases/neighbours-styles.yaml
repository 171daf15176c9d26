# Model-written and model-labelled.

- {name: "numbered ReAct: two clean episodes", base: &numbered styles/react-numbered.txt, expect: []}
- name: "numbered ReAct: a number is skipped"
  base: *numbered
  change: {"Thought 4": "Thought 6", "Action 4": "Action 6", "Observation 4": "Observation 6"}
  expect: ["step-number @ Thought 6"]
- name: "numbered ReAct: one action twice"
  base: *numbered
  change: {"Stock[south": "Stock[north"}
  expect: ["action-repeated @ Action 2"]
- name: "numbered ReAct: an observation with no action"
  base: *numbered
  change: {"Action 3…\n": ""}
  expect: ["phase-skipped @ Observation 3"]
  fixed: ["Action 3:"]
- name: "numbered ReAct: the first episode is cut off"
  base: *numbered
  change: {"Thought 4…ended.\n": ""}
  expect: ["run-unfinished @ Observation 3"]
- name: "numbered ReAct: an empty thought"
  base: *numbered
  change: {" Reserved units might change the order.": ""}
  expect: ["phase-empty @ Thought 3"]
  fixed: ["[TODO:"]

- {name: "unnumbered ReAct: one tool with two inputs", base: &unnumbered styles/react-unnumbered.md, expect: []}
- name: "unnumbered ReAct: the same input twice"
  base: *unnumbered
  change: {'"lodging tax"': '"harbour room"'}
  expect: ["action-repeated @ Action"]
- name: "unnumbered ReAct: no final answer"
  base: *unnumbered
  change: {"\nThought: That is…included.\n": ""}
  expect: ["run-unfinished @ Observation: 378"]
  fixed: ["Final Answer"]
- name: "unnumbered ReAct: an action with no observation"
  base: *unnumbered
  change: {"Observation: 378\n": ""}
  expect: ["phase-skipped @ Thought: That is the whole cost"]
  fixed: ["Observation: [TODO:"]

- {name: "tagged ReAct: clean", base: &tagged styles/react-tagged.md, expect: []}
- name: "tagged ReAct: a failure passed over"
  base: *tagged
  change: {"THOUGHT [Exception]…remounted.": "THOUGHT [Progress]: So far I have found the drafts."}
  expect: ["failure-ignored @ OBSERVATION [failure]"]
- name: "tagged ReAct: one action twice"
  base: *tagged
  change: {"Remount the disk and delete the drafts": "Delete the drafts"}
  expect: ["action-repeated @ ACTION: Delete the drafts"]
- name: "tagged ReAct: an outcome outside the set"
  base: *tagged
  change: {"[success]: It wrote": "[splendid]: It wrote"}
  expect: ["value-invalid @ splendid"]

- {name: "full MADR: clean", base: &full styles/madr-full.md, expect: []}
- name: "full MADR: one option"
  base: *full
  change: {"- A hosted…script\n": "", "## Pros and Cons…network.\n\n": ""}
  expect: ["options-few @ ## Considered Options"]
- name: "full MADR: no reason"
  base: *full
  change: {", because a string and its translation then change in one commit": "", "- Good, because a missing…\n": ""}
  expect: ["field-missing @ ## Decision Outcome"]
- name: "full MADR: a choice nobody considered"
  base: *full
  change: {'"Catalogue files in the repository"': '"Machine output on demand"'}
  expect: ["choice-unlisted @ Machine output"]
- name: "full MADR: no context"
  base: *full
  change: {"Translations live…kept?\n\n": ""}
  expect: ["phase-empty @ ## Context and Problem Statement"]
  fixed: ["[TODO:"]

- {name: "declared MADR: clean", base: &short styles/madr-short.md, expect: []}
- name: "declared MADR: no options"
  base: *short
  change: {"### Considered options…type\n\n": ""}
  expect: ["phase-skipped @ ### Decision outcome"]
  fixed: ["### Considered Options"]
- name: "declared MADR: no outcome"
  base: *short
  change: {"\n### Decision outcome…integers.\n": ""}
  expect: ["run-unfinished @ ### Considered options"]
  fixed: ["### Decision Outcome", "Chosen option"]
- name: "declared MADR: the context comes last"
  base: *short
  move_to_end: "### Context…cent out.\n"
  expect: ["phase-order @ ### Context"]
  fixed: ["cent out.\n\n### Considered options"]

- {name: "MCP lines: a revision and a branch", base: &branches styles/mcp-branches.jsonl, expect: []}
- name: "MCP lines: a branch with no name"
  base: *branches
  change: {', "branchId": "cache"': ""}
  expect: ["field-missing @ Try the cache"]
  fixed: ['"branchId"']
- name: "MCP lines: a branch from a thought that never was"
  base: *branches
  change: {'"branchFromThought": 1': '"branchFromThought": 9'}
  expect: ["reference-invalid = 9"]
- name: "MCP lines: a number is skipped"
  base: *branches
  change: {'"thoughtNumber": 5, "totalThoughts": 5': '"thoughtNumber": 7, "totalThoughts": 7'}
  expect: ["step-number = 7"]
- name: "MCP lines: it never ends"
  base: *branches
  change: {"false": "true"}
  expect: ["run-unfinished @ Entries expire"]

- {name: "MCP list: two runs", base: &runs styles/mcp-two-runs.json, expect: []}
- name: "MCP list: counting on after the end"
  base: *runs
  change: {'speed", "nextThoughtNeeded": true': 'speed", "nextThoughtNeeded": false'}
  expect: ["thought-after-end @ Print at half speed"]
- name: "MCP list: a misspelt key"
  base: *runs
  change: {'"thoughtNumber": 2, "totalThoughts": 3': '"thoughtNumber": 2, "totalThougts": 3'}
  expect: ["key-unknown @ totalThougts"]
  fixed: ['"thoughtNumber": 2, "totalThoughts": 3']

- name: "look-alike: one step in a diary"
  text: |
    # Garden diary

    Thought: the beans look pale.
    Action: fed them on Sunday.
    Observation: greener by Friday.
  expect: []
- name: "look-alike: an inspection report"
  text: |
    Observation 1: The fire door sticks.
    Action 1: Plane its edge.

    Observation 2: One exit sign is dark.
    Action 2: Change the lamp.
  expect: []
- name: "look-alike: a decision record of another kind"
  text: |
    # Use one time zone

    ## Context

    Servers disagree about midnight.

    ## Considered Options

    - UTC

    ## Decision

    Everything runs in UTC.
  expect: []
- name: "look-alike: a project plan in phases"
  text: |
    # Office move

    ## Step 0: Sign the lease

    ## Phase 1: Pack

    Chain: vans → lift → desks

    ## Phase 4: Unpack

    Conclusion: allow a week.
  expect: []
- name: "look-alike: thoughts for the day"
  file: sayings.jsonl
  text: |
    {"thought": "Water the plants", "number": 1}
    {"thought": "Take the stairs", "number": 5}
  expect: []

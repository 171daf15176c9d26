format: 1
name: spec-kit
title: Spec Kit plan
help: Specify a feature, plan it, and break it into tasks that cite its stories and requirements by ID.
rank: 100

unless_beside: [proposal.md]  # A change in OpenSpec has files of the same names.
files:
  spec.md:
    headings: [Feature Specification, Feature Spec, User Scenarios & Testing, 功能规格, 功能規格, 機能仕様, 기능 명세]
    help: What users need and why, with no word on how.
    lists:
      user stories: {item: user story, ids: [User Story], id_aliases: [US]}
      requirements: {ids: [FR-, NFR-], digits: 3}
      success criteria: {item: success criterion, ids: [SC-], digits: 3}
    template: |
      # Feature Specification: [TODO: the feature]

      ## User Scenarios & Testing

      ### User Story 1 - [TODO: what the user does] (Priority: P1)

      [TODO: the journey, and how to test it by itself]

      ## Requirements

      - **FR-001**: [TODO: what the system MUST do]

      ## Success Criteria

      - **SC-001**: [TODO: an outcome that can be measured]
  plan.md:
    headings: [Constitution Check]
    help: How it will be built.
    template: |
      # Implementation Plan: [TODO: the feature]

      ## Summary

      [TODO: the approach]

      ## Technical Context

      [TODO: language, dependencies, storage and tests]

      ## Constitution Check

      [TODO: each principle, and whether the plan keeps to it]
  tasks.md:
    headings: ["Tasks:"]
    help: The work, in order, with a phase for each user story.
    lists:
      tasks: {ids: [T], digits: 3, checkboxes: true, covers: user stories, mention: true}
    template: |
      # Tasks: [TODO: the feature]

      ## Phase 1: User Story 1 - [TODO: its title] (Priority: P1)

      - [ ] T001 [US1] [TODO: the work, and the file that it is in] (FR-001)

# Blanks of Spec Kit's templates.
placeholders:
  - "[FEATURE NAME]"
  - "Implementation Plan: [FEATURE]"
  - "[###-feature-name]"
  - "[Brief Title]"
  - "[Describe this user journey in plain language]"
  - "[Describe the main user journey in plain language]"
  - "[Explain the value and why it has this priority level]"
  - "[Describe how this can be tested independently]"
  - "[initial state]"
  - "[boundary condition]"
  - "[error scenario]"
  - '[specific capability, e.g., "allow users to create accounts"]'
  - '[Measurable metric, e.g., "Users can complete account creation in under 2 minutes"]'
  - "[Entity 1]"
  - "[Entity 2]"
  - "[Add more user stories as needed, each with an assigned priority]"
  - "[Extract from feature spec: primary requirement + technical approach from research]"
  - "[e.g., Python 3.11, Swift 5.9, Rust 1.75 or NEEDS CLARIFICATION]"
  - "[e.g., FastAPI, UIKit, LLVM or NEEDS CLARIFICATION]"
  - "[Gates determined based on constitution file]"
  - "[e.g., 4th project]"
  - "[e.g., Repository pattern]"
  - "[Brief description of what this story delivers]"
  - "[How to verify this story works on its own]"
  - "[Add more user story phases as needed, following the same pattern]"

words:
  question: [NEEDS CLARIFICATION]
  # What follows the marker in the templates' own instructions.
  sample_questions: [specific question, auth method not specified, retention period not specified]
  request: [Input]  # The label under which a spec quotes what was asked for.
  # Labels of the counts that tasks.md may state.
  all: [Total, Total tasks, Tasks total, Total task count, Task count, Total number of tasks, Number of tasks]
  done: [Completed, Completed tasks, Tasks completed, Total completed, Done, Tasks done, Progress]
  remaining: [Remaining, Remaining tasks, Tasks remaining, Open tasks]
  parallel: [Parallel tasks, Parallelizable, Parallelizable tasks, Parallel opportunities, Parallelization opportunities]
  # Under a heading with one of these words, a count is that of a part.
  parts: [phase*, story, stories, mvp, sprint*, milestone*, wave*, group*, batch*, increment*, us1, us2, us3, p1, p2, p3]

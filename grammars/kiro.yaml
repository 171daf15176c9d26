format: 1
name: kiro
title: Kiro plan
help: Write requirements with numbered acceptance criteria, a design, and tasks that cite the criteria by number.
rank: 110

unless_beside: [proposal.md]  # A change in OpenSpec has files of the same names.
files:
  requirements.md:
    headings: [Requirements Document, Requirement 1, Requisito 1, 需求 1, 需求1, 要件 1, 要件1, 요구사항 1,
      Exigence 1, Требование 1]
    help: What users need, as stories with criteria that can be tested.
    lists:
      requirements:
        ids: [Requirement]
        id_aliases: [Requisito, Exigence, Требование, 需求, 要件, 요구사항]
        cited_after: [Requirements, Requirement, Requisitos, Exigences, Требования, 需求, 要件, 요구사항]
      criteria: {item: criterion, under: requirements}
    template: |
      # Requirements Document

      ## Requirements

      ### Requirement 1

      **User Story:** As [TODO: a role], I want [TODO: a feature], so that [TODO: its use]

      #### Acceptance Criteria

      1. WHEN [TODO: an event] THEN the system SHALL [TODO: its response]
  design.md:
    help: How it will be built, and the properties that must hold.
    lists:
      properties: {item: property, ids: [Property]}
    template: |
      # Design Document

      ## Overview

      [TODO: the approach]

      ## Correctness Properties

      ### Property 1: [TODO: what always holds]

      **Validates: Requirements 1.1**
  tasks.md:
    headings: [Implementation Plan, Implementation Tasks]
    help: The work, in order. Each task cites the criteria that it meets.
    lists:
      # Two in three requirements that no task cites are met all the same, or need no task.
      tasks: {numbered: true, id_aliases: [Task], checkboxes: true, covers: requirements, mention: true, must_cite: false}
    template: |
      # Implementation Plan

      - [ ] 1. [TODO: the work]
        - _Requirements: 1.1_

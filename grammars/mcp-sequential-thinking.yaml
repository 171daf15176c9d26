format: 1
name: mcp-sequential-thinking
title: Numbered thoughts
help: Number each thought, and say in the last one that no other is needed.
rank: 80

marker: record
order: free

phases:
  Thought:
    help: One step of the reasoning. It may revise an earlier thought, or branch from one.
    number_key: thoughtNumber

data:
  schema: numbered-thought
  recognise: [[thought, thoughtNumber, totalThoughts], [thought, thoughtNumber, nextThoughtNeeded],
              [thoughtNumber, totalThoughts, nextThoughtNeeded],
              [thought, thought_number, total_thoughts], [thought, thought_number, next_thought_needed],
              [thought_number, total_thoughts, next_thought_needed]]
  text_key: thought
  tools: [sequentialthinking]

extension: {fixed_phases: true}

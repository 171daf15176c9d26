format: 1
name: reasoning-chain
title: Reasoning chain
help: Run analyses one after another, each on what the last one gave.
rank: 60

marker: heading
rare_names: true
order: free

phases:
  Cycle:
    title: Cycle
    subtitle: what is under attack
    required: false
    help: State a conclusion, attack it with the strongest counter-claim, and answer that.
    fields:
      Conclusion: {help: the claim in one sentence}
      Counter-claim: {help: the strongest case against it}
      Response: {help: your answer}
      Resolution type: {values: [Refuted, Refuted with clarification, Accepted with modification]}
      Position modification: {required: false, help: "what changes, or None"}
      Residual vulnerability: {required: false, help: "what risk is left, or None"}
      Cycle result: {values: [Pass, Fail, Non-convergent], synonyms: [Passed, Failed, Early exit]}
  Early exit:
    subtitle: what could not be attacked
    required: false
    help: State a conclusion that no counter-claim within scope could attack.
    fields:
      Conclusion: {help: the claim in one sentence}
      Attack surface assessment: {help: "the attacks that you tried, and why each fails"}
      Cycle result:
        values: [Early exit]
        synonyms: [Pass, Passed, Fail, Failed, Non-convergent]
        template: "Early exit: [TODO: why nothing could attack it]"

terms:
  AC: Adversarial Cycle, which attacks a claim with counter-claims
  DF: Downstream Forecasting, which traces what a decision would affect
  TA: Tradeoff Analysis, which ranks options on weighted criteria
  AS: Assumption Surfacing, which finds assumptions and rates how fragile they are

data:
  schema: reasoning-chain
  recognise: [[reasoning_chain.stages]]

numbers:
  analyses:
    AC: Adversarial Cycle
    DF: Downstream Forecasting
    TA: Tradeoff Analysis
    AS: Assumption Surfacing
  # `between` is the analysis that mends the edge, where one does.
  rejected_edges:
    - {from: TA, to: DF, between: AS, why: "scores say nothing of how fragile the assumptions are"}
    - {from: AS, to: TA, between: "", why: "criteria cannot be derived from assumptions"}
  # A stage is an analysis, `gate TYPE`, `adapter TYPE`, `merge`, or analyses joined by `+` that run in parallel.
  chains:
    validate-and-forecast:
      kind: pattern
      stages: [AC, gate validation, DF]
      inputs: [decision_context, claim, supporting_argument, scope_boundary]
    assumption-and-forecast:
      kind: pattern
      stages: [AS, gate routing, DF, merge]
      inputs: [decision_context, scope_boundary, domain_grounding_source]
    A-V-F: {kind: pipeline, stages: [AS, adapter bifurcating, AC + DF], inputs: []}
    T-V: {kind: pipeline, stages: [TA, adapter synthesizing, AC], inputs: []}
    T-V-F: {kind: pipeline, stages: [TA, adapter synthesizing, AC, DF], inputs: []}

words:
  chain: [Chain, Reasoning chain, Pipeline, Pattern]
  # Output that only an analysis may give.
  analytical: [validation_status, final_claim, cycle_transcript, cascade_map, forecast_summary, weighted_criteria,
               score_matrix, convergence_status, unified_inventory, fragility_rating, epistemic_status, severity]

extension: {fixed_phases: true, fixed_numbers: [chains, rejected_edges]}

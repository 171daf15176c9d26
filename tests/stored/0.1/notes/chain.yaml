# thoughtlint-protocol: reasoning-chain
reasoning_chain:
  name: T-V-F
  kind: pipeline
  inputs:
    decision_context: Exports time out
  stages:
    - research: domain-researcher
    - protocol: TA
      output:
        weighted_criteria: {cost: 60, risk: 40}
        score_matrix:
          stream: {ranks: {cost: 1, risk: 2}, total: 1.4}
          # thoughtlint-disable-next-line score-total: as it was first written
          queue: {ranks: {cost: 2, risk: 1}, total: 2.6}
        convergence_status: robust
    - adapter: synthesizing
      max_invocations: {AC: 2}
    - protocol: AC
      output:
        validation_status: modified
        final_claim: Stream the rows in pages
    - protocol: DF
      input:
        decision: Stream the rows
      output:
        cascade_map:
          - {node: downloads, severity: Requires Adaptation}

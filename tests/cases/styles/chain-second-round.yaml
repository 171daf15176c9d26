reasoning_chain:
  name: challenge-twice
  kind: pipeline
  stages:
    - research: domain-researcher
    - protocol: TA
      output: {convergence_status: robust}
    - adapter: synthesizing
      max_invocations: {AC: 2}
    - protocol: AC
      output: {validation_status: modified, final_claim: Keep logs for a month}
    - protocol: Adversarial Cycle
      output: {validation_status: modified, final_claim: Keep audit logs for a year}
    - protocol: DF
      input: {decision: Keep audit logs for a year}

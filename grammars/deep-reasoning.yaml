format: 1
name: deep-reasoning
title: Deep reasoning
help: Find the tier, frame the problem, score the approaches, attack the best, decide, then sum up and audit the run.
rank: 50
loose_ids: true
size: {flag: tier, up_to: 3, help: the tier of the run}

marker: heading
rare_names: true
recognise:
  - of: [Summary]
  - of: [Audit]
  - {at_least: 2, of: [Step 0, Phase 1, Phase 2, Phase 3, Phase 4]}

phases:
  Step 0:
    title: "Step 0: Tier Detection Log"
    aliases: [Tier Detection Log, Complexity Tier Detection, Tier Detection]
    help: Score the task and state its tier, which sets the budget of tool calls.
    fields:
      Signals: {required: false, help: the keywords and graph figures that you scored}
      Score: {required: false, help: the score}
      Final tier:
        aliases: [Tier, Complexity Tier]
        template: "Tier [TODO: 1 / 2 / 3]"
        cues: [tier*, t1, t2, t3]

  Phase 1:
    title: "Phase 1: Problem Decomposition & Invariants"
    aliases: [Problem Decomposition & Invariants]
    help: Name the root problem, and what must stay true whatever you choose.
    fields:
      Root problem:
        aliases: [Root cause, Core problem, Problem, Problem statement, Core issue, Real problem, Underlying problem]
        help: the cause, as opposed to its symptoms
        prose: true
      Sub-problems: {required: advised, aliases: [Parts, Decomposition], help: its parts, prose: true}
      Invariants:
        aliases: [Invariant, Constraints, Non-negotiables, Safety guards, Guardrails, Must hold, Must not break]
        help: what must not break
        cues: [invariant*, must*, never, always, cannot, "can't", may not, shall, constraint*, guarantee*, preserv*,
               keep*, remain*, stay*, unchanged, non-negotiable*, negotiable, has to, have to, intact, requir*,
               nothing may, no one may, rule*, hold*, whatever, regardless, not allowed, should*,
               immutab*, mandatory, by law, bound by, forbid*, prohibit*, "mustn't", at all times, untouched]
      Assumptions: {required: advised, aliases: [Assumption], help: what you take for granted, cues: [assum*, presum*]}

  Phase 2:
    title: "Phase 2: Divergent Exploration & Scoring"
    aliases: [Divergent Exploration & Scoring, Divergent Exploration & Multi-Perspective Scoring]
    help: Describe distinct approaches, and score each one on every dimension.
    lists:
      approaches:
        item: approach
        aliases: [Approaches, Options, Alternatives]
        ids: [Approach, Option, Alternative, Ansatz, Enfoque, Opción, Approche, Phương án, 方案]
        at_least: 3
        few_rule: approaches-few
        template: "**Approach {letter}:** [TODO: its name, and how it works]"

  Phase 3:
    title: "Phase 3: Red-Team & Stress Testing"
    aliases: [Red-Team & Stress Testing, Red-Teaming & Stress Testing]
    help: Try to break the leading approach, and say what it gives up.
    fields:
      Stress tests:
        aliases: [Stress test, Stress testing, Failure modes, Failure mode, Edge cases, Red team, Attacks, Risks, Scenarios]
        help: how it fails under load, outages and bad input, and what guards it
        prose: true
      Trade-off:
        required: advised
        aliases: [Trade-offs]
        help: what is given up, and for what
        cues: [trade*, trading, sacrific*, give up, gives up, in exchange, at the cost, the price, accept*]

  Phase 4:
    title: "Phase 4: Convergence & Decision"
    aliases: [Convergence & Decision, Convergence & Decision Synthesis]
    help: Select one approach, say why the others lost, and how you will verify it.
    fields:
      Selected:
        aliases: [Selection, Decision, Chosen, Choice, Winner, Recommendation, Recommended, Verdict]
        help: the approach, and why
        cues: [select*, choos*, chose*, choice, pick*, adopt*, decid*, decision, recommend*, win*, go with, going with,
               goes ahead, go ahead, proceed*, settle*, opt, opted, we will, "we'll", i will, "i'll", we take, i take,
               commit*, converg*, prefer*, best, the answer, it is]
      Rejected:
        required: advised
        aliases: [Rejections, Rejection, Why not, Discarded, Alternatives]
        help: why each other approach lost
        cues: [reject*, discard*, ruled out, rule out, drop*, lose*, lost, not chosen, instead, over, because]
      Verification:
        required: advised
        aliases: [Verification plan, Verify, Validation, Tests]
        help: how you will know that it works
        cues: [verif*, test*, measur*, check*, monitor*]

  Summary:
    title: Deep Reasoning Summary (CoT)
    aliases: [Deep Reasoning Summary]
    emoji: 🧠
    layout: list
    help: The whole decision on one screen.
    fields:
      Root Problem: {help: the problem in one sentence}
      Options Evaluated:
        aliases: [Options, Approaches Evaluated, Scoring, Scoring Matrix]
        help: the approaches and their scores
      Critical Trade-Offs: {aliases: [Trade-Offs, Trade-Off], help: what is given up}
      Failure Modes & Guards: {aliases: [Failure Modes, Failure Mode], help: each risk and its guard}
      Decision Type: {values: [One-Way Door, Two-Way Door], synonyms: [One-Way, Two-Way, 1-Way, 2-Way]}

  Audit:
    title: Adaptive Reasoning Audit
    emoji: 🔍
    layout: table
    help: How the run was sized, and what it used.
    fields:
      Complexity Tier: {aliases: [Tier], range: [1, 3], template: "Tier [TODO: 1 / 2 / 3]"}
      Detection Method: {values: [rule-based, agent-override]}
      Override:
        values: [none, up, down]
        synonyms: ["no", not, n/a, "—", "–", "-", upgrade, upgraded, downgrade, downgraded]
        template: "[TODO: none, or up or down and the reason]"
      MCP Budget: {may_be_none: true, aliases: [Budget], template: "[TODO: calls used]/[TODO: calls allocated] calls"}
      Phase Reentry: {aliases: [Reentry], values: ["no", "yes"], synonyms: [none, not, n/a, "false", "—", "–", "-"]}
      Escalation: {may_be_none: true, help: "none, or T1→T2 and the reason"}
      Ledger Entries: {may_be_none: true, template: "[TODO: how many] summaries"}
      Decision Confidence: {aliases: [Confidence], range: [1, 5], template: "[TODO: 1 / 2 / 3 / 4 / 5]/5"}

placeholders:
  - "[Tier result table]"
  - "[Root problem, sub-problems, invariants]"
  - "[3 approaches, 5D Scoring Matrix]"
  - "[Stress tests, trade-off matrix]"
  - "[Selected approach, rationale, next steps]"
  - "[Concise statement of core challenge]"
  - "[Key sacrifices made for safety/scalability]"
  - "[Key risks identified and mitigated]"
  - "[One-Way Door / Two-Way Door]"
  - "[Phase Name]"
  - "[why]"
  - "{1/2/3}"
  - "{rule-based / agent-override}"
  - "{none / up:reason / down:reason}"
  - "{used}"
  - "{allocated}"
  - "{yes:reason / no}"
  - "{none / T1→T2:reason}"
  - "{count}"
  - "{1-5}"
  - "{SHORT_CODE}"
  - "[human-readable 1-line summary]"
  - "[current session identifier]"
  - "[active project name]"
  - "[tier-detection|phase-reentry|mid-escalation|session-complete]"
  - "[1|2|3]"
  - "[1-7+]"
  - "[rule-based|agent-override]"
  - "[9|14|24]"
  - "[N]"
  - "[N.NN]"
  - "[A/B/C]"
  - "[true|false]"
  - "[none|T1→T2]"
  - "[1-5]"
  - "[one-way/two-way]"
  - "[top 3 _summary entries by impact]"

terms:
  GQ: graph_query, which finds the nodes that match a query
  GIA: graph_impact_analysis, which finds what a change would affect
  GGN: graph_god_nodes, which finds the most connected nodes
  GCB: graph_context_bundle, which gathers a node's callers, callees and tests
  GE: graph_edges, which lists a node's edges
  MS: memory_search, which finds earlier decisions
  IS: insight_search, which finds known risks

data:
  schema: cot-record
  recognise: [[kind=cot-audit], [kind=cot-decision]]

numbers:
  # `from_score` is the lowest score of the tier, and `calls` the budget of Phases 1 to 4.
  tiers:
    "1": {from_score: 1, calls: [2, 3, 2, 2]}
    "2": {from_score: 4, calls: [3, 5, 3, 3]}
    "3": {from_score: 6, calls: [4, 8, 5, 4]}
  tier_without_graph: 2
  dimensions: {Blast Radius: 30, Maintainability: 25, Security: 20, Door Type: 15, Efficiency: 10}
  dimension_aliases: {Blast Radius: [BR], Door Type: [DT, Reversibility], Efficiency: [Performance]}
  scale: [1, 5]
  early_exit_lead: 0.8
  thought_lines: 300
  escalation_over_nodes: 20
  reentry: {tier: 3, calls: 3, downstream_nodes: 5, graph_percent: 10, surveyed_under_percent: 70}
  highlights: 3
  # Each reason for a skip, and the phases that it is limited to.
  skip_reasons:
    user-requested: []
    time-budget-exceeded: []
    empty-graph-downgrade: [Phase 2, Phase 3]

words:
  # Headings that stand for a phase as its number does, in a run that is known by others.
  Phase 1: [Decompose & Bounds, Problem Decomposition, Decomposition & Invariants]
  Phase 2: [Diverge & Score, Divergent Exploration, Exploration & Scoring]
  Phase 3: [Red-Team & Stress, Red-Team, Red-Teaming, Stress Testing]
  Phase 4: [Converge & Synthesize, Convergence, Decision Synthesis]
  step: [Step, Paso, Schritt, Étape, Etapa, Passo, Stap, Шаг, Bước, 步骤, ステップ, 단계]
  phase: [Phase, Fase, Faza, Фаза, Этап, Giai đoạn, Pha, 阶段, フェーズ]
  ledger: [ledger]
  # Tools that the protocol names and gives no code, and their initials.
  uncoded: [mp, memory_push, vf, view_file, gs, grep_search]
  # Tools that make calls which the turn's own record does not show.
  delegating: [task, agent, spawn_agent, invoke_agent, delegate_to_agent, codebase_investigator, generalist,
               call_mcp_tool, use_mcp_tool, call_tool, exec]
  leader: [leader, highest, top-scor*, top scor*, best-scor*, scores higher, scored higher, front-runner]
  selected: [selected, chosen, winner, recommended, adopted, accepted, picked, seleccionad*, elegid*, gewählt,
             ausgewählt, retenu*, choisi*, escolhid*]
  rejected: [rejected, not, discarded, dropped, declined, eliminated, deferred, runner-up, fallback, rechazad*,
             descartad*, verworfen, abgelehnt, rejeté*, écarté*, nicht, "no", non]
  no_graph: [no graph, no code graph, no knowledge graph, no code-knowledge graph, without a graph, without graph,
             graph is not available, graph not available, graph unavailable, graph is unavailable, graph not found,
             graph is absent, graph does not exist]
  absent: [none, "no", no graph, none found, none available, not built, not available, unavailable,
           absent, not found, not present, missing, "false"]

extension:
  open_tables: {skip_reasons: [], dimensions: 1, dimension_aliases: [Speed]}
  phase_lists: [skip_reasons]
  fixed_length: [calls, scale]
  percentages: [dimensions]
  rising: {tiers: from_score}

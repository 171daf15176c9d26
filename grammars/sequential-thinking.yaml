format: 1
name: sequential-thinking
title: Sequential thinking
help: Split the problem, reason about each part, check the result, and only then plan.
rank: 20
loose_ids: true
size: {flag: complexity, up_to: 10, help: how complex the task is}

marker: block
block: {name: THINKING, label: PHASE}

phases:
  COMPLEXITY_ASSESSMENT:
    required: false
    help: Rate the task from 1 to 10. The number decides which phases the run needs.
    fields:
      Task: {required: false, help: the task in one line}
      Factors: {required: false, help: "scope, ambiguity, dependencies and risk"}
      Assessment:
        required: false
        aliases: [Verdict, Result, Rating, Score, Overall]
        template: "Complexity [TODO: 1 to 10] → [TODO: Lightweight / Standard / Deep / Exhaustive]"

  DECOMPOSE:
    key: decompose
    help: Split the problem into parts that can each be settled alone. Decide nothing yet.
    lists:
      sub-problems:
        title: Sub-problems
        item: sub-problem
        aliases: [Sub-problem, Subtasks, Sub-questions, Parts, Breakdown, Subproblemas, Subproblema, Teilprobleme,
                  Sous-problèmes, Sottoproblemi, Deelproblemen, Подзадачи, 子问题, サブ問題, 部分問題]
        ids: [SP, Sub-problem, S, P, Q, Part, Problem, Teilproblem, Subproblema, Sous-problème, 子问题]
        numbered: true
        at_least: 3
        few_rule: sub-problems-few
        key: sub_problems

  REASON:
    key: reason
    help: Take each sub-problem in turn. Give the options, what each one costs, and your choice.
    lists:
      entries:
        item: entry
        covers: sub-problems
        cover_rule: sub-problem-unaddressed
        numbered: true
        template: "{title}: [TODO: the options, their trade-off and your choice]"
        key: analysis
        title_key: sub_problem

  VALIDATE:
    aliases: [VALIDATION]
    key: validate
    help: Mark each requirement as met or not, give every failure a remedy, and answer the edge cases.
    lists:
      checks:
        title: Checks
        item: check
        aliases: [Check, Checking, Checklist, Requirement, Requirements, Criteria, Criterion, Acceptance, Constraints,
                  Spec, Comprobaciones, Verificaciones, Requisitos, Prüfungen, Prüfung, Anforderungen, Vérifications,
                  Exigences, Contrôles, Verifiche, Controles, 检查, 需求, チェック, 要件, 確認]
        template: "[TODO: ✓ / ✗] {title}"
        of_requirements: true
        key: spec_checks
        title_key: requirement
      edge cases:
        title: Edge cases
        item: edge case
        aliases: [Edge case, Edges, Corner cases, Corner case, Boundary cases, Boundary conditions, Failure modes,
                  Failure scenarios, What if, What-ifs, Could go wrong, Risks, Casos límite, Casos limite, Casos extremos,
                  Casos borde, Casos de borda, Randfälle, Grenzfälle, Sonderfälle, Cas limites, Cas particuliers,
                  Casi limite, Randgevallen, Граничные случаи, 边界情况, 边缘情况, 边界条件, エッジケース, 境界ケース]
        ids: [EC, E, Edge case, Edge, Case]
        at_least: 3
        few_rule: edge-cases-few
        template: "[TODO: edge case] → [TODO: what handles it]"
        key: edge_cases
        title_key: case
    fields:
      Contradictions found:
        required: false
        aliases: [Contradictions, Contradiction, Conflicts, Contradicciones, Contradições, Widersprüche,
                  Contraddizioni, Противоречия, 矛盾]
        help: any contradiction, or None
      Missing requirements found:
        required: false
        aliases: [Missing requirements, Missing requirement]
        template: ""

  SYNTHESIZE:
    aliases: [SYNTHESISE, SYNTHESIS]
    key: synthesize
    help: Turn what held up into a plan.
    lists:
      plan: {title: Plan, item: step, numbered: true, template: "[TODO: a step of the plan]", key: plan}

  DETECT:
    sequence: research
    help: Say what you need to learn, what you know already and what you do not.
    fields:
      Need: {required: false, help: the question to answer}
      Known: {required: false, help: what is certain so far}
      Unknown: {required: false, help: what is not}

  HYPOTHESIZE:
    aliases: [HYPOTHESISE]
    sequence: research
    help: Make guesses that evidence could confirm or reject, and label them H1, H2 and so on.
    lists:
      hypotheses:
        item: hypothesis
        aliases: [Hypotheses]
        ids: [H, Hypothesis, Hypothese, Hipótesis, Hypothèse, 假设, 仮説]
        template: "H{number}: [TODO: a guess that can be tested]"

  ENUMERATE:
    sequence: research
    help: List the places where the evidence could be.
    lists:
      sources: {item: source, numbered: true, template: "[TODO: where to look, and for what]"}

  VERIFY:
    sequence: research
    help: Confirm or reject each hypothesis, with the evidence.
    lists:
      verdicts:
        item: verdict
        covers: hypotheses
        cover_rule: hypothesis-unverified
        mention: true
        template: "H{number}: [TODO: confirmed / rejected]; [TODO: the evidence]"

  CONTINUE:
    sequence: research
    help: Say whether anything is still unknown. If so, go back to DETECT.
    template: "[TODO: what is still open, or that nothing is]"

loops:
  - {from: DETECT, to: CONTINUE, exit_after: [VERIFY]}

placeholders: ["<structured reasoning content>"]

data:
  schema: thinking-trace
  recognise: [[phases.decompose, task_id], [phases.decompose, agent]]
  under: [thinking_trace, thinking_traces]
  phases: phases

numbers:
  # `up_to` is the highest complexity of the depth. The standard depth also holds where none is stated.
  depths:
    none: {up_to: 2, requires: []}
    lightweight: {up_to: 4, requires: [DECOMPOSE, SYNTHESIZE]}
    standard: {up_to: 6, requires: [DECOMPOSE, REASON, VALIDATE, SYNTHESIZE]}
    deep: {up_to: 8, requires: [DECOMPOSE, REASON, VALIDATE, SYNTHESIZE]}
    exhaustive: {up_to: 10, requires: [DECOMPOSE, REASON, VALIDATE, SYNTHESIZE]}
  trace_from_complexity: 3

words:
  complexity: [complexity, complejidad, komplexität, complexité, complessità, complexidade, 复杂度, 複雑度]
  # What marks a remedy, and what does so only in a clause that denies nothing.
  remedy: [add, adds, adding, added, resol*, fix*, mitigat*, remed*, address*, handl*, solv*, solution, follow-up,
           follow up, action, defer*, accept*, waive*, out of scope, instead, switch*, introduc*, implement*, enforc*,
           revis*, rework*, replac*, ticket, workaround, i will, we will, "i'll", "we'll", need to, new sub-problem]
  # A sentence under the checks that mends one.
  mending: [resolved by, fixed by, addressed by, to resolve, to fix, to close, resolves, added sub-problem, adding,
            new sub-problem, now resolved, now covered]
  intent: [will, cover*, plan, planned, includ*, need, needs, must, should, now, so, see, use, using, move, moving,
           moved, chang*, track*, let, update, updating]
  negation: ["no", not, never, without, nothing, none, nobody, "isn't", "aren't", "doesn't", "don't", "wasn't",
             "cannot", "can't", "won't", missing, missed, fail*, lack*, unresolved, unaddressed, unhandled, unmet,
             unknown, unclear, absent, open, gap, lost, broken, overlooked, forgot*, tbd, only, still, exceed*, too]
  # "Log every purge": an order is a remedy too. It is told by an object after a word that is none of `no_verb`.
  object: [a, an, the, every, each, all, it, them, its, their]
  no_verb: [in, "on", at, for, of, by, to, from, with, per, as, if, when, because, since, after, before, during, under,
            over, above, below, and, but, or, is, are, was, were, has, have, about, against, unlike, currently, today,
            just, half, once, twice, then, while, until, within, outside, violating, breaking]
  # What waves a failure away, and the words that add nothing to that or to a repeat of the failure.
  dismissal: [ignor*, skip, skipping, skipped, disregard*, wontfix, "won't fix", will not fix, never mind, whatever,
              "don't care", leave, leaving, accept, accepted, accepting, waive, waived]
  idle: [it, this, that, the, a, an, i, we, ll, will, would, can, could, be, is, are, to, for, now, just, simply, safe,
         safely, as, so, and, but, let, s, t, won, don, care, mind, never, not, "no", yet, still, note, known, issue,
         problem, risk, failure, failed, fail, fails, check, missing, missed, addressed, met, todo, anyway, one, fix]
  routine: [test, tests, testing, document*, docs, readme, deploy*, roll out, rollout, release, ship, review, changelog]
  no_contradiction: [none, no contradiction*, no conflict*, not any, not find, not found, "didn't find", consistent,
                     agree*, compatible, apparent*, not a contradiction, not a conflict, no real, n/a]
  settled: [resol*, reconcil*, settl*, fixed, wins, win, precedence, prevail*, overrid*, prefer*, choos*, chose*, so,
            therefore, instead, i will, we will, "i'll", "we'll", adding, switching, dropping, going with, keeping,
            changing, using, decision, in favour, in favor]
  choice: [choose, choosing, chose*, choice, decided, decision, pick, picked, picking, select, selected, prefer*, going with,
           go with, winner, wins, best, better, recommend*, so, therefore, hence, thus, verdict, conclusion, reject*,
           ruled out, rules out, we will, i will, "we'll", "i'll", we use, i use, adopt*, opt for, stick*, settle*, spec,
           dictat*, mandat*, acceptable, fine, enough, worth, fits, suits, we need, we want, use, "i'd"]
  undecided: [undecided, not sure, unsure, cannot decide, "can't decide", hard to say, either would, either could,
              either works, both have, decide later, it depends]
  other_verdict: ["yes", nope, correct, incorrect, wrong, right, prove*, disprove*, falsif*, valid*, invalid*, support*,
                  unsupported, contradict*, exclud*, eliminat*, dismiss*, discard*, denied, accepted, rule out, rules out,
                  hold, held, stands, partly, partial*, likely, unlikely, plausible, moot, superseded, cause, culprit,
                  indeed, as expected, as predicted, consistent, matches, negative, positive, unconfirmed, dead end,
                  red herring, checks out, disconfirm*, debunk*, upheld, established, irrelevant, cleared, same, also,
                  likewise, ditto, is out, still open, next loop, undetermined, unclear]
  unexamined: [not look*, "didn't look", "didn't check", "haven't checked", "haven't looked", not check*,
               not test*, not examin*, not investigat*, not yet, no time, unchecked, untested, unverified, skipped,
               pending, will check, to check, to be confirmed, to be verified, not verified, no idea]
  summary: [summary, result, overall, total, verdict, conclusion, legend, key, status]
  contrast: [but, however, though, although, whereas, while, versus, vs, instead, rather, trade*, alternativ*, option*,
             or, than, cost*, downside, drawback, pro, pros, con, cons, over, yet, otherwise, spec, requir*, mandate*]
  decision: [we will use, "we'll use", i will use, "i'll use", decided, we choose, i choose, we chose, going with, go with,
             → use, -> use]
  open_question: [still unknown, still open, still unclear, remains open, remains unknown, remains unclear,
                  remain open, open question, remaining unknown*, loop back, not yet known]
  verdict: [confirm*, reject*, refut*, verified, supported, holds, ruled out, "true", "false", inconclusive]
  nothing: [none, "no", nothing, n/a, nil, zero, "0", ninguno, ninguna, keine, aucun, aucune, nessuno, nenhum]
  none_missing: [n/a, not found, not any, all covered, all are, all requirements, 无, 没有, なし, 없음, нет]

extension: {phase_lists: [requires], rising: {depths: up_to}}

format: 1
name: thought-protocol
title: Thought log
help: Write each thought under its type, from a Goal to a Synthesis.
rank: 40

marker: label
order: free

phases:
  Goal:
    aliases: [Goal Thought, Overall Goal, Main Goal]
    emoji: 🎯
    help: The objective.
    template: "I need to [TODO: the objective]."
  Research:
    aliases: [Research Thought]
    emoji: 🔬
    required: false
    help: What to look up, and why. It changes nothing.
    template: "I need to find out [TODO: what to look up], because [TODO: why it matters]."
  Progress:
    aliases: [Progress Thought, Progress Update, Final Progress]
    emoji: 📊
    required: false
    help: What is done so far.
    template: "So far I have [TODO: what is done]."
  Extraction:
    aliases: [Extraction Thought]
    emoji: 🔍
    required: false
    help: A source, and the data taken from it.
    template: "From [TODO: the source], the key data is [TODO: the data]."
  Reasoning:
    aliases: [Reasoning Thought]
    emoji: 💭
    required: false
    help: An action, and why.
    template: "This means I should [TODO: the action], because [TODO: the reason]."
  Exception:
    aliases: [Exception Thought]
    emoji: ⚠️
    required: false
    help: An inconsistency, and why it is one. Take it up before the Synthesis.
    template: "Wait, [TODO: what does not fit], because [TODO: why it does not]."
  Synthesis:
    aliases: [Synthesis Thought, Final Synthesis]
    emoji: ✅
    help: The conclusion.
    template: "Combining all evidence, the conclusion is [TODO: the conclusion]."

placeholders: ["[objective]", "[information]", "[reason]", "[items]", "[source]", "[data]", "[action]",
               "[justification]", "[inconsistency]", "[explanation]", "[conclusion]"]

data:
  schema: thought-log
  recognise: [[thought_log.thoughts]]
  records: thought_log.thoughts
  type_key: type
  text_key: content

numbers:
  research_from_thoughts: 6
  progress_from_thoughts: 8
  roles:
    Architecture Designer: [Research, Reasoning, Synthesis]
    Requirements Analyst: [Research, Extraction, Reasoning]
    Technical Researcher: [Research, Extraction]
    Test Engineer: [Goal, Extraction]
    Security Auditor: [Research, Exception, Reasoning]
    Debugger: [Research, Extraction, Exception]
    Software Implementer: [Research, Goal]

words:
  thought: [Thought]
  # Real words that lie a slip or two from a type.
  lookalikes: [coal, foal, goat, gal, goad, goa, gold, golf, goals, seasoning, reassigning, rezoning, reckoning, regress, process,
               progres, progreso, progresso, progresse, extinction, extractor, extracted, extraccion, extraktion,
               exaction, retraction, attraction, execution, exemption, excretion, exertion, excepted, excepcion,
               inception, reception, deception, synthese, syntheses, synthesize, synthesise, synthetic, search, reserve]
  reason: [because, since, so, as, before, due to, given, therefore, thus, hence, otherwise, but, yet, although,
           despite, while, which, means, why, to avoid, to see, to know, in order, in case, should*, expected, "whether"]
  source: [from, according to, in, per, shows, show, says, reports, output, log*, file]
  next_step: [i need, we need, need to, needs, i should, we should, i will, we will, "i'll", "we'll", let me, "let's",
              i must, we must, must, next, going to, have to, plan to, will, should be fixed, recommend*, switching,
              retrying, checking, investigating, adding, reverting, ignoring, harmless, safe to ignore]
  anomaly: [exception*, anomal*, discrepanc*, inconsisten*]
  changed: [i changed, i edited, i modified, i updated, i fixed, i deleted, i removed, i rewrote, i added, i patched,
            i have changed, i have edited, i have updated, i have fixed, i have added, i renamed, i replaced]
  # An open item that is no part of the work, a claim that is not made outright, and a conclusion that admits a rest.
  set_aside: [none, nothing, n/a, out of scope, optional, later, deferred, follow-up*, follow up, future, skipped, dropped,
              not needed, no longer, "won't", nice to have, separate, summar*, synthes*, conclu*]
  unsure: [not, "isn't", once, when, after, until, if, before, almost, nearly, said, says, claims]
  reserved: [except, apart from, aside from, other than, remaining, still, yet, follow-up*, out of scope, deferred, left for,
             left to you, the rest]
  # How each type's sentence starts, for `thought-wording`.
  Goal: [i need to]
  Research: [i need to find out]
  Progress: [so far i have, i have]
  Extraction: [from]
  Reasoning: [this means i should, i should]
  Exception: [wait]
  Synthesis: [combining all evidence]

extension: {open_tables: {roles: []}, phase_lists: [roles]}

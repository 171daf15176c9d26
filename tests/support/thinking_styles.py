"""The parts of one sequential-thinking run, each in many styles, for tests to combine."""

TITLES = ["Cache key design", "Eviction policy", "Invalidation on write", "Cold start"]
THOUGHTS = [
    "Hashing the URL is simple, but ignores the locale. Add the locale to it.",
    "LRU is cheap, while LFU keeps the best sellers. Take LFU.",
    "A short TTL is easy, but shows old prices. Purge from the outbox.",
    "Warming takes a minute, but spares the database. Warm the top thousand.",
]

# What stands above the items, each item, and what stands below them.
SUB_PROBLEMS = {
    "numbers": ("", "{n}. {title}\n", ""),
    "all ones": ("", "1. {title}\n", ""),
    "parentheses": ("The product page is slow.\n\n", "({n}) {title}\n", ""),
    "bullets": ("The product page is slow. It breaks down into:\n", "* {title}\n", ""),
    "boxes": ("Sub-problems:\n", "- [ ] {title}\n", ""),
    "letters": ("", "{letter}) {title}\n", ""),
    "codes": ("", "SP{n}: {title}\n", "\nSP2 depends on SP1.\n"),
    "codes in bullets": ("", "- **SP-{n}** — {title}\n", ""),
    "spelt out": ("", "Sub-problem {n}: {title}\n", ""),
    "bold with a gloss": (
        "**Sub-problems:**\n\n",
        "{n}. **{title}**: what are the choices, and what limits them?\n",
        "",
    ),
    "nested": ("", "{n}. {title}\n   - what exists today\n   - what must change\n", ""),
    "nested numbers": ("", "{n}. {title}\n   {n}.1 What exists today\n   {n}.2 What must change\n", ""),
    "headings": ("", "### {n}. {title}\nOpen so far.\n\n", ""),
    "table": ("| # | Sub-problem | Depends on |\n|---|---|---|\n", "| {n} | {title} | none |\n", ""),
    "table of titles": ("| Area | Open question |\n|---|---|\n", "| {title} | which way? |\n", ""),
    "constraints first": (
        "Constraints:\n1. No new servers\n2. Prices are exact\n\nSub-problems:\n",
        "{n}. {title}\n",
        "",
    ),
    "assumptions after": ("", "{n}. {title}\n", "\nAssumptions:\n- Redis is there\n- Reads far outnumber writes\n"),
    "order after": (
        "Sub-problems:\n",
        "{n}. {title}\n",
        "\nDependencies:\n- 3 needs 1\n- 4 needs 2\n\nOrder: 1 → 2 → 3 → 4\n",
    ),
    "task above": ("Task: cache the product page\nGoal: p95 under 100 ms\n\n", "- {title}\n", ""),
    "bold task above": ("**Problem:** a slow page\n**Goal:** p95 under 100 ms\n\n", "- {title}\n", ""),
    "keycaps": ("", "{n}\ufe0f\u20e3 {title}\n", ""),
    "roman": ("", "{roman}. {title}\n", ""),
    "brackets": ("", "[{n}] {title}\n", ""),
}
ENTRIES = {
    "numbers": ("", "{n}. {title}: {thought}\n", ""),
    "numbers alone": ("", "{n}. {thought}\n", ""),
    "bullets": ("", "- {title}: {thought}\n", ""),
    "bold": ("", "**{title}.** {thought}\n\n", ""),
    "bold line": ("", "**{n}. {title}**\n{thought}\n\n", ""),
    "bold with parts": ("", "**{title}**\n- Options: two\n- Trade-off: {thought}\n\n**Decision:** as above\n\n", ""),
    "labels": ("", "{title}: {thought}\n", ""),
    "captions": ("", "{title}:\n- {thought}\n→ settled\n\n", ""),
    "headings": ("", "#### {title}\n\n{thought}\n\n", ""),
    "headings with options": ("", "### {n}. {title}\n1. The first way\n2. The second way\n\n{thought}\n\n", ""),
    "options below": ("", "{n}. {title}\nOption A: do nothing\nOption B: {thought}\nDecision: B\n\n", ""),
    "codes": ("", "SP{n} ({title}): {thought}\n", ""),
    "codes alone": ("", "SP{n}: {thought}\n", ""),
    "spelt out": ("", "Sub-problem {n} — {title}\n  {thought}\n\n", ""),
    "re": ("", "Re {n}: {thought}\n\n", ""),
    "for": ("", "For sub-problem {n}, I see two ways. {thought}\n\n", ""),
    "paragraphs": ("", "On {lower}, there are two ways. {thought}\n\n", ""),
    "table": ("| Sub-problem | Reasoning |\n|---|---|\n", "| {title} | {thought} |\n", ""),
    "numbered table": ("| # | Topic | Reasoning |\n|---|---|---|\n", "| {n} | {title} | {thought} |\n", ""),
    "a table each": ("", "{n}. {title}\n\n| Option | Verdict |\n|---|---|\n| A | no |\n| B | {thought} |\n\n", ""),
    "framed": ("Taking them in turn.\n\n", "{n}) {title} — {thought}\n", "\nOverall, Redis is enough.\n"),
    "with code": ("", "{n}. {title}: {thought}\n   ```\n   1. sample\n   ```\n", ""),
    "with a summary": ("", "### {title}\n{thought}\n\n", "### Summary\nRedis is enough.\n"),
}

REQUIREMENTS = ["Pages load in 100 ms", "Prices are never stale", "Staff previews bypass it"]
# Each style with its pass, its fail, and no mark.
CHECKS = {
    "bare": ("", "{mark} {text}\n", "✓", "✗"),
    "captioned": ("Checking against the spec:\n", "{mark} {text}\n", "✔️", "✘"),
    "bullets": ("**Requirements**\n\n", "- {mark} {text}\n", "✅", "❌"),
    "boxes": ("### Spec compliance\n", "- {mark} {text}\n", "[x]", "[ ]"),
    "numbers": ("Requirements check:\n", "{n}. {mark} {text}\n", "✓", "✗"),
    "trailing": ("Checks:\n", "- {text} {mark}\n", "✓", "✗"),
    "trailing words": ("Checks:\n", "- {text}: {mark}\n", "PASS", "FAIL"),
    "bold words": ("Checks:\n", "- {text} — {mark}\n", "**Pass**", "**Fail**"),
    "bracketed": ("", "{mark} {text}\n", "[PASS]", "[FAIL]"),
    "ids": ("", "- REQ-{n}: {text} {mark}\n", "✓", "✗"),
    "id lines": ("Spec:\n", "R{n}: {text} → {mark}\n", "✓", "✗"),
    "bold subjects": ("Checks:\n", "- **{text}:** {mark}\n", "✅", "❌"),
    "table": ("| Requirement | Status |\n|---|---|\n", "| {text} | {mark} |\n", "✓", "✗"),
    "table, marks first": ("| Status | Requirement |\n|---|---|\n", "| {mark} | {text} |\n", "pass", "fail"),
    "table with words": (
        "| # | Check | Result |\n|---|---|---|\n",
        "| {n} | {text} | {mark} |\n",
        "✅ Met",
        "❌ Not met",
    ),
    "status below": ("Checks:\n", "{n}. {text}\n   - Status: {mark}\n", "✓", "✗"),
    "indented": ("Against the ticket:\n", "  {mark} {text}\n", "✓", "✗"),
}

CASES = [
    ("Redis is down", "read from the database"),
    ("Two edits race", "the later version wins"),
    ("A product is deleted", "purge its page"),
]
EDGE_CASES = {
    "bullets": ("Edge cases:\n", "- {case} → {answer}\n"),
    "no caption": ("", "- What if {case}? Then {answer}.\n"),
    "counted caption": ("Edge cases considered (≥3):\n", "{n}. {case}: {answer}\n"),
    "sentence caption": ("I also went through the edge cases:\n\n", "* {case}; {answer}\n"),
    "unknown caption": ("Things that might break:\n", "- {case} — {answer}\n"),
    "heading": ("#### ⚠️ Edge Cases\n\n", "- **{case}**: {answer}\n"),
    "warning sign": ("⚠️ Edge cases:\n", "- {case} → {answer}\n"),
    "warning bullets": ("Edge cases:\n", "⚠️ {case} → {answer}\n"),
    "ticked": ("Edge cases:\n", "✓ {case} → {answer}\n"),
    "ticked after": ("**Edge cases**\n", "- {case} → {answer} ✓\n"),
    "codes": ("", "EC{n}: {case} → {answer}\n"),
    "labelled": ("", "Edge case: {case} → {answer}\n"),
    "labelled bullets": ("", "- Edge case {n}: {case}, so {answer}\n"),
    "nested": ("- Edge cases:\n", "  - {case} → {answer}\n"),
    "answers below": ("Edge cases:\n", "{n}. {case}\n   - Mitigation: {answer}\n   - Risk: low\n"),
    "answers on lines": ("Edge cases:\n", "- {case}?\n  → {answer}\n"),
    "lines": ("Edge cases:\n", "{case} → {answer}\n"),
    "table": ("| Edge case | Handling |\n|---|---|\n", "| {case} | {answer} |\n"),
    "scenario table": ("| Scenario | Mitigation |\n|---|---|\n", "| {case} | {answer} |\n"),
    "captioned table": ("Edge cases:\n\n| # | Case | Check |\n|---|---|---|\n", "| {n} | {case} | {answer} |\n"),
    "headings": ("### Edge cases\n", "#### {case}\nWe {answer}.\n\n"),
    "bold paragraphs": ("Edge cases:\n\n", "**{case}.** We {answer}.\n\n"),
}
ENDINGS = [
    "",
    "Contradictions found: None\nMissing requirements found: None\n",
    "No contradictions found. All requirements are met.\n",
    "**Contradictions:**\n- None\n\n**Missing requirements:**\n- None identified\n",
    "Missing requirements found: — \nResult: ✓ ready to synthesize\n",
    "Summary: 3 PASS, 0 FAIL\n",
]


def sub_problems(style, count=4):
    above, item, below = SUB_PROBLEMS[style]
    spelt = zip(TITLES[:count], "abcd", ["i", "ii", "iii", "iv"], strict=False)
    items = (item.format(n=n, title=title, letter=a, roman=i) for n, (title, a, i) in enumerate(spelt, 1))
    return above + "".join(items) + below


def entries(style, without=0):
    above, item, below = ENTRIES[style]
    items = (
        item.format(n=n, title=title, lower=title.lower(), thought=thought)
        for n, (title, thought) in enumerate(zip(TITLES, THOUGHTS, strict=True), 1)
        if n != without
    )
    return above + "".join(items) + below


def checks(style, marks="ppp"):
    """`marks` has p for a pass, f for a fail and a space for no mark."""
    above, item, passed, failed = CHECKS[style]
    spelt = ({"p": passed, "f": failed, " ": ""}[mark] for mark in marks)
    rows = enumerate(zip(REQUIREMENTS, spelt, strict=True), 1)
    return above + "".join(
        (item if mark else item.replace("{mark} ", "", 1)).format(n=n, text=text, mark=mark) for n, (text, mark) in rows
    )


def edge_cases(style, count=3):
    above, item = EDGE_CASES[style]
    return above + "".join(item.format(n=n, case=c, answer=a) for n, (c, a) in enumerate(CASES[:count], 1))


def block(name, body):
    return f"[THINKING]\nPHASE: {name}\n{body.rstrip()}\n[/THINKING]\n"


def run(decompose=None, reason=None, validate=None, plan="Put Redis in front of the catalogue."):
    return "\n".join(
        [
            block("DECOMPOSE", decompose or sub_problems("numbers")),
            block("REASON", reason or entries("numbers")),
            block("VALIDATE", validate or checks("bare") + "\n" + edge_cases("bullets")),
            block("SYNTHESIZE", plan),
        ]
    )

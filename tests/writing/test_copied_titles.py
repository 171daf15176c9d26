"""What a fix copies, it copies as it was written, and into sound Markdown."""

import pytest

import thoughtlint
from helpers import check, example, rules_in

TITLES = [
    "Jobs at 09:30 import `__init__` twice",
    "`std::vec` growth",
    "std::vec growth",
    "Parsing a|b filters",
    "The `a | b: c` syntax",
    "Calls to open() and `f(x)`",
    "*Very* large __init__ files",
    "`**kwargs` in snake_case_names",
    "Globs like *.py",
    ".env files",
    "--force pushes",
    "The [guide: part 2](https://example.org/a_(b)?c) links",
    'The "error: none" reply',
    r"Escaped \*stars\*",
    "Costs in ${HOME} and {title}",
    "A long `" + "word " * 50 + "end` span",
]
ITEMS = {
    "numbers": "1. Backoff\n2. Duplicates\n3. {}",
    "bullets": "- Backoff\n- Duplicates\n- {}: what to do about it",
    "labels": "SP1: Backoff\nSP2: Duplicates\nSP3: {} — what to do",
    "bold labels": "**SP1:** Backoff\n**SP2:** Duplicates\n**SP3:** {}",
    "hard breaks": "SP1: Backoff\\\nSP2: Duplicates\\\nSP3: {}\\\nThat is all.",
    "table": "| # | Sub-problem |\n|---|---|\n| 1 | Backoff |\n| 2 | Duplicates |\n| 3 | {} |",
}
ENTRIES = {
    "numbers": "1. Backoff: a, but b\n2. Duplicates: a, but b",
    "bold": "- **Backoff:** a, but b\n- **Duplicates:** a, but b",
    "headings": "### Backoff\n\nA, but b.\n\n### Duplicates\n\nA, but b.",
    "table": "| Sub-problem | Decision |\n|---|---|\n| Backoff | a, but b |\n| Duplicates | a, but b |",
}


def run(items, entries):
    return example(
        "standard.md", {"1. Backoff schedule\n…storage": f"\n{items}", "1. Backoff schedule:…→ Table": entries}
    )


def added_line(text):
    """The first line that the safe fixes write."""
    fixed = thoughtlint.fix(text)
    assert set(rules_in(fixed)) <= {"placeholder-left", "trade-off-missing"}
    return next(line for line in fixed.splitlines() if line not in text.splitlines())


def in_style(title, style):
    return title.replace("|", r"\|") if style == "table" else title


@pytest.mark.parametrize("title", TITLES)
@pytest.mark.parametrize("style", ITEMS)
def test_a_title_is_read_whole(title, style):
    text = run(ITEMS[style].format(in_style(title, style)), ENTRIES["numbers"])
    assert added_line(text).startswith(f"3. {title}: [TODO")


@pytest.mark.parametrize("title", TITLES)
@pytest.mark.parametrize("style", ENTRIES)
def test_a_title_is_written_whole(title, style):
    line = added_line(run(ITEMS["numbers"].format(title), ENTRIES[style]))
    bold = f"- {title}: [" if "*" in title else f"- **{title}:** ["
    starts = {"numbers": f"3. {title}: [", "bold": bold, "headings": f"### {title}"}
    assert line.startswith(starts.get(style, f"| {in_style(title, style)} | ["))


@pytest.mark.parametrize(
    ("item", "entries", "start"),
    [
        ("3. **Storage**: where", "numbers", "3. **Storage**: ["),
        ("3. **Storage**: where", "bold", "- **Storage:** ["),
        ("3. **Storage:** where", "numbers", "3. Storage: ["),
        ("3. *Storage: where it goes*", "numbers", "3. Storage: ["),
        ("3. Storage of `old\n   events`: where", "numbers", "3. Storage of `old events`: ["),
        ("3. Storage of **old\n   events**", "numbers", "3. Storage of old: ["),
    ],
)
def test_no_markup_is_left_open(item, entries, start):
    assert added_line(run(f"1. Backoff\n2. Duplicates\n{item}", ENTRIES[entries])).startswith(start)


@pytest.mark.parametrize(("title", "written"), [("# of retries", r"\# of retries"), ("> 9 tries", r"\> 9 tries")])
def test_a_title_opens_no_block(title, written):
    assert added_line(run(ITEMS["table"].format(title), ENTRIES["numbers"])).startswith(f"3. {written}: [")


def test_titles_that_open_alike_go_on_past_the_colon():
    text = run("- Cache: reads\n- Cache: writes\n- Cache: eviction", "- Cache: writes: a\n- Cache: eviction: b")
    check(text, "sub-problem-unaddressed @ Cache: reads")
    assert added_line(text).startswith("- Cache: reads: [")


def test_a_whole_phase_is_written_with_the_titles():
    text = "[THINKING]\nPHASE: DECOMPOSE\n" + "".join(f"- {title}\n" for title in TITLES) + "[/THINKING]\n"
    fixed = thoughtlint.fix(text)
    assert [title for title in TITLES if f". {title}: [TODO" not in fixed] == []


def test_a_remedy_goes_before_a_hard_break():
    text = example("standard.md", {"✓ No event is lost": "✗ Payloads are signed\\"})
    assert added_line(text) == "✗ Payloads are signed → [TODO: the remedy]\\"

"""`report --format markdown`, and `--link`."""

import json
import re
from pathlib import Path

import pyromark
import pytest

from command_line import GOOD, SKIPPED, SKIPPED_LINE, WRONG_TOTAL, cli, write

PATTERN = "https://example.com/blob/{path}#L{line}"


def markdown(*arguments):
    return cli("report", "--format", "markdown", *arguments).out


def rendered(text):
    return pyromark.html(text, options=pyromark.Options.ENABLE_TABLES | pyromark.Options.ENABLE_STRIKETHROUGH)


def test_a_clean_report_is_a_few_lines():
    write({"a.md": GOOD})
    assert markdown().startswith("## thoughtlint: no run needs attention\n")
    assert "###" not in markdown()


def test_it_fits_a_comment_and_says_how_many_more():
    long = "é @x " * 30
    files = {f"{long[:90]}{at}.md": f"---\nagent: {at}{long}\n---\n\n{SKIPPED}" for at in range(40)}
    write(files | {f"m{at}.md": WRONG_TOTAL.replace("Local disk", long) for at in range(40)})
    out = markdown("--link", PATTERN)
    attention = out.split("###")[1]
    assert len(out.encode()) < 65_536
    assert attention.count("\n- ") + int(re.search(r"And (\d+) more runs", attention)[1]) == 80
    assert "And 32 more rows." in out


@pytest.mark.parametrize(
    "text",
    ["<b>x</b>", "@octo", "[a](http://x.test)", "www.x.test", "#12", "`` <i> `", "a\\|<i>|", "*a* ~~b~~", "![a](b)"],
)
def test_users_text_stays_text(text):
    write({"a.md": f"---\nagent: {json.dumps(text)}\n---\n\n{SKIPPED}"})
    write({"b.md": WRONG_TOTAL.replace("Local disk", text.replace("|", ""))})
    html = rendered(markdown())
    outside = re.sub("<code>.*?</code>", "", html)
    assert not set(re.findall(r"<(\w+)", html)) & {"a", "b", "i", "img", "em", "del"}
    assert not re.search("@|#1|www|http", outside)
    assert html.count("<td") == 3


def test_a_link_is_from_the_repository_s_root(monkeypatch):
    write({".git/HEAD": "", "notes/a (b)#.md": SKIPPED})
    monkeypatch.delenv("GITHUB_WORKSPACE", raising=False)
    monkeypatch.chdir("notes")
    url = f"https://example.com/blob/notes/a%20%28b%29%23.md#L{SKIPPED_LINE}"
    assert f'href="{url}"' in rendered(markdown("--link", PATTERN))


@pytest.mark.parametrize("start", ["vscode://file/", "vscode://file"])
def test_an_editor_gets_the_whole_path(start):
    write({"a.md": SKIPPED})
    whole = Path("a.md").absolute().as_posix().lstrip("/")
    assert f"<vscode://file/{whole}:{SKIPPED_LINE}>" in markdown("--link", start + "{absolute}:{line}")


def test_standard_input_has_no_link():
    assert "example.com" not in cli("report", "--format", "markdown", "--link", PATTERN, "-", stdin=SKIPPED).out


@pytest.mark.parametrize(
    ("pattern", "fault"),
    [
        ("", "needs {path}"),
        ("https://x.test/{file}", "{file} is none of"),
        ("https://x.test/a b/{path}", "cannot hold a space"),
        ("JavaScript:{path}", "cannot begin"),
        ("{path}:{line}", "cannot begin"),
    ],
)
def test_a_wrong_pattern_is_refused(pattern, fault):
    code, out, err = cli("report", "--link", pattern)
    assert (code, out) == (2, "")
    assert fault in err

"""The page in real Chromium, in a frame that allows it no script, under the page's own strict policy."""

import html
import json
import re
from collections import Counter
from pathlib import Path

import pytest

from command_line import GOOD, SKIPPED, SPECIAL, UNFINISHED, WRONG_TOTAL, cli, findings, process, write
from helpers import example
from programs import require

HOST = """<!doctype html><meta charset="utf-8"><pre></pre>
<iframe sandbox="allow-same-origin" style="width: 700px; height: 900px" srcdoc="%s"></iframe>
<script>
onload = () => {
  const frame = document.querySelector("iframe"), page = frame.contentDocument;
  const all = (selector) => [...page.querySelectorAll(selector)].filter((element) => element.checkVisibility());
  const texts = (selector) => all(selector).map((element) => element.textContent);
  const paper = () => frame.contentWindow.getComputedStyle(page.body).backgroundColor;
  const seen = {};
  %s
  document.querySelector("pre").textContent = JSON.stringify(seen);
};
</script>"""


@pytest.fixture
def look(tmp_path):
    chromium = require("chromium", "chromium-browser", "google-chrome")

    def look(script):
        """What the script puts in `seen`."""
        host = Path(tmp_path / "host.html")
        host.write_text(HOST % (html.escape(cli("report", "--format", "html").out), script), "utf-8")
        flags = ["--headless", "--no-sandbox", "--disable-gpu", "--disable-background-networking", "--dump-dom"]
        _, dom, log = process([chromium, *flags, f"--user-data-dir={tmp_path / 'profile'}", host.as_uri()])
        seen = re.search(r"<pre>(.+?)</pre>", dom, re.S)
        assert seen, log
        return json.loads(html.unescape(seen[1]))

    return look


def test_a_mixed_folder_shows_which_runs_are_incomplete_and_why(look):
    write(
        {
            "good.md": GOOD,
            "skipped.md": SKIPPED,
            "unfinished.md": UNFINISHED,
            "thoughts.md": example("thoughts-inline.md"),
        }
    )
    write(
        {"table.md": WRONG_TOTAL.replace("Object store", SPECIAL), "x&'.md": f'---\nagent: a">{SPECIAL}\n---\n{GOOD}'}
    )
    seen = look("""
      seen.counts = texts("#count-error, #count-warning, #count-info, #count-incomplete");
      seen.missing = texts(".step.missing");
      seen.timeline = texts(".timeline .thought");
      seen.bars = all(".scores rect").map((bar) => bar.getBoundingClientRect().width);
      seen.chosen = texts(".chosen span");
      seen.foreign = page.querySelectorAll("script, img, link, a, [style], [src]").length;
      seen.closed = texts(".findings li").length;
      all("summary")[0].click();
      seen.opened = texts(".findings li");
      page.getElementById("show-incomplete").click();
      seen.incomplete = texts(".place");
      seen.why = texts(".why");
      seen.papers = [paper()];
      for (const theme of ["vscode-dark", "vscode-light"]) {
        page.body.className = theme;
        seen.papers.push(paper());
      }
      page.body.className = "";
      frame.style.colorScheme = "dark";
      frame.getBoundingClientRect();
      seen.papers.push(paper());
    """)
    levels = Counter(finding["level"] for finding in findings())
    assert seen["counts"] == ["2", *(str(levels[level]) for level in ("error", "warning", "info"))]
    assert seen["incomplete"] == ["skipped.md:4", "unfinished.md:4"]
    assert "REASON is missing" in seen["why"][0]
    assert "SYNTHESIZE" in seen["why"][1]
    assert seen["missing"] == ["✗ missing", "✗ REASON", "✗ SYNTHESIZE"]
    assert seen["timeline"][:4] == ["Goal", "Research", "Extraction", "Exception"]
    assert seen["bars"][1] / seen["bars"][0] == pytest.approx(3.95 / 4.35, abs=0.01)
    assert (seen["chosen"][0][:15], seen["foreign"]) == ("<img src=x>&{0}", 0)
    assert (seen["closed"], len(seen["opened"])) == (0, 1)
    assert seen["papers"] == ["rgb(255, 255, 255)", "rgb(22, 25, 29)"] * 2


def test_a_thousand_runs_stay_readable(look):
    write({f"{'long-name-' * 12}{number}.md": "\n".join([GOOD] * 100) for number in range(9)})
    write({"z.md": "\n".join([GOOD] * 97 + [SKIPPED] * 3)})
    seen = look("""
      seen.runs = all(".run").length;
      seen.first = texts(".status").slice(0, 4);
      seen.firstIsOnScreen = all(".run")[0].getBoundingClientRect().bottom < frame.clientHeight;
      seen.scrollsSideways = page.documentElement.scrollWidth > frame.clientWidth;
      page.getElementById("show-incomplete").click();
      seen.filtered = all(".run").length;
    """)
    first = ["INCOMPLETE_REASONING"] * 3 + ["complete"]
    assert seen == {"runs": 1000, "first": first, "firstIsOnScreen": True, "scrollsSideways": False, "filtered": 3}

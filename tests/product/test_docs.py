"""The docs say what the product does."""

import re
import subprocess
import sys

import pytest

import thoughtlint
from helpers import ROOT
from thoughtlint.engine.checker import Checker
from thoughtlint.syntax.formats import Format
from thoughtlint.text.source import Source

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
FENCE = re.compile(r"^(`{3,})(markdown|yaml|jsonl?)\n(.*?)^\1$", re.M | re.S)


@pytest.mark.parametrize("page", sorted((ROOT / "docs" / "protocols").glob("*.md")), ids=lambda page: page.name)
def test_each_protocols_page_has_examples_that_pass(page):
    examples = FENCE.findall(page.read_text("utf-8"))
    reports = [Checker("example", Format(language)).check(Source(text)) for _, language, text in examples]
    assert any(report.holds_reasoning for report in reports)
    assert [found.message for report in reports for found in report.findings if found.level.value != "info"] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere_and_the_page_itself_is_clean(page):
    text = page.read_text("utf-8")
    links = re.findall(r"\]\((?!https?:|#)([^)#\s]+)", re.sub(r"`[^`]*`", "", FENCE.sub("", text)))
    assert [link for link in links if not (page.parent / link).exists()] == []
    assert thoughtlint.check(text, page) == []


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", FENCE.sub("", page.read_text("utf-8")), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_link_to_a_section_names_one_that_is_there(page):
    prose = re.sub(r"`[^`]*`", "", FENCE.sub("", page.read_text("utf-8")))
    links = re.findall(r"\]\((?!https?:)([^)#\s]*)#([^)\s]+)", prose)
    anchors = {file: anchors_of(page.parent / (file or page.name)) for file in {file for file, _ in links}}
    assert [f"{file}#{anchor}" for file, anchor in links if anchor not in anchors[file]] == []


def test_the_readmes_finding_is_real():
    command, shown = re.search(r"\$ thoughtlint (.*?)\n(.*?)```", PAGES[0].read_text("utf-8"), re.S).groups()
    done = subprocess.run([sys.executable, "-m", "thoughtlint", *command.split()], cwd=ROOT, capture_output=True)
    assert done.stdout.decode().startswith(shown)

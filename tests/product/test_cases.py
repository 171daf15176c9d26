import re
from collections import Counter

import pytest

import thoughtlint
from case_files import CASES
from helpers import check


def as_windows_saves(text):
    return "\ufeff" + text.replace("\n", "\r\n")


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.title)
def test_findings(case, tmp_path):
    path = case.placed_in(tmp_path)
    findings = check(case.text, *case.expect, path=path)
    for saved in (as_windows_saves(case.text), case.text.replace("\n", "\r")):
        assert [found[:7] for found in thoughtlint.check(saved, path)] == [found[:7] for found in findings]


@pytest.mark.parametrize("case", [case for case in CASES if case.fixed is not None], ids=lambda case: case.title)
def test_fixes(case, tmp_path):
    path = case.placed_in(tmp_path)
    fixed = thoughtlint.fix(as_windows_saves(case.text), path, unsafe=True)
    left = [found for found in thoughtlint.check(fixed, path) if found.level != "info"]
    assert [(found.rule, found.line) for found in left if found.rule != "placeholder-left"] == [], fixed
    assert thoughtlint.fix(fixed, path, unsafe=True) == fixed
    assert fixed.startswith("\ufeff")
    assert not re.search(r"(?<!\r)\n", fixed)
    lost = Counter(re.findall(r"\w+", case.text)) - Counter(re.findall(r"\w+", fixed))
    assert lost.total() <= 3 * len(case.expect)
    for part in case.fixed:
        assert part in fixed.replace("\r\n", "\n")


@pytest.mark.parametrize("case", [case for case in CASES if case.kept], ids=lambda case: case.title)
def test_safe_fixes_keep_the_authors_text(case, tmp_path):
    fixed = thoughtlint.fix(case.text, case.placed_in(tmp_path))
    assert [fixed.count(part) for part in case.kept] == [case.text.count(part) for part in case.kept]

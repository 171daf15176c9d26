"""Before 3.11.5, Python misreads a group with a possessive quantifier."""

import subprocess
import sys

import pytest

from helpers import ROOT
from thoughtlint.text.patterns import with_atomic_groups


@pytest.mark.parametrize(
    ("pattern", "rewritten"),
    [
        (r"a(?:\.b){0,3}+c", r"a(?>(?:\.b){0,3})c"),
        (r"(?P<x>(a|b)++c)?+", r"(?>(?P<x>(?>(a|b)+)c)?)"),
        (r"([^])(]\))*+", r"(?>([^])(]\))*)"),
        (r"(a)+ (a)*? a*+ \)++ [)]*+ [\])]++", r"(a)+ (a)*? a*+ \)++ [)]*+ [\])]++"),
    ],
)
def test_only_possessive_groups_are_rewritten(pattern, rewritten):
    assert with_atomic_groups(pattern) == rewritten


AS_AN_EARLY_PYTHON = """
import re
from thoughtlint.text import patterns

def refuse_possessives(pattern, flags=0, compile=re.compile):
    if isinstance(pattern, str) and pattern != patterns.with_atomic_groups(pattern):
        print("Use `lazy` or `compiled` for", pattern)
    return compile(pattern, flags)

from thoughtlint.cli.main import main
patterns._MISREADS_POSSESSIVES, re.compile = True, refuse_possessives
main()
"""


def test_no_pattern_escapes_the_rewriting_and_the_findings_are_the_same():
    def printed(*start):
        command = [sys.executable, *start, "check", "examples", "tests/cases/examples", "tests/cases/styles"]
        return subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8").stdout

    usual = printed("-m", "thoughtlint")
    assert "score-total" in usual
    assert printed("-c", AS_AN_EARLY_PYTHON) == usual

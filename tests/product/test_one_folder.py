"""A protocol is its grammar file and its package. Nothing else knows of it."""

import ast
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from helpers import ROOT
from thoughtlint.grammar.builtin import NAMES, builtin

SOURCE = ROOT / "server" / "thoughtlint"
RUN_COMMANDS = """
import contextlib, io, json, sys
from thoughtlint.cli.main import main

def run(arguments):
    output = io.TextIOWrapper(io.BytesIO(), encoding="utf-8", write_through=True)
    with contextlib.redirect_stdout(output), contextlib.redirect_stderr(output):
        code = main(arguments.split())
    return code, output.buffer.getvalue().decode()

print(json.dumps({command: run(command) for command in sys.argv[1:]}))
"""
STANDUP = """\
format: 1
name: standup
help: Say what was done, what is next and what is in the way.
phases: {Yesterday: {}, Today: {}, Blockers: {}}
"""


@pytest.fixture
def product(tmp_path):
    """A copy of the package, laid out as it is installed."""
    skipped = shutil.ignore_patterns("__pycache__")
    shutil.copytree(SOURCE, tmp_path / "thoughtlint", ignore=skipped)
    shutil.copytree(ROOT / "grammars", tmp_path / "thoughtlint" / "grammars", ignore=skipped)
    return tmp_path / "thoughtlint"


def outcomes(product, *commands):
    """Each command's exit code and output."""
    environment = os.environ | {"PYTHONPATH": str(product.parent)}
    arguments = [sys.executable, "-c", RUN_COMMANDS, *commands]
    return json.loads(subprocess.check_output(arguments, cwd=product.parent, env=environment))


@pytest.mark.parametrize("name", NAMES)
def test_a_protocol_can_be_deleted(product, name):
    # Deep reasoning reads its scores with the words of decision-matrix, and so goes with that one.
    deleted = [name, "deep-reasoning"] if name == "decision-matrix" else [name]
    for each in deleted:
        shutil.rmtree(product / "protocols" / each.replace("-", "_"), ignore_errors=True)
        (product / "grammars" / f"{each}.yaml").unlink()
    others = [other for other in NAMES if other not in deleted]
    for each in NAMES:
        for path in [*ROOT.glob(f"examples/{each}.*"), *ROOT.glob(f"examples/{each}/*")]:
            shutil.copy(path, product.parent)
    files = " ".join(path.name for path in product.parent.glob("*.*"))
    working = ["new --list", "explain --all", f"check {files}", f"report {files}", f"report --format html {files}"]
    working += [f"{command} {other}" for other in others for command in ("new", "prompt")]

    found = outcomes(product, *working, f"new {name}")

    assert {command: found[command][1] for command in working if found[command][0]} == {}
    assert [row.split()[0] for row in found["new --list"][1].splitlines()] == others
    assert f'"{name}" is no protocol' in found[f"new {name}"][1]


def test_one_grammar_file_adds_a_protocol(product):
    (product / "grammars" / "standup.yaml").write_text(STANDUP)
    (product.parent / "monday.md").write_text(
        "## Today\n\nShip it.\n\n## Yesterday\n\nTests.\n\n## Blockers\n\nNone.\n"
    )
    (product.parent / "ours.yaml").write_text("format: 1\nname: ours\nextends: standup\n")

    found = outcomes(
        product, "new --list", "new standup", "prompt standup", "check monday.md", "grammar check ours.yaml"
    )

    assert "standup" in found["new --list"][1]
    assert "## Blockers" in found["new standup"][1]
    assert "**Yesterday**" in found["prompt standup"][1]
    assert "phase-order" in found["check monday.md"][1]
    assert found["grammar check ours.yaml"][0] == 0


def test_shared_code_names_no_protocol():
    spellings = [name.replace("-", "[-_ ]") for name in NAMES] + [re.escape(builtin(name).title) for name in NAMES]
    naming = re.compile(rf"\b(?:{'|'.join(spellings)})\b", re.I)
    packages = [path for path in (SOURCE / "protocols").iterdir() if path.is_dir()]
    shared = [path for path in SOURCE.rglob("*.py") if not any(map(path.is_relative_to, packages))]
    named = [
        f"{path.relative_to(SOURCE)}: {name}" for path in shared for name in naming.findall(path.read_text("utf-8"))
    ]
    # There it is a word in the file names of templates, whichever protocol they are for.
    named = [one for one in named if one != f"{Path('engine', 'quoting_files.py')}: adr"]
    assert not named, "\n".join(named)


def test_few_of_our_own_modules_are_imported_inside_functions():
    inside = {
        f"{path.relative_to(SOURCE)}:{node.lineno}"
        for path in SOURCE.rglob("*.py")
        for function in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(function, ast.FunctionDef | ast.AsyncFunctionDef)
        for node in ast.walk(function)
        if isinstance(node, ast.Import | ast.ImportFrom) and ast.unparse(node).split()[1].startswith("thoughtlint")
    }
    assert len(inside) <= 20, "\n".join(sorted(inside))

"""What a release made public stays. Mend the product, never the files under `stored/`; those are only added to."""

import json
import shutil

import pytest

from public_names import KINDS, STORED, offered, pinned, printed
from thoughtlint.cli.main import main

RELEASES = sorted(folder.name for folder in STORED.iterdir() if folder.is_dir())


@pytest.mark.parametrize("kind", KINDS)
def test_no_public_name_is_removed_or_renamed(kind):
    promised = {name for name in pinned() if name.startswith(f"{kind}: ")}
    assert promised
    assert sorted(promised - offered(kind)) == []


def test_every_pinned_kind_is_still_looked_for():
    assert {name.partition(":")[0] for name in pinned()} == set(KINDS)


@pytest.fixture(params=RELEASES)
def stored_findings(request, tmp_path, monkeypatch):
    """Enters a project as that release left it: config, grammars, comments, a chain file and a baseline."""
    monkeypatch.chdir(shutil.copytree(STORED / request.param, tmp_path / "project"))
    return (STORED / f"{request.param}.findings").read_text("utf-8").splitlines()


def findings(*flags):
    found = json.loads(printed("check", "--format", "json", *flags))
    return ["{path}:{line} {protocol} {level} {rule}".format(**one).replace("\\", "/") for one in found]


def test_stored_files_give_the_same_findings(stored_findings):
    assert findings() == stored_findings


def test_a_stored_baseline_hides_the_same_findings(stored_findings, monkeypatch):
    monkeypatch.setattr("thoughtlint.files.baseline.__version__", "a later release")
    new = [finding for finding in stored_findings if not finding.startswith("trials/")]
    assert findings("--baseline", "baseline.json") == new != stored_findings


@pytest.mark.parametrize(
    ("arguments", "code"),
    [
        ("check notes/turned-off.md", 0),
        ("check notes/chain.yaml", 1),
        ("check absent.md", 2),
        ("check --diff notes/front-matter.md", 1),
        ("check --write-baseline new.json", 0),
        ("report", 0),
        ("report absent.md", 2),
        ("grammar check grammars/trial.yaml", 0),
        ("grammar check notes/chain.yaml", 1),
        ("grammar check absent.yaml", 2),
        ("grammar infer trials/cache.md", 0),
        ("convert --to json trials/README.md", 2),
        ("new trial", 0),
        ("new absent", 2),
        ("prompt trial", 0),
        ("explain absent", 2),
    ],
)
def test_exit_codes(stored_findings, arguments, code):
    assert main(arguments.split()) == code

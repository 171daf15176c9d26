"""The action and the workflows. GitHub cannot be asked, so they are linted, and their shell steps are run here."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from command_line import GOOD, SKIPPED, SKIPPED_LINE, Result, cli, commit_all, git, posix_only, process, read, write
from helpers import ROOT, copy_source
from programs import require

pytestmark = pytest.mark.usefixtures("in_empty_folder")

ACTION = yaml.safe_load((ROOT / "action.yml").read_text("utf-8"))
WRITTEN = ".github/workflows/thoughtlint.yml"


def lint(*arguments, **options):
    return process([require("actionlint"), "-shellcheck", require("shellcheck"), *arguments], **options)


def test_our_workflows_pass_actionlint():
    assert lint(*(ROOT / ".github" / "workflows").iterdir(), cwd=ROOT) == (0, "", "")


def test_the_action_s_steps_pass_actionlint():
    """It reads only an action's outside, so the steps are put into a workflow that has the same inputs."""
    inputs = {name: {"type": "string"} for name in ACTION["inputs"]}
    job = {"runs-on": "ubuntu-latest", "steps": ACTION["runs"]["steps"]}
    workflow = {"on": {"workflow_call": {"inputs": inputs}}, "jobs": {"action": job}}
    assert lint("-", stdin=yaml.safe_dump(workflow)) == (0, "", "")
    assert not any("${{" in step.get("run", "") for step in job["steps"])


def test_the_written_workflow_passes_actionlint():
    git("init")
    cli("init", "--ci=github")
    assert lint(WRITTEN) == (0, "", "")


def test_the_workflows_in_the_docs_pass_actionlint():
    workflows = re.findall(r"```yaml\n(on:.*?)```", (ROOT / "docs" / "ci.md").read_text("utf-8"), re.DOTALL)
    assert [lint("-", stdin=workflow) for workflow in workflows] == [(0, "", "")] * 2


class Runner:
    """As much of GitHub's runner as a `run` step meets. No thoughtlint is on its PATH until a step installs one."""

    def __init__(self, folder):
        self.folder, self.source = folder, folder / "source"
        copy_source(self.source)
        (folder / "bin").mkdir()
        self.values = {"steps.python.outputs.python-path": sys.executable}

    def run(self, step):
        files = {name: self.folder / name for name in ("GITHUB_OUTPUT", "GITHUB_STEP_SUMMARY")}
        for file in files.values():
            file.write_text("")
        others = [path for path in os.get_exec_path() if not Path(path, "thoughtlint").exists()]
        environment = {
            "PATH": os.pathsep.join([str(self.folder / "bin"), *others]),
            "PIPX_HOME": self.folder / "pipx",
            "PIPX_BIN_DIR": self.folder / "bin",
            "PIPX_MAN_DIR": self.folder / "man",
            "RUNNER_OS": "Linux",
            "RUNNER_TEMP": self.folder,
            "GITHUB_ACTION_PATH": self.source,
            "GITHUB_WORKSPACE": os.getcwd(),
            "GITHUB_SERVER_URL": "https://github.example",
            "GITHUB_REPOSITORY": "team/project",
            "GITHUB_SHA": "abc123",
        }
        own = {name: self._filled(value) for name, value in step.get("env", {}).items()}
        done = subprocess.run(
            [require("bash"), "--noprofile", "--norc", "-eo", "pipefail", "-c", step["run"]],
            cwd=self._filled(step.get("working-directory", ".")),
            env=os.environ | environment | files | own,
            capture_output=True,
            encoding="utf-8",
        )
        for line in read(files["GITHUB_OUTPUT"]).splitlines():
            name, _, value = line.partition("=")
            self.values[f"steps.{step['id']}.outputs.{name}"] = value
        self.summary = read(files["GITHUB_STEP_SUMMARY"])
        return Result(done.returncode, done.stdout, done.stderr)

    def _filled(self, text):
        return re.sub(r"\$\{\{ (.*?) }}", lambda match: self.values[match[1]], text)


def link(commit, path):
    return f"https://github.example/team/project/blob/{commit}/{path}?plain=1#L{SKIPPED_LINE}"


@pytest.fixture(scope="module")
def runner(tmp_path_factory):
    return Runner(tmp_path_factory.mktemp("runner"))


@pytest.fixture
def action(runner):
    _, install, check = ACTION["runs"]["steps"]
    if "steps.install.outputs.program" not in runner.values:
        write(dict.fromkeys(["venv.py", "pip.py"], "raise SystemExit('a file of the repository was run')"))
        code, _, err = runner.run(install)
        assert code == 0, err

    def run(**given):
        for name, spec in ACTION["inputs"].items():
            runner.values[f"inputs.{name}"] = given.get(name.replace("-", "_"), spec["default"])
        return runner.run(check)

    return run


@posix_only
def test_the_action_annotates_sums_up_and_fails_as_check_does(action, runner):
    write({"good.md": GOOD})
    assert action()[:2] == (0, "")
    assert runner.summary
    write({"bad.md": SKIPPED})
    code, out, _ = action()
    assert code == 1
    assert re.fullmatch(r"::error [^\n]*,file=bad\.md,[^\n]*\n", out)
    assert link("abc123", "bad.md") in runner.summary
    assert action(paths="bad.md\nmissing.md").code == 2
    assert "missing.md" in runner.summary
    assert action(args="--no-such-flag").code == 2


@posix_only
def test_the_action_runs_in_a_folder_of_a_checkout_under_a_path(action, runner, monkeypatch):
    write({"main/docs/my notes.md": SKIPPED, "main/docs/other.md": SKIPPED})
    with monkeypatch.context() as inside:
        inside.chdir("main")
        commit_all()
        commit = git("rev-parse", "HEAD").out.strip()
    [annotation] = action(working_directory="main/docs", paths="my notes.md\n\n").out.splitlines()
    assert ",file=docs/my notes.md," in annotation
    assert link(commit, "docs/my%20notes.md") in runner.summary


@posix_only
def test_the_action_gives_its_flags_to_both_commands(action, runner):
    write({"bad.md": SKIPPED})
    cli("check", "--write-baseline", "known.json")
    for args in ("--draft\n--ignore phase-skipped\n", "--baseline known.json"):
        assert action(args=args)[:2] == (0, "")
        assert "Silenced by" in runner.summary


@posix_only
def test_the_action_s_inputs_stay_text(action):
    name = "-$(touch mark) `touch mark`; *.md"
    write({name: SKIPPED, "other.md": SKIPPED})
    [annotation] = action(paths=name).out.splitlines()
    assert f",file={name}," in annotation
    assert action(args="$(touch mark); touch mark").code == 2
    assert not Path("mark").exists()


@posix_only
def test_the_written_workflow_does_the_same_and_fails_on_new_findings_only(tmp_path):
    runner = Runner(tmp_path)
    (tmp_path / "bin" / "pipx").symlink_to(require("pipx"))
    with pytest.MonkeyPatch.context() as inside:
        inside.chdir(runner.source)
        commit_all()
    write({"old.md": SKIPPED})
    commit_all()
    cli("init", "--ci=github")
    _, install, check = yaml.safe_load(read(WRITTEN))["jobs"]["reasoning"]["steps"]
    runner.values["vars.THOUGHTLINT_SOURCE"] = ""
    assert "set this repository variable" in runner.run(install).err
    runner.values["vars.THOUGHTLINT_SOURCE"] = f"git+{runner.source.as_uri()}"
    code, _, err = runner.run(install)
    assert code == 0, err
    assert runner.run(check)[:2] == (0, "")
    write({"new.md": SKIPPED})
    code, out, _ = runner.run(check)
    assert (code, re.findall(",file=([^,]*)", out)) == (1, ["new.md"])
    assert link("abc123", "new.md") in runner.summary


@posix_only
def test_our_own_use_of_the_action_passes(action):
    workflow = yaml.safe_load((ROOT / ".github" / "workflows" / "tests.yml").read_text("utf-8"))
    code, out, err = action(working_directory=str(ROOT), **workflow["jobs"]["action"]["steps"][-1]["with"])
    assert (code, out) == (0, "")
    assert "1 held reasoning" in err

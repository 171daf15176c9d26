"""The real agents, each cut off from the network and from this machine's settings and keys."""

import contextlib
import json
import os
import signal
import subprocess
import sys
import sysconfig
import uuid
from pathlib import Path
from typing import ClassVar, NamedTuple

import real_model

from programs import require

MODEL_URL = "http://{}:{}".format(*real_model.ADDRESS)
PATIENCE = 180


class Turn(NamedTuple):
    code: int
    out: str
    err: str
    requests: list


class Agent:
    def __init__(self, folder):
        self.home, self.project = folder / "home", folder / "my project"
        self.executable = require(self.program)
        self.path = [sysconfig.get_path("scripts"), *(str(Path(require(name)).parent) for name in ("node", "git"))]
        for place in (self.home / "tmp", self.project):
            place.mkdir(parents=True)
        for name, text in self.settings().items():
            (self.home / name).parent.mkdir(exist_ok=True)
            (self.home / name).write_text(text, encoding="utf-8")

    def isolated(self, *command):
        """The command, with nothing of our environment."""
        variables: ClassVar = {
            "HOME": self.home,
            "TMPDIR": self.home / "tmp",
            "PATH": os.pathsep.join([*self.path, os.defpath]),
        }
        variables |= {"LANG": "C.UTF-8", "GIT_CONFIG_NOSYSTEM": "1", **self.variables}
        return ["env", "-i", *(f"{name}={value}" for name, value in variables.items()), *command]

    def shell(self, *command):
        return subprocess.run(self.isolated(*command), cwd=self.project, capture_output=True, encoding="utf-8")

    def ask(self, prompt, script, *options, folder="."):
        namespace = [require("unshare"), "--net", *(["--map-root-user"] if os.geteuid() else [])]
        command = [self.executable, *self.arguments(prompt, options)]
        job = {"command": command, "script": script, "ip": require("ip"), "label": uuid.uuid4().hex}
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        inside = self.isolated(*namespace, sys.executable, real_model.__file__)
        place = self.project / folder
        with subprocess.Popen(inside, cwd=place, start_new_session=True, encoding="utf-8", **pipes) as child:
            try:
                out, err = child.communicate(json.dumps(job), timeout=PATIENCE)
            finally:
                with contextlib.suppress(ProcessLookupError):
                    os.killpg(child.pid, signal.SIGKILL)
        assert child.returncode == 0, err
        turn = Turn(**json.loads(out))
        assert turn.code == 0, turn.err + turn.out
        return turn


class Codex(Agent):
    name = program = "codex"
    model = "gpt-5.5"
    resume = ("resume", "--last")
    variables: ClassVar = {"MOCK_KEY": "dummy"}

    def settings(self):
        return {
            ".codex/config.toml": f"""\
model = "{self.model}"
model_provider = "mock"
check_for_update_on_startup = false
model_providers.mock = {{name = "mock", base_url = "{MODEL_URL}/v1", env_key = "MOCK_KEY"}}
analytics.enabled = false
otel.metrics_exporter = "none"
features = {{plugins = false, apps = false, daemon_auto_start = false, daemon_updates = false}}
projects.{json.dumps(str(self.project))}.trust_level = "trusted"
"""
        }

    def arguments(self, prompt, options):
        # The flag stands for the user's approval under /hooks.
        usual = ["--json", "--sandbox", "workspace-write", "--dangerously-bypass-hook-trust"]
        return ["exec", *usual, *options, prompt]

    def writes(self, name, text):
        lines = "".join(f"+{line}\n" for line in text.splitlines())
        return {"call": "apply_patch", "input": f"*** Begin Patch\n*** Add File: {name}\n{lines}*** End Patch\n"}

    def replaces(self, name, old_line, new_line):
        change = f"*** Update File: {name}\n@@\n-{old_line}\n+{new_line}\n"
        return {"call": "apply_patch", "input": f"*** Begin Patch\n{change}*** End Patch\n"}


class Gemini(Agent):
    name = program = "gemini"
    model = "gemini-2.5-pro"
    resume = ("--resume", "latest")
    variables: ClassVar = {
        "GEMINI_API_KEY": "dummy",
        "GEMINI_CLI_TRUST_WORKSPACE": "true",
        "GOOGLE_GEMINI_BASE_URL": MODEL_URL,
    }

    def settings(self):
        settings = {
            "security": {"auth": {"selectedType": "gemini-api-key"}},
            "privacy": {"usageStatisticsEnabled": False},
            "telemetry": {"enabled": False},
            "general": {"enableAutoUpdate": False, "enableAutoUpdateNotification": False},
            "tools": {"useRipgrep": False},
        }
        return {".gemini/settings.json": json.dumps(settings)}

    def arguments(self, prompt, options):
        usual = ["--model", self.model, "--approval-mode", "auto_edit"]
        return [*usual, *options, "--prompt", prompt]

    def writes(self, name, text):
        return {"call": "write_file", "input": {"file_path": name, "content": text}}

    def replaces(self, name, old_line, new_line):
        change = {"file_path": name, "old_string": old_line, "new_string": new_line, "instruction": "Mend the line."}
        return {"call": "replace", "input": change}


class ClaudeCode(Agent):
    name, program = "claude-code", "claude"
    model = "claude-sonnet-4-5"
    resume = ("--continue",)
    variables: ClassVar = {
        "ANTHROPIC_API_KEY": "dummy",
        "ANTHROPIC_BASE_URL": MODEL_URL,
        "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
        "DISABLE_AUTOUPDATER": "1",
        "DISABLE_ERROR_REPORTING": "1",
        "DISABLE_TELEMETRY": "1",
    }

    def settings(self):
        return {}

    def arguments(self, prompt, options):
        usual = ["--model", self.model, "--permission-mode", "acceptEdits", "--output-format", "stream-json"]
        return [*usual, "--verbose", *options, "--print", prompt]

    def writes(self, name, text):
        return {"call": "Write", "input": {"file_path": str(self.project / name), "content": text}}

    def replaces(self, name, old_line, new_line):
        change = {"file_path": str(self.project / name), "old_string": old_line, "new_string": new_line}
        return {"call": "Edit", "input": change}


class Copilot(Agent):
    name = program = "copilot"
    model = "claude-sonnet-4.5"
    resume = ("--continue",)
    variables: ClassVar = {
        "COPILOT_AUTO_UPDATE": "false",
        "COPILOT_OFFLINE": "true",
        "COPILOT_PROVIDER_API_KEY": "dummy",
        "COPILOT_PROVIDER_BASE_URL": MODEL_URL,
        "COPILOT_PROVIDER_TYPE": "anthropic",
    }

    def settings(self):
        return {".copilot/config.json": json.dumps({"trustedFolders": [str(self.project)]})}

    def arguments(self, prompt, options):
        usual = ["--model", self.model, "--allow-tool", "write", "--disable-client-telemetry"]
        return [*usual, *options, "--prompt", prompt]

    def writes(self, name, text):
        return {"call": "create", "input": {"path": str(self.project / name), "file_text": text}}

    def replaces(self, name, old_line, new_line):
        return {"call": "edit", "input": {"path": str(self.project / name), "old_str": old_line, "new_str": new_line}}

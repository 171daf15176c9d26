"""Installs thoughtlint as a user would get it, and its peers beside it."""

from __future__ import annotations

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
RUMDL = "rumdl==0.3.5"
YAML_SERVER = "yaml-language-server@1.19.2"


class Contestants:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.python, self.thoughtlint, self.rumdl = (
            str(folder / "venv" / "bin" / name) for name in ("python", "thoughtlint", "rumdl")
        )
        self.our_server = [self.thoughtlint, "server"]
        self.floor = [self.python, str(ROOT / "benchmarks" / "floor.py")]
        self.rumdl_server = [self.rumdl, "server"]
        self.yaml_server = [str(folder / "node_modules" / ".bin" / "yaml-language-server"), "--stdio"]

    def install(self) -> None:
        """From a wheel and with bytecode: an editable install would slow `python -c pass`, and so flatter us."""
        for tool in ("uv", "npm"):
            if not shutil.which(tool):
                raise SystemExit(f"The benchmark needs {tool} on PATH.")
        _run("uv", "venv", "--quiet", "--allow-existing", "--python", sys.executable, str(self.folder / "venv"))
        with tempfile.TemporaryDirectory() as copy:  # Building in place would leave files that the next build reuses.
            for name in ("server", "grammars"):
                shutil.copytree(ROOT / name, Path(copy, name), ignore=shutil.ignore_patterns("*.egg-info"))
            for name in ("pyproject.toml", "setup.py", "README.md"):
                shutil.copy(ROOT / name, copy)
            _run("uv", "pip", "install", "--quiet", "--compile-bytecode", "--python", self.python, copy, RUMDL)
        if not Path(self.yaml_server[0]).exists():
            _run("npm", "install", "--silent", "--prefix", str(self.folder), YAML_SERVER)


def _run(*command: str) -> None:
    subprocess.run(command, check=True, stdout=sys.stderr)

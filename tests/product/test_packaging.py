"""The wheel holds the whole product."""

import shutil
import subprocess
import zipfile

from helpers import ROOT
from programs import require


def test_the_wheel_holds_every_module_grammar_and_schema(tmp_path):
    # From a copy, so that nothing left by an earlier build can stand in for a file that is not listed.
    ignored = shutil.ignore_patterns("__pycache__", "*.egg-info")
    for folder in ("server", "grammars"):
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=ignored)
    for name in ("pyproject.toml", "setup.py", "README.md"):
        shutil.copy(ROOT / name, tmp_path)
    homes = {tmp_path / "server" / "thoughtlint": "thoughtlint", tmp_path / "grammars": "thoughtlint/grammars"}
    wanted = {
        f"{package}/{path.relative_to(home).as_posix()}"
        for home, package in homes.items()
        for path in home.rglob("*")
        if path.is_file()
    }
    subprocess.run([require("uv"), "build", "--quiet", "--wheel"], cwd=tmp_path, check=True)
    (wheel,) = (tmp_path / "dist").glob("*.whl")
    assert wanted - set(zipfile.ZipFile(wheel).namelist()) == set()

"""The wheel holds the whole product."""

import subprocess
import zipfile

from helpers import copy_source
from programs import require


def test_the_wheel_holds_every_module_and_data_file(tmp_path):
    copy_source(tmp_path)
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

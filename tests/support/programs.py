"""Programs that some tests drive."""

import os
import shutil
import sysconfig

import pytest

# The tests drive these through sh scripts, signals and process groups.
NEED_POSIX = ("nvim", "hx", "code-server")


def require(*names):
    """The first of these that is installed. With none the test is left out, or fails if REQUIRE_PROGRAMS is set."""
    if os.name != "posix" and names[0] in NEED_POSIX:
        pytest.skip(f"the tests of {names[0]} need POSIX")
    places = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])
    path = next(filter(None, (shutil.which(name, path=places) for name in names)), None)
    if path is None:
        give_up = pytest.fail if os.environ.get("REQUIRE_PROGRAMS") else pytest.skip
        give_up(f"{names[0]} is not on PATH (.ci/run installs it)")
    return path

import os

import pytest


@pytest.fixture
def in_empty_folder(tmp_path, monkeypatch):
    """Nothing of the machine that runs the tests may reach the command."""
    folder = tmp_path / "project"
    folder.mkdir()
    monkeypatch.chdir(folder)
    for name in (
        "CLAUDE_PROJECT_DIR",
        "GITHUB_WORKSPACE",
        "GITHUB_EVENT_PATH",
        "NO_COLOR",
        "GIT_DIR",
        "GIT_INDEX_FILE",
    ):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(tmp_path / "gitconfig"))
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))


@pytest.fixture(autouse=True)
def commands_run_in_an_empty_folder(request):
    if request.path.parent.name in ("agents", "cli", "files", "report", "settings"):
        request.getfixturevalue("in_empty_folder")


@pytest.fixture(autouse=os.name == "nt")
def links_need_a_right(monkeypatch):
    def link_or_skip(*arguments, link=os.symlink, **options):
        try:
            link(*arguments, **options)
        except OSError as error:
            pytest.skip(f"needs the right to make symbolic links: {error}")

    monkeypatch.setattr(os, "symlink", link_or_skip)

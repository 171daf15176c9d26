"""No command makes a network request, whatever a file points at."""

import json
import os
import socket
from pathlib import Path

import pytest
import yaml

from command_line import GOOD, SKIPPED, cli, command_after, commit_all, git, process, write
from helpers import example

CAUGHT = 99
WATCH = (
    "import os, sys; sys.addaudithook(lambda event, _: "
    f"event.startswith(('socket.', 'urllib.', 'http.')) and os._exit({CAUGHT}))"
)


@pytest.fixture
def address():
    """A server of our own, which would hear even what Python's audit events cannot see."""
    with socket.create_server(("127.0.0.1", 0)) as server:
        yield f"http://127.0.0.1:{server.getsockname()[1]}/x"
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()


def test_the_watch_sees_a_socket():
    assert process(command_after(f"{WATCH}; import socket; socket.socket()", "--version")).code == CAUGHT


@pytest.mark.parametrize(
    ("arguments", "code"),
    [
        ("check --fix --format sarif", 1),
        ("report --format html", 0),
        ("convert log.json --to markdown", 0),
        ("hook", 2),
        ("grammar check own.yaml", 1),
        ("grammar infer a.md", 0),
        ("new thought-protocol --as json", 0),
        ("prompt madr", 0),
        ("explain --all", 0),
    ],
)
def test_no_command_follows_a_reference(address, arguments, code):
    references = {"$schema": address, "$ref": address, "$id": address}
    log = yaml.safe_load(example("thought-log.yaml", {"type: goal": "type: gaol"}))
    log["thought_log"] |= references
    grammar = {"format": 1, "name": "own", "extends": address, "phases": references, "data": {"schema": address}}
    write(
        {
            "a.md": f"---\nspec: {address}\n---\n![image]({address})\n\n{SKIPPED}",
            "log.json": json.dumps(log | references),
            "own.yaml": f"# thoughtlint-protocol: grammar\n{yaml.dump(grammar | references)}",
        }
    )
    result = process(command_after(WATCH, *arguments.split()), stdin='{"hook_event_name": "Stop"}')
    assert result.code == code
    assert "Traceback" not in result.err


def test_the_stop_hook_does_not_let_git_fetch_what_a_partial_clone_lacks(monkeypatch):
    write({"a.md": GOOD})
    commit_all()
    git("config", "uploadpack.allowFilter", "true")
    assert git("clone", "--filter=tree:0", "--no-checkout", Path.cwd().as_uri(), "../clone").code == 0
    monkeypatch.chdir("../clone")
    write({"b.md": SKIPPED})
    packs = os.listdir(".git/objects/pack")
    assert cli("hook", stdin='{"hook_event_name": "Stop"}').code == 2
    assert os.listdir(".git/objects/pack") == packs

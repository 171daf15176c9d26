"""`thoughtlint report`, as values."""

import json

from command_line import cli, write


def report(*arguments):
    return json.loads(cli("report", "--format", "json", *arguments).out)


def only_run(text, name="a.md"):
    write({name: text})
    [run] = report(name)["runs"]
    return run

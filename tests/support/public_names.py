"""Every name that `docs/compatibility.md` calls public, read from the product.

Run this file to add the new ones to `stored/public.names`. It never takes one away.
"""

import inspect
import io
import json
import re
from contextlib import chdir, redirect_stderr, redirect_stdout, suppress

import yaml

import thoughtlint
from helpers import ROOT
from thoughtlint.cli.main import COMMANDS, main
from thoughtlint.grammar.builtin import builtins, schema
from thoughtlint.grammar.format import public_schema
from thoughtlint.protocols.registry import all_rules
from thoughtlint.settings.config import KEYS
from thoughtlint.settings.model import Level
from thoughtlint.syntax.formats import Format

STORED = ROOT / "tests" / "stored"
PINNED = STORED / "public.names"
# Their keys are the user's data.
COUNTERS = ("findings_by_rule", "thoughts_by_type")


def printed(*arguments):
    with redirect_stdout(io.StringIO()) as out, redirect_stderr(io.StringIO()), suppress(SystemExit):
        main(arguments)
    return out.getvalue()


def python():
    yield from thoughtlint.__all__
    for function in (thoughtlint.check, thoughtlint.fix):
        parameters = inspect.signature(function).parameters.values()
        yield f"{function.__name__} requires {[one.name for one in parameters if one.default is one.empty]}"
        for place, one in enumerate(parameters, 1):
            how = "by keyword" if one.kind is one.KEYWORD_ONLY else f"in place {place}"
            yield f"{function.__name__} takes {one.replace(annotation=one.empty)} {how}"
    for record in (thoughtlint.Diagnostic, thoughtlint.FixSummary):
        members = [*inspect.get_annotations(record), *vars(record)]
        yield from (f"{record.__name__}.{name}" for name in members if not name.startswith("_"))


def commands():
    for command in (*COMMANDS, "grammar check", "grammar infer"):
        usage = printed(*command.split(), "--help").partition("\n\n")[0]
        if usage:
            yield command
        for flag, choices in re.findall(r"(--[\w-]+)(?:\s+\{(.*?)\})?", usage):
            yield from (f"{command} {flag} {choice}".strip() for choice in ["", *choices.split(",")])


def templates():
    for grammar in builtins():
        for format in Format:
            rows = printed("new", grammar.name, "--list", "--as", format.value).splitlines()
            yield from (f"{grammar.name} {row.split()[0]} as {format.value}" for row in rows)


def key_paths(value, path):
    if isinstance(value, dict) and not path.endswith(COUNTERS):
        for key, inner in value.items():
            yield f"{path}.{key}"
            yield from key_paths(inner, f"{path}.{key}")
    elif isinstance(value, list):
        for inner in value:
            yield from key_paths(inner, f"{path}[]")


def outputs():
    with chdir(ROOT / "tests" / "cases"):
        for command in ("check", "report"):
            output = printed(command, "--format", "json", "examples", "styles", str(STORED), "absent.md")
            yield from key_paths(json.loads(output), command)


def schema_names(part):
    """Keys and allowed values, each with the key that holds it."""

    def within(part, holder):
        if isinstance(part, list):
            yield from (name for inner in part for name in within(inner, holder))
        elif isinstance(part, dict):
            yield from (f"{holder} = {value}" for value in part.get("enum", ()))
            for key, inner in part.get("properties", {}).items():
                yield f"{holder}.{key}".lstrip(".")
                yield from within(inner, key)
            for key, inner in part.get("$defs", {}).items():
                yield from within(inner, key)
            yield from within([inner for key, inner in part.items() if key not in ("properties", "$defs")], holder)

    return within(part, "")


def extendable():
    """What a grammar that extends a built-in one may refer to."""
    for grammar in builtins():
        for name, phase in grammar.phases.items():
            yield f"{grammar.name} phases.{name}"
            yield from (f"{grammar.name} phases.{name}.fields.{field}" for field in phase.fields)
            yield from (f"{grammar.name} phases.{name}.lists.{part}" for part in phase.lists)
        yield from (f"{grammar.name} words.{kind}" for kind in grammar.words)
        # No grammar may change the registered chains.
        numbers = {key: value for key, value in grammar.numbers.items() if key not in ("chains", "rejected_edges")}
        yield from key_paths(numbers, f"{grammar.name} numbers")


def editor():
    manifest = json.loads((ROOT / "editors" / "vscode" / "package.json").read_text("utf-8"))["contributes"]
    yield from (f"setting {name}" for name in manifest["configuration"]["properties"])
    yield from (f"command {command['command']}" for command in manifest["commands"])


def pre_commit():
    return [hook["id"] for hook in yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text("utf-8"))]


def action():
    return [f"input {name}" for name in yaml.safe_load((ROOT / "action.yml").read_text("utf-8"))["inputs"]]


KINDS = {
    "python": python,
    "command": commands,
    "rule": all_rules,
    "protocol": lambda: [grammar.name for grammar in builtins()],
    "template": templates,
    "output": outputs,
    "config": lambda: [*KEYS, *(f"level {level.value}" for level in Level)],
    "grammar": lambda: schema_names(public_schema()),
    "extends": extendable,
    "chain": lambda: schema_names(schema("reasoning-chain")),
    "editor": editor,
    "pre-commit": pre_commit,
    "action": action,
}


def offered(kind):
    return {f"{kind}: {name}" for name in KINDS[kind]()}


def pinned():
    return set(PINNED.read_text("utf-8").splitlines()) if PINNED.exists() else set()


if __name__ == "__main__":
    names = pinned().union(*map(offered, KINDS))
    PINNED.write_text("".join(f"{name}\n" for name in sorted(names)), "utf-8")

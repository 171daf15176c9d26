"""`thoughtlint init`"""

import argparse
import os
import shutil

from thoughtlint.agents.setup.config import Configs
from thoughtlint.agents.setup.hooks import AGENTS, add_hooks, agents_in_use, our_commands
from thoughtlint.agents.setup.origin import install_source, missing_notice
from thoughtlint.agents.setup.pipelines import add_pre_commit, add_workflow
from thoughtlint.agents.setup.plan import Plan
from thoughtlint.cli.patch import unified_diff
from thoughtlint.cli.terminal import CLEAN, print_document
from thoughtlint.files.git import ask_git, checkout_around
from thoughtlint.files.projects import Projects
from thoughtlint.settings.config import ConfigError
from thoughtlint.text.printable import printable, without_controls
from thoughtlint.text.source import BOM
from thoughtlint.text.words import listed


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--agent",
        action="append",
        choices=list(AGENTS),
        help="set up this agent; may repeat (default: those in use here)",
    )
    add("--protocol", metavar="NAME", help="require this protocol of the agent (default: check whatever is written)")
    add("--ci", choices=["github"], help="also write a workflow for GitHub Actions")
    add("--pre-commit", action="store_true", help="also add a hook for pre-commit")
    add("--diff", action="store_true", help="print the changes, and write nothing")


def run(options: argparse.Namespace) -> int:
    try:
        plan = _plan(options)
    except ConfigError as error:
        raise ConfigError(f"{error} Nothing was written.") from None
    if options.diff:
        _print_diff(plan)
    else:
        _write(plan)
    return CLEAN


def _root() -> str:
    here = os.path.realpath(os.curdir)
    root = checkout_around(here) or Projects().in_folder(here).folder or here
    home = os.path.realpath(os.path.expanduser("~"))
    if here == home and root == home:
        raise ConfigError("This is your home folder, whose settings apply to every project. Run init in a project.")
    return here if root == home else root


def _plan(options: argparse.Namespace) -> Plan:
    plan = Plan(_root())
    agents = options.agent or agents_in_use(plan)
    if not (agents or options.ci or options.pre_commit):
        raise ConfigError(f"No agent's folder or instructions are here. Add --agent {listed(list(AGENTS), 'or')}.")
    commands = [command for name in agents for command in our_commands(plan, name)]
    configs, source = Configs(plan), install_source()
    configs.start()
    if options.protocol is not None:
        configs.require(options.protocol)
    for name in agents:
        add_hooks(plan, name, configs.flag, missing_notice(source))
    if options.ci:
        add_workflow(plan, configs.flag, source)
    if options.pre_commit:
        add_pre_commit(plan, missing_notice(source))
    if plan.changes:  # Else the findings came after the set-up, and are not ours to accept.
        configs.accept_findings(commands)
    return plan


def _print_diff(plan: Plan) -> None:
    for name, (before, text, _) in plan.changes.items():
        mark = BOM * bool(before and before.has_bom)
        print_document(unified_diff(without_controls(name), mark + (before.text if before else ""), mark + text))


def _write(plan: Plan) -> None:
    if plan.root != os.path.realpath(os.curdir):
        print(printable(f"In {plan.root}:"))
    # A file comes before any that names it, in case one cannot be written.
    for name in sorted(plan.changes, key=lambda name: ("baseline" not in name, not name.endswith(".toml"))):
        plan.write(name)
        change = plan.changes[name]
        print(printable(f"{'Updated' if change.before else 'Wrote'} {name}: {'; '.join(change.purposes)}."))
    if not plan.changes:
        print("Already set up. Nothing was changed.")
    if steps := [*plan.notes, *_last_steps(plan)]:
        print("\nStill to do:", *(printable(f"- {step}") for step in steps), sep="\n")


def _last_steps(plan: Plan) -> list[str]:
    if not plan.changes:
        return []
    steps = [] if shutil.which("thoughtlint") else ["Put thoughtlint on the PATH that your agent runs with."]
    if ignored := ask_git(plan.root, "check-ignore", "--", *plan.changes):
        return [*steps, f"Commit these files. Git ignores {listed(ignored.splitlines())}, so use `git add -f`."]
    return [*steps, "Commit these files, so that your team has them too."]

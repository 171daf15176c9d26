"""`thoughtlint hook`"""

import argparse
import sys

from thoughtlint.agents.dialects import DEFAULT_AGENT, DIALECTS
from thoughtlint.agents.hook import HookOptions, respond


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--agent", choices=DIALECTS, default=DEFAULT_AGENT, help="the agent that calls the hook (default: %(default)s)"
    )
    parser.add_argument("--config", metavar="FILE", help="use this config, and no other")
    parser.add_argument("--baseline", metavar="FILE", help="hide the findings that it holds (default: the config's)")
    parser.add_argument("--exit-zero", action="store_true", help="always exit 0, and give the verdict as JSON")


def run(options: argparse.Namespace) -> int:
    event = b"" if sys.stdin is None or sys.stdin.isatty() else sys.stdin.buffer.read()
    response = respond(event, HookOptions(options.agent, options.config, options.baseline, options.exit_zero))
    sys.stdout.write(response.out)
    sys.stderr.write(response.err)
    return response.code

"""`thoughtlint hook`"""

import argparse
import sys

from thoughtlint.agents.hook import respond


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--config", metavar="FILE", help="use this config, and no other")
    parser.add_argument("--baseline", metavar="FILE", help="report only the findings that this file does not hold")


def run(options: argparse.Namespace) -> int:
    event = b"" if sys.stdin is None or sys.stdin.isatty() else sys.stdin.buffer.read()
    response = respond(event, options.config, options.baseline)
    sys.stdout.write(response.out)
    sys.stderr.write(response.err)
    return response.code

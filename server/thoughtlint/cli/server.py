"""`thoughtlint server`"""

import argparse

from thoughtlint.lsp.server import serve


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--stdio", action="store_true", help="accepted for clients that pass it; it is the only transport"
    )
    parser.add_argument("--clientProcessId", help=argparse.SUPPRESS)


def run(options: argparse.Namespace) -> int:
    return serve()

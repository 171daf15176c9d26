"""`thoughtlint server`"""

from __future__ import annotations

from typing import TYPE_CHECKING

from thoughtlint.lsp.server import serve

if TYPE_CHECKING:
    import argparse


def add_arguments(parser: argparse.ArgumentParser) -> None:
    from argparse import SUPPRESS

    parser.add_argument(
        "--stdio", action="store_true", help="accepted for clients that pass it; it is the only transport"
    )
    parser.add_argument("--clientProcessId", help=SUPPRESS)


def run(options: argparse.Namespace) -> int:
    return serve()

"""`thoughtlint server`"""

from __future__ import annotations

import argparse
import gc


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--stdio", action="store_true", help="accepted for clients that pass it; it is the only transport"
    )
    parser.add_argument("--clientProcessId", help=argparse.SUPPRESS)


def run(options: argparse.Namespace) -> int:
    # What the imports make lives for good. Collections would walk it now, and later in the middle of a keystroke.
    gc.disable()
    from thoughtlint.lsp.server import serve

    gc.freeze()
    gc.enable()
    return serve()

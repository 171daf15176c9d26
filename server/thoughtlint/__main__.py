"""The program, in a process of its own. `cli/main.py` is the same for a caller that goes on afterwards."""

import atexit
import gc
import os
import sys

gc.disable()  # What imports make lives for good.

from contextlib import suppress  # noqa: E402

from thoughtlint.cli.main import main  # noqa: E402

gc.freeze()
gc.enable()


def run() -> None:
    codes: list[int] = []
    atexit.register(_leave, codes)  # Registered first, so it runs last.
    codes.append(main())
    sys.exit(*codes)


def _leave(codes: list[int]) -> None:
    """Python would go on to take every module apart, to free memory that the system frees at once."""
    if codes:
        with suppress(OSError):
            sys.stdout.flush()
            sys.stderr.flush()
            os._exit(*codes)


if __name__ == "__main__":
    run()

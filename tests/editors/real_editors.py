"""What the tests of real editors share."""

import os
import sysconfig
import time
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

T = TypeVar("T")

REPOSITORY = Path(__file__).parents[2]
SCRIPTS = Path(sysconfig.get_path("scripts"))  # Holds the `thoughtlint` under test.
PATH_WITH_SERVER = os.pathsep.join([str(SCRIPTS), os.environ["PATH"]])
PATIENCE = int(os.environ.get("EDITOR_PATIENCE", "120"))  # Seconds. Only a failing test waits this long.

DECOMPOSE = """\
[THINKING]
PHASE: DECOMPOSE
1. Backoff schedule
2. Duplicate deliveries
3. Dead letters
[/THINKING]
"""
VALIDATE = """\
[THINKING]
PHASE: VALIDATE
Checks:
✓ No event is lost
Edge cases:
- Merchant answers 410 → disable the endpoint
- Clock skew → use the database clock
- Worker dies → its lease expires
Contradictions found: None
[/THINKING]
"""
SYNTHESIZE = """\
[THINKING]
PHASE: SYNTHESIZE
1. Retry eight times with backoff
[/THINKING]
"""
WITHOUT_REASON = "\n".join([DECOMPOSE, VALIDATE, SYNTHESIZE])
WRONG_TOTAL = """\
| Option | Cost (40%) | Durability (35%) | Effort (25%) | Total |
|---|---|---|---|---|
| 💾 Local disk | 5 | 2 | 5 | 4.25 |
| Object store | 4 | 5 | 4 | 4.35 |
"""
CHAIN_REPORT = """\
Pipeline: T-V-F

### S1 · TA

| Option | Cost (60%) | Speed (40%) | Total |
|---|---|---|---|
| Queue | 5 | 3 | 4.2 |
| Polling | 3 | 2 | 2.6 |

### S2 · AC

Validation status: validated

### S3 · DF

Workers need a broker (Requires Adaptation).
"""


def wait_for(condition: Callable[[], T], describe: Callable[[], object] = str) -> T:
    __tracebackhide__ = True
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, f"Gave up waiting.\n{describe()}"
        time.sleep(0.05)
    return result


def write_script(path: Path, body: str) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{body}\n")
    path.chmod(0o755)
    return path

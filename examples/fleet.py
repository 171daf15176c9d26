"""Count the findings in a fleet's transcripts, on a Dask cluster.

    python fleet.py 'transcripts/**/*.jsonl' [SCHEDULER]

Each worker needs thoughtlint. It reads its own files, and only findings come back. With no scheduler's address, a
cluster is started on this machine.
"""

import sys
from collections import Counter
from contextlib import nullcontext
from glob import glob
from pathlib import Path

from distributed import Client, LocalCluster, as_completed

import thoughtlint


def findings_in(path: Path) -> list[thoughtlint.Diagnostic]:
    return thoughtlint.check(path.read_text("utf-8", "replace"), path)


def local_cluster() -> LocalCluster:
    return LocalCluster(n_workers=2, host="127.0.0.1", dashboard_address=None)


def main(pattern: str, scheduler: str = "") -> None:
    paths = [Path(path).absolute() for path in glob(pattern, recursive=True)]
    if not paths:
        sys.exit(f"No file matches {pattern}.")
    rules: Counter[str] = Counter()
    with nullcontext(scheduler) if scheduler else local_cluster() as cluster, Client(cluster) as client:
        for _, findings in as_completed(client.map(findings_in, paths), with_results=True):
            rules.update(finding.rule for finding in findings)
    for rule, count in rules.most_common():
        print(count, rule)


if __name__ == "__main__":
    main(*sys.argv[1:])

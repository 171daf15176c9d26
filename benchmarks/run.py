"""Times thoughtlint beside its peers, and prints a Markdown table. `docs/performance.md` gives the method."""

from __future__ import annotations

import argparse
import os
import platform
import random
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from time import perf_counter
from typing import NamedTuple

import documents
import plans
import transcripts
from contestants import ROOT, RUMDL, YAML_SERVER, Contestants
from editor import Editor
from shapes import SHAPES


class Ratio(NamedTuple):
    value: float
    unit: str
    bound: float

    @property
    def met(self) -> bool:
        return self.value <= self.bound

    def __str__(self) -> str:
        outcome = "within" if self.met else "**over**"
        return f"{self.value:.3g} {self.unit}, {outcome} {self.bound:g}"


class Row(NamedTuple):
    work: str
    measured: str
    must: Ratio | None
    goal: Ratio | None = None


def interleaved(rounds: int, *timers: Callable[[], float]) -> list[float]:
    """Each timer's median. They take turns, so that a slow spell hits all alike; the first round only warms up."""
    times = [[timer() for timer in timers] for _ in range(rounds + 1)]
    return [median(column) for column in zip(*times[1:], strict=True)]


def in_ms(**seconds: float) -> str:
    return ", ".join(f"{name} {time * 1000:.{1 if time < 0.1 else 0}f} ms" for name, time in seconds.items())


class Benchmark:
    def __init__(self, contestants: Contestants, folder: Path, real_pages: list[Path]) -> None:
        self.contestants = contestants
        self.folder = folder
        self.real_pages = real_pages

    def _file(self, name: str, text: str) -> Path:
        path = self.folder / name
        path.parent.mkdir(exist_ok=True)
        path.write_text(text, "utf-8")
        return path

    def _time(self, *command: str, stdin: bytes = b"") -> float:
        began = perf_counter()
        done = subprocess.run(command, input=stdin, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, cwd=self.folder)
        if done.returncode > 1 or b"Traceback" in done.stderr:
            raise SystemExit(f"{command} failed:\n{done.stderr.decode()}")
        return perf_counter() - began

    def keystrokes(self) -> Iterator[Row]:
        yield self._typing("1,000 lines of runs", "short.md", documents.many_runs(1000), 0.5, 3)
        yield self._typing("10,000 lines of runs", "runs.md", documents.many_runs(10_000), 0.2, 3)
        yield self._typing("a thought log of 10,000 lines", "log.md", documents.thought_log(10_000), 0.2, 3)
        yield self._typing("a YAML log of 10,000 lines", "log.yaml", documents.yaml_log(10_000), 0.1, 5)
        yield self._typing_with_spec()

    def _typing_with_spec(self) -> Row:
        self._file("spec.d/spec.md", documents.specification(1000))
        paths = (
            self._file("spec.d/with.md", f"---\nspec: spec.md\n---\n\n{documents.small_run()}"),
            self._file("spec.d/without.md", f"---\ntitle: Alone\n---\n\n{documents.small_run()}"),
        )
        with ExitStack() as stack:
            editors = [stack.enter_context(closing(Editor(self.contestants.our_server, path))) for path in paths]
            ours, without = interleaved(150, *(editor.keystroke for editor in editors))
        ratio = Ratio(ours / without, "× without", 1.5)
        return Row("Keystroke, with a `spec:` of 1,000 lines", in_ms(ours=ours, without=without), ratio)

    def _typing(self, work: str, name: str, text: str, must: float, goal: float) -> Row:
        path, rivals = self._file(f"{name}.d/{name}", text), self.contestants
        peer_name, peer_server = (
            ("yaml-language-server", rivals.yaml_server) if name.endswith(".yaml") else ("rumdl", rivals.rumdl_server)
        )
        rounds = 40 if name.endswith(".yaml") else 150  # That peer takes most of a second.
        with ExitStack() as stack:
            servers = (rivals.our_server, rivals.floor, peer_server)
            editors = [stack.enter_context(closing(Editor(server, path))) for server in servers]
            ours, floor, peer = interleaved(rounds, *(editor.keystroke for editor in editors))
        measured = in_ms(ours=ours, floor=floor, **{peer_name: peer})
        return Row(
            f"Keystroke, {work}",
            measured,
            Ratio(ours / peer, f"× {peer_name}", must),
            Ratio(ours / floor, "× floor", goal),
        )

    def requests(self) -> Iterator[Row]:
        path = self._file("requests.md", documents.many_runs(10_000))
        with closing(Editor(self.contestants.our_server, path)) as editor:
            key, completion, actions = interleaved(150, editor.keystroke, editor.completion, editor.code_actions)
            _, outline = interleaved(20, editor.keystroke, editor.outline)
        for work, time in (("Completion", completion), ("Code actions", actions)):
            yield Row(f"{work}, 10,000 lines", in_ms(ours=time, keystroke=key), Ratio(time / key, "× keystroke", 1))
        yield Row("Outline, 10,000 lines", f"{in_ms(ours=outline)}: {outline / key:.2g} × keystroke", None)

    def interruptions(self) -> Iterator[Row]:
        """A key is typed after a pause in both cases, since a process that has slept is slower to answer."""
        delays = cycle([0.001, 0.002, 0.003, 0.005, 0.008])
        for name, text in (("runs", documents.many_runs(10_000)), ("a thought log", documents.thought_log(10_000))):
            with closing(Editor(self.contestants.our_server, self._file(f"{name}.d/long.md", text))) as editor:
                key, ours = interleaved(
                    60,
                    lambda: editor.keystroke_after(next(delays)),
                    lambda: editor.keystroke_during("textDocument/documentSymbol", next(delays)),
                )
            work = f"Keystroke while an outline is made, 10,000 lines of {name}"
            yield Row(work, in_ms(ours=ours, keystroke=key), Ratio(ours / key, "× keystroke", 3))
        yield self._typing_during_workspace_check()

    def _typing_during_workspace_check(self) -> Row:
        """A search for symbols checks every file, as a pull of the workspace's diagnostics does."""
        for number in range(1000):
            self._file(f"workspace/{number}.md", documents.many_runs(200, number))
        path, server = self._file("workspace/open.md", documents.many_runs(1000)), self.contestants.our_server
        with closing(Editor(server, path)) as editor:
            key = median(editor.keystroke_after(0.01) for _ in range(100))
            ours = median(editor.keystrokes_until_answered("workspace/symbol", 0.01, query="no such symbol"))
        work = "Keystroke while a workspace of 1,000 files is checked"
        return Row(work, in_ms(ours=ours, keystroke=key), Ratio(ours / key, "× keystroke", 3))

    def start(self) -> Iterator[Row]:
        path = self._file("start.md", documents.many_runs(1000))

        def start(server: list[str]) -> float:
            with closing(Editor(server, path)) as editor:
                return editor.start_time

        ours, floor = interleaved(
            31, partial(start, self.contestants.our_server), partial(start, self.contestants.floor)
        )
        ratio = partial(Ratio, ours / floor, "× floor")
        yield Row("Start to first diagnostics, 1,000 lines", in_ms(ours=ours, floor=floor), ratio(1.3), ratio(1))

    def small(self) -> Iterator[Row]:
        files = {
            "one small run": self._file("small.md", documents.small_run()),
            "one ordinary file": self._file("ordinary.md", documents.ordinary(0)),
            "one small YAML log": self._file("small.yaml", documents.yaml_log(40)),
            "one small YAML log that breaks its schema": self._file("wrong.yaml", documents.wrong_yaml_log(40)),
        }
        checks = (partial(self._time, self.contestants.thoughtlint, "check", str(path)) for path in files.values())
        python, *times = interleaved(31, partial(self._time, self.contestants.python, "-c", "pass"), *checks)
        for work, time in zip(files, times, strict=True):
            ratio = partial(Ratio, time / python, "× `python -c pass`")
            # jsonschema explains what breaks a schema, and its import leaves no room within the bound.
            must, goal = (None, ratio(10)) if "schema" in work else (ratio(10), ratio(4))
            yield Row(f"`check` on {work}", in_ms(ours=time, python=python), must, goal)

    def folder_of_files(self) -> Iterator[Row]:
        for number in range(2000):
            self._file(f"pages/{number}.md", documents.ordinary(number))
        yield self._folder("2,000 generated files", "pages")
        if not self.real_pages:
            return
        for number, page in enumerate(islice(cycle(self.real_pages), 2000)):
            # A file's name tells whether it is a template or an agent's instructions, so each keeps its own.
            (home := self.folder / "real" / str(number)).mkdir(parents=True)
            shutil.copy(page, home)
        yield self._folder(f"2,000 real files ({len(self.real_pages):,} different ones)", "real")

    def _folder(self, work: str, name: str) -> Row:
        ours, rumdl = interleaved(
            11,
            partial(self._time, self.contestants.thoughtlint, "check", name),
            partial(self._time, self.contestants.rumdl, "check", "--no-cache", name),
        )
        ratio = partial(Ratio, ours / rumdl, "× rumdl")
        return Row(f"`check` on {work}", in_ms(ours=ours, rumdl=rumdl), ratio(0.5), ratio(0.15))

    def plan(self) -> Iterator[Row]:
        whole = plans.write_plan(self.folder / "whole", *plans.PLAN)
        for name in ("spec.md", "tasks.md"):
            paths = (whole / name, plans.write_plan(self.folder / f"only-{name}", name) / name)
            with ExitStack() as stack:
                editors = [stack.enter_context(closing(Editor(self.contestants.our_server, path))) for path in paths]
                for other in plans.PLAN.keys() - {name}:
                    editors[0].open_beside(whole / other)
                ours, alone = interleaved(150, *(editor.keystroke for editor in editors))
            ratio = Ratio(ours / alone, "× alone", 1.5)
            yield Row(f"Keystroke in `{name}`, with its plan's other files open", in_ms(ours=ours, alone=alone), ratio)
        folders = (plans.write_records(self.folder / f"records-{count}", count) for count in (500, 50))
        checks = (partial(self._time, self.contestants.thoughtlint, "check", str(folder)) for folder in folders)
        ours, fifty = interleaved(7, *checks)
        yield Row(
            "`check` on 500 records in one folder", in_ms(ours=ours, fifty=fifty), Ratio(ours / fifty, "× 50", 12)
        )

    def transcript(self) -> Iterator[Row]:
        path, python = self._file("session.d/session.jsonl", ""), self.contestants.python
        transcripts.write_session(path, 100 * 1024**2)
        check = (self.contestants.thoughtlint, "check", str(path))
        ours, loads = interleaved(
            7, partial(self._time, *check), partial(self._time, python, "-c", transcripts.LOADS, str(path))
        )
        ratio = partial(Ratio, ours / loads, "× `json.loads`")
        yield Row("`check` on a transcript of 100 MB", in_ms(ours=ours, loads=loads), ratio(2), ratio(1))
        peak = float(subprocess.check_output([python, "-c", transcripts.PEAK, *check], cwd=self.folder))
        yield Row("Memory for that check", "at its peak", Ratio(peak, "MB", 100))
        hook = partial(self._time, self.contestants.thoughtlint, "hook", stdin=transcripts.stop_event(path))
        ours, bare = interleaved(31, hook, partial(self._time, python, "-c", "pass"))
        ratio = partial(Ratio, ours / bare, "× `python -c pass`")
        yield Row("The hook, on a plain reply after 100 MB", in_ms(ours=ours, python=bare), ratio(6), ratio(4))

    def growth(self) -> Iterator[Row]:
        def factors(shape: str) -> list[float]:
            command = [self.contestants.python, str(ROOT / "benchmarks" / "shapes.py"), shape]
            return [float(figure) for figure in subprocess.check_output(command, cwd=self.folder).split()]

        grown = {shape: factors(shape) for shape in SHAPES}
        for at, what in enumerate(("time", "memory")):
            factor, shape = max((found[at], shape) for shape, found in grown.items())
            yield Row(f"Ten times the input: {what}", f"worst of {len(SHAPES)} shapes: {shape}", Ratio(factor, "×", 12))

    def memory(self) -> Iterator[Row]:
        path, places, sizes = self._file("memory.md", documents.many_runs(10_000)), random.Random(0), []
        with closing(Editor(self.contestants.our_server, path)) as editor:
            for _ in range(10):
                for _ in range(100):
                    editor.move_to(places.randrange(9900))
                    for erase in [False] * 5 + [True] * 5:
                        editor.keystroke(erase=erase)
                sizes.append(editor.megabytes())
        first, second = sizes[:5], sizes[5:]
        ratio = partial(Ratio, max(first), "MB")
        yield Row("Server memory, 10,000 lines, 5,000 edits", _by_thousands(first), ratio(100), ratio(60))
        level = Ratio(max(second) / max(first), "× the first 5,000", 1.1)
        yield Row("Server memory, 5,000 edits more", _by_thousands(second), level)


def _by_thousands(sizes: list[float]) -> str:
    return f"after each 1,000: {', '.join(f'{size:.0f}' for size in sizes)} MB"


PARTS = {
    "keystrokes": Benchmark.keystrokes,
    "requests": Benchmark.requests,
    "interruptions": Benchmark.interruptions,
    "start": Benchmark.start,
    "small": Benchmark.small,
    "folder": Benchmark.folder_of_files,
    "plan": Benchmark.plan,
    "transcript": Benchmark.transcript,
    "growth": Benchmark.growth,
    "memory": Benchmark.memory,
}


def main() -> int:
    parser = argparse.ArgumentParser(description="Time thoughtlint beside its peers. Exits 1 if a bound is missed.")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS), help="run these parts alone")
    parser.add_argument("--tools", type=Path, default=ROOT / "build" / "benchmark", help="where to install")
    parser.add_argument("--real", type=Path, metavar="FOLDER", help="also time its Markdown files, repeated to 2,000")
    options = parser.parse_args()
    real_pages = sorted(filter(Path.is_file, options.real.rglob("*.md")))[:2000] if options.real else []
    if options.real and not real_pages:
        parser.error(f"{options.real} holds no Markdown file")
    contestants = Contestants(options.tools.resolve())
    contestants.install()
    print(
        f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}, ",
        end="",
    )
    print(f"{RUMDL}, {YAML_SERVER}.\n\n| Work | Measured | Must reach | Goal |\n|---|---|---|---|", flush=True)
    missed = False
    with tempfile.TemporaryDirectory() as folder:
        os.environ["XDG_STATE_HOME"] = os.path.join(folder, "state")  # For the hook's memory.
        benchmark = Benchmark(contestants, Path(folder).resolve(), real_pages)
        for row in (row for part in options.only for row in PARTS[part](benchmark)):
            print(f"| {' | '.join(str(cell or '') for cell in row)} |", flush=True)
            missed |= row.must is not None and not row.must.met
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())

"""Timing calls and commands, and writing the figures as Markdown."""

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

ROOT = Path(__file__).parent.parent
STOPWATCH = Path(__file__).with_name("stopwatch.py")
Command = Sequence[object]


class Run(NamedTuple):
    """A command's time and peak memory. `error` is its last line on stderr, if it failed."""

    seconds: float
    megabytes: float
    error: str | None

    def __str__(self) -> str:
        figures = f"{duration(self.seconds)}, {self.megabytes:,.0f} MB"
        return figures if self.error is None else f"fails in {duration(self.seconds)}: {self.error}"


@dataclass(frozen=True)
class Clock:
    """Measures wall time, or with `cpu` the processor time, which a busy machine disturbs less."""

    cpu: bool

    def call(self, function: Callable[..., object], *arguments: Any) -> float:
        """The seconds that one call takes."""
        now = time.process_time if self.cpu else time.perf_counter
        start = now()
        function(*arguments)
        return now() - start

    def warm(self, function: Callable[[Any], object], inputs: Sequence[Any]) -> float:
        """The mean time for an input never seen before. The first input only warms the process."""
        function(inputs[0])
        return statistics.mean(self.call(function, each) for each in inputs[1:])

    def attempt(self, command: Command, env: dict[str, str] | None = None) -> Run:
        """Run a command that may fail."""
        done = subprocess.run(
            [sys.executable, "-S", STOPWATCH, *map(str, command)],
            capture_output=True, text=True, env={**os.environ, **(env or {})},
        )  # fmt: skip
        wall, cpu, megabytes = map(float, done.stdout.split())
        error = (done.stderr.strip().splitlines() or ["killed"])[-1] if done.returncode else None
        return Run(cpu if self.cpu else wall, megabytes, error)

    def run(self, command: Command, repeats: int = 1, env: dict[str, str] | None = None) -> Run:
        """The median of several runs of a command that must succeed."""
        runs = [self.attempt(command, env) for _ in range(repeats)]
        for run in runs:
            if run.error is not None:
                raise RuntimeError(f"{' '.join(map(str, command))}: {run.error}")
        return sorted(runs)[repeats // 2]


def program(name: str, *arguments: object) -> Command:
    """A command installed beside this Python."""
    return [Path(sys.executable).with_name(name), *arguments]


def conceptsum(*arguments: object) -> Command:
    """Our own command, under this Python."""
    return [sys.executable, ROOT / "cli.py", *arguments]


def duration(seconds: float) -> str:
    """Three figures or so, with a unit."""
    return f"{seconds * 1000:.3g} ms" if seconds < 0.9995 else f"{seconds:.3g} s"


def verdict(met: bool) -> str:
    """The last cell of a row that has a target."""
    return "met" if met else "**missed**"


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Print each row as soon as it is measured."""
    print(f"| {' | '.join(header)} |\n{'|---' * len(header)}|")
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)
    print()

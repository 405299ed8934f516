"""The one calling convention: `prepare(settings)` loads what a method needs and returns its `Method`."""

import os
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from conceptsum.analysis import Analysis
from conceptsum.arrays import Bools, Floats, Ints
from conceptsum.budget import Budget
from conceptsum.modelfile import Model


@dataclass(frozen=True)
class Settings:
    """What the caller asked of the method. None means the method's own default, or its shipped model."""

    model: Model | None = None
    noise_filter: str | None = None
    scaling: str | None = None
    vectors: Path | None = None
    background: Path | None = None
    clusters: int | None = None
    seed: int = 0


@dataclass(frozen=True)
class Job:
    """One collection to summarize. At least one sentence fits the budget.

    With `--trim`, the budget's costs are those of the trimmed sentences, and `kept` marks the tokens left.
    """

    analysis: Analysis
    budget: Budget
    kept: Bools | None = None


@dataclass(frozen=True)
class Choice:
    """What a method chose, within the budget, and why. Arrays have one entry a sentence.

    A sentence's score is the sum of its `parts`. `reasons` maps a reason for leaving sentences out to the
    sentences that it holds for; the first that holds is shown. `answers` indexes the query's questions, or is
    -1; without it they are matched by their words and concepts.

    The shared code drops exact repeats, tops up a choice that is empty or short of an exact count, returns
    a text that fits whole, and puts the sentences in reading order.
    """

    chosen: list[int]
    parts: dict[str, Floats]
    reasons: dict[str, Bools] = field(default_factory=dict)
    answers: Ints | None = None
    notices: list[str] = field(default_factory=list)


Method = Callable[[Job], Choice]
Stamp = tuple[tuple[str, int, int], ...]


def stamp(path: Path) -> Stamp:
    """A key that changes when a file, or anything in a folder, does. `prepare` caches what it loads by it."""
    names = [path, *(Path(folder, name) for folder, _, files in os.walk(path) for name in files)]
    found = ((os.path.abspath(name), name.stat()) for name in names if os.path.exists(name))  # noqa: PTH100, PTH110
    return tuple((name, status.st_size, status.st_mtime_ns) for name, status in found)

"""Options of `summarize` that `batch` and `evaluate` take too."""

from collections.abc import Callable
from typing import Any

import click

from conceptsum.cli import summarize

FILE_OPTIONS = ("kb", "model", "vectors", "background")
METHOD_OPTIONS = ("trim", "model", "noise_filter", "scaling", "vectors", "background", "clusters", "seed")


def borrow(*names: str) -> list[click.Parameter]:
    """The options with these names."""
    return [option for option in summarize.command.params if option.name in names]


def from_summarize(*names: str) -> Callable[[Any], Any]:
    """Add options to a command's function, as `click.option` does."""

    def decorate(function: Any) -> Any:
        vars(function).setdefault("__click_params__", []).extend(reversed(borrow(*names)))
        return function

    return decorate

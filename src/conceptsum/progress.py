"""How long work reports its progress without knowing of a screen."""

from collections.abc import Callable

Progress = Callable[[str, int, int | None], None]
"""Called with the name of a stage, the amount done so far, and the total if it is known."""


def silent(stage: str, done: int, total: int | None) -> None:
    """Report nothing."""

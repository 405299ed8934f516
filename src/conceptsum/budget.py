"""How long a summary may be."""

from dataclasses import dataclass
from numbers import Integral, Real

import numpy as np

from conceptsum.arrays import Ints
from conceptsum.errors import BudgetError

DEFAULT_WORDS = 100


@dataclass(frozen=True)
class Budget:
    """A budget for one collection: the chosen sentences' `costs` add up to at most `limit`.

    With `exact`, each sentence costs one and the limit must be reached. `words` is the expected length.
    """

    costs: Ints
    limit: int
    exact: bool
    words: int


@dataclass(frozen=True)
class Length:
    """The length that the caller asked for: words, sentences or a share of the words."""

    words: int | None = None
    sentences: int | None = None
    ratio: float | None = None

    def __post_init__(self) -> None:
        given = [name for name, value in vars(self).items() if value is not None]
        if len(given) > 1:
            raise BudgetError(f"give one budget, not {' and '.join(given)}")
        for name, count in (("words", self.words), ("sentences", self.sentences)):
            if count is not None and (
                isinstance(count, bool) or not isinstance(count, Integral) or count < 1
            ):
                raise BudgetError(f"{name} must be a whole number of at least 1, not {count!r}")
        if self.ratio is not None and not (isinstance(self.ratio, Real) and 0 < float(self.ratio) <= 1):
            raise BudgetError(f"ratio must be above 0 and at most 1, not {self.ratio!r}")

    def budget(self, lengths: Ints, total: int) -> Budget:
        """The budget for sentences of these lengths, from documents of `total` words."""
        if self.sentences is not None:
            count = min(self.sentences, len(lengths))
            typical = float(np.square(lengths).sum() / lengths.sum())
            return Budget(np.ones_like(lengths), count, True, round(count * typical))
        if self.ratio is not None:
            words = int(self.ratio * total + 1e-9)
        else:
            words = min(self.words or DEFAULT_WORDS, total)
        if words >= lengths.min():
            return Budget(lengths, words, False, words)
        if self.ratio is not None:  # a ratio never rounds down to nothing
            return Budget(np.ones_like(lengths), 1, True, int(lengths.min()))
        raise BudgetError(
            f"no sentence fits in {words} word{'s' * (words != 1)}; "
            f"the smallest budget that works is {lengths.min()} words"
        )

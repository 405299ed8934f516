"""The default method's objective: the units that a summary covers, plus each sentence's own signals."""

from dataclasses import dataclass

import numpy as np

from conceptsum.arrays import Floats, Ints, sums
from conceptsum.incidence import Incidence


@dataclass(frozen=True)
class Cover:
    """Items with weights, each of which a summary earns once, however many of its sentences hold it."""

    held: Incidence
    weights: Floats

    def gains(self, chosen: list[int]) -> Floats:
        """What each chosen sentence adds to the other chosen ones, and each other sentence to them all."""
        held = self.held
        is_chosen = np.zeros(held.rows)
        is_chosen[chosen] = 1
        others = held.item_sums(is_chosen)[held.item] - is_chosen[held.row]
        return sums(held.row, self.weights[held.item] * (others == 0), held.rows)

    @classmethod
    def join(cls, covers: "list[Cover]") -> "Cover":
        """One cover that is worth the sum of several."""
        if len(covers) == 1:
            return covers[0]
        offsets: Ints = np.cumsum([0] + [cover.held.items for cover in covers])
        row = np.concatenate([cover.held.row for cover in covers])
        item = np.concatenate(
            [cover.held.item + offset for cover, offset in zip(covers, offsets, strict=False)]
        )
        held = Incidence.of(row, item, covers[0].held.rows, int(offsets[-1]))
        return cls(held, np.concatenate([cover.weights for cover in covers]))


@dataclass(frozen=True)
class Objective:
    """A summary's worth: `coverage` of units, `rewards` for questions and themes, and `bonuses`."""

    coverage: Cover
    rewards: dict[str, Cover]
    bonuses: dict[str, Floats]

    def parts(self, chosen: list[int]) -> dict[str, Floats]:
        """Each part of each sentence's score, given the summary."""
        covers = {"coverage": self.coverage} | self.rewards
        return {name: cover.gains(chosen) for name, cover in covers.items()} | self.bonuses

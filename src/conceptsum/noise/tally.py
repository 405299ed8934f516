"""Sums and means over each unit's occurrences."""

import numpy as np

from conceptsum.arrays import Bools, Floats, Ints, maxima, sums
from conceptsum.text.units import Units


class Tally:
    """Each method takes one value an occurrence. Occurrences in sentences without a vote hardly count."""

    def __init__(self, units: Units, votes: Bools) -> None:
        self.units = units
        self._unit, self._size = units.unit, len(units)
        self._weight = np.where(votes, 1, 1e-3)[units.sentence]
        self.count = sums(self._unit, self._weight, self._size)
        self._share = self._weight / self.count[self._unit]
        self._weighted = np.empty(len(units.unit))  # reused, since fresh memory is slow for a long input

    def total(self, values: Floats) -> Floats:
        return sums(self._unit, np.multiply(self._weight, values, self._weighted), self._size)

    def mean(self, values: Floats) -> Floats:
        return sums(self._unit, np.multiply(self._share, values, self._weighted), self._size)

    def mean_at(self, values: Floats, places: Ints) -> Floats:
        """The mean of `values[places]`."""
        return self.mean(values.astype(float, copy=False).take(places, out=self._weighted, mode="clip"))

    def most(self, values: Floats) -> Floats:
        return maxima(self._unit, np.multiply(self._weight, values, self._weighted), self._size)

"""What the layers hold on some concepts. Each fact comes whole from the top layer that has it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from conceptsum.arrays import Floats, Hashes, Ints, ranges, sums
from conceptsum.knowledge import codes
from conceptsum.knowledge.layer import Layer

MOST_INLINKS = 10_000  # a little above the starter pack's most linked concept


class Details(NamedTuple):
    """What is shown of a concept besides its title."""

    description: str | None = None
    url: str | None = None
    wikidata: str | None = None
    aliases: tuple[tuple[str, int], ...] = ()


@dataclass(frozen=True, slots=True)
class Records:
    """`rows[layer, concept]` is the concept's row in that layer, or -1."""

    layers: tuple[Layer, ...]
    keys: Hashes
    rows: Ints

    def __len__(self) -> int:
        return len(self.keys)

    def take(self, chosen: Ints) -> "Records":
        """The records of some of these concepts."""
        return Records(self.layers, self.keys[chosen], self.rows[:, chosen])

    def _held(self) -> Iterator[tuple[Layer, Ints, Ints]]:
        """From the top down: a layer, the concepts that it holds, and their rows."""
        for layer, rows in zip(self.layers, self.rows, strict=True):
            held = np.flatnonzero(rows >= 0)
            if len(held):
                yield layer, held, rows[held]

    def inlinks(self, scaled: bool = True) -> Floats:
        """How many articles link to each concept, by the layer that saw most of them."""
        most = np.zeros(len(self))
        for layer, held, rows in self._held():
            counts = layer.columns["concept.inlinks"][rows] * (layer.scale if scaled else 1.0)
            most[held] = np.maximum(most[held], counts)
        return most

    def weights(self) -> Floats:
        """The Wikipedia-wide weight, from 0 to 1: in-links on a log scale."""
        return np.minimum(np.log1p(self.inlinks()) / np.log1p(MOST_INLINKS), 1)

    def traits(self) -> Ints:
        """The traits of each concept, by the layer that saw most links to it, and so knows its spelling."""
        traits, most = np.zeros(len(self), np.uint8), np.full(len(self), -1.0)
        for layer, held, rows in self._held():
            own, seen = layer.columns["concept.traits"][rows], layer.columns["concept.inlinks"][rows] * 1.0
            better = (seen > most[held]) & (own > 0) | (most[held] < 0)
            traits[held[better]] = own[better]
            most[held] = np.maximum(most[held], seen)
        return traits

    def _parts(self, name: str) -> tuple[Ints, Ints]:
        owners, values = [np.zeros(0, np.intp)], [np.zeros(0, np.uint32)]
        wanting = np.ones(len(self), bool)
        for layer, held, rows in self._held():
            held, rows = held[wanting[held]], rows[wanting[held]]
            starts, stops = layer.bounds(name, rows)
            wanting[held] = starts == stops
            owner, places = ranges(starts, stops)
            owners.append(held[owner])
            values.append(layer.columns[name][places].astype(np.uint32, copy=False))
        if len(owners) == 2:
            return owners[1], values[1]
        return np.concatenate(owners), np.concatenate(values)

    def links(self) -> tuple[Ints, Ints]:
        """Pairs of a concept and the link code of one that its page links to."""
        return self._parts("links")

    def terms(self) -> tuple[Ints, Ints, Floats]:
        """First paragraphs as unit vectors: triples of a concept, a term code and its weight."""
        owner, terms = self._parts("terms")
        levels = (terms & codes.LEVELS).astype(np.float64)
        return owner, terms >> 8, levels / np.sqrt(sums(owner, levels * levels, len(self)))[owner]

    def titles(self) -> list[str]:
        """The title of each concept."""
        titles = [""] * len(self)
        for layer, held, rows in self._held():
            for concept, title in zip(held.tolist(), layer.texts("titles", rows), strict=True):
                titles[concept] = titles[concept] or title
        return titles

    def details(self, titles: list[str]) -> list[Details]:
        """The description, URL, Wikidata id and best-known aliases of each concept."""
        found = [Details()] * len(self)
        for layer, held, rows in self._held():
            for concept, text in zip(held.tolist(), layer.texts("details", rows), strict=True):
                description, url, wikidata, *aliases = (text + codes.FIELD * 2).split(codes.FIELD)
                above = found[concept]
                found[concept] = Details(
                    above.description or description or None,
                    above.url or url or layer.url(titles[concept]),
                    above.wikidata or wikidata or None,
                    above.aliases or tuple(zip(aliases[:-2:2], map(int, aliases[1:-2:2]), strict=True)),
                )
        return found

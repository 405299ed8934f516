"""What the layers hold on some concepts. Each fact comes whole from the top layer that has it."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from conceptsum.arrays import Bools, Floats, Hashes, Ints, joined, marked, ranges, sums
from conceptsum.knowledge import codes
from conceptsum.knowledge.layer import Layer

LEAST_LENGTH = 1.7 * codes.LEVELS  # a vector of one or two terms stays shorter than one


@dataclass(frozen=True)
class Records:
    """`rows[layer, concept]` is the concept's row in that layer, or -1."""

    layers: tuple[Layer, ...]
    keys: Hashes
    rows: Ints

    def __len__(self) -> int:
        return len(self.keys)

    def take(self, chosen: Ints) -> "Records":
        """The records of some of these concepts."""
        return Records(self.layers, self.keys[chosen], self.rows.take(chosen, axis=1))

    def only(self, chosen: Ints) -> "Records":
        """These records with nothing held on any but the chosen concepts, which keep their numbers."""
        rows = np.full(self.rows.shape, -1)
        rows[:, chosen] = self.rows.take(chosen, axis=1)
        return Records(self.layers, self.keys, rows)

    def masked(self) -> "Records":
        """These records without what lower layers hold under a glossary's titles, which is another thing."""
        own = self.held_by(codes.Kind.GLOSSARY)
        lower = np.array([layer.kind != codes.Kind.GLOSSARY for layer in self.layers], bool)
        return Records(self.layers, self.keys, np.where(lower[:, None] & own, -1, self.rows))

    @cached_property
    def _held(self) -> list[tuple[Layer, Ints, Ints]]:
        """From the top down: a layer, the concepts that it holds, and their rows."""
        layers = zip(self.layers, self.rows, strict=True)
        return [(layer, held, rows[held]) for layer, rows in layers if len(held := marked(rows >= 0))]

    def held_by(self, kind: codes.Kind) -> Bools:
        """Which of the concepts a layer of this kind holds."""
        found = np.zeros(len(self), bool)
        for layer, held, _ in self._held:
            if layer.kind == kind:
                found[held] = True
        return found

    def inlinks(self, scaled: bool = True) -> Floats:
        """How many articles link to each concept, by the layer that saw most of them."""
        most = np.zeros(len(self))
        for layer, held, rows in self._held:
            counts = layer.columns["concept.inlinks"][rows] * (layer.scale if scaled else 1.0)
            most[held] = np.maximum(most[held], counts)
        return most

    def weights(self) -> Floats:
        """The Wikipedia-wide weight, from 0 to 1."""
        return codes.prominence(self.inlinks())

    def traits(self) -> Ints:
        """The traits of each concept, by the layer that saw most links to it, and so knows its spelling."""
        traits, most = np.zeros(len(self), np.uint8), np.full(len(self), -1)
        for layer, held, rows in self._held:
            own, seen = layer.columns["concept.traits"][rows], layer.columns["concept.inlinks"][rows]
            above = most[held]
            traits[held] = np.where((seen > above) & (own > 0), own, traits[held])
            most[held] = np.maximum(above, seen)
        return traits

    def _parts(self, name: str) -> tuple[Ints, Ints]:
        owners: list[Ints] = []
        values: list[Ints] = []
        wanting = np.ones(len(self), bool)
        for layer, held, rows in self._held:
            if owners:
                held, rows = held[wanting[held]], rows[wanting[held]]
            starts, stops = layer.bounds(name, rows)
            wanting[held] = starts == stops
            owner, places = ranges(starts, stops)
            owners.append(held[owner])
            values.append(layer.columns[name][places])
        return joined(owners, np.intp), joined(values, np.uint32)

    def links(self) -> tuple[Ints, Ints]:
        """Pairs of a concept and the link code of one that its page links to."""
        return self._parts("links")

    def terms(self) -> tuple[Ints, Ints, Floats]:
        """First paragraphs as unit vectors: triples of a concept, a term code and its weight."""
        owner, terms = self._parts("terms")
        levels = (terms & codes.LEVELS).astype(np.float64)
        lengths = np.sqrt(sums(owner, levels * levels, len(self)))
        return owner, terms >> 8, levels / np.maximum(lengths, LEAST_LENGTH)[owner]

    def term_counts(self) -> Ints:
        """How many terms of each first paragraph are known."""
        most = np.zeros(len(self), np.intp)
        for layer, held, rows in self._held:
            starts, stops = layer.bounds("terms", rows)
            most[held] = np.maximum(most[held], stops - starts)
        return most

    def titles(self) -> list[str]:
        """The title of each concept."""
        titles = [""] * len(self)
        for layer, held, rows in self._held:
            for concept, title in zip(held.tolist(), layer.texts("titles", rows), strict=True):
                titles[concept] = titles[concept] or title
        return titles

    def urls_and_descriptions(self, titles: list[str]) -> tuple[list[str | None], list[str | None]]:
        """The address and the first paragraph of each concept, where they are known."""
        urls: list[str | None] = [None] * len(self)
        descriptions = urls.copy()
        for layer, held, rows in self._held:
            for concept, text in zip(held.tolist(), layer.texts("details", rows), strict=True):
                description, _, rest = text.partition(codes.FIELD)
                urls[concept] = urls[concept] or rest.partition(codes.FIELD)[0] or layer.url(titles[concept])
                descriptions[concept] = descriptions[concept] or description or None
        return urls, descriptions

    def wikidata_and_aliases(self) -> tuple[str | None, list[tuple[str, int]]]:
        """The Wikidata id of the first concept, and its best-known aliases with their counts."""
        wikidata = ""
        aliases: list[str] = []
        for layer, _, rows in self.take(np.array([0]))._held:
            fields = layer.texts("details", rows)[0].split(codes.FIELD)
            wikidata, aliases = wikidata or "".join(fields[2:3]), aliases or fields[3:]
        return wikidata or None, list(zip(aliases[::2], map(int, aliases[1::2]), strict=True))

"""The stack of layers that the linker reads. Counts are never added across layers."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from conceptsum.arrays import Bools, Floats, Hashes, Ints, distinct, marked, ranges, run_starts, sums
from conceptsum.knowledge import codes
from conceptsum.knowledge.codes import Kind
from conceptsum.knowledge.layer import Layer
from conceptsum.knowledge.records import Records
from conceptsum.knowledge.signs import signed_words
from conceptsum.text.tokens import hash_words

MAX_HOPS = 4
# An upper layer's counts of a phrase replace a lower one's only if it saw this many times more links. So
# neither a small sample nor the pack's own articles, imported again, displace the pack's statistics.
CLEARLY_MORE = 4


@dataclass(frozen=True, slots=True)
class Entry:
    """All that the layers hold on one concept. `kind` is the top layer that has it."""

    title: str
    url: str | None
    description: str | None
    wikidata: str | None
    inlinks: int
    weight: float
    aliases: list[tuple[str, int]]
    links: list[str]
    kind: Kind


class Spots(NamedTuple):
    """Spans of tokens that some layer knows as a phrase."""

    first: Ints
    stop: Ints
    key: Hashes
    ceiling: Floats  # no layer gives a higher link probability


class Senses(NamedTuple):
    """The concepts that some phrases can mean, sorted by phrase."""

    chance: Floats  # for each phrase: its link probability, or NaN if no layer counted it
    phrase: Ints
    concept: Ints  # a place in `records`
    lower: Floats  # links that begin in lower case
    capital: Floats
    reasons: Ints
    records: Records


class Knowledge:
    """Read-only layers, from the top down: a glossary, fetched pages, imported pages, the starter pack."""

    def __init__(self, layers: Iterable[Layer], language: str = "en") -> None:
        self.layers = tuple(sorted(layers, key=lambda layer: layer.kind))
        self.language = language
        self.has_glossary = any(layer.kind == Kind.GLOSSARY for layer in self.layers)

    def spot(self, words: Hashes, first: Ints, joined: Bools) -> Spots:
        """Find the known phrases that begin at the tokens `first`.

        `joined[token]` says that a phrase may run on into the next token, and is false for the last.
        """
        keys, size = words[first], 1
        found = [(first, first + 1, keys)]
        while True:
            going = np.zeros(len(first), bool)
            for layer in self.layers:
                going |= layer.may_continue(keys)
            going &= joined[first + (size - 1)]
            first = first[going]
            if not len(first):
                break
            keys = codes.extended(keys[going], words[first + size])
            size += 1
            found.append((first, first + size, keys))
        starts, stops, phrases = map(np.concatenate, zip(*found, strict=True))
        ceiling = np.zeros(len(phrases))
        for layer in self.layers:
            rows = layer.columns["phrase.key"].find(phrases)
            held = marked(rows >= 0)
            chance = codes.CHANCES.take(layer.columns["phrase.chance"][rows[held]])
            ceiling[held] = np.maximum(ceiling[held], np.fmin(chance, 1))
        kept = marked(ceiling)
        return Spots(starts[kept], stops[kept], phrases[kept], ceiling[kept])

    def senses(self, phrases: Hashes) -> Senses:
        """What each phrase can mean. One layer gives its counts; any layer can add a title or a redirect."""
        chance, most = np.full(len(phrases), np.nan), np.zeros(len(phrases))
        counter, links_below = np.full(len(phrases), -1), 0
        parts: list[tuple[NDArray[Any], ...]] = [
            (counter[:0], counter[:0], phrases[:0], most[:0], most[:0], np.zeros(0, np.uint8))
        ]
        for number, layer in reversed(list(enumerate(self.layers))):
            rows = layer.columns["phrase.key"].find(phrases)
            held = marked(rows >= 0)
            rows = rows[held]
            owner, places = ranges(*layer.bounds("senses", rows))
            lower, capital = (layer.columns[name][places] * 1.0 for name in ("sense.lower", "sense.capital"))
            seen = sums(owner, lower + capital, len(held))
            better = marked(seen > CLEARLY_MORE * most[held])
            counter[held[better]], most[held[better]] = number, seen[better]
            own, below = codes.CHANCES.take(layer.columns["phrase.chance"][rows]), chance[held]
            larger = layer.links_counted > CLEARLY_MORE * links_below
            chance[held] = np.where(~np.isnan(own) if larger else np.isnan(below), own, below)
            links_below = max(links_below, layer.links_counted)
            keys, reasons = layer.sense_keys(places), layer.columns["sense.reasons"][places]
            counts = lower * layer.scale, capital * layer.scale
            parts.append((np.full(len(owner), number), held[owner], keys, *counts, reasons))
        source, phrase, keys, lower, capital, reasons = map(np.concatenate, zip(*parts, strict=True))
        counted = source == counter[phrase]
        kept = marked(counted | (reasons & ~np.uint8(codes.ACRONYM) > 0))
        concept, records = self.locate(keys[kept])
        if self.has_glossary:  # Wikipedia's aliases of a title do not mean the glossary's concept
            taken_over = np.append(records.held_by(Kind.GLOSSARY), False)[concept]
            concept[taken_over & (reasons[kept] & codes.OWN_TERM == 0)] = -1
        found = marked(concept >= 0)
        kept, concept = kept[found], concept[found]
        pairs = phrase[kept] * len(records) + concept
        order = pairs.argsort(kind="stable")
        kept, starts = kept[order], marked(run_starts(pairs[order]))
        lower, capital = (np.add.reduceat((counts * counted)[kept], starts) for counts in (lower, capital))
        reasons = np.bitwise_or.reduceat(reasons[kept], starts)
        return Senses(chance, phrase[kept[starts]], concept[order[starts]], lower, capital, reasons, records)

    def locate(self, keys: Hashes) -> tuple[Ints, Records]:
        """The concepts that title keys lead to, and each key's place among them, or -1."""
        asked, which = distinct(keys)
        rows = self._rows(asked)
        ends, moved = self._follow(asked, rows)
        if len(moved):
            # A renamed concept keeps what lower layers hold under its old title.
            renamed = self._rows(ends[moved])
            alive = (renamed >= 0).any(axis=0)
            rows[:, moved] = np.where(
                alive, np.where(renamed >= 0, renamed, self._below(renamed, rows[:, moved])), -1
            )
        live = marked((rows >= 0).any(axis=0))
        place = np.full(len(asked), -1)
        place[live] = np.arange(len(live))
        if len(moved):
            live = live[(ends[live] != asked[live]).argsort(kind="stable")]
            _, first, place[live] = np.unique(ends[live], return_index=True, return_inverse=True)
            live = live[first]
        records = Records(self.layers, ends[live], rows.take(live, axis=1))
        return place[which], records.masked() if self.has_glossary else records

    def _rows(self, keys: Hashes) -> Ints:
        rows = [layer.columns["concept.key"].find(keys) for layer in self.layers]
        return np.array(rows, np.intp).reshape(len(self.layers), len(keys))

    @staticmethod
    def _below(top: Ints, rows: Ints) -> Ints:
        """Those of `rows` that lie under the first layer that holds `top`."""
        return np.where((top >= 0).cumsum(axis=0) > 0, rows, -1)

    def _follow(self, keys: Hashes, rows: Ints) -> tuple[Hashes, Ints]:
        """Take keys through redirects: the top layer that knows a title says what it is."""
        # No redirect applies to a concept of the top layer, and with the pack alone that is all of them.
        ends, moving = keys.copy(), marked((rows[:1] < 0).all(axis=0))
        if not len(moving):
            return ends, moving
        rows = rows[:, moving]
        for _ in range(MAX_HOPS):
            open_, hopped = np.ones(len(moving), bool), np.zeros(len(moving), bool)
            for layer, held in zip(self.layers, rows, strict=True):
                open_ &= held < 0
                asking = marked(open_)
                places = layer.columns["redirect.key"].find(ends[moving[asking]])
                asking = asking[places >= 0]
                ends[moving[asking]] = layer.columns["redirect.target_key"][places[places >= 0]]
                open_[asking], hopped[asking] = False, True
            moving = moving[hopped]
            if not len(moving):
                break
            rows = self._rows(ends[moving])
        ends[moving] = codes.NOTHING  # these go in a circle
        return ends, marked(ends != keys)

    def meanings(self, name: str) -> Records:
        """The concept with this title or redirect; failing that, what the alias can mean, likeliest first."""
        title = " ".join(name.replace("_", " ").split())
        for spelling in (name, title, title[:1].upper() + title[1:]):
            records = self.locate(np.array([codes.title_key(spelling)], np.uint64))[1]
            if len(records):
                return records
        words = hash_words(signed_words(title))
        if not len(words):
            return records
        senses = self.senses(codes.phrase_keys(words, np.array([0]), np.array([len(words)])))
        own = senses.reasons & codes.OWN_TERM
        likeliest = np.lexsort((senses.reasons & codes.TITLE, senses.lower + senses.capital, own))[::-1]
        return senses.records.take(senses.concept[likeliest])

    def entry(self, name: str) -> Entry | None:
        """Look up a concept by its title or an alias."""
        meanings = self.meanings(name)
        if not len(meanings):
            return None
        records = meanings.take(np.array([0]))
        [title] = records.titles()
        [url], [description] = records.urls_and_descriptions([title])
        wikidata, aliases = records.wikidata_and_aliases()
        kind = self.layers[int(np.argmax(records.rows[:, 0] >= 0))].kind
        inlinks, weight = int(records.inlinks(scaled=False)[0]), float(records.weights()[0])
        links = self._linked_titles(records.links()[1])
        return Entry(title, url, description, wikidata, inlinks, weight, aliases, links, kind)

    def _linked_titles(self, links: Ints) -> list[str]:
        keys = np.zeros(len(links), np.uint64)
        for layer in self.layers:
            if len(column := layer.columns["concept.key"]):
                nearest = column[column.search(links.astype(np.uint64) << np.uint64(32))]
                keys = np.where(codes.link_codes(nearest) == links, nearest, keys)
        places, records = self.locate(keys)
        return list(dict.fromkeys(records.take(places[places >= 0]).titles()))

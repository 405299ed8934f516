"""Writing a layer. Facts arrive in any order and wait on disk, so memory holds little more than the keys."""

import marshal
import tempfile
from array import array
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from itertools import chain, islice
from pathlib import Path
from typing import IO, Any

import numpy as np
from numpy.typing import NDArray

from conceptsum.arrays import Hashes, Ints, find, run_starts
from conceptsum.files import replacing
from conceptsum.knowledge import codes
from conceptsum.knowledge.codes import Kind, bare_title, title_key
from conceptsum.knowledge.container import GrowingColumn, write_columns
from conceptsum.knowledge.paragraphs import TermCounter
from conceptsum.knowledge.phrase_writer import PhraseWriter
from conceptsum.knowledge.signs import find_signs
from conceptsum.knowledge.spool import BUCKET_SHIFT, Spool
from conceptsum.knowledge.traits import plural, town_of, traits_of, unaccented
from conceptsum.text.language import NAMES, get_language
from conceptsum.text.tokens import words_of

BATCH = 10_000
MAX_LINKS = 48
MAX_TERMS = 32
MAX_HOPS = 8

# A column `x.start` says where each concept's or phrase's part of `x` begins.
COLUMNS = {
    "concept.key": "u8", "concept.inlinks": "u4", "concept.traits": "u1",
    "titles.start": "u8", "titles": "u1", "details.start": "u8", "details": "u1",
    "links.start": "u8", "links": "u4", "terms.start": "u8", "terms": "u4",
    "redirect.key": "u8", "redirect.target_key": "u8",
    "phrase.key": "u8", "phrase.chance": "u1", "prefixes": "u1",
    "senses.start": "u8", "sense.row": "u4", "foreign.key": "u8",
    "sense.lower": "u4", "sense.capital": "u4", "sense.reasons": "u1",
}  # fmt: skip


@contextmanager
def write_layer(
    path: Path, *, kind: Kind, language: str, url_base: str | None = None
) -> Iterator["LayerWriter"]:
    """Build the index file of a layer. It replaces `path` when the block ends without an error.

    A concept's URL is `url_base` and its title, unless it has its own.
    """
    with replacing(path) as draft, ExitStack() as files:

        def scratch() -> IO[bytes]:
            return files.enter_context(tempfile.TemporaryFile(dir=draft.parent))

        writer = LayerWriter(kind, language, scratch)
        yield writer
        columns = {name: GrowingColumn(scratch(), dtype) for name, dtype in COLUMNS.items()}
        writer.fill(columns)
        remedy = "install conceptsum again" if kind == Kind.PACK else "delete it, and it will be rebuilt"
        facts = {"kind": kind, "language": language, "url_base": url_base, "remedy": remedy}
        with draft.open("wb") as file:
            write_columns(file, {**facts, "links_counted": writer.phrases.links_counted}, columns)


class LayerWriter:
    """Takes the facts of one layer. A title that a fact refers to may belong to another layer, or to none."""

    def __init__(self, kind: Kind, language: str, scratch: Callable[[], IO[bytes]]) -> None:
        self._reasons = codes.OWN_TERM if kind == Kind.GLOSSARY else 0
        # A whole wiki's links spell out plurals and names without articles. A few pages or a glossary do not.
        self._is_sparse = language == "en" and kind in (Kind.GLOSSARY, Kind.FETCHED)
        self._inflected = get_language(language) if language in NAMES and language != "en" else None
        self.phrases = PhraseWriter(scratch)
        self._spool = Spool(scratch())
        self._terms = TermCounter(language)
        self._concepts: list[tuple[Any, ...]] = []
        self._paragraphs: list[str] = []
        self._keys, self._redirects, self._targets = array("Q"), array("Q"), array("Q")

    def add_concept(
        self,
        title: str,
        paragraph: str | None = None,
        links: Iterable[str] = (),
        inlinks: int = 0,
        url: str | None = None,
        wikidata: str | None = None,
        *,
        known_as: Sequence[tuple[str, int]] = (),
        terms_only: int | None = None,
    ) -> None:
        """Add a concept, with its most telling links first.

        `known_as` lists aliases to display. `terms_only` keeps that many terms of the paragraph, and no text.
        """
        key, paragraph = title_key(title), paragraph or ""
        traits = traits_of(title, paragraph)
        self._add_name(title, key, codes.TITLE)
        if self._is_sparse and (self._reasons or traits == codes.COMMON_NOUN) and not find_signs(title):
            self._add_name(plural(bare_title(title)), key, codes.REDIRECT)
        description = paragraph if terms_only is None else ""
        fields = [description, url or "", wikidata or "", *map(str, chain.from_iterable(known_as))]
        details = codes.FIELD.join(field.replace(codes.FIELD, " ") for field in fields).rstrip(codes.FIELD)
        targets = array("Q", map(title_key, islice(dict.fromkeys(links), MAX_LINKS))).tobytes()
        texts = title.encode(errors="replace"), details.encode(errors="replace")
        limit = MAX_TERMS if terms_only is None else terms_only
        self._concepts.append((key, inlinks, traits, *texts, targets, limit))
        # Without a paragraph, "Salem, Oregon" and "Mercury (planet)" still say a word about themselves.
        self._paragraphs.append(paragraph or title[len(town_of(title) or bare_title(title)) :])
        self._keys.append(key)
        if len(self._concepts) >= BATCH:
            self._spill()

    def add_redirect(self, title: str, target: str) -> None:
        """Make `title` another name of `target`. A lower layer's concept of that title is renamed."""
        self._redirects.append(title_key(title))
        self._targets.append(title_key(target))
        self._add_name(title, self._targets[-1], codes.REDIRECT)

    def add_deletion(self, title: str) -> None:
        """Hide a lower layer's concept."""
        self._redirects.append(title_key(title))
        self._targets.append(0)

    def add_disambiguation(self, title: str, listed: Iterable[str]) -> None:
        """Record that `title` is no concept itself, and can mean any that its page lists."""
        self.add_deletion(title)
        for target in listed:
            self.phrases.add(bare_title(title), title_key(target), 0, codes.LISTED)

    def add_alias(self, text: str, title: str, count: int = 1) -> None:
        """Record that `count` links to `title` read `text`, in just that letter case."""
        self.phrases.add(text, title_key(title), count, self._reasons)

    def add_phrase(self, text: str, linking: int, containing: int) -> None:
        """Record how many articles link a phrase, out of those that hold it."""
        self.phrases.add(text, 0, linking, containing=containing)

    def add_records(self, records: NDArray[Any]) -> None:
        """Add aliases and phrases in bulk, as `phrase_writer.RECORD`."""
        self.phrases.add_records(records)

    def _add_name(self, title: str, concept: int, reason: int) -> None:
        name = bare_title(title)
        names = {name: reason if name == title else codes.BARE_TITLE}
        if name.startswith("The ") and reason == codes.TITLE and self._is_sparse:
            names[name[4:]] = codes.BARE_TITLE
        if reason == codes.TITLE and (town := town_of(title)):
            names[town] = codes.BARE_TITLE
        if not name.isascii():  # the press often drops accents
            names.setdefault(unaccented(name), codes.REDIRECT)
        if self._inflected and not find_signs(name):
            names.setdefault(" ".join(self._inflected.stem(words_of(name))), names[name])
        for text, why in names.items():
            self.phrases.add(text, concept, 0, why | self._reasons)

    def _spill(self) -> None:
        buckets: dict[int, list[tuple[Any, ...]]] = {}
        for concept, terms in zip(self._concepts, self._terms.count(self._paragraphs), strict=True):
            buckets.setdefault(concept[0] >> BUCKET_SHIFT, []).append((*concept, terms))
        for bucket, concepts in buckets.items():
            self._spool.add(bucket, marshal.dumps(concepts))
        self._concepts, self._paragraphs = [], []

    def fill(self, columns: dict[str, GrowingColumn]) -> None:
        """Sort all that was added into the columns."""
        if self._concepts:
            self._spill()
        keys = np.sort(np.frombuffer(self._keys, np.uint64))
        keys = keys[run_starts(keys)]
        follow = self._fill_redirects(columns, keys)
        lower, capital = np.zeros((2, len(keys) + 1), np.uint32)  # the last takes other layers' concepts
        for spellings in self.phrases.write(columns, keys, follow):
            np.add.at(lower, spellings.row, spellings.lower)
            np.add.at(capital, spellings.row, spellings.capital)
        for name in ("titles", "details", "links", "terms"):
            columns[f"{name}.start"].extend([0])
        for chunks in self._spool.drain():
            concepts = {concept[0]: concept for chunk in chunks for concept in marshal.loads(chunk)}
            part = slice(columns["concept.key"].length, columns["concept.key"].length + len(concepts))
            self._fill_concepts(columns, sorted(concepts.values()), follow, lower[part], capital[part])

    def _fill_redirects(self, columns: dict[str, GrowingColumn], keys: Hashes) -> Callable[[Hashes], Hashes]:
        order = np.argsort(np.frombuffer(self._redirects, np.uint64), kind="stable")
        sources = np.frombuffer(self._redirects, np.uint64)[order]
        kept = run_starts(sources) & (find(keys, sources) < 0)
        sources, targets = sources[kept], np.frombuffer(self._targets, np.uint64)[order[kept]]
        self._redirects = self._targets = array("Q")

        def follow(wanted: Hashes) -> Hashes:
            ends, moving = wanted.copy(), np.arange(len(wanted))
            for _ in range(MAX_HOPS):
                places = find(sources, ends[moving])
                moving = moving[places >= 0]
                ends[moving] = targets[places[places >= 0]]
            ends[moving] = codes.NOTHING  # these go in a circle
            return ends

        columns["redirect.key"].extend(sources)
        for start in range(0, len(targets), 1 << 20):
            columns["redirect.target_key"].extend(follow(targets[start : start + (1 << 20)]))
        return follow

    def _fill_concepts(
        self,
        columns: dict[str, GrowingColumn],
        concepts: list[tuple[Any, ...]],
        follow: Callable[[Hashes], Hashes],
        lower: Ints,
        capital: Ints,
    ) -> None:
        keys, inlinks, traits, titles, details, links, limits, terms = map(list, zip(*concepts, strict=True))
        columns["concept.key"].extend(np.array(keys, np.uint64))
        columns["concept.inlinks"].extend(inlinks)
        # Links that open a sentence or a list item have a capital too, so a third in lower case is enough.
        spelled = np.where(lower * 2 >= capital, codes.COMMON_NOUN, np.array(traits) & ~codes.COMMON_NOUN)
        columns["concept.traits"].extend(np.where(lower + capital >= 3, spelled, traits))
        for name, texts in (("titles", titles), ("details", details)):
            _extend(columns, name, list(map(len, texts)), np.frombuffer(b"".join(texts), np.uint8))
        targets = follow(np.frombuffer(b"".join(links), np.uint64))
        owner = np.repeat(np.arange(len(links)), [len(part) // 8 for part in links])
        real = (targets != codes.NOTHING) & (targets != np.array(keys, np.uint64)[owner])
        _extend(columns, "links", np.bincount(owner[real], None, len(links)), codes.link_codes(targets[real]))
        _extend(columns, "terms", *self._terms.weigh(terms, np.array(limits)))


def _extend(columns: dict[str, GrowingColumn], name: str, sizes: Sequence[int] | Ints, values: Ints) -> None:
    columns[f"{name}.start"].extend(columns[name].length + np.cumsum(sizes))
    columns[name].extend(values)

"""Feeding the pages of one source to the index writer."""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from heapq import nlargest
from itertools import chain, groupby
from operator import call, itemgetter
from typing import Any

import numpy as np
from sqlalchemy import ColumnElement, Connection, Select, func, select

from conceptsum.arrays import Hashes, Ints
from conceptsum.knowledge.codes import bare_title
from conceptsum.knowledge.phrase_writer import PREFIX, RECORD
from conceptsum.knowledge.writer import LayerWriter
from conceptsum.parallel import ordered_map
from conceptsum.progress import Progress
from conceptsum.store.anchors import Anchors, count_anchors
from conceptsum.store.chances import Chances, Words, hash_texts
from conceptsum.store.page import Link
from conceptsum.store.rows import unpack_lines, unpack_links
from conceptsum.store.schema import pages, samples
from conceptsum.store.titles import Titles, keys_of

Query = Select[*tuple[Any, ...]]

BATCH_BYTES = 1 << 20
ALIASES_SHOWN = 10


def _listed(title: str, links: list[Link]) -> Iterator[str]:
    """The meanings on a disambiguation page. Its other links only explain those."""
    name = bare_title(title)
    for target, anchor in links:
        initials = "".join(filter(str.isupper, bare_title(target)))
        if name.lower() in f"{target}\n{anchor}".lower() or name.upper() == initials:
            yield target


class PageIndexer:
    """Reads a part of a source's pages in a few passes, and keeps some numbers for each title in between."""

    def __init__(
        self,
        connection: Connection,
        source: str,
        part: ColumnElement[bool],
        layer: LayerWriter,
        workers: int,
        progress: Progress,
    ) -> None:
        self._connection = connection
        self._chosen = part & (pages.c.source == source)
        self._layer = layer
        self._workers = workers
        self._progress = progress
        # Pages fetched for some documents are too few and too alike to say what is usually linked.
        self._sampled = self._count(select(samples)) if source == "dump" else 0

    def run(self) -> None:
        """Add everything to the layer."""
        # SQLite sorts on disk, so the anchors of each article can be gathered however many there are.
        self._connection.exec_driver_sql("CREATE TEMP TABLE anchors (article, text, count)")
        self._add_articles_and_links()
        self._connection.exec_driver_sql("DROP TABLE anchors")
        for title, target in self._connection.execute(self._select("redirect", pages.c.target)):
            if target:
                self._layer.add_redirect(title, target)
            else:
                self._layer.add_deletion(title)
        for title, links in self._connection.execute(self._select("disambiguation", pages.c.links)):
            self._layer.add_disambiguation(title, _listed(title, unpack_links(links)))
        for title in self._connection.scalars(self._select("deleted")):
            self._layer.add_deletion(title)

    def _select(self, kind: str, *columns: Any) -> Query:
        return select(pages.c.title, *columns).where(self._chosen, pages.c.kind == kind).order_by(pages.c.id)

    def _count(self, query: Query) -> int:
        return self._connection.scalar(query.with_only_columns(func.count(), maintain_column_froms=True)) or 0

    def _keys(self, query: Query) -> Hashes:
        return keys_of(self._connection.scalars(query))

    def _batches(self, *queries: Query) -> Iterator[list[tuple[Any, ...]]]:
        """The rows of queries, whose second column is packed text, in batches of about the same work."""
        batch, size = [], 0
        for row in chain.from_iterable(map(self._connection.execute, queries)):
            batch.append(tuple(row))
            size += len(row[1] or "") + 50
            if size >= BATCH_BYTES:
                yield batch
                batch, size = [], 0
        if batch:
            yield batch

    def _work(self) -> Iterator[Callable[[], Anchors | Words]]:
        """What the workers do: all the links, then all the sampled text."""
        sampled = select(samples.c.title).where(samples.c.title == pages.c.title).exists()
        queries = (self._select(kind, pages.c.links, sampled) for kind in ("article", "redirect"))
        for batch in self._batches(*queries):
            yield partial(count_anchors, batch)
        if self._sampled:
            for batch in self._batches(select(samples.c.title, samples.c.text).order_by(samples.c.rank)):
                yield partial(hash_texts, batch)

    def _titles(self) -> Titles:
        redirects = self._select("redirect")
        targets = redirects.with_only_columns(func.coalesce(pages.c.target, ""))
        return Titles(self._keys(self._select("article")), self._keys(redirects), self._keys(targets))

    def _add_articles_and_links(self) -> None:
        titles = self._titles()
        self._note_redirects(titles)
        inlinks, chances, done = np.zeros(titles.count, np.int64), Chances(len(titles.keys)), 0
        linking = self._select("article").where(pages.c.links.is_not(None))
        scale = self._count(linking) / max(self._sampled, 1)
        articles = self._add_articles(inlinks)
        with closing(ordered_map(call, self._work(), workers=self._workers)) as results:
            for result in results:
                if isinstance(result, Words):
                    self._layer.add_records(chances.count_unlinked(result, scale))
                    next(articles, None)  # the links are all counted, so this can fill the wait for a worker
                    continue
                self._add_anchors(result, titles)
                titles.count_links(inlinks, *result.targets)
                if self._sampled:
                    self._layer.add_records(chances.count_linked(result))
                self._progress("Counting links", done := done + result.pages, len(titles.keys))
        del titles, chances
        deque(articles, maxlen=0)

    def _add_anchors(self, anchors: Anchors, titles: Titles) -> None:
        beginnings = np.zeros(len(anchors.beginnings), RECORD)
        beginnings["phrase"], beginnings["reasons"] = anchors.beginnings, PREFIX
        self._layer.add_records(np.concatenate([anchors.senses, beginnings]))
        articles = titles.resolve(anchors.senses["concept"])
        known = np.flatnonzero(articles >= 0)
        counts = (anchors.senses["lower"] + anchors.senses["capital"])[known].tolist()
        texts = map(anchors.texts.__getitem__, known.tolist())
        if rows := list(zip(articles[known].tolist(), texts, counts, strict=True)):
            self._connection.exec_driver_sql("INSERT INTO anchors VALUES (?, ?, ?)", rows)

    def _note_redirects(self, titles: Titles) -> None:
        """List each redirect among its article's aliases, whether or not any link uses it."""
        for rows in self._connection.scalars(self._select("redirect")).partitions(10_000):
            articles = titles.resolve(keys_of(rows)).tolist()
            self._connection.exec_driver_sql(
                "INSERT INTO anchors VALUES (?, ?, 0)", list(zip(articles, rows, strict=True))
            )

    def _aliases(self) -> Iterator[tuple[int, list[tuple[str, int]]]]:
        """The commonest aliases of those articles that have any, in order."""
        rows = self._connection.exec_driver_sql(
            "SELECT article, text, sum(count) FROM anchors WHERE article >= 0 GROUP BY 1, 2 ORDER BY 1, 2"
        )
        for article, group in groupby(rows, itemgetter(0)):
            commonest = nlargest(ALIASES_SHOWN, group, itemgetter(2))
            yield article, [(text, count) for _, text, count in commonest]

    def _add_articles(self, inlinks: Ints) -> Iterator[None]:
        """Add the concepts, pausing after each thousand."""
        aliases = self._aliases()
        owner, names = next(aliases, (-1, []))
        query = self._select("article", pages.c.paragraph, pages.c.links, pages.c.wikidata)
        for article, (title, paragraph, links, wikidata) in enumerate(self._connection.execute(query)):
            known_as = []
            if article == owner:
                known_as, (owner, names) = names, next(aliases, (-1, []))
            targets, count = unpack_lines(links)[::2], int(inlinks[article])
            self._layer.add_concept(title, paragraph, targets, count, wikidata=wikidata, known_as=known_as)
            if not article % 1000:
                self._progress("Indexing concepts", article, len(inlinks))
                yield

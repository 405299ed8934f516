"""Choosing the most linked articles of a dump, in a pass of its own, so that the rest are never stored."""

import tempfile
from array import array
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import numpy as np

from conceptsum.arrays import Hashes, Ints
from conceptsum.store.dump import Chunk, parse_chunk
from conceptsum.store.titles import Titles, keys_of


class Survey(NamedTuple):
    """The titles in a chunk, and how many of its articles link to each of some others."""

    articles: Hashes
    redirects: Hashes
    targets: Hashes
    linked: Hashes
    counts: Ints


def survey(chunk: Chunk) -> Survey:
    """Count a chunk's links. Workers do this part."""
    pages = [page for page in parse_chunk(chunk) if not page.disambiguation]
    articles = [page for page in pages if page.redirect is None]
    redirects = {page.title: page.redirect for page in pages if page.redirect}
    linked = keys_of(target for page in articles for target in dict(page.links))
    titles = keys_of(page.title for page in articles)
    return Survey(
        titles, keys_of(redirects), keys_of(redirects.values()), *np.unique(linked, return_counts=True)
    )


def most_linked(surveys: Iterable[Survey], top: int, folder: Path) -> Hashes:
    """The sorted keys of the `top` most linked articles, and of the redirects to them."""
    keys, parts = [array("Q") for _ in range(3)], 0
    # Where a link leads is known only at the end, so the counts wait on disk.
    with tempfile.TemporaryFile(dir=folder) as scratch:
        for part in surveys:
            for held, new in zip(keys, part[:3], strict=True):
                held.frombytes(new.tobytes())
            np.save(scratch, part.linked)
            np.save(scratch, part.counts.astype(np.int32))
            parts += 1
        titles = Titles(*(np.frombuffer(held, np.uint64) for held in keys))
        inlinks = np.zeros(titles.count, np.int64)
        scratch.seek(0)
        for _ in range(parts):
            titles.count_links(inlinks, np.load(scratch), np.load(scratch))
    # A title that two dumps hold is numbered twice, and only its first number is in use.
    articles = np.unique(titles.article[titles.article >= 0])
    chosen = articles[np.argsort(-inlinks[articles], kind="stable")[:top]]
    return titles.keys[np.isin(titles.article, chosen)]

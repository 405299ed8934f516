"""Which article a title leads to, for more titles than would fit in memory as strings."""

from collections.abc import Iterable

import numpy as np

from conceptsum.arrays import Hashes, Ints, find
from conceptsum.knowledge.codes import title_key

MAX_HOPS = 8


def keys_of(titles: Iterable[str]) -> Hashes:
    """The key of each title."""
    return np.fromiter(map(title_key, titles), np.uint64)


class Titles:
    """Articles are numbered in the order given. `keys` is sorted, and `article` says where each leads."""

    def __init__(self, articles: Hashes, redirects: Hashes, targets: Hashes) -> None:
        self.count = len(articles)
        self.keys, first = np.unique(np.concatenate([articles, redirects]), return_index=True)
        self.article = np.where(first < self.count, first, -1).astype(np.int32)
        waiting = np.flatnonzero(first >= self.count)
        following = find(self.keys, targets[first[waiting] - self.count])
        waiting, following = waiting[following >= 0], following[following >= 0]
        # Redirects that dangle or go in a circle stay at -1.
        for _ in range(MAX_HOPS):
            self.article[waiting] = self.article[following]

    def resolve(self, keys: Hashes) -> Ints:
        """The number of the article that each key leads to, or -1."""
        places = find(self.keys, keys)
        return np.where(places >= 0, self.article[places], -1) if len(self.keys) else places

    def count_links(self, inlinks: Ints, targets: Hashes, counts: Ints) -> None:
        """Add links to the totals of the articles that they lead to."""
        articles = self.resolve(targets)
        np.add.at(inlinks, articles[articles >= 0], counts[articles >= 0])

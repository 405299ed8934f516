"""Generate a store of many concepts.

python -m benchmarks.large_store PATH [--concepts 5000000]

It holds the starter pack's titles, so that real documents find their concepts in it. The other titles are
drawn from the words of those, so that documents also meet many phrases that only begin like a title. Each
page has a short paragraph and two links. The index is derived as for any dump.
"""

import argparse
import random
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import numpy as np

from conceptsum import KnowledgeBase
from conceptsum.knowledge import starter_pack
from conceptsum.store import write
from conceptsum.store.page import Page, Site
from conceptsum.store.rows import Rows, page_row

BATCH = 50_000


def _pages() -> Iterator[Page]:
    chance, pack = random.Random(0), starter_pack()
    real = pack.texts("titles", np.arange(pack.counts["concepts"]))
    words = [word for title in real for word in title.split() if word.isalpha()]
    seen: set[str] = set()
    while True:
        drawn = chance.choices(words, k=chance.choice((2, 3, 3)))
        title = real[len(seen)] if len(seen) < len(real) else " ".join(drawn)
        if title not in seen:
            seen.add(title)
            first, second = chance.choices(real, k=2)
            yield Page(title, paragraph=f"{title} is near {first}.", links=[(first, first), (second, second)])


def generate(path: Path, concepts: int) -> None:
    """Make the store and its index."""
    kb, pages = KnowledgeBase(path), islice(_pages(), concepts)
    with kb.writing() as connection:
        write.claim(connection, Site("https://en.wikipedia.org/wiki/", "en"))
        while rows := list(map(page_row, islice(pages, BATCH))):
            write.put_imported(connection, "generated", Rows(rows))
        write.set_stamp(connection, "dump")
    del pages
    kb.knowledge()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("path", type=Path)
    parser.add_argument("--concepts", type=int, default=5_000_000)
    options = parser.parse_args()
    generate(options.path, options.concepts)

"""The work that an import sends out. It needs only its arguments, so it can run on another machine."""

from itertools import compress
from typing import NamedTuple

from conceptsum.arrays import Hashes, find
from conceptsum.store.dump import Chunk, parse_chunk
from conceptsum.store.rows import Rows
from conceptsum.store.titles import keys_of


class Parsed(NamedTuple):
    """The rows of a chunk, and which chunk it was."""

    name: str
    number: int
    is_last: bool
    rows: Rows


def chunk_rows(wanted: Hashes | None, work: tuple[Chunk, int]) -> Parsed:
    """Parse a chunk, sampling pages up to a rank. `wanted` holds the sorted keys of the titles to keep."""
    chunk, last_rank = work
    pages, rows = parse_chunk(chunk), Rows()
    if wanted is not None:
        parsed = list(pages)
        pages = compress(parsed, find(wanted, keys_of(page.title for page in parsed)) >= 0)
    for page in pages:
        rows.add(page, chunk.site, last_rank)
    return Parsed(chunk.name, chunk.number, chunk.is_last, rows)

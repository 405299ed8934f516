"""Sorting more records than memory holds: they wait on disk, in buckets by the top bits of their keys."""

from collections.abc import Iterator
from typing import IO

BUCKET_SHIFT = 57
BUCKETS = 1 << (64 - BUCKET_SHIFT)


class Spool:
    """Chunks of bytes in one scratch file, read back a bucket at a time."""

    def __init__(self, scratch: IO[bytes]) -> None:
        self._scratch = scratch
        self._chunks: list[list[tuple[int, int]]] = [[] for _ in range(BUCKETS)]

    def add(self, bucket: int, chunk: bytes) -> None:
        """Put a chunk in a bucket."""
        self._chunks[bucket].append((self._scratch.tell(), len(chunk)))
        self._scratch.write(chunk)

    def drain(self, at_least: int = 1 << 22) -> Iterator[list[bytes]]:
        """The chunks in the order of their buckets, in whole buckets of `at_least` bytes together."""
        chunks, held = [], 0
        for bucket in self._chunks:
            for start, size in bucket:
                self._scratch.seek(start)
                chunks.append(self._scratch.read(size))
                held += size
            if held >= at_least:
                yield chunks
                chunks, held = [], 0
        if chunks:
            yield chunks
        self._scratch.truncate(0)

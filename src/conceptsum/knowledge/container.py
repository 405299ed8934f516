"""The index file: named columns of integers that are read in place, under a checksummed header.

    magic | header size | header checksum | JSON header | each column, followed by its blocks' checksums

Opening reads only the header. A block is checked when it is first read, so damage is found before it can
change a result, and a file of gigabytes opens as fast as a small one.
"""

import json
import struct
from collections.abc import Iterator
from functools import cached_property
from typing import IO, Any

import numpy as np
from numpy.typing import NDArray
from xxhash import xxh3_64_intdigest

from conceptsum.arrays import Directory, confirmed, marked
from conceptsum.errors import StoreError

MAGIC = b"conceptsum-index"
FORMAT = 1
PREAMBLE = struct.Struct("<16sQQ")
HEADER_ROOM = 1 << 14
BLOCK_BITS = 12  # a block holds 4,096 values
SLOPE_BITS = 20
INTERPOLATED = 1 << 20  # a shorter column of keys gets a directory, which takes a few milliseconds to make
# A shorter column is checked whole on first use, in a millisecond or so, and then costs nothing to read.
LONG_COLUMN = 1 << 23


class Column:
    """An array in an index file."""

    def __init__(self, values: NDArray[Any], checksums: NDArray[np.uint64], complaint: str) -> None:
        self._values = values
        self._checksums = checksums
        self._complaint = complaint
        self._unchecked: NDArray[np.bool_] | None = np.ones(len(checksums), bool) if len(checksums) else None

    def __len__(self) -> int:
        return len(self._values)

    def __getitem__(self, places: NDArray[Any]) -> NDArray[Any]:
        self._check(places)
        return self._values[places]

    def search(self, wanted: NDArray[Any]) -> NDArray[Any]:
        """The place of the first value that is at least each wanted one, or else the last place."""
        search = self._interpolate if len(self) >= INTERPOLATED else self._directory.search
        places = np.minimum(search(wanted), len(self) - 1)
        # Damage can mislead a search only into ending beside a damaged value.
        if self._unchecked is not None:
            self._check(np.concatenate([places, np.maximum(places - 1, 0)]))
        return places

    @cached_property
    def _directory(self) -> Directory:
        self._check(np.arange(0, len(self), 1 << BLOCK_BITS))
        return Directory(self._values)

    def _interpolate(self, wanted: NDArray[Any]) -> NDArray[Any]:
        """Keys are evenly spread, so a few guesses land beside one. Bisecting misses the cache far more."""
        values, density = self._values, len(self) / 2.0**64
        places = (wanted * density).astype(np.intp)
        for _ in range(3):
            places += ((wanted - values.take(places, mode="clip")).view(np.int64) * density).astype(np.intp)
        places -= 8
        for step in 8, 4, 2, 1:
            places += step * (values.take(places + (step - 1), mode="clip") < wanted)
        below, at = values.take(places - 1, mode="clip"), values.take(places, mode="clip")
        missed = marked((below >= wanted) | (at < wanted))
        places[missed] = values.searchsorted(wanted[missed])
        return places

    def find(self, wanted: NDArray[Any]) -> NDArray[Any]:
        """The place of each wanted value in this sorted column, or -1."""
        if not len(self):
            return np.full(len(wanted), -1)
        return confirmed(self._values, self.search(wanted), wanted)

    def _check(self, places: NDArray[Any]) -> None:
        unchecked = self._unchecked
        if unchecked is None:
            return
        whole = len(self) < LONG_COLUMN
        blocks = np.arange(len(unchecked)) if whole else places >> BLOCK_BITS
        for block in set(blocks[unchecked[blocks]].tolist()):
            content = self._values[block << BLOCK_BITS : (block + 1) << BLOCK_BITS]
            if xxh3_64_intdigest(content.data) != int(self._checksums[block]):
                raise StoreError(self._complaint)
            unchecked[block] = False
        if whole:
            self._unchecked = None


class Starts(Column):
    """Rising offsets, stored as their distance from a straight line, which takes half the bytes."""

    slope = shift = 0

    def __getitem__(self, places: NDArray[Any]) -> NDArray[Any]:
        return _line(places, self.slope) + super().__getitem__(places) - self.shift


def _line(places: NDArray[Any], slope: int) -> NDArray[Any]:
    return places * slope >> SLOPE_BITS


def read_columns(content: memoryview, name: str) -> tuple[dict[str, Any], dict[str, Column]]:
    """The facts in an index file's header, and its columns."""
    complaint = f"the concept index {name} is damaged"
    if len(content) < HEADER_ROOM:
        raise StoreError(f"{complaint}: it is cut short")
    magic, size, checksum = PREAMBLE.unpack_from(content)
    text = bytes(content[PREAMBLE.size : PREAMBLE.size + min(size, HEADER_ROOM)])
    if magic != MAGIC or xxh3_64_intdigest(text) != checksum:
        raise StoreError(f"{complaint}, or is some other file")
    header = json.loads(text)
    if header["format"] != FORMAT:
        raise StoreError(f"the concept index {name} has format {header['format']}; this is format {FORMAT}")
    if header["size"] != len(content):
        raise StoreError(f"{complaint}: it has {len(content):,} bytes instead of {header['size']:,}")
    remedy = header["facts"]["remedy"]
    columns = {}
    for key, (dtype, length, start, checksums_start, blocks, line) in header["columns"].items():
        values = (
            np.frombuffer(content, dtype, length, start)
            if blocks
            else np.broadcast_to(np.zeros(1, dtype), length)
        )
        checksums = np.frombuffer(content, "<u8", blocks, checksums_start)
        column = columns[key] = (Starts if line else Column)(values, checksums, f"{complaint}; {remedy}")
        if isinstance(column, Starts):
            column.slope, column.shift = line
    return header["facts"], columns


class GrowingColumn:
    """A column that is being written. It waits in a scratch file until its largest value is known."""

    def __init__(self, scratch: IO[bytes], dtype: str) -> None:
        self._scratch = scratch
        self._dtype = np.dtype(dtype)
        self.length = 0
        self.largest = 0

    def extend(self, values: Any) -> None:
        """Append values."""
        array = np.asarray(values).astype(self._dtype, copy=False)
        self._scratch.write(array.tobytes())
        self.length += len(array)
        self.largest = max(self.largest, int(array.max(initial=0)))

    def _read(self) -> Iterator[NDArray[Any]]:
        self._scratch.seek(0)
        while self.largest and (block := self._scratch.read(self._dtype.itemsize << BLOCK_BITS)):
            yield np.frombuffer(block, self._dtype)

    def _off_line(self, slope: int) -> Iterator[NDArray[Any]]:
        for number, block in enumerate(self._read()):
            yield block.astype(np.int64) - _line(np.arange(len(block)) + (number << BLOCK_BITS), slope)

    def narrowed(self, key: str) -> tuple[Any, Iterator[NDArray[Any]], list[int]]:
        """The narrowest type that fits, the blocks, and the line of a `Starts`. Zeros need no blocks."""
        if key.endswith("key"):  # a search for a wide key in a narrow column would convert the whole column
            return np.uint64, self._read(), []
        if not key.endswith(".start"):
            return np.min_scalar_type(self.largest), self._read(), []
        slope = (self.largest << SLOPE_BITS) // self.length
        extremes = [int(extreme) for block in self._off_line(slope) for extreme in (block.min(), block.max())]
        low, high = min(extremes, default=0), max(extremes, default=0)
        dtype = np.min_scalar_type(high - low) if high - low < 1 << 32 else np.int64
        return dtype, (block - low for block in self._off_line(slope)), [slope, -low]

    def discard(self) -> None:
        """Free the scratch space."""
        self._scratch.truncate(0)


def write_columns(file: IO[bytes], facts: dict[str, Any], columns: dict[str, GrowingColumn]) -> None:
    """Write an index file, with each column in the narrowest type that holds it."""
    file.write(bytes(HEADER_ROOM))
    places = {}
    for key, column in columns.items():
        narrowest, blocks, line = column.narrowed(key)
        dtype = np.dtype(narrowest).newbyteorder("<")
        start, checksums = file.tell(), []
        for block in blocks:
            content = block.astype(dtype).tobytes()
            file.write(content)
            checksums.append(xxh3_64_intdigest(content))
        column.discard()
        file.write(bytes(-file.tell() % 8))
        places[key] = (dtype.str, column.length, start, file.tell(), len(checksums), line)
        file.write(np.array(checksums, "<u8").tobytes())
    text = json.dumps({"format": FORMAT, "size": file.tell(), "facts": facts, "columns": places}).encode()
    if PREAMBLE.size + len(text) > HEADER_ROOM:
        raise StoreError("the wiki's address is too long for a concept index")
    file.seek(0)
    file.write(PREAMBLE.pack(MAGIC, len(text), xxh3_64_intdigest(text)) + text)

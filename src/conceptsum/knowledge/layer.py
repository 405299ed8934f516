"""One index file, memory-mapped: the starter pack, or what the store derived from one source."""

import mmap
import re
from functools import cache
from pathlib import Path
from urllib.parse import quote

import numpy as np

from conceptsum.arrays import Bools, Hashes, Ints, ranges
from conceptsum.errors import StoreError
from conceptsum.files import shipped
from conceptsum.knowledge.codes import Kind, sieve_bits
from conceptsum.knowledge.container import read_columns

# The linker was trained on the starter pack, which counted about this many links.
USUAL_LINKS = 3_000_000
_SAFE = "/:,()!*;@$"
_UNSAFE = re.compile(f"[^A-Za-z0-9_.{_SAFE}-]")


class Layer:
    """A read-only index, safe to share between threads."""

    def __init__(self, content: bytes | mmap.mmap, path: Path) -> None:
        self.path = path
        self.content = memoryview(content)
        facts, self.columns = read_columns(self.content, str(path))
        self.kind = Kind(facts["kind"])
        self.language: str = facts["language"]
        self.url_base: str | None = facts["url_base"]
        self.links_counted: int = facts["links_counted"]
        # Brings the counts of a whole Wikipedia down to the scale that the linker knows.
        self.scale: float = min(1.0, USUAL_LINKS / max(self.links_counted, 1))

    @classmethod
    def open(cls, path: Path) -> "Layer":
        """Map an index file. Replacing the file later does not disturb this layer."""
        try:
            with path.open("rb") as file:
                empty = not path.stat().st_size
                return cls(b"" if empty else mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ), path)
        except OSError as error:
            raise StoreError(f"cannot read the concept index {path}: {error.strerror or error}") from error

    def __reduce__(self) -> tuple[type["Layer"], tuple[bytes, Path]]:
        """A copy for another machine carries the whole file."""
        return Layer, (bytes(self.content), self.path)

    @property
    def counts(self) -> dict[str, int]:
        """How much the layer holds."""
        names = {
            "concepts": "concept.key",
            "redirects": "redirect.key",
            "aliases": "sense.row",
            "links": "links",
        }
        return {name: len(self.columns[column]) for name, column in names.items()}

    def bounds(self, name: str, rows: Ints) -> tuple[Ints, Ints]:
        """Where the part of column `name` that belongs to each row starts and stops."""
        edges = self.columns[f"{name}.start"][np.concatenate([rows, rows + 1])]
        return edges[: len(rows)], edges[len(rows) :]

    def may_continue(self, phrases: Hashes) -> Bools:
        """True for each phrase that a longer one begins with, and for about one in ten others."""
        sieve = self.columns["prefixes"]
        places, bits = sieve_bits(phrases, len(sieve))
        return sieve[places] & bits > 0

    def sense_keys(self, places: Ints) -> Hashes:
        """The concepts of some senses. Each is stored as a row of this layer, or else of its foreign keys."""
        rows, own = self.columns["sense.row"][places].astype(np.intp), self.columns["concept.key"]
        foreign = rows >= len(own)
        if not foreign.any():
            return own[rows]
        keys = np.zeros(len(rows), np.uint64)
        keys[foreign], keys[~foreign] = (
            self.columns["foreign.key"][rows[foreign] - len(own)],
            own[rows[~foreign]],
        )
        return keys

    def texts(self, name: str, rows: Ints) -> list[str]:
        """The titles or the details of some concepts."""
        starts, stops = self.bounds(name, rows)
        content = self.columns[name][ranges(starts, stops)[1]].astype(np.uint8, copy=False).tobytes()
        ends = (stops - starts).cumsum().tolist()
        return [content[start:end].decode() for start, end in zip([0, *ends], ends, strict=False)]

    def url(self, title: str) -> str | None:
        """The address of a page of this layer's wiki."""
        path = title.replace(" ", "_")
        return self.url_base and self.url_base + (quote(path, _SAFE) if _UNSAFE.search(path) else path)


@cache
def starter_pack() -> Layer:
    """The layer that ships with the package: a slice of English Wikipedia."""
    return Layer.open(shipped("kb") / "starter.index")

"""A page as the store's columns. Workers do this part, so it needs no database."""

import zlib
from dataclasses import dataclass, field
from itertools import chain
from typing import Any

from xxhash import xxh3_64_intdigest

from conceptsum.store.markup import running_text
from conceptsum.store.page import Link, Page, Site

LAST_RANK = (1 << 63) - 1


def pack_text(text: str) -> bytes:
    """Compress text. Level 1 is three times as fast as the default, and a tenth larger."""
    return zlib.compress(text.encode(errors="replace"), 1)


def unpack_text(packed: bytes) -> str:
    """The inverse of `pack_text`."""
    return zlib.decompress(packed).decode()


def pack_links(links: list[Link]) -> bytes | None:
    """Lines that alternate between a target and its anchor, neither of which can hold a line break."""
    return pack_text("\n".join(chain.from_iterable(links))) if links else None


def unpack_lines(packed: bytes | None) -> list[str]:
    """The lines that `pack_links` wrote."""
    return unpack_text(packed).split("\n") if packed else []


def unpack_links(packed: bytes | None) -> list[Link]:
    """The inverse of `pack_links`."""
    lines = unpack_lines(packed)
    return list(zip(lines[::2], lines[1::2], strict=True))


def rank_of(title: str) -> int:
    """A page's place in the queue for the sample: as good as random, and the same in every import."""
    return xxh3_64_intdigest(title.encode()) >> 1


def page_row(page: Page) -> dict[str, Any]:
    """A page's values for the table `pages`."""
    kind = "disambiguation" if page.disambiguation else "article"
    return {
        "title": page.title,
        "kind": kind if page.redirect is None else "redirect",
        "target": page.redirect,
        "page_id": page.page_id,
        "revision": page.revision,
        "timestamp": page.timestamp,
        "sha1": page.sha1,
        "wikidata": page.wikidata,
        "paragraph": page.paragraph or None,
        "links": pack_links(page.links),
    }


@dataclass
class Rows:
    """Rows for the table `pages`, and the packed running text of those that are sampled, by title."""

    pages: list[dict[str, Any]] = field(default_factory=list)
    texts: dict[str, bytes] = field(default_factory=dict)

    def add(self, page: Page, site: Site, last_rank: int = LAST_RANK) -> None:
        """Add a page of a dump. It is sampled if its rank is at most `last_rank`."""
        self.pages.append(page_row(page))
        # A page that nobody has put links in says nothing of which phrases get linked.
        if page.links and not page.disambiguation and rank_of(page.title) <= last_rank:
            self.texts[page.title] = pack_text(running_text(page.wikitext, site))

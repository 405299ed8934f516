"""Streaming a MediaWiki XML export, in chunks of whole pages that any process can parse."""

import codecs
import gzip
import hashlib
import os
import re
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import indexed_bzip2
from lxml import etree

from conceptsum.errors import InputError
from conceptsum.store.page import Page, Site
from conceptsum.store.wikitext import parse_page

CHUNK_BYTES = 2 << 20
# MediaWiki refuses a page over 2 MB, so only an export with every revision comes near this.
MAX_PAGE_BYTES = 128 << 20
# Unpacking is a twentieth of the work, so more threads than this would only hold memory.
MAX_THREADS = 8

_ROOT = re.compile(rb"<mediawiki[\s>]")


@dataclass(frozen=True)
class Chunk:
    """The XML of some whole pages. `position` is how many bytes of the file had been read by then."""

    name: str
    site: Site
    xml: bytes
    number: int
    is_last: bool
    position: int


@contextmanager
def _unpacked(path: Path) -> Iterator[tuple[Any, Callable[[], int]]]:
    """Open a file by its content, since shards have names such as `.xml-p1p41242.bz2`."""
    with ExitStack() as stack:
        file = stack.enter_context(path.open("rb"))
        magic = file.peek(3)[:3]
        if magic == b"BZh":
            stream = stack.enter_context(indexed_bzip2.open(str(path), min(os.cpu_count() or 1, MAX_THREADS)))
            yield stream, lambda: stream.tell_compressed() // 8
        else:
            yield stack.enter_context(gzip.open(file)) if magic[:2] == b"\x1f\x8b" else file, file.tell


def _blocks(path: Path, size: int) -> Iterator[tuple[bytes, int]]:
    """The file's XML as UTF-8, which is one of the two encodings that XML allows without a declaration."""
    try:
        with _unpacked(path) as (stream, tell):
            block = stream.read(size)
            wide = block.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
            decoder = codecs.getincrementaldecoder("utf-16")()
            while block:
                yield decoder.decode(block).encode() if wide else block, tell()
                block = stream.read(size)
    except (OSError, EOFError, ValueError, RuntimeError, zlib.error) as error:
        if isinstance(error, OSError) and error.strerror:
            raise InputError(f"cannot read {path}: {error.strerror}") from error
        raise _cut_off(path) from error


def _cut_off(path: Path) -> InputError:
    return InputError(f"{path} is cut off or damaged; download it again")


def _parse(xml: bytes, name: str) -> Any:
    try:
        return etree.fromstring(xml, etree.XMLParser(huge_tree=True, resolve_entities=False))
    except etree.XMLSyntaxError as error:
        reason = error.msg.partition(", line")[0].strip()
        raise InputError(f"{name} is not well-formed XML ({reason}); download it again") from error


def _site(head: bytes, path: Path) -> Site:
    start = _ROOT.search(head, 0, 1000)
    if not start:
        raise InputError(f"{path} is not a MediaWiki XML export")
    ends = [end for end in (head.find(b"<page>"), head.find(b"</mediawiki>")) if end >= 0]
    if not ends:
        raise _cut_off(path)
    root = _parse(head[start.start() : min(ends)] + b"</mediawiki>", str(path))
    main_page = root.findtext("{*}siteinfo/{*}base") or ""
    return Site(
        url=re.sub(r"[^/=]*$", "", main_page),
        language=root.get("{http://www.w3.org/XML/1998/namespace}lang", "").partition("-")[0].lower(),
        namespaces=frozenset(name.text.lower() for name in root.iter("{*}namespace") if name.text),
        capitalises=root.findtext("{*}siteinfo/{*}case") != "case-sensitive",
    )


def _head(path: Path) -> bytes:
    return next(_blocks(path, 1 << 16), (b"", 0))[0]


def is_dump(path: Path) -> bool:
    """Whether a file opens as a MediaWiki export does."""
    return bool(_ROOT.search(_head(path), 0, 1000))


def read_site(path: Path) -> Site:
    """The wiki that a dump was made from."""
    return _site(_head(path), path)


def read_chunks(path: Path) -> Iterator[Chunk]:
    """Cut a dump into chunks. A dump that ends early raises InputError after its last whole chunk."""
    site = read_site(path)
    rest, number = b"", 0
    for block, position in _blocks(path, CHUNK_BYTES):
        # Text is escaped, so these bytes can only be the tag.
        pages, closing, rest = (rest + block).rpartition(b"</page>")
        if closing:
            xml = pages[max(pages.find(b"<page>"), 0) :] + closing
            yield Chunk(str(path), site, xml, number, rest.strip() == b"</mediawiki>", position)
            number += 1
        elif len(rest) > MAX_PAGE_BYTES:
            raise InputError(f"{path} has a page over 128 MB; import a dump of current revisions only")
    if not rest.rstrip().endswith(b"</mediawiki>"):
        raise _cut_off(path)


def _number(text: str | None) -> int | None:
    return int(text) if text and text.isdecimal() and len(text) < 19 else None


def parse_chunk(chunk: Chunk) -> Iterator[Page]:
    """The articles and redirects of a chunk, each at its last revision."""
    site = chunk.site
    for element in _parse(b"<pages>" + chunk.xml + b"</pages>", chunk.name).iter("page"):
        parts = {child.tag: child for child in element}
        title = site.title(element.findtext("title") or "")
        in_articles = (parts["ns"].text or "").strip() == "0" if "ns" in parts else site.is_article(title)
        if not title or not in_articles:
            continue
        revision = {child.tag: child.text for child in parts.get("revision", ())}
        text = revision.get("text") or ""
        if "redirect" in parts and (target := parts["redirect"].get("title")):
            page = Page(title, redirect=site.target(target))
        else:
            page = parse_page(title, text, site)
        page.page_id = _number(parts["id"].text) if "id" in parts else None
        page.revision = _number(revision.get("id"))
        page.timestamp = revision.get("timestamp")
        page.sha1 = hashlib.sha1(text.encode(), usedforsecurity=False).hexdigest()
        page.comment = revision.get("comment") or ""
        yield page


def read_pages(path: Path) -> Iterator[Page]:
    """Every article and redirect of a dump, parsed in this process."""
    for chunk in read_chunks(path):
        yield from parse_chunk(chunk)

"""Small MediaWiki exports, and ways to compare the stores made from them."""

import bz2
import gzip
import random
import sqlite3
from contextlib import closing
from xml.sax.saxutils import escape

ISLAND = {
    "Velmora": "{{Infobox island|area=40}}\n'''Velmora''' is an island in the [[Quessel Sea]]. Its port is "
    "[[Port Druin|Druin]].\n\nMost people live by [[kelp farming]].",
    "Quessel Sea": "The '''Quessel Sea''' is a cold sea around [[Velmora]] and [[Port Druin]].",
    "Port Druin": "'''Port Druin''' is the chief town of [[Isle of Velmora|the island]] of [[Velmora]].",
    "Kelp farming": "'''Kelp farming''' is the growing of seaweed on ropes, as off [[Velmora]].",
    "Druin (poet)": "'''Druin''' was a poet who never saw the [[Quessel Sea]].",
    "Isle of Velmora": "#REDIRECT [[Velmora]]",
    "Druin": "'''Druin''' may refer to:\n* [[Port Druin]], on [[Velmora]]\n* [[Druin (poet)]]\n{{disambig}}",
}


def export(pages, *, language="en", host=None, timestamp="2020-01-01T00:00:00Z"):
    """The XML of a dump of {title: wikitext}."""
    head = (
        f'<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" xml:lang="{language}">\n<siteinfo>'
        f"<base>https://{host or language + '.wikipedia.org'}/wiki/Main_Page</base><case>first-letter</case>"
        '<namespaces><namespace key="0"/><namespace key="6">Datei</namespace></namespaces></siteinfo>\n'
    )
    body = (
        f"<page><title>{escape(title)}</title><ns>{int(title.startswith('Talk:'))}</ns><id>{number}</id>"
        f"<revision><id>{number + 1000}</id><timestamp>{timestamp}</timestamp><comment>an edit</comment>"
        f"<text>{escape(text)}</text></revision></page>\n"
        for number, (title, text) in enumerate(pages.items(), 1)
    )
    return "".join([head, *body, "</mediawiki>\n"]).encode()


def write_dump(path, pages, **options):
    """Save a dump, compressed as its name says."""
    compress = {".bz2": bz2.compress, ".gz": gzip.compress}.get(path.suffix, bytes)
    path.write_bytes(compress(export(pages, **options)))
    return path


def hamlets(count):
    """Articles that link to each other at random, the lower numbers most often."""
    chance = random.Random(1)

    def text(number):
        near = ", ".join(f"[[Hamlet {int(count * chance.random() ** 3)}]]" for _ in range(5))
        return f"'''Hamlet {number}''' lies near {near}. Its parish code is {chance.randbytes(60).hex()}."

    return {f"Hamlet {number}": text(number) for number in range(count)}


def contents(kb):
    """All that a store holds and its indexes, less what differs between runs: times, stamps and row ids."""
    queries = (
        "SELECT source, title, kind, target, revision, paragraph, links FROM pages ORDER BY 1, 2",
        "SELECT * FROM samples ORDER BY 1",
        "SELECT title, aliases, definition, url FROM terms ORDER BY 1",
        "SELECT * FROM imports",
        "PRAGMA integrity_check",
    )
    with closing(sqlite3.connect(kb.file())) as connection:
        tables = [connection.execute(query).fetchall() for query in queries]
    return tables, [bytes(layer.content) for layer in kb.knowledge().layers[:-1]]

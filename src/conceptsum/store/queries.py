"""What `kb show` and `kb stats` report. SQLAlchemy is imported only if the answer needs the tables."""

from collections import Counter, defaultdict
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from conceptsum.errors import UnknownConceptError
from conceptsum.knowledge import Kind, Knowledge
from conceptsum.store import KnowledgeBase
from conceptsum.store.file import beside, peek
from conceptsum.store.layers import KINDS

SOURCES = {kind: source for source, kind in KINDS.items()} | {Kind.PACK: "pack"}
OTHER_MEANINGS = 8


@dataclass(frozen=True)
class StoredConcept:
    """A concept as the store knows it.

    `weight` is the Wikipedia-wide weight, from 0 to 1. `aliases` counts the links that read so. `source` is
    glossary, api, dump or pack; `origin` names the file or wiki, and `checked` says when it was read.
    `others` are the other concepts that the name asked for can mean.
    """

    title: str
    url: str | None
    description: str | None
    wikidata: str | None
    weight: float
    inlinks: int
    aliases: dict[str, int]
    links: list[str]
    others: list[str]
    source: str
    origin: str | None = None
    checked: str | None = None
    revision: int | None = None
    timestamp: str | None = None


@dataclass(frozen=True)
class LayerStats:
    """What one source holds. `aliases` counts pairs of a phrase and a concept; `links`, those indexed."""

    source: str
    concepts: int
    redirects: int
    aliases: int
    links: int


@dataclass(frozen=True)
class Stats:
    """The layers from the top down. `schema` is None while there is no store file.

    `bytes` includes the indexes. `unfinished` lists the dumps of an import that was stopped.
    """

    path: Path
    language: str
    url: str | None
    schema: str | None
    bytes: int
    layers: list[LayerStats]
    unfinished: list[str]


def _aliases(knowledge: Knowledge, title: str) -> dict[str, int]:
    """Every layer's aliases, each with the largest count that any has, commonest first."""
    counts: dict[str, int] = {}
    for layer in knowledge.layers:
        entry = Knowledge([layer], knowledge.language).entry(title)
        for alias, count in entry.aliases if entry and entry.title == title else []:
            counts[alias] = max(count, counts.get(alias, 0))
    return dict(Counter(counts).most_common())


def show(kb: KnowledgeBase, name: str, language: str) -> StoredConcept:
    """Look up a concept, and where and when it came from."""
    knowledge = kb.knowledge(language)
    glossary = Knowledge([layer for layer in knowledge.layers if layer.kind == Kind.GLOSSARY], language)
    own = glossary.entry(name)
    entry = knowledge.entry(own.title if own else name)
    if entry is None:
        raise UnknownConceptError(f"no concept is called {name!r}; `conceptsum kb add` can fetch it")
    source = SOURCES[entry.kind]
    provenance = {}
    if source != "pack":
        from conceptsum.store import read

        with kb.reading(language) as connection:
            provenance = read.provenance(connection, source, entry.title)
    others = [title for title in knowledge.meanings(name).titles() if title != entry.title]
    return StoredConcept(
        entry.title, entry.url, entry.description, entry.wikidata, entry.weight, entry.inlinks,
        _aliases(knowledge, entry.title), entry.links, others[:OTHER_MEANINGS], source, **provenance,
    )  # fmt: skip


def _bytes(path: Path) -> int:
    size = 0
    for file in (path, beside(path, "-wal"), *beside(path, ".index").glob("*")):
        with suppress(OSError):  # a writer may just have removed it
            size += file.stat().st_size
    return size


def stats(kb: KnowledgeBase, language: str) -> Stats:
    """Count what summaries can use now."""
    path, unfinished = kb.file(language), []
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for layer in kb.knowledge(language).layers:
        counts[SOURCES[layer.kind]].update(layer.counts)
    if state := peek(path):
        from conceptsum.store import read

        with kb.reading(language) as connection:
            unfinished = read.unfinished_files(connection)
            # An index also holds each disambiguation page and deletion as a redirect, to nothing.
            for source in counts.keys() & {"dump", "api"}:
                counts[source]["redirects"] = read.count_pages(connection, source)["redirect"]
            if "api" in counts:  # a page that was fetched again can be in two indexes
                counts["api"]["concepts"] = read.count_pages(connection, "api")["article"]
    layers = [LayerStats(source, **held) for source, held in counts.items()]
    revision, url = (state.revision, state.settings.get("url")) if state else (None, None)
    return Stats(path, language, url, revision, _bytes(path), layers, unfinished)

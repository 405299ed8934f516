"""Deriving a source's index from the tables, in bounded memory."""

import json
import shutil
import tempfile
import weakref
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from sqlalchemy import Connection, and_, select, true

from conceptsum.errors import OutputError, StoreError
from conceptsum.knowledge import Layer
from conceptsum.knowledge.writer import LayerWriter, write_layer
from conceptsum.parallel import worker_count
from conceptsum.progress import Progress, silent
from conceptsum.store import schema, write
from conceptsum.store.database import locked, reader
from conceptsum.store.layers import KINDS, index_path, open_index, stamps_of, start_of
from conceptsum.store.page_index import PageIndexer

# By default. Each takes about 120 MB with its results, beside an indexer that reaches 1 GB on a large dump.
MOST_COUNTING_WORKERS = 4


def _add_terms(connection: Connection, layer: LayerWriter) -> None:
    for term in connection.execute(select(schema.terms)):
        aliases = json.loads(term.aliases)
        layer.add_concept(term.title, term.definition, url=term.url, known_as=[(each, 0) for each in aliases])
        for alias in aliases:
            layer.add_alias(alias, term.title)


def write_index(
    connection: Connection,
    index: Path,
    source: str,
    language: str,
    stamp: str,
    workers: int | None = None,
    progress: Progress = silent,
) -> None:
    """Write the index that has a stamp. It appears whole or not at all."""
    settings = write.settings(connection)
    # Fetched pages may come from a mirror of the wiki that was imported.
    url = None if source == "glossary" else settings.get(f"url.{source}", settings.get("url"))
    with write_layer(index, kind=KINDS[source], language=language, url_base=url) as layer:
        if source == "glossary":
            _add_terms(connection, layer)
        elif source == "dump":
            workers = workers or min(worker_count(None), MOST_COUNTING_WORKERS)
            PageIndexer(connection, source, true(), layer, workers, progress).run()
        else:
            later = [start for start in map(start_of, stamps_of(settings, source)) if start > start_of(stamp)]
            part = and_(schema.pages.c.id > start_of(stamp), *(schema.pages.c.id <= end for end in later))
            # A summary may be waiting for the fetched pages, and they are too few to repay starting workers.
            PageIndexer(connection, source, part, layer, 1, progress).run()
        progress("Writing the index", 0, None)


def discard_stale(folder: Path, source: str, stamps: Sequence[str]) -> None:
    """Delete a source's other indexes, and the drafts of a build that was killed. Hold the source's lock."""
    for file in [*folder.glob(f"{source}.*.*"), *folder.glob(f".{source}.*.part")]:
        if not file.name.startswith(tuple(f"{source}.{stamp}." for stamp in stamps)):
            with suppress(OSError):  # Windows keeps a file that is mapped
                file.unlink()


def _shared_layer(connection: Connection, path: Path, source: str, language: str, stamp: str) -> Layer:
    index = index_path(path, source, language, stamp)
    write_index(connection, index, source, language, stamp)
    return Layer.open(index)


def _private_layer(connection: Connection, path: Path, source: str, language: str, stamp: str) -> Layer:
    try:
        folder = Path(tempfile.mkdtemp(prefix="conceptsum-"))
    except OSError as error:
        raise StoreError(f"cannot index the store {path}: there is no folder to write in") from error
    try:
        write_index(connection, folder / source, source, language, stamp)
        layer = Layer.open(folder / source)
    except BaseException:
        shutil.rmtree(folder, ignore_errors=True)
        raise
    weakref.finalize(layer, shutil.rmtree, folder, ignore_errors=True)
    return layer


def _complete(path: Path, source: str, language: str, locked_folder: Path | None) -> list[Layer]:
    derive = _shared_layer if locked_folder else _private_layer
    with reader(path) as connection:
        # While this process waited, another may have changed the source, or derived these very indexes.
        stamps = stamps_of(write.settings(connection), source)
        if locked_folder:
            discard_stale(locked_folder, source, stamps)
        return [
            open_index(path, source, language, stamp) or derive(connection, path, source, language, stamp)
            for stamp in stamps
        ]


def derived_layers(path: Path, source: str, language: str) -> list[Layer]:
    """Derive a source's missing indexes beside the store or, failing that, for this process alone."""
    # Trouble with the store itself comes up again in the second attempt.
    with suppress(OutputError, StoreError), locked(path, source) as folder:
        return _complete(path, source, language, folder)
    return _complete(path, source, language, None)

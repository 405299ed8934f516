"""Deriving a source's index from the tables, in bounded memory."""

import json
import shutil
import tempfile
import weakref
from contextlib import suppress
from pathlib import Path

from sqlalchemy import Connection, select

from conceptsum.errors import OutputError, StoreError
from conceptsum.knowledge import Layer
from conceptsum.knowledge.writer import LayerWriter, write_layer
from conceptsum.progress import Progress, silent
from conceptsum.store import schema, write
from conceptsum.store.database import locked, reader
from conceptsum.store.layers import KINDS, index_path, open_index
from conceptsum.store.page_index import PageIndexer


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
    workers: int | None = None,
    progress: Progress = silent,
) -> None:
    """Write the index of one source. It appears whole or not at all."""
    settings = write.settings(connection)
    # Fetched pages may come from a mirror of the wiki that was imported.
    url = None if source == "glossary" else settings.get(f"url.{source}", settings.get("url"))
    with write_layer(index, kind=KINDS[source], language=language, url_base=url) as layer:
        if source == "glossary":
            _add_terms(connection, layer)
        else:
            # A summary may be waiting for the fetched pages, and they are too few to repay starting workers.
            PageIndexer(connection, source, layer, workers if source == "dump" else 1, progress).run()
        progress("Writing the index", 0, None)


def discard_stale(folder: Path, source: str, stamp: str) -> None:
    """Delete a source's older indexes, and the drafts of a build that was killed. Hold the source's lock."""
    for file in [*folder.glob(f"{source}.*.*"), *folder.glob(f".{source}.*.part")]:
        if not file.name.startswith(f"{source}.{stamp}."):
            with suppress(OSError):  # Windows keeps a file that is mapped
                file.unlink()


def _shared_layer(path: Path, source: str, language: str) -> Layer:
    with locked(path, source) as folder, reader(path) as connection:
        # While this process waited, another may have changed the source, or derived this very index.
        stamp = write.settings(connection)[f"stamp.{source}"]
        if layer := open_index(path, source, language, stamp):
            return layer
        discard_stale(folder, source, stamp)
        index = index_path(path, source, language, stamp)
        write_index(connection, index, source, language)
        return Layer.open(index)


def _private_layer(path: Path, source: str, language: str) -> Layer:
    try:
        folder = Path(tempfile.mkdtemp(prefix="conceptsum-"))
    except OSError as error:
        raise StoreError(f"cannot index the store {path}: there is no folder to write in") from error
    try:
        with reader(path) as connection:
            write_index(connection, folder / source, source, language)
        layer = Layer.open(folder / source)
    except BaseException:
        shutil.rmtree(folder, ignore_errors=True)
        raise
    weakref.finalize(layer, shutil.rmtree, folder, ignore_errors=True)
    return layer


def derived_layer(path: Path, source: str, language: str) -> Layer:
    """Derive an index beside the store or, if that cannot be written, for this process alone."""
    # Trouble with the store itself comes up again in the second attempt.
    with suppress(OutputError, StoreError):
        return _shared_layer(path, source, language)
    return _private_layer(path, source, language)

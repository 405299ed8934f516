"""Connections to the store, which create it or bring its schema up to date as needed."""

import glob
import sqlite3
import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from filelock import FileLock, Timeout
from sqlalchemy import Connection, NullPool, create_engine, event

from conceptsum.errors import StoreError
from conceptsum.files import replacing, shipped
from conceptsum.progress import Progress, silent
from conceptsum.store import schema
from conceptsum.store.file import (
    APPLICATION_ID,
    REVISIONS,
    beside,
    connect,
    explaining,
    is_writable,
    peek,
    read_modes,
)


@contextmanager
def _connection(opener: Callable[[], sqlite3.Connection], begin: str = "BEGIN") -> Iterator[Connection]:
    engine = create_engine("sqlite://", creator=opener, poolclass=NullPool)
    # Left to itself the driver starts no transaction for a read or for a change of schema.
    event.listen(engine, "begin", lambda connection: connection.exec_driver_sql(begin))
    with engine.connect() as connection:
        yield connection


@contextmanager
def locked(path: Path, name: str, progress: Progress = silent) -> Iterator[Path]:
    """Hold one of the store's locks, and yield the folder of its derived files. A kill frees the lock."""
    folder = beside(path, ".index")
    with ExitStack() as stack:
        try:
            folder.mkdir(parents=True, exist_ok=True)
            lock = FileLock(folder / f"{name}.lock")
            try:
                stack.enter_context(lock.acquire(blocking=False))
            except Timeout:
                progress(f"Waiting for another {name}", 0, None)
                stack.enter_context(lock)
        except OSError as error:
            raise _unwritable(path, error.strerror or str(error)) from error
        yield folder


def _unwritable(path: Path, cause: str) -> StoreError:
    return StoreError(f"cannot write the store {path}: {cause}; name another place with --kb")


def migrate(path: Path, revision: str = "head") -> None:
    """Bring a file to a revision of the schema, in one transaction."""
    from alembic import command
    from alembic.config import Config

    config = Config()
    config.set_main_option("script_location", str(shipped("migrations")).replace("%", "%%"))
    with _connection(lambda: connect(path, "rw"), "BEGIN IMMEDIATE") as connection, connection.begin():
        config.attributes["connection"] = connection
        command.upgrade(config, revision)


def _create(path: Path) -> None:
    # The log of a store that was deleted would be replayed into the new one.
    drafts = path.parent.glob(f".{glob.escape(path.name)}.*.part*")
    for stale in (beside(path, "-wal"), beside(path, "-shm"), *drafts):
        stale.unlink(missing_ok=True)
    with replacing(path) as draft:
        migrate(draft)
        with closing(connect(draft, "rw")) as connection:
            connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
            connection.execute("PRAGMA journal_mode = WAL")  # so that readers and a writer never wait


def _prepare(path: Path) -> None:
    state = peek(path)
    if state and not is_writable(path):
        raise _unwritable(path, "it is read-only")
    if state and state.revision == REVISIONS[-1]:
        return
    with locked(path, "schema"):
        if peek(path):
            migrate(path)
        else:
            _create(path)


@contextmanager
def writer(path: Path) -> Iterator[Connection]:
    """A connection for writing. The caller begins each transaction."""
    with explaining(path):
        _prepare(path)
        with _connection(lambda: connect(path, "rw"), "BEGIN IMMEDIATE") as connection:
            yield connection


@contextmanager
def _migrated_copy(path: Path) -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="conceptsum-") as folder:
        copy = Path(folder, path.name).resolve()
        with (
            closing(connect(path, *read_modes(path))) as original,
            closing(sqlite3.connect(copy)) as duplicate,
        ):
            original.backup(duplicate)
        migrate(copy)
        yield copy


@contextmanager
def reader(path: Path) -> Iterator[Connection]:
    """One unchanging view of the store. Where there is none yet, the view is empty and nothing is made."""
    state = peek(path)
    with explaining(path), ExitStack() as stack:
        if state is None:
            connection = stack.enter_context(_connection(lambda: sqlite3.connect("", isolation_level=None)))
            schema.metadata.create_all(connection)
            yield connection
            return
        if is_writable(path):
            _prepare(path)
        elif state.revision != REVISIONS[-1]:
            path = stack.enter_context(_migrated_copy(path))
        # Only a connection that may write can start the log, which keeps its view whole beside a writer.
        modes = ("rw", *read_modes(path)) if is_writable(path) else read_modes(path)
        yield stack.enter_context(_connection(lambda: connect(path, *modes)))

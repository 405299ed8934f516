"""Opening the SQLite file, and telling what it is without changing it.

Every summary passes through here, so this uses the standard library's driver: importing SQLAlchemy takes ten
times as long as a summary.
"""

import os
import re
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from conceptsum.errors import OptionError, StoreError

APPLICATION_ID = 0x4353554D  # "CSUM"
REVISIONS = ("0001", "0002")
BUSY_SECONDS = 60


@dataclass(frozen=True)
class State:
    """A store's schema revision and settings."""

    revision: str
    settings: dict[str, str]


def resolved(path: Path) -> Path:
    """One name for a store, whatever the working folder is later and whichever link leads to it."""
    return Path(os.path.realpath(os.path.expanduser(path)))  # noqa: PTH111 (Path's own versions can raise)


def check_language(language: str) -> str:
    """A language code becomes part of file names, so it must be nothing more."""
    if not re.fullmatch(r"[a-z]{2,12}(-[a-z]{1,12}){0,3}", language):
        raise OptionError(f"the language {language!r} is not a code such as de")
    return language


def default_path(language: str) -> Path:
    """The store of a language in the user's data folder."""
    check_language(language)
    # platformdirs heeds the variable on some systems only.
    home = os.environ.get("XDG_DATA_HOME", "")
    if Path(home).is_absolute():
        return resolved(Path(home, "conceptsum", f"{language}.db"))
    from platformdirs import user_data_path

    return resolved(user_data_path("conceptsum", appauthor=False) / f"{language}.db")


def beside(path: Path, suffix: str) -> Path:
    """The name of a file that belongs to a store."""
    return path.with_name(path.name + suffix)


def is_writable(path: Path) -> bool:
    """SQLite needs the folder too, for its log."""
    return os.access(path, os.W_OK) and os.access(path.parent, os.W_OK)


def damaged(path: Path) -> StoreError:
    """The error for a store that cannot be read."""
    return StoreError(
        f"the store {path} is damaged, or is not a conceptsum store; restore it from a backup, "
        "or move it away and run `conceptsum kb import` again"
    )


def _explain(error: sqlite3.Error, path: Path) -> StoreError:
    match getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF:
        case sqlite3.SQLITE_FULL | sqlite3.SQLITE_IOERR:
            cause = f"{error}; free some space and run the command again"
        case sqlite3.SQLITE_BUSY | sqlite3.SQLITE_LOCKED:
            cause = "another program has locked it; try again when that has finished"
        case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_CANTOPEN | sqlite3.SQLITE_PERM:
            cause = f"{error}; check its permissions, or name another store with --kb"
        case _:
            return damaged(path)
    return StoreError(f"cannot use the store {path}: {cause}")


@contextmanager
def explaining(path: Path) -> Iterator[None]:
    """Turn the driver's errors, also as SQLAlchemy wraps them, into one line with the path and a remedy."""
    try:
        yield
    except Exception as error:
        cause = getattr(error, "orig", error)
        if isinstance(cause, sqlite3.Error):
            raise _explain(cause, path) from error
        if isinstance(cause, zlib.error):
            raise damaged(path) from error
        raise


def connect(path: Path, *modes: str) -> sqlite3.Connection:
    """Open a file that exists, in the first of some modes that works."""
    uri = f"{path.as_uri()}?mode={modes[0]}"
    connection = sqlite3.connect(uri, timeout=BUSY_SECONDS, isolation_level=None, uri=True)
    try:
        connection.execute("PRAGMA schema_version").fetchall()
    except sqlite3.Error as error:
        connection.close()
        if isinstance(error, sqlite3.OperationalError) and modes[1:]:
            return connect(path, *modes[1:])
        raise
    return connection


def read_modes(path: Path) -> tuple[str, ...]:
    """Modes that change nothing, make no file beside the store, and work on a full disk."""
    with suppress(OSError):
        if beside(path, "-wal").stat().st_size:
            return "ro", "ro&readonly_shm=1"
    return ("ro&immutable=1",)


def _stamp(path: Path) -> tuple[int, int, int] | None:
    """What changes when a file is written, or None where a store has yet to be made."""
    try:
        status = path.stat()
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as error:
        raise StoreError(f"cannot read the store {path}: {error.strerror}") from error
    if not path.is_file():
        raise StoreError(f"{path} is not a file; name the store's file, such as {path / 'en.db'}")
    return (status.st_ino, status.st_size, status.st_mtime_ns) if status.st_size else None


def _read_state(path: Path) -> State:
    with explaining(path), closing(connect(path, *read_modes(path))) as connection:
        if connection.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
            raise StoreError(f"{path} is another program's database; name another file with --kb")
        found = connection.execute("SELECT version_num FROM alembic_version").fetchone()
        if not found:
            raise damaged(path)
        if found[0] not in REVISIONS:
            raise StoreError(
                f"the store {path} has schema {found[0]}, from a newer release; upgrade conceptsum"
            )
        return State(found[0], dict(connection.execute("SELECT name, value FROM settings")))


def peek(path: Path) -> State | None:
    """The state of the store at an absolute path, or None if there is none yet.

    A foreign, newer or damaged file raises StoreError.
    """
    while stamp := _stamp(path):
        try:
            return _read_state(path)
        except StoreError:
            # With no log in sight the read takes no lock, so a writer that started just then can tear it.
            if _stamp(path) == stamp:
                raise
    return None

"""A batch's output file, which is also its only record of progress.

Every row starts with a key made from the job and from the input line that it answers. A later run keeps the
rows whose keys are the ones that it would write itself, and touches no file that holds anything else.
"""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO

from filelock import FileLock, Timeout
from xxhash import xxh3_64_hexdigest

from conceptsum.errors import OutputError

_OPENING = b'{"key": "'
_WAY_OUT = "choose another -o, or pass --overwrite to start again"

Line = tuple[int, str]


def row_key(job: str, line: Line) -> str:
    """Names a job's answer to one line of input."""
    number, text = line
    content = f"{number} {text.strip()}".encode(errors="surrogatepass")
    return f"{job}-{xxh3_64_hexdigest(content)}"


def encode_row(key: str, fields: dict[str, Any]) -> bytes:
    """One line of output. It is ASCII, so that no reader finds a line break inside it."""
    return json.dumps({"key": key, **fields}).encode() + b"\n"


@contextmanager
def open_output(path: Path) -> Iterator[BinaryIO]:
    """Open the file for this run alone, leaving what it holds."""
    target = path.resolve()
    if not target.parent.is_dir():
        raise OutputError(f"cannot write {path}: there is no folder {path.parent}")
    try:
        if path.exists() and not path.is_file():
            raise OutputError(f"{path} is not a plain file, which a batch needs in order to resume")
        with _lock(target.with_name(f".{target.name}.lock")), target.open("a+b") as file:
            file.seek(0)
            yield file
            file.flush()
            os.fsync(file.fileno())
    except Timeout as error:
        raise OutputError(f"another batch is writing {path}") from error
    except OSError as error:
        raise OutputError(f"cannot write {path}: {error.strerror or error}") from error


@contextmanager
def _lock(path: Path) -> Iterator[None]:
    with FileLock(path, blocking=False):
        try:
            yield
        finally:
            with suppress(OSError):  # Windows cannot delete an open file, but deletes this one on release
                path.unlink()


def kept_rows(file: BinaryIO, job: str, lines: Iterator[Line]) -> Iterator[dict[str, Any]]:
    """Yield the rows that an earlier run of this job finished, taking the line of each from `lines`."""
    end = 0
    for row in file:
        if not row.endswith(b"\n") and _is_torn(row, job):
            file.truncate(end)
            return
        fields = _parse(row)
        if fields is None:
            raise OutputError(f"{file.name} holds something other than a batch's rows; {_WAY_OUT}")
        if not fields["key"].startswith(job):
            raise OutputError(
                f"{file.name} was written with other options, model, store or version; {_WAY_OUT}"
            )
        line = next(lines, None)
        if line is None or fields["key"] != row_key(job, line):
            place = "that was longer" if line is None else f"which differed at line {line[0]}"
            raise OutputError(f"{file.name} was written from another input, {place}; {_WAY_OUT}")
        end += len(row)
        yield fields


def _is_torn(row: bytes, job: str) -> bool:
    """Is this the start of one of the job's rows? After a power cut, zeros may stand for its end."""
    start = _OPENING + job.encode()
    return start.startswith(row.rstrip(b"\0")[: len(start)])


def _parse(row: bytes) -> dict[str, Any] | None:
    try:
        return json.loads(row) if row.startswith(_OPENING) else None
    except (ValueError, RecursionError):
        return None

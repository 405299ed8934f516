"""A corpus: a JSON Lines file, plain or gzipped, with one cluster of documents a line."""

import gzip
import io
import json
import os
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from conceptsum.document import Document
from conceptsum.errors import InputError

MAX_LINE = 100_000_000
_GZIP_MAGIC = b"\x1f\x8b"


@dataclass(frozen=True, slots=True)
class Cluster:
    """Documents that are summarized together. Each document's `source` is its id in the corpus."""

    id: str | int
    documents: list[Document] = field(repr=False)
    references: list[str] = field(default_factory=list, repr=False)
    query: str | None = None
    budget_words: int | None = None

    @property
    def texts(self) -> list[str]:
        """The documents without their titles and dates."""
        return [document.text for document in self.documents]


def read_corpus(path: str | os.PathLike[str], *, need_references: bool = False) -> Iterator[Cluster]:
    """Stream a corpus. The first malformed line raises an error that gives its number."""
    empty = True
    for number, line in read_lines(Path(path)):
        try:
            cluster = to_cluster(parse_record(line), number)
            if need_references and not cluster.references:
                raise InputError('"references" must hold at least one summary')
        except InputError as error:
            raise InputError(f"{path}, line {number}: {error}") from error
        empty = False
        yield cluster
    if empty:
        raise InputError(f"{path} holds no cluster")


def read_lines(path: Path) -> Iterator[tuple[int, str]]:
    """Each line that is not blank, with its number. One too long is cut, for `parse_record` to refuse."""
    try:
        with path.open("rb") as file:
            stream: Any = gzip.GzipFile(fileobj=file) if file.peek(2).startswith(_GZIP_MAGIC) else file
            encoding = json.detect_encoding(stream.peek(4)[:4])
            with io.TextIOWrapper(stream, encoding, errors="surrogateescape") as text:
                yield from _numbered(text)
    except (EOFError, zlib.error, gzip.BadGzipFile, UnicodeDecodeError) as error:
        raise InputError(f"{path} is cut short or damaged: {error}") from error
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror or error}") from error


def _numbered(text: io.TextIOWrapper) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(iter(lambda: text.readline(MAX_LINE + 1), ""), 1):
        rest = line
        while rest and not rest.endswith("\n"):
            rest = text.readline(1 << 20)
        if not line.isspace():
            yield number, line


def parse_record(line: str) -> dict[str, Any]:
    """The JSON object on one line."""
    if len(line) > MAX_LINE:
        raise InputError(f"longer than {MAX_LINE:,} characters, the limit for one cluster")
    try:
        record = json.loads(line.encode())
    except UnicodeError as error:
        raise InputError("not UTF-8 text; save the file as UTF-8") from error
    except json.JSONDecodeError as error:
        raise InputError(
            f"not JSON at column {error.pos + 1} ({error.msg}); write one object a line"
        ) from error
    except (RecursionError, ValueError) as error:
        raise InputError("JSON that is nested too deeply, or has too long a number") from error
    if not isinstance(record, dict):
        raise InputError('not a JSON object; write one {"id": ..., "documents": [...]} a line')
    return record


def record_id(record: dict[str, Any], number: int) -> str | int:
    """A record's id, or its line number if it has none."""
    name = _optional(record, "id", str, int)
    return number if name is None else name


def to_cluster(record: dict[str, Any], number: int) -> Cluster:
    """Check the record on line `number`. Fields that are not ours are ignored."""
    documents = record.get("documents")
    if not isinstance(documents, list) or not documents:
        raise InputError('"documents" must be a list of at least one text, or object with a "text"')
    references = _optional(record, "references", list) or []
    if not all(isinstance(reference, str) for reference in references):
        raise InputError('"references" must be a list of strings')
    budget = _optional(record, "budget_words", int)
    if budget is not None and budget < 1:
        raise InputError('"budget_words" must be 1 or more')
    return Cluster(
        id=record_id(record, number),
        documents=[_document(entry, position) for position, entry in enumerate(documents, 1)],
        references=[reference for reference in references if reference.strip()],
        query=(_optional(record, "query", str) or "").strip() or None,
        budget_words=budget,
    )


def _document(entry: object, position: int) -> Document:
    if isinstance(entry, str):
        return Document(entry)
    if not isinstance(entry, dict) or not isinstance(entry.get("text"), str):
        raise InputError(f'document {position} must be a text, or an object with a "text"')
    name = _optional(entry, "id", str, int)
    return Document(
        entry["text"],
        title=_optional(entry, "title", str) or None,
        date=_optional(entry, "date", str) or None,
        source=None if name is None else str(name),
    )


def _optional(record: dict[str, Any], key: str, *kinds: type) -> Any:
    value = record.get(key)
    if type(value) is float and value.is_integer():  # pandas writes 100.0 in a column that has gaps
        value = int(value)
    if value is not None and type(value) not in kinds:
        names = {str: "a string", int: "a whole number", list: "a list"}
        raise InputError(f'"{key}" must be {" or ".join(names[kind] for kind in kinds)}')
    return value

"""Collecting documents from texts, files, folders and streams."""

import io
import os
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import BinaryIO

from conceptsum.document import Document
from conceptsum.errors import InputError
from conceptsum.progress import Progress, silent
from conceptsum.readers import formats
from conceptsum.readers.folders import list_files
from conceptsum.readers.source import Source, read_file, read_stream
from conceptsum.text.collection import MAX_CHARACTERS

Input = str | Path | Document

_FOLDER_NAME = re.compile(r"[.~]*/\w.*|\w[^:]*/")


@dataclass
class Reading:
    """What has been read so far. `files` lists every file that was tried, readable or not."""

    column: str | int | None = None
    input_format: str | None = None
    language: str = "en"
    progress: Progress = silent
    documents: list[Document] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)
    files: list[Path] = field(default_factory=list)
    _characters: int = 0

    def add_all(self, inputs: Input | Iterable[Input]) -> None:
        # Bytes, mappings and open files can be iterated, but not to any documents that their owner meant.
        single = isinstance(inputs, str | bytes | Mapping | io.IOBase) or not isinstance(inputs, Iterable)
        for item in [inputs] if single else inputs:  # type: ignore[union-attr]
            self.add(item)

    def add(self, item: object) -> None:
        if isinstance(item, str):
            self.documents.append(Document(item))
            if _looks_like_path(item):
                self.notices.append(
                    f"the str {item!r} was taken as text; to read a file, pass a pathlib.Path"
                )
        elif isinstance(item, Document):
            self.documents.append(item)
        elif isinstance(item, os.PathLike):
            self.add_path(Path(item))
        else:
            raise InputError(
                f"document {len(self.documents) + 1} is of type {type(item).__name__}, "
                "but must be a str, a Path or a Document"
            )

    def add_path(self, path: Path) -> None:
        """Read a file, which must be readable, or a folder, of which some file must be."""
        if os.path.isdir(path):  # noqa: PTH112 - Path.is_dir raises for a name that is too long
            self._add_folder(path)
        else:
            reader = self._chosen() or formats.by_suffix(path.suffix)
            self._keep(self._read_file(path, reader), path)

    def add_stream(self, stream: BinaryIO, name: str) -> None:
        self._keep(self._read(name, read_stream(stream, name), self._chosen()), name)

    def _add_folder(self, folder: Path) -> None:
        skipped: list[str] = []
        files, others = [], []
        for path in list_files(folder, skipped):
            reader = formats.by_suffix(path.suffix) or self._chosen()
            # Corpora often name their texts "notes" or "AP0412.0087".
            if reader or not any(map(str.isalpha, path.suffix)):
                files.append((path, reader))
            else:
                others.append(path)
        before = len(self.documents)
        for done, (path, reader) in enumerate(files):
            self.progress("reading", done, len(files))
            try:
                documents = self._read_file(path, reader)
            except InputError as error:
                skipped.append(f"skipped: {error}")
            else:
                self._keep(documents, folder)
        if others:
            skipped.append(_describe_others(others))
        if len(self.documents) == before:
            cause = f" ({skipped[0]})" if skipped else ""
            raise InputError(f"{folder} holds no readable documents{cause}")
        self.notices += skipped

    def _chosen(self) -> formats.Reader | None:
        return formats.by_name(self.input_format) if self.input_format else None

    def _read_file(self, path: Path, reader: formats.Reader | None) -> list[Document]:
        self.files.append(path)
        return self._read(str(path), read_file(path), reader)

    def _read(self, name: str, data: bytes, reader: formats.Reader | None) -> list[Document]:
        if not data:
            return [Document("", source=name)]
        source = Source(name, data, self.language, None if self.column is None else str(self.column))
        return (reader or formats.by_content(source)).read(source, self.notices)

    def _keep(self, documents: list[Document], origin: Path | str) -> None:
        self._characters += sum(len(document.text) for document in documents)
        if self._characters > MAX_CHARACTERS:
            raise InputError(f"{origin} takes the input past the limit of {MAX_CHARACTERS:,} characters")
        self.documents += documents


def _looks_like_path(text: str) -> bool:
    one_word = len(text) < 300 and len(text.split()) == 1
    return one_word and bool(_FOLDER_NAME.fullmatch(text) or formats.by_suffix(Path(text).suffix))


def _describe_others(paths: list[Path]) -> str:
    if len(paths) == 1:
        return f"skipped: {paths[0]} is of a type that is not read"
    more = f" and {len(paths) - 3:,} more" if len(paths) > 3 else ""
    return f"skipped: {', '.join(map(str, paths[:3]))}{more} are of types that are not read"

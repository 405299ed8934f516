"""Importing dumps and glossaries.

Each chunk of a dump is one transaction, which also records how far the file has been read. Readers go on with
the old index until the last transaction gives the new one's stamp.
"""

from collections.abc import Callable, Iterator, Mapping
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, delete, select
from xxhash import xxh3_64_hexdigest

from conceptsum.arrays import Hashes
from conceptsum.errors import InputError, OptionError, OutputError
from conceptsum.parallel import ordered_map, worker_count
from conceptsum.progress import Progress
from conceptsum.store import KnowledgeBase, dump, glossary, write
from conceptsum.store.database import locked, reader, writer
from conceptsum.store.derive import discard_stale, write_index
from conceptsum.store.layers import index_path, stamps_of
from conceptsum.store.most_linked import most_linked, survey
from conceptsum.store.page import Site
from conceptsum.store.parsing import chunk_rows
from conceptsum.store.read import count_pages
from conceptsum.store.schema import imports, pages

# By default. Each takes about 75 MB with its chunks, and an import is to stay under 2 GB.
MOST_PARSING_WORKERS = 16


@dataclass(frozen=True)
class Imported:
    """The store that was written, how many terms were read, and what it now holds from all dumps."""

    path: Path
    terms: int
    concepts: int
    redirects: int
    disambiguations: int


@dataclass(frozen=True)
class Job:
    """How to go about an import."""

    top: int | None
    workers: int | None
    scheduler: str | None
    progress: Progress

    def map(self, task: Callable[[Any], Any], items: Iterator[Any]) -> closing[Any]:
        """Results in order, from the workers that were asked for."""
        workers = self.workers
        if workers is None and self.scheduler is None:
            workers = min(worker_count(None), MOST_PARSING_WORKERS)
        return closing(ordered_map(task, items, workers=workers, scheduler=self.scheduler))


def _chunks(stage: str, files: Mapping[Path, int | None], progress: Progress) -> Iterator[dump.Chunk]:
    """The chunks of each file after those that are done. None means that all are."""
    total, before = sum(file.stat().st_size for file in files), 0
    for file, done in files.items():
        if done is not None:
            for chunk in dump.read_chunks(file):
                progress(stage, before + chunk.position, total)
                if chunk.number >= done:
                    yield chunk
        before += file.stat().st_size


def _choose(files: list[Path], folder: Path, job: Job) -> Hashes | None:
    if job.top is None:
        return None
    with job.map(survey, _chunks("Ranking", dict.fromkeys(files, 0), job.progress)) as surveys:
        try:
            return most_linked(surveys, job.top, folder)
        except OSError as error:
            raise OutputError(f"cannot write in {folder}: {error.strerror or error}") from error


def _as_text(file: Path | str) -> str:
    return str(file).encode(errors="backslashreplace").decode()


def _load(connection: Connection, files: list[Path], wanted: Hashes | None, job: Job) -> None:
    """Store the pages, starting where an earlier run on the same files was stopped."""
    choice = "all" if wanted is None else xxh3_64_hexdigest(wanted.tobytes())
    prints = {
        str(file): f"{file.stat().st_size} {file.stat().st_mtime_ns} {dump.CHUNK_BYTES} {choice}"
        for file in files
    }
    with connection.begin():
        earlier = {(row.path, row.fingerprint): row for row in connection.execute(select(imports))}
        last_rank = write.last_sampled_rank(connection)
    done: dict[Path, int | None] = {}
    for file in files:
        row = earlier.get((_as_text(file), prints[str(file)]))
        done[file] = 0 if row is None else None if row.finished else row.chunks

    def work() -> Iterator[tuple[dump.Chunk, int]]:
        for chunk in _chunks("Reading", done, job.progress):
            yield chunk, last_rank

    with job.map(partial(chunk_rows, wanted), work()) as results:
        for name, number, is_last, rows in results:
            with connection.begin():
                write.put_imported(connection, _as_text(Path(name).name), rows)
                file_row = {"path": _as_text(name), "fingerprint": prints[name]}
                write.upsert(connection, imports, [file_row | {"chunks": number + 1, "finished": is_last}])
                last_rank = write.last_sampled_rank(connection)


def _publish(connection: Connection, path: Path, language: str, job: Job) -> None:
    """Index the imported pages, then make that index the current one."""
    stamp = write.new_stamp()
    with locked(path, "dump") as folder:
        with reader(path) as view:
            discard_stale(folder, "dump", stamps_of(write.settings(view), "dump"))
            index = index_path(path, "dump", language, stamp)
            write_index(view, index, "dump", language, stamp, job.workers, job.progress)
        with connection.begin():
            dumped = pages.alias("dumped")
            edited_since = select(dumped.c.id).where(
                dumped.c.source == "dump",
                dumped.c.title == pages.c.title,
                dumped.c.timestamp > pages.c.checked,
            )
            if connection.execute(
                delete(pages).where(pages.c.source == "api", edited_since.exists())
            ).rowcount:
                write.set_stamp(connection, "api")
            connection.execute(delete(imports))
            write.set_stamp(connection, "dump", stamp)
        discard_stale(folder, "dump", [stamp])


def _sort(files: list[Path], language: str) -> tuple[dict[Path, Site], dict[Path, list[glossary.Term]]]:
    """Tell dumps from glossaries, and find what is wrong with any before the store is touched."""
    dumps, glossaries = {}, {}
    for file in files:
        if file.exists() and not file.is_file():
            raise InputError(f"{file} is a folder or a pipe; name the files to import")
        if dump.is_dump(file):
            dumps[file.resolve()] = dump.read_site(file)
        elif file.suffix.lower() in glossary.SUFFIXES:
            glossaries[file] = glossary.read_glossary(file, language)
        else:
            raise InputError(
                f"{file} is neither a MediaWiki XML dump (plain, bz2 or gzip) nor a .csv glossary"
            )
    return dumps, glossaries


def _common_site(sites: list[Site], language: str | None) -> Site:
    known = {"url": "", "language": language or ""}
    for site in sites:
        write.check_same_wiki(known, site)
        known = {"url": known["url"] or site.url, "language": known["language"] or site.language}
    return Site(known["url"], known["language"])


def import_files(kb: KnowledgeBase, files: list[Path], language: str | None, job: Job) -> Imported:
    """Import dumps and glossaries. With no store named, a dump goes to the store of its own language."""
    worker_count(job.workers, job.scheduler)
    if job.top is not None and job.top < 1:
        raise OptionError(f"--top must be at least 1, not {job.top}")
    if not files:
        raise InputError("name at least one dump or glossary to import")
    dumps, glossaries = _sort(files, kb.language_of(language))
    site = _common_site(list(dumps.values()), language)
    language = kb.language_of(site.language)
    path = kb.file(language)
    with writer(path) as connection:
        with connection.begin():
            write.claim(connection, Site(site.url, language) if dumps else site)
            for file, terms in glossaries.items():
                glossary.put_terms(connection, _as_text(file.name), terms)
        if dumps:
            with locked(path, "import", job.progress) as folder:
                _load(connection, list(dumps), _choose(list(dumps), folder, job), job)
                _publish(connection, path, language, job)
    kb.knowledge(language)  # derives the small indexes now, in case the store is read-only later
    with reader(path) as view:
        held = count_pages(view, "dump")
    terms_read = sum(map(len, glossaries.values()))
    return Imported(path, terms_read, held["article"], held["redirect"], held["disambiguation"])

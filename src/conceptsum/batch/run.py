"""Streaming lines of input to workers, and their rows to the output."""

import json
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path
from typing import Any

from conceptsum.api import Summarizer
from conceptsum.batch.job import Job
from conceptsum.batch.output import Line, kept_rows, open_output
from conceptsum.corpus import read_lines
from conceptsum.errors import InputError, OutputError
from conceptsum.files import PathName
from conceptsum.parallel import ordered_map, worker_count
from conceptsum.progress import Progress, silent
from conceptsum.store import KnowledgeBase

# A chunk is about 50 ms of work, of which sending it takes 1 ms locally and a few through Dask.
CHUNK_CHARACTERS = 100_000
CHUNK_LINES = 16


@dataclass
class Report:
    """What the output holds. `resumed` counts the rows that an earlier run had written."""

    rows: int = 0
    errors: int = 0
    resumed: int = 0
    first_error: str | None = None
    notices: list[str] = field(default_factory=list)

    def _count(self, failure: dict[str, Any] | None) -> None:
        self.rows += 1
        if failure is not None:
            self.errors += 1
            self.first_error = self.first_error or f"line {failure.get('line')}: {failure['error']}"


def summarize_file(
    source: PathName,
    output: PathName,
    summarizer: Summarizer | None = None,
    *,
    workers: int | None = None,
    scheduler: str | None = None,
    overwrite: bool = False,
    progress: Progress = silent,
) -> Report:
    """Write a row of JSON for each line of `source`, going on from where the same job stopped before."""
    summarizer, output = summarizer or Summarizer(), Path(output)
    job, lines = _start(Path(source), summarizer, workers, scheduler)
    if output.suffix == ".gz":
        raise OutputError(f"{output} would not be compressed, since that cannot be resumed; name it .jsonl")
    report = Report(notices=_store_notices(summarizer))
    with open_output(output) as file:
        if output.samefile(source):
            raise OutputError(f"{output} is the input; choose another file for -o")
        if not overwrite:
            for fields in kept_rows(file, job.name, lines):
                report._count(fields if "error" in fields else None)
                progress("checking earlier rows", report.rows, None)
        report.resumed = report.rows
        with closing(_rows(job, lines, workers, scheduler)) as rows:
            for row, failed in rows:
                if (
                    overwrite and not report.rows
                ):  # only now, so that a run that cannot start destroys nothing
                    file.truncate(0)
                file.write(row)
                file.flush()
                report._count(json.loads(row) if failed else None)
                progress("summarizing", report.rows, None)
    return report


def summarize_rows(
    source: PathName,
    summarizer: Summarizer | None = None,
    *,
    workers: int | None = None,
    scheduler: str | None = None,
) -> Iterator[dict[str, Any]]:
    """Yield the rows that `summarize_file` would write."""
    job, lines = _start(Path(source), summarizer or Summarizer(), workers, scheduler)
    with closing(_rows(job, lines, workers, scheduler)) as rows:
        for row, _ in rows:
            yield json.loads(row)


def _start(
    source: Path, summarizer: Summarizer, workers: int | None, scheduler: str | None
) -> tuple[Job, Iterator[Line]]:
    """Refuse whatever is wrong with the options or the input before the output is touched."""
    worker_count(workers, scheduler)
    lines = read_lines(source)
    first = next(lines, None)
    if first is None:
        raise InputError(f"{source} holds no cluster")
    return Job.of(summarizer, remote=scheduler is not None), chain([first], lines)


def _store_notices(summarizer: Summarizer) -> list[str]:
    store = summarizer.kb
    return store.notices(summarizer.language) if isinstance(store, KnowledgeBase) else []


def _rows(
    job: Job, lines: Iterator[Line], workers: int | None, scheduler: str | None
) -> Generator[tuple[bytes, bool], None, None]:
    """If the input breaks off, every line before the break is answered, and then the error is raised."""
    breaks: list[InputError] = []

    def until_broken() -> Iterator[Line]:
        try:
            yield from lines
        except InputError as error:
            breaks.append(error)

    with closing(ordered_map(job, _chunks(until_broken()), workers=workers, scheduler=scheduler)) as results:
        yield from chain.from_iterable(results)
    if breaks:
        raise breaks[0]


def _chunks(lines: Iterable[Line]) -> Iterator[list[Line]]:
    chunk: list[Line] = []
    for line in lines:
        chunk.append(line)
        if len(chunk) == CHUNK_LINES or sum(len(text) for _, text in chunk) >= CHUNK_CHARACTERS:
            yield chunk
            chunk = []
    if chunk:
        yield chunk

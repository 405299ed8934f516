"""`conceptsum batch`."""

from pathlib import Path
from typing import Any

import click

from conceptsum.cli import options, screen
from conceptsum.cli.borrowed import FILE_OPTIONS, METHOD_OPTIONS, from_summarize


@click.command("batch")
@click.argument("source", metavar="CLUSTERS", type=click.Path(path_type=Path))
@click.option(
    "-o",
    "--output",
    required=True,
    type=click.Path(path_type=Path, dir_okay=False),
    help="The JSON Lines file to write, or to go on with.",
)
@click.option("--overwrite", is_flag=True, help="Start again, whatever the output file holds.")
@click.option("--workers", type=int, metavar="N", help="Use N processes. Default: one a core.")
@click.option("--scheduler", metavar="ADDRESS", help="Use the workers of this Dask scheduler.")
@click.option(
    "--words", type=int, metavar="N", help="Use at most N words. Default: the cluster's own, or 100."
)
@from_summarize("sentences", "ratio", "query", "method", *METHOD_OPTIONS)
@options.language
@options.kb
def command(
    source: Path, output: Path, overwrite: bool, workers: int | None, scheduler: str | None, **settings: Any
) -> None:
    """Summarize each cluster in a JSON Lines file.

    CLUSTERS, which may be gzipped, has one {"id": ..., "documents": [TEXT, ...]} a line. Each line gets one
    row of output, with its summary or an error. If the run is stopped, the same command resumes it.

    \b
    Examples:
      conceptsum batch clusters.jsonl.gz -o summaries.jsonl --words 100
      conceptsum batch clusters.jsonl.gz -o summaries.jsonl --scheduler tcp://127.0.0.1:8786
    """
    from conceptsum.api import Summarizer
    from conceptsum.batch import summarize_file
    from conceptsum.errors import InputError
    from conceptsum.parallel import allow_forking
    from conceptsum.render.explanation import counted

    screen.protect(output, filter(None, map(settings.get, FILE_OPTIONS)))
    allow_forking()
    with screen.progress_bar() as progress:
        report = summarize_file(
            source, output, Summarizer(**settings),
            workers=workers, scheduler=scheduler, overwrite=overwrite, progress=progress,
        )  # fmt: skip
    for notice in report.notices:
        screen.say(notice)
    if report.errors == report.rows:
        raise InputError(f"no line of {source} could be summarized; {report.first_error}")
    resumed = f", {report.resumed:,} of them from an earlier run" if report.resumed else ""
    screen.say(f"{output} holds {counted(report.rows, 'row')}{resumed}")
    if report.errors:
        screen.say(f"{counted(report.errors, 'error row')}; the first is for {report.first_error}")

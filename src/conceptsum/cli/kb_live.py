"""`conceptsum kb add`, `kb warm` and `kb refresh`: the commands that ask a live wiki."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from conceptsum.cli import options
from conceptsum.cli.inputs import inputs, read_inputs
from conceptsum.cli.screen import emit, progress_bar, say
from conceptsum.render.safe import printable

if TYPE_CHECKING:
    from conceptsum.store.live import Estimate, Report

LONG_RUN = 10  # seconds from which a refresh gives its estimate

edition = click.option(
    "--language", metavar="CODE", help="The edition of Wikipedia, such as de. Default: the store's, or en."
)


@click.command()
@click.argument("titles", nargs=-1, required=True, metavar="TITLE...")
@options.kb
@edition
@options.wiki
@options.contact
def add(
    titles: tuple[str, ...], kb: Path | None, language: str | None, wiki: str | None, contact: str | None
) -> None:
    """Fetch concepts from Wikipedia or another wiki, with their redirects.

    The exit status is 1 if the wiki lacks one of them. The others are stored all the same.

    \b
    Example:
      conceptsum kb add "Mount Etna" "Volcanic ash" --contact you@example.org
    """
    from conceptsum.store import KnowledgeBase

    with progress_bar() as progress:
        report = KnowledgeBase(kb).add(
            titles, wiki=wiki, contact=contact, language=language, progress=progress
        )
    _show(report, [f"added {title}" for title in report.added])
    for title, nearest in report.missing.items():
        hint = f"; its search finds {', '.join(map(repr, nearest))}" if nearest else ""
        say(f"error: the wiki has no article {title!r}{hint}")
    if report.missing:
        click.get_current_context().exit(1)


@click.command()
@inputs
@options.kb
@edition
@options.wiki
@options.contact
@click.option(
    "--max-requests",
    type=int,
    metavar="N",
    help="Send at most N requests. Default: 40 for each ten documents.",
)
def warm(
    paths: tuple[str, ...],
    column: str | None,
    input_format: str | None,
    kb: Path | None,
    language: str | None,
    wiki: str | None,
    contact: str | None,
    max_requests: int | None,
) -> None:
    """Fetch what some documents need. Sends their names and recurring terms to the wiki, never sentences.

    \b
    Example:
      conceptsum kb warm articles/ --contact you@example.org
    """
    from conceptsum.store import KnowledgeBase

    with progress_bar() as progress:
        reading = read_inputs(paths, column, input_format, progress)
        report = KnowledgeBase(kb).warm(
            reading.documents,
            wiki=wiki,
            contact=contact,
            language=language,
            max_requests=max_requests,
            progress=progress,
        )
    report.notices[:0] = reading.notices
    _show(report, [])


@click.command()
@options.kb
@edition
@options.wiki
@options.contact
@click.option(
    "--older-than",
    type=float,
    default=0,
    metavar="DAYS",
    help="Check only what was last checked this long ago. Default: check everything.",
)
def refresh(
    kb: Path | None, language: str | None, wiki: str | None, contact: str | None, older_than: float
) -> None:
    """Bring the store's pages up to date with the wiki: edits, renames and deletions.

    \b
    Example:
      conceptsum kb refresh --older-than 30 --contact you@example.org
    """
    from conceptsum.store import KnowledgeBase

    def announce(estimate: "Estimate") -> None:
        if estimate.seconds >= LONG_RUN:
            say(str(estimate))

    with progress_bar() as progress:
        report = KnowledgeBase(kb).refresh(
            older_than=older_than,
            wiki=wiki,
            contact=contact,
            language=language,
            progress=progress,
            announce=announce,
        )
    _show(report, [f"deleted {title}" for title in report.deleted])


def _show(report: "Report", lines: list[str]) -> None:
    for notice in report.notices:
        say(notice)
    renames = [f"renamed {old} to {new}" for old, new in report.renamed.items()]
    emit("\n".join(map(printable, [*lines, *renames, str(report)])))


COMMANDS = (add, warm, refresh)

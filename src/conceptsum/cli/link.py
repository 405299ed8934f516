"""`conceptsum link`, and what it shares with `conceptsum concepts`."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from conceptsum.cli import options, screen
from conceptsum.cli.inputs import Command, inputs, read_inputs

if TYPE_CHECKING:
    from conceptsum.analysis import Analysis


def linking_options(*formats: str) -> Callable[[Command], Command]:
    """The options of a command that links documents and writes one of these formats."""
    choice = click.option(
        "--format",
        "output_format",
        type=click.Choice(formats, case_sensitive=False),
        help="Default: text, or what the name given to -o implies.",
    )
    shared = choice, options.output, inputs, options.language, options.kb, options.online, options.wiki

    def decorate(command: Command) -> Command:
        for option in reversed([*shared, options.contact]):
            command = option(command)
        return command

    return decorate


@contextmanager
def analysed(
    output: Path | None,
    paths: tuple[str, ...],
    column: str | None,
    input_format: str | None,
    prefixes: bool = False,
    **settings: Any,
) -> Iterator["Analysis"]:
    """Read the inputs, show progress while the block works on them, and then give the notices."""
    from conceptsum.api import Summarizer
    from conceptsum.store import KnowledgeBase

    screen.protect(output, [KnowledgeBase(settings["kb"]).file(settings["language"])])
    summarizer = Summarizer(method="lead", **settings)  # the method that loads no model
    with screen.progress_bar() as progress:
        reading = read_inputs(paths, column, input_format, progress)
        screen.protect(output, reading.files)
        progress("linking", 0, None)
        analysis, notices = summarizer.analyse(reading.documents, prefixes=prefixes)
        yield analysis
    for notice in [*reading.notices, *notices]:
        screen.say(notice)
    if not len(analysis.links.concepts):
        screen.say("no concepts were found")


FORMATS = ("text", "json", "csv")


@click.command("link")
@linking_options(*FORMATS)
def command(output_format: str | None, output: Path | None, **settings: Any) -> None:
    """List the mentions of concepts in a document, and what each is linked to.

    PATH is a file, a folder, or - for stdin. A name that the store lacks is listed as unlinked.

    \b
    Examples:
      conceptsum link article.txt
      conceptsum link report.pdf --format json
    """
    from conceptsum.linking import list_mentions
    from conceptsum.render.concepts import mentions_as

    with analysed(output, prefixes=True, **settings) as analysis:
        mentions = list_mentions(analysis.collection, analysis.links)
        result = mentions_as(
            screen.choose_format(output_format, output, FORMATS), mentions, analysis.collection.documents
        )
    screen.emit(result, output)

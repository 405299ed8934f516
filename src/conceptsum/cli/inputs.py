"""The PATH... arguments of the commands that read documents, and the options that go with them."""

import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from conceptsum.errors import InputError
from conceptsum.progress import Progress, silent

if TYPE_CHECKING:
    from conceptsum.readers import Reading

Command = TypeVar("Command", bound=Callable[..., Any])

_PARAMETERS = (
    click.argument("paths", nargs=-1, metavar="PATH...", type=click.Path(readable=False, allow_dash=True)),
    click.option("--column", metavar="NAME", help="The column or field of a table that holds the text."),
    click.option(
        "--input-format",
        metavar="NAME",
        help="Read stdin and named files as text, markdown, html, pdf, word, csv or jsonl.",
    ),
)


def inputs(command: Command) -> Command:
    """Give a command the parameters `paths`, `column` and `input_format`."""
    for parameter in reversed(_PARAMETERS):
        command = parameter(command)
    return command


def read_inputs(
    paths: Sequence[str], column: str | None, input_format: str | None, progress: Progress = silent
) -> "Reading":
    """Read files and folders in the command's `--language`. A dash is stdin, and so is no path at all."""
    from conceptsum.readers import Reading
    from conceptsum.text.language import get_language

    closed = sys.stdin is None
    if (not paths and (closed or sys.stdin.isatty())) or ("-" in paths and closed):
        raise click.UsageError("name a file or a folder, or pipe text in")
    if "" in paths:  # as an unset shell variable gives; Path would take it for the current folder
        raise click.UsageError("a PATH is empty")
    if addresses := [path for path in paths if path.startswith(("http://", "https://"))]:
        raise InputError(f"{addresses[0]} is a web address; save the page, and name the file")
    language = get_language(click.get_current_context().params["language"] or "en")
    reading = Reading(column, input_format, language.code, progress)
    for path in paths or ["-"]:
        if path == "-":
            reading.add_stream(sys.stdin.buffer, "stdin")
            reading.files.append(Path("/dev/stdin"))  # the shell may have opened a file there
        else:
            reading.add_path(Path(path))
    return reading

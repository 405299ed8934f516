"""What the commands write: results on stdout or in a file, notices and progress on stderr."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from conceptsum.errors import OutputError
from conceptsum.files import replacing
from conceptsum.progress import Progress
from conceptsum.render.safe import printable


def say(message: str) -> None:
    """Print one line on stderr."""
    click.echo(f"conceptsum: {printable(message)}", err=True)


def protect(output: Path | None, inputs: Iterable[str | Path]) -> None:
    """Refuse an output file that is one of the inputs, by any name."""
    if output and output.exists():
        for source in map(Path, inputs):
            if source.exists() and source.samefile(output):
                raise OutputError(f"{output} is one of the inputs; choose another file for -o")


def emit(text: str, output: Path | None = None) -> None:
    """Write a result to stdout, or to a file that appears whole or not at all."""
    content = (text if text.endswith("\n") else text + "\n").encode(errors="replace")
    if output is None:
        click.echo(content, nl=False)
    elif output.exists() and not output.is_file():  # a pipe or a device must not be replaced
        try:
            output.write_bytes(content)
        except OSError as error:
            raise OutputError(f"cannot write {output}: {error.strerror}") from error
    else:
        with replacing(output) as draft:
            draft.write_bytes(content)


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """Show progress on stderr, if that is a terminal."""
    from tqdm import tqdm

    with tqdm(disable=None, leave=False, file=sys.stderr, unit="", unit_scale=True) as bar:
        current = None

        def report(stage: str, done: int, total: int | None) -> None:
            nonlocal current
            if bar.disable:
                return
            if stage != current:
                current = stage
                bar.set_description_str(printable(stage), refresh=False)
                bar.reset(total)
            bar.total = total
            bar.update(done - bar.n)

        yield report

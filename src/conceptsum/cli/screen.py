"""What the commands write: results on stdout or in a file, notices and progress on stderr."""

import os
import shutil
import sys
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path

import click

from conceptsum.errors import OutputError
from conceptsum.files import replacing
from conceptsum.progress import Progress, silent
from conceptsum.render.safe import printable
from conceptsum.render.text import Terminal

# Longer lines are hard to read, however wide the window.
_WIDEST = 100


def say(message: str) -> None:
    """Print one line on stderr."""
    bars = sys.modules.get("tqdm")  # a progress bar, if there can be one, steps aside
    with bars.tqdm.external_write_mode(sys.stderr, nolock=True) if bars else nullcontext():
        click.echo(f"conceptsum: {printable(message)}", err=True)


def terminal() -> Terminal | None:
    """The screen that stdout goes to, or None if it goes to a pipe or a file."""
    if sys.stdout is None or not sys.stdout.isatty():
        return None
    colour = not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    return Terminal(min(shutil.get_terminal_size().columns, _WIDEST), colour)


def choose_format(asked: str | None, output: Path | None, formats: Collection[str]) -> str:
    """The format that was asked for, or else the one that the output's name implies, or else text."""
    suffix = output.suffix[1:].lower() if output else ""
    if not asked and suffix in ("pdf", "doc", "docx", "odt", "xlsx"):
        raise OutputError(f"cannot write {output} as .{suffix}; the formats are {', '.join(formats)}")
    implied = {"md": "markdown", "htm": "html"}.get(suffix, suffix)
    return asked or (implied if implied in formats else "text")


def protect(output: Path | None, inputs: Iterable[str | Path]) -> None:
    """Refuse an output file that is one of the inputs, by any name, or lies in an input folder."""
    if output and os.path.isfile(output):  # noqa: PTH113 - Path.is_file raises for a name that is too long
        places = [output, *output.resolve().parents]
        for source in map(Path, inputs):
            with suppress(OSError):  # whoever reads an input reports what is wrong with it
                if any(map(source.samefile, places if source.is_dir() else places[:1])):
                    raise OutputError(f"{output} is one of the inputs; choose another file for -o")


def emit(text: str, output: Path | None = None) -> None:
    """Write a result to stdout, or to a file that appears whole or not at all."""
    content = (text if text.endswith("\n") else text + "\n").encode(errors="replace")
    if output is None or str(output) in ("-", "/dev/stdout"):  # the shell may be appending to a file
        _write_stdout(content)
    elif output.exists() and not output.is_file():  # a pipe or a device must not be replaced
        try:
            output.write_bytes(content)
        except OSError as error:
            raise OutputError(f"cannot write {output}: {error.strerror}") from error
    else:
        with replacing(output) as draft:
            draft.write_bytes(content)


def _write_stdout(content: bytes) -> None:
    if sys.stdout is None:
        raise OutputError("cannot write to stdout: it is closed")
    try:
        sys.stdout.flush()
        rest = memoryview(content)
        while rest:  # an unbuffered stream takes what fits, and fails only at the next write
            rest = rest[sys.stdout.buffer.write(rest) :]
        sys.stdout.buffer.flush()
    except BrokenPipeError:
        raise  # the reader has had enough, as `head` does, and click ends the run without a word
    except OSError as error:
        raise OutputError(f"cannot write to stdout: {error.strerror}") from error


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """Show progress on stderr, if that is a terminal."""
    if sys.stderr is None or not sys.stderr.isatty():
        yield silent
        return
    from tqdm import tqdm

    current, bar = None, None

    def report(stage: str, done: int, total: int | None) -> None:
        nonlocal current, bar
        if bar is None or stage != current:
            if bar is not None:
                bar.close()
            current = stage
            # Starting from `done` keeps resumed work out of the rate and the estimate.
            bar = tqdm(
                desc=printable(stage), initial=done, total=total, bar_format=_bar_format(done, total),
                leave=False, file=sys.stderr, unit="", dynamic_ncols=True,
            )  # fmt: skip
        bar.total, bar.bar_format = total, _bar_format(done, total)
        bar.update(done - bar.n)

    try:
        yield report
    finally:
        if bar is not None:
            bar.close()


def _bar_format(done: int, total: int | None) -> str:
    if total:
        return "{l_bar}{bar}| {n:,}/{total:,} [{elapsed}<{remaining}]"
    return "{desc}: {n:,} [{elapsed}]" if done else "{desc}..."

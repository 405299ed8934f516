"""How every command behaves in a shell: help, start-up, Ctrl-C, pipes, full disks and terminals."""

import os
import re
import shlex
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import click
import pytest

from commands import COMMANDS
from support import EXAMPLE, ROOT, require

COMMAND = [sys.executable, ROOT / "cli.py"]
HEAVY = {"alembic", "dask", "gensim", "httpx", "jinja2", "lxml", "numpy", "scipy", "sklearn", "spacy"}
HEAVY |= {"sqlalchemy", "torch", "tqdm", "resiliparse", "wikipediaapi"}

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals, pipes and terminals")


def run_listing_imports(*arguments):
    result = subprocess.run(
        [sys.executable, "-X", "importtime", ROOT / "cli.py", *arguments],
        capture_output=True, encoding="utf-8", check=True,
    )  # fmt: skip
    imported = set(re.findall(r"\| +(\w+)", result.stderr))
    assert "click" in imported
    return result.stdout, imported


@pytest.mark.parametrize("name", COMMANDS)
def test_help_has_a_valid_example_and_imports_nothing_heavy(name):
    shown, imported = run_listing_imports(*name.split()[1:], "--help")
    assert not imported & HEAVY
    examples = re.findall(rf"^ +{name}\b(.*)", shown.partition("Example")[2], re.MULTILINE)
    assert examples
    context = click.Context(COMMANDS[name])
    for example in examples:
        COMMANDS[name].make_parser(context).parse_args(shlex.split(example))


@pytest.mark.parametrize("format", ["text", "json", "markdown"])
def test_summarizing_text_files_imports_only_numpy(format):
    _, imported = run_listing_imports("summarize", EXAMPLE, "--explain", "--format", format)
    assert imported & HEAVY == {"numpy"}


def test_importing_and_summarizing_configure_no_logging():
    script = """
import logging, pathlib, sys
import conceptsum, conceptsum.cli
for name in conceptsum.__all__:
    getattr(conceptsum, name)
conceptsum.summarize(pathlib.Path(sys.argv[1])).render("html")
ours = [logging.getLogger(name) for name in logging.root.manager.loggerDict if name.startswith("conceptsum")]
assert (logging.root.handlers, logging.root.level) == ([], logging.WARNING)
assert not any(logger.handlers or logger.level for logger in ours)
"""
    result = subprocess.run([sys.executable, "-c", script, EXAMPLE], capture_output=True, encoding="utf-8")
    assert (result.returncode, result.stdout, result.stderr) == (0, "", "")


@posix
def test_ctrl_c_stops_with_one_line_and_leaves_the_output_as_it_was(tmp_path):
    output = tmp_path / "summary.txt"
    output.write_text("earlier")
    with subprocess.Popen(
        [*COMMAND, "summarize", "-", "-o", output], stdin=subprocess.PIPE, stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background job ignores it
    ) as process:  # fmt: skip
        # This is more than a pipe holds, so the command is at work by the time that it is written.
        process.stdin.write(b"The river rose. " * 100_000)
        process.send_signal(signal.SIGINT)
        _, errors = process.communicate(timeout=60)
    assert (process.returncode, errors.strip()) == (130, b"conceptsum: interrupted")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["earlier"]


@posix
@pytest.mark.parametrize("arguments", [["--help"], ["summarize", EXAMPLE], ["concepts", EXAMPLE]], ids=str)
def test_a_closed_pipe_ends_the_run_without_a_word(arguments):
    reading_end, writing_end = os.pipe()
    os.close(reading_end)
    with os.fdopen(writing_end, "wb") as pipe:
        result = subprocess.run([*COMMAND, *arguments], stdout=pipe, stderr=subprocess.PIPE)
    assert (result.returncode, result.stderr) == (1, b"")


@pytest.mark.parametrize("arguments", [["--help"], ["summarize", EXAMPLE]], ids=["help", "summarize"])
def test_a_full_disk_on_stdout_is_one_line(arguments):
    require(Path("/dev/full").exists(), "needs /dev/full")
    with Path("/dev/full").open("wb") as full:
        result = subprocess.run([*COMMAND, *arguments], stdout=full, stderr=subprocess.PIPE, text=True)
    assert result.returncode == 1
    assert re.fullmatch("conceptsum: error: .*No space left on device\n", result.stderr)


@posix
@pytest.mark.parametrize("unbuffered", ["", "1"])
def test_output_that_only_partly_fits_is_an_error(tmp_path, unbuffered):
    import resource

    with (tmp_path / "summary.json").open("wb") as file:
        result = subprocess.run(
            [*COMMAND, "summarize", EXAMPLE, "--format", "json"],
            stdout=file, stderr=subprocess.PIPE, text=True,
            env=os.environ | {"PYTHONUNBUFFERED": unbuffered, "PYTHONDONTWRITEBYTECODE": "1"},
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000)),
        )  # fmt: skip
    assert result.returncode == 1
    assert result.stderr == "conceptsum: error: cannot write to stdout: File too large\n"


@posix
@pytest.mark.parametrize("name", ["-", "/dev/stdout"])
def test_naming_stdout_as_the_output_keeps_what_the_shell_appends_to(tmp_path, name):
    log = tmp_path / "log.txt"
    log.write_text("Earlier.\n")
    with log.open("ab") as file:
        subprocess.run([*COMMAND, "summarize", "-o", name], input=b"It rose.", stdout=file, cwd=tmp_path)
    assert log.read_text() == "Earlier.\nIt rose.\n"


def on_terminal(*arguments, **settings):
    """What the command writes to a terminal of 80 columns."""
    import termios

    ours, theirs = os.openpty()
    termios.tcsetwinsize(theirs, (24, 80))
    inherited = {name: value for name, value in os.environ.items() if name not in ("COLUMNS", "NO_COLOR")}
    env = inherited | {"TERM": "xterm"} | settings
    shown = b""
    with subprocess.Popen([*COMMAND, *arguments], stdout=theirs, stderr=theirs, env=env) as process:
        os.close(theirs)
        with suppress(OSError):  # how Linux says that the other end has closed
            while chunk := os.read(ours, 65536):
                shown += chunk
    os.close(ours)
    assert process.returncode == 0, shown
    return shown.decode()


@posix
def test_a_terminal_gets_progress_and_colour_within_its_width():
    shown = on_terminal("summarize", EXAMPLE, "--explain")
    assert re.search(r"\rreading: +\d+%", shown)
    assert "\x1b[1mWhy these sentences" in shown
    assert all(len(line) <= 80 or "https://" in line for line in click.unstyle(shown).splitlines())


@posix
def test_no_color_is_honoured():
    shown = on_terminal("summarize", EXAMPLE, "--explain", NO_COLOR="1")
    assert "Why these sentences" in shown
    assert "\x1b" not in shown

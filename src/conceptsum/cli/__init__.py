"""The `conceptsum` command: a thin layer on the library.

Each subcommand is the `command` of the module with its name. Those modules import the library inside
their functions, so that `--help` loads nothing heavy.
"""

import os
import sys
from importlib import import_module
from typing import NoReturn

import click

from conceptsum import __version__
from conceptsum.cli.screen import say
from conceptsum.errors import ConceptsumError

COMMANDS = ("summarize", "concepts", "link", "kb", "batch", "train", "evaluate")


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return import_module(f"conceptsum.cli.{cmd_name}").command if cmd_name in COMMANDS else None


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="conceptsum")
def command() -> None:
    """Summarize documents in their own sentences, and show why each was chosen.

    \b
    Example:
      conceptsum summarize articles/ --words 100 --explain
    """


def main() -> None:
    """Run the command. An expected failure is one line on stderr and a non-zero exit."""
    try:
        sys.exit(command.main(prog_name="conceptsum", standalone_mode=False))
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        sys.exit(error.exit_code)
    except click.ClickException as error:
        _stop(f"error: {error.format_message()}", error.exit_code)
    except (ConceptsumError, OSError) as error:
        _stop(f"error: {error}")
    except MemoryError:
        _stop("error: out of memory")
    except (click.Abort, KeyboardInterrupt) as error:
        if isinstance(error.__cause__, EOFError):  # click takes any cut-off file for Ctrl-D at a prompt
            _stop(f"error: {error.__cause__}")
        _stop("interrupted", 130)


def _stop(message: str, status: int = 1) -> NoReturn:
    say(message)
    try:
        if sys.stdout is not None:
            sys.stdout.flush()
    except OSError:
        # Python would try again as it exits, and print the failure a second time.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    sys.exit(status)

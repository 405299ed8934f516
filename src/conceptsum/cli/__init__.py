"""The `conceptsum` command: a thin layer on the library.

Each subcommand is the `command` of the module with its name. Those modules import the library inside
their functions, so that `--help` loads nothing heavy.
"""

import sys
from importlib import import_module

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
        say(f"error: {error.format_message()}")
        sys.exit(error.exit_code)
    except ConceptsumError as error:
        say(f"error: {error}")
        sys.exit(1)
    except click.Abort:
        say("interrupted")
        sys.exit(130)

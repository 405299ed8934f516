"""Every command and subcommand, by the words that call it."""

import click

from conceptsum.cli import command


def walk(parent=command, words=("conceptsum",)):
    yield " ".join(words), parent
    if isinstance(parent, click.Group):
        context = click.Context(parent)
        for name in parent.list_commands(context):
            yield from walk(parent.get_command(context, name), (*words, name))


COMMANDS = dict(walk())

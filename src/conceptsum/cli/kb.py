"""`conceptsum kb`: fill the concept store, and look into it."""

from pathlib import Path
from typing import Any

import click

from conceptsum.cli import options
from conceptsum.cli.kb_live import COMMANDS
from conceptsum.cli.screen import emit, progress_bar, say, terminal
from conceptsum.store import KnowledgeBase

_language = click.option(
    "--language", metavar="CODE", help="The language of the store, such as de. Default: its own, or en."
)
_format = click.option(
    "--format", "form", type=click.Choice(["text", "json"]), default="text", help="Default: text."
)


@click.group("kb")
def command() -> None:
    """Fill the concept store, and look into it.

    \b
    Example:
      conceptsum kb import glossary.csv
      conceptsum kb show Volcano
    """


@command.command("import")
@click.argument(
    "files", nargs=-1, required=True, metavar="FILE...", type=click.Path(path_type=Path, readable=False)
)
@click.option("--top", type=int, metavar="N", help="Import only the N most linked concepts of the dumps.")
@click.option("--workers", type=int, metavar="N", help="Processes to use. Default: one a core, up to 16.")
@click.option("--scheduler", metavar="ADDRESS", help="Parse on the workers of this Dask scheduler.")
@_language
@options.kb
def import_(files: tuple[Path, ...], kb: Path | None, **settings: Any) -> None:
    """Import MediaWiki XML dumps, or a CSV glossary.

    Dumps may be plain, bz2 or gzip. A glossary has the columns title, aliases, definition and url. If an
    import is stopped, the same command goes on from there.

    \b
    Example:
      conceptsum kb import enwiki-*.xml.bz2 --top 1000000
    """
    from conceptsum.store.display import describe_import

    with progress_bar() as progress:
        imported = KnowledgeBase(kb).import_files(files, progress=progress, **settings)
    emit(describe_import(imported))


@command.command()
@click.argument("titles", nargs=-1, required=True, metavar="TITLE...")
@_language
@options.kb
def forget(titles: tuple[str, ...], language: str | None, kb: Path | None) -> None:
    """Take terms out of the glossary.

    \b
    Example:
      conceptsum kb forget "Project Heron"
    """
    KnowledgeBase(kb).forget(titles, language=language)


def _opened(kb: Path | None, language: str | None) -> KnowledgeBase:
    store = KnowledgeBase(kb)
    for notice in store.notices(store.language_of(language)):
        say(notice)
    return store


@command.command()
@click.argument("title", nargs=-1, required=True, metavar="TITLE")
@_format
@_language
@options.kb
def show(title: tuple[str, ...], form: str, language: str | None, kb: Path | None) -> None:
    """Show a concept's paragraph, aliases, links and weight. An alias will do for the title.

    \b
    Example:
      conceptsum kb show "United Nations"
    """
    from conceptsum.store.display import as_json, describe_concept

    concept = _opened(kb, language).show(" ".join(title), language=language)
    screen = terminal()
    emit(as_json(concept) if form == "json" else describe_concept(concept, screen.width if screen else None))


@command.command()
@_format
@_language
@options.kb
def stats(form: str, language: str | None, kb: Path | None) -> None:
    """Count what the store and the starter pack hold.

    \b
    Example:
      conceptsum kb stats --format json
    """
    from conceptsum.store.display import as_json, describe_stats

    counted = _opened(kb, language).stats(language=language)
    emit(as_json(counted) if form == "json" else describe_stats(counted))


for live_command in COMMANDS:
    command.add_command(live_command)

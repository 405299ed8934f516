"""`conceptsum train`."""

from pathlib import Path

import click

from conceptsum.cli import options, screen


@click.command("train")
@click.argument("corpora", metavar="CORPUS...", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option(
    "-o",
    "--output",
    required=True,
    metavar="MODEL",
    type=click.Path(path_type=Path, dir_okay=False),
    help="Write the model to this file.",
)
@click.option(
    "--method", default="default", metavar="NAME", help="One of default, topics, csrsum, qsrsum, rasr."
)
@click.option(
    "--seed", type=int, default=0, metavar="N", help="The same seed gives the same model. Default: 0."
)
@options.language
@options.kb
def command(
    corpora: tuple[Path, ...], output: Path, method: str, seed: int, language: str, kb: Path | None
) -> None:
    """Train a method on your own documents and summaries.

    Each CORPUS is a JSON Lines file, which may be gzipped, with one
    {"id": ..., "documents": [TEXT, ...], "references": [TEXT, ...]} a line.
    The method topics needs no references.

    \b
    Examples:
      conceptsum train reports.jsonl -o mine.npz
      conceptsum summarize articles/ --model mine.npz
      conceptsum train reports.jsonl --method rasr --seed 1 -o rasr.npz
    """
    from conceptsum.store import KnowledgeBase
    from conceptsum.training import train

    store = KnowledgeBase(kb)
    screen.protect(output, [store.file(language)])
    with screen.progress_bar() as progress:
        train(corpora, output, method=method, seed=seed, language=language, kb=store, progress=progress)
    for notice in store.notices(language):
        screen.say(notice)
    screen.say(f"wrote {output}; use it with --method {method} --model {output}")

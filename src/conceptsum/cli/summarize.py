"""`conceptsum summarize`."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from conceptsum.cli import options, screen
from conceptsum.cli.inputs import inputs, read_inputs
from conceptsum.render import FORMATS

_PATH = click.Path(path_type=Path)


@click.command("summarize")
@click.option("--words", type=int, metavar="N", help="Use at most N words. Default: 100.")
@click.option("--sentences", type=int, metavar="N", help="Use N sentences.")
@click.option("--ratio", type=float, metavar="R", help="Use this share of the words, such as 0.1.")
@click.option("--query", metavar="TEXT", help="Keywords or questions that the summary should answer.")
@click.option("--trim", is_flag=True, help="Delete inessential words to fit more in.")
@click.option("--explain", is_flag=True, help="Show each sentence's source, score and concepts.")
@click.option(
    "--format",
    "output_format",
    type=click.Choice(FORMATS, case_sensitive=False),
    help="Default: text, or what the name given to -o implies.",
)
@options.output
@inputs
@options.language
@options.kb
@options.online
@options.wiki
@options.contact
@click.option(
    "--method",
    default="default",
    metavar="NAME",
    help="One of default, concepts, topics, mreg, embdist, docemb, senemb, csrsum, qsrsum, rasr, lead.",
)
@click.option("--model", type=_PATH, metavar="FILE", help="A model made by `conceptsum train`.")
@click.option(
    "--filter",
    "noise_filter",
    type=click.Choice(["words", "bigrams", "concepts"]),
    help="Put the learned noise filter, over these units, in front of the method.",
)
@click.option("--vectors", type=_PATH, metavar="FILE", help="Word vectors for embdist, docemb and senemb.")
@click.option("--background", type=_PATH, metavar="PATH", help="Your own background corpus for topics.")
@click.option("--scaling", metavar="NAME", help="How embdist scales distances: log (default), linear, exp.")
@click.option("--clusters", type=int, metavar="N", help="The number of sentence clusters for mreg.")
@click.option("--seed", type=int, default=0, metavar="N", help="The seed of a method's random start.")
def command(
    paths: tuple[str, ...],
    column: str | None,
    input_format: str | None,
    explain: bool,
    output_format: str | None,
    output: Path | None,
    **settings: Any,
) -> None:
    """Summarize documents in their own sentences.

    Each PATH is a file, a folder, or - for stdin. All of them together get one summary.

    \b
    Examples:
      conceptsum summarize articles/ --words 100 --explain
      conceptsum summarize report.pdf --sentences 5 --query "What will it cost?"
      conceptsum summarize reviews.csv --format html -o summary.html
    """
    from conceptsum.api import Summarizer
    from conceptsum.render import render, text
    from conceptsum.store import KnowledgeBase
    from conceptsum.text.language import get_language

    output_format = screen.choose_format(output_format, output, FORMATS)
    store = KnowledgeBase(settings["kb"]).file(get_language(settings["language"]).code)
    loaded = [settings[name] for name in ("model", "vectors", "background") if settings[name]]
    screen.protect(output, [store, *loaded])
    summarizer = Summarizer(**settings)
    with screen.progress_bar() as progress:
        reading = read_inputs(paths, column, input_format, progress)
        screen.protect(output, reading.files)
        summary = summarizer.summarize(reading.documents, progress=progress)
        summary = replace(summary, notices=[*reading.notices, *summary.notices])
        progress("writing", 0, None)
        if output_format == "text" and output is None:
            result = text.render(summary, explain=explain, terminal=screen.terminal())
        else:
            result = render(summary, output_format, explain=explain)
    for notice in summary.notices:
        screen.say(notice)
    screen.emit(result, output)

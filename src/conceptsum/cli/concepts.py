"""`conceptsum concepts`."""

from pathlib import Path
from typing import Any

import click

from conceptsum.cli import screen
from conceptsum.cli.link import analysed, linking_options

FORMATS = ("text", "json", "csv", "graphml")
TOP_IN_TEXT = 20


@click.command("concepts")
@click.option(
    "--top",
    type=click.IntRange(min=1),
    metavar="N",
    help=f"Only the N heaviest. Default: {TOP_IN_TEXT} in text, and all in the other formats.",
)
@click.option(
    "--concept", metavar="TITLE", help="Show what is behind one concept's weight. An alias will do."
)
@linking_options(*FORMATS)
def command(
    top: int | None, concept: str | None, output_format: str | None, output: Path | None, **settings: Any
) -> None:
    """Rank the concepts of some documents by weight.

    Each PATH is a file, a folder, or - for stdin. The weights of all the concepts add up to 100%.

    \b
    Examples:
      conceptsum concepts articles/ --top 10
      conceptsum concepts articles/ --concept "volcanic ash"
      conceptsum concepts articles/ -o network.graphml
    """
    from conceptsum.linking.query import concept_network, concept_report
    from conceptsum.render.concepts import network_as, report_as

    output_format = screen.choose_format(output_format, output, FORMATS)
    with analysed(output, **settings) as analysis:
        if concept is not None:
            result = report_as(output_format, concept_report(analysis, concept), top)
        else:
            top = top or (TOP_IN_TEXT if output_format == "text" else None)
            result = network_as(output_format, concept_network(analysis, top))
    screen.emit(result, output)

"""Options that several commands share."""

from pathlib import Path

import click

kb = click.option(
    "--kb",
    type=click.Path(path_type=Path),
    metavar="PATH",
    help="The concept store. Default: $CONCEPTSUM_KB, or one in your data folder.",
)
language = click.option(
    "--language", default="en", metavar="CODE", help="The language of the text, such as de. Default: en."
)
online = click.option(
    "--online", is_flag=True, help="Look up what the store lacks. Sends phrases of the text to Wikipedia."
)
output = click.option(
    "-o", "--output", type=click.Path(path_type=Path, dir_okay=False), help="Write to this file."
)
wiki = click.option(
    "--wiki",
    metavar="URL",
    help="The api.php of a MediaWiki to ask. Default: $CONCEPTSUM_WIKI, the store's own wiki, or Wikipedia.",
)
contact = click.option(
    "--contact",
    metavar="TEXT",
    help="Your e-mail address or URL, sent to the wiki with each request. Default: $CONCEPTSUM_CONTACT.",
)

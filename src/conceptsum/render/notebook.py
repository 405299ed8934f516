"""A summary as a notebook shows it: no script, and colours that follow the notebook's theme."""

from conceptsum.render import explanation as said
from conceptsum.render.templating import template
from conceptsum.summary import Summary

# A notebook keeps its output, and a third of a book would make it crawl.
EXPLAINED = 100


def fragment(summary: Summary) -> str:
    """The sentences, each of which unfolds into its explanation, and the heaviest concepts."""
    shown = summary.sentences[:EXPLAINED]
    return template("notebook.html").render(
        summary=summary, shown=shown, reach=said.reach(shown) or 1, places=said.decimals(summary)
    )

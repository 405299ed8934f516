"""A summary as a notebook shows it: no script, and colours that follow the notebook's theme."""

from conceptsum.render import explanation as said
from conceptsum.render.templating import template
from conceptsum.summary import Summary

# A notebook keeps its output, and a third of a book would make it crawl.
EXPLAINED = 100


def fragment(summary: Summary) -> str:
    """The sentences, each of which unfolds into its explanation, and the heaviest concepts."""
    shown = summary.sentences[:EXPLAINED]
    reach = max((abs(value) for sentence in shown for value in sentence.parts.values()), default=0)
    return template("notebook.html").render(
        summary=summary, shown=shown, reach=reach or 1, places=said.decimals(summary)
    )

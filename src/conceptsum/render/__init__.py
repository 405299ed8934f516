"""Results as text, JSON, Markdown and HTML.

Each format is the `render` function of the module with its name, which is imported only when it is used.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from conceptsum.errors import OptionError

if TYPE_CHECKING:
    from conceptsum.summary import Summary

FORMATS = ("text", "json", "markdown", "html")


def render(summary: "Summary", format: str = "text", *, explain: bool = False) -> str:
    """A summary in one of `FORMATS`. JSON and HTML hold the explanation whatever `explain` says."""
    if format not in FORMATS:
        raise OptionError(f"format {format!r} is not known; choose from {', '.join(FORMATS)}")
    return import_module(f"conceptsum.render.{format}").render(summary, explain=explain)

"""The templates of the page and of the notebook display."""

from functools import cache
from pathlib import Path

import jinja2

from conceptsum.render import explanation
from conceptsum.render.safe import printable, web_link

TEMPLATES = Path(__file__).parent / "templates"


@cache
def template(name: str) -> jinja2.Template:
    """A template that escapes every value, and knows the explanation's wording as `said`."""
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(TEMPLATES), autoescape=True, undefined=jinja2.StrictUndefined,
        trim_blocks=True, lstrip_blocks=True, keep_trailing_newline=True,
    )  # fmt: skip
    environment.filters.update(printable=printable, web_link=web_link)
    return environment.get_template(name, globals={"said": explanation})

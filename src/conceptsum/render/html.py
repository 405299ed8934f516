"""A summary as one page that explains itself and loads nothing from the network."""

from base64 import b64encode
from hashlib import sha256

from conceptsum.render.page_data import page_data
from conceptsum.render.safe import printable_json
from conceptsum.render.templating import TEMPLATES, template
from conceptsum.summary import Summary

_STYLES = ("theme.css", "page.css")
# They become one script, in this order.
_SCRIPTS = ("data.js", "sources.js", "sentence.js", "layout.js", "concepts.js", "page.js")


def render(summary: Summary, *, explain: bool = True) -> str:
    """The page. Its policy lets the browser use its own style and script, and nothing else."""
    style, script = _joined(_STYLES), _joined(_SCRIPTS)
    policy = (
        f"default-src 'none'; style-src {_digest(style)}; script-src {_digest(script)}; "
        "base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'"
    )
    # Without "<", no text can close the element that holds the data.
    data = printable_json(page_data(summary)).replace("<", "\\u003c")
    return template("page.html").render(summary=summary, style=style, script=script, policy=policy, data=data)


def _joined(names: tuple[str, ...]) -> str:
    return "\n".join((TEMPLATES / name).read_text(encoding="utf-8") for name in names)


def _digest(content: str) -> str:
    return f"'sha256-{b64encode(sha256(content.encode()).digest()).decode()}'"

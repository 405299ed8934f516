"""Saved web pages."""

import re

from conceptsum.document import Document
from conceptsum.readers.source import Source

SUFFIXES = (".html", ".htm", ".xhtml")

_OPENING = re.compile(
    r"\s*(?:<\?xml[^>]*>\s*|<!--[^>]*>\s*)*"
    r"<(?:!doctype html|html|head|meta|title|body|main|article|div|p|h1)\b",
    re.IGNORECASE,
)


def recognizes(source: Source) -> bool:
    return _OPENING.match(source.opening) is not None


def read(source: Source, notices: list[str]) -> list[Document]:
    from conceptsum.readers.article import read_article

    return [read_article(source.text(), source.name)]

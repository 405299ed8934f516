"""Saved web pages."""

import re

from conceptsum.document import Document
from conceptsum.readers.source import Source

SUFFIXES = (".html", ".htm", ".xhtml")

_OPENING = re.compile(
    rb"(?:\xef\xbb\xbf)?\s*(?:<\?xml[^>]*>\s*|<!--[^>]*>\s*)*"
    rb"<(?:!doctype html|html|head|body|article|div|p|h1)\b",
    re.IGNORECASE,
)


def recognizes(data: bytes) -> bool:
    return _OPENING.match(data, 0, 5000) is not None


def read(source: Source, notices: list[str]) -> list[Document]:
    from conceptsum.readers.article import read_article

    return [read_article(source.text(), source.name)]

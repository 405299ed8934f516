"""Web pages that a browser saved as a single MIME file."""

from dataclasses import replace

from conceptsum.document import Document
from conceptsum.errors import InputError
from conceptsum.readers.formats import html
from conceptsum.readers.source import Source

SUFFIXES = (".mhtml", ".mht")


def recognizes(source: Source) -> bool:
    return source.data.startswith((b"From: <Saved by ", b'From: "Saved by '))


def read(source: Source, notices: list[str]) -> list[Document]:
    from email import message_from_bytes

    for part in message_from_bytes(source.data).walk():
        if part.get_content_type() == "text/html" and isinstance(
            page := part.get_payload(decode=True), bytes
        ):
            return html.read(replace(source, data=page), notices)
    raise InputError(f"{source.name} holds no web page")

"""PDF files that have a text layer."""

from conceptsum.document import Document
from conceptsum.readers.source import Source

SUFFIXES = (".pdf",)


def recognizes(source: Source) -> bool:
    return source.data[:1024].lstrip().startswith(b"%PDF-")


def read(source: Source, notices: list[str]) -> list[Document]:
    from conceptsum.readers.pdf import read_pdf

    return [read_pdf(source, notices)]

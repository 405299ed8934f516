"""Plain text, kept as it was decoded."""

from conceptsum.document import Document
from conceptsum.errors import InputError
from conceptsum.readers.source import Source

SUFFIXES = (".txt", ".text")


def recognizes(source: Source) -> bool:
    """Nothing marks plain text: it is what no other reader recognizes."""
    return False


def read(source: Source, notices: list[str]) -> list[Document]:
    text = source.text()
    if text.startswith("{\\rtf"):
        raise InputError(f"{source.name} is in Rich Text Format; save it as .docx or plain text")
    return [Document(text, source=source.name)]

"""Word documents."""

import io
import re
from collections.abc import Iterator
from typing import Any

from conceptsum.document import Document
from conceptsum.errors import InputError
from conceptsum.readers.fonts import is_monospaced
from conceptsum.readers.source import MAX_BYTES, MEGABYTE, Source, check_size

SUFFIXES = (".docx", ".doc")

MAX_XML_BYTES = 200 * MEGABYTE

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"  # both the old format and an encrypted .docx are in this container
_NOT_PROSE = re.compile(
    r"\b(?:code|verbatim|preformatted|macro|caption|toc|contents|header|footer|footnote|table of \w+)\b",
    re.IGNORECASE,
)
_CHARACTERS = {f"{W}tab": " ", f"{W}br": "\n", f"{W}cr": "\n", f"{W}noBreakHyphen": "-"}
_WRAPPERS = {
    f"{W}{name}" for name in (
        "body", "sdt", "sdtContent", "customXml", "ins", "moveTo", "hyperlink", "smartTag", "fldSimple",
        "tr", "tc",
    )
}  # fmt: skip

Element = Any


def recognizes(source: Source) -> bool:
    return source.data.startswith(b"PK\x03\x04") and b"word/document" in source.data


def read(source: Source, notices: list[str]) -> list[Document]:
    document = _open(source)
    names = {style.styleId: style.name_val or "" for style in document.styles.element.style_lst}
    found = []  # the text, style name and whether it is set like code, of each paragraph
    for paragraph in _within(document.element, f"{W}p"):
        style = names.get(_setting(paragraph, "pPr", "pStyle"), "")
        runs = [(run, text) for run in _within(paragraph, f"{W}r") if (text := _text(run))]
        lines = "".join(text for _, text in runs).split("\n")
        text = "\n".join(" ".join(line.split()) for line in lines).strip()
        if text and not _NOT_PROSE.search(style):
            fonts = (_setting(run, "rPr", "rFonts", "ascii") or "" for run, piece in runs if piece.strip())
            found.append((text, style.lower(), all(map(is_monospaced, fonts))))
    # In a typescript, a fixed-width font marks no code.
    if 2 * sum(len(text) for text, _, code in found if code) < sum(len(text) for text, _, _ in found):
        found = [entry for entry in found if not entry[2]]
    if not found and document.tables:
        raise InputError(f"{source.name} has text only in tables; save a table as CSV to summarize its rows")
    title = found[0][0] if found and found[0][1] in ("title", "heading 1") else None
    return [Document("\n\n".join(text for text, _, _ in found), title, source=source.name)]


def _open(source: Source) -> Any:
    import zipfile
    import zlib

    import docx

    if source.data.startswith(_COMPOUND_FILE):
        if "EncryptedPackage".encode("utf-16-le") in source.data:
            raise InputError(f"{source.name} is an encrypted Word document; save a copy without the password")
        raise InputError(f"{source.name} is in the old Word format; save it as .docx")
    try:
        parts = zipfile.ZipFile(io.BytesIO(source.data)).infolist()
        unpacked = f"{source.name}, unpacked,"
        check_size(unpacked, sum(part.file_size for part in parts), MAX_BYTES)
        check_size(unpacked, sum(part.file_size for part in parts if ".xml" in part.filename), MAX_XML_BYTES)
        return docx.Document(io.BytesIO(source.data))
    # lxml's errors are SyntaxErrors, and zipfile raises RuntimeErrors for members that it cannot unpack.
    except (
        zipfile.BadZipFile, zlib.error, EOFError, KeyError, ValueError, SyntaxError, RuntimeError,
    ) as error:  # fmt: skip
        raise InputError(f"{source.name} is damaged, or is not a Word document in .docx format") from error


def _within(parent: Element, tag: str) -> Iterator[Element]:
    """The children with a tag, and those in links, content controls and tracked insertions.

    python-docx's own lists leave those out. A table of one column only frames text, so it is entered too.
    """
    for child in parent:
        if child.tag == tag:
            yield child
        elif child.tag in _WRAPPERS or (child.tag == f"{W}tbl" and child.find(f"{W}tr/{W}tc[2]") is None):
            yield from _within(child, tag)


def _text(run: Element) -> str:
    hidden = run.find(f"{W}rPr/{W}vanish")
    if hidden is not None and hidden.get(f"{W}val") not in ("0", "false"):
        return ""
    return "".join(part.text or "" if part.tag == f"{W}t" else _CHARACTERS.get(part.tag, "") for part in run)


def _setting(element: Element, group: str, name: str, attribute: str = "val") -> str | None:
    setting = element.find(f"{W}{group}/{W}{name}")
    return None if setting is None else setting.get(f"{W}{attribute}")

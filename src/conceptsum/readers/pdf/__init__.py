"""A PDF holds placed letters and no paragraphs. These modules work the prose back out of its layout."""

import re

from conceptsum.document import Document
from conceptsum.errors import InputError
from conceptsum.readers.pdf.furniture import prose_lines
from conceptsum.readers.pdf.lines import Page, read_pages
from conceptsum.readers.pdf.paragraphs import find_paragraphs, write_out
from conceptsum.readers.pdf.style import Style
from conceptsum.readers.source import Source

_UNMAPPED = re.compile("[\x00-\x08\x0e-\x1f\ue000-\uf8ff\ufffd]")


def read_pdf(source: Source, notices: list[str]) -> Document:
    pages = read_pages(source)
    _check_text_layer(pages, source.name, notices)
    style = Style.of([line for page in pages for line in page.lines])
    paragraphs = find_paragraphs(prose_lines(pages, style), style)
    text, page_starts = write_out(paragraphs, len(pages))
    if not text:
        raise InputError(f"{source.name} has no prose, only tables, code or page numbers")
    has_title = len(paragraphs[0]) <= 4 and style.is_heading(paragraphs[0][0])
    title = text.partition("\n")[0] if has_title else None
    return Document(text, title, source=source.name, pages=page_starts)


def _check_text_layer(pages: list[Page], name: str, notices: list[str]) -> None:
    scans = [number for number, page in enumerate(pages, 1) if page.scanned]
    text = "".join(line.text for page in pages if not page.scanned for line in page.lines)
    if scans and not text:
        raise InputError(f"{name} is a scanned PDF with no text layer; run OCR on it first")
    if not text:
        raise InputError(f"{name} is a PDF with no text layer: blank, drawn or scanned; if need be, run OCR")
    if 4 * len(_UNMAPPED.findall(text)) > len(text):
        raise InputError(f"{name} has fonts that do not say which letters they draw; run OCR on it first")
    if scans:
        notices.append(
            f"skipped: {len(scans):,} of the {len(pages):,} pages of {name}, first page {scans[0]}, "
            "for being scanned or pictures, with no text layer"
        )

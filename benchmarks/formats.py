"""Saving paragraphs in each format that conceptsum reads."""

import csv
import html
import json
import textwrap
from collections.abc import Callable
from pathlib import Path

_LINES_A_PAGE = 55


def _text(path: Path, paragraphs: list[str]) -> None:
    path.write_text("\n\n".join(paragraphs), encoding="utf-8")


def _windows_text(path: Path, paragraphs: list[str]) -> None:
    text = "\n\n".join(textwrap.fill(f"“{paragraph}”", 72) for paragraph in paragraphs)
    path.write_text(text, encoding="cp1252", errors="replace", newline="\r\n")


def _html(path: Path, paragraphs: list[str]) -> None:
    body = "\n".join(f"<p>{html.escape(paragraph)}</p>" for paragraph in paragraphs)
    menu = '<nav><a href="/">Home</a> <a href="/news">News</a></nav>'
    path.write_text(f"<!doctype html><html><body>{menu}<article>{body}</article></body></html>", "utf-8")


def _pdf(path: Path, paragraphs: list[str]) -> None:
    from reportlab.pdfgen.canvas import Canvas

    lines = [line for paragraph in paragraphs for line in (*textwrap.wrap(paragraph, 80), "")]
    canvas = Canvas(str(path))
    for start in range(0, len(lines), _LINES_A_PAGE):
        page = canvas.beginText(60, 800)
        page.textLines(lines[start : start + _LINES_A_PAGE])
        canvas.drawText(page)
        canvas.showPage()
    canvas.save()


def _word(path: Path, paragraphs: list[str]) -> None:
    import docx

    document = docx.Document()
    last = document.add_paragraph()
    for paragraph in paragraphs:  # add_paragraph would search the whole body each time
        last.insert_paragraph_before(paragraph)
    document.save(str(path))


def _csv(path: Path, paragraphs: list[str]) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("id", "text"), *enumerate(paragraphs)])


def _json_lines(path: Path, paragraphs: list[str]) -> None:
    path.write_text("".join(json.dumps({"text": paragraph}) + "\n" for paragraph in paragraphs))


WRITERS: dict[str, tuple[str, Callable[[Path, list[str]], None]]] = {
    "Text": (".txt", _text),
    "Text, wrapped, Windows-1252": (".txt", _windows_text),
    "Markdown": (".md", _text),
    "HTML": (".html", _html),
    "PDF": (".pdf", _pdf),
    "Word": (".docx", _word),
    "CSV": (".csv", _csv),
    "JSON Lines": (".jsonl", _json_lines),
}


def save(name: str, stem: Path, paragraphs: list[str]) -> Path:
    """Write a file in the named format, and return its path."""
    suffix, write = WRITERS[name]
    path = stem.with_suffix(suffix)
    write(path, paragraphs)
    return path

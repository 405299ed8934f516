"""Plain text, kept as it was decoded unless it is set in pages with running heads."""

import re
from collections import Counter
from itertools import accumulate

from conceptsum.document import Document
from conceptsum.errors import InputError
from conceptsum.readers.source import Source, unix_lines
from conceptsum.text.paragraphs import is_finished

SUFFIXES = (".txt", ".text")

EDGE_LINES = 2  # at the top and at the foot of a page


def recognizes(source: Source) -> bool:
    """Nothing marks plain text: it is what no other reader recognizes."""
    return False


def read(source: Source, notices: list[str]) -> list[Document]:
    text = source.text()
    if text.startswith("{\\rtf"):
        raise InputError(f"{source.name} is in Rich Text Format; save it as .docx or plain text")
    pages = _without_running_heads(text) if "\f" in text else []
    if not pages:
        return [Document(text, source=source.name)]
    pieces = [page and page + ("\n\n" if is_finished(page) else "\n") for page in pages]
    starts = accumulate(map(len, pieces[:-1]), initial=0)
    return [Document("".join(pieces), source=source.name, pages=tuple(starts))]


def _without_running_heads(text: str) -> list[str]:
    """The pages between form feeds, less the lines at the edge of many of them. Empty if no line recurs."""
    pages = [page.split("\n") for page in unix_lines(text).rstrip().split("\f")]
    edges = [_edges(page) for page in pages]
    counts = Counter(wording for edge in edges for wording in set(edge.values()))
    heads = {wording for wording, count in counts.items() if count >= max(2, 0.4 * len(pages))}
    return [
        "\n".join(line for place, line in enumerate(page) if edge.get(place) not in heads).strip()
        for page, edge in zip(pages, edges, strict=True)
        if heads
    ]


def _edges(page: list[str]) -> dict[int, str]:
    """The outermost lines that are not sentences, by place, with numbers and spacing evened out."""
    filled = [place for place, line in enumerate(page) if line.strip()]
    places = (place for place in filled[:EDGE_LINES] + filled[-EDGE_LINES:] if not is_finished(page[place]))
    return {place: re.sub(r"\d+", "0", " ".join(page[place].split())) for place in places}

"""The lines of a PDF, with their places and fonts. The only module that calls PDFium."""

import math
import re
import threading
from collections import Counter
from contextlib import closing
from ctypes import c_double, create_string_buffer
from dataclasses import dataclass, replace

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from conceptsum.errors import InputError
from conceptsum.readers.fonts import is_bold, is_monospaced
from conceptsum.readers.source import Source

MAX_PAGES = 10_000
STAMP_LETTERS = 100  # a scanner or an archive may stamp a line of text on a picture of a page

_PDFIUM = threading.Lock()  # PDFium must never run in two threads at once
# PDFium writes U+FFFE in place of a hyphen at the end of a line, and of the line break after it.
_LINE = re.compile(r"[^\s\ufffe](?:[^\r\n\ufffe]*[^\s\ufffe])?\ufffe?")
_NOTE_MARK = re.compile(r"(?:(?<=[^\W\d]{2}[.,;”\")])|(?<=[^\W\d]{4})) ?\d{1,3}(?!\S)")
_LIGATURES = str.maketrans({"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "\ufffe": "-"})


@dataclass(slots=True, eq=False)
class Line:
    """Lengths are in points, as the line is read; `y` is the baseline, and grows down the page.

    `gaps` holds the left and right end of each space between separately placed pieces of the line.
    """

    text: str
    page: int
    left: float
    right: float
    y: float
    size: float
    bold: bool
    monospaced: bool
    linked: bool
    gaps: list[tuple[float, float]]

    @property
    def width(self) -> float:
        return self.right - self.left


@dataclass
class Page:
    """`lines` are in the order of the file, which nearly all programs write in reading order."""

    lines: list[Line]
    height: float
    scanned: bool


def read_pages(source: Source) -> list[Page]:
    try:
        with _PDFIUM, closing(pdfium.PdfDocument(source.data)) as document:
            if len(document) > MAX_PAGES:
                raise InputError(f"{source.name} has more than the limit of {MAX_PAGES:,} pages")
            return [_read_page(document, number) for number in range(len(document))]
    except pdfium.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise InputError(
                f"{source.name} is an encrypted PDF; save a copy without the password"
            ) from error
        raise InputError(f"{source.name} is damaged, or is not a PDF") from error


def _read_page(document: pdfium.PdfDocument, number: int) -> Page:
    with closing(document[number]) as page:
        layer = _TextLayer(page, number)
        lines = layer.lines()
        scanned = sum(len(line.text) for line in lines) < STAMP_LETTERS and _is_picture(page, bool(lines))
        return Page([] if scanned else lines, layer.height, scanned)


def _is_picture(page: pdfium.PdfPage, has_text: bool) -> bool:
    boxes = [image.get_bounds() for image in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE])]
    area = sum((right - left) * (top - bottom) for left, bottom, right, top in boxes)
    return area > (0.7 * math.prod(page.get_size()) if has_text else 0)


def _is_beside(one: Line, other: Line) -> bool:
    """PDFium may start a new line at a raised or lowered letter."""
    size = max(one.size, other.size)
    return abs(one.y - other.y) < 0.7 * size and -size < other.left - one.right < size


def _joined(one: Line, other: Line) -> Line:
    space = " " if other.left - one.right > 0.15 * max(one.size, other.size) else ""
    longer = max(one, other, key=lambda line: line.width)
    text, gaps = one.text + space + other.text, one.gaps + other.gaps
    if not one.text[-1:].isalpha() and (mark := _NOTE_MARK.match(text, len(one.text))) and not space:
        text = one.text + text[mark.end() :]  # the raised letters point to a footnote
    return replace(longer, text=text, left=one.left, right=max(one.right, other.right), gaps=gaps)


class _TextLayer:
    """Asks about a few letters of each line, since a call for every letter would take ten times as long."""

    def __init__(self, page: pdfium.PdfPage, number: int) -> None:
        self.page, self.number = page, number
        self.layer = page.get_textpage()
        text = self.layer.get_text_range(errors="replace")
        # PDFium counts UTF-16 units, so pad each character that takes two.
        self.text = re.sub("[\U00010000-\U0010ffff]", "\\g<0>\0", text)
        self.spans = [match.span() for match in _LINE.finditer(self.text)]
        self.turns = [self._type_at((start + end) // 2, start)[1] for start, end in self.spans]
        weights: Counter[int] = Counter()
        for (start, end), turn in zip(self.spans, self.turns, strict=True):
            weights[turn] += end - start
        self.turn = max(weights, key=weights.__getitem__, default=0)
        self.cos, self.sin = math.cos(math.radians(self.turn)), math.sin(math.radians(self.turn))
        left, bottom, right, top = page.get_bbox()
        self.top, foot = sorted((self._upright(left, top)[1], self._upright(right, bottom)[1]))
        self.height = foot - self.top

    def lines(self) -> list[Line]:
        """The lines that run the same way as most of the page: watermarks and margin stamps do not."""
        spans = (span for span, turn in zip(self.spans, self.turns, strict=True) if turn == self.turn)
        lines: list[Line] = []
        for line in filter(None, (self._line(*span) for span in spans)):
            if lines and _is_beside(lines[-1], line):
                lines[-1] = _joined(lines[-1], line)
            else:
                lines.append(line)
        return lines

    def _line(self, start: int, end: int) -> Line | None:
        first, last = self._index(start), self._index(end - 1)
        boxes = [
            self.layer.get_rect(place) for place in range(self.layer.count_rects(first, last - first + 1))
        ]
        pieces = sorted(sorted((self._upright(a, b)[0], self._upright(c, d)[0])) for a, b, c, d in boxes)
        if not pieces:
            return None
        samples = [self._letter(place, start) for place in (start, (start + end) // 2, end - 1)]
        size, middle = sorted((self._type_at(place, start)[0], place) for place in samples)[1]
        fonts = [self._font(place) for place in samples]
        origins = [self._origin(place) for place in samples]
        gaps, right = [], pieces[0][1]
        for piece_left, piece_right in pieces[1:]:
            if piece_left - right > 0.2 * size:
                gaps.append((right, piece_left))
            right = max(right, piece_right)
        return Line(
            text=self._words(start, end, size),
            page=self.number,
            left=self._upright(*origins[0])[0],
            right=right,
            y=self._upright(*origins[samples.index(middle)])[1] - self.top,
            size=round(size, 1),
            bold=all(map(is_bold, fonts)),
            monospaced=all(map(is_monospaced, fonts)),
            linked=all(raw.FPDFLink_GetLinkAtPoint(self.page, x + 1, y + 1) for x, y in origins),
            gaps=gaps,
        )

    def _words(self, start: int, end: int, size: float) -> str:
        """The text of a line, less the raised numbers that point to footnotes."""

        def unless_raised(mark: re.Match[str]) -> str:
            raised = self._origin(start + mark.end() - 1)[1] - self._origin(start + mark.start() - 1)[1]
            return "" if raised > 0.2 * size else mark[0]

        text = _NOTE_MARK.sub(unless_raised, self.text[start:end])
        return " ".join(text.replace("\0", "").translate(_LIGATURES).split())

    def _letter(self, place: int, start: int) -> int:
        """Step back from a space, which PDFium may have made up and given no font."""
        while place > start and (self.text[place].isspace() or self.text[place] == "\0"):
            place -= 1
        return place

    def _index(self, place: int) -> int:
        return max(raw.FPDFText_GetCharIndexFromTextIndex(self.layer, place), 0)

    def _type_at(self, place: int, start: int) -> tuple[float, int]:
        """A letter's size, and its direction to the nearest ten degrees, since OCR follows a skewed scan."""
        index, matrix = self._index(self._letter(place, start)), raw.FS_MATRIX()
        raw.FPDFText_GetMatrix(self.layer, index, matrix)
        size = abs(raw.FPDFText_GetFontSize(self.layer, index)) * math.hypot(matrix.c, matrix.d)
        return size, round(math.degrees(math.atan2(matrix.b, matrix.a)) / 10) * 10 % 360

    def _font(self, place: int) -> str:
        name = create_string_buffer(200)
        raw.FPDFText_GetFontInfo(self.layer, self._index(place), name, len(name), None)
        return name.value.decode("latin-1")

    def _origin(self, place: int) -> tuple[float, float]:
        x, y = c_double(), c_double()
        raw.FPDFText_GetCharOrigin(self.layer, self._index(place), x, y)
        return x.value, y.value

    def _upright(self, x: float, y: float) -> tuple[float, float]:
        return x * self.cos + y * self.sin, x * self.sin - y * self.cos

"""Lines to paragraphs, across columns and pages."""

import re
from collections.abc import Iterator
from itertools import pairwise

from conceptsum.readers.pdf.lines import Line
from conceptsum.readers.pdf.style import BULLET, MARKER, Style, ends_sentence

Paragraph = list[Line]

_CAPTION = re.compile(
    r"(?:fig(?:ure|ura|\.)|table(?:au)?|tabelle|tabla|abb(?:ildung|\.)) ?\d[\d.]*[:.]", re.I
)
_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_BROKEN = re.compile(r"(?<![^\W\d_])([^\W\d_]+)[-‐]$")


def find_paragraphs(lines: list[Line], style: Style) -> list[Paragraph]:
    """Group lines, drop listings, captions and menus, and rejoin what those or a page break cut in two."""
    paragraphs: list[Paragraph] = []
    for block in _blocks(lines, style):
        if _is_not_prose(block, style):
            continue
        # The labels of a chart may stand between the two halves of a sentence.
        resumed = block[0].text[0].islower() and not style.is_small(block[0])
        place = len(paragraphs) - 1
        while resumed and place > 0 and _is_label(paragraphs[place], style):
            place -= 1
        if paragraphs and _runs_on(paragraphs[place], block, style):
            paragraphs[place].extend(block)
            del paragraphs[place + 1 :]
        else:
            paragraphs.append(block)
    return paragraphs


def _blocks(lines: list[Line], style: Style) -> Iterator[Paragraph]:
    """Runs of lines that stand together in one column."""
    block: Paragraph = []
    for place, line in enumerate(lines):
        if block and _breaks(block, line, lines[place + 1 : place + 2], style):
            yield block
            block = []
        block.append(line)
    if block:
        yield block


def _breaks(block: Paragraph, line: Line, following: list[Line], style: Style) -> bool:
    last = block[-1]
    if _jumps(last, line) or style.is_apart(last, line) or BULLET.match(line.text):
        return True
    if not _same_size(last, line) and max(last.size, line.size) > 1.1 * style.size:
        return True
    right = max(
        other.right for other in [*block[-3:], line, *following] if other.left <= last.right or other is last
    )
    short = _falls_short(last, line, right)
    # A few words in another type can fill most of a line, without ending the paragraph.
    if not _same_size(last, line) or last.bold != line.bold or last.monospaced != line.monospaced:
        return short or (ends_sentence(last) and not line.text[0].islower())
    if not ends_sentence(last):
        return short and not style.is_heading(last) and not line.text[0].islower()
    hanging = len(block) == 1 and MARKER.match(last.text)
    # A paragraph of one line is indented too, so the margin may show only in the line after.
    below = [other for other in following if not _jumps(line, other) and not style.is_apart(line, other)]
    margin = min(other.left for other in [last, *below] if other is last or not MARKER.match(other.text))
    indented = line.left > margin + 0.7 * line.size and not hanging and not line.text[0].islower()
    return short or indented or MARKER.match(line.text) is not None


def _falls_short(last: Line, line: Line, right: float, slack: float = 0.15) -> bool:
    """Whether the first word of `line` would have fitted easily on the line before."""
    word = line.width * (len(line.text.partition(" ")[0]) + 1) / len(line.text)
    # The slack is for text that was wrapped by counting letters, and then set in proportional type.
    return right - last.right > word + slack * (right - last.left)


def _jumps(last: Line, line: Line) -> bool:
    return line.page != last.page or line.y < last.y


def _same_size(one: Line, other: Line) -> bool:
    return abs(one.size - other.size) <= 0.08 * one.size


def _runs_on(paragraph: Paragraph, block: Paragraph, style: Style) -> bool:
    last, line = paragraph[-1], block[0]
    if not _same_size(last, line) or last.bold != line.bold or MARKER.match(line.text):
        return False
    if not ends_sentence(last) and line.text[0].islower() and last.width > 0.5 * style.width:
        return True
    if not _jumps(last, line) or style.is_heading(line):
        return False
    width = max(other.width for other in [*paragraph[-3:], *block[:2]])
    # No space shows between paragraphs here, so after a full stop any room left on the line has to count.
    slack = 0.0 if ends_sentence(last) else 0.25
    if width < 0.5 * style.width or _falls_short(last, line, last.left + width, slack):
        return False
    indented = len(block) > 1 and line.left > block[1].left + 0.7 * line.size
    return not (ends_sentence(last) and indented)


def _is_not_prose(block: Paragraph, style: Style) -> bool:
    listing = not style.monospaced and all(line.monospaced for line in block)
    menu = all(line.linked for line in block) and not style.is_heading(block[0])
    return listing or menu or _CAPTION.match(block[0].text) is not None


def _is_label(paragraph: Paragraph, style: Style) -> bool:
    return len(paragraph) <= 3 and style.is_small(paragraph[0]) and not ends_sentence(paragraph[-1])


def write_out(paragraphs: list[Paragraph], page_count: int) -> tuple[str, tuple[int, ...]]:
    """The text, and the offset at which each page starts."""
    hyphens = _Hyphens(paragraphs)
    pieces, starts, length = [], [0], 0
    for paragraph in paragraphs:
        for line, following in zip(paragraph, [*paragraph[1:], None], strict=True):
            text = hyphens.ending(line.text, following.text) if following else f"{line.text}\n\n"
            if line is paragraph[0] and (bullet := BULLET.match(text)):
                text = text[bullet.end() :].lstrip()
            starts += [length] * (line.page + 1 - len(starts))
            pieces.append(text.replace("\u00ad", ""))
            length += len(pieces[-1])
    text = "".join(pieces).rstrip()
    return text, tuple(starts + [len(text)] * (page_count - len(starts)))


class _Hyphens:
    """Tells "inter-national" from "well-known" at the end of a line, by the document's other words."""

    def __init__(self, paragraphs: list[Paragraph]) -> None:
        whole: list[str] = []
        broken = []
        for paragraph in paragraphs:
            whole.append(paragraph[0].text.rpartition(" ")[0] if len(paragraph) > 1 else paragraph[0].text)
            for above, below in pairwise(paragraph):
                halves = _halves(above.text, below.text)
                broken += [halves] if halves else []
                words = below.text.split(" ")
                whole += words[bool(halves) : -1 if below.text.endswith(("-", "‐")) else None]
        self.words = set(_WORD.findall(" ".join(whole).lower()))
        self.parts = {part for word in self.words for part in word.split("-")}
        # Browsers and word processors break lines only at hyphens that the author typed.
        self.hyphenated = any(head + tail in self.words for head, tail in broken)

    def ending(self, text: str, following: str) -> str:
        """A line's text, ready for the next line of its paragraph to be added."""
        halves = _halves(text, following)
        if halves and self._is_one_word(*halves):
            return text[:-1]
        attached = text.endswith(("-", "‐", "–", "—", "/", "\u00ad")) and text[-2:-1] not in ("", " ")
        return text if attached else f"{text} "

    def _is_one_word(self, head: str, tail: str) -> bool:
        if f"{head}-{tail}" in self.words:
            return False
        if head + tail in self.words:
            return True
        return self.hyphenated and not (head in self.parts and tail in self.parts and len(tail) > 2)


def _halves(text: str, following: str) -> tuple[str, str] | None:
    head = _BROKEN.search(text[-50:]) if text.endswith(("-", "‐")) else None
    tail = _WORD.match(following) if following[0].islower() else None
    return (head[1].lower(), tail[0].partition("-")[0].lower()) if head and tail else None

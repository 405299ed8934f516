"""What a page holds besides prose: running heads, page numbers, footnotes and tables."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from conceptsum.readers.pdf.lines import Line, Page
from conceptsum.readers.pdf.style import MARKER, Style, ends_sentence

MARGIN = 0.2  # the share of the page, at its top and at its foot, where running heads are looked for
ALIGNED = 1.5  # points; the ink of a letter starts a little after its origin
CELL_LINES = 12  # the tallest cell of a table; a taller stack of lines is a column of the page

_PAGE_NUMBER = re.compile(
    r"\W*(?:(?:page|p\.|seite|página|стр\.?) ?)?(?:\d{1,4}|[ivx]{1,6})(?: ?(?:of|/|von|de|sur|из) ?\d+)?"
    r"[^\w.]*",
    re.IGNORECASE,
)
_NOTE = re.compile(r"\d{1,3}(?![\d.,]\d)|[*∗†‡§]")
_LEADER = re.compile(r"(?:\. ?){5}\s*\w{1,5}$")  # the dots of a table of contents


def prose_lines(pages: list[Page], style: Style) -> list[Line]:
    """The lines of all pages, less their furniture."""
    heads = _running_heads(pages, style)
    lines = []
    for page in pages:
        body = [line for line in page.lines if line not in heads]
        dropped = _footnotes(body, style) | _tables(body, style)
        lines += [line for line in body if line not in dropped and not _LEADER.search(line.text[-30:])]
    return lines


def _running_heads(pages: list[Page], style: Style) -> set[Line]:
    """Lines at the edge of a page that recur at the same height, or that look the part on their own."""
    edges = [(page, *entry) for page in pages for entry in _edges(page, style)]
    heights = Counter(round(line.y) for _, line, _ in edges)
    recurring = set(_recurring(pages, edges, style))
    # A head that names the section changes with it, but keeps its height.
    at_height = Counter(round(line.y) for line in recurring)
    return recurring | {
        line
        for page, line, apart in edges
        if (apart and 2 * at_height[round(line.y)] > heights[round(line.y)] and line.size < 1.1 * style.size)
        or (apart and _looks_like_head(line, page, style))
        or _PAGE_NUMBER.fullmatch(line.text)
    }


def _recurring(pages: list[Page], edges: list[tuple[Page, Line, bool]], style: Style) -> Iterator[Line]:
    # A page that is in the file twice proves nothing about its first line.
    distinct = {tuple(line.text for line in page.lines): page for page in pages}.values()
    counted = {line for page in distinct for line in page.lines}
    wordings = Counter(_wording(line, apart) for _, line, apart in edges if line in counted)
    for _, line, apart in edges:
        count = wordings[_wording(line, apart)]
        # Text that runs on into the page must recur on most pages. "Chapter 2" recurs too, but is large.
        often = count >= (2 if apart else max(2, 0.6 * len(pages)))
        if often and (line.size < 1.3 * style.size or count == len(pages)):
            yield line


def _edges(page: Page, style: Style) -> Iterator[tuple[Line, bool]]:
    """The outermost lines of a page, each with whether a space sets it apart from the rest."""
    downward = sorted(page.lines, key=lambda line: line.y)
    top = [line for line in downward[:4] if line.y < MARGIN * page.height]
    foot = [line for line in downward[:-5:-1] if line.y > (1 - MARGIN) * page.height]
    for edge, inward in ((top, downward), (foot, downward[::-1])):
        spaces = [
            place
            for place, pair in enumerate(pairwise(inward[: len(edge) + 1]))
            if style.is_apart(*sorted(pair, key=lambda line: line.y))
        ]
        for place, line in enumerate(edge):
            yield line, bool(spaces) and place <= spaces[0]


def _wording(line: Line, apart: bool) -> tuple[str, int]:
    """A head may hold the page number, but sentences that differ in a figure are different sentences."""
    numbered = apart or not ends_sentence(line)
    return re.sub(r"\d+", "0", line.text) if numbered else line.text, round(line.y / 4)


def _looks_like_head(line: Line, page: Page, style: Style) -> bool:
    """For documents too short to repeat a head: small print, or a scrap above the title or in the foot."""
    if 0.1 < line.y / page.height < 0.9:
        return False
    if line.size < 0.97 * style.size:
        return True
    if style.is_heading(line):
        return False
    if line.y > page.height / 2:
        above = max(other.y for other in page.lines if other.y < line.y - 1 or other is page.lines[0])
        return line.y - above > 3 * style.leading * style.size
    below = [other for other in page.lines if other.y > line.y + 1]
    first = min(below, key=lambda other: other.y, default=line)
    if line.page > 0 or first is line:
        return False
    above_title = first.size > 1.2 * style.size or (
        first.width < 0.6 * style.width and not ends_sentence(first)
    )
    far_above = line.y < 0.07 * page.height and first.y - line.y > 2.5 * style.leading * style.size
    return far_above or (above_title and not ends_sentence(line) and line.y < 0.07 * page.height)


def _footnotes(lines: list[Line], style: Style) -> set[Line]:
    """Small print that opens with a mark, and has ordinary text above it and none below."""
    ordinary = [line for line in lines if not style.is_small(line)]
    notes: set[Line] = set()
    in_note = False
    for line in lines:
        if not style.is_small(line):
            in_note = False
        elif not in_note and _NOTE.match(line.text):
            column = [other.y for other in ordinary if abs(other.left - line.left) < style.width / 2]
            in_note = bool(column) and max(column) < line.y
        if in_note:
            notes.add(line)
    return notes


def _tables(lines: list[Line], style: Style) -> set[Line]:
    """Rows with wide spaces between their cells, cells that stand side by side, and what lies among them."""
    spaces = [_widest_space(line) for line in lines]
    spaced = [place for place, space in enumerate(spaces) if space > 1]
    rows = {place for place in spaced if spaces[place] > 3}
    for one, other in pairwise(spaced):
        if other - one <= 3 and _share_a_column(lines[one], lines[other]):
            rows |= {one, other}
    rows.update(_stacked_cells(lines, style))
    # A row that its cells fill shows no wide space, but it lines up with its neighbour.
    for step in (1, -1):
        for place in range(len(lines))[::step]:
            if place - step in rows and _continues_table(lines[place], lines[place - step], style):
                rows.add(place)
    for one, other in pairwise(sorted(rows)):
        between = lines[one + 1 : other]
        if len(between) <= 3 and all(line.width < 0.6 * style.width for line in between):
            rows.update(range(one, other))
    return {lines[place] for place in rows}


def _widest_space(line: Line) -> float:
    """In units of the font size. The tab after a bullet or a number, and justified spaces, do not count."""
    numbered = MARKER.match(line.text) or re.match(r"\d[\d.]* \D{20}", line.text)
    gaps = (
        line.gaps[1:] if numbered and line.gaps and line.gaps[0][0] < line.left + 3 * line.size else line.gaps
    )
    widths = sorted((right - left) / (line.size or 1) for left, right in gaps)
    justified = len(widths) == line.text.count(" ") > 2 and widths[-1] - widths[0] < 0.3
    return widths[-1] if widths and not justified else 0.0


def _share_a_column(one: Line, other: Line) -> bool:
    return any(
        min(right, other_right) - max(left, other_left) > 0.7 * one.size
        for left, right in one.gaps
        for other_left, other_right in other.gaps
    )


def _continues_table(line: Line, row: Line, style: Style) -> bool:
    if abs(line.y - row.y) > 2.2 * style.leading * row.size:
        return False
    columns = [right for left, right in row.gaps if right - left > 0.7 * row.size]
    if any(abs(line.left - column) < ALIGNED for column in columns) and line.left > row.left + 3 * row.size:
        return True
    narrow = line.width < 0.6 * style.width and not style.is_apart(line, row)
    same_cell = not row.gaps and row.width < 0.6 * style.width and abs(line.left - row.left) < ALIGNED
    if narrow and same_cell and not style.is_apart(row, line):
        return True
    if narrow and line.gaps and not ends_sentence(line):
        return not MARKER.match(line.text) and line.size <= row.size
    starts = [right for _, right in line.gaps]
    few = len(starts) < line.text.count(" ") or len(starts) <= len(row.gaps)
    return few and bool(columns) and all(any(abs(x - column) < ALIGNED for x in starts) for column in columns)


def _stacked_cells(lines: list[Line], style: Style) -> Iterator[int]:
    """Cells of several lines: the text goes a short way back up the page, and to the right."""
    for place, (before, line) in enumerate(pairwise(lines), 1):
        rise = before.y - line.y
        if not (
            0.3 * style.size < rise < CELL_LINES * style.leading * style.size and line.left > before.right
        ):
            continue
        if (
            min(line.width, max(other.width for other in lines[max(place - 3, 0) : place]))
            > 0.8 * style.width
        ):
            continue  # two short columns of ordinary lines
        for start, step in ((place - 1, -1), (place, 1)):
            near = start
            while 0 <= near < len(lines) and abs(near - start) <= CELL_LINES:
                beside = line.y - style.size < lines[near].y < before.y + style.size / 2
                if not (beside or (step == 1 and abs(lines[near].left - line.left) < ALIGNED)):
                    break
                yield near
                near += step

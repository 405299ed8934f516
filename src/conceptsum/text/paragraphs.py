"""Finding paragraphs, whether blank lines or line ends part them, and whether or not lines are wrapped."""

import re
from collections.abc import Iterator
from itertools import pairwise

Span = tuple[int, int]

BULLET = r"(?:[-*•·▪◦‣–]|\(?\d{1,2}[.)])[ \t]+"
CLOSERS = "\"'”’»«“)]*_"
ENDS = ".!?…"

_LINE = re.compile(r"[^\s\ufeff][^\n\r\f\u2028\u2029]*")
_BLANK = re.compile(r"(?:(?:\r\n|\r(?!\n)|\n)[^\n\r]*){2}|\u2029")
_BULLET = re.compile(BULLET)
_WRAP_COLUMNS = range(25, 161)


def is_finished(text: str) -> bool:
    """Whether a text ends as a sentence does."""
    return text.rstrip(CLOSERS + " ").endswith(tuple(ENDS))


def paragraphs(text: str) -> Iterator[Span]:
    """The span of each paragraph, without the white space around it."""
    found = list(_LINE.finditer(text))
    if not found:
        return
    lines = [match[0].rstrip() for match in found]
    starts = [match.start() for match in found]
    touching = [i for i, (a, b) in enumerate(pairwise(found)) if not _BLANK.search(text, a.end(), b.start())]
    continued = _continued(lines, touching) if touching else set()
    first = 0
    for i, line in enumerate(lines):
        if i not in continued:
            yield starts[first], starts[i] + len(line)
            first = i + 1


def _continued(lines: list[str], touching: list[int]) -> set[int]:
    """Which of the lines that have another right below them go on in that line."""
    if not any(map(is_finished, lines)):
        return set()  # a list, or text without punctuation: line ends are all there is to go by
    # A high percentile, since a long address or a heading may overrun the margin.
    width = sorted(len(lines[i]) for i in touching)[len(touching) * 9 // 10]
    full = {i for i in touching if len(lines[i]) + len(lines[i + 1].split(None, 1)[0]) >= 0.8 * width}
    unfinished = {i for i in touching if not is_finished(lines[i])}
    wrapped = width in _WRAP_COLUMNS and 2 * len(full & unfinished) > len(touching)
    sentence_case = wrapped or not lines[0][0].islower()

    def goes_on(i: int) -> bool:
        if _BULLET.match(lines[i + 1]):
            in_list = not lines[i][-1].isalpha() or _BULLET.match(lines[i])
            return wrapped and i in full and not in_list
        if wrapped and i in full:
            return True
        return i in unfinished and (lines[i][-1] == "," or (sentence_case and lines[i + 1][0].islower()))

    return set(filter(goes_on, touching))

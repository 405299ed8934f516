"""Finding paragraphs, whether blank lines or line ends part them, and whether or not lines are wrapped."""

import re
from collections.abc import Iterator
from itertools import pairwise

Span = tuple[int, int]

BULLET = r"(?:[-*•·▪◦‣–_]|\(?\d{1,2}[.)])[ \t]+"
CLOSERS = "\"'”’»«“)]*_"
ENDS = tuple(".!?…")

_LINE = re.compile(r"[^\s\ufeff][^\n\r\f\u2028\u2029]*")
_BLANK = re.compile(r"(?:(?:\r\n|\r(?!\n)|\n)[^\n\r]*){2}|\u2029")
_BULLET = re.compile(BULLET)
_WRAPPED_HYPHEN = re.compile(r"-(?<=[^\W_]-)[ \t]*(?:\r\n?|\n)[ \t]*(?!(?:and|or|to|und|oder)\s)(?=[^\W_])")
_WRAP_COLUMNS = range(25, 161)


def is_finished(text: str) -> bool:
    """Whether a text ends as a sentence does."""
    return text.rstrip(CLOSERS + " ").endswith(ENDS)


def squash(text: str) -> str:
    """A text on one line with single spaces. A word that was wrapped at its hyphen is whole again."""
    if text.isprintable() and "  " not in text:  # the only printable white space is the plain one
        return text.strip()
    if "\n" in text or "\r" in text:
        text = _WRAPPED_HYPHEN.sub("-", text)
    return " ".join(text.split())


def paragraphs(text: str) -> Iterator[Span]:
    """The span of each paragraph, without the white space around it."""
    found = list(_LINE.finditer(text))
    if not found:
        return
    lines = [match[0].rstrip() for match in found]
    touching = [i for i, (a, b) in enumerate(pairwise(found)) if not _BLANK.search(text, a.end(), b.start())]
    continued = _continued(lines, touching) if len(lines) > 1 else set()
    first = 0
    for i, line in enumerate(lines):
        if i not in continued:
            yield found[first].start(), found[i].start() + len(line)
            first = i + 1


def _continued(lines: list[str], touching: list[int]) -> set[int]:
    """The lines whose paragraph goes on in the next line. `touching` ones have no blank line below."""
    finished = list(map(is_finished, lines))
    wrapped = _wrapped(lines, touching, finished) if touching else set()
    if lines[0][0].islower() or not any(finished):
        return wrapped
    # A sentence that a short line or a page break interrupts.
    adjacent = set(touching)
    return wrapped | {
        i
        for i, (line, following) in enumerate(pairwise(lines))
        if not finished[i] and following[0].islower() and (i in adjacent or len(line) > 40)
    }


def _wrapped(lines: list[str], touching: list[int], finished: list[bool]) -> set[int]:
    """The lines that end only because the next word would not fit, if that is how most of them end."""
    # A high percentile, since a long address or a heading may overrun the margin.
    width = sorted(map(len, lines))[len(lines) * 19 // 20]
    if width not in _WRAP_COLUMNS:
        return set()
    needed = {i: len(lines[i]) + 1 + len(lines[i + 1].split(None, 1)[0]) for i in touching}
    if not any(finished):  # a list of items of like length looks much the same, so allow no slack
        return set(touching) if width > 50 and min(needed.values()) > width else set()
    full = {i for i in touching if needed[i] > 0.8 * width}
    if 2 * len(full) <= len(touching) or 3 * sum(not finished[i] for i in full) < len(touching):
        return set()
    # A dash or a number may start a line by chance, but not after a full stop or another item.
    return {
        i
        for i in full
        if not _BULLET.match(lines[i + 1]) or (lines[i][-1].isalpha() and not _BULLET.match(lines[i]))
    }

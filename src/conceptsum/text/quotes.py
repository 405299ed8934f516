"""Finding quotations, in any of the ways that their marks are typed."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from conceptsum.arrays import Bools, Ints, padded
from conceptsum.text.collection import Collection

# A single mark between letters, or before "90s" or "em", is an apostrophe.
_MARK = re.compile(r"""[`'‘’"“”„«»](?:(?<=`)`|(?<=')'(?!'))?""")
_ELISION = re.compile(r"\d\ds?\b|(?:em|tis|til|till|n|cause)\b")
_SINGLE = frozenset("`'‘’")
_BEFORE_OPENING = frozenset("([{—–-:\"“`'‘")


@dataclass(frozen=True)
class Quotes:
    """`inside` is for each token. `half` is for each sentence that holds only a part of a quotation."""

    inside: Bools
    half: Bools


def find_quotes(collection: Collection) -> Quotes:
    """Pair the quotation marks of each paragraph."""
    sentences = collection.sentences
    starts = sentences.start[sentences.opens_paragraph]
    ends = sentences.end[padded(sentences.opens_paragraph, True)[1:]]
    spans = np.array(list(_quotations(collection.text, starts, ends)), np.int64).reshape(-1, 2)

    def within(offsets: Ints) -> Bools:
        return spans[:, 0].searchsorted(offsets) > spans[:, 1].searchsorted(offsets, "right")

    return Quotes(within(collection.tokens.start), within(sentences.start) | within(sentences.end))


def _quotations(text: str, starts: Ints, ends: Ints) -> Iterator[tuple[int, int]]:
    """The outermost quotations. One that lacks a mark reaches just past that end of its paragraph."""
    for start, end in zip(starts.tolist(), ends.tolist(), strict=True):
        opened, single, free = -1, False, start - 1
        for mark in _MARK.finditer(text, start, end):
            opens = _opens(text, mark, start, opened >= 0)
            if opened >= 0:
                if opens is False and single == (mark[0] in _SINGLE):
                    yield opened, mark.end()
                    opened, free = -1, mark.end()
            elif opens:
                opened, single = mark.start(), mark[0] in _SINGLE
            elif mark[0] not in _SINGLE and text[mark.start() - 1] in ".,!?":
                yield free, mark.end()
                free = mark.end()
        if opened >= 0:
            yield opened, end + 1


def _opens(text: str, mark: re.Match[str], start: int, is_open: bool) -> bool | None:
    """Whether a mark opens or closes a quotation, or None for an apostrophe."""
    before = text[mark.start() - 1] if mark.start() > start else " "
    after = text[mark.end() : mark.end() + 1] or " "
    if mark[0] in _SINGLE and after.isalnum() and (before.isalnum() or _ELISION.match(text, mark.end())):
        return None
    if before.isspace():
        return not (is_open or mark[0] in _SINGLE) if not after.isalnum() and after in " .,\n\r\xa0" else True
    return before in _BEFORE_OPENING and after.isalnum()

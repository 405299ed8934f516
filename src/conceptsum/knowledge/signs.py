"""Signs that belong to a word. Tokens drop them, and yet "C++" is not "C", nor ".NET" a net."""

import re

from conceptsum.text.tokens import TOKEN, fold, words_of

# Not before a word in title case, where it is more often a misplaced full stop.
_DOT = re.compile(r"""\.(?<![^\s("“]\.)(?=[A-Z]{2}|[a-z]|Net\b)""")
_TAIL = re.compile(r"[+#](?<=[^\W\d_].)(?:\+|(?![^\W_]))")


def find_signs(text: str) -> dict[int, int]:
    """Where a token's start or end moves to with its sign."""
    moves = {dot.end(): dot.start() for dot in _DOT.finditer(text)} if "." in text else {}
    if "+" in text or "#" in text:
        moves.update(tail.span() for tail in _TAIL.finditer(text))
    return moves


def with_signs(start: int, end: int, moves: dict[int, int]) -> tuple[int, int]:
    """The offsets of a token with its signs."""
    return moves.get(start, start), moves.get(end, end)


def signed_words(text: str) -> list[str]:
    """The folded words of a text, with their signs."""
    if not (moves := find_signs(text)):
        return words_of(text)
    return [fold(text[slice(*with_signs(*token.span(), moves))]) for token in TOKEN.finditer(text)]

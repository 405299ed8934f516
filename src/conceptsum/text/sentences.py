"""Splitting a text into sentences."""

import re
from collections.abc import Iterator

from conceptsum.text.english import REPORTING
from conceptsum.text.language import Language
from conceptsum.text.paragraphs import BULLET, Span, is_finished, paragraphs

# A run of more words than this is no sentence, but a text without full stops.
LONGEST = 300
LONGEST_UNFINISHED = 60

_DASH = r"(?:--+|[_—–-])"
_AGENCY = r"\((?:AP|AFP|UPI|CNN|Reuters|Xinhua|Bloomberg|dpa|EFE)\)"
_PLACE = r"[A-Z][A-Z.'’-]{2,}(?:[\s/][A-Z][A-Za-z.'’-]+){0,3}(?:,\s+[A-Z][\w.\s]{1,24}){0,3}"
_PREFIX = re.compile(
    rf"""{BULLET}
    | (?: \d{{1,2}}:\d\d(?:\s?[ap]\.?m\.?)?(?:\s[A-Z]{{2,4}})?\s+{_DASH}             # 9:30 a.m. GMT --
        | (?:[A-Z][\w.,'’\s-]{{2,48}})?\([A-Za-z][\w\s./-]{{1,24}}\)\s*{_DASH}   # Oslo (Agency) --
        | (?:{_PLACE}\s*)?{_AGENCY}
        | {_PLACE}(?:\s+{_DASH}\s|\s*(?:--+|—))                                  # OSLO, Norway --
      )\s*(?=[A-Z0-9"“'‘`])""",
    re.VERBOSE,
)
_END = re.compile(
    r"""[.!?…](?:
        [.!?…]{0,7}(?:\[\d{1,3}\]|["'”’»«“)\]*]|\s(?:''|[»”](?=\s))){0,6}\s+(?=\S)
        | (?<=[a-z]{3}.)(?=[A-Z][a-z]+\ [a-z])    # typed in haste, with no space after it
    )""",
    re.VERBOSE,
)
_LAST_WORD = re.compile(r"[^\W_]*")  # matched against the text reversed
_NEXT_WORD = re.compile(r"""[\s"'`“‘„«»(\[¿¡*]{0,6}(\w{0,30})(\.?)(?:\s+(\w{1,12})(?=[.,]))?""")
_AFTER_INITIAL = frozenset("The It This That But In He She We They Then There".split())
_PIECE = re.compile(r"(?:\S+\s+){11,39}?\S*[,;:](?=\s)|(?:\S+\s+){0,24}\S+")

# These lead into what follows them, so they never end a sentence. spaCy's lists lack the later ones.
_LEADING = frozenset(
    "Mr Mrs Ms Dr Prof Sen Rep Gov Gen Rev Adm Messrs Mt vs cf "
    "Lt Col Sgt Maj Capt Cmdr Cpl Pvt Pfc Spc Brig Det Supt Insp Sens Reps Hon Fr Ft Pres Atty EE".split()
)
_TRAILING = frozenset("etc al Sr Ave Blvd Rd Dept Univ Assn approx ca env govt Tex Wyo Vt Ont Ph Esq".split())
_BEFORE_NUMBER = frozenset("no nos nr art fig figs eq vol pp sec ch chap ref tab est".split())
_DOTTED_ORDINALS = frozenset(["de", "da", "fi", "hu", "tr"])


def sentences(text: str, language: Language, prefixes: bool = False) -> Iterator[tuple[int, int, bool]]:
    """Each sentence's start and end, and whether it opens a paragraph.

    Datelines and list markers belong to no sentence; with `prefixes` they come as spans of their own.
    """
    for start, end in paragraphs(text):
        opens = True
        if prefix := _PREFIX.match(text, start, end):
            if prefixes:
                yield start, prefix.end(), True
            start = prefix.end()
        for span in _split(text, start, end, language):
            for first, last in (
                _pieces(text, *span) if span[1] - span[0] > 3 * LONGEST_UNFINISHED else (span,)
            ):
                yield first, last, opens
                opens = False


def _split(text: str, start: int, end: int, language: Language) -> Iterator[Span]:
    for mark in _END.finditer(text, start, end):
        if _ends_sentence(text, start, mark, language):
            yield start, mark.start() + len(mark[0].rstrip())
            start = mark.end()
    yield start, end


def _ends_sentence(text: str, start: int, mark: re.Match[str], language: Language) -> bool:
    before = text[max(start, mark.start() - 12) : mark.start()]
    last, following = _LAST_WORD.match(before[::-1]), _NEXT_WORD.match(text, mark.end())
    assert last and following  # both patterns match the empty string
    word, next_word, marks = last[0][::-1], following[1], mark[0].rstrip()
    if text[mark.end()] in ".,;:":
        return False
    if marks == "." and _is_abbreviation(word, next_word, language):
        if (
            word in _LEADING
            or before.endswith(("e.g", "i.e", " v"))
            or following[2]
            or not next_word.istitle()
        ):
            return False
        if len(word) == 1 and word.isupper() and not before.endswith("." + word):
            return next_word in _AFTER_INITIAL
        after_year = language.code == "ru" and before[: -len(word)].rstrip()[-1:].isdigit()
        return after_year or word == "etc" or next_word.lower() in language.stop_words
    if next_word.islower():  # a new sentence only where capitals are spared, or the text is tokenized
        plain = language.code == "en" and len(word) > 4 and word.islower() and marks == "."
        return len(marks) == 1 and (plain or text[start].islower() or before[-1:].isspace())
    is_speaker = len(marks) > 1 and marks[0] in "?!" and following[3] in REPORTING  # "Stop!" Ann said.
    return not is_speaker


def _is_abbreviation(word: str, next_word: str, language: Language) -> bool:
    if word.isdigit():
        return len(word) <= 2 and language.code in _DOTTED_ORDINALS
    return (
        len(word) == 1
        or word in language.abbreviations
        or word in _LEADING
        or word in _TRAILING
        or (next_word[:1].isdigit() and word.lower() in _BEFORE_NUMBER)
    )


def _pieces(text: str, start: int, end: int) -> list[Span]:
    """Cut an endless sentence into pieces that a summary can hold, at commas where there are any."""
    run = text[start:end]
    longest = LONGEST if is_finished(run) else LONGEST_UNFINISHED
    if len(run.split(None, longest)) <= longest:
        return [(start, end)]
    return [piece.span() for piece in _PIECE.finditer(text, start, end)]

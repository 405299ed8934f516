"""Telling prose from what surrounds it: headings, bylines, captions, notices and scraps."""

import re

import numpy as np

from conceptsum.arrays import Bools, padded, sums
from conceptsum.text.collection import Case, Collection
from conceptsum.text.english import any_of

LONGEST_HEADING = 24

_NAME = r"[A-Z][\w.'’-]*"
_BYLINE = (
    rf"(?:(?:Written|Posted|Story|Reporting|Edited|Photos?) by|By) {_NAME}(?: {_NAME}| and)+"
    r"(?:\W*$|[,|;]?(?: [A-Z\d|]\S*| for| in| and)+$"
    r"|,(?: \S+){0,3} (?i:editor|writer|reporter|correspondent)\W*$)"
)
_LETTER = (
    r"(?:From|To|Cc|Subject|Date|Sent|Tel|Phone|Fax):|On [^:]{5,80}(?::\d\d[^:]{0,80})? wrote:"
    r"|(?:Hi|Hello|Dear|(?:Best|Kind) regards|Regards|Sincerely|Cheers|Thanks)(?: \w+){0,2},$"
)
_LABEL = any_of(r"""
    (?:file\s)?photo(?:graph)?s? images? picture caption credit source video editors?\W?s?\snote eds updated
    read\s(?:more|also) published posted
""")
_SITE = any_of(rf"""
    {_LABEL}(?:\s(?:caption|credit|source))?\s?[:|] (?:image|media|photo)\s(?:caption|copyright)
    (?:figure|fig\.|table)\s\d+[.:] advertisement\W*$ page\s\d+(?:\sof\s\d+)?\W*$ scroll\sdown
    (?:click|tap)\s(?:here|to\s(?:accept|read|see)) (?:sign\sup|subscribe)\s(?:for|to|now|today|here)
    follow\s(?:us|@|\w+\son\s(?:twitter|facebook|instagram)) share\s(?:this|on)\b read\s(?:more|the\sfull)
    copyright\s(?:©|\(c\)|\d{{4}}) (?:last\s)?(?:updated|published)\s(?:on\s|at\s)?\d
""")
_OPENING = re.compile(rf"©|\W*(?:{_BYLINE}|{_LETTER}|(?i:{_SITE}))")
# Only sentences with one of these words are searched for the pattern below.
_CUES = frozenset(
    "cookies cookie newsletter reserved contributed editing javascript browser reached photo image picture "
    "credit getty click pictured mail email www http https".split()
)
_ANYWHERE = re.compile(
    any_of(r"""
    \b(?:we|(?:this|our)\s(?:web)?site)\s(?:and\sour\spartners\s)?uses?\scookies \bour\s(?:use\sof\s)?cookie
    \b(?:accept|allow|manage|reject)\s(?:all\s)?cookies\W*$ \byour\scookie\s \bour\s(?:\w+\s){0,2}newsletter
    all\srights\sreserved contributed\s(?:reporting|to\sthis\s(?:report|story|article)) ;\sediting\sby
    \benable\sjavascript your\sbrowser\s(?:does|is)\snot \b(?:can|may)\sbe\sreached\sat \bclick\shere
    \((?:ap\s|file\s)?(?:photo|image|picture|credit)\b[^)]{0,80}\)\W*$ [/(:]\s?getty\simages \(pictured\b
    ,\spictured(?:\s\w+)?, (?:e-?mail|visit|on\sthe\s(?:net|web)):?\s(?:\S+\s?@|https?:|www\.)
    """),
    re.IGNORECASE,
)
# Two wide gaps in a line make a row of a table.
_CELL_GAP = r"(?<=[^\s.!?])(?: {3,}|\t+)\S"
_LAID_OUT = re.compile(
    rf"^```\w*\r?\n(?:.*\n){{0,500}}?```|^(?>.*?{_CELL_GAP})(?>.*?{_CELL_GAP}).*", re.MULTILINE
)


def find_headings(collection: Collection) -> Bools:
    """Short paragraphs that do not end as the document's sentences do, and lines in capitals."""
    sentences, tokens = collection.sentences, collection.tokens
    alone = sentences.opens_paragraph & padded(sentences.opens_paragraph, True)[1:]
    unfinished = alone & ~sentences.is_finished & (sentences.length <= LONGEST_HEADING)
    capitals = (collection.per_sentence(tokens.case == Case.LOWER) == 0) & (
        collection.per_sentence(tokens.case == Case.UPPER) >= 2
    )
    odd = unfinished | capitals
    if not odd.any():
        return odd
    # In a list or a terse review such lines are the text itself.
    count = len(collection.documents)
    share = sums(sentences.document, sentences.length * odd, count) / np.maximum(
        sums(sentences.document, sentences.length, count), 1
    )
    return odd & (share[sentences.document] < 0.5)


def find_boilerplate(collection: Collection) -> Bools:
    """Bylines, captions, mail headers, table rows, and what a site says about itself."""
    texts = collection.sentences.texts
    found = np.array([bool(_OPENING.match(text)) or text.count(" | ") > 1 for text in texts])
    for sentence in collection.per_sentence(collection.is_word(_CUES)).nonzero()[0].tolist():
        found[sentence] |= _ANYWHERE.search(texts[sentence]) is not None
    return found | _is_laid_out(collection)


def _is_laid_out(collection: Collection) -> Bools:
    """Sentences of plain text that lie in a fenced listing, or start in a row of aligned columns."""
    text, starts = collection.text, collection.sentences.start
    found = np.zeros(len(starts), bool)
    if "```" in text or "   " in text or "\t" in text:
        for match in _LAID_OUT.finditer(text):
            found[slice(*starts.searchsorted(match.span()))] = True
    return found

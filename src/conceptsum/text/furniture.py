"""Telling prose from what surrounds it: headings, bylines, captions, notices and scraps."""

import re

import numpy as np

from conceptsum.arrays import Bools, sums
from conceptsum.text.collection import Case, Collection

LONGEST_HEADING = 24

_OPENING = re.compile(
    r"""\W*(?:
        (?:(?:Written|Posted|Story|Reporting|Edited|Photos?)\ by|By)\ [A-Z][\w.'’-]*(?:\ (?:[A-Z][\w.'’-]*|and))+
            (?:\W*$|[,|;]?(?:\ (?:[A-Z\d|]\S*|for|in|and))+$|,(?:\ \S+){0,3}\ (?i:editor|writer|reporter|correspondent)\W*$)
      | (?:From|To|Cc|Subject|Date|Sent|Tel|Phone|Fax):
      | (?:Hi|Hello|Dear|(?:Best|Kind)\ regards|Regards|Sincerely|Cheers|Thanks)(?:\ \w+){0,2},$
      | (?i:(?:file\ )?(?:photo(?:graph)?s?|images?|picture|caption|credit|source|video|editors?\W?s?\ note|eds
            |read\ more|read\ also|updated|published|posted)(?:\ (?:caption|credit|source))?\ ?[:|])
      | (?i:(?:image|media|photo)\ (?:caption|copyright)|(?:figure|fig\.|table)\ \d+[.:]|advertisement\W*$
            |page\ \d+(?:\ of\ \d+)?\W*$)
      | (?i:(?:click|tap)\ (?:here|to\ (?:accept|read|see))|(?:sign\ up|subscribe)\ (?:for|to|now|today|here)
            |follow\ (?:us|@|\w+\ on\ (?:twitter|facebook|instagram))|share\ (?:this|on)\b|scroll\ down
            |read\ (?:more|the\ full)|copyright\ (?:©|\(c\)|\d{4})|(?:last\ )?(?:updated|published)\ (?:on\ |at\ )?\d)
    )""",
    re.VERBOSE,
)
# Only sentences with one of these words are searched for the pattern below.
_CUES = frozenset(
    "cookies cookie newsletter reserved contributed editing javascript browser reached photo image picture credit "
    "getty click pictured mail email www http https".split()
)
_ANYWHERE = re.compile(
    r"""\b(?:we|(?:this|our)\ (?:web)?site)\ (?:and\ our\ partners\ )?uses?\ cookies|\bour\ (?:use\ of\ )?cookie
    |\b(?:accept|allow|manage|reject)\ (?:all\ )?cookies\W*$|\byour\ cookie\ |\bour\ (?:\w+\ ){0,2}newsletter
    |all\ rights\ reserved|contributed\ (?:reporting|to\ this\ (?:report|story|article))|;\ editing\ by
    |\benable\ javascript|your\ browser\ (?:does\ not|is\ not)|\b(?:can|may)\ be\ reached\ at
    |\((?:ap\ )?(?:photo|image|picture|credit)\b[^)]{0,80}\)\W*$|[/(:]\ ?getty\ images|\bclick\ here
    |,\ pictured(?:\ \w+)?,|\(pictured\b|(?:e-?mail|visit|on\ the\ (?:net|web)):?\ (?:\S+\ ?@|https?:|www\.)""",
    re.VERBOSE | re.IGNORECASE,
)


def find_headings(collection: Collection) -> Bools:
    """Short paragraphs that do not end as the document's sentences do, and lines in capitals."""
    sentences, tokens = collection.sentences, collection.tokens
    alone = sentences.opens_paragraph & np.append(sentences.opens_paragraph[1:], True)
    unfinished = alone & ~sentences.is_finished & (sentences.length <= LONGEST_HEADING)
    capitals = (collection.per_sentence(tokens.case == Case.LOWER) == 0) & (
        collection.per_sentence(tokens.case == Case.UPPER) >= 2
    )
    odd = unfinished | capitals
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
    return found

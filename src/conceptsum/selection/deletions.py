"""The stretches of an English sentence that can go without breaking it or changing what it claims."""

import re
from collections.abc import Iterator

from conceptsum.text.english import REPORTING, WEEKDAYS, any_of
from conceptsum.text.paragraphs import Span

# A stretch that holds any of these stays.
_NEGATIONS = any_of(r"""
    not no never none nor neither nobody nothing nowhere without cannot hardly barely scarcely rarely seldom
    non\w* den(?:y|ie[sd]|ying) refus\w+ fail\w* lack\w* unable false\w* \w+n['’]t
""")
_HEDGES = any_of(r"""
    may might could would should can must perhaps maybe possibl\w+ probabl\w+ (?:un)?likely apparent\w*
    alleg\w+ reported\w* suspect\w* suppos\w+ purport\w+ presum\w+ seem\w* appear\w* believ\w+ thought
    think\w* estimat\w+ expect\w* rumou?r\w* accus\w+ about around approx\w* rough\w* nearly almost some\w*
    often usually generally typically mostly largely partly potential\w* unclear unconfirmed unverified
    uncertain arguably suggest\w* so-called least only just tentativ\w+ preliminary provisional\w* theory
""")
_CONDITIONS = any_of(r"""
    if unless until provided providing assuming except\w* exclud\w+ whether when\w* once pending depend\w*
    subject condition\w* contingent case event long\s+as otherwise although though despite but barring
""")
_NUMBERS = any_of(r"""
    \w*\d\w* zero one two three four five six seven eight nine ten eleven twelve \w+teen(?:th)? percent
    (?:twen|thir|for|fif|six|seven|eigh|nine)t(?:y|ieth|ies) (?:hundred|thousand|[mb]illion|trillion|dozen)s?
    half quarters? twice double\w* triple\w* first second third fourth fifth sixth seventh eighth ninth tenth
""")
_ATTRIBUTIONS = any_of(
    " ".join(sorted(REPORTING))
    + r"""
    announc\w+ cit(?:e[sd]?|ing) confirm\w* declar\w+ describ\w+ call(?:s|ed|ing) testi\w+ admit\w* telling
    acknowledg\w+ contend\w* assert\w* maintain\w* predict\w* spok\w+ speaking found show(?:s|ed|ing) per via
    sources? et\s+al statement interview report\w* stud(?:y|ies) survey view opinion claiming arguing warning
    adding noting stating insisting blam\w+ seen consider\w* regard\w* critics
"""
)
_PROTECTED = re.compile(
    rf"""\b(?:{_NEGATIONS}|{_HEDGES}|{_CONDITIONS}|{_NUMBERS}|{_ATTRIBUTIONS})\b|["“”`]|'{{2}}""",
    re.IGNORECASE,
)
_ATTRIBUTES = re.compile(rf"\b{_ATTRIBUTIONS}\b", re.IGNORECASE)
# Under these words, when something happens is part of the claim.
_TIME_MATTERS = re.compile(
    rf"\b(?:{_NEGATIONS}|will|shall|must|should|may|can|due|scheduled|set|deadline|opens?|closes?|only|if|unless)\b"
)

_DAY = any_of(" ".join(sorted(WEEKDAYS)).title())
_DAYS = re.compile(_DAY)
# A phrase of time is needed after these words.
_HOLDS_TIME = re.compile(
    any_of(r"""
    is was be are were been since until till by from to of for before after next every each through the a an
    that than and or between in as at with last this previous following on early late earlier later Black Good
    Bloody Easter Super Palm Ash Cyber (?:day|week|month|year|hour|minute|second|moment|decade)s? shortly soon
    just even right long immediately came comes? named look\w* went go\w* sought occurred happened place began
    """)
)
_AFTER_DAY = any_of(
    "that to in at as after when with for by from the a an he she it they was were had on [a-z]+ed"
)
# A clause between commas goes only if a verb follows: otherwise the second comma may be part of a list.
_VERB = any_of(
    "is was are were has have had will would could can [a-z]+ed said says took made won left began"
)
# A last clause ends at the full stop, or where the source is named.
_SOURCE = r",\s+(?:according\s+to\s[^,]{2,80}|[^,]{2,80}\s(?:said|says?|reported)(?:\s[^,]{2,30})?)"
_LAST = rf"(?=(?:{_SOURCE})?\.$)"
_CLAUSE = r"\s[^,;:()_—–]{2,250}"

# These two go only before a name, so that the sentence still starts with a capital.
_CONNECTIVE = re.compile(
    r"(?:(?:And|But),?|(?:Also|Meanwhile|Moreover|Furthermore|Separately|Indeed|However|In\s+(?:addition|fact)),)"
    r"\s+(?=[A-Z])"
)
_SCENE = re.compile(rf"^(?:During|Amid|Following|After|In\s+an?){_CLAUSE}(?<=\s)[a-z]+,\s+(?=[A-Z]\w+\s)")
_WEEKDAY = re.compile(
    rf"\b(?P<before>\w+)(?P<cut>\s+(?:(?:on|late|early|earlier)\s+){{0,2}}{_DAY}"
    rf"(?:\s+(?:morning|afternoon|evening|night))?)(?=\s+{_AFTER_DAY}\s|,\s+[a-z]|\.$)"
)
_CIRCUMSTANCE = re.compile(rf"\b(?P<before>\w+)(?P<cut>\s+(?:after|amid|during){_CLAUSE}){_LAST}")
_FILLER = re.compile(
    r"\s(?<=[a-z]\s)(?<!\bbut\s)(?<!\bnot\s)(?<!n['’]t\s)\s*(?:(?:also|currently|actually|basically)(?=\s+[a-z])"
    r"|(?<=\bsaid\s)that(?=\s+(?:the|he|she|they|it|his|her|its)\b)|in\s+order(?=\s+to\s)|a\s+total\s+of(?=\s+\d))"
)
_ASIDE = re.compile(r"\s+\([^()]{2,200}\)(?=[\s.,;:])|\s+(--|[_—–])\s[^.;_—–]{2,200}?\s\1(?=\s)")
_TAIL = re.compile(
    r"(?:,\s+(?:including|such\s+as|especially|particularly|after|amid|(?!\w*thing)[a-z]{3,}ing)"
    rf"|\s+(?:--|[_—–])\s+(?:an?|the|and)){_CLAUSE}{_LAST}"
)
_RELATIVE = re.compile(rf",\s+(?:which|who|whose|where){_CLAUSE}(?:,(?=\s+{_VERB}\b)|{_LAST})")
_APPOSITIVE = re.compile(rf"(?<=[a-z]),\s+(?:an?|the){_CLAUSE},(?=\s+{_VERB}\b)")


def deletions(sentence: str) -> Iterator[Span]:
    """The spans that can be deleted, each on its own. They may overlap."""
    if opening := _CONNECTIVE.match(sentence):
        yield opening.span()
    yield from (span for span in _candidates(sentence) if not _PROTECTED.search(sentence, *span))


def _candidates(sentence: str) -> Iterator[Span]:
    for pattern in (_FILLER, _ASIDE):
        yield from (match.span() for match in pattern.finditer(sentence))
    for match in _TAIL.finditer(sentence):
        if match[0][0] != "," or "," not in sentence[max(match.start() - 30, 0) : match.start()]:  # no list
            yield match.span()
    if len(_DAYS.findall(sentence)) <= 1 and not _TIME_MATTERS.search(sentence):
        for pattern in (_WEEKDAY, _CIRCUMSTANCE):
            if (time := pattern.search(sentence)) and not _HOLDS_TIME.fullmatch(time["before"]):
                yield time.span("cut")
        if scene := _SCENE.match(sentence):
            yield scene.span()
    # Who a speaker is, is part of the attribution.
    for pattern in (_RELATIVE, _APPOSITIVE):
        for match in pattern.finditer(sentence):
            stop = match.end() + 20 * match[0].endswith(",")
            if not _ATTRIBUTES.search(sentence, max(match.start() - 50, 0), stop):
                yield match.span()

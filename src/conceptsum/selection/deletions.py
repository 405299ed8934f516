"""The stretches of an English sentence that can go without breaking it or changing what it claims."""

import re
from collections.abc import Iterator

from conceptsum.text.english import REPORTING, WEEKDAYS
from conceptsum.text.paragraphs import Span

_NEGATIONS = r"""not|no|never|none|nor|neither|nobody|nothing|nowhere|without|cannot|hardly|barely|scarcely|rarely
    |seldom|non\w*|den(?:y|ie[sd]|ying)|refus\w+|fail\w*|lack\w*|unable|false\w*|\w+n['’]t"""
_HEDGES = r"""may|might|could|would|should|can|must|perhaps|maybe|possibl\w+|probabl\w+|(?:un)?likely|apparent\w*
    |alleg\w+|reported\w*|suspect\w*|suppos\w+|purport\w+|presum\w+|seem\w*|appear\w*|believ\w+|thought|think\w*
    |estimat\w+|expect\w*|rumou?r\w*|accus\w+|about|around|approx\w*|rough\w*|nearly|almost|some\w*|often|usually
    |generally|typically|mostly|largely|partly|potential\w*|unclear|unconfirmed|unverified|uncertain|arguably
    |suggest\w*|so-called|least|only|just|tentativ\w+|preliminary|provisional\w*"""
_CONDITIONS = r"""if|unless|until|provided|providing|assuming|except\w*|exclud\w+|whether|when\w*|once|pending
    |depend\w*|subject|condition\w*|contingent|case|long\s+as|otherwise|although|though|despite|but"""
_NUMBERS = r"""\w*\d\w*|zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen(?:th)?
    |(?:twen|thir|for|fif|six|seven|eigh|nine)t(?:y|ieth|ies)|(?:hundred|thousand|[mb]illion|trillion|dozen|score)s?
    |half|quarters?|twice|double\w*|triple\w*|first|second|third|fourth|fifth|sixth|seventh|eighth|ninth|tenth|percent"""
_SPEAKING = (
    "|".join(sorted(REPORTING))
    + r"""|announc\w+|cit(?:e[sd]?|ing)|confirm\w*|declar\w+|describ\w+|call(?:s|ed)
    |testif\w+|admit\w*|acknowledg\w+|contend\w*|assert\w*|maintain\w*|predict\w*|spok\w+|speaking|found|show(?:s|ed)"""
)
_PROTECTED = re.compile(
    rf"""\b(?:{_NEGATIONS}|{_HEDGES}|{_CONDITIONS}|{_NUMBERS}|{_SPEAKING}|per|sources?|via|et\s+al)\b|["“”`]|''""",
    re.IGNORECASE | re.VERBOSE,
)
_ATTRIBUTES = re.compile(rf"\b(?:{_SPEAKING})\b", re.IGNORECASE | re.VERBOSE)
_DAY = "(?:" + "|".join(sorted(day.title() for day in WEEKDAYS)) + ")"
_DAYS = re.compile(_DAY)
_AHEAD = re.compile(
    r"\b(?:will|shall|due|scheduled|set|deadline|opens?|closes?|not|no|never|only|if|unless)\b|n['’]t"
)
_HOLDS_DAY = (
    "is|was|be|are|were|been|since|until|till|by|from|to|of|for|before|after|next|every|each|through|the|a|an|that"
    "|than|and|or|between|in|as|at|with|last|this|previous|following|on|early|late|earlier|later|Black|Good"
    "|Bloody|Easter|Super|Palm|Ash|Cyber"
)

_CONNECTIVE = re.compile(
    r"(?:And|Also|Meanwhile|Moreover|Furthermore|Separately|Indeed|In\s+addition|In\s+fact|Of\s+course|However|But)"
    r"(?:,|(?<=And)|(?<=But))\s+(?=[A-Z])"
)
_AFTER_DAY = "that|to|in|at|as|after|when|with|for|by|from|the|a|an|he|she|it|they|his|her|its|was|were|had|on|[a-z]+ed"
_WEEKDAY = re.compile(
    rf"""(?P<before>\w+)(?P<cut>\s+(?:(?:on|late|early|earlier)\s+){{0,2}}{_DAY}
    (?:\s+(?:morning|afternoon|evening|night))?)(?=\s+(?:{_AFTER_DAY})\s|,\s+[a-z]|\.\s*$)""",
    re.VERBOSE,
)
_FILLER = re.compile(
    r"(?<=[a-z])(?<!\bbut)(?<!\bnot)(?<!n['’]t)(?:\s+(?:also|currently|actually|basically|already)(?=\s+[a-z])"
    r"|(?:(?<=\bsaid)|(?<=\bsays)|(?<=day))\s+that(?=\s+(?:the|he|she|they|it|his|her|its)\b)"
    r"|\s+in\s+order(?=\s+to\s)|\s+a\s+total\s+of(?=\s+\d))"
)
_ASIDE = re.compile(r"\s+\([^()]{2,200}\)(?=[\s.,;:])|\s+(--|[_—–])\s[^.;_—–]{2,200}?\s\1(?=\s)")
# A phrase that sets the scene, where a name follows and so the sentence still starts with a capital.
_SCENE = re.compile(
    rf"^(?:In|At|During|After|Amid|On|With|Following)\s[^,;:()]{{2,120}}(?:(?<=\b[a-z]{{3}})|(?<=[a-z]{{4}})),\s+(?=[A-Z]\w+\s)"
)
# A clause between commas goes only if a verb follows: otherwise the second comma may be part of a list.
_VERB = r"(?:is|was|are|were|has|have|had|will|would|could|can|[a-z]+ed|said|says|took|made|won|left|began|became)\b"
# A last clause ends at the full stop, or where the source is named.
_LAST = r"(?=\.$|,\s+(?:according\s+to\s[^,]{2,80}|[^,]{2,80}\s(?:said|says?|reported)(?:\s[^,]{2,30})?)\.$)"
_RELATIVE = re.compile(rf",\s+(?:which|who|whose|where)\s[^,;:()]{{2,250}}(?:,(?=\s+{_VERB})|{_LAST})")
_APPOSITIVE = re.compile(rf"(?<=[a-z]),\s+(?:an?|the)\s[^,;:()]{{2,120}},(?=\s+{_VERB})")
_TAIL = re.compile(
    r"(?:,\s+(?:including|such\s+as|especially|particularly|after|amid|(?!\w*thing|during)[a-z]{3,}ing)"
    rf"|\s+(?:--|[_—–])\s+(?:an?|the|and))\s[^,;:()_—–]{{2,250}}{_LAST}"
)


def deletions(sentence: str) -> Iterator[Span]:
    """The spans that can be deleted, each on its own. They may overlap."""
    if opening := _CONNECTIVE.match(sentence):
        yield opening.span()
    yield from (span for span in _candidates(sentence) if not _PROTECTED.search(sentence, *span))


def _candidates(sentence: str) -> Iterator[Span]:
    # A day matters in a plan or a comparison, and hardly at all in a report of what happened.
    if len(_DAYS.findall(sentence)) == 1 and not _AHEAD.search(sentence):
        day = _WEEKDAY.search(sentence)
        if day and not re.fullmatch(_HOLDS_DAY, day["before"]):
            yield day.span("cut")
    for pattern in (_FILLER, _ASIDE, _TAIL, _SCENE):
        yield from (match.span() for match in pattern.finditer(sentence))
    # Who a speaker is, is part of the attribution.
    for pattern in (_RELATIVE, _APPOSITIVE):
        for match in pattern.finditer(sentence):
            stop = match.end() + 20 * match[0].endswith(",")
            if not _ATTRIBUTES.search(sentence, max(match.start() - 50, 0), stop):
                yield match.span()

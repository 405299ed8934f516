"""What a concept's title and first paragraph say about its kind and its other names."""

import re
import unicodedata

from conceptsum.knowledge.codes import COMMON_NOUN, NEWS_SOURCE, PERSON, PLACE, WORK, bare_title

_LIFE = re.compile(
    r"[(;,] ?(?:born|b\.|née|\*|geboren|née? le|род\.) "
    r"|\([^()]*\d{3,4}[^()]*[–—-][^()]*\d{4}[^()]*\),? (?:was|war|fue|est|était|also|known|better)\b(?! the)"
    r"|^[^.]{0,120}\b(?:is|was) an? [^.]{0,50}\b(?:politician|actor|actress|singer|footballer|player|writer|"
    r"author|musician|journalist|businessman|businesswoman|poet|composer|painter|scientist)\b(?! [a-z]+ing)"
)
_PRONOUN = re.compile(r"\. (?:He|She|His) ")
_WORKS = "film|album|song|single|novel|book|series|sitcom|game|play|musical|episode|EP|poem|opera"
_WORK_TITLE = re.compile(rf"\b(?:{_WORKS})\)$")
_WORK_TEXT = re.compile(
    rf"\b(?:is|was) (?:an?|the) (?:(?!of |in |who |and )\S+ ){{0,6}}(?:{_WORKS})\b(?! \w+[eo]r\b)"
)
_NEWS = re.compile(
    r"\b(?:is|was) (?:an?|the) (?:(?!of |in |who )\S+ ){0,8}"
    r"(?:newspaper|daily|news (?:agency|network|channel|organi[sz]ation|website|division|magazine)|"
    r"broadcaster|(?:television|radio) (?:network|channel))\b"
)
_NEWS_TITLE = re.compile(r"(?: News| News Agency| Times| Post| Herald| Tribune|-Presse|Reuters)$")
_PLACE = re.compile(
    r"\b(?:is|was|are) (?:an?|the|(?:\w+ ){0,2}one of the) "
    r"(?:(?!of |in |who |based )\S+ ){0,7}"
    r"(?:country|state|nation|republic|kingdom|monarchy|city|town|village|capital|municipality|county|"
    r"province|region|district|borough|territory|islands?|continents?)"
    r"(?: (?:and|in|of|on|at|with|that|which|whose|[a-z]+(?:ed|ing|ly))\b|[,.])"
)
_TOWN = re.compile(r"([^,\d]+), (?!Jr|Sr|Inc|Ltd|\w+ of |Prince|Duke|Lord|Baron)[A-Z][\w. ]+")
_OPENING = 250  # characters that hold a paragraph's definition


def traits_of(title: str, paragraph: str) -> int:
    """The traits that show in the text. The way that links spell the concept can overrule COMMON_NOUN."""
    name, opening = bare_title(title), paragraph[:_OPENING]
    words = name.split() or [name]
    if _WORK_TITLE.search(title):
        return WORK
    if len(words) > 1 and name[1:].islower() and words[-1].isalpha():
        return COMMON_NOUN
    if name[1:].islower() and f" {name.lower()}" in paragraph:
        return COMMON_NOUN
    named_like_one = 1 < len(words) < 6 and not any(map(str.isdigit, name)) and words[0] != "The"
    if named_like_one and (_LIFE.search(opening) or _PRONOUN.search(paragraph)):
        return PERSON
    if town_of(title) or _PLACE.search(paragraph[: 2 * _OPENING]):
        return PLACE
    if _NEWS.search(opening) or _NEWS_TITLE.search(name):
        return NEWS_SOURCE
    return WORK if _WORK_TEXT.search(opening) else 0


def town_of(title: str) -> str | None:
    """The name before the comma of a title such as "Salem, Oregon"."""
    match = _TOWN.fullmatch(title) if "," in title else None
    return match[1] if match and not match[1].startswith(("University", "The ")) else None


def unaccented(name: str) -> str:
    """A name without its accents."""
    return "".join(
        letter for letter in unicodedata.normalize("NFD", name) if not unicodedata.combining(letter)
    )


def plural(noun: str) -> str:
    """The regular English plural."""
    if re.search("[^aeiou]y$", noun):
        return noun[:-1] + "ies"
    return noun + ("es" if re.search("(?:[sxz]|[cs]h|[dnt]o)$", noun) else "s")

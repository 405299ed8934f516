"""What the store wants of a page's wikitext: its first paragraph, its links, and what kind of page it is."""

import re

from conceptsum.store.markup import COMMENT, plain, without_blocks, without_markup
from conceptsum.store.page import Link, Page, Site

MAX_PARAGRAPH = 2000

_UNLINKED = re.compile(rf"{COMMENT}|<nowiki>(?s:.*?)(?:</nowiki>|\Z)")
# Nine links in ten need no cleaning. The first group of each pair takes those, and the second the rest.
_WORD = r"[^\[\]|{}<>\s:#_&%ß\u200e]++"
_LINK = re.compile(
    rf"\[\[(?:({_WORD}(?: {_WORD})*+)|(?!Category:|File:|Image:)([^\[\]|{{}}<>\n]++))"
    r"(?:\|(?:([^\[\]'&<{|\n]++)|([^\[\]]*+)))?\]\]([a-zß-öø-ÿа-џ]*+)"
)
_REDIRECT = re.compile(
    r"\s*#(?:redirect|weiterleitung|redirection|redirecci[oó]n|перенаправление|перенапр|rinvia"
    r"|redirecionamento|doorverwijzing)\s*:?\s*\[\[([^\[\]|]+)",
    re.IGNORECASE,
)
_DISAMBIGUATION = re.compile(
    r"\{\{\s*+(?i:(?:[\w-]++ ){0,3}disambig(?:uation)?(?:[ -]cleanup)?|disamb|dab|tla-?disambig"
    r"|(?:geo|hn|road|school|hospital|math|number)(?:dis|dab)(?:-cleanup)?|[2-5](?:cc|la|lc)(?:disambig)?"
    r"|begriffsklärung|homonymie"
    r"|desambiguación|неоднозначность|многозначность|disambigua|desambiguação|dp|dpintro|пояснение|förgrening"
    r"|flertydig|täsmennyssivu|egyért|dezambiguizare|anlam ayrımı|desambiguació)\s*+[|}]"
)
_DISAMBIGUATION_TITLES = (
    "(disambiguation)",
    "(Begriffsklärung)",
    "(homonymie)",
    "(desambiguación)",
    "(значения)",
)
_REFERS_TO = re.compile(r"\b(?:may|can|could|might)(?: also)? (?:refer to|mean|stand for)[^.:]{0,40}:?$")

_HEADING = re.compile(r"\n=")
# Running text: lines that are not lists, headings, indented notes or the remains of a box.
_PROSE = re.compile(r"^[ \t]*+[^\s*#:;=|!{}].*+(?:\n[ \t]*+[^\s*#:;=|!{}].*+)*+", re.MULTILINE)
_NOTES = re.compile(r"^[ \t]*+(?:''(?!')(?:(?!'').)*+''\.?|-{4,}|__[A-Z]+__)[ \t]*+$", re.MULTILINE)
_HATNOTE = re.compile(
    r"\(?(?:For (?:other|the|alternat)|This (?:article|page) |See also|Alternate (?:use|meaning))"
)
# What dropped pronunciations and notes leave behind: "( ; born 1950)", "()" or " ,".
_HOLES = re.compile(
    r" ?\([ ,;:]*+\)|(?<=\()[ ,;:]++| ?[,;:][ ,;:]{0,9}+(?=\))| (?=[,;.](?: |$)|\))|[,;] ?(?=[,;])"
)
# And what led up to them: "(pronounced )", "(named , plural", "(French: ;".
_LEAD_IN = re.compile(
    r"(?:(?<=\()|(?<=[,;] ))(?:(?:[\w/]++ )?[\w/]++:|pronounced|named|occasionally|locally|also|or) (?=[,;)])"
)
_LETTER = re.compile(r"[^\W\d_]")


def links(wikitext: str, site: Site) -> list[Link]:
    """The links to articles, with their anchors as a reader sees them."""
    found = []
    capitalises = site.capitalises
    for simple, odd, anchor, marked_up, trail in _LINK.findall(_UNLINKED.sub("", wikitext)):
        if simple:
            target = simple[0].upper() + simple[1:] if capitalises else simple
        elif not (target := site.target(odd)):
            continue
        if marked_up:
            anchor = without_markup(marked_up, site)
        found.append((target, (anchor.strip() or simple or plain(odd).lstrip(":")) + trail))
    return found


def _shortened(paragraph: str) -> str:
    if len(paragraph) <= MAX_PARAGRAPH:
        return paragraph
    end = paragraph.rfind(". ", 0, MAX_PARAGRAPH) + 1
    return paragraph[: end or MAX_PARAGRAPH]


def _paragraph_in(wikitext: str, site: Site) -> str:
    """The first running text that reads as a sentence, or else the first of any kind."""
    fragment = ""
    for block in _PROSE.finditer(_NOTES.sub("", without_blocks(wikitext, site))):
        text = _HOLES.sub("", _LEAD_IN.sub("", plain(block[0]))).lstrip(" ,;:")
        if not _LETTER.search(text) or ("'''" not in block[0] and _HATNOTE.match(text)):
            continue
        if text.count(" ") >= 3 and ("." in text or "'''" in block[0] or text.endswith(":")):
            return _shortened(text)
        fragment = fragment or _shortened(text)
    return fragment


def first_paragraph(wikitext: str, site: Site) -> str:
    """The opening paragraph as plain text, or "" if the page has no running text."""
    heading = _HEADING.search(wikitext)
    if not heading:
        return _paragraph_in(wikitext, site)
    return _paragraph_in(wikitext[: heading.start()], site) or _paragraph_in(wikitext, site)


def _is_disambiguation(title: str, wikitext: str, paragraph: str) -> bool:
    return bool(
        title.endswith(_DISAMBIGUATION_TITLES)
        or (len(paragraph) < 200 and _REFERS_TO.search(paragraph))
        or "__DISAMBIG__" in wikitext
        or (_DISAMBIGUATION.search(wikitext) and _DISAMBIGUATION.search(_UNLINKED.sub("", wikitext)))
    )


def parse_page(title: str, wikitext: str, site: Site) -> Page:
    """Read a page's wikitext. The caller fills in the ids and dates that it knows."""
    if redirect := _REDIRECT.match(wikitext):
        return Page(title, redirect=site.target(redirect[1]))
    paragraph = first_paragraph(wikitext, site)
    return Page(
        title,
        disambiguation=_is_disambiguation(title, wikitext, paragraph),
        paragraph="" if paragraph == title else paragraph,
        links=links(wikitext, site),
        wikitext=wikitext,
    )

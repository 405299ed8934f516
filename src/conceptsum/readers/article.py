"""Finding the article in a web page.

Resiliparse judges which paragraphs are content. Their text comes from the page itself, since a page must read
exactly as a plain copy does. (trafilatura judges about as well, but importing it opens a socket.)
"""

import re
from collections import Counter

from lxml import etree, html
from resiliparse.extract.html2text import extract_plain_text

from conceptsum.document import Document
from conceptsum.errors import InputError
from conceptsum.readers.dates import iso_date
from conceptsum.readers.markup import HEADINGS, Block, Element, blocks_of, parse
from conceptsum.text.paragraphs import is_finished

MAX_ELEMENTS = 500_000
# Both were chosen on 442 saved pages of trafilatura's evaluation set, by the F1 of its marked passages.
BODY_SHARE = 0.9  # of the content, which the element around the article holds
SECTION = 500  # characters of content, from which all the running text beside it is kept

_DATES = (
    "//meta[@property='article:published_time' or @itemprop='datePublished']/@content",
    "//meta[@name='date' or @name='DC.date' or @name='dcterms.date' or @name='pubdate']/@content",
    "//article//time/@datetime",
)
_LINKED_DATA_DATE = re.compile(r'"datePublished"\s*:\s*"([^"]+)"')
_FURNITURE = re.compile(
    r"\b(?:cookies?|consent|nav|navbar|menu|breadcrumbs?|sidebar|footer|comments?|related|share|newsletter"
    r"|promo|advert|ads?|caption)\b",
    re.IGNORECASE,
)
_IS_THE_ARTICLE = etree.XPath("self::article and .//h1 and not(../article[2])")
_RUNNING_TEXT = frozenset({"p", "li", "ul", "ol", "blockquote"})
_NOT_A_LETTER = re.compile(r"[\W_]+")


def read_article(page: str, name: str) -> Document:
    root = parse(page, name)
    if root.xpath("count(//*)") > MAX_ELEMENTS:
        raise InputError(f"{name} has more than the limit of {MAX_ELEMENTS:,} elements; split it into parts")
    if root.xpath("head/meta[@name='generator' and @content='conceptsum']"):
        raise InputError(f"{name} is a summary that conceptsum wrote")
    blocks = _article(root, blocks_of(root))
    if not blocks:
        raise InputError(
            f"{name} has no prose outside menus, tables and code; "
            "if scripts write its text, save it from a browser as a complete page"
        )
    titles = [block.text for block in blocks[:1] if block.element.tag == "h1"]
    titles += root.xpath("//meta[@property='og:title']/@content") + root.xpath("//head/title/text()")
    dates = [value for path in _DATES for value in root.xpath(path)] + _LINKED_DATA_DATE.findall(page)
    return Document(
        "\n\n".join(block.text for block in blocks),
        title=next(filter(None, (" ".join(title.split()) for title in titles)), None),
        date=next(filter(None, (iso_date(str(value).strip()) for value in dates)), None),
        source=name,
    )


def _article(root: Element, blocks: list[Block]) -> list[Block]:
    blocks = _without_furniture(blocks)
    prose = [block for block in blocks if block.element.tag not in HEADINGS]
    # Paragraphs that all lie side by side leave nothing to choose between.
    if len({block.element.getparent() for block in prose}) <= 1:
        return blocks
    content = _content(root, prose)
    if not content:
        return blocks
    homes: Counter[Element] = Counter()
    for block in content:
        homes[block.element.getparent()] += len(block.text)
    largest = homes.most_common(1)[0][0]
    # Short paragraphs, lists and quotations in the midst of the article may not have been judged content.
    sections = {largest, *(home for home, size in homes.items() if size > SECTION)}
    inside, chosen = set(_body(largest, homes).iter()), set(content)
    places = [
        place
        for place, block in enumerate(blocks)
        if block.element in inside and (block in chosen or _section_of(block.element) in sections)
    ]
    # Labels and buttons gather before the first sentence and after the last.
    firm = [place for place in places if _is_firm(blocks[place], sections)]
    return _with_headings(blocks, [place for place in places if firm[0] <= place <= firm[-1]])


def _content(root: Element, prose: list[Block]) -> list[Block]:
    page = html.tostring(root, encoding="unicode")
    text = extract_plain_text(page, main_content=True, list_bullets=False, alt_texts=False, comments=False)
    known = _line_ends(text)
    return [block for block in prose if block.element is not root and known & _line_ends(block.text)]


def _line_ends(text: str) -> set[str]:
    """The first and the last letters of each line, by which two renderings of it are matched."""
    lines = filter(None, (_NOT_A_LETTER.sub("", line) for line in text.split("\n")))
    return {end for line in lines for end in (line[:40], line[-40:])}


def _body(largest: Element, homes: Counter[Element]) -> Element:
    """The innermost element around `largest` that holds nearly all the content, or that is marked as such."""
    held: Counter[Element] = Counter()
    for home, size in homes.items():
        for element in (home, *home.iterancestors()):
            held[element] += size
    enough = BODY_SHARE * homes.total()
    return next(
        element
        for element in (largest, *largest.iterancestors())
        if held[element] >= enough or _IS_THE_ARTICLE(element)
    )


def _is_firm(block: Block, sections: set[Element]) -> bool:
    in_section = block.element.getparent() in sections or _section_of(block.element) in sections
    return in_section or (len(block.text) > 30 and is_finished(block.text))


def _section_of(element: Element) -> Element | None:
    """The container of a paragraph, a list item or a quotation."""
    if element.tag not in _RUNNING_TEXT:
        return None
    return next((outer for outer in element.iterancestors() if outer.tag not in _RUNNING_TEXT), None)


def _without_furniture(blocks: list[Block]) -> list[Block]:
    """Drop what the page's own class names call a menu, a cookie notice and so on.

    The wrapper of a whole page can have such a name too ("has-sidebar"), so only the smaller part may go.
    """
    labels: dict[Element | None, tuple[Element, ...]] = {None: ()}

    def labelled(element: Element) -> tuple[Element, ...]:
        path = []
        while element not in labels:
            path.append(element)
            element = element.getparent()
        for inner in reversed(path):
            # The id of a section or a heading repeats its title, such as "related-work".
            own_id = "" if inner.tag == "section" or inner.tag in HEADINGS else inner.get("id", "")
            names = f"{inner.get('class', '')} {own_id}".replace("_", "-")
            named = inner.tag not in ("html", "body", "main", "article") and _FURNITURE.search(names)
            labels[inner] = labels[element] + ((inner,) if named else ())
            element = inner
        return labels[element]

    sizes: Counter[Element] = Counter()
    for block in blocks:
        for element in labelled(block.element):
            sizes[element] += len(block.text)
    total = sum(len(block.text) for block in blocks)
    return [block for block in blocks if all(4 * sizes[part] > total for part in labelled(block.element))]


def _with_headings(blocks: list[Block], places: list[int]) -> list[Block]:
    """The blocks at `places`, the headings right above any of them, and the title."""
    kept = set(places)
    for place in range(places[-1] - 1, -1, -1):
        if blocks[place].element.tag in HEADINGS and place + 1 in kept:
            kept.add(place)
    longest = max(places, key=lambda place: len(blocks[place].text))
    opening = next(place for place in places if len(blocks[place].text) > 80 or place == longest)
    titles = [place for place in range(opening) if blocks[place].element.tag == "h1"]
    first = titles[-1] if titles else 0
    return [blocks[place] for place in sorted(kept.union(titles[-1:])) if place >= first]

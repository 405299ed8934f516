"""Finding the article in a web page.

trafilatura judges which paragraphs are the article. Their text comes from the page itself, since trafilatura
may drop, repeat or run together parts of it, and a page must read exactly as a plain copy does.
"""

import re
import warnings
from collections import Counter
from copy import deepcopy

from conceptsum.document import Document
from conceptsum.errors import InputError
from conceptsum.readers.dates import iso_date
from conceptsum.readers.markup import HEADINGS, Block, Element, blocks_of, parse

MAX_ELEMENTS = 500_000
SHORT_PAGE = 1500  # characters of prose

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
_RUNNING_TEXT = frozenset({"p", "li", "ul", "ol", "blockquote"})
_NOT_A_LETTER = re.compile(r"[\W_]+")


def read_article(page: str, name: str) -> Document:
    root = parse(page, name)
    if root.xpath("count(//*)") > MAX_ELEMENTS:
        raise InputError(f"{name} has more than the limit of {MAX_ELEMENTS:,} elements; split it into parts")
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
    short = sum(len(block.text) for block in prose) < SHORT_PAGE
    lines = [_letters(line) for line in _main_text(root, short).split("\n")]
    whole_lines, letters = set(lines), "".join(lines)
    homes: Counter[Element] = Counter()
    chosen = set()
    for block in prose:
        key = _letters(block.text)
        if key in whole_lines or (len(key) > 30 and key[:60] in letters):
            chosen.add(block)
            homes[block.element.getparent()] += len(key)
    if not homes:
        return blocks
    # trafilatura passes over short paragraphs, lists and quotations in the midst of what it keeps.
    largest = max(homes.values())
    sections = {home for home, size in homes.items() if size == largest or size > 500}
    places = [
        place
        for place, block in enumerate(blocks)
        if block in chosen or _section_of(block.element) in sections
    ]
    return _with_headings(blocks, places)


def _section_of(element: Element) -> Element | None:
    """The container of a paragraph, a list item or a quotation."""
    if element.tag not in _RUNNING_TEXT:
        return None
    return next((outer for outer in element.iterancestors() if outer.tag not in _RUNNING_TEXT), None)


def _main_text(root: Element, short: bool) -> str:
    with warnings.catch_warnings():
        # Its downloader, which is never used here, may warn of a missing proxy library.
        warnings.filterwarnings("ignore", module="urllib3")
        import trafilatura

    options = trafilatura.settings.Extractor(fast=True, comments=False)
    if short:
        options.min_extracted_size = 1  # or it takes the whole page in place of an article of one paragraph
    return trafilatura.extract(deepcopy(root), options=options) or ""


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


def _letters(text: str) -> str:
    return _NOT_A_LETTER.sub("", text)

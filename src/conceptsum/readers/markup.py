"""The paragraphs of an HTML tree. Saved pages, rendered Markdown and cells with markup all come here."""

import re
from dataclasses import dataclass
from typing import TypeAlias

from lxml import etree, html

from conceptsum.errors import InputError
from conceptsum.text.paragraphs import is_finished

Element: TypeAlias = html.HtmlElement

HEADINGS = frozenset({"h1", "h2", "h3", "h4", "h5", "h6"})
_BLOCKS = HEADINGS | {
    "html", "body", "main", "article", "section", "header", "div", "center", "p", "blockquote", "ul", "ol",
    "li", "dl", "dt", "dd", "table", "tr", "td", "th", "form", "details", "summary", "hr", "pre", "figure",
}  # fmt: skip
_NOT_PROSE = frozenset({
    "head", "title", "script", "style", "noscript", "template", "svg", "iframe", "object", "video", "audio",
    "canvas", "nav", "menu", "aside", "footer", "address", "dialog", "button", "select", "textarea", "label",
    "pre", "figcaption", "caption", "rt", "annotation", "del", "s", "strike",
})  # fmt: skip
_NOT_PROSE_ROLES = frozenset({
    "navigation", "menu", "menubar", "banner", "contentinfo", "complementary", "search", "dialog",
    "alertdialog", "table", "grid", "doc-noteref", "doc-endnotes", "doc-toc",
})  # fmt: skip
_NOT_PROSE_CLASSES = frozenset({
    "sr-only", "visually-hidden", "headerlink", "mw-editsection", "footnotes", "sdfootnote",
    "MsoFootnoteText",
})  # fmt: skip
_HOLDS_ARTICLE = etree.XPath("boolean(.//main) or (.//h1 and .//p[3])")
_IS_LINK = etree.XPath("a or parent::a[starts-with(@href, '#')]")
_UNSEEN = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)
_NOTE_MARK = re.compile(r"\[[^\]]{1,30}\]")
_BREAK = "\x00"  # stands for <br>; the parser lets no such character through
_PARAGRAPH_BREAK = re.compile(r"\x00\s*\x00")


@dataclass(frozen=True)
class Block:
    """A paragraph or a heading, and the element that holds it."""

    text: str
    element: Element


def parse(text: str, name: str) -> Element:
    # The text is decoded already, whatever it declares. Pages saved as one file hold huge attributes.
    parser = html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    # The parser would throw away what follows a premature end tag, which browsers show.
    text = re.sub(r"(?i)</(?:body|html)\s*>|\x00", "", text)
    root = etree.fromstring(text.encode(errors="replace"), parser)
    if any("depth" in error.message for error in parser.error_log.filter_from_fatals()):
        raise InputError(f"{name} is nested deeper than the limit of 2,048 elements")
    return html.Element("html") if root is None else root


def blocks_of(root: Element) -> list[Block]:
    """The visible text in reading order, less code, tables, captions and menus."""
    blocks: list[Block] = []
    holders = [root]
    pieces: list[tuple[str, bool]] = []  # text, and whether it is in a link
    links = 0
    walk = etree.iterwalk(root, events=("start", "end"))
    for event, element in walk:
        opening = event == "start"
        if element.tag in _BLOCKS:
            blocks += _finish(pieces, holders[-1])
            pieces = []
            if opening:
                holders.append(element)
            else:
                holders.pop()
        if element.tag == "a" and element.get("href"):
            links += 1 if opening else -1
        if opening and element is not root and _is_not_prose(element):
            walk.skip_subtree()
        elif opening and element.tag == "br":
            pieces.append((_BREAK, False))
        elif text := element.text if opening else element.tail:
            pieces.append((text, links > 0))
    return blocks


def _finish(pieces: list[tuple[str, bool]], holder: Element) -> list[Block]:
    text = "".join(piece for piece, _ in pieces).replace("\u00ad", "")  # soft hyphens only offer a break
    if not text or text.isspace():
        return []
    linked = sum(len(piece.strip()) for piece, in_link in pieces if in_link)
    if linked and holder.tag not in HEADINGS:
        unlinked = sum(sum(map(str.isalpha, piece)) for piece, in_link in pieces if not in_link)
        if not unlinked or (linked > 2 * unlinked and not is_finished(text.rstrip())):
            return []  # a menu, a table of contents or a "read more"
    paragraphs = (
        "\n".join(" ".join(line.split()) for line in paragraph.split(_BREAK)).strip()
        for paragraph in _PARAGRAPH_BREAK.split(text)
    )
    return [Block(paragraph, holder) for paragraph in paragraphs if paragraph]


def _is_not_prose(element: Element) -> bool:
    if element.tag in _NOT_PROSE or element.get("role") in _NOT_PROSE_ROLES:
        # A menu whose end tag is missing swallows the article.
        return not (len(element) and _HOLDS_ARTICLE(element))
    if element.tag == "table" and _holds_data(element):
        return True
    if element.tag == "sup" and (_IS_LINK(element) or _NOTE_MARK.fullmatch(element.text_content())):
        return True
    if element.tag == "code" and _is_listing(element):
        return True
    attributes = element.attrib
    return bool(attributes) and (
        ("hidden" in attributes and attributes["hidden"] != "until-found")
        or not _NOT_PROSE_CLASSES.isdisjoint(attributes.get("class", "").split())
        or (element.tag != "body" and _UNSEEN.search(attributes.get("style", "")) is not None)
    )


def _is_listing(code: Element) -> bool:
    """Whether code stands as a block of its own, and not as a word in a sentence."""
    parent = code.getparent()
    alone = code.getprevious() is None and code.getnext() is None
    return parent.tag in _BLOCKS and alone and not f"{parent.text or ''}{code.tail or ''}".strip()


def _holds_data(table: Element) -> bool:
    """Old pages and newsletters are laid out in tables, and their cells hold the article."""
    if table.get("role") == "presentation":
        return False
    if table.xpath("caption | thead | tr/th | tbody/tr/th"):
        return True
    cells = table.xpath("tr/td | tbody/tr/td")
    return len(cells) > 1 and not any(
        cell.xpath("boolean(.//table | .//h1 | .//h2 | .//p[2] | .//br[4]) or string-length() > 1000")
        for cell in cells
    )

"""A wiki and its pages, as every source hands them to the store."""

import html
import re
from dataclasses import dataclass, field
from urllib.parse import unquote

# Every wiki knows the canonical namespaces, whatever its own are called. The rest lead to sister projects.
_PREFIXES = frozenset({
    "media", "special", "talk", "user", "user talk", "project", "wikipedia", "wikipedia talk", "wp", "file",
    "image", "mediawiki", "template", "template talk", "help", "category", "portal", "draft", "module",
    "commons", "meta", "wiktionary", "wikt", "wikibooks", "wikidata", "wikinews", "wikiquote", "wikisource",
    "wikispecies", "species", "wikiversity", "wikivoyage", "simple", "doi", "w", "s", "m", "q", "b", "n",
    "bild", "imagem", "afbeelding", "изображение", "картинка",
})  # fmt: skip
_LANGUAGE_PREFIX = re.compile(r"[a-z]{2,3}(?:-[a-z]+)*|[a-z]")

Link = tuple[str, str]
"""The title that a link points to, and its anchor text."""


@dataclass(frozen=True)
class Site:
    """A wiki. `url` is the address of a page less its title; `namespaces` holds lower-case names.

    A dump need not say which wiki it is from, so `url` and `language` may be empty.
    """

    url: str = ""
    language: str = ""
    namespaces: frozenset[str] = frozenset()
    capitalises: bool = True

    def title(self, written: str) -> str:
        """A title as the wiki spells it."""
        title = " ".join(written.replace("_", " ").split())
        first = title[:1].upper()
        return first + title[1:] if self.capitalises and len(first) == 1 else title

    def is_article(self, title: str) -> bool:
        """False for a title in another namespace or on another wiki."""
        prefix, colon, _ = title.partition(":")
        if not colon:
            return True
        name = prefix.replace("_", " ").strip().lower()
        return not (name in _PREFIXES or name in self.namespaces or _LANGUAGE_PREFIX.fullmatch(prefix))

    def target(self, written: str) -> str:
        """The article that a link's target names, or "" if it names none."""
        name = html.unescape(unquote(written)).partition("#")[0].replace("\u200e", "").strip().lstrip(":")
        return self.title(name) if self.is_article(name) else ""


@dataclass(slots=True)
class Page:
    """An article, a disambiguation page or a redirect.

    `links` are in the order of the page, repeats included. `timestamp` is the revision's, in ISO 8601.
    `redirect` is "" for a redirect that leads out of the articles, and None for any other page.
    `sha1` is the hexadecimal digest of the wikitext, as the API gives it.
    """

    title: str
    page_id: int | None = None
    revision: int | None = None
    timestamp: str | None = None
    redirect: str | None = None
    disambiguation: bool = False
    paragraph: str = ""
    links: list[Link] = field(default_factory=list)
    comment: str = ""
    wikidata: str | None = None
    sha1: str | None = None
    wikitext: str = field(default="", repr=False)

"""What we ask of a MediaWiki: batches through the Action API, single pages and search by wikipedia-api."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from typing import TypeVar

import wikipediaapi

from conceptsum.errors import NetworkError
from conceptsum.store.live.transport import Reply, Transport
from conceptsum.store.page import Site
from conceptsum.store.wikitext import MAX_PARAGRAPH

Item = TypeVar("Item")

BATCH = 50  # titles a request: the API's limit for clients that are not bots
MOST_CONTINUATIONS = 200  # 100,000 redirects to one batch of pages; a wiki that goes on is broken

# A "|" would be read as two titles. MediaWiki allows none of the others in a title.
_NEVER_IN_TITLES = re.compile(r"[|<>\[\]{}\x00-\x1f\x7f\ud800-\udfff\ufffd-\uffff]")


@dataclass(frozen=True)
class About:
    """What a wiki says of itself. `identity` stays the same when the wiki moves to another address."""

    identity: str
    site: Site
    has_extracts: bool


@dataclass
class Article:
    """A page of the main namespace. `text` is its wikitext, if that was asked for."""

    title: str
    page_id: int
    revision: int
    timestamp: str | None
    sha1: str | None
    text: str | None
    disambiguation: bool
    wikidata: str | None
    aliases: list[str]


@dataclass
class Answer:
    """Where each title that was asked for leads: to an article, or to None if the wiki has none for it.

    `dead_ends` are the titles that the wiki has as redirects, but which lead to no article.
    """

    articles: dict[str, Article | None] = field(default_factory=dict)
    redirects: dict[str, str] = field(default_factory=dict)
    dead_ends: set[str] = field(default_factory=set)

    def found(self) -> list[Article]:
        """The distinct articles."""
        return list({article.title: article for article in self.articles.values() if article}.values())


def as_title(phrase: str) -> str | None:
    """A phrase as the API should be given it, or None if no page can have such a title."""
    title = " ".join(unicodedata.normalize("NFC", phrase).partition("#")[0].split())
    return title if title and not _NEVER_IN_TITLES.search(title) and len(title.encode()) <= 255 else None


def batches(items: Sequence[Item]) -> Iterator[Sequence[Item]]:
    """Cut titles or ids into requests."""
    return (items[start : start + BATCH] for start in range(0, len(items), BATCH))


class Wiki:
    """One MediaWiki. A page counts as absent only when a complete reply says so."""

    def __init__(self, transport: Transport) -> None:
        self.transport = transport

    @cached_property
    def _library(self) -> wikipediaapi.Wikipedia:
        # Retries are the transport's business: wikipedia-api would obey any Retry-After, however long.
        return wikipediaapi.Wikipedia(self.transport.user_agent, transport=self.transport, max_retries=0)

    def about(self) -> About:
        with self._reading():
            query = self.query(meta="siteinfo", siprop="general|namespaces|namespacealiases|extensions")
            general = query["general"]
            server = general["server"]
            if server.startswith("//"):
                server = f"{self.transport.url.scheme}:{server}"
            spaces = [*query["namespaces"].values(), *query.get("namespacealiases", [])]
            names = [space.get(key, "") for space in spaces for key in ("*", "canonical")]
            site = Site(
                url=server + general["articlepath"].partition("$1")[0],
                language=general["lang"].partition("-")[0],
                namespaces=frozenset(name.lower() for name in names if name),
                capitalises=general["case"] == "first-letter",
            )
            has_extracts = any(item.get("name") == "TextExtracts" for item in query.get("extensions", []))
            return About(f"{general['sitename']} ({general['wikiid']})", site, has_extracts)

    def look_up(self, titles: Sequence[str], *, text: bool = False, aliases: bool = False) -> Answer:
        """Follow up to BATCH titles to their articles. `aliases` lists every redirect to each article."""
        answer = Answer(dict.fromkeys(titles))
        sent = {title: clean for title in titles if (clean := as_title(title))}
        if not sent:
            return answer
        with self._reading():
            # Sorted, so that a request says nothing of the order of phrases in a document.
            names = "|".join(sorted(set(sent.values())))
            query = self.query(titles=names, redirects="1", converttitles="1", **_wanted(text, aliases))
            articles = {title: _article(page, text) for title, page in query["pages"].items()}
            articles.update((item["title"], None) for item in query.get("interwiki", []))
            redirects = {item["from"]: item["to"] for item in query.get("redirects", [])}
            spellings = [*query.get("normalized", []), *query.get("converted", [])]
            steps = {item["from"]: item["to"] for item in spellings} | redirects
            for title, name in sent.items():
                path = [name]
                while path[-1] in steps and path.count(path[-1]) == 1:
                    path.append(steps[path[-1]])
                # Redirects that go round in a circle lead to no page.
                if path[-1] not in steps and (article := articles[path[-1]]):
                    answer.articles[title] = article
                    answer.redirects.update((step, article.title) for step in path if step in redirects)
                elif title in redirects:
                    answer.dead_ends.add(title)
        return answer

    def titles_of(self, page_ids: Sequence[int]) -> dict[int, str | None]:
        """What up to BATCH pages are called now. None for one that was deleted or is no longer an article."""
        with self._reading():
            pages = self.query(pageids="|".join(map(str, page_ids)))["pages"].values()
            titles = {p["pageid"]: None if "missing" in p or p["ns"] != 0 else p["title"] for p in pages}
            return {page_id: titles[page_id] for page_id in page_ids}

    def fate(self, title: str) -> tuple[str, str | None] | None:
        """What the log last says of a title: ("delete", None), ("move", its new title), or nothing."""
        with self._reading():
            reply = self.transport.ask({"list": "logevents", "letitle": title, "leprop": "type|details"})
            for event in reply["query"]["logevents"]:
                if event.get("type") == "move":
                    return "move", event.get("params", {}).get("target_title")
                if event.get("type") == "delete" and event.get("action") == "delete":
                    return "delete", None
        return None

    def paragraph(self, title: str) -> str:
        """One page's first paragraph as the wiki renders it, with templates filled in. Needs TextExtracts."""
        with self._reading():
            lead = self._library.extracts(self._library.page(title), exintro=1)
            return " ".join(lead.partition("\n")[0].split())[:MAX_PARAGRAPH]

    def search(self, phrase: str, limit: int = 3) -> list[str]:
        """The titles that the wiki's own search finds for a phrase, best first."""
        with self._reading():
            return list(self._library.search(phrase, limit=limit).pages)

    def query(self, **parameters: str) -> Reply:
        """The `query` object of a reply, joined with all its continuations. Its pages are keyed by title."""
        whole: Reply = {"pages": {}}
        position = {"continue": ""}
        with self._reading():
            for _ in range(MOST_CONTINUATIONS):
                reply = self.transport.ask(parameters | position)
                part = reply["query"]
                pages = part.pop("pages", [])
                # MediaWiki sends a list instead where it takes small page ids for a sequence.
                for page in pages.values() if isinstance(pages, dict) else pages:
                    _join(whole["pages"].setdefault(page.get("title", page.get("pageid")), {}), page)
                _join(whole, part)
                if "continue" not in reply:
                    return whole
                previous, position = position, {key: str(value) for key, value in reply["continue"].items()}
                if position == previous:
                    break
        raise NetworkError(f"the reply of {self.transport.name} never ends")

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except (LookupError, TypeError, AttributeError, ValueError) as error:
            raise NetworkError(f"the reply of {self.transport.name} lacks what was asked for") from error


def _wanted(text: bool, aliases: bool) -> dict[str, str]:
    wanted = {"prop": "revisions|pageprops", "rvprop": "ids|sha1", "ppprop": "disambiguation|wikibase_item"}
    if text:
        wanted |= {"rvprop": "ids|sha1|timestamp|content", "rvslots": "main"}
    if aliases:
        wanted |= {"prop": wanted["prop"] + "|redirects", "rdprop": "title", "rdnamespace": "0"}
        wanted["rdlimit"] = "max"
    return wanted


def _join(whole: Reply, part: Reply) -> None:
    for key, value in part.items():
        if isinstance(value, list):
            whole.setdefault(key, []).extend(value)
        else:
            whole[key] = value


def _article(page: Reply, with_text: bool) -> Article | None:
    if "missing" in page or "invalid" in page or page["ns"] != 0:
        return None
    revision = page["revisions"][0]
    content = revision.get("slots", {}).get("main", revision)  # slots came with MediaWiki 1.32
    is_wikitext = with_text and content["contentmodel"] == "wikitext"
    properties = page.get("pageprops") or {}
    return Article(
        title=page["title"],
        page_id=int(page["pageid"]),
        revision=int(revision["revid"]),
        timestamp=revision.get("timestamp"),
        sha1=revision.get("sha1"),
        text=content["*"] if is_wikitext else "" if with_text else None,
        disambiguation="disambiguation" in properties,
        wikidata=properties.get("wikibase_item"),
        aliases=[redirect["title"] for redirect in page.get("redirects", [])],
    )

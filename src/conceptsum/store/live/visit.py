"""One piece of work between a store and its wiki."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from types import TracebackType
from typing import Self
from urllib.parse import urlsplit

from conceptsum.errors import StoreError
from conceptsum.store import write
from conceptsum.store.base import KnowledgeBase
from conceptsum.store.file import peek
from conceptsum.store.live import address, cache
from conceptsum.store.live.cache import Held
from conceptsum.store.live.client import About, Article, Wiki
from conceptsum.store.live.report import Report
from conceptsum.store.live.transport import UNATTENDED, NotAnApiError, Patience, Transport
from conceptsum.store.page import Page
from conceptsum.store.wikitext import parse_page


@dataclass
class Changes:
    """What one transaction writes. `redirects` maps a title to its target."""

    pages: list[Page] = field(default_factory=list)
    redirects: Mapping[str, str] = field(default_factory=dict)
    deleted: list[str] = field(default_factory=list)
    confirmed: list[str] = field(default_factory=list)
    missing: list[str] = field(default_factory=list)


class Visit:
    """Opens no connection and needs no contact until `wiki` or `about` is first used."""

    def __init__(
        self,
        kb: KnowledgeBase,
        wiki: str | None,
        contact: str | None,
        language: str | None,
        patience: Patience = UNATTENDED,
    ) -> None:
        self.kb = kb
        self.language = kb.language_of(language)
        self.report = Report()
        state = peek(kb.file(self.language))
        self._settings = state.settings if state else {}
        # A default store's file is named for its language, so only a named one can take the wiki's.
        self._takes_wikis_language = bool(kb.path and not language and "language" not in self._settings)
        named = wiki or os.environ.get("CONCEPTSUM_WIKI")
        self._endpoints = address.endpoints(named) if named else []
        self._contact = contact
        self._patience = patience
        self._transports: list[Transport] = []
        self._saved: set[str] = set()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, trace: TracebackType | None) -> None:
        self.report.requests = sum(transport.requests for transport in self._transports)
        for transport in self._transports:
            transport.close()

    @property
    def wiki(self) -> Wiki:
        return self._connection[0]

    @property
    def about(self) -> About:
        return self._connection[1]

    @cached_property
    def _connection(self) -> tuple[Wiki, About]:
        """The wiki is found, and found to be the store's, before it is told of any title."""
        user_agent = address.user_agent(self._contact)
        endpoints = self._endpoints or [address.home_of(self._settings, self.language)]
        *others, last = sorted(endpoints, key=lambda url: address.public(url) != self._settings.get("wiki"))
        for url in others:
            try:
                return self._connect(url, user_agent)
            except NotAnApiError:
                continue
        return self._connect(last, user_agent)

    def _connect(self, url: str, user_agent: str) -> tuple[Wiki, About]:
        self._transports.append(Transport(url, user_agent, self._patience))
        wiki = Wiki(self._transports[-1])
        about = wiki.about()
        self._check_language(about, wiki.transport.name)
        self._claim(address.public(url), about)
        return wiki, about

    def _check_language(self, about: About, host: str) -> None:
        spoken = about.site.language
        if self._takes_wikis_language:
            self.language = spoken
        # An edition's code need not be its language's, and many a team's wiki is left set to English.
        agrees = (
            host == f"{self.language}.wikipedia.org" if host.endswith(".wikipedia.org") else spoken == "en"
        )
        if spoken != self.language and not agrees:
            raise address.SettingError(
                f"the wiki at {host} is in {spoken}, not {self.language}; pass --language {spoken}"
            )

    def _claim(self, url: str, about: About) -> None:
        with self.kb.writing(self.language) as connection:
            known = write.settings(connection)
            if known.get("wiki", url) != url and known.get("identity") != about.identity:
                raise StoreError(
                    f"this store's wiki is {known['wiki']}, and {url} is another; name a store with --kb"
                )
            # The same wiki at a new address, or a mirror of an imported dump, need not have the store's URL.
            site = replace(about.site, language=self.language, url="" if "url" in known else about.site.url)
            write.claim(connection, site)
            imported, live = (urlsplit(base).netloc for base in (known.get("url", ""), about.site.url))
            if "wiki" not in known and imported and imported != live:
                self.report.notices.append(
                    f"taking {live} for a mirror of {imported}, where the dump came from"
                )
            if "stamp.api" in known and known.get("url.api") != about.site.url:
                write.set_stamp(connection, "api")
            write.set_settings(connection, wiki=url, identity=about.identity, **{"url.api": about.site.url})

    def settled_language(self) -> str:
        """The language of the work. For a new store that may take a request."""
        return self.about.site.language if self._takes_wikis_language else self.language

    def allow(self, requests: int) -> None:
        """Limit the whole visit to so many requests, retries aside."""
        transport = self.wiki.transport
        transport.allowance = requests - len(self._transports)

    def held(self, titles: Iterable[str]) -> dict[str, Held]:
        """The store's rows for these titles."""
        with self.kb.reading(self.language) as connection:
            return cache.held(connection, titles)

    def page(self, article: Article) -> Page:
        """An article as the store keeps it."""
        page = parse_page(article.title, article.text or "", self.about.site)
        return replace(
            page,
            redirect=None,
            disambiguation=page.disambiguation or article.disambiguation,
            page_id=article.page_id,
            revision=article.revision,
            timestamp=article.timestamp,
            sha1=article.sha1,
            wikidata=article.wikidata,
            wikitext="",
        )

    def rendered(self, page: Page, *, always: bool = False) -> Page:
        """Have the wiki render a paragraph that lies in templates, where wikitext does not show it."""
        if page.disambiguation or not self.about.has_extracts or (page.paragraph and not always):
            return page
        return replace(page, paragraph=self.wiki.paragraph(page.title) or page.paragraph)

    def changes(self, articles: Iterable[Article], redirects: Mapping[str, str]) -> Changes:
        """What the store lacks of some articles, fetched with their text, and of redirects to them."""
        by_title = {article.title: article for article in articles}
        rows = self.held([*by_title, *redirects])
        same = [title for title in by_title if title in rows and rows[title].is_copy_of(by_title[title])]
        in_place = {title for title in redirects if title in rows and rows[title].target == redirects[title]}
        return Changes(
            pages=[self.page(article) for title, article in by_title.items() if title not in same],
            redirects={title: target for title, target in redirects.items() if title not in in_place},
            confirmed=[*same, *in_place],
        )

    def save(self, changes: Changes) -> None:
        """Write all of the changes or none, and add the pages among them to the report."""
        redirects = [Page(title, redirect=target) for title, target in changes.redirects.items()]
        with self.kb.writing(self.language) as connection:
            before = cache.held(connection, [page.title for page in changes.pages])
            write.remove(connection, changes.deleted)
            write.put_pages(connection, [*redirects, *changes.pages], self.about.site)
            write.confirm(connection, changes.confirmed)
            cache.remember(connection, "missing", changes.missing)
        for title in (page.title for page in changes.pages if page.title not in self._saved):
            known = title in before and before[title].is_page
            (self.report.updated if known else self.report.added).append(title)
            self._saved.add(title)
        self.report.deleted += changes.deleted

    def finish(self) -> Report:
        """Derive the index now, so that the next summary need not."""
        self.kb.knowledge(self.language)
        return self.report

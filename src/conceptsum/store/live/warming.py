"""Fetching what some documents need."""

import math
from collections import Counter, deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from conceptsum.document import Document
from conceptsum.errors import InputError, NetworkError, OptionError, StoreError
from conceptsum.linking.lookup import wanted
from conceptsum.progress import Progress, silent
from conceptsum.readers import Inputs, gather
from conceptsum.store.base import KnowledgeBase
from conceptsum.store.live import cache
from conceptsum.store.live.address import SettingError
from conceptsum.store.live.client import BATCH
from conceptsum.store.live.phrases import Context, to_ask
from conceptsum.store.live.report import Report
from conceptsum.store.live.transport import INTERACTIVE, AllowanceError
from conceptsum.store.live.visit import Changes, Visit
from conceptsum.store.page import Link, Page, Site
from conceptsum.text.collection import Collection
from conceptsum.text.detect import check_language
from conceptsum.text.language import get_language

REQUESTS_FOR_TEN_DOCUMENTS = 40


def warm(
    kb: KnowledgeBase,
    documents: Inputs,
    wiki: str | None,
    contact: str | None,
    language: str | None,
    max_requests: int | None,
    progress: Progress,
) -> Report:
    """Fetch the concepts of those documents that have not been warmed lately.

    Giving `max_requests` goes on with documents that an earlier limit left unfinished.
    """
    if max_requests is not None and max_requests < 2:
        raise OptionError(f"--max-requests must be 2 or more, not {max_requests}")
    read, notices = gather(documents, language=kb.language_of(language))
    if not any(document.text.strip() for document in read):
        raise InputError("the input has no text")
    with Visit(kb, wiki, contact, language) as visit:
        visit.report.notices += notices
        spoken = get_language(visit.settled_language())
        if cold := read if max_requests else _cold(visit, read):
            collection = Collection.of(cold, spoken)
            visit.report.notices += check_language(collection)
            _warm(visit, collection, max_requests, progress)
    return visit.finish()


def warm_for_summary(
    kb: KnowledgeBase,
    collection: Collection,
    wiki: str | None = None,
    contact: str | None = None,
    progress: Progress = silent,
) -> list[str]:
    """Warm the store for `online=True`, and return notices. No trouble with the wiki stops a summary."""
    with Visit(kb, wiki, contact, collection.language.code, INTERACTIVE) as visit:
        if cold := _cold(visit, collection.documents):
            if len(cold) < len(collection.documents):
                collection = Collection.of(cold, collection.language)
            try:
                _warm(visit, collection, None, progress)
            except (NetworkError, SettingError, StoreError) as error:
                return [f"going on from the cache, without the wiki: {error}"]
    return visit.report.notices


def _cold(visit: Visit, documents: Sequence[Document]) -> list[Document]:
    with visit.kb.reading(visit.language) as connection:
        warmed = cache.remembered(connection, "warmed", (document.text for document in documents))
    return [document for document in documents if document.text not in warmed]


def _warm(visit: Visit, collection: Collection, max_requests: int | None, progress: Progress) -> None:
    needs = wanted(collection, visit.kb.knowledge(visit.language))
    queue = _Queue(visit)
    queue.extend(to_ask(needs, collection))
    if queue.titles:
        limit = max_requests or REQUESTS_FOR_TEN_DOCUMENTS * math.ceil(len(collection.documents) / 10)
        visit.allow(limit)
        try:
            _Warming(visit, queue, set(needs.names), Context(collection), progress).run()
        except AllowanceError:
            visit.report.notices.append(
                f"stopped at {limit:,} requests, with the least important phrases not looked up; "
                "`conceptsum kb warm --max-requests N` goes on"
            )
        with visit.kb.writing(visit.language) as connection:
            cache.remember(connection, "warmed", (document.text for document in collection.documents))


class _Queue:
    """The titles still to be asked for: each once, and none that the store can answer for."""

    def __init__(self, visit: Visit) -> None:
        self._visit = visit
        self._seen: set[str] = set()
        self.titles: deque[str] = deque()

    def extend(self, phrases: Iterable[str], urgent: bool = False) -> None:
        spellings: dict[str, str] = {}
        for phrase in phrases:
            spellings.setdefault(Site().title(phrase), phrase)
        new = {title: phrase for title, phrase in spellings.items() if title not in self._seen}
        self._seen.update(new)
        with self._visit.kb.reading(self._visit.language) as connection:
            missing = cache.remembered(connection, "missing", new)
            answered = missing | cache.described(connection, new)
        unanswered = [phrase for title, phrase in new.items() if title not in answered]
        if urgent:
            self.titles.extendleft(reversed(unanswered))
        else:
            self.titles.extend(unanswered)

    def batch(self) -> list[str]:
        return [self.titles.popleft() for _ in range(min(BATCH, len(self.titles)))]


@dataclass
class _Warming:
    """Works through the queue, and through what the fetched pages add to it."""

    visit: Visit
    queue: _Queue
    names: set[str]
    context: Context
    progress: Progress
    asked: int = 0
    missing: set[str] = field(default_factory=set)
    anchors: Counter[Link] = field(default_factory=Counter)
    blank: list[Page] = field(default_factory=list)

    def run(self) -> None:
        self._drain()
        # A name with no page of its own may be what the fetched pages call another.
        meant = {anchor: target for (target, anchor), _ in reversed(self.anchors.most_common())}
        self.queue.extend(target for anchor, target in meant.items() if anchor in self.missing)
        self._drain()
        # These cost a request each, so they come last.
        for page in self.blank:
            if (rendered := self.visit.rendered(page)).paragraph:
                self.visit.save(Changes([rendered]))

    def _drain(self) -> None:
        while self.queue.titles:
            self.progress("looking up", self.asked, self.asked + len(self.queue.titles))
            self._fetch(self.queue.batch())

    def _fetch(self, phrases: list[str]) -> None:
        answer = self.visit.wiki.look_up(phrases, text=True)
        missing = [phrase for phrase, article in answer.articles.items() if article is None]
        changes = self.visit.changes(answer.found(), answer.redirects)
        changes.missing = list(map(Site().title, missing))
        self.visit.save(changes)
        self.asked += len(phrases)
        self.missing.update(missing)
        self.anchors.update(link for page in changes.pages for link in page.links if link[1] in self.names)
        self.blank += [page for page in changes.pages if not page.paragraph]
        senses = [
            sense
            for name, article in answer.articles.items()
            if article and name in self.names and self.visit.page(article).disambiguation
            for sense in self.context.likeliest_senses(name, article.text or "", self.visit.about.site)
        ]
        self.queue.extend(senses, urgent=True)

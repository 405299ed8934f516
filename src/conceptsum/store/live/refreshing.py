"""Bringing the store up to date with its wiki: edits, renames and deletions."""

import math
from collections.abc import Callable, Mapping, Sequence

from conceptsum.errors import OptionError
from conceptsum.progress import Progress
from conceptsum.store import write
from conceptsum.store.base import KnowledgeBase
from conceptsum.store.live import cache, transport
from conceptsum.store.live.cache import Held
from conceptsum.store.live.client import BATCH, Answer, Article, as_title, batches
from conceptsum.store.live.report import Estimate, Report
from conceptsum.store.live.visit import Changes, Visit


def refresh(
    kb: KnowledgeBase,
    older_than: float,
    wiki: str | None,
    contact: str | None,
    language: str | None,
    progress: Progress,
    announce: Callable[[Estimate], None] | None,
) -> Report:
    """Check the fetched and imported titles that were last checked at least `older_than` days ago.

    `announce` is given the estimate before the first request. Each batch is one transaction.
    """
    if not older_than >= 0:
        raise OptionError(f"--older-than must be zero or more days, not {older_than}")
    cutoff = write.now(days_ago=older_than)
    with Visit(kb, wiki, contact, language) as visit:
        with kb.reading(visit.language) as connection:
            stale = cache.stale_rows(connection, cutoff)
        if stale and announce:
            requests = 1 + math.ceil(len(stale) / BATCH)
            announce(Estimate(len(stale), requests, requests * transport.INTERVAL))
        for number, row_ids in enumerate(batches(stale)):
            progress("checking", number * BATCH, len(stale))
            with kb.reading(visit.language) as connection:
                rows = cache.held_by_row(connection, row_ids)
            _refresh(visit, rows)
        if kb.file(visit.language).exists():
            with kb.writing(visit.language) as connection:
                cache.forget(connection, cutoff)
                write.merge_fetched(connection)
        else:
            visit.report.notices.append(f"there is no store at {kb.file(visit.language)} to refresh")
    if unknown := len(visit.report.missing):
        visit.report.notices.append(
            f"the wiki has no record of {unknown:,} of the imported titles; they stay as they are"
        )
    return visit.finish()


def _refresh(visit: Visit, rows: list[Held]) -> None:
    now = visit.wiki.look_up([row.title for row in rows])
    fates = _fates(visit, rows, now)
    moved = _look_up(visit, [title for title in fates.values() if title], text=False)
    redirects = now.redirects | moved.redirects
    renamed: dict[str, str] = {}
    deleted: list[str] = []
    unknown: list[str] = []
    for row in rows:
        article = now.articles[row.title]
        successor = moved.articles.get(fates.get(row.title) or "") or article
        if successor and successor.title != row.title:
            if row.is_page:
                renamed[row.title] = successor.title
            # Documents still use the old name, even if the move left no redirect behind.
            if not article or article.title != row.title:
                redirects.setdefault(row.title, successor.title)
        elif not successor and row.kind != "deleted":
            (deleted if row.title in fates else unknown).append(row.title)

    changes = _downloaded(visit, [*now.found(), *moved.found()], redirects)
    changes.deleted = deleted
    written = {*deleted, *changes.redirects, *(page.title for page in changes.pages)}
    changes.confirmed = [row.title for row in rows if row.title not in written]
    visit.save(changes)
    visit.report.renamed |= renamed
    visit.report.missing |= {title: [] for title in unknown}
    visit.report.unchanged += len(changes.confirmed) - len(unknown)


def _fates(visit: Visit, rows: list[Held], now: Answer) -> dict[str, str | None]:
    """The new title, or None if deleted, of each page that is not where the store has it.

    An imported title that the wiki has no record of is left out: it may never have been there.
    """
    by_id: dict[int, str] = {}
    fates: dict[str, str | None] = {}
    for row in rows:
        article = now.articles[row.title]
        if row.trusted_id and not (article and article.page_id == row.trusted_id):
            by_id[row.trusted_id] = row.title
        elif article or row.kind == "deleted" or not as_title(row.title):
            continue
        elif row.title in now.dead_ends:
            fates[row.title] = None
        elif (logged := visit.wiki.fate(row.title)) or row.source == "api":
            fates[row.title] = logged[1] if logged else None
    if by_id:
        fates |= {by_id[page_id]: title for page_id, title in visit.wiki.titles_of(list(by_id)).items()}
    return fates


def _look_up(visit: Visit, titles: Sequence[str], text: bool) -> Answer:
    whole = Answer()
    for batch in batches(list(dict.fromkeys(titles))):
        answer = visit.wiki.look_up(batch, text=text)
        whole.articles |= answer.articles
        whole.redirects |= answer.redirects
    return whole


def _downloaded(visit: Visit, articles: list[Article], redirects: Mapping[str, str]) -> Changes:
    """Fetch the text of those articles whose revision the store lacks."""
    rows = visit.held(article.title for article in articles)
    changed = [a.title for a in articles if not (a.title in rows and rows[a.title].is_copy_of(a))]
    answer = _look_up(visit, changed, text=True)
    changes = visit.changes(answer.found(), {**redirects, **answer.redirects})
    changes.pages = [visit.rendered(page) for page in changes.pages]
    return changes

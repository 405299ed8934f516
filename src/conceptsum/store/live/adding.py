"""Fetching the concepts that a user names."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from urllib.parse import parse_qs, unquote, urlsplit

from conceptsum.errors import NetworkError, OptionError
from conceptsum.progress import Progress
from conceptsum.store.base import KnowledgeBase
from conceptsum.store.live.client import BATCH, Article, as_title, batches
from conceptsum.store.live.report import Report
from conceptsum.store.live.visit import Visit
from conceptsum.text.tokens import words_of

MOST_SEARCHES = 10  # a search is a request for one title, and a long list may miss thousands


def add(
    kb: KnowledgeBase,
    titles: str | Iterable[str],
    wiki: str | None,
    contact: str | None,
    language: str | None,
    progress: Progress,
) -> Report:
    """Fetch articles by title or URL, with every redirect to them."""
    names = list(dict.fromkeys([titles] if isinstance(titles, str) else titles))
    if not names or not all(isinstance(name, str) and name.strip() for name in names):
        raise OptionError("give one or more titles, none of them empty")
    with Visit(kb, wiki, contact, language) as visit:
        names = [_title_in(name, visit.about.site.url) for name in names]
        seen: set[str] = set()
        missing = []
        for number, batch in enumerate(batches(names)):
            progress("fetching", number * BATCH, len(names))
            missing += _fetch(visit, batch, seen, alone=len(names) == 1)
        visit.report.missing = {name: [] for name in missing}
        for name in missing[:MOST_SEARCHES]:
            _search_for(visit, name, seen, alone=len(names) == 1)
        visit.report.unchanged = len(seen) - len(visit.report.added) - len(visit.report.updated)
    return visit.finish()


def _title_in(name: str, base: str) -> str:
    """The title that a URL of this wiki names, as a browser or a phone shows it. Anything else stays."""
    with suppress(ValueError):
        url, home = urlsplit(name), urlsplit(base)
        if url.netloc.replace(".m.", ".") == home.netloc:
            return parse_qs(url.query).get("title", [unquote(url.path.removeprefix(home.path))])[0]
    return name


def _fetch(visit: Visit, titles: Sequence[str], seen: set[str], alone: bool) -> list[str]:
    """Store one batch, and return the titles that lead to no article."""
    answer = visit.wiki.look_up(titles, text=True, aliases=True)
    articles = answer.found()
    aliases = {alias: article.title for article in articles for alias in article.aliases}
    changes = visit.changes(articles, aliases | answer.redirects)
    changes.pages = [visit.rendered(page, always=alone) for page in changes.pages]
    visit.save(changes)
    seen.update(article.title for article in articles)
    visit.report.notices += [_ambiguity(visit, article) for article in articles if article.disambiguation]
    return [title for title, article in answer.articles.items() if article is None]


def _ambiguity(visit: Visit, article: Article) -> str:
    listed = list(dict.fromkeys(target for target, _ in visit.page(article).links))
    examples = ", ".join(map(repr, listed[:5])) + ", ..." * (len(listed) > 5)
    return f"{article.title!r} is a disambiguation page, not a concept; add the one you mean: {examples}"


def _search_for(visit: Visit, name: str, seen: set[str], alone: bool) -> None:
    """Take a title that differs only in case or full stops. Any other is for the user to choose."""
    nearest: list[str] = []
    if words_of(name) and as_title(name):
        with suppress(NetworkError):  # some wikis have no search, and the title is missing all the same
            nearest = visit.wiki.search(name)
    visit.report.missing[name] = nearest
    same = [title for title in nearest if _plain(title) == _plain(name)]
    if same and not _fetch(visit, same[:1], seen, alone):
        del visit.report.missing[name]


def _plain(title: str) -> list[str]:
    return title.casefold().replace("_", " ").replace(".", "").split()

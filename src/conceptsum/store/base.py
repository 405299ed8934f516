"""The store as callers see it. Each method imports what it needs, so that a summary pays for none of it."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from conceptsum.errors import OptionError
from conceptsum.progress import Progress, silent
from conceptsum.store.file import check_language, default_path, peek, resolved

if TYPE_CHECKING:
    from sqlalchemy import Connection

    from conceptsum.knowledge import Knowledge
    from conceptsum.readers import Inputs
    from conceptsum.store.importing import Imported
    from conceptsum.store.live import Estimate, Report
    from conceptsum.store.queries import Stats, StoredConcept

PathLike = str | os.PathLike[str]


class KnowledgeBase:
    """The user's concepts, lying over the starter pack. Safe to share between threads and processes.

    `path` is the store's file. Without it that is `$CONCEPTSUM_KB`, or else a file for each language in the
    user's data folder. The file is made by the first write; until then the store is empty.
    """

    def __init__(self, path: PathLike | KnowledgeBase | None = None) -> None:
        self.path: Path | None
        self._named: bool
        self._defaults: dict[str, Path] = {}
        if isinstance(path, KnowledgeBase):
            self.path, self._named = path.path, path._named
        elif path is None or isinstance(path, str | os.PathLike):
            chosen = path or os.environ.get("CONCEPTSUM_KB")
            self.path, self._named = resolved(Path(chosen)) if chosen else None, bool(path)
        else:
            raise OptionError(f"kb must be a path or a KnowledgeBase, not {type(path).__name__}")

    def __repr__(self) -> str:
        return f"KnowledgeBase({str(self.path)!r})" if self.path else "KnowledgeBase()"

    def file(self, language: str | None = None) -> Path:
        """The SQLite file for a language, which need not exist."""
        language = language or "en"
        # Found once, as a named file is: following its links costs a fiftieth of an article's summary.
        if not self.path and language not in self._defaults:
            self._defaults[language] = default_path(language)
        return self.path or self._defaults[language]

    def language_of(self, language: str | None = None) -> str:
        """The language that is meant: the one given, or else the store's own, or else English."""
        if language:
            return check_language(language)
        state = peek(self.file())
        return state.settings.get("language", "en") if state else "en"

    def knowledge(self, language: str | None = None) -> Knowledge:
        """All that is known now in a language. While nothing changes, this is the same object."""
        from conceptsum.store.layers import current_knowledge

        language = self.language_of(language)
        return current_knowledge(self.file(language), language)

    def notices(self, language: str) -> list[str]:
        """Why the store adds nothing to `knowledge(language)`, where the user would expect it to."""
        path = self.file(language)
        if state := peek(path):
            held = state.settings.get("language", language)
            unused = f"the store {path} was not used: its language is {held}, and --language is {language}"
            return [] if held == language else [unused]
        return [f"there is no store at {path} yet; `conceptsum kb import` makes one"] if self._named else []

    def import_files(
        self,
        paths: PathLike | Iterable[PathLike],
        *,
        top: int | None = None,
        language: str | None = None,
        workers: int | None = None,
        scheduler: str | None = None,
        progress: Progress = silent,
    ) -> Imported:
        """Import MediaWiki XML dumps and CSV glossaries. `top` keeps only that many most linked concepts."""
        from conceptsum.store.importing import Job, import_files

        files = [Path(paths)] if isinstance(paths, str | os.PathLike) else list(map(Path, paths))
        return import_files(self, files, language, Job(top, workers, scheduler, progress))

    def forget(self, titles: str | Iterable[str], *, language: str | None = None) -> None:
        """Take terms out of the glossary."""
        from conceptsum.store.glossary import check_terms, remove_terms

        titles = [titles] if isinstance(titles, str) else list(titles)
        with self.reading(language) as connection:
            check_terms(connection, titles)
        with self.writing(language) as connection:
            remove_terms(connection, titles)
        self.knowledge(language)

    def show(self, name: str, *, language: str | None = None) -> StoredConcept:
        """A concept, by its title or an alias. Raises UnknownConceptError if there is none."""
        from conceptsum.store.queries import show

        return show(self, name, self.language_of(language))

    def stats(self, *, language: str | None = None) -> Stats:
        """What the store and the starter pack hold."""
        from conceptsum.store.queries import stats

        return stats(self, self.language_of(language))

    def add(
        self,
        titles: str | Iterable[str],
        *,
        wiki: str | None = None,
        contact: str | None = None,
        language: str | None = None,
        progress: Progress = silent,
    ) -> Report:
        """Fetch concepts from the live wiki."""
        from conceptsum.store import live

        return live.add(self, titles, wiki=wiki, contact=contact, language=language, progress=progress)

    def warm(
        self,
        documents: Inputs,
        *,
        wiki: str | None = None,
        contact: str | None = None,
        language: str | None = None,
        max_requests: int | None = None,
        progress: Progress = silent,
    ) -> Report:
        """Fetch the concepts that some documents need. Phrases of theirs are sent to the wiki."""
        from conceptsum.store import live

        return live.warm(
            self, documents, wiki=wiki, contact=contact, language=language, max_requests=max_requests,
            progress=progress,
        )  # fmt: skip

    def refresh(
        self,
        *,
        older_than: float = 0,
        wiki: str | None = None,
        contact: str | None = None,
        language: str | None = None,
        progress: Progress = silent,
        announce: Callable[[Estimate], None] | None = None,
    ) -> Report:
        """Bring up to date the pages that were last checked more than `older_than` days ago."""
        from conceptsum.store import live

        return live.refresh(
            self, older_than=older_than, wiki=wiki, contact=contact, language=language, progress=progress,
            announce=announce,
        )  # fmt: skip

    def reading(self, language: str | None = None) -> AbstractContextManager[Connection]:
        """One unchanging view of the tables, for the store's own sources."""
        from conceptsum.store.database import reader

        return reader(self.file(language))

    @contextmanager
    def writing(self, language: str | None = None) -> Iterator[Connection]:
        """One transaction, for the store's own sources."""
        from conceptsum.store.database import writer

        with writer(self.file(language)) as connection, connection.begin():
            yield connection

"""Finding the indexes that are derived from a store.

A source's setting lists the stamps of its indexes, oldest first. Only fetched pages can have several.
Then each later stamp begins with the id of the row after which its part of the pages starts, and a hyphen.
"""

from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path

from conceptsum.errors import StoreError
from conceptsum.knowledge import Kind, Knowledge, Layer, starter_pack
from conceptsum.store.file import beside, peek

KINDS = {"glossary": Kind.GLOSSARY, "api": Kind.FETCHED, "dump": Kind.IMPORTED}


def stamps_of(settings: Mapping[str, str], source: str) -> tuple[str, ...]:
    """The stamps of a source's indexes, oldest first."""
    return tuple(settings.get(f"stamp.{source}", "").split())


def start_of(stamp: str) -> int:
    """The row id after which an index's pages start."""
    return int(stamp.rpartition("-")[0] or 0)


def index_path(path: Path, source: str, language: str, stamp: str) -> Path:
    """Where an index lies. The stamp is in the name, so a new index never disturbs a reader of the old."""
    return beside(path, ".index") / f"{source}.{stamp}.{language}"


def open_index(path: Path, source: str, language: str, stamp: str) -> Layer | None:
    """An index, or None if it is missing, damaged or of another format, and has to be derived again."""
    try:
        return Layer.open(index_path(path, source, language, stamp))
    except StoreError:
        return None


def _layers(path: Path, source: str, language: str, stamps: tuple[str, ...]) -> list[Layer]:
    layers = [layer for stamp in stamps if (layer := open_index(path, source, language, stamp))]
    if len(layers) < len(stamps):
        from conceptsum.store.derive import derived_layers

        layers = derived_layers(path, source, language)
    return layers[::-1]


@lru_cache(maxsize=8)
def _stack(path: Path | None, language: str, sources: tuple[tuple[str, tuple[str, ...]], ...]) -> Knowledge:
    layers = [each for source, stamps in sources if path for each in _layers(path, source, language, stamps)]
    return Knowledge([*layers, starter_pack()] if language == "en" else layers, language)


def current_knowledge(path: Path, language: str) -> Knowledge:
    """The store's layers over the starter pack. A store in another language is left out."""
    state = peek(path)
    if state is None or state.settings.get("language", language) != language:
        return _stack(None, language, ())
    return _stack(path, language, tuple((source, stamps_of(state.settings, source)) for source in KINDS))

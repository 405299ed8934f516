"""Finding the indexes that are derived from a store, one for each source."""

from functools import lru_cache
from pathlib import Path

from conceptsum.errors import StoreError
from conceptsum.knowledge import Kind, Knowledge, Layer, starter_pack
from conceptsum.store.file import beside, peek

KINDS = {"glossary": Kind.GLOSSARY, "api": Kind.FETCHED, "dump": Kind.IMPORTED}


def index_path(path: Path, source: str, language: str, stamp: str) -> Path:
    """Where an index lies. The stamp is in the name, so a new index never disturbs a reader of the old."""
    return beside(path, ".index") / f"{source}.{stamp}.{language}"


def open_index(path: Path, source: str, language: str, stamp: str) -> Layer | None:
    """An index, or None if it is missing, damaged or of another format, and has to be derived again."""
    try:
        return Layer.open(index_path(path, source, language, stamp))
    except StoreError:
        return None


def _layer(path: Path, source: str, language: str, stamp: str) -> Layer:
    if layer := open_index(path, source, language, stamp):
        return layer
    from conceptsum.store.derive import derived_layer

    return derived_layer(path, source, language)


@lru_cache(maxsize=8)
def _stack(path: Path | None, language: str, stamps: tuple[tuple[str, str], ...]) -> Knowledge:
    layers = [_layer(path, source, language, stamp) for source, stamp in stamps] if path else []
    return Knowledge([*layers, starter_pack()] if language == "en" else layers, language)


def current_knowledge(path: Path, language: str) -> Knowledge:
    """The store's layers over the starter pack. A store in another language is left out."""
    state = peek(path)
    if state is None or state.settings.get("language", language) != language:
        return _stack(None, language, ())
    stamps = ((source, state.settings.get(f"stamp.{source}")) for source in KINDS)
    return _stack(path, language, tuple((source, stamp) for source, stamp in stamps if stamp))

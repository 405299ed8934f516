"""The store's reports as text and as JSON."""

from __future__ import annotations

import textwrap
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

from conceptsum.render.explanation import counted
from conceptsum.render.safe import printable, printable_json

if TYPE_CHECKING:
    from conceptsum.store.importing import Imported
    from conceptsum.store.queries import Stats, StoredConcept

_NAMES = {"glossary": "glossary", "api": "fetched", "dump": "imported", "pack": "starter pack"}
_LABEL = 11


def as_json(report: StoredConcept | Stats) -> str:
    """One object, with the field names of the Python object."""
    fields = asdict(report).items()
    return printable_json({name: str(value) if isinstance(value, Path) else value for name, value in fields})


def _labelled(values: dict[str, str | None], width: int | None = None) -> list[str]:
    lines = [f"{label:<{_LABEL}}{printable(value)}" for label, value in values.items() if value]
    return [_wrapped(line, width, _LABEL) for line in lines]


def _wrapped(line: str, width: int | None, indent: int = 0) -> str:
    if width is None:
        return line
    return textwrap.fill(
        line, width, subsequent_indent=" " * indent, break_long_words=False, break_on_hyphens=False
    )


def describe_concept(concept: StoredConcept, width: int | None = None) -> str:
    """A concept's page, wrapped if there is a width."""
    origin = [
        _NAMES[concept.source],
        concept.origin and f"from {concept.origin}",
        concept.checked and f"on {concept.checked[:10]}",
        concept.revision and f"(revision {concept.revision})",
    ]
    aliases = (f"{alias} ({count:,})" if count else alias for alias, count in concept.aliases.items())
    missing = (
        "(No paragraph is stored. `conceptsum kb add` fetches one.)" if concept.source == "pack" else None
    )
    facts = {
        "Weight": f"{concept.weight:.2f}, linked from {counted(concept.inlinks, 'article')}",
        "Aliases": "; ".join(aliases),
        "Links": "; ".join(concept.links),
        "Or perhaps": "; ".join(concept.others),
        "Wikidata": concept.wikidata,
        "Source": " ".join(map(str, filter(None, origin))),
    }
    blocks = [
        "\n".join(map(printable, filter(None, [concept.title, concept.url]))),
        _wrapped(printable(concept.description or missing or ""), width),
        "\n".join(_labelled(facts, width)),
    ]
    return "\n\n".join(filter(None, blocks))


def describe_stats(stats: Stats) -> str:
    """Where the store is, and a table of its layers."""
    size = f"{stats.bytes / 1e6:,.1f} MB with its indexes, schema {stats.schema}"
    stopped = ", ".join(stats.unfinished)
    facts = {
        "Store": f"{stats.path} ({size if stats.schema else 'not made yet'})",
        "Language": stats.language,
        "Wiki": stats.url,
        "Unfinished": f"{stopped}; run `conceptsum kb import` again" if stopped else None,
    }
    columns = ("concepts", "redirects", "aliases", "links")
    table = [f"{'layer':<12}" + "".join(f"{name:>13}" for name in columns)]
    for layer in stats.layers:
        table.append(
            f"{_NAMES[layer.source]:<12}" + "".join(f"{getattr(layer, name):>13,}" for name in columns)
        )
    return "\n".join([*_labelled(facts), "", *(table if stats.layers else ["No concepts yet."])])


def describe_import(imported: Imported) -> str:
    """One line on what an import left."""
    sentences = [f"Imported {counted(imported.terms, 'term')}."] if imported.terms else []
    if imported.concepts or not imported.terms:
        sentences.append(
            f"From dumps, {imported.path} holds {counted(imported.concepts, 'concept')}, "
            f"{counted(imported.redirects, 'redirect')} and "
            f"{counted(imported.disambiguations, 'disambiguation page')}."
        )
    return printable(" ".join(sentences))

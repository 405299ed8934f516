"""A summary as JSON, with the field names of the Python objects."""

from collections.abc import Callable
from dataclasses import fields
from functools import cache
from typing import Any

from conceptsum.concept import Concept
from conceptsum.render.safe import printable_json
from conceptsum.summary import Sentence, Summary

Record = dict[str, Any]


@cache
def _field_names(kind: type) -> tuple[str, ...]:
    return tuple(field.name for field in fields(kind) if not field.name.startswith("_"))


def record(item: Any) -> Record:
    """The fields of a result object, as they are."""
    kind: type = type(item)
    return {name: getattr(item, name) for name in _field_names(kind)}


def sentence_record(sentence: Sentence) -> Record:
    """A sentence. Its concepts come without their mentions, which would make the output quadratic."""
    concepts = [{"title": c.title, "url": c.url, "weight": c.weight} for c in sentence.concepts]
    return record(sentence) | {"concepts": concepts}


def concept_record(concept: Concept) -> Record:
    """A concept with its description and every mention."""
    return record(concept) | {"mentions": [record(mention) for mention in concept.mentions]}


def render(summary: Summary, *, explain: bool = True) -> str:
    """One object. Each item of its lists stands on a line of its own, for grep and diff."""
    tables: dict[str, Callable[[Any], Record]] = {
        "sentences": sentence_record, "candidates": sentence_record, "concepts": concept_record,
        "edges": record, "documents": record,
    }  # fmt: skip
    members = []
    for name, value in record(summary).items():
        if name in tables and value:
            rows = ",\n    ".join(printable_json(tables[name](item)) for item in value)
            members.append(f'  "{name}": [\n    {rows}\n  ]')
        else:
            members.append(f'  "{name}": {printable_json(value)}')
    return "{\n" + ",\n".join(members) + "\n}\n"

"""Extractive summaries, explained by Wikipedia concepts."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from conceptsum.api import Summarizer, concept_network, concept_report, concepts, link, summarize
    from conceptsum.concept import Concept, Mention
    from conceptsum.document import Document
    from conceptsum.errors import ConceptsumError
    from conceptsum.evaluation.comparison import evaluate
    from conceptsum.store import KnowledgeBase
    from conceptsum.summary import Sentence, Summary
    from conceptsum.training import train

__version__ = "0.1.0"

__all__ = [
    "Concept",
    "ConceptsumError",
    "Document",
    "KnowledgeBase",
    "Mention",
    "Sentence",
    "Summarizer",
    "Summary",
    "concept_network",
    "concept_report",
    "concepts",
    "evaluate",
    "link",
    "summarize",
    "train",
]

# Names load on first use, so that `conceptsum --help` imports nothing heavy.
_MODULES = {
    "Concept": "concept",
    "ConceptsumError": "errors",
    "Document": "document",
    "KnowledgeBase": "store",
    "Mention": "concept",
    "Sentence": "summary",
    "Summary": "summary",
    "evaluate": "evaluation.comparison",
    "train": "training",
}


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module 'conceptsum' has no attribute {name!r}")
    return getattr(import_module(f"conceptsum.{_MODULES.get(name, 'api')}"), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})

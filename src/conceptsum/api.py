"""The functions and the class that programs call."""

from dataclasses import dataclass, fields
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np

from conceptsum import pipeline
from conceptsum.analysis import Analysis
from conceptsum.arrays import marked
from conceptsum.budget import Length
from conceptsum.concept import Concept, ConceptNetwork, ConceptReport, Mention
from conceptsum.errors import InputError, OptionError
from conceptsum.files import PathName
from conceptsum.knowledge import Kind, Knowledge
from conceptsum.linking import describe, list_mentions
from conceptsum.linking import query as network_query
from conceptsum.methods import prepare_method
from conceptsum.methods.base import Method, Settings
from conceptsum.modelfile import Model, load_model
from conceptsum.progress import Progress, silent
from conceptsum.readers import Inputs, gather
from conceptsum.store import KnowledgeBase
from conceptsum.summary import Summary
from conceptsum.text.collection import Collection
from conceptsum.text.detect import check_language
from conceptsum.text.language import get_language
from conceptsum.threads import one_blas_thread

Store = PathName | KnowledgeBase | Knowledge | None
_NAMED_IN_A_NOTICE = 5


@dataclass(frozen=True, kw_only=True, eq=False)
class Summarizer:
    """Options, checked and loaded once. Safe to share between threads; `dataclasses.replace` varies one."""

    words: int | None = None
    sentences: int | None = None
    ratio: float | None = None
    query: str | None = None
    method: str = "default"
    trim: bool = False
    language: str = "en"
    column: str | None = None
    kb: Store = None
    online: bool = False
    wiki: str | None = None
    contact: str | None = None
    model: PathName | Model | None = None
    noise_filter: str | None = None
    scaling: str | None = None
    vectors: Any = None  # a file, or gensim's KeyedVectors
    background: PathName | None = None
    clusters: int | None = None
    seed: int = 0

    def __post_init__(self) -> None:
        object.__setattr__(self, "language", get_language(self.language).code)
        Length(self.words, self.sentences, self.ratio)
        if not isinstance(self.query, str | None):
            raise OptionError(f"query must be text, not {type(self.query).__name__}")
        # Paths give way to what they name, so that a copy of this object loads nothing again.
        if not isinstance(self.kb, KnowledgeBase | Knowledge):
            object.__setattr__(self, "kb", KnowledgeBase(self.kb))
        model = (
            self.model if isinstance(self.model, dict | None) else load_model(Path(self.model), self.method)
        )
        object.__setattr__(self, "model", model)
        vectors, background = (
            Path(given) if isinstance(given, str | PathLike) else given
            for given in (self.vectors, self.background)
        )
        settings = Settings(
            model, self.noise_filter, self.scaling, vectors, background, self.clusters, self.seed
        )
        vars(self)["_choose"] = prepare_method(self.method, settings)

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore, ({option.name: getattr(self, option.name) for option in fields(self)},)

    @property
    def knowledge(self) -> Knowledge:
        """What the store and the starter pack know now."""
        assert isinstance(self.kb, KnowledgeBase | Knowledge)
        return self.kb if isinstance(self.kb, Knowledge) else self.kb.knowledge(self.language)

    def summarize(self, documents: Inputs, *, progress: Progress = silent) -> Summary:
        """Summarize a text, a file, a folder, a `Document`, or a list of them."""
        progress("analysing", 0, None)
        analysis, notices = self.analyse(documents, progress=progress)
        progress("choosing", 0, None)
        choose: Method = vars(self)["_choose"]
        length = Length(self.words, self.sentences, self.ratio)
        with one_blas_thread():
            summary = pipeline.run(analysis, length, self.method, choose, self.trim)
        summary.notices[:0] = notices
        return summary

    def concepts(self, documents: Inputs) -> list[Concept]:
        """The concepts of some documents, by weight."""
        analysis, _ = self.analyse(documents)
        with one_blas_thread():
            return describe(analysis.collection, analysis.links, analysis.network).concepts

    def concept_network(self, documents: Inputs, top: int | None = None) -> ConceptNetwork:
        """The concepts of some documents, or the `top` ones, and the edges between them."""
        analysis, _ = self.analyse(documents)
        with one_blas_thread():
            return network_query.concept_network(analysis, top)

    def concept_report(self, documents: Inputs, title: str) -> ConceptReport:
        """One concept's weight, with its evidence, neighbours and sentences. An alias will do for `title`."""
        analysis, _ = self.analyse(documents)
        with one_blas_thread():
            return network_query.concept_report(analysis, title)

    def link(self, text: Inputs) -> list[Mention]:
        """The mentions of concepts in a text, in reading order."""
        analysis, _ = self.analyse(text, prefixes=True)
        with one_blas_thread():
            return list_mentions(analysis.collection, analysis.links)

    def analyse(
        self, inputs: Inputs, *, prefixes: bool = False, progress: Progress = silent
    ) -> tuple[Analysis, list[str]]:
        """Read and tokenize the inputs, for the stages to work on. Also returns what the user should know."""
        documents, notices = gather(inputs, column=self.column, language=self.language)
        collection = Collection.of(documents, get_language(self.language), prefixes)
        notices += _check_text(collection) + check_language(collection)
        if isinstance(self.kb, KnowledgeBase) and self.online:
            from conceptsum.store.live import warm_for_summary

            notices += warm_for_summary(self.kb, collection, self.wiki, self.contact, progress)
        knowledge = self.knowledge
        if isinstance(self.kb, KnowledgeBase) and all(layer.kind == Kind.PACK for layer in knowledge.layers):
            notices += self.kb.notices(self.language)  # which say why the store adds nothing
        return Analysis(collection, knowledge, (self.query or "").strip() or None), notices


def _restore(options: dict[str, Any]) -> Summarizer:
    return Summarizer(**options)


def _check_text(collection: Collection) -> list[str]:
    """Refuse input without a word, and name the documents that have none."""
    documents = collection.documents
    if not len(collection.sentences):
        subject = documents[0].source if len(documents) == 1 and documents[0].source else "the input"
        cause = "has no words, only punctuation or symbols" if collection.text.strip() else "is empty"
        raise InputError(f"no usable text: {subject} {cause}")
    empty = marked(np.bincount(collection.sentences.document, minlength=len(documents)) == 0).tolist()
    notices = [
        f"{documents[index].cite(index)} has no text and was skipped" for index in empty[:_NAMED_IN_A_NOTICE]
    ]
    if len(empty) > _NAMED_IN_A_NOTICE:
        notices.append(f"{len(empty) - _NAMED_IN_A_NOTICE} more documents have no text and were skipped")
    return notices


def summarize(
    documents: Inputs,
    *,
    words: int | None = None,
    sentences: int | None = None,
    ratio: float | None = None,
    query: str | None = None,
    method: str = "default",
    trim: bool = False,
    language: str = "en",
    kb: Store = None,
    **options: Any,
) -> Summary:
    """Summarize a text, a `Path`, a `Document`, or a list of them. `Summarizer` lists more options."""
    return Summarizer(
        words=words, sentences=sentences, ratio=ratio, query=query, method=method, trim=trim,
        language=language, kb=kb, **options,
    ).summarize(documents)  # fmt: skip


def concepts(documents: Inputs, *, language: str = "en", kb: Store = None, **options: Any) -> list[Concept]:
    """The concepts of some documents, by weight."""
    return Summarizer(language=language, kb=kb, **options).concepts(documents)


def concept_network(documents: Inputs, top: int | None = None, **options: Any) -> ConceptNetwork:
    """The concepts of some documents, or the `top` ones, and the edges between them."""
    return Summarizer(**options).concept_network(documents, top)


def concept_report(documents: Inputs, title: str, **options: Any) -> ConceptReport:
    """One concept's weight, with its evidence, neighbours and sentences. An alias will do for `title`."""
    return Summarizer(**options).concept_report(documents, title)


def link(text: Inputs, *, language: str = "en", kb: Store = None, **options: Any) -> list[Mention]:
    """The mentions of concepts in a text, in reading order."""
    return Summarizer(language=language, kb=kb, **options).link(text)

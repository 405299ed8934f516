"""One way through, from an analysed collection to its summary."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np

from conceptsum.analysis import Analysis
from conceptsum.budget import Length
from conceptsum.explain import explain
from conceptsum.linking import describe
from conceptsum.methods.base import Job, Method
from conceptsum.noise.filter import probabilities
from conceptsum.selection.finish import finish, fits_whole
from conceptsum.selection.scoring import unit_weights
from conceptsum.selection.trim import trim
from conceptsum.summary import Summary
from conceptsum.text.paragraphs import is_finished


def run(analysis: Analysis, length: Length, name: str, method: Method, trimmed: bool) -> Summary:
    """Let a method choose within the length, and explain its choice."""
    collection = analysis.collection
    total = int(collection.sentences.length.sum())
    trimming = None
    if trimmed and collection.language.code == "en":
        untrimmed = length.budget(np.minimum(collection.sentences.length, length.words or total), total)
        if not fits_whole(analysis, untrimmed):
            weights = unit_weights(analysis, probabilities(analysis, untrimmed.words))
            trimming = trim(analysis, weights, untrimmed.words)
    budget = length.budget(trimming.lengths if trimming else collection.sentences.length, total)

    choice = method(Job(analysis, budget, trimming.kept if trimming else None))
    chosen = finish(analysis, budget, choice.chosen, np.add.reduce(list(choice.parts.values())))
    with _collector_paused():
        described = describe(collection, analysis.links, analysis.network)
        candidates = explain(analysis, choice, chosen, described, trimming)
    sentences = [candidates[index] for index in chosen]
    return Summary(
        text=_join([sentence.text for sentence in sentences]),
        method=name,
        query=analysis.query,
        sentences=sentences,
        candidates=candidates,
        concepts=described.concepts,
        edges=described.edges,
        documents=list(collection.documents),
        notices=[*_notices(analysis, trimmed, chosen), *choice.notices],
        language=collection.language.code,
    )


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Results hold no garbage, yet Python would spend a tenth of a long summary searching them for it."""
    if not gc.isenabled():  # the caller or another thread has paused it, and will decide when it resumes
        yield
        return
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


def _join(texts: list[str]) -> str:
    """A sentence without a full stop ends its line, so that it does not run into the next."""
    return "".join(text + (" " if is_finished(text) else "\n") for text in texts)[:-1]


def _notices(analysis: Analysis, trimmed: bool, chosen: list[int]) -> Iterator[str]:
    documents = analysis.collection.documents
    used = set(analysis.collection.sentences.document[chosen].tolist())
    for index in analysis.off_topic.nonzero()[0].tolist():
        if index not in used:
            yield f"{documents[index].cite(index)} is off the topic of the other documents, and was left out"
    if analysis.query and analysis.matches is None:
        yield "nothing in the input matches the query, so this is the generic summary"
    elif analysis.matches is not None:
        for question, strength in zip(analysis.matches.questions, analysis.matches.strength, strict=True):
            if not strength.any():
                yield f"nothing in the input matches this part of the query: {question}"
    if trimmed and analysis.collection.language.code != "en":
        yield "--trim knows only English, so the sentences are left whole"

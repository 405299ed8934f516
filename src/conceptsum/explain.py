"""Turning a method's arrays into the sentences that a caller receives."""

from itertools import repeat

import numpy as np

from conceptsum.analysis import Analysis
from conceptsum.concept import Concept
from conceptsum.incidence import Incidence
from conceptsum.linking.results import Described
from conceptsum.methods.base import Choice
from conceptsum.selection.rules import same_wording
from conceptsum.selection.trim import Trimming
from conceptsum.summary import Sentence


def explain(
    analysis: Analysis, choice: Choice, chosen: list[int], described: Described, trimming: Trimming | None
) -> list[Sentence]:
    """Every sentence of the collection, with its source, its score and its concepts."""
    collection = analysis.collection
    sentences = collection.sentences
    offset = collection.offsets[sentences.document]
    table = zip(*(values.astype(float).tolist() for values in choice.parts.values()), strict=True)
    candidates = [
        Sentence(
            text, document, start, end, collection.documents[document].cite(document, start),
            sum(parts.values()), parts, mentioned, False, reason, question,
        )
        for text, document, start, end, parts, mentioned, reason, question in zip(
            sentences.texts,
            sentences.document.tolist(),
            (sentences.start - offset).tolist(),
            (sentences.end - offset).tolist(),
            map(dict, map(zip, repeat(list(choice.parts)), table)),
            _concepts(analysis, described, chosen, trimming),
            _reasons(analysis, choice, chosen),
            _questions(analysis, choice),
            strict=True,
        )
    ]  # fmt: skip
    for index in chosen:
        sentence = candidates[index]
        sentence.chosen, sentence.reason = True, None
        if trimming and index in trimming.cuts:
            sentence.cuts = tuple(
                (a - int(offset[index]), b - int(offset[index])) for a, b in trimming.cuts[index]
            )
            sentence.text = trimming.texts[index]
    return candidates


def _concepts(
    analysis: Analysis, described: Described, chosen: list[int], trimming: Trimming | None
) -> list[list[Concept]]:
    mentions, count = analysis.links.mentions, len(analysis.collection.sentences)
    concepts, _, rank = described
    shown = trimming.kept[mentions.first] | ~np.isin(mentions.sentence, chosen) if trimming else slice(None)
    held = Incidence.of(mentions.sentence[shown], rank[mentions.concept[shown]], count, len(concepts))
    listed, bounds = [concepts[place] for place in held.item.tolist()], held.bounds.tolist()
    return [listed[bounds[index] : bounds[index + 1]] for index in range(count)]


def _reasons(analysis: Analysis, choice: Choice, chosen: list[int]) -> list[str]:
    reasons = np.array(["no room"] * len(analysis.wordings), object)
    reasons[same_wording(analysis, chosen)] = "repeated"
    for reason, holds in reversed(choice.reasons.items()):
        reasons[holds] = reason
    return reasons.tolist()


def _questions(analysis: Analysis, choice: Choice) -> list[str | None]:
    if analysis.matches is None:
        return [None] * len(analysis.wordings)
    questions = [*analysis.matches.questions, None]
    answers = analysis.matches.best if choice.answers is None else choice.answers
    return [questions[answer] for answer in answers.tolist()]

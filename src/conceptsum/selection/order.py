"""Putting chosen sentences in the order in which they read best."""

from itertools import groupby

import numpy as np

from conceptsum.analysis import Analysis
from conceptsum.arrays import run_starts
from conceptsum.text.english import HE_OR_SHE, WEEKDAYS

# In stories about one word in twenty is "he", "her" or "I"; in news, one in fifty or fewer.
NARRATIVE = 0.04
# News about one person comes close, but it names a weekday every few hundred words.
DATED = 0.001
OPENS_AS_WELL = 0.75
_NARRATING = HE_OR_SHE | {"i", "me", "my"}


def reading_order(analysis: Analysis, chosen: list[int]) -> list[int]:
    """A single document or a story keeps its order.

    Otherwise each theme opens with its main event, and goes on by date and document. Whatever a sentence
    leans on comes before it.
    """
    collection = analysis.collection
    chosen = sorted(chosen)
    document = collection.sentences.document
    if document[chosen[0]] == document[chosen[-1]]:
        return chosen
    if collection.is_word(_NARRATING).mean() > NARRATIVE and collection.is_word(WEEKDAYS).mean() < DATED:
        return _needs_first(analysis, chosen)
    dated = all(collection.documents[index].date for index in document[chosen].tolist())
    theme = analysis.themes.theme[document] % len(collection.documents)  # those without one come last

    def place(sentence: int) -> tuple[int, str]:
        date = collection.documents[document[sentence]].date if dated else None
        return theme[sentence], date or ""

    queue = []
    for _, group in groupby(sorted(chosen, key=place), theme.__getitem__):
        sentences = list(group)
        opener = _opener(analysis, sentences)
        queue += [opener, *(sentence for sentence in sentences if sentence != opener)]
    return _needs_first(analysis, queue)


def _opener(analysis: Analysis, queue: list[int]) -> int:
    """The earliest sentence that stands alone and is about as like the documents' openings as any."""
    rows = np.array(queue)
    rows = rows[run_starts(analysis.collection.sentences.document[rows])]  # a document keeps its order
    likeness = analysis.likeness_to_openings[rows] * (1 + np.exp(-analysis.depth[rows] / 40))
    likeness *= np.diff(analysis.context.needs.bounds)[rows] == 0
    return int(rows[np.argmax(likeness >= OPENS_AS_WELL * likeness.max())])


def _needs_first(analysis: Analysis, queue: list[int]) -> list[int]:
    """Hold each passage back until the people whom it calls by surname have been named in full."""
    context, chosen = analysis.context, set(queue)
    passages: list[list[int]] = []
    for sentence in queue:
        if not (sentence - 1 in chosen and _continues(analysis, sentence)):
            passages.append([sentence])
            while passages[-1][-1] + 1 in chosen and _continues(analysis, passages[-1][-1] + 1):
                passages[-1].append(passages[-1][-1] + 1)
    pending = set(np.flatnonzero(context.met_by(queue)).tolist())
    order: list[int] = []
    while passages:
        waiting = []
        for passage in passages:
            rows = np.array(passage)
            supplied = set(context.supplies.take(rows)[1].tolist())
            if pending.intersection(context.needs.take(rows)[1].tolist()) - supplied:
                waiting.append(passage)
            else:
                order += passage
                pending -= supplied
        if len(waiting) == len(passages):  # they wait for each other
            pending.clear()
        passages = waiting
    return order


def _continues(analysis: Analysis, sentence: int) -> bool:
    return bool(analysis.leaning[sentence] and analysis.collection.sentences.position[sentence])

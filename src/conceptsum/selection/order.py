"""Putting chosen sentences in the order in which they read best."""

import numpy as np

from conceptsum.analysis import Analysis
from conceptsum.text.english import HE_OR_SHE, WEEKDAYS

# In stories about one word in twenty is "he", "her" or "I"; in news, one in fifty or fewer.
NARRATIVE = 0.04
# News about one person comes close, but it names a weekday every few hundred words.
DATED = 0.001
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
    openers = _openers(analysis, chosen, theme.tolist())

    def place(sentence: int) -> tuple[int, bool, str]:
        date = collection.documents[document[sentence]].date if dated else None
        return theme[sentence], sentence not in openers, date or ""

    return _needs_first(analysis, sorted(chosen, key=place))


def _openers(analysis: Analysis, chosen: list[int], theme: list[int]) -> set[int]:
    """For each theme, the sentence that stands alone and is most like the documents' openings."""
    likeness = analysis.likeness_to_openings * (1 + np.exp(-analysis.depth / 40))
    alone = np.diff(analysis.context.needs.bounds) == 0
    document = analysis.collection.sentences.document
    first_of_document = {document[sentence]: sentence for sentence in reversed(chosen)}.values()
    ranked = sorted(first_of_document, key=lambda sentence: (alone[sentence], likeness[sentence]))
    return set({theme[sentence]: sentence for sentence in ranked}.values())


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

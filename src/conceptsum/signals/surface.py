"""Surface evidence: where a sentence stands, how it is written, and how much of the rest it echoes."""

import re

import numpy as np

from conceptsum.analysis import Analysis
from conceptsum.arrays import Bools, Floats, marked, relative, sums
from conceptsum.signals.base import Evidence, nearby
from conceptsum.text.collection import Case
from conceptsum.text.english import PERSONAL, REPORTING, THIRD_PERSON, TIMES

_BREAK = re.compile(r"[,;:()\[\]\"“”—–_]|--|\s-|``|''")
_JOINED = re.compile(r"^(?:\S*|- *(?:\r\n?|\n) *)\Z")  # a line may be wrapped at a hyphen
_COLON = re.compile(r":\s")


def evidence(analysis: Analysis) -> Evidence:
    collection, depth = analysis.collection, analysis.depth
    sentences, tokens = collection.sentences, collection.tokens
    size, rank = sentences.stop - sentences.first, tokens.position
    inner = rank > 0
    capital = tokens.is_capital & inner
    reporting, is_time = collection.is_word(REPORTING), collection.is_word(TIMES)

    central = analysis.centrality
    title = _title_stems(analysis)
    documents = len(collection.documents)
    sizes = np.bincount(sentences.document, minlength=documents)
    typical = sums(sentences.document, central, documents) / np.maximum(sizes, 1)
    uses = np.maximum(np.bincount(tokens.stem, minlength=len(analysis.idf)), 1)

    def share_of_stem(flags: Bools) -> Floats:
        return np.bincount(tokens.stem[flags], minlength=len(uses)) / uses

    return Evidence(
        sentences={
            "first": 1.0 * (depth == 0),
            "early": np.exp(-depth / 100),
            "progress": depth / np.maximum(analysis.document_words, 1)[sentences.document],
            "length": np.log(size / 25),
            "central": central,
            "central passage": relative(nearby(analysis, central, 2)),
            "central document": relative(typical)[sentences.document],
            "like openings": analysis.likeness_to_openings,
            "like titles": analysis.closeness(title),
            "reported": np.minimum(collection.per_sentence(reporting), 1),
            "personal": np.minimum(collection.per_sentence(collection.is_word(PERSONAL)), 2) / 2,
            "pronouns": collection.per_sentence(collection.is_word(THIRD_PERSON)) / size * 5,
            "names": collection.per_sentence(capital) / size * 3,
            "label": np.minimum(collection.per_sentence(collection.follows(_COLON) & inner & (rank < 4)), 1),
            "exclaimed": np.array([text.rstrip("\"'”’")[-1:] in "?!" for text in sentences.texts], float),
        },
        stems={
            "idf": analysis.idf / 5,
            "stop": share_of_stem(tokens.is_stop),
            "capital": share_of_stem(capital),
            "digit": share_of_stem(tokens.case == Case.DIGIT),
            "time": share_of_stem(is_time),
            "reporting": share_of_stem(reporting),
            "title": title,
        },
        tokens={
            "quoted": analysis.quotes.inside.astype(float),
            "place": rank / size[tokens.sentence],
            "after break": (collection.follows(_BREAK) & inner).astype(float),
            "joined": collection.follows(_JOINED).astype(float),
        },
    )


def _title_stems(analysis: Analysis) -> Floats:
    """For each stem, the share of the titles that hold it. A heading on the first line is a title."""
    collection = analysis.collection
    sentences = collection.sentences
    titles = {index: document.title for index, document in enumerate(collection.documents) if document.title}
    for sentence in marked(analysis.headings & (sentences.position == 0)).tolist():
        titles[int(sentences.document[sentence])] = sentences.texts[sentence]
    shares = np.zeros(len(analysis.idf))
    if titles:
        places = collection.vocabulary.stem_places
        for index, title in titles.items():
            held = [places[stem] for stem in collection.language.terms(title) if stem in places]
            shares[held] += analysis.voices[index]
        shares /= max(analysis.voices[list(titles)].sum(), 1)
    return shares

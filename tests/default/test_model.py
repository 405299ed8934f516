"""The shipped model's quality, that each signal has a say in it, and that a new one can be trained."""

import json

import numpy as np
import pytest

import conceptsum
from conceptsum.errors import InputError, ModelError
from conceptsum.modelfile import shipped_model
from conceptsum.signals.registry import SIGNALS
from support import EXAMPLE

FILES = sorted(EXAMPLE.iterdir())
JOBS = [
    {"documents": documents, "words": words, "query": query}
    for documents in (FILES, FILES[:2], FILES[1:], FILES[3])
    for words in range(40, 200, 20)
    for query in (None, "What did the ash do to engines and airlines?")
]


def summaries(model=None):
    return [conceptsum.summarize(**job, model=model).text for job in JOBS]


def without(signal):
    model = dict(shipped_model("default"))
    for names, weights in (("features", "hidden weights"), ("signals", "signal weights")):
        kept = ~np.char.startswith(model[names], signal + "/")
        model[names], model[weights] = (
            model[names][kept],
            model[weights].compress(kept, -min(model[weights].ndim, 2)),
        )
    return model


@pytest.mark.parametrize("signal", SIGNALS)
def test_removing_any_signal_changes_some_selections(signal):
    assert summaries(without(signal)) != summaries()


def test_every_signal_is_a_part_of_the_score():
    parts = conceptsum.summarize(EXAMPLE, query="engines").sentences[0].parts
    assert {"coverage", "questions", *SIGNALS} <= parts.keys()
    assert all(parts[signal] for signal in SIGNALS)


# Each floor is about 0.3 under what the shipped model scores, and above the opening of the first document.
@pytest.mark.parametrize(
    ("corpus", "words", "floor"),
    [
        ("opinosis", 30, 12.9),
        ("neus-val", 65, 19.9),
        ("wcep-single-val", 50, 11.0),
        ("squality-dev", 250, 6.8),
    ],
)
def test_rouge_stays_above_its_floor(shared, corpus, words, floor):
    path = shared / "data" / "corpora" / f"{corpus}.jsonl.gz"
    (result,) = conceptsum.evaluate(path, words=words, limit=100, workers=1).results
    assert result.rouge["2"]["recall"] >= floor


def test_training_learns_what_the_references_prefer(tmp_path):
    """These references always take a document's last sentence, which the shipped model seldom does."""
    pool = [s.text for s in conceptsum.summarize(EXAMPLE).candidates if s.reason in (None, "no room")]
    random = np.random.default_rng(0)
    documents = [random.choice(pool, 6, replace=False).tolist() for _ in range(100)]
    corpus = tmp_path / "last.jsonl"
    rows = [
        {"documents": [" ".join(sentences)], "references": sentences[-1:]} for sentences in documents[:80]
    ]
    corpus.write_text("\n".join(map(json.dumps, rows)))
    model = conceptsum.train(corpus, tmp_path / "last.npz")

    def hits(**options):
        return sum(
            conceptsum.summarize(" ".join(d), sentences=1, **options).text == d[-1] for d in documents[80:]
        )

    assert hits(model=tmp_path / "last.npz") >= 15 > 5 >= hits()
    again = conceptsum.train(corpus)
    assert all(np.array_equal(model[name], again[name]) for name in model)


def test_references_that_share_no_word_with_the_documents_are_refused(tmp_path):
    corpus = tmp_path / "unrelated.jsonl"
    corpus.write_text(json.dumps({"documents": ["Ash closed airports."], "references": ["Bees make honey."]}))
    with pytest.raises(InputError, match="nothing to learn"):
        conceptsum.train(corpus)


def test_a_model_whose_arrays_do_not_fit_is_refused():
    model = shipped_model("default") | {"features": np.array(["frequency/count"])}
    with pytest.raises(ModelError, match="hidden weights"):
        conceptsum.Summarizer(model=model)

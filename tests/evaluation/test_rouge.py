import importlib.util
import shutil
from itertools import islice

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from conceptsum.corpus import read_corpus
from conceptsum.evaluation.rouge import References, paired_interval
from conceptsum.evaluation.stems import english_stems
from support import require

texts = st.lists(st.sampled_from(["ash", "fell", "on", "the", "farms", "and", "roads"]), min_size=2).map(
    " ".join
)


@pytest.fixture(scope="module")
def official(shared):
    require(shutil.which("perl") and importlib.util.find_spec("rouge_metric"), "needs Perl and rouge-metric")
    spec = importlib.util.spec_from_file_location("rouge155", shared / "tools" / "rouge155.py")
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def both_scores(official, references, summaries, words):
    clusters = [{"id": number, "references": texts} for number, texts in enumerate(references)]
    ours = [References(texts, words).score(text) for texts, text in zip(references, summaries, strict=True)]
    return np.array(ours), official.score(clusters, dict(enumerate(summaries)), words)


@pytest.mark.parametrize("name", ["multiling2011-en", "opinosis", "wcep-single-val", "squality-dev"])
def test_corpus_means_agree_with_the_perl_program(shared, official, name):
    clusters = list(islice(read_corpus(shared / "data" / "corpora" / f"{name}.jsonl.gz"), 25))
    openings = ["\n".join(cluster.texts)[:3000] for cluster in clusters]
    references = [cluster.references for cluster in clusters]
    ours, theirs = both_scores(official, references, openings, clusters[0].budget_words)
    assert theirs[:, 1, 0].mean() > 1
    assert ours[:, 1].mean(axis=0) == pytest.approx(theirs[:, 1].mean(axis=0), abs=0.1)
    assert ours.mean(axis=0) == pytest.approx(theirs.mean(axis=0), abs=0.2)


@pytest.mark.parametrize("words", [None, 6])
def test_odd_texts_agree_with_the_perl_program(official, words):
    summaries = [
        "Ash-covered geese went past the café at 3.30, costing $40.",
        "  Indented\n\n  lines of ash went past the geese",
        "Ash\u00a0covered\u00a0geese went - as it were - past the agreement",
        "geese",
        "?!",
    ]
    references = [["The ash covered a goose going past the cafe at 3.30.", "Geese agree: $40 of ash."]]
    ours, theirs = both_scores(official, references * len(summaries), summaries, words)
    assert ours == pytest.approx(theirs, abs=0.002)


def test_the_interval_is_the_official_tools(official):
    differences = np.random.default_rng(1).normal(1, 3, 250)
    assert paired_interval(differences)[1:] == pytest.approx(official.paired_interval(differences))


def test_a_worked_example():
    scores = References(["ash fell on farms", "ash fell"]).score("ash fell on roads")
    assert scores[0, :2] == pytest.approx([100 * 5 / 6, 100 * 5 / 8])
    assert scores[1] == pytest.approx([75, 50, 60])


def test_stems():
    assert english_stems("Geese went, possibly environmental technology") == [
        "goose", "go", "possibl", "environ", "technolog",
    ]  # fmt: skip


def test_other_languages_keep_their_letters():
    assert References(["Пепел накрыл фермы"], language="ru").recall("пепел накрыл ферму") == 100


@given(texts)
def test_a_text_matches_itself(text):
    assert References([text]).score(text) == pytest.approx(100)


@given(texts, texts)
def test_swapping_the_texts_swaps_recall_and_precision(first, second):
    assert References([first]).score(second)[:, [1, 0, 2]] == pytest.approx(References([second]).score(first))


@given(texts, texts, texts)
def test_words_past_the_limit_earn_nothing(reference, summary, more):
    references = References([reference], len(summary.split()))
    assert references.recall(f"{summary} {more}") == references.score(summary)[1, 0]


def test_an_interval_tells_a_lead_from_noise():
    noise = np.tile([-1.0, 1.0], 50)
    assert paired_interval(noise).low < 0 < paired_interval(noise).high
    assert 0 < paired_interval(noise + 0.5).low < 0.5

import gzip
import pickle
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import conceptsum
from conceptsum.arrays import unit_rows
from conceptsum.budget import Budget
from conceptsum.errors import ModelError
from conceptsum.incidence import Incidence
from conceptsum.methods import embdist
from conceptsum.methods.docemb import Direction
from conceptsum.methods.greedy import greedy
from conceptsum.methods.senemb import Coverage

SEEDS, SCALINGS = st.integers(0, 10**6), st.sampled_from(list(embdist.SCALINGS))
SENTENCES, WORDS = 7, 12


def instance(seed, scaling):
    """A tiny embdist problem, its objective written straight from the definition, and the costs."""
    random, scale = np.random.default_rng(seed), embdist.SCALINGS[scaling]
    vectors, weights = unit_rows(random.normal(size=(WORDS, 4))), random.random(WORDS) + 0.1
    sentences = [random.choice(WORDS, random.integers(1, 6), replace=False) for _ in range(SENTENCES)]
    costs = np.array(list(map(len, sentences)))
    terms = Incidence.of(np.repeat(np.arange(SENTENCES), costs), np.concatenate(sentences), SENTENCES, WORDS)

    def worth(chosen):
        said = vectors[[word for row in chosen for word in sentences[row]]]
        distances = np.linalg.norm(vectors[:, None] - said, axis=2).min(axis=1, initial=embdist.FARTHEST)
        return weights @ (scale(embdist.FARTHEST) - scale(distances.clip(embdist.NEAREST)))

    return embdist.Distribution.of(terms, vectors, weights, scale), worth, costs


def gains_after(gains, rows):
    for row in rows:
        gains = gains.plus(row)
    return sum(gains.parts().values())


@given(SEEDS, SCALINGS, st.permutations(range(SENTENCES)), st.integers(0, SENTENCES))
def test_embdist_gains_are_those_of_its_definition(seed, scaling, order, size):
    gains, worth, _ = instance(seed, scaling)
    expected = [worth([*order[:size], row]) - worth(order[:size]) for row in range(SENTENCES)]
    assert gains_after(gains, order[:size]) == pytest.approx(expected, abs=1e-3)


@given(SEEDS, SCALINGS, st.permutations(range(SENTENCES)))
def test_embdist_is_monotone_and_submodular(seed, scaling, order):
    gains = instance(seed, scaling)[0]
    as_it_grows = np.array([gains_after(gains, order[:size]) for size in range(SENTENCES + 1)])
    assert (as_it_grows >= 0).all()
    assert (np.diff(as_it_grows, axis=0) <= 1e-4).all()


def share_of_the_optimum(seed, scaling, limit, exact):
    gains, worth, costs = instance(seed, scaling)
    costs = np.ones_like(costs) if exact else costs
    chosen = greedy(
        gains, Budget(costs, limit, exact, limit), np.arange(SENTENCES), embdist.COST_EXPONENT
    ).chosen
    assert costs[chosen].sum() <= limit
    sets = (list(rows) for size in range(1, SENTENCES + 1) for rows in combinations(range(SENTENCES), size))
    return worth(chosen) / max(worth(rows) for rows in sets if costs[rows].sum() <= limit)


@given(SEEDS, SCALINGS, st.integers(1, 4))
def test_greedy_has_nemhausers_guarantee_for_a_count_of_sentences(seed, scaling, count):
    assert share_of_the_optimum(seed, scaling, count, exact=True) >= 1 - 1 / np.e


@pytest.mark.parametrize("scaling", embdist.SCALINGS)
def test_greedy_is_near_the_optimum_for_a_budget_of_words(scaling):
    shares = [share_of_the_optimum(seed, scaling, 8, exact=False) for seed in range(40)]
    assert min(shares) > 0.75
    assert np.mean(shares) > 0.96


def test_the_best_single_sentence_wins_if_it_beats_the_greedy_set():
    gains = Coverage.of(np.array([[0.2, 0.0], [0.0, 1.0]]), np.ones(2))
    assert greedy(gains, Budget(np.array([1, 10]), 10, False, 10), np.arange(2), 1).chosen == [1]


def test_docemb_is_not_submodular():
    """The second sentence spoils a summary that is on target, and mends one that the third has skewed."""
    gains = Direction.of(np.array([[1.0, 0], [0, 1], [0, -1]]), document=np.array([1.0, 0]))
    assert gains_after(gains, [0])[1] == pytest.approx(0.5**0.5 - 1)
    assert gains_after(gains, [0, 2])[1] == pytest.approx(1 - 0.5**0.5)


@given(SEEDS, st.permutations(range(SENTENCES)), st.integers(0, SENTENCES))
def test_senemb_gains_are_those_of_its_definition(seed, order, size):
    random = np.random.default_rng(seed)
    similarity, wanted = random.random((5, SENTENCES)), 3 * random.random(5)
    had = similarity[:, order[:size]].sum(axis=1)
    expected = (
        np.minimum(had[:, None] + similarity, wanted[:, None]).sum(axis=0) - np.minimum(had, wanted).sum()
    )
    assert gains_after(Coverage.of(similarity, wanted), order[:size]) == pytest.approx(expected)


# No sentence shares a word with another, so only the vectors can tell which is central.
TEXT = "Alpha beta. Gamma delta. Kappa lambda."


def vectors_centred_on(sentence):
    from gensim.models import KeyedVectors

    directions = [[1, 0, 0], [0, 1, 0]]
    directions.insert(sentence, [1, 1, 0])
    keyed = KeyedVectors(3)
    keyed.add_vectors(TEXT.lower().replace(".", "").split(), np.repeat(directions, 2, axis=0).astype("f"))
    return keyed


@pytest.mark.parametrize("name", ["embdist", "docemb", "senemb"])
@pytest.mark.parametrize(
    ("file", "options"),
    [("v.txt", {}), ("v.bin", {"binary": True}), ("v.txt.gz", {}), ("glove.txt", {"write_header": False})],
)
def test_the_users_vectors_decide_and_a_changed_file_is_read_again(name, file, options, tmp_path):
    for sentence, expected in ((1, "Gamma delta."), (2, "Kappa lambda.")):
        vectors_centred_on(sentence).save_word2vec_format(str(tmp_path / file), **options)
        assert conceptsum.summarize(TEXT, sentences=1, method=name, vectors=tmp_path / file).text == expected


def test_vectors_in_memory():
    assert (
        conceptsum.summarize(TEXT, sentences=1, method="embdist", vectors=vectors_centred_on(2)).text
        == "Kappa lambda."
    )


def test_fasttext_vectors(tmp_path, news):
    from gensim.models.fasttext import FastText, save_facebook_model

    model = FastText(
        [text.lower().split() for text in news], vector_size=8, bucket=100, min_count=1, workers=1
    )
    save_facebook_model(model, str(tmp_path / "v.bin"))
    summary = conceptsum.summarize(news, method="embdist", vectors=tmp_path / "v.bin")
    assert summary.text
    assert not summary.notices


def test_vectors_that_know_few_of_the_words_get_a_notice(tmp_path, news):
    vectors_centred_on(0).save_word2vec_format(str(tmp_path / "v.txt"))
    assert "no vector" in conceptsum.summarize(news, method="docemb", vectors=tmp_path / "v.txt").notices[0]


@pytest.mark.parametrize(
    ("file", "content", "cause"),
    [
        ("v.kv", pickle.dumps({}), "pickle.*save_word2vec_format"),
        ("v.txt", b"These are notes,\nnot vectors.\n", "no word2vec"),
        ("v.txt", b"3 2\nalpha 1 0\n", "damaged"),
        ("v.txt", b"", "holds no"),
        ("v.txt", b"alpha\nbeta\n", "holds no"),
        ("v.txt.gz", gzip.compress(b"1 2\nalpha 1 0\n")[:15], "damaged"),
        ("v.txt", None, "cannot read"),
    ],
)
def test_a_bad_vector_file_is_named_with_the_cause(file, content, cause, tmp_path):
    if content is not None:
        (tmp_path / file).write_bytes(content)
    with pytest.raises(ModelError, match=cause):
        conceptsum.Summarizer(method="embdist", vectors=tmp_path / file)

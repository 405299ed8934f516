"""What holds for any input: the budget, true offsets, and scores that are the sum of their parts."""

import gc
import pickle
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from threadpoolctl import threadpool_info

import conceptsum
from conceptsum.errors import BudgetError
from conceptsum.selection.beam import Problem
from conceptsum.threads import one_blas_thread
from support import EXAMPLE

POOL = [sentence.text for sentence in conceptsum.summarize(EXAMPLE).candidates]
DOCUMENTS = st.lists(
    st.lists(st.sampled_from(POOL), min_size=1, max_size=12).map("\n\n".join), min_size=1, max_size=4
)


@given(DOCUMENTS, st.integers(40, 200), st.booleans())
def test_a_summary_is_the_documents_own_words_within_the_budget(documents, words, trim):
    summary = conceptsum.summarize(documents, words=words, trim=trim)
    assert 0 < len(summary.text.split()) <= words
    assert len({sentence.text for sentence in summary.sentences}) == len(summary.sentences)
    for sentence in summary.sentences:
        edges = [sentence.start, *(edge for cut in sentence.cuts for edge in cut), sentence.end]
        kept = (documents[sentence.document][a:b] for a, b in zip(edges[::2], edges[1::2], strict=True))
        assert "".join(kept).split() == sentence.text.split()
    for sentence in summary.candidates:
        assert sentence.score == pytest.approx(sum(sentence.parts.values()))
        assert (sentence.reason is None) == sentence.chosen


@given(DOCUMENTS, st.integers(1, 15))
def test_a_count_of_sentences_is_met_exactly(documents, count):
    summary = conceptsum.summarize(documents, sentences=count)
    assert len(summary.sentences) == min(count, len({sentence.text for sentence in summary.candidates}))


@pytest.mark.parametrize("words", [40, 100, 250, 450])
def test_most_of_the_budget_is_used(words):
    assert len(conceptsum.summarize(EXAMPLE, words=words).text.split()) > 0.8 * words


@pytest.mark.parametrize("budget", [{"ratio": 0.3}, {"sentences": 400}])
def test_a_long_summary_is_spread_over_a_long_text(budget):
    random = np.random.default_rng(0)
    words = " ".join(POOL).lower().replace(".", "").replace(",", "").split()
    text = " ".join("Crews " + " ".join(random.choice(words, 14)) + "." for _ in range(1500))
    summary = conceptsum.summarize(text, **budget)
    starts = [sentence.start for sentence in summary.sentences]
    assert starts == sorted(starts)
    assert len({10 * start // len(text) for start in starts}) == 10
    if "ratio" in budget:
        assert 0.29 * 22_500 < len(summary.text.split()) <= 0.3 * 22_500
    else:
        assert len(starts) == 400


@pytest.mark.parametrize(
    "budget",
    [
        {"words": 0},
        {"words": 2.5},
        {"sentences": -1},
        {"ratio": 0},
        {"ratio": float("nan")},
        {"words": 9, "ratio": 1},
    ],
)
def test_an_impossible_budget_is_refused(budget):
    with pytest.raises(BudgetError):
        conceptsum.Summarizer(**budget)


def test_a_chosen_sentence_is_scored_against_the_others_and_a_repeat_adds_no_coverage():
    first = conceptsum.summarize(EXAMPLE, words=60).sentences[0].text
    summary = conceptsum.summarize([EXAMPLE, first], words=60)
    chosen, repeat = sorted((s for s in summary.candidates if s.text == first), key=lambda s: not s.chosen)
    assert chosen.chosen
    assert chosen.parts["coverage"] > 0
    assert repeat.reason == "repeated"
    assert repeat.parts["coverage"] < 0.02 * chosen.parts["coverage"]


def test_a_summarizer_can_be_shared_between_threads_and_pickled():
    summarizer, inputs = conceptsum.Summarizer(words=50), sorted(EXAMPLE.iterdir()) * 4
    alone = [summarizer.summarize(path) for path in inputs]
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(summarizer.summarize, inputs)) == alone
    assert pickle.loads(pickle.dumps(summarizer)).summarize(inputs[0]) == alone[0]


def test_summaries_use_one_blas_thread_and_leave_the_process_as_it_was():
    def blas_threads():
        return [pool["num_threads"] for pool in threadpool_info() if pool["user_api"] == "blas"]

    before = blas_threads()
    with one_blas_thread():
        assert min(blas_threads()) == 1
    with ThreadPoolExecutor(4) as threads:
        list(threads.map(conceptsum.summarize, [EXAMPLE] * 8))
    assert (blas_threads(), gc.isenabled()) == (before, True)


@given(st.integers(0, 10_000))
def test_a_wide_beam_finds_the_best_legal_set(seed):
    random = np.random.default_rng(seed)
    matrix = (random.random((8, 12)) < 0.3).astype(np.float32)
    weights, own, costs = random.random(12), random.random(8), random.integers(1, 6, 8)
    clash = np.eye(8, dtype=bool)
    clash[0, 1] = clash[1, 0] = True
    needs_three = np.arange(8)[None] == 3

    def worth(rows):
        return matrix[rows].max(axis=0) @ weights + own[rows].sum()

    legal = [
        list(rows)
        for size in range(1, 9)
        for rows in combinations(range(8), size)
        if costs[list(rows)].sum() <= 10 and not {0, 1} <= set(rows) and (4 not in rows or 3 in rows)
    ]
    problem = Problem(matrix, weights, own, costs, clash, np.array([4]), needs_three)
    found = problem.solve(10, 300, 0.5, False).nonzero()[0].tolist()
    assert found in legal
    assert worth(found) == pytest.approx(max(map(worth, legal)))

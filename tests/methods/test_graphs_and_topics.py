import numpy as np
import pytest
from scipy import sparse

import conceptsum
from conceptsum import Document
from conceptsum.arrays import unit_rows
from conceptsum.errors import InputError
from conceptsum.lexicon import get_lexicon
from conceptsum.methods import lda, mreg
from conceptsum.signals import topics
from conceptsum.text.collection import Collection
from conceptsum.text.language import get_language
from conceptsum.text.tokens import hash_words

ENGLISH = get_language("en")


def two_subjects(count):
    """Sentences over two vocabularies that share nothing, taking turns."""
    matrix = np.random.default_rng(0).random((count, 20))
    matrix[::2, :10] = matrix[1::2, 10:] = 0
    return sparse.csr_array(unit_rows(matrix))


def test_the_embedded_graph_is_sparse_and_joins_only_related_sentences():
    graph = mreg.embedded_graph(two_subjects(60)).toarray()
    assert not graph[::2, 1::2].any()
    assert 60 < np.count_nonzero(graph) < 60 * 12


def test_a_neighbour_behind_a_nearer_one_is_not_accepted():
    angles = np.array([0, 0.2, 0.5])
    graph = mreg.embedded_graph(sparse.csr_array(np.column_stack([np.cos(angles), np.sin(angles)]))).toarray()
    assert graph[0, 1] > 0
    assert graph[1, 2] > 0
    assert graph[0, 2] == 0


@pytest.mark.parametrize("embed", [mreg.embedded_graph, sparse.csr_array])
def test_clusters_follow_the_subjects(embed):
    labels = mreg.cluster(embed(two_subjects(30)), 2, seed=0)
    assert (labels == np.resize(labels[:2], 30)).all()
    assert labels[0] != labels[1]


def test_reinforcement_reaches_a_fixed_point():
    matrix = two_subjects(21)
    parts = mreg.reinforce(matrix, np.arange(21) % 2, np.ones(21))
    again = matrix @ (matrix.T @ sum(parts.values()))
    assert again / again.sum() == pytest.approx(parts["terms"] / parts["terms"].sum(), abs=1e-4)


def test_the_lexicon_knows_rarity_and_meaning():
    lexicon = get_lexicon()
    rows = lexicon.rows(ENGLISH.stem(["the", "doctor", "physician", "granite", "zxqvk"]))
    idf, vectors = lexicon.idf(rows), lexicon.vectors(rows)
    assert idf[0] < idf[1] < idf[3] < idf[4]
    assert vectors[1] @ vectors[2] > vectors[1] @ vectors[3] + 0.4
    assert not vectors[4].any()
    assert (get_lexicon("de").rows(["doctor"]) == -1).all()


def test_folding_in_favours_the_topic_that_most_sentences_share(monkeypatch):
    text = (
        "The team won the league championship. Football players scored goals all season. "
        "The club lost the cup final. The court sentenced the criminal to prison. It was so."
    )
    collection = Collection.of([Document(text)], ENGLISH)
    scores = topics.fold_in(collection).scores
    assert scores[:3].min() > scores[3] > scores[4] == 0
    monkeypatch.setattr(topics, "BLOCK", 3)
    assert topics.fold_in(collection).scores == pytest.approx(scores, abs=1e-6)


def test_background_training_finds_the_subjects_of_its_texts():
    words = ["violin", "cello", "sonata", "orchestra"], ["tractor", "barley", "harvest", "plough"]
    random = np.random.default_rng(0)
    model = lda.fit_background([" ".join(random.choice(words[n % 2], 30)) for n in range(20)], ENGLISH, 0)

    music, farm = (np.isin(model["hashes"], hash_words(ENGLISH.stem(some))) for some in words)
    shares = model["topics"][music].sum(axis=0)
    assert shares.max() > 0.95
    assert model["topics"][farm].sum(axis=0).max() > 0.95


def scores(documents, **options):
    return np.array(
        [one.score for one in conceptsum.summarize(documents, method="topics", **options).candidates]
    )


def test_the_background_steadies_scores_across_seeds(news):
    nothing_in_common = {"hashes": np.ones(1, np.uint64), "topics": np.ones((1, 1), np.float32)}
    assert "input alone" in conceptsum.summarize(news, method="topics", model=nothing_in_common).notices[0]
    alone, trained = (
        np.std([scores(news, seed=seed, model=model) for seed in range(3)], axis=0).mean()
        for model in (nothing_in_common, None)
    )
    assert trained < alone / 2


def test_the_users_background_may_be_a_folder_or_a_corpus(news, tmp_path, write_corpus):
    folder = tmp_path / "background"
    folder.mkdir()
    for number, text in enumerate(news):
        (folder / f"{number}.txt").write_text(text, encoding="utf-8")
    own = scores(news, background=folder)
    assert own == pytest.approx(scores(news, background=write_corpus({"documents": news})))
    assert own != pytest.approx(scores(news))


def test_a_background_that_is_missing_or_wordless_is_refused(news, tmp_path, write_corpus):
    with pytest.raises(InputError, match="absent"):
        conceptsum.Summarizer(method="topics", background=tmp_path / "absent")
    with pytest.raises(InputError, match="no words"):
        scores(news, background=write_corpus({"documents": ["It is so."]}))

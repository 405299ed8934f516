import json

import numpy as np
import pytest

import conceptsum
from conceptsum.errors import InputError, ModelError, OptionError, OutputError
from conceptsum.modelfile import save_model, shipped_model
from conceptsum.training import TRAINERS, train
from support import EXAMPLE, run

NOUNS = ["harbour", "tram", "library", "orchard", "stadium", "clinic", "bakery", "museum", "quarry", "tunnel"]
VERBS = ["repaired", "praised", "measured", "visited", "painted", "funded", "closed", "opened"]


def report(seed):
    random = np.random.default_rng(seed)
    return [
        "Workers {} the {} and the {} beside the {}.".format(
            random.choice(VERBS), *random.choice(NOUNS, 3, False)
        )
        for _ in range(8)
    ]


@pytest.fixture
def endings(write_corpus):
    """A corpus whose summaries are, against all habit, the documents' last sentences."""
    reports = map(report, range(30))
    return write_corpus(
        *({"documents": [" ".join(r)], "references": r[-1:], "query": "workers"} for r in reports)
    )


@pytest.mark.parametrize("name", ["rasr", "csrsum", "qsrsum"])
def test_a_method_learns_what_the_users_references_prefer(name, runnable, endings, tmp_path):
    stages = set()
    train(endings, tmp_path / "m.npz", method=runnable(name), progress=lambda stage, *_: stages.add(stage))

    def endings_chosen(**options):
        summarizer = conceptsum.Summarizer(sentences=1, method=name, query="workers", **options)
        return sum(summarizer.summarize(" ".join(r)).text == r[-1] for r in map(report, range(100, 110)))

    assert endings_chosen(model=tmp_path / "m.npz") >= 8 > endings_chosen()
    assert "training" in stages


@pytest.mark.parametrize("name", ["topics", "rasr", "csrsum"])
def test_the_seed_decides_the_model(name, runnable, write_corpus, news):
    corpus = write_corpus({"documents": news[:3], "references": [news[3][:500]]})
    first, again, other = (train(corpus, method=runnable(name), seed=seed) for seed in (1, 1, 2))
    assert all(np.array_equal(first[key], again[key]) for key in first)
    assert not all(np.array_equal(first[key], other[key]) for key in first)
    assert conceptsum.summarize(news, method=name, model=first).text


def test_the_command_trains_a_model_that_summarize_loads(write_corpus, news, tmp_path):
    model = tmp_path / "topics.npz"
    trained = run("train", write_corpus({"documents": news}), "--method", "topics", "-o", model)
    assert (trained.returncode, trained.stdout) == (0, "")
    done = run("summarize", EXAMPLE, "--method", "topics", "--model", model, "--format", "json")
    assert json.loads(done.stdout)["method"] == "topics"
    assert "trained for the method 'topics'" in run("summarize", EXAMPLE, "--model", model).stderr


def test_a_malformed_line_is_reported_by_number_and_the_old_model_stays(write_corpus, news, tmp_path):
    corpus = write_corpus({"documents": news, "references": ["Ash fell."]}, {"documents": news})
    (tmp_path / "m.npz").write_text("old")
    done = run("train", corpus, "-o", tmp_path / "m.npz")
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert "line 2" in done.stderr
    assert (tmp_path / "m.npz").read_text() == "old"


def test_training_that_cannot_succeed_is_refused(write_corpus, news, tmp_path):
    corpus = write_corpus({"documents": news, "references": ["Zebras juggle."]})
    with pytest.raises(OptionError, match=", ".join(TRAINERS)):
        train(corpus, method="mreg")
    with pytest.raises(OutputError, match="one of the corpora"):
        train(corpus, corpus)
    with pytest.raises(OutputError, match="no folder"):
        train(corpus, tmp_path / "absent" / "m.npz")
    with pytest.raises(InputError, match="nothing can be learned"):
        train(corpus, method="rasr")
    with pytest.raises(InputError, match="copy"):
        train(write_corpus({"documents": news, "references": news[:1]}))


@pytest.mark.parametrize("name", ["rasr", "csrsum"])
def test_a_missing_or_misshapen_array_is_a_model_error(name, runnable, tmp_path):
    model = shipped_model(runnable(name))
    for key, array in model.items():
        rest = {other: model[other] for other in model if other != key}
        spoilt = np.full_like(array, np.nan) if array.dtype.kind == "f" else np.zeros(array.shape)
        for damaged in (rest, rest | {key: array[None]}, rest | {key: spoilt}):
            with pytest.raises(ModelError, match=key):
                conceptsum.Summarizer(method=name, model=damaged)
    save_model(tmp_path / "empty.npz", name, {})
    with pytest.raises(ModelError, match="lacks"):
        conceptsum.Summarizer(method=name, model=tmp_path / "empty.npz")


def test_rasr_has_learned_that_a_near_copy_adds_little():
    event = "A fire destroyed the old grain warehouse at the harbour on Monday night"
    other = "Repairs to the neighbouring ferry terminal will take three months."
    summary = conceptsum.summarize(
        [f"{event}. {other}", f"{event}, police said."], sentences=2, method="rasr"
    )
    assert other in summary.text
    [twin] = [sentence for sentence in summary.candidates if not sentence.chosen]
    assert twin.parts["redundancy"] < -0.6 * twin.parts["importance"] < 0


def test_csrsum_reads_a_sentences_neighbours(runnable):
    runnable("csrsum")
    from conceptsum.methods.attention import as_batch, load_network
    from conceptsum.methods.passages import read_passages

    model, sentences = shipped_model("csrsum"), report(0)

    def context(texts):
        analysis = conceptsum.Summarizer().analyse(texts)[0]
        passages = read_passages(analysis, np.array([3]), np.zeros((1, len(model["features"]))), False)
        return load_network(model)(as_batch(passages))[0]["context"].numpy()

    assert context(" ".join(sentences)).any()
    assert not context(sentences).any()  # another document is no context


def test_qsrsum_says_which_question_each_choice_answers(runnable):
    text = (
        "The new tram line will cost ninety million pounds to build. "
        "The mayor grows prize tomatoes in a small garden at home. "
        "The ferry timetable changes in April to add an evening sailing. "
        "Heavy rain is expected over the hills for most of the week."
    )
    questions = ["What will the tram line cost?", "When does the ferry timetable change?"]
    summary = conceptsum.summarize(text, sentences=2, method=runnable("qsrsum"), query=" ".join(questions))
    assert [sentence.question for sentence in summary.sentences] == questions
    assert [sentence.question for sentence in summary.candidates if not sentence.chosen] == [None, None]
    assert "--query" in conceptsum.summarize(text, sentences=2, method="qsrsum").notices[0]

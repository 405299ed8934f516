"""What every published method promises. The rows of the user reports are tested on them elsewhere."""

import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import conceptsum
from conceptsum.errors import InputError, OptionError
from conceptsum.methods import material
from support import EXAMPLE, ROOT

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning", "error::UserWarning")

PARTS = {
    "lead": {"position"},
    "concepts": {"concepts", "first paragraph", "centroid", "position", "redundancy"},
    "topics": {"topics", "topic words", "redundancy"},
    "mreg": {"terms", "clusters", "redundancy"},
    "embdist": {"same words", "near words"},
    "docemb": {"alignment", "dilution"},
    "senemb": {"similarity", "saturation"},
    "csrsum": {"surface", "wording", "context", "redundancy"},
    "qsrsum": {"surface", "wording", "context", "redundancy"},
    "rasr": {"importance", "redundancy"},
}
GERMAN = (
    "Der Stadtrat hat den Bau einer neuen Brücke über den Fluss beschlossen. "
    "Die neue Brücke soll zwanzig Millionen Euro kosten. "
    "Am Wochenende findet im Park ein kleines Konzert statt. "
    "Der Bau der Brücke beginnt nach dem Willen des Stadtrats im Frühjahr. "
    "Viele Anwohner fürchten den Lärm beim Bau der Brücke."
)


def test_each_explains_itself_in_its_own_terms(method, news):
    summary = conceptsum.summarize(news, method=method)
    assert 50 < len(summary.text.split()) <= 100
    for sentence in summary.candidates:
        assert set(sentence.parts) == PARTS[method]
        assert sentence.score == pytest.approx(sum(sentence.parts.values()))
    for name in PARTS[method]:
        assert len({sentence.parts[name] for sentence in summary.candidates}) > 2


@pytest.mark.parametrize("units", ["words", "bigrams", "concepts"])
def test_the_filter_takes_sentences_out_of_play(method, units, news):
    plain, filtered = (
        conceptsum.summarize(news, words=50, method=method, noise_filter=f) for f in (None, units)
    )
    noise = [[one for one in summary.candidates if one.reason == "noise"] for summary in (plain, filtered)]
    assert len(noise[1]) > len(noise[0]) + 10
    assert all(sentence.score == 0 for sentence in noise[1])
    assert 0 < len(filtered.text.split()) <= 50


def test_a_query_is_followed_or_said_to_be_ignored(method, news):
    query = "How much money did airlines lose?"
    plain, asked = (conceptsum.summarize(news, method=method, query=each) for each in (None, query))

    def rank(summary):
        ranked = sorted(summary.candidates, key=lambda sentence: -sentence.score)
        return next(place for place, sentence in enumerate(ranked) if "1.7 billion" in sentence.text)

    if method == "lead":
        assert "whatever the query" in asked.notices[0]
    else:
        assert rank(asked) < rank(plain) or rank(asked) == 0


def test_other_languages_work_or_are_refused_by_name(method):
    if method in ("csrsum", "qsrsum"):
        with pytest.raises(OptionError, match="English"):
            conceptsum.summarize(GERMAN, sentences=1, language="de", method=method)
    else:
        assert "Brücke" in conceptsum.summarize(GERMAN, sentences=1, language="de", method=method).text


def test_trimmed_summaries_keep_the_budget(method, news):
    assert 0 < len(conceptsum.summarize(news, words=60, trim=True, method=method).text.split()) <= 60


WORDS = st.sampled_from(["the", "of", "it", "was", "volcano", "ash", "Iceland", "zxqv", "42", "flights"])
SENTENCES = st.lists(WORDS, min_size=1, max_size=8).map(lambda words: " ".join(words).capitalize() + ".")


@settings(max_examples=25)
@given(
    documents=st.lists(st.lists(SENTENCES, min_size=1, max_size=5).map(" ".join), min_size=1, max_size=3),
    words=st.integers(8, 30),
    units=st.sampled_from([None, "words", "bigrams", "concepts"]),
    query=st.sampled_from([None, "ash", "Why? Which flights?"]),
)
def test_any_scraps_of_text_get_a_summary_with_finite_scores(method, documents, words, units, query):
    summary = conceptsum.summarize(documents, words=words, method=method, noise_filter=units, query=query)
    assert 0 < len(summary.text.split()) <= words
    assert np.isfinite([sentence.score for sentence in summary.candidates]).all()


def test_lead_is_the_opening_however_short_its_sentences():
    opening = "It rained. The river rose by two metres in the night and closed the old bridge."
    text = f"{opening} Engineers will inspect the bridge on Monday before it opens again. Buses still run."
    assert (
        conceptsum.summarize([text, "Another town stayed dry all week."], words=20, method="lead").text
        == opening
    )


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"method": "embdist", "scaling": "cubic"}, "log, linear, exp"),
        ({"method": "mreg", "clusters": 0}, "from 1 to 200"),
        ({"method": "mreg", "seed": -1}, "seed"),
        ({"method": "mreg", "scaling": "log"}, "is for embdist, not for mreg"),
        ({"method": "mreg", "noise_filter": "letters"}, "words, bigrams, concepts"),
    ],
)
def test_a_bad_option_is_refused_before_any_text_is_read(options, cause):
    with pytest.raises(OptionError, match=cause):
        conceptsum.Summarizer(**options)


def test_input_past_the_limit_is_refused(monkeypatch, news):
    monkeypatch.setattr(material, "MOST_SENTENCES", 10)
    with pytest.raises(InputError, match="limit is 10; use the default"):
        conceptsum.summarize(news, method="mreg")


def test_without_pytorch_the_error_says_what_to_install():
    hidden = "import sys; sys.modules['torch'] = None; from conceptsum.cli import main; main()"
    done = subprocess.run(
        [sys.executable, "-c", hidden, "summarize", EXAMPLE, "--method", "csrsum"],
        capture_output=True, text=True, cwd=ROOT,
    )  # fmt: skip
    assert done.returncode == 1
    assert "[neural]" in done.stderr
    assert done.stderr.count("\n") == 1

import pytest

import conceptsum
from conceptsum.errors import OptionError
from conceptsum.selection.deletions import deletions
from support import EXAMPLE


@pytest.mark.parametrize(
    ("query", "answer"),
    [
        ("Kenya flowers", "Growers in Kenya"),
        ("How much did airlines lose?", "$1.7 billion"),
        ("UK", "United Kingdom"),
        ("Boeing", "Boeing 747"),
    ],
)
def test_a_query_matches_by_word_by_irregular_form_and_by_alias(query, answer):
    summary = conceptsum.summarize(EXAMPLE, words=35, query=query)
    assert [sentence.question for sentence in summary.sentences if answer in sentence.text] == [query]


def test_each_of_several_questions_gets_its_answer():
    answers = {"Why is ash dangerous?": "melts inside", "What happened to farmers?": "feed their animals"}
    summary = conceptsum.summarize(EXAMPLE, words=60, query=" ".join(answers))
    for question, answer in answers.items():
        assert any(
            answer in sentence.text and sentence.question == question for sentence in summary.sentences
        )


@pytest.mark.parametrize("query", ["quantum chromodynamics", "what is it?", "???"])
def test_a_query_that_matches_nothing_gives_the_generic_summary_and_says_so(query):
    summary = conceptsum.summarize(EXAMPLE, query=query)
    assert summary.text == conceptsum.summarize(EXAMPLE).text
    assert summary.notices == ["nothing in the input matches the query, so this is the generic summary"]


def test_a_question_without_an_answer_is_named():
    summary = conceptsum.summarize(EXAMPLE, query="Who sent a ship? Which zebras escaped?")
    assert summary.notices == ["nothing in the input matches this part of the query: Which zebras escaped?"]


def test_an_endless_query_is_refused():
    with pytest.raises(OptionError, match="limit"):
        conceptsum.summarize(EXAMPLE, query="Why ash? " * 60)


def cuts(sentence):
    return [sentence[start:end].strip() for start, end in deletions(sentence)]


@pytest.mark.parametrize(
    ("sentence", "cut"),
    [
        ("The council voted on Tuesday to drain the pool.", "on Tuesday"),
        ("The pool (a former quarry) closed.", "(a former quarry)"),
        ("Meanwhile, Leeds closed its pool.", "Meanwhile,"),
        ("The pool, which the town built, was closed.", ", which the town built,"),
        ("The pool closed, leaving swimmers stranded, the council said.", ", leaving swimmers stranded"),
        ("The pool also lost its roof.", "also"),
    ],
)
def test_what_trimming_may_cut(sentence, cut):
    assert cuts(sentence) == [cut]


@pytest.mark.parametrize(
    "sentence",
    [
        "The pool (not the gym) closed.",
        "The pool, which may be unsafe, was closed.",
        "The pool stays shut (unless repairs finish).",
        "The pool, which holds 400 swimmers, was closed.",
        "The pool, which has two slides, was closed.",
        "The pool is unsafe (according to inspectors).",
        "Ann Reed, the pool's manager, said it was safe.",
        "The pool will open on Tuesday.",
        "The pool was not open on Tuesday.",
        "The vote on Sunday trading failed.",
        "The town runs a pool, a gym, parking and a library.",
    ],
)
def test_what_trimming_never_cuts(sentence):
    assert cuts(sentence) == []


def test_trimming_fits_more_in_but_leaves_a_text_that_fits_alone():
    summary = conceptsum.summarize(EXAMPLE, words=200, trim=True)
    originals = [summary.documents[s.document].text[s.start : s.end] for s in summary.sentences]
    assert len(" ".join(originals).split()) > 200 >= len(summary.text.split())
    text = "The council voted on Tuesday to close the pool (a former quarry)."
    assert conceptsum.summarize(text, trim=True).text == text

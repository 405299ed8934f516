import json
import pickle
import tomllib
from importlib.metadata import EntryPoint

import pytest
import spacy
from spacy.tokens import Doc, DocBin

import article
import conceptsum
from conceptsum.errors import BudgetError
from conceptsum.spacy_component import EXTENSIONS, make_component
from support import ROOT

TEXTS = [article.TEXT, "", "\n\n".join(article.PARAGRAPHS[2:])]


@pytest.fixture(scope="module")
def nlp():
    pipeline = spacy.blank("en")
    pipeline.add_pipe("conceptsum", config={"sentences": 2})
    return pipeline


def results(doc):
    """Through JSON, which takes plain data only, and which does not tell a list from a tuple."""
    return json.dumps([doc._.get(name) for name in EXTENSIONS])


def test_the_entry_point_names_the_factory():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    target = project["entry-points"]["spacy_factories"]["conceptsum"]
    assert EntryPoint("conceptsum", target, "spacy_factories").load() is make_component


def test_a_doc_gets_what_the_library_gives(nlp):
    doc, summary = nlp(article.TEXT), conceptsum.summarize(article.TEXT, sentences=2)
    assert doc._.summary == summary.text
    assert [concept["title"] for concept in doc._.concepts] == [concept.title for concept in summary.concepts]
    spans = [doc.char_span(sentence["start"], sentence["end"]) for sentence in doc._.summary_sentences]
    assert " ".join(span.text for span in spans) == summary.text


def test_a_blank_text_does_not_end_a_stream(nlp):
    doc = nlp(" ... ")
    assert (doc._.summary, doc._.concepts, len(doc._.summary_notices)) == ("", [], 1)


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_two_processes_give_the_same_as_one(nlp):
    expected = [results(doc) for doc in nlp.pipe(TEXTS)]
    assert [results(doc) for doc in nlp.pipe(TEXTS, n_process=2, batch_size=1)] == expected


def test_the_component_works_in_a_worker_that_was_spawned(nlp):
    expected = results(nlp(article.TEXT))
    component = pickle.loads(pickle.dumps(nlp.get_pipe("conceptsum")))
    for name in EXTENSIONS:
        Doc.remove_extension(name)
    assert results(component(nlp.make_doc(article.TEXT))) == expected


def test_docs_and_pipelines_can_be_saved(nlp, tmp_path):
    doc = nlp(article.TEXT)
    stored = DocBin(docs=[doc], store_user_data=True).to_bytes()
    assert results(next(DocBin(store_user_data=True).from_bytes(stored).get_docs(nlp.vocab))) == results(doc)
    nlp.to_disk(tmp_path)
    assert results(spacy.load(tmp_path)(article.TEXT)) == results(doc)


def test_the_language_is_the_pipelines():
    assert spacy.blank("de").add_pipe("conceptsum").summarizer.language == "de"


def test_a_bad_setting_fails_when_the_component_is_added():
    with pytest.raises(BudgetError):
        spacy.blank("en").add_pipe("conceptsum", config={"words": 0})

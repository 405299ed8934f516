"""Terms as teams write them: with signs, slashes and brackets."""

import pytest

import conceptsum
from conceptsum.knowledge import Kind, starter_pack

TERMS = ["C++", "C#", "C", ".NET", "R&D", "R", "Go", "CI/CD", "401(k)", "Disney+", "C++ guild", "A/B test"]


@pytest.fixture
def glossary(layer):
    return layer(Kind.GLOSSARY, *(("concept", title, "Ours.") for title in TERMS))


@pytest.mark.parametrize("term", TERMS)
@pytest.mark.parametrize("text", ["We asked about {} again.", "They know {}", "It is old ({}), we think."])
def test_a_term_is_linked_whole(linked, glossary, term, text):
    assert linked(text.format(term), layers=[glossary, starter_pack()]) == {term: term}


@pytest.mark.parametrize(
    "text",
    [
        "The NET is torn.",
        "We go home. Go now.",
        "Ask Disney.",
        "All the C's are gone.",
        "We like R&B.",
        "Ask R. Lee.",
    ],
)
def test_other_words_are_not_taken_for_terms(linked, glossary, text):
    assert not set(linked(text, layers=[glossary, starter_pack()]).values()) & set(TERMS)


def test_a_sign_makes_another_name(linked):
    found = linked("Shares in Google rose when Google+ closed.")
    assert (found["Google"], found["Google+"]) == ("Google", "Google+?")


def test_a_fetched_title_with_a_sign_is_linked(linked, layer):
    fetched = layer(Kind.FETCHED, ("concept", "Tern++", "Tern++ is a programming language."))
    assert linked("We write Tern++ at work.", layers=[fetched, starter_pack()])["Tern++"] == "Tern++"


def test_stems_do_not_drop_signs(linked, layer):
    terms = layer(Kind.GLOSSARY, ("concept", "Kanal+", "Ein Sender."), language="de")
    found = linked("Wir sehen Kanal+ und fahren auf dem Kanal.", layers=[terms], language="de")
    assert [text for text, title in found.items() if title == "Kanal+"] == ["Kanal+"]


def test_a_glossarys_concept_says_so_and_is_found_by_its_signs(tmp_path):
    (tmp_path / "terms.csv").write_text("C++,,Ours.,https://en.wikipedia.org/wiki/C%2B%2B\nC#,,Ours too.,\n")
    kb = conceptsum.KnowledgeBase(tmp_path / "kb.db")
    kb.import_files(tmp_path / "terms.csv")
    text = "We write C++ and more C++ in Iceland, and some C# too."
    marks = {concept.title: concept.in_glossary for concept in conceptsum.concepts(text, kb=kb)}
    assert marks == {"C++": True, "C#": True, "Iceland": False}
    assert conceptsum.concept_report(text, "c#", kb=kb).title == "C#"


def test_a_term_is_no_acronym_because_wikipedia_has_one(linked, layer):
    terms = layer(Kind.GLOSSARY, ("concept", "Act", "One step of a plan."))
    assert linked("We finished the first act early.", layers=[terms, starter_pack()]) == {"act": "Act"}

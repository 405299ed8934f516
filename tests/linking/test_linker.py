import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from conceptsum.document import Document
from conceptsum.evaluation.linking import read_annotated, score
from conceptsum.knowledge import Kind, Knowledge, starter_pack
from conceptsum.linking import build_network, describe, link_collection
from conceptsum.linking.lookup import wanted
from conceptsum.text.collection import Collection
from conceptsum.text.language import get_language


@pytest.mark.parametrize(
    ("text", "mention", "title"),
    [
        ("The volcano threw ash over Iceland.", "volcano", "Volcano"),
        ("Nobody doubted Canada's offer.", "Canada", "Canada"),
        ("Nobody doubted Canada’s offer.", "Canada", "Canada"),
        ("We ate at McDonald's twice.", "McDonald's", "McDonald's"),
        ("The French and Brazilian envoys left.", "French", "France"),
        ("The Japanese president of the firm left.", "Japanese", "Japan"),
        ("TALKS IN MOSCOW STALL AS SNOW FALLS", "MOSCOW", "Moscow"),
        ("Prices rose in the U.S. last year.", "U.S.", "United States"),
        ("She grew up in Fresno, Calif., and left.", "Calif.", "California"),
        ("She grew up in Columbus, Ohio, and left.", "Columbus", "Columbus, Ohio"),
        ("It was signed by Senator Barack Obama Tuesday.", "Barack Obama", "Barack Obama"),
        ("we flew to san francisco", "san francisco", "San Francisco"),
        ("They landed in Sao Paulo.", "Sao Paulo", "São Paulo"),
        ("Georgia and Russia fought over South Ossetia, Tbilisi said.", "Georgia", "Georgia (country)"),
        ("He drove from Atlanta through Georgia to Alabama.", "Georgia", "Georgia (U.S. state)"),
        (
            "A spacecraft is in orbit around Mercury, the planet nearest the Sun.",
            "Mercury",
            "Mercury (planet)",
        ),
        ("The fish held mercury, a toxic metal.", "mercury", "Mercury (element)"),
    ],
)
def test_links(linked, text, mention, title):
    assert linked(text)[mention] == title


@pytest.mark.parametrize(
    "text",
    [
        "There is no way to know. Way back, on Monday, it rose 5 percent.",
        "It was GREAT, and I would NOT go back.",
        "This Is What Happens When You Wait Too Long",
        "The news chills the room.",
    ],
)
def test_everyday_words_are_no_concepts(linked, text):
    assert linked(text) == {}


def test_no_part_of_a_strangers_name_is_linked(linked):
    found = linked("The barn belongs to Harriet Q. London. London built it herself.")
    assert found == {"Harriet Q. London": "Harriet Q. London?", "London": "Harriet Q. London?"}


def test_a_date_is_no_part_of_a_name(linked):
    assert list(linked("She told the Harbour Commission on Wednesday.")) == ["Harbour Commission"]


def test_short_forms_are_traced_across_documents(linked):
    found = linked(
        "Quenby said that the WHO and the HSRB had agreed. Einstein would have laughed, Norvale said.",
        "Dr. Maria Quenby of the World Health Organization quoted Albert Einstein to the Harbour Safety "
        "Review Board and to Norvale Shipping Ltd. on Monday.",
    )
    assert found["Quenby"] == "Maria Quenby?"
    assert found["WHO"] == "World Health Organization"
    assert found["HSRB"] == "Harbour Safety Review Board?"
    assert found["Einstein"] == "Albert Einstein"
    assert found["Norvale"] == "Norvale Shipping Ltd.?"


def test_a_surname_means_the_person_of_its_own_document():
    texts = ["Maria Quenby sang. Then Quenby left.", "Peter Quenby swam. Then Quenby slept."]
    collection = Collection.of([Document(text) for text in texts], get_language("en"))
    links = link_collection(collection, Knowledge([]))
    titles = [links.concepts.titles[concept] for concept in links.mentions.concept]
    assert titles == ["Maria Quenby"] * 2 + ["Peter Quenby"] * 2
    assert links.mentions.is_short.tolist() == [False, True] * 2
    assert links.concepts.is_person.all()


def test_a_glossary_wins(linked, layer):
    glossary = layer(
        Kind.GLOSSARY, ("concept", "Billing", "Our invoices."), ("alias", "Paris", "Billing"),
        ("concept", "Churn rate"), ("concept", "IT"), ("concept", "Norway", "Our next release."),
    )  # fmt: skip
    layers = [starter_pack(), glossary]
    found = linked(
        "Paris lost it, so IT watched churn rates in Sweden. Norwegian users waited.", layers=layers
    )
    assert found["Paris"] == "Billing"
    assert (found["IT"], found["churn rates"], found["Sweden"]) == ("IT", "Churn rate", "Sweden")
    assert "it" not in found
    assert found["Norwegian"] != "Norway"
    assert Knowledge(layers).entry("Norway").url is None


def test_a_layer_without_counts_links(linked, layer):
    wiki = layer(
        Kind.FETCHED, ("concept", "Phoenix", "Phoenix is our release tool."), ("concept", "Way", "A road."),
        ("concept", "Deployment pipeline"), ("concept", "Maria Quenby"), ("redirect", "MQ", "Maria Quenby"),
    )  # fmt: skip
    found = linked("We ship with Phoenix, the way MQ built both deployment pipelines.", layers=[wiki])
    assert found == {
        "Phoenix": "Phoenix",
        "MQ": "Maria Quenby",
        "deployment pipelines": "Deployment pipeline",
    }


def test_german_nouns_stay_apart_and_inflections_merge(linked):
    text = "Heute gab Angela Merkel der Regierung Geld. "
    text += "Merkels Plan freut die Regierungen der Europäischen Union."
    found = linked(text, layers=[], language="de")
    assert found["Merkels"] == "Angela Merkel?"
    assert found["Regierungen"] == found["Regierung"] == "Regierung?"
    assert found["Europäischen Union"] == "Europäischen Union?"
    assert "Heute" not in found


def test_an_inflected_name_finds_its_page(linked, layer):
    wiki = layer(Kind.FETCHED, ("concept", "Москва", "Столица."), language="ru")
    assert linked("Вчера она жила в Москве.", layers=[wiki], language="ru") == {"Москве": "Москва"}


def test_what_is_worth_looking_up():
    text = "Maria Quenby flew to Norway. " + "The zorbite dust fell on them. " * 3
    found = wanted(Collection.of([Document(text)], get_language("en")), Knowledge([starter_pack()]))
    assert found.names == ["Maria Quenby", "Norway"]
    assert "zorbite dust" in found.nouns
    assert "Norway" in found.titles


PIECES = [
    *[
        "Paris",
        "New",
        "York",
        "U.S.",
        "Mr.",
        "John",
        "Q.",
        "al-",
        "bin",
        "of",
        "the",
        "The",
        "Bank",
        "WHO",
        "'s",
        "volcano",
        "ash",
        "Inc.",
        "1999",
        "Calif.",
        "é",
        "Ж",
        "I",
    ],
    *[", ", ". ", "\n\n", "-", "(", ")", '"', "&"],
]


@given(
    st.lists(st.lists(st.sampled_from(PIECES), max_size=25).map(" ".join), max_size=3),
    st.sampled_from(["en", "de"]),
)
def test_any_text_gives_a_consistent_result(texts, language):
    collection = Collection.of([Document(text) for text in texts], get_language(language), prefixes=True)
    links = link_collection(collection, Knowledge([starter_pack()]))
    network = build_network(collection, links)
    assert (links.mentions.first[1:] >= links.mentions.stop[:-1]).all()
    assert ((links.mentions.confidence >= 0) & (links.mentions.confidence <= 1)).all()
    assert np.allclose(network.own + network.local + network.wikipedia, network.weight)
    assert network.weight.sum() == pytest.approx(min(len(links.concepts), 1))
    for concept in describe(collection, links, network).concepts:
        assert concept.mentions
        assert all(texts[m.document][m.start : m.end] == m.text for m in concept.mentions)


def test_the_floor_on_msnbc(shared):
    folder = shared / "data" / "wikipedia"
    result = score(read_annotated(folder, "msnbc-updated"), Knowledge([starter_pack()]), folder)
    assert result.wanted > 600
    assert result.precision >= 0.75
    assert result.f1 >= 0.68


def test_the_pack_is_small_and_holds_no_paragraphs():
    pack = starter_pack()
    assert len(pack.content) <= 25_000_000
    details = pack.texts("details", np.arange(pack.counts["concepts"]))
    assert not any(text.partition("\x1f")[0] for text in details)

import csv
import io
import json
from xml.etree import ElementTree

import pytest

import conceptsum
from conceptsum.concept import Concept, ConceptNetwork, Edge, Mention
from conceptsum.errors import OptionError, UnknownConceptError
from conceptsum.render.concepts import mentions_as, network_as
from support import EXAMPLE, run

GRAPHML = {"": "http://graphml.graphdrawing.org/xmlns"}


def test_the_subject_outweighs_the_source_and_the_date():
    texts = [
        "A volcano erupted in Iceland on Monday, the Associated Press reported.",
        "The volcano closed roads in Iceland on Monday, a guide told the Associated Press.",
    ]
    titles = [concept.title for concept in conceptsum.concepts(texts)]
    assert set(titles[:2]) == {"Iceland", "Volcano"}
    assert "Monday" not in titles


def test_a_report_explains_the_weight():
    report = conceptsum.concept_report(EXAMPLE, "icelandic")
    ranked = conceptsum.concepts(EXAMPLE)[report.rank - 1]
    assert (report.title, report.weight) == ("Iceland", ranked.weight)
    assert sum(report.parts.values()) == pytest.approx(report.weight)
    assert min(report.parts.values()) > 0
    assert report.inlinks > 100
    assert any(n.title == "Volcano" and n.shared_sentences and n.wikipedia_link for n in report.neighbours)
    assert all("Iceland" in passage.text for passage in report.sentences)


def test_an_alias_that_only_the_store_knows_will_do():
    assert conceptsum.concept_report("She flew to the United Kingdom.", "UK").title == "United Kingdom"


def test_bad_questions_are_named():
    with pytest.raises(UnknownConceptError, match="did you mean 'Iceland'"):
        conceptsum.concept_report(EXAMPLE, "Icelnd")
    with pytest.raises(OptionError, match="top"):
        conceptsum.concept_network(EXAMPLE, top=0)
    result = run("concepts", EXAMPLE, "--concept", "Peru")
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (1, "", 1)


def test_link_prints_what_the_library_returns():
    text = "Maria Quenby flew from Oslo to Kenya."
    rows = json.loads(run("link", "-", "--format", "json", stdin=text).stdout)
    assert [Mention(**row) for row in rows] == conceptsum.link(text)
    assert [row["title"] for row in rows] == [None, "Oslo", "Kenya"]
    assert "Maria Quenby  (unlinked)" in run("link", stdin=text).stdout


def test_text_without_concepts_gets_a_notice():
    result = run("concepts", "--format", "json", stdin="It was there.")
    assert (result.returncode, json.loads(result.stdout)) == (0, [])
    assert "no concepts" in result.stderr


def test_the_formats_agree(tmp_path):
    network = conceptsum.concept_network(EXAMPLE, top=5)
    titles = [concept.title for concept in network.concepts]
    assert [row["title"] for row in json.loads(network_as("json", network))] == titles
    assert [row["title"] for row in csv.DictReader(io.StringIO(network_as("csv", network)))] == titles
    run("concepts", EXAMPLE, "--top", 5, "-o", tmp_path / "network.graphml")
    graph = ElementTree.parse(tmp_path / "network.graphml")
    assert [data.text for data in graph.iterfind(".//data[@key='label']", GRAPHML)] == titles
    ends = [(edge.get("source"), edge.get("target")) for edge in graph.iterfind(".//edge", GRAPHML)]
    assert ends == [(f"n{edge.source}", f"n{edge.target}") for edge in network.edges] != []


@pytest.mark.parametrize("output_format", ["text", "json", "csv", "graphml"])
def test_one_concept_in_every_format(output_format):
    result = run("concepts", EXAMPLE, "--concept", "Iceland", "--format", output_format)
    assert result.returncode == 0
    assert "Volcano" in result.stdout


def test_the_output_is_never_an_input(tmp_path):
    (path := tmp_path / "note.txt").write_text("She flew to Kenya.")
    assert run("link", path, "-o", path).returncode == 1
    assert path.read_text() == "She flew to Kenya."


def test_titles_stay_text():
    title = "=1+1 <b>\x1b[2J\uffff"
    mention = Mention(title, 0, 0, 1, title, 1.0)
    network = ConceptNetwork([Concept(title, None, 0.5, "@home\nnext", [mention])] * 2, [Edge(0, 1, 1.0)])
    row = next(csv.DictReader(io.StringIO(network_as("csv", network))))
    assert (row["title"][:2], row["description"]) == ("'=", "'@home next")
    label = ElementTree.fromstring(network_as("graphml", network)).find(".//data", GRAPHML)
    assert label.text.startswith("=1+1 <b>")
    assert json.loads(network_as("json", network))[0]["title"] == title
    for output in (
        network_as("text", network),
        network_as("json", network),
        mentions_as("text", [mention], []),
    ):
        assert "\x1b" not in output


def test_mentions_saved_under_a_csv_name_are_csv(tmp_path):
    run("link", EXAMPLE, "-o", tmp_path / "mentions.csv")
    rows = list(csv.DictReader(io.StringIO((tmp_path / "mentions.csv").read_text(encoding="utf-8"))))
    expected = [(m.text, m.start, m.title or "") for m in conceptsum.link(EXAMPLE)]
    assert [(row["text"], int(row["start"]), row["title"]) for row in rows] == expected

"""Text, JSON, Markdown and the notebook display."""

import json
import re
from dataclasses import fields

import click
import lxml.html
import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

import conceptsum
from conceptsum.concept import Concept, Edge, Mention
from conceptsum.document import Document
from conceptsum.errors import OptionError
from conceptsum.render import FORMATS, markdown, notebook, text
from conceptsum.render.safe import printable, web_link
from conceptsum.summary import Sentence, Summary
from support import EXAMPLE

MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])


def test_an_unknown_format_is_refused_with_the_choices(flood):
    with pytest.raises(OptionError, match="text, json, markdown, html"):
        flood.render("pdf")


def test_plain_text_is_the_summary_and_nothing_else(flood):
    assert flood.render() == flood.text + "\n"


def test_the_explanation_gives_source_question_cuts_parts_and_concepts(flood):
    expected = """
2.  Each 🚧 Levee near Koblenz held through the night.
    Source    report.pdf, page 2
    Answers   Did the banks hold?
    Cut       “(as expected)”
    Score     1.75
              +2.00  coverage
              -0.25  first paragraph
    Concepts  30.0%  Koblenz  https://en.wikipedia.org/wiki/Koblenz
              20.0%  Levee  https://wiki.example/levee?kind=earth&copy=1
"""
    explained = flood.render(explain=True)
    assert expected in explained
    assert re.search(r"The Rhine rose by two metres\.\n.*\n.*\n +Reason +repeated\n", explained)
    assert "Pump Team Seven  (unlinked)" in explained


def test_the_explanation_fits_80_columns_without_breaking_a_link(flood):
    flood.concepts[
        0
    ].title = "Convention on the Protection of the Rhine against Pollution by Chlorides of 1976"
    link = flood.concepts[0].url = (
        "https://en.wikipedia.org/wiki/Convention_on_the_Protection_of_the_Rhine_(1976)"
    )
    flood.sentences[0].source = "archive/" * 12 + "flood.txt"
    explained = flood.render(explain=True)
    assert max(map(len, explained.splitlines())) <= 80
    assert explained.count(link) == 2


@pytest.mark.parametrize("width", [60, 80, 100])
def test_a_terminal_gets_colour_and_bars_at_its_own_width(flood, width):
    shown = text.render(flood, explain=True, terminal=text.Terminal(width, colour=True))
    assert "\x1b[31m━" in shown, "a negative part is red"
    assert width - 12 < max(map(len, click.unstyle(shown).splitlines())) <= width
    assert text.render(flood, terminal=text.Terminal(width)).split() == flood.text.split()


def test_small_scores_keep_three_figures(flood):
    for sentence in flood.sentences:
        sentence.score, sentence.parts = 0.00123, {"rank": 0.00123, "length": -1e-12}
    assert re.search(r"\+0\.00123  rank\n +\+0\.00000  length", flood.render(explain=True))


@pytest.mark.parametrize("format", FORMATS)
def test_no_format_can_steer_a_terminal(markup, format):
    assert not re.search("[\x00-\x09\x0b-\x1f\u202e]", markup.render(format, explain=True))


@pytest.mark.parametrize("format", FORMATS)
def test_a_summary_without_concepts_or_scores_renders(build, format):
    summary = build([Document("Hello there.")], [0])
    summary.sentences[0].score, summary.sentences[0].parts = 0.0, {}
    assert "Hello there." in summary.render(format, explain=True)


def test_json_has_the_field_names_of_the_python_objects(flood):
    result = json.loads(flood.render("json"))
    samples = {
        Summary: result, Sentence: result["sentences"][1], Concept: result["concepts"][0],
        Mention: result["concepts"][0]["mentions"][0], Edge: result["edges"][0],
        Document: result["documents"][0],
    }  # fmt: skip
    for kind, sample in samples.items():
        assert list(sample) == [field.name for field in fields(kind)]
    sentence = result["sentences"][1]
    (cut,) = sentence["cuts"]
    source = result["documents"][sentence["document"]]["text"]
    assert source[sentence["start"] : cut[0]] + source[cut[1] : sentence["end"]] == sentence["text"]
    assert sentence["parts"] == flood.sentences[1].parts


@given(st.text(st.one_of(st.characters(), st.sampled_from('\ud800\x9b\u202e\\"\n'))))
def test_json_gives_back_any_text_exactly(build, content):
    summary = build([Document("One."), Document(content)], [0])
    assert json.loads(summary.render("json").encode())["documents"][1]["text"] == content


@pytest.mark.parametrize("format", ["json", "html"])
def test_output_grows_linearly_with_a_concept_in_every_sentence(build, format):
    def size(count):
        return len(build([Document("The Rhine rose. " * count)], [0], [("Rhine", None, None)]).render(format))

    assert size(2000) < 10.5 * size(200)


def test_markdown_cites_numbered_sources(flood):
    flood.sentences.append(flood.candidates[1])
    page = lxml.html.fromstring(MARKDOWN.render(flood.render("markdown")))
    assert re.findall(r"\. \[(\d)\]", page.find("p").text_content()) == ["1", "2", "1"]
    sources = [item.text for item in page.findall("ol/li")]
    assert sources == ["news/flood.txt (“High water”, 2021-02-01)", "report.pdf, page 2"]


def test_explained_markdown_links_its_concepts(flood):
    page = lxml.html.fromstring(MARKDOWN.render(flood.render("markdown", explain=True)))
    assert {a.text: a.get("href") for a in page.iter("a")} == {c.title: c.url for c in flood.concepts[:3]}
    for fact in ["Answers: Did the banks hold?", "Cut: “(as expected)”", "first paragraph -0.25"]:
        assert fact in page.text_content()


@given(st.lists(st.sampled_from([*"\\`*_[]()<>#+-=!|~&;.a1 ", "&amp;", "1. ", "---", "<b>"]), min_size=1))
def test_markdown_shows_any_text_as_it_is(pieces):
    content = "".join(pieces) + "a"
    (paragraph,) = lxml.html.fragments_fromstring(MARKDOWN.render(markdown.escape(content)))
    assert (paragraph.tag, len(paragraph), paragraph.text) == ("p", 0, printable(content))


@pytest.mark.parametrize(
    "shown", [lambda s: MARKDOWN.render(s.render("markdown", explain=True)), Summary._repr_html_]
)
def test_markup_stays_text_in_markdown_and_notebooks(markup, shown):
    page = lxml.html.fromstring(shown(markup))
    assert printable(markup.sentences[0].text) in page.text_content()
    assert not page.xpath("//img | //script | //i | //em | //comment()")
    assert set(page.xpath("//a/@href")) == {"https://wiki.example/%22%3E%3Ci%3Ea%20b"}


@pytest.mark.parametrize("url", [None, "", "javascript:x()", "data:text/html,x", "//a.example", "file:///a"])
def test_only_web_addresses_become_links(url):
    assert web_link(url) is None


def test_a_notebook_unfolds_each_sentence_into_its_explanation(flood):
    page = lxml.html.fromstring(flood._repr_html_())
    second = " ".join(page.findall("details")[1].text_content().split())
    for fact in [flood.sentences[1].text, "page 2", "Did the banks hold?", "coverage +2.00", "Koblenz 30.0%"]:
        assert fact in second
    assert "a.png was skipped" in page.text_content()


def test_a_notebook_shows_only_the_start_of_a_long_summary(build):
    page = lxml.html.fromstring(build([Document("It rose. " * 150)], range(150))._repr_html_())
    assert len(page.findall("details")) == notebook.EXPLAINED
    assert "50 more sentences" in page.text_content()


def test_many_parts_take_few_lines_and_still_add_up():
    summary = conceptsum.summarize(EXAMPLE, query="Why is ash dangerous?", sentences=1)
    (sentence,) = summary.sentences
    block = summary.render(explain=True).partition("Score")[2].partition("Concepts")[0]
    rows = [float(value) for value in re.findall(r"^ +([+-][\d.]+)  ", block, re.MULTILINE)]
    assert len(rows) == 4 < len(sentence.parts) and sum(rows) == pytest.approx(sentence.score, abs=0.02)
    assert sorted(rows[:3], key=abs, reverse=True) == rows[:3]
    assert all(name in block and name in notebook.fragment(summary) for name in sentence.parts)

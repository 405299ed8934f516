"""Summaries put together by hand, so that these tests do not move when the model does."""

import re

import pytest

from conceptsum.concept import Concept, Edge, Mention
from conceptsum.document import Document
from conceptsum.summary import Sentence, Summary

WIKI = "https://en.wikipedia.org/wiki/"


def assemble(documents, chosen, concepts=(), *, sentence=r"[^\s.][^.]*\.", query=None, notices=()):
    """Choose candidates by number. Each concept is (title, url, description), and its title is its name."""
    total = len(concepts) * (len(concepts) + 1) / 2
    described = [
        Concept(title, url, (len(concepts) - rank) / total, description, [])
        for rank, (title, url, description) in enumerate(concepts)
    ]
    candidates = []
    for index, document in enumerate(documents):
        for match in re.finditer(sentence, document.text):
            held = [concept for concept in described if concept.title in match[0]]
            for concept in held:
                start = document.text.index(concept.title, match.start())
                end = start + len(concept.title)
                concept.mentions.append(Mention(concept.title, index, start, end, concept.title, 0.9))
            kept = len(candidates) in chosen
            parts = {"coverage": 2.0 if kept else 1 + 1 / (len(candidates) + 2), "first_paragraph": -0.25}
            candidates.append(
                Sentence(
                    " ".join(match[0].split()), index, *match.span(), document.cite(index, match.start()),
                    sum(parts.values()), parts, held, kept, None if kept else "no room",
                )
            )  # fmt: skip
    sentences = [candidates[number] for number in chosen]
    edges = [Edge(rank // 3, rank, 1 / rank) for rank in range(1, len(described))]
    text = "\n".join(sentence.text for sentence in sentences)
    return Summary(text, "default", query, sentences, candidates, described, edges, documents, list(notices))


@pytest.fixture(scope="session")
def build():
    return assemble


@pytest.fixture
def flood():
    """Three documents, with a query, a trimmed sentence, emoji, pages, a row and each kind of concept."""
    documents = [
        Document(
            "🌊🌊 The Rhine rose two metres on Monday and closed the\nold town of Koblenz to cars, buses and "
            "bicycles for the first time in a decade. Shops stayed open.\n\nThe Rhine rose by two metres.",
            title="High water", date="2021-02-01", source="news/flood.txt",
        ),
        Document(
            "Cover sheet.\n\nEach 🚧 Levee near Koblenz held (as expected) through the night.",
            source="report.pdf", pages=(0, 14),
        ),
        Document("Pump Team Seven worked on the Levee.", source="log.csv", row=4),
    ]  # fmt: skip
    concepts = [
        ("Rhine", WIKI + "Rhine", "A long river that flows from the Alps to the North Sea."),
        ("Koblenz", WIKI + "Koblenz", None),
        ("Levee", "https://wiki.example/levee?kind=earth&copy=1", "A bank that keeps a river in."),
        ("Pump Team Seven", None, None),
    ]
    summary = assemble(
        documents, [0, 4], concepts, query="Did the banks hold?", notices=["a.png was skipped"]
    )
    trimmed = summary.sentences[1]
    start = documents[1].text.index(" (as expected)")
    trimmed.cuts = ((start, start + len(" (as expected)")),)
    trimmed.text = trimmed.text.replace(" (as expected)", "")
    trimmed.question = summary.query
    summary.text = summary.text.replace(" (as expected)", "")
    summary.candidates[2].reason = "repeated"
    return summary


@pytest.fixture
def markup():
    """A summary with markup and terminal codes in every string that a user or a wiki can supply."""
    text = "</script><img src=x onerror=alert(1)> <!-- <b>x</b> &amp; [a](b) *c* {{ 7 }} \x1b[31m \u202e"
    document = Document(f"{text} one. {text} two.", title=text, date=text, source=text)
    concepts = [(text, "javascript:alert(1)", text), ("one", 'https://wiki.example/"><i>a b', text)]
    summary = assemble([document], [0], concepts, query=text, notices=[text])
    summary.sentences[0].question = summary.candidates[1].reason = summary.method = text
    summary.sentences[0].parts[text] = 0.0
    return summary

"""A summary as Markdown, with numbered citations of its sources."""

import re
from collections.abc import Iterator

from conceptsum.concept import Concept
from conceptsum.render import explanation as said
from conceptsum.render.safe import printable, web_link
from conceptsum.summary import Sentence, Summary

# What CommonMark or GitHub reads as markup anywhere in a line, and then only at its start.
_MARKUP = re.compile(r"[\\`*\[\]<>|~$]|(?<![^\W_])_|_(?![^\W_])|&(?=#?\w+;)|^[-+#=]")
_LIST_NUMBER = re.compile(r"^(\d+)(?=[.)](?: |$))")


def escape(text: str) -> str:
    """One line that Markdown shows as it is."""
    return _LIST_NUMBER.sub(r"\1\\", _MARKUP.sub(r"\\\g<0>", printable(text)))


def render(summary: Summary, *, explain: bool = False) -> str:
    """A paragraph of cited sentences, and the list of sources. With `explain`, the reasons follow."""
    numbers, sources = said.citations(summary)
    cited = [f"{escape(s.text)} [{number}]" for s, number in zip(summary.sentences, numbers, strict=True)]
    blocks = [
        "\n".join(cited),
        "## Sources",
        "\n".join(f"{number}. {escape(source)}" for number, source in enumerate(sources, 1)),
    ]
    if explain:
        blocks.extend(_explanation(summary, cited))
    return "\n\n".join(blocks) + "\n"


def _explanation(summary: Summary, cited: list[str]) -> Iterator[str]:
    places = said.decimals(summary)
    yield "## Why these sentences"
    yield f"{escape(said.overview(summary))}."
    if summary.query:
        yield f"Query: {escape(summary.query)}"
    for sentence, line in zip(summary.sentences, cited, strict=True):
        yield f"> {line}"
        yield _facts(summary, sentence, places)
    if runners_up := said.runners_up(summary):
        yield "## Strongest sentences left out"
        for sentence in runners_up:
            yield f"> {escape(sentence.text)}"
            yield _facts(summary, sentence, places)
    if summary.concepts:
        yield "## Heaviest concepts"
        yield "\n".join(f"- {_concept(concept)}" for concept in summary.concepts[: said.CONCEPTS_SHOWN])


def _facts(summary: Summary, sentence: Sentence, places: int) -> str:
    parts = said.listed(said.largest_first(sentence), places)
    facts = {
        "Source": escape(sentence.source),
        "Reason": escape(sentence.reason or ""),
        "Answers": escape(sentence.question or ""),
        "Cut": escape(said.cut_phrases(summary, sentence)),
        "Score": f"{said.score(sentence.score, places)} ({escape(', '.join(parts))})",
        "Concepts": ", ".join(map(_concept, said.heaviest_first(sentence))),
    }
    return "\n".join(f"- **{label}:** {fact}" for label, fact in facts.items() if fact)


def _concept(concept: Concept) -> str:
    title, weight = escape(concept.title), escape(said.percent(concept.weight))
    if link := web_link(concept.url):
        return f"[{title}](<{link.replace('&', '&amp;')}>) {weight}"
    return f"{title} {weight}"

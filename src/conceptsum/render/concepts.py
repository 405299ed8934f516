"""Mentions, concepts and the concept network as text, JSON, CSV and GraphML."""

import csv
import io
import textwrap
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any
from xml.etree import ElementTree

from conceptsum.concept import Concept, ConceptNetwork, ConceptReport, Mention, Neighbour
from conceptsum.document import Document
from conceptsum.render.explanation import counted, percent
from conceptsum.render.json import concept_record, record
from conceptsum.render.safe import printable, printable_json

WIDTH = 80
SHOWN = 10  # neighbours and sentences
UNLINKED = "(unlinked)"
_WIDEST_COLUMN = 36
_NODE_TYPES = {"label": "string", "url": "string", "weight": "double", "description": "string"}
_PARTS = {
    "mentions": "from its own mentions",
    "sentences": "from concepts that share its sentences",
    "wikipedia": "from concepts that Wikipedia links it with",
}


def mentions_as(output_format: str, mentions: list[Mention], documents: Sequence[Document]) -> str:
    """The result of `link`."""
    if output_format == "json":
        return _json_list(map(record, mentions))
    if output_format == "csv":
        return _csv(Mention.__match_args__, (record(mention).values() for mention in mentions))
    groups: dict[int, list[tuple[str, ...]]] = {}
    for m in mentions:
        row = f"{m.start}-{m.end}", f"{m.confidence:.2f}" if m.title else "", m.text, m.title or UNLINKED
        groups.setdefault(m.document, []).append(row)
    blocks = []
    for index, rows in groups.items():
        heading = [printable(documents[index].cite(index))] if len(documents) > 1 else []
        blocks.append("\n".join([*heading, *_table(("Span", "Sure", "Mention", "Concept"), rows, numbers=2)]))
    return "\n\n".join(blocks)


def network_as(output_format: str, network: ConceptNetwork) -> str:
    """The result of `concepts`."""
    concepts = network.concepts
    if output_format == "json":
        return _json_list(map(concept_record, concepts))
    if output_format == "graphml":
        return _graphml(concepts, ((edge.source, edge.target, edge.weight) for edge in network.edges))
    if output_format == "csv":
        rows = ((c.title, c.weight, len(c.mentions), _documents(c), c.url, c.description) for c in concepts)
        return _csv(("title", "weight", "mentions", "documents", "url", "description"), rows)
    lines = [(percent(c.weight), f"{len(c.mentions):,}", c.title, c.url or _no_url(c)) for c in concepts]
    return "\n".join(_table(("Weight", "Mentions", "Concept", "Link"), lines, numbers=2))


def report_as(output_format: str, report: ConceptReport, top: int | None = None) -> str:
    """The result of `concepts --concept`, with at most `top` neighbours. The tables hold only those."""
    neighbours = report.neighbours[:top]
    if output_format == "json":
        lists: dict[str, list[Any]] = {
            "mentions": report.mentions,
            "neighbours": neighbours,
            "sentences": report.sentences,
        }
        return printable_json(
            record(report) | {name: list(map(record, items)) for name, items in lists.items()}
        )
    if output_format == "graphml":
        return _graphml(
            [report, *neighbours], ((0, n, other.strength) for n, other in enumerate(neighbours, 1))
        )
    if output_format == "csv":
        return _csv(Neighbour.__match_args__, (record(neighbour).values() for neighbour in neighbours))
    return "\n".join(_report_lines(report, top or SHOWN))


def _documents(concept: Concept | ConceptReport) -> int:
    return len({mention.document for mention in concept.mentions})


def _no_url(concept: Concept | ConceptReport) -> str:
    """A glossary's concept is linked, and yet may have no address."""
    return "" if concept.mentions[0].title else UNLINKED


def _report_lines(report: ConceptReport, shown: int) -> Iterator[str]:
    yield printable(f"{report.title} {report.url or _no_url(report)}")
    yield from _wrapped(report.description or "", "")
    yield f"\nWeight {percent(report.weight)}, rank {report.rank:,}"
    yield from (f"  {report.parts[name]:6.1%}  {meaning}" for name, meaning in _PARTS.items())
    spellings = Counter(printable(mention.text) for mention in report.mentions).most_common(SHOWN)
    yield "\nIn the documents"
    yield f"  {counted(len(report.mentions), 'mention')} in {counted(_documents(report), 'document')}"
    yield from _wrapped(", ".join(f"{text} ({count:,})" for text, count in spellings), "  ")
    if report.in_glossary:
        yield "\nIn the glossary, which has no links to count"
    elif report.mentions[0].title:
        yield "\nIn Wikipedia" if report.inlinks else "\nIn the store"
        yield f"  linked from {counted(report.inlinks, 'article')}"
        yield f"  overall weight {report.wikipedia_weight:.2f}, on a scale from 0 to 1"
        yield f"  link probability of its mentions {report.link_probability:.2f}"
    if report.neighbours:
        yield _heading("Neighbours", shown, len(report.neighbours))
        rows = [(percent(n.weight), n.title, _tie(n)) for n in report.neighbours[:shown]]
        yield from (f"  {line}" for line in _table(("Weight", "Concept", "Joined by"), rows, numbers=1))
    yield _heading("Sentences", shown, len(report.sentences))
    for passage in report.sentences[:shown]:
        yield from _wrapped(f"{passage.text} [{passage.source}]", "    ", "  - ")


def _heading(name: str, shown: int, total: int) -> str:
    return f"\n{name}" + (f" ({shown:,} of {total:,})" if total > shown else "")


def _tie(neighbour: Neighbour) -> str:
    shared = [counted(neighbour.shared_sentences, "sentence")] if neighbour.shared_sentences else []
    return ", ".join(shared + ["a Wikipedia link"] * neighbour.wikipedia_link)


def _wrapped(text: str, indent: str, first: str | None = None) -> list[str]:
    wrapper = textwrap.TextWrapper(
        WIDTH, first or indent, indent, break_long_words=False, break_on_hyphens=False
    )
    return wrapper.wrap(printable(text))


def _table(header: Sequence[str], rows: Sequence[Sequence[str]], numbers: int) -> list[str]:
    """Aligned columns. The first `numbers` of them are figures, and the rest other people's text."""
    columns = []
    for number, cells in enumerate(zip(header, *rows, strict=True)):
        texts = cells if number < numbers else list(map(printable, cells))
        width = min(max(map(len, texts)), _WIDEST_COLUMN)
        columns.append([text.rjust(width) if number < numbers else text.ljust(width) for text in texts])
    return ["  ".join(cells).rstrip() for cells in zip(*columns, strict=True)] if rows else []


def _json_list(records: Iterable[dict[str, Any]]) -> str:
    rows = ",\n  ".join(map(printable_json, records))
    return f"[\n  {rows}\n]" if rows else "[]"


def _cell(value: object) -> object:
    """A spreadsheet would run text that begins like a formula."""
    if not isinstance(value, str):
        return value
    text = printable(value)
    return "'" + text if text.startswith(("=", "+", "-", "@")) else text


def _csv(header: Sequence[str], rows: Iterable[Iterable[object]]) -> str:
    output = io.StringIO()
    # Text is always quoted, so a spreadsheet that splits at semicolons finds no new cell inside it.
    writer = csv.writer(output, lineterminator="\n", quoting=csv.QUOTE_NONNUMERIC)
    output.write(",".join(header) + "\n")
    writer.writerows(map(_cell, row) for row in rows)
    return output.getvalue()


def _graphml(
    nodes: Sequence[Concept | ConceptReport | Neighbour], edges: Iterable[tuple[int, int, float]]
) -> str:
    root = ElementTree.Element("graphml", xmlns="http://graphml.graphdrawing.org/xmlns")
    keys = [(name, "node", name, kind) for name, kind in _NODE_TYPES.items()] + [
        ("strength", "edge", "weight", "double")
    ]
    for key in keys:
        ElementTree.SubElement(
            root, "key", dict(zip(("id", "for", "attr.name", "attr.type"), key, strict=True))
        )
    graph = ElementTree.SubElement(root, "graph", edgedefault="undirected")

    def add(tag: str, attributes: dict[str, str], values: dict[str, object]) -> None:
        element = ElementTree.SubElement(graph, tag, attributes)
        for key, value in values.items():
            if value is not None:  # XML has no way to write the last two code points of the first plane
                text = printable(str(value)).replace("\ufffe", "\ufffd").replace("\uffff", "\ufffd")
                ElementTree.SubElement(element, "data", key=key).text = text

    for number, node in enumerate(nodes):
        facts = node.title, node.url, node.weight, getattr(node, "description", None)
        add("node", {"id": f"n{number}"}, dict(zip(_NODE_TYPES, facts, strict=True)))
    for source, target, strength in edges:
        add("edge", {"source": f"n{source}", "target": f"n{target}"}, {"strength": strength})
    ElementTree.indent(root)
    return '<?xml version="1.0" encoding="UTF-8"?>\n' + ElementTree.tostring(root, "unicode")

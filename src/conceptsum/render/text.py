"""A summary and its explanation for a terminal or a text file."""

import re
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import click

from conceptsum.concept import Concept
from conceptsum.render import explanation as said
from conceptsum.render.safe import printable
from conceptsum.summary import Sentence, Summary

WIDTH = 80
_MARGIN = 4
_LABEL = 10
_BAR = 24


@dataclass(frozen=True)
class Terminal:
    """A screen that a person reads: its lines are wrapped, and may be coloured."""

    width: int = WIDTH
    colour: bool = False


def render(summary: Summary, *, explain: bool = False, terminal: Terminal | None = None) -> str:
    """The summary's text. With `explain`, why each sentence was chosen follows it."""
    lines = [printable(line) for line in summary.text.splitlines()]
    layout = _Layout(summary, terminal or Terminal(), said.decimals(summary))
    if terminal or explain:
        lines = [part for line in lines for part in layout.wrap(line) or [""]]
    if explain:
        lines.extend(layout.explanation())
    return "\n".join(lines) + "\n"


@dataclass(frozen=True)
class _Layout:
    summary: Summary
    terminal: Terminal
    places: int

    def explanation(self) -> Iterator[str]:
        summary = self.summary
        yield from self.heading("Why these sentences")
        yield from self.wrap(printable(f"{said.overview(summary)}."))
        if summary.query:
            yield from self.wrap(f"Query: {printable(summary.query)}")
        reach = said.reach(summary.sentences)
        for number, sentence in enumerate(summary.sentences, 1):
            yield from self.quoted(f"{number}.", sentence)
            yield from self.chosen(sentence, reach)
        if runners_up := said.runners_up(summary):
            yield from self.heading("Strongest sentences left out")
            for sentence in runners_up:
                yield from self.quoted("-", sentence)
                yield from self.field("Score", [self.score(sentence)])
                yield from self.field("Reason", self.wrap_field(sentence.reason or ""))
        if summary.concepts:
            yield from self.heading("Heaviest concepts")
            yield from self.concepts(summary.concepts[: said.CONCEPTS_SHOWN], self.terminal.width)

    def quoted(self, marker: str, sentence: Sentence) -> Iterator[str]:
        yield ""
        marker = f"{marker} ".ljust(_MARGIN)
        for line in self.wrap(printable(sentence.text), len(marker)):
            yield marker + self.style(line, bold=sentence.chosen)
            marker = " " * len(marker)
        yield from self.field("Source", self.source(printable(sentence.source)))

    def source(self, path: str) -> list[str]:
        """A long path stays whole if any line can hold it, and else is broken between folders."""
        room = self.terminal.width - _MARGIN - _LABEL
        if room < len(path) <= self.terminal.width:
            return ["", path]
        lines = [""]
        for step in re.split(r"(?<=[/\\])", path):
            if lines[-1] and len(lines[-1] + step) > room:
                lines.append("")
            lines[-1] += step
        return [part for line in lines for part in textwrap.wrap(line, max(room, 1))]

    def chosen(self, sentence: Sentence, reach: float) -> Iterator[str]:
        yield from self.field("Answers", self.wrap_field(sentence.question or ""))
        yield from self.field("Cut", self.wrap_field(said.cut_phrases(self.summary, sentence)))
        yield from self.field("Score", [self.score(sentence), *self.parts(sentence, reach)])
        room = self.terminal.width - _MARGIN - _LABEL
        yield from self.field("Concepts", list(self.concepts(said.heaviest_first(sentence), room)))

    def score(self, sentence: Sentence) -> str:
        return said.score(sentence.score, self.places)

    def parts(self, sentence: Sentence, reach: float) -> Iterator[str]:
        """A line and a bar for each large part. The small ones are listed below their sum."""
        rows, small = said.part_rows(sentence)
        name_width = max((len(name) for name, _ in rows), default=0)
        value_width = len(said.signed(reach, self.places))
        room = min(_BAR, self.terminal.width - _MARGIN - _LABEL - name_width - value_width - 4)
        for name, value in rows:
            line = f"{said.signed(value, self.places):>{value_width}}  {name}"
            if self.terminal.colour and reach and (bar := "━" * round(abs(value) / reach * room)):
                line += " " * (name_width - len(name) + 2) + self.style(
                    bar, fg="red" if value < 0 else "green"
                )
            yield line
        # A no-break space keeps each name with its figure.
        listing = ", ".join(part.replace(" ", "\xa0") for part in said.listed(small, self.places))
        hang = value_width + 4
        for line in self.wrap(listing, _MARGIN + _LABEL + hang):
            yield " " * hang + self.style(line.replace("\xa0", " "), dim=True)

    def concepts(self, concepts: list[Concept], room: int) -> Iterator[str]:
        """Weight, title and link. A link is never broken, so that it can still be followed."""
        for concept in concepts:
            weight = f"{said.percent(concept.weight):>5}  "
            hang = " " * len(weight)
            first, *more = self.wrap(printable(concept.title), self.terminal.width - room + len(hang)) or [""]
            lines = [weight + first, *(hang + line for line in more)]
            link = printable(concept.url or "(unlinked)")
            shown = self.style(link, fg="cyan") if concept.url else self.style(link, dim=True)
            if len(lines[-1]) + 2 + len(link) <= room:
                lines[-1] += f"  {shown}"
            else:
                lines.append(hang[: max(0, room - len(link))] + shown)
            yield from lines

    def field(self, label: str, lines: list[str]) -> Iterator[str]:
        start = " " * _MARGIN + self.style(label.ljust(_LABEL), dim=True)
        for line in lines:
            # A long link or path takes the margin's room before it runs past the edge.
            spare = max(0, self.terminal.width - len(click.unstyle(line)))
            yield ((start if start.strip() else start[:spare]) + line).rstrip()
            start = " " * (_MARGIN + _LABEL)

    def heading(self, title: str) -> list[str]:
        return ["", self.style(title, bold=True), self.style("-" * len(title), dim=True)]

    def wrap_field(self, text: str) -> list[str]:
        return self.wrap(printable(text), _MARGIN + _LABEL)

    def wrap(self, line: str, indent: int = 0) -> list[str]:
        # Words stay whole, so that the wrapped text has the same words as the summary.
        room = max(self.terminal.width - indent, 1)
        return textwrap.wrap(line, room, break_on_hyphens=False, break_long_words=False)

    def style(self, text: str, **styles: Any) -> str:
        return click.style(text, **styles) if self.terminal.colour else text

"""Everything else that users call, through the API and the command, on small and large input."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path

from benchmarks import formats
from benchmarks.inputs import Inputs
from benchmarks.measure import Clock, conceptsum, duration, print_table
from conceptsum import KnowledgeBase, Summarizer, concepts, link, summarize
from conceptsum.errors import ConceptsumError, MissingExtraError
from conceptsum.methods import METHODS
from conceptsum.readers import gather
from conceptsum.render import render

LARGE = 100_000
SIZES = ("5,900 words, API", "5,900 words, command", "100,000 words, API", "100,000 words, command")
Call = Callable[[Path], object]


def _small_and_large(clock: Clock, call: Call, paths: list[Path], *arguments: object) -> Iterator[object]:
    """Four cells, in the order of SIZES. The API is timed warm."""
    call(paths[0])
    for path in paths:
        try:
            yield duration(clock.call(call, path))
        except ConceptsumError as error:
            yield f"refused: {error}"
        yield clock.attempt(conceptsum(*arguments, path))


def _news_files(inputs: Inputs) -> list[Path]:
    return [inputs.file("small.txt", *inputs.clusters[0]), inputs.file("large.txt", *inputs.news(LARGE))]


def features(clock: Clock, inputs: Inputs) -> None:
    """Commands and output formats"""
    query = "What did the government decide?"
    works: dict[str, Call] = {
        "summarize": summarize,
        "summarize --trim": lambda path: summarize(path, trim=True),
        "summarize --query": lambda path: summarize(path, query=query),
        "summarize --explain": lambda path: render(summarize(path), "text", explain=True),
        "summarize --format json": lambda path: render(summarize(path), "json"),
        "summarize --format html": lambda path: render(summarize(path), "html"),
        "link": link,
        "concepts": concepts,
    }
    paths = _news_files(inputs)

    def row(work: str) -> tuple[object, ...]:
        arguments = [*work.split(), query] if work.endswith("--query") else work.split()
        return f"`{work}`", *_small_and_large(clock, works[work], paths, *arguments)

    print_table(("Work", *SIZES), map(row, works))
    show = clock.warm(KnowledgeBase().show, ["Iceland", "France", "Volcano", "United States"])
    print_table(
        ("Work", "API", "Command"),
        [("`kb show`", duration(show), clock.run(conceptsum("kb", "show", "Iceland")))],
    )


def readers(clock: Clock, inputs: Inputs) -> None:
    """Readers"""
    small, large = (inputs.paragraphs(texts) for texts in (inputs.clusters[0], inputs.news(LARGE)))

    def row(name: str) -> tuple[object, ...]:
        paths = [
            formats.save(name, inputs.scratch / stem, text) for stem, text in (("a", small), ("b", large))
        ]
        return name, *_small_and_large(clock, gather, paths, "summarize")

    print_table(("Format", *SIZES), map(row, formats.WRITERS))


def methods(clock: Clock, inputs: Inputs) -> None:
    """Methods"""
    small, large = inputs.folder("cluster", inputs.clusters[0]), inputs.folder("large", inputs.news(LARGE))

    def row(name: str) -> tuple[object, ...]:
        try:
            call = Summarizer(method=name).summarize
        except MissingExtraError:
            return f"`{name}`", "needs the `neural` extra", "", "", ""
        return f"`{name}`", *_small_and_large(clock, call, [small, large], "summarize", "--method", name)

    print_table(("Method", *SIZES), map(row, METHODS))


def shapes(clock: Clock, inputs: Inputs) -> None:
    """Awkward shapes"""
    book = inputs.file("book.txt", inputs.book)
    unbroken = " ".join(inputs.book.split())
    reviews = formats.save("CSV", inputs.scratch / "reviews", inputs.reviews(50_000))
    cases: dict[str, tuple[Path, float | None]] = {
        "A book of 100,000 words": (book, None),
        "… as one paragraph": (inputs.file("paragraph.txt", unbroken), None),
        "… with no full stop": (inputs.file("endless.txt", re.sub("[.!?]", "", unbroken)), None),
        "… at `--ratio 0.3`": (book, 0.3),
        "50,000 one-line reviews, as CSV": (reviews, None),
        "One article 500 times": (inputs.folder("copies", inputs.articles[0] * 500), None),
    }  # fmt: skip
    summarize(inputs.clusters[0])

    def row(name: str) -> tuple[object, ...]:
        path, ratio = cases[name]
        command = clock.attempt(conceptsum("summarize", path, *(["--ratio", ratio] if ratio else [])))
        return (
            name,
            "" if command.error else duration(clock.call(lambda: summarize(path, ratio=ratio))),
            command,
        )

    refusal = clock.attempt(conceptsum("summarize", inputs.file("too-long.txt", *[inputs.book] * 100)))
    outcome = f"refused in {duration(refusal.seconds)}" if "limit" in (refusal.error or "") else refusal
    print_table(("Input", "API", "Command"), [*map(row, cases), ("Ten million words", "", outcome)])


def corpora(clock: Clock, inputs: Inputs) -> None:
    """Evaluating and training"""
    duc, model = inputs.evaluation_set("duc2004"), inputs.scratch / "model.npz"
    commands = {
        "`evaluate` on 5 ten-article clusters": ("evaluate", duc, "--limit", 5),
        "`evaluate` on 50": ("evaluate", duc),
        "`train` on 10 ten-article clusters": ("train", inputs.corpus("multiling2011-en"), "-o", model),
        "`train` on 923 single articles": ("train", inputs.corpus("wcep-single-train"), "-o", model),
    }
    wall = Clock(cpu=False)  # the processor time of their workers cannot be read
    print_table(
        ("Work", "Command"), ((name, wall.attempt(conceptsum(*each))) for name, each in commands.items())
    )

"""What every format says of a summary, apart from how it is laid out."""

from heapq import nlargest

from conceptsum.concept import Concept
from conceptsum.render.safe import printable
from conceptsum.summary import Sentence, Summary

REASONS = {
    "repeated": "It says what the summary already says.",
    "noise": "It holds little that a summary would keep.",
    "needs context": "It leans on a sentence that is not in the summary.",
    "off topic": "Its document is off the theme of the others.",
    "no room": "Other sentences made better use of the budget.",
}
CONCEPTS_SHOWN = 10
RUNNERS_UP_SHOWN = 3
PART_ROWS = 4

Part = tuple[str, float]


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def overview(summary: Summary) -> str:
    """How much was kept, of how much, and by which method."""
    return (
        f"{len(summary.sentences):,} of {counted(len(summary.candidates), 'sentence')} "
        f"({counted(len(summary.text.split()), 'word')}) from {counted(len(summary.documents), 'document')}, "
        f"by the {summary.method} method"
    )


def percent(weight: float) -> str:
    """A concept's weight, which is its share of the collection's."""
    return f"{weight:.1%}" if weight >= 0.0005 else "<0.1%"


def decimals(summary: Summary) -> int:
    """The decimal places that give the top score three figures: each method has its own scale."""
    top = max((abs(sentence.score) for sentence in summary.sentences), default=0)
    return next((places for places in range(2, 8) if top * 10**places >= 100), 2)


def score(value: float, places: int) -> str:
    return f"{value:z.{places}f}"


def signed(value: float, places: int) -> str:
    return f"{value:+z.{places}f}"


def signal_name(name: str) -> str:
    return printable(name.replace("_", " "))


def largest_first(sentence: Sentence) -> list[Part]:
    """The parts of a score by name, whichever way they pull."""
    parts = [(signal_name(name), value) for name, value in sentence.parts.items()]
    return sorted(parts, key=lambda part: -abs(part[1]))


def part_rows(sentence: Sentence) -> tuple[list[Part], list[Part]]:
    """A few rows that add up to the score, and the small parts that the last row sums, if it does."""
    parts = largest_first(sentence)
    if len(parts) <= PART_ROWS:
        return parts, []
    small = parts[PART_ROWS - 1 :]
    return [*parts[: PART_ROWS - 1], ("the rest", sum(value for _, value in small))], small


def listed(parts: list[Part], places: int) -> list[str]:
    return [f"{name} {signed(value, places)}" for name, value in parts]


def reach(sentences: list[Sentence]) -> float:
    """The size of the largest row, to which all bars are scaled."""
    return max((abs(value) for sentence in sentences for _, value in part_rows(sentence)[0]), default=0)


def heaviest_first(sentence: Sentence) -> list[Concept]:
    return sorted(sentence.concepts, key=lambda concept: -concept.weight)


def runners_up(summary: Summary) -> list[Sentence]:
    """The sentences with the best scores among those left out."""
    left_out = (sentence for sentence in summary.candidates if not sentence.chosen and sentence.score > 0)
    return nlargest(RUNNERS_UP_SHOWN, left_out, key=lambda sentence: sentence.score)


def cut_phrases(summary: Summary, sentence: Sentence) -> str:
    """What trimming cut from a sentence, each stretch in quotation marks."""
    text = summary.documents[sentence.document].text
    return ", ".join(f"“{printable(text[start:end]).strip(', ') or ','}”" for start, end in sentence.cuts)


def citations(summary: Summary) -> tuple[list[int], list[str]]:
    """Each chosen sentence's source number, and the sources in order of first use."""
    numbers: dict[tuple[int, str], int] = {}
    cited = [numbers.setdefault((s.document, s.source), len(numbers) + 1) for s in summary.sentences]
    sources = []
    for index, source in numbers:
        document = summary.documents[index]
        about = ", ".join(filter(None, (document.title and f"“{document.title}”", document.date)))
        sources.append(printable(f"{source} ({about})" if about else source))
    return cited, sources

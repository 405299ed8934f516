"""End-to-end linking scores: `python -m conceptsum.evaluation.linking`, with CONCEPTSUM_SHARED set.

A link is right if its span and its title are exactly the annotators', after redirects on both sides.
"""

import gzip
import json
import os
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from conceptsum.document import Document
from conceptsum.knowledge import Knowledge, starter_pack
from conceptsum.linking import link_collection, list_mentions
from conceptsum.text.collection import Collection
from conceptsum.text.language import get_language

Annotated = dict[str, Any]
Link = tuple[int, int, str]
TUNING_DOCUMENTS = 10  # of msnbc-updated


@dataclass(frozen=True)
class Score:
    """Counts of links: those that are right, those that were made, and those that the annotators made."""

    right: int
    made: int
    wanted: int

    @property
    def precision(self) -> float:
        return self.right / max(self.made, 1)

    @property
    def recall(self) -> float:
        return self.right / max(self.wanted, 1)

    @property
    def f1(self) -> float:
        return 2 * self.right / max(self.made + self.wanted, 1)


def wikipedia_folder() -> Path:
    """The Wikipedia data in the folder that CONCEPTSUM_SHARED names."""
    if not os.environ.get("CONCEPTSUM_SHARED"):
        sys.exit("set CONCEPTSUM_SHARED to the data folder")
    return Path(os.environ["CONCEPTSUM_SHARED"]) / "data" / "wikipedia"


def read_annotated(folder: Path, name: str) -> list[Annotated]:
    """The documents of a linking benchmark."""
    with gzip.open(folder / "linking" / f"{name}.jsonl.gz", "rt", encoding="utf-8") as file:
        return [json.loads(line) for line in file]


def read_table(folder: Path, name: str) -> list[list[str]]:
    """The rows of one of the tables of aliases."""
    with gzip.open(folder / "aliases" / f"{name}.tsv.gz", "rt", encoding="utf-8") as file:
        return [line.rstrip("\n").split("\t") for line in file][1:]


def compare(
    document: Annotated, knowledge: Knowledge, redirects: dict[str, str], exhaustive: bool
) -> tuple[set[Link], set[Link]]:
    """The links that were made and those that are wanted.

    An exhaustive set is judged on capitalised mentions. Any other is judged only where it has annotations.
    """
    text = document["text"]
    collection = Collection.of([Document(text)], get_language("en"), prefixes=True)
    mentions = list_mentions(collection, link_collection(collection, knowledge))
    made = {(m.start, m.end, redirects.get(m.title, m.title)) for m in mentions if m.title}
    wanted = {(m["start"], m["end"], redirects.get(m["title"], m["title"])) for m in document["mentions"]}
    if not exhaustive:
        spans = {link[:2] for link in wanted}
        return {link for link in made if link[:2] in spans}, wanted
    neutral = {(m["start"], m["end"]) for m in document.get("other_labels", ())} - {w[:2] for w in wanted}
    made = {link for link in made if text[link[0]].isupper() and link[:2] not in neutral}
    return made, {link for link in wanted if text[link[0]].isupper()}


def score(
    documents: Iterable[Annotated], knowledge: Knowledge, folder: Path, exhaustive: bool = True
) -> Score:
    """Link each document by itself, and count."""
    redirects = {title: target for title, target, _ in read_table(folder, "redirects")}
    pairs = [compare(document, knowledge, redirects, exhaustive) for document in documents]
    counts = [(len(made & wanted), len(made), len(wanted)) for made, wanted in pairs]
    return Score(*map(sum, zip(*counts, strict=True)))


def main() -> None:
    """Print the scores of the starter pack."""
    folder, knowledge = wikipedia_folder(), Knowledge([starter_pack()])
    msnbc = read_annotated(folder, "msnbc-updated")
    sets = {
        "msnbc-updated": (msnbc, True),
        "  first ten (tuning)": (msnbc[:TUNING_DOCUMENTS], True),
        "  last ten": (msnbc[TUNING_DOCUMENTS:], True),
        "kore50": (read_annotated(folder, "kore50"), True),
        "aquaint, annotated spans": (read_annotated(folder, "aquaint"), False),
    }
    print(f"{'set':26}mentions  precision  recall     F1")
    for name, (documents, exhaustive) in sets.items():
        result = score(documents, knowledge, folder, exhaustive)
        print(f"{name:26}{result.wanted:8}{result.precision:11.3f}{result.recall:8.3f}{result.f1:7.3f}")


if __name__ == "__main__":
    main()

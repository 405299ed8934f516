"""What is timed: real news, stories and reviews, cut to size and saved as files."""

import json
import os
import random
import re
import sys
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path

from benchmarks.large_store import generate
from benchmarks.measure import ROOT
from conceptsum.corpus import Cluster, read_corpus

NEWS_SETS = ("duc2006", "tac2009", "tac2010", "duc2004")


def word_count(texts: Iterable[str]) -> int:
    """Runs of non-space characters."""
    return sum(len(text.split()) for text in texts)


def _folder(variable: str, holding: str) -> Path:
    if not Path(os.environ.get(variable) or os.devnull).is_dir():
        raise SystemExit(f"set {variable} to the folder that holds {holding}")
    return Path(os.environ[variable])


def _first_words(texts: Iterable[str], words: int) -> list[str]:
    """Whole texts, each taken once, until they hold that many words."""
    taken = []
    for text in dict.fromkeys(texts):
        taken.append(text)
        words -= len(text.split())
        if words <= 0:
            return taken
    raise SystemExit(f"the data is {words:,} words short")


class Inputs:
    """Reads each source when it is first needed, and writes its files under `scratch`."""

    def __init__(self, scratch: Path) -> None:
        self.scratch = scratch

    def evaluation_set(self, name: str) -> Path:
        """One of the DUC and TAC corpora."""
        return _folder("CONCEPTSUM_EVAL", f"{name}.jsonl.gz") / f"{name}.jsonl.gz"

    def corpus(self, name: str) -> Path:
        """One of the openly licensed corpora."""
        return _folder("CONCEPTSUM_SHARED", "data/corpora") / "data" / "corpora" / f"{name}.jsonl.gz"

    @cached_property
    def _news(self) -> list[Cluster]:
        return [cluster for name in NEWS_SETS for cluster in read_corpus(self.evaluation_set(name))]

    @cached_property
    def clusters(self) -> list[list[str]]:
        """The ten-article clusters of DUC 2004, those nearest to 5,900 words first."""
        clusters = [cluster.texts for cluster in read_corpus(self.evaluation_set("duc2004"))]
        return sorted(clusters, key=lambda texts: abs(word_count(texts) - 5900))

    @cached_property
    def articles(self) -> list[list[str]]:
        """Their articles, each alone, those nearest to 700 words first."""
        articles = [[text] for texts in self.clusters for text in texts]
        return sorted(articles, key=lambda texts: abs(word_count(texts) - 700))

    def news(self, words: int) -> list[str]:
        """Different articles, so that the vocabulary grows as in real text."""
        return _first_words((text for cluster in self._news for text in cluster.texts), words)

    @cached_property
    def book(self) -> str:
        """100,000 words of stories."""
        stories = (text for cluster in read_corpus(self.corpus("squality-train")) for text in cluster.texts)
        return "\n\n".join(_first_words(stories, 100_000))

    def reviews(self, count: int) -> list[str]:
        """One-line reviews. Opinosis has only 7,000, so each joins the halves of two."""
        lines = [text.split() for cluster in read_corpus(self.corpus("opinosis")) for text in cluster.texts]
        pick = random.Random(0).choice
        pairs = ((pick(lines), pick(lines)) for _ in range(count))
        return [" ".join(head[: len(head) // 2] + tail[len(tail) // 2 :]) for head, tail in pairs]

    def paragraphs(self, texts: list[str]) -> list[str]:
        """The texts in paragraphs of three sentences."""
        sentences = re.split(r"(?<=[a-z]{3}\.) ", " ".join(" ".join(texts).split()))
        return [" ".join(sentences[start : start + 3]) for start in range(0, len(sentences), 3)]

    def large_store(self) -> Path:
        """Generating it takes minutes, so it is kept for later runs, in CONCEPTSUM_BENCH_CACHE or build/."""
        folder = Path(os.environ.get("CONCEPTSUM_BENCH_CACHE") or ROOT / "build")
        path, finished = folder / "five-million.db", folder / "five-million.finished"
        if not finished.exists():
            print(f"[generating {path}]", file=sys.stderr)
            folder.mkdir(parents=True, exist_ok=True)
            generate(path, 5_000_000)
            finished.touch()
        return path

    def file(self, name: str, *texts: str) -> Path:
        """Save texts as one file."""
        path = self.scratch / name
        path.write_text("\n\n".join(texts), encoding="utf-8")
        return path

    def folder(self, name: str, texts: list[str]) -> Path:
        """Save each text as a file."""
        (self.scratch / name).mkdir(exist_ok=True)
        for number, text in enumerate(texts):
            self.file(f"{name}/{number:05}.txt", text)
        return self.scratch / name

    def batch(self, count: int) -> Path:
        """A file of ten-article clusters."""
        path = self.scratch / f"clusters-{count}.jsonl"
        with path.open("w", encoding="utf-8") as file:
            for number in range(count):
                print(json.dumps({"documents": self.clusters[number % len(self.clusters)]}), file=file)
        return path

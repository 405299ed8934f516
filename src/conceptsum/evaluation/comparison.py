"""Running several methods over corpora, and scoring them side by side."""

import os
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from conceptsum.api import Summarizer
from conceptsum.arrays import Floats
from conceptsum.budget import DEFAULT_WORDS, Length
from conceptsum.corpus import Cluster, read_corpus
from conceptsum.errors import InputError, MissingExtraError, OptionError
from conceptsum.evaluation.rouge import MEASURES, METRICS, Interval, References, paired_interval
from conceptsum.files import PathName
from conceptsum.methods import METHODS
from conceptsum.parallel import ordered_map
from conceptsum.progress import Progress, silent
from conceptsum.store import KnowledgeBase

# Four clusters are enough work to hide the cost of sending them to a worker.
_CHUNK = 4


class Attempt(NamedTuple):
    """One method on one cluster. `scores` is indexed by [metric, measure]; an error scores zero."""

    id: str | int
    words: int | None
    summary: str
    scores: Floats
    seconds: float
    error: str | None


@dataclass(frozen=True)
class Result:
    """One method on one corpus. `difference` is its ROUGE-2 recall less that of the first method."""

    corpus: str
    method: str
    attempts: list[Attempt] = field(repr=False)
    difference: Interval | None

    @property
    def rouge(self) -> dict[str, dict[str, float]]:
        """Mean percentages, as in `rouge["2"]["recall"]`."""
        means = np.mean([attempt.scores for attempt in self.attempts], axis=0).tolist()
        return {name: dict(zip(MEASURES, row, strict=True)) for name, row in zip(METRICS, means, strict=True)}

    @property
    def words(self) -> int | None:
        """The budget, if every cluster had the same."""
        budgets = {attempt.words for attempt in self.attempts}
        return budgets.pop() if len(budgets) == 1 else None

    @property
    def seconds(self) -> float:
        """The median CPU time for a cluster, which leaves out the loading that the first one pays for."""
        return float(np.median([attempt.seconds for attempt in self.attempts]))

    @property
    def failures(self) -> list[Attempt]:
        """The clusters that the method refused."""
        return [attempt for attempt in self.attempts if attempt.error is not None]


@dataclass(frozen=True)
class Evaluation:
    """A result for each corpus and method, in the order given. `str` shows them as a table."""

    results: list[Result]
    notices: list[str]

    def __str__(self) -> str:
        from conceptsum.evaluation.report import as_text

        return as_text(self)


def evaluate(
    corpora: PathName | Iterable[PathName] | Mapping[Any, int | None],
    methods: str | Iterable[str] | Mapping[str, Mapping[str, Any]] = "default",
    *,
    words: int | None = None,
    limit: int | None = None,
    metadata: bool = False,
    workers: int | None = None,
    progress: Progress = silent,
    **options: Any,
) -> Evaluation:
    """Score methods against the reference summaries of corpora.

    `corpora` holds paths, or maps them to budgets, which come before `words` and then the clusters' own.
    `methods` holds names, or "all", or maps labels to options of `Summarizer`. `options` apply to every
    method. `limit` takes only the first clusters of each corpus. With `metadata`, titles and dates are used.
    """
    if limit is not None and limit < 1:
        raise OptionError(f"--limit must be 1 or more, not {limit}")
    if not isinstance(corpora, Mapping):
        corpora = dict.fromkeys([corpora] if isinstance(corpora, str | os.PathLike) else corpora)
    paths = list(map(Path, corpora))
    budgets = [Length(words if own is None else own).words for own in corpora.values()]
    # Reading a corpus through first finds a malformed line before any long work. A pipe reads only once.
    sizes = [sum(map(len, _chunks(path, limit))) if os.path.isfile(path) else None for path in paths]  # noqa: PTH113
    summarizers, notices = _summarizers(methods, options)
    results: list[Result] = []
    for path, name, size, budget in zip(paths, _names(paths), sizes, budgets, strict=True):
        task = partial(_attempt_all, list(summarizers.values()), budget, metadata)
        rows: list[list[Attempt]] = []
        with closing(ordered_map(task, _chunks(path, limit), workers=workers)) as chunks:
            progress(name, 0, size)
            for chunk in chunks:
                rows += chunk
                progress(name, len(rows), size)
        results += _results(name, list(summarizers), rows)
        if any(row[0].words is None for row in rows):
            notices.append(
                f"{name} sets no budget, so {DEFAULT_WORDS} words were scored against whole references"
            )
    return Evaluation(results, notices + [_failure_notice(result) for result in results if result.failures])


def _names(paths: list[Path]) -> list[str]:
    names = [path.name.removesuffix(".gz").removesuffix(".jsonl") for path in paths]
    return names if len(set(names)) == len(names) else list(map(str, paths))


def _chunks(path: Path, limit: int | None) -> Iterator[list[Cluster]]:
    clusters = islice(read_corpus(path, need_references=True), limit)
    return iter(lambda: list(islice(clusters, _CHUNK)), [])


def _summarizers(
    methods: str | Iterable[str] | Mapping[str, Mapping[str, Any]], options: dict[str, Any]
) -> tuple[dict[str, Summarizer], list[str]]:
    """A method that "all" brought in is left out, with a notice, if it cannot run with these options."""
    if not isinstance(methods, Mapping):
        methods = {name: {"method": name} for name in ([methods] if isinstance(methods, str) else methods)}
    summarizers, notices = {}, []
    for label, own in methods.items():
        if own.get("method") != "all":
            summarizers[label] = Summarizer(**{**options, **own})
            continue
        for name in METHODS:
            try:
                summarizers[label.replace("all", name, 1)] = Summarizer(**{**options, **own, "method": name})
            except (MissingExtraError, OptionError) as error:
                notices.append(f"{name} was left out: {error}")
    if not summarizers:
        raise OptionError(notices[0] if notices else "name at least one method")
    for summarizer in summarizers.values():
        if summarizer.words or summarizer.sentences or summarizer.ratio:
            raise OptionError(
                "ROUGE compares summaries of one length, so give all methods one budget in words"
            )
        if isinstance(summarizer.kb, KnowledgeBase):
            notices += summarizer.kb.notices(summarizer.language)
    return summarizers, list(dict.fromkeys(notices))


def _attempt_all(
    summarizers: list[Summarizer], words: int | None, metadata: bool, clusters: list[Cluster]
) -> list[list[Attempt]]:
    rows = []
    for cluster in clusters:
        budget = words or cluster.budget_words
        references = References(cluster.references, budget, summarizers[0].language)
        rows.append([_attempt(each, cluster, references, budget, metadata) for each in summarizers])
    return rows


def _attempt(
    summarizer: Summarizer, cluster: Cluster, references: References, words: int | None, metadata: bool
) -> Attempt:
    query = cluster.query if summarizer.query is None else summarizer.query
    adapted = replace(summarizer, words=words, query=query)
    start, text, failure = time.process_time(), "", None
    try:
        text = adapted.summarize(cluster.documents if metadata else cluster.texts).text
    except (InputError, OptionError) as error:
        failure = str(error)
    seconds = time.process_time() - start
    return Attempt(cluster.id, words, text, references.score(text), seconds, failure)


def _results(corpus: str, labels: list[str], rows: list[list[Attempt]]) -> Iterator[Result]:
    recalls = np.array([[attempt.scores[METRICS.index("2"), 0] for attempt in row] for row in rows])
    for column, label in enumerate(labels):
        difference = paired_interval(recalls[:, column] - recalls[:, 0]) if column else None
        yield Result(corpus, label, [row[column] for row in rows], difference)


def _failure_notice(result: Result) -> str:
    first, count = result.failures[0], f"{len(result.failures):,} of {len(result.attempts):,}"
    return f"{result.method} scores zero on {count} clusters of {result.corpus}; {first.id}: {first.error}"

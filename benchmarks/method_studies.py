"""The comparisons in docs/methods.md: `python -m benchmarks.method_studies [STUDY]...`.

Scores are ROUGE-2 recall. A difference comes with its paired 95% interval. `attention` needs PyTorch.
"""

import gc
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import combinations, pairwise
from pathlib import Path

import numpy as np

from benchmarks.inputs import Inputs
from benchmarks.measure import Clock, print_table
from conceptsum import Summarizer, pipeline
from conceptsum.analysis import Analysis
from conceptsum.arrays import Floats
from conceptsum.budget import Length
from conceptsum.corpus import Cluster, read_corpus
from conceptsum.errors import MissingExtraError
from conceptsum.evaluation.rouge import References, paired_interval
from conceptsum.methods import METHODS, mreg, prepare_method, rasr, topics
from conceptsum.methods.base import Choice, Method, Settings
from conceptsum.methods.material import FILTERS, Material, published
from conceptsum.modelfile import shipped_model
from conceptsum.progress import silent
from conceptsum.summary import Summary
from conceptsum.training import read_training_corpus, train

INPUTS = Inputs(Path(tempfile.gettempdir()))
BUDGETS = {"opinosis": 30, "squality-dev": 250}
TRAINING = ("multiling2011-en", "neus-train", "wcep-single-train", "squality-train")


@dataclass(frozen=True)
class Case:
    """A cluster, analysed once for all the methods."""

    analysis: Analysis
    words: int
    references: References

    @classmethod
    def of(cls, cluster: Cluster, words: int) -> "Case":
        analysis = Summarizer(query=cluster.query).analyse(cluster.texts)[0]
        return cls(analysis, words, References(cluster.references, words))

    def summary(self, method: Method) -> Summary:
        return pipeline.run(self.analysis, Length(self.words), "study", method, False)


@cache
def cases(name: str) -> list[Case]:
    path = INPUTS.corpus(name) if name in BUDGETS else INPUTS.evaluation_set(name)
    return [Case.of(cluster, cluster.budget_words or BUDGETS[name]) for cluster in read_corpus(path)]


def run(method: Method, among: list[Case], metric: str = "2") -> tuple[Floats, list[set[str]]]:
    """Each case's recall, and the sentences that were chosen for it."""
    summaries = [case.summary(method) for case in among]
    recalls = [case.references.recall(made.text, metric) for case, made in zip(among, summaries, strict=True)]
    return np.array(recalls), [{sentence.text for sentence in made.sentences} for made in summaries]


def agreement(choices: list[list[set[str]]]) -> Floats:
    """For each case, the percentage of their sentences that two runs share, over all pairs of runs."""
    pairs = [zip(one, other, strict=True) for one, other in combinations(choices, 2)]
    return 100 * np.mean([[len(a & b) / len(a | b) for a, b in pair] for pair in pairs], axis=0)


def against(values: Floats, base: Floats, digits: int = 2) -> str:
    """A mean, and how it differs from the base's."""
    if values is base:
        return f"{values.mean():.{digits}f}"
    mean, low, high = (f"{value:+.{digits}f}" for value in paired_interval(values - base))
    return f"{values.mean():.{digits}f} ({mean}; {low} to {high})"


def compare(first: str, columns: list[str], results: dict[str, list[Floats]]) -> None:
    """Print a table in which each row is set against the first."""
    base = next(iter(results.values()))
    print_table([first, *columns], ([name, *map(against, row, base)] for name, row in results.items()))


def background() -> None:
    """topics, with five seeds on tac2010"""
    news = INPUTS.corpus("wcep-single-train")

    def alone(seed: int) -> Method:
        def nothing(analysis: Analysis) -> Floats:
            return np.zeros((len(analysis.idf), 1))

        return published(partial(topics.choose, background=nothing, seed=seed), Settings())

    def anew(seed: int) -> Method:
        return topics.prepare(Settings(model=train(news, method="topics", seed=seed), seed=seed))

    variants = {
        "None": alone,
        "The shipped one": lambda seed: topics.prepare(Settings(seed=seed)),
        "wcep-single-train": lambda seed: topics.prepare(Settings(background=news, seed=seed)),
        "wcep-single-train, trained anew with each seed": anew,
    }
    results = {}
    for name, make in variants.items():
        recalls, choices = zip(*(run(make(seed), cases("tac2010")) for seed in range(5)), strict=True)
        results[name] = [agreement(list(choices)), np.mean(recalls, axis=0)]
    compare("Background", ["Sentences that two seeds share, %", "ROUGE-2"], results)


def clusters() -> None:
    """mreg, by the number of clusters"""
    counts = (2, 4, 8, 16, 32)

    def rows() -> Iterator[list[str]]:
        plots = [case for case in cases("squality-dev") if not case.analysis.query]
        for name, among in (("squality-dev plots", plots), ("tac2010", cases("tac2010"))):
            base = None
            for embedded in (False, True):
                runs = [run(mreg.prepare(Settings(clusters=count), embedded), among) for count in counts]
                means, shared = (
                    [recalls.mean() for recalls, _ in runs],
                    agreement([chosen for _, chosen in runs]),
                )
                base = shared if base is None else base
                figures = [f"{mean:.2f}" for mean in (*means, np.ptp(means))]
                yield [name, "yes" if embedded else "no", *figures, against(shared, base, 0)]

    print_table(["Corpus", "Embedding", *map(str, counts), "Range", "Sentences shared, %"], rows())


def embeddings() -> None:
    """The embedding methods on opinosis, at 30 words"""
    methods = {
        f"embdist, {name}": prepare_method("embdist", Settings(scaling=name))
        for name in ("log", "linear", "exp")
    }
    methods |= {name: prepare_method(name, Settings()) for name in ("docemb", "senemb")}
    results = {
        name: [run(method, cases("opinosis"), metric)[0] for metric in "12"]
        for name, method in methods.items()
    }
    compare("Method", ["ROUGE-1", "ROUGE-2"], results)


def _thresholded(material: Material, threshold: float) -> Choice:
    """rasr's own importance, skipping each sentence whose cosine with a chosen one passes the threshold."""
    importance, budget = rasr.Regression.of(material, shipped_model("rasr")).importance, material.budget
    matrix, left = mreg.term_matrix(material), budget.limit
    chosen: list[int] = []
    nearest = np.zeros(len(importance))
    for row in np.argsort(-importance / budget.costs, kind="stable").tolist():
        if budget.costs[row] <= left and nearest[row] <= threshold:
            chosen.append(row)
            left -= budget.costs[row]
            nearest = np.maximum(nearest, matrix @ matrix[[row]].toarray()[0])
    return Choice(chosen, {"importance": importance})


def redundancy() -> None:
    """rasr against its own regressor followed by a threshold"""
    methods = {"Learned, as in rasr": prepare_method("rasr", Settings())}
    for threshold in (0.2, 0.35, 0.5, 0.7, np.inf):
        name = f"Cosine at most {threshold}" if threshold < 1 else "Ignored"
        methods[name] = published(partial(_thresholded, threshold=threshold), Settings())
    groups = [cases("duc2004"), cases("tac2009") + cases("tac2010"), cases("duc2006")]
    results = {name: [run(method, among)[0] for among in groups] for name, method in methods.items()}
    compare("Redundancy", ["duc2004", "tac2009 and tac2010", "duc2006"], results)


def attention() -> None:
    """Networks trained with more and more of their parts; the mean of three seeds"""
    from conceptsum.training.attention import fit, lessons

    corpora = [read_training_corpus(INPUTS.corpus(name)) for name in TRAINING]
    wording, context, query = (f"layers.{name}.weight" for name in ("wording", "context", "query"))
    studies = {
        "csrsum": (["duc2004", "tac2010"], {
            "Surface features and the sentence": [context],
            "Surface features alone": [context, wording],
            "With context, as a plain mean": ["context_attention"],
            "With context, by attention": [],
        }),
        "qsrsum": (["duc2006", "squality-dev"], {
            "The query in surface features only": [query],
            "With the questions' plain mean": ["query_attention"],
            "With the questions, by attention": [],
        }),
    }  # fmt: skip
    for method, (names, variants) in studies.items():
        examples = lessons(corpora, Summarizer().knowledge, method == "qsrsum", 0, silent)
        results = {}
        for variant, without in variants.items():
            trained = [
                prepare_method(method, Settings(fit(examples, seed, without=without))) for seed in range(3)
            ]
            results[variant] = [
                np.mean([run(one, cases(name))[0] for one in trained], axis=0) for name in names
            ]
        compare(method, names, results)


def answers() -> None:
    """Two questions about one story of squality-dev: is a chosen sentence credited to the right one?"""
    method, right = prepare_method("qsrsum", Settings()), []
    asked = [cluster for cluster in read_corpus(INPUTS.corpus("squality-dev")) if cluster.query]
    for pair in pairwise(asked):
        if pair[0].texts == pair[1].texts:
            case = Case.of(replace(pair[0], query=f"{pair[0].query}\n{pair[1].query}"), 250)
            references = [References(cluster.references) for cluster in pair]
            for sentence in case.summary(method).sentences:
                first, second = (each.score(sentence.text)[1, 1] for each in references)
                if sentence.question and max(first, second) > 2 * min(first, second):
                    right.append(sentence.question in (pair[int(second > first)].query or ""))
    print(f"{np.mean(right):.0%} of {len(right)} sentences that clearly answer one of the two\n")


def noise() -> None:
    """The noise filter: ROUGE-2 on duc2004, and a whole summary's time as a multiple of that without it"""
    clock, inputs = Clock(cpu=True), (INPUTS.clusters[:11], [INPUTS.clusters[0], *[INPUTS.news(100_000)] * 2])

    def row(name: str) -> list[str]:
        kinds = (None, *FILTERS)
        recalls = [
            run(prepare_method(name, Settings(noise_filter=kind)), cases("duc2004"))[0] for kind in kinds
        ]
        summarizers = [Summarizer(method=name, noise_filter=kind).summarize for kind in kinds]
        gc.freeze()  # or each collection would walk the cached cases, at a cost that swamps the difference
        times = np.array([[clock.warm(summarize, each) for summarize in summarizers] for each in inputs])
        ratios = [" / ".join(f"{ratio:.1f}" for ratio in each[1:] / each[0]) for each in times]
        return [name, *(against(each, recalls[0], 1) for each in recalls), *ratios]

    def rows() -> Iterator[list[str]]:
        for name in list(METHODS)[1:]:
            try:
                yield row(name)
            except MissingExtraError as error:
                print(f"{name} was left out: {error}", file=sys.stderr)

    print_table(
        ["Method", "No filter", *map(str.title, FILTERS), "Time, ten articles", "Time, 100,000 words"], rows()
    )


STUDIES = {
    study.__name__: study
    for study in (background, clusters, embeddings, redundancy, noise, attention, answers)
}

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(STUDIES):
        sys.exit(f"there is no study {unknown.pop()!r}; choose from {', '.join(STUDIES)}")
    for name in sys.argv[1:] or STUDIES:
        print(f"## {STUDIES[name].__doc__}\n")
        STUDIES[name]()

"""The tables of docs/evaluation.md: `python -m benchmarks.quality [scores] [ablation] [readability]`.

Scores are ROUGE recall. A difference comes with its paired 95% interval.
"""

import gzip
import json
import re
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache
from itertools import combinations
from unittest.mock import patch

import numpy as np

from benchmarks import peers
from benchmarks.measure import print_table
from benchmarks.method_studies import BUDGETS, INPUTS, against
from conceptsum import Summarizer
from conceptsum.arrays import Bools, Floats
from conceptsum.corpus import Cluster, read_corpus
from conceptsum.evaluation.rouge import References
from conceptsum.knowledge import Knowledge
from conceptsum.progress import silent
from conceptsum.selection import scoring
from conceptsum.selection.search import Search
from conceptsum.text.language import get_language
from conceptsum.training import read_training_corpus
from conceptsum.training.default import fit
from conceptsum.training.default_examples import collect

NEWS_CLUSTERS = ("duc2004", "tac2009", "tac2010", "duc2006")
SETS = (*NEWS_CLUSTERS, "news-writers", "squality-dev", "opinosis")
TRAINING = (
    "multiling2011-en",
    "neus-train",
    "wcep-single-train",
    "squality-train",
    "qmsum-train",
    "scisummnet",
)

System = Callable[[Cluster, int], list[str]]


@cache
def clusters(name: str) -> list[tuple[Cluster, int, References]]:
    path = INPUTS.corpus(name) if name in BUDGETS else INPUTS.evaluation_set(name)
    found = [(cluster, cluster.budget_words or BUDGETS[name]) for cluster in read_corpus(path)]
    return [(cluster, words, References(cluster.references, words)) for cluster, words in found]


def recalls(system: System, name: str) -> Floats:
    """ROUGE-1, 2 and SU4 for each cluster of a set."""
    return np.array(
        [refs.score(" ".join(system(cluster, words)))[:, 0] for cluster, words, refs in clusters(name)]
    )


def ours(**options: object) -> System:
    def summarize(cluster: Cluster, words: int) -> list[str]:
        summary = Summarizer(words=words, query=cluster.query, **options).summarize(cluster.texts)
        return [sentence.text for sentence in summary.sentences]

    return summarize


def others() -> dict[str, System]:
    """The peers may run past the budget; the scorer cuts them there."""
    peers.find_punkt()
    from summa.summarizer import summarize as summa
    from sumy.summarizers.lex_rank import LexRankSummarizer

    @cache
    def lexrank(text: str, words: int) -> list[str]:
        def enough(ranked: list) -> list:
            lengths = np.cumsum([len(str(rated.sentence).split()) for rated in ranked])
            return ranked[: lengths.searchsorted(words) + 1]

        return list(map(str, peers.sumy(LexRankSummarizer, enough)([text])))

    return {
        "sumy LexRank": lambda cluster, words: lexrank("\n\n".join(cluster.texts), words),
        "summa": lambda cluster, words: summa("\n\n".join(cluster.texts), words=words, split=True),
        "The opening words": lambda cluster, words: [" ".join(" ".join(cluster.texts).split()[:words])],
    }


def best_published(name: str) -> str:
    """The best ROUGE-2 among the published outputs for a set, where there are any."""
    if name in BUDGETS or not (path := INPUTS.evaluation_set(f"{name}.systems")).exists():
        return ""
    outputs: dict[str, dict[object, str]] = defaultdict(dict)
    with gzip.open(path) as lines:
        for row in map(json.loads, lines):
            outputs[row["system"]][row["id"]] = row["summary"]
    means = {
        system: np.mean([refs.recall(texts.get(cluster.id, "")) for cluster, _, refs in clusters(name)])
        for system, texts in outputs.items()
    }
    return f"{max(means.values()):.2f} ({max(means, key=means.__getitem__)})"


def _unruled(search: Search, allowed: Bools, context: object, extend: Callable = Search.extend) -> None:
    """Take any sentence of prose, whatever it leans on."""
    extend(search, search.analysis.votes, None)


def scores() -> None:
    default = {name: recalls(ours(), name) for name in SETS}
    trimmed = {name: recalls(ours(trim=True), name)[:, 1] for name in SETS}

    def rows() -> Iterator[list[str]]:
        for place, metric in ((1, "conceptsum"), (0, "its ROUGE-1"), (2, "its ROUGE-SU4")):
            yield [metric, *(f"{default[name][:, place].mean():.2f}" for name in SETS)]
        yield ["conceptsum `--trim`", *(f"{trimmed[name].mean():.2f}" for name in SETS)]
        with patch.object(Search, "extend", _unruled):
            yield [
                "conceptsum, letting sentences dangle",
                *(f"{recalls(ours(), n)[:, 1].mean():.2f}" for n in SETS),
            ]
        yield ["Best published output", *map(best_published, SETS)]
        for label, system in others().items():
            yield [label, *(f"{recalls(system, name)[:, 1].mean():.2f}" for name in SETS)]

    print_table(["System", *SETS], rows())
    plain = np.concatenate([default[name][:, 1] for name in NEWS_CLUSTERS])
    print(
        "--trim on the news clusters:",
        against(np.concatenate([trimmed[n] for n in NEWS_CLUSTERS]), plain),
        "\n",
    )


def ablation() -> None:
    """Retrain the default without each kind of evidence, and score it on the news clusters."""
    corpora = [read_training_corpus(INPUTS.corpus(name)) for name in TRAINING]
    pack, nothing = Summarizer().knowledge, Knowledge([], "en")
    examples = {id(knowledge): collect(corpora, knowledge, 0, silent) for knowledge in (pack, nothing)}
    wikipedia_style = [f"style/{level}first paragraphs" for level in ("", "sentence ", "stem ", "unit ")]
    features = {name for example in examples[id(pack)] for name in example.units.names}

    def score(without: list[str], knowledge: Knowledge = pack, seed: int = 0) -> list[Floats]:
        model = fit(examples[id(knowledge)], seed, without=without)
        weights = scoring.KIND_WEIGHTS * [1, 1, "concepts/" not in without]
        with patch.object(scoring, "KIND_WEIGHTS", weights):
            return [recalls(ours(model=model, kb=knowledge), name)[:, 1] for name in NEWS_CLUSTERS]

    def results() -> Iterator[tuple[str, list[Floats]]]:
        yield "The same, with another seed", score([], seed=1)
        yield "No concepts", score(["concepts/"])
        yield "No first paragraphs", score(["first paragraph/", *wikipedia_style])
        yield "No Wikipedia", score(["concepts/", "first paragraph/", *wikipedia_style], nothing)
        yield "No topics", score(["topics/"])
        yield (
            "No rare, similar-frequency or co-occurring features",
            score(["rare/", "similar/", "co-occurring/"]),
        )
        yield "Plain frequency", score([n for n in features if not n.startswith(("frequency/", "shape/"))])

    def rows() -> Iterator[list[str]]:
        base = score([])
        pooled = np.concatenate(base)
        yield ["The default", *(f"{each.mean():.2f}" for each in base), against(pooled, pooled)]
        for label, found in results():
            yield [label, *(f"{each.mean():.2f}" for each in found), against(np.concatenate(found), pooled)]

    print_table(["Model", *NEWS_CLUSTERS, "All clusters"], rows())


# These checks look only at the summary's text, and share no code with the rules that they test.
_LEANS = re.compile(r"\W*(?:He|She|They|His|Her|Their|But|And|However|Meanwhile|Also)\b")
_FURNITURE = re.compile(r"[A-Z]{4,}[^.]{0,40}(?:\(\w+\)|\s_\s|--)|\(CNN\)|By [A-Z]{3,}")


def _faults(sentences: list[str], source: str) -> list[bool]:
    terms = [set(get_language("en").terms(sentence)) for sentence in sentences]
    pairs = zip(["\0", *sentences], sentences, strict=False)
    return [
        any(_LEANS.match(sentence) and f"{before} {sentence}" not in source for before, sentence in pairs),
        any(len(a & b) > 0.5 * len(a | b) for a, b in combinations(terms, 2)),
        any(map(_FURNITURE.match, sentences)),
        any(len(re.findall("[\"“”]|``|''", sentence)) % 2 for sentence in sentences),
    ]


def readability() -> None:
    """The percentage of summaries with each kind of fault."""
    cases = [
        case for name in ("tac2009", "tac2010", "news-writers", "squality-dev") for case in clusters(name)
    ]

    def row(system: System) -> list[str]:
        found = [
            _faults(system(cluster, words), " ".join(" ".join(cluster.texts).split()))
            for cluster, words, _ in cases
        ]
        return [f"{share:.0%}" for share in np.mean(found, axis=0)]

    systems = {"conceptsum": ours(), **others()}
    del systems["The opening words"]
    header = ["System", "Dangling opening", "Near repeat", "Dateline or byline", "Half quotation"]
    print_table(header, ([label, *row(system)] for label, system in systems.items()))


if __name__ == "__main__":
    sections = {section.__name__: section for section in (scores, ablation, readability)}
    for chosen in sys.argv[1:] or sections:
        sections[chosen]()

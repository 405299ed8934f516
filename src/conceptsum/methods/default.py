"""The default method: cover what a person's summary would most likely say, in sentences that read well."""

from functools import partial

from conceptsum.methods.base import Choice, Job, Method, Settings
from conceptsum.methods.shapes import Shapes, check_shapes
from conceptsum.modelfile import Model, shipped_model
from conceptsum.noise.filter import SHAPES, probabilities
from conceptsum.selection.rules import find_scraps, repeats
from conceptsum.selection.scoring import build_objective
from conceptsum.selection.search import Search
from conceptsum.signals.registry import gather_evidence

# The rules of readability give way only if they leave more than this share, and this many words, unused.
MOST_UNUSED = 0.4
SPARE_WORDS = 30
ARRAYS: Shapes = {
    "features": ("U", "features"),
    "hidden weights": ("f", SHAPES, "features", "hidden"),
    "hidden biases": ("f", SHAPES, "hidden"),
    "output weights": ("f", SHAPES, "hidden"),
    "output bias": ("f", SHAPES),
    "signals": ("U", "signals"),
    "signal weights": ("f", "signals"),
}


def prepare(settings: Settings) -> Method:
    return partial(
        choose, model=check_shapes(settings.model, ARRAYS) if settings.model else shipped_model("default")
    )


def choose(job: Job, model: Model) -> Choice:
    analysis, budget = job.analysis, job.budget
    evidence = gather_evidence(analysis)
    chances = probabilities(analysis, budget.words, model, evidence)
    objective = build_objective(job, model, evidence, chances)

    off_topic = analysis.off_topic[analysis.collection.sentences.document]
    noise = analysis.furniture | find_scraps(analysis)
    usable = ~off_topic & ~noise & ~analysis.copies

    search = Search(analysis, objective, budget)
    unbroken = usable & ~analysis.quotes.half
    search.extend(unbroken, analysis.context)
    tolerated = 0 if budget.exact else max(MOST_UNUSED * budget.limit, SPARE_WORDS)
    for allowed in (unbroken, usable):
        if not search.chosen or budget.limit - search.spent > tolerated:
            search.extend(allowed, context=None)

    unmet = ~analysis.context.met_by(search.chosen)
    return Choice(
        chosen=search.chosen,
        parts=objective.parts(search.chosen),
        reasons={
            "off topic": off_topic,
            "noise": noise,
            "repeated": analysis.copies | repeats(analysis, search.chosen),
            "needs context": analysis.quotes.half | (analysis.context.needs.row_sums(1.0 * unmet) > 0),
        },
    )

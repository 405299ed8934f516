"""From the noise filter's chances and the signals to the objective that the default method maximises."""

import numpy as np

from conceptsum.analysis import Analysis
from conceptsum.arrays import Floats, Ints
from conceptsum.incidence import Incidence
from conceptsum.methods.base import Job
from conceptsum.modelfile import Model
from conceptsum.query import Matches
from conceptsum.selection.objective import Cover, Objective
from conceptsum.signals.base import Evidence

# These settings were chosen by ROUGE-2 on tac2009, tac2010, duc2006, news-writers and squality-dev.
KIND_WEIGHTS = np.array([0.15, 1.0, 0.03])
# The training data has few large clusters, so there the filter trusts agreement between documents too little
# and a sentence's position too much. The corrections are in full force from this many documents on.
CLUSTER = 5
FLATTENING = 0.6
AGREEMENT = 0.5
EARLINESS = 0.5
STOP_PAIRS = 0.5
# In one short article, an opening sentence that is also central is worth up to this much more.
OPENING = 2.0
ARTICLE_WORDS = 1500
# The weight of the signals beside the coverage.
SIGNALS = 0.15
# In words of a good sentence: what answering a question, or touching a theme, is worth.
ANSWER = 8
THEME = 60
# Where the budget counts sentences, each word costs this share of a good word, or the longest would win.
WORD_COST = 0.45


def unit_weights(analysis: Analysis, chances: Floats) -> Floats:
    """What covering each unit is worth."""
    units = analysis.units
    content = analysis.counts > 0
    is_empty = ~content[units.left] & ~content[units.right]
    weights = chances * KIND_WEIGHTS[units.kind] * ~(is_empty & (units.left == units.right))
    force = min((float(analysis.voices.sum()) - 1) / (CLUSTER - 1), 1)
    if force <= 0:
        return weights if analysis.matches else weights * (1 + _opening(analysis))
    early = analysis.tally.mean(np.exp(-analysis.depth / 100)[units.sentence])
    correction = chances ** (FLATTENING - 1) * analysis.agreement**AGREEMENT * np.exp(-EARLINESS * early)
    return weights * (correction * np.where(is_empty, STOP_PAIRS, 1)) ** force


def _opening(analysis: Analysis) -> Floats:
    shortness = min(ARTICLE_WORDS / analysis.document_words.sum(), 1) ** 2
    lead = np.exp(-analysis.depth / 60) * analysis.centrality
    return OPENING * shortness * analysis.tally.most(lead[analysis.units.sentence])


def good_rate(density: Floats, lengths: Ints, words: int) -> float:
    """The worth of a word in the densest sentences, as many as would fill three summaries."""
    ranked = np.argsort(-density, kind="stable")
    return float(density[ranked[lengths[ranked].cumsum() - lengths[ranked] < 3 * words]].mean())


def sentence_signals(evidence: dict[str, Evidence]) -> dict[str, Floats]:
    """Every signal's values for the sentences, named "signal/value"."""
    return {
        f"{signal}/{name}": values
        for signal, found in evidence.items()
        for name, values in found.sentences.items()
    }


def build_objective(job: Job, model: Model, evidence: dict[str, Evidence], chances: Floats) -> Objective:
    """Coverage, a weighted sum for each signal, and a reward for each question and theme."""
    analysis, budget = job.analysis, job.budget
    units, lengths = analysis.units, analysis.collection.sentences.length
    kept = slice(None) if job.kept is None else job.kept[units.first] & job.kept[units.last]
    held = Incidence.of(units.sentence[kept], units.unit[kept], len(lengths), len(units))
    coverage = Cover(held, unit_weights(analysis, chances))
    lengths = lengths if budget.exact else budget.costs
    rate = good_rate(held.row_sums(coverage.weights) / lengths, lengths, budget.words) + 1e-6

    rewards = {}
    if analysis.matches is not None:
        rewards["questions"] = _questions(analysis.matches, ANSWER * rate)
    elif analysis.themes.count > 1:
        rewards["themes"] = _themes(analysis, THEME * rate)

    bonuses: dict[str, Floats] = {}
    values, scale = sentence_signals(evidence), SIGNALS * rate * lengths
    for name, weight in zip(model["signals"].tolist(), model["signal weights"].tolist(), strict=True):
        if name in values:
            signal = name.partition("/")[0]
            bonuses[signal] = bonuses.get(signal, 0) + weight * values[name]
    bonuses = {signal: scale * total for signal, total in bonuses.items()}
    if budget.exact:
        bonuses["length"] = -WORD_COST * rate * lengths
    return Objective(coverage, rewards, bonuses)


def _questions(matches: Matches, reward: float) -> Cover:
    """A question pays once for an answer, and once more if that is as good as any."""
    best = matches.strength >= 0.95 * matches.strength.max(axis=1, keepdims=True)
    tiers = np.concatenate([matches.answering, matches.answering & best])
    item, sentence = tiers.nonzero()
    return Cover(Incidence.of(sentence, item, tiers.shape[1], len(tiers)), np.full(len(tiers), reward))


def _themes(analysis: Analysis, reward: float) -> Cover:
    """A theme pays once, and the larger ones a little more."""
    theme, count = analysis.themes.theme[analysis.collection.sentences.document], analysis.themes.count
    sentence = np.flatnonzero(theme >= 0)
    held = Incidence.of(sentence, theme[sentence], len(theme), count)
    return Cover(held, reward * (1 + 1 / np.arange(1, count + 1)) / 2)

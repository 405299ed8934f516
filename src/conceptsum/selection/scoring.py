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
KIND_WEIGHTS = np.array([0.1, 1.0, 0.05])
# The training data has few large clusters, so there the filter trusts agreement between documents too little
# and a sentence's position too much. The corrections are in full force from this many documents on.
CLUSTER = 5
FLATTENING = 0.55
AGREEMENT = 0.6
EARLINESS = 0.7
STOP_PAIRS = 0.3
# Answers to a query read more like Wikipedia's first paragraphs than it expects: this adds 0.3 on duc2006.
# Without a query it added nothing.
ENCYCLOPEDIC = {"first paragraph/cosine": 0.5, "style/first paragraphs": 0.4}
ENCYCLOPEDIC_UNIT = 0.25
# The weight of the signals beside the coverage.
SIGNALS = 0.12
# In words of a good sentence: what it is worth to answer a question, touch a theme or state the main event.
ANSWER = 15
COMPLETENESS = 4
THEME = 60
MAIN_EVENT = 6
TYPICAL_OPENING = 0.7
# What each sentence costs, so that spare words are not filled with one that adds nothing.
SENTENCE_COST = 0.7
# Where the budget counts sentences, each word costs this share of a good word, or the longest would win.
WORD_COST = 0.45


def unit_weights(analysis: Analysis, chances: Floats) -> Floats:
    """What covering each unit is worth."""
    units = analysis.units
    content = analysis.counts > 0
    is_empty = ~content[units.left] & ~content[units.right]
    weights = chances * KIND_WEIGHTS[units.kind] * ~(is_empty & (units.left == units.right))
    force = _force(analysis)
    if force <= 0:
        return weights
    early = analysis.tally.mean(np.exp(-analysis.depth / 100)[units.sentence])
    correction = chances ** (FLATTENING - 1) * analysis.agreement**AGREEMENT * np.exp(-EARLINESS * early)
    return weights * (correction * np.where(is_empty, STOP_PAIRS, 1)) ** force


def _force(analysis: Analysis) -> float:
    return min((float(analysis.voices.sum()) - 1) / (CLUSTER - 1), 1)


def _encyclopedic(analysis: Analysis, values: dict[str, Floats], style: Evidence) -> Floats | float:
    """A factor for each unit's weight."""
    force, names = _force(analysis), [name for name in ENCYCLOPEDIC if name in values]
    if force <= 0 or not names or analysis.matches is None:
        return 1.0
    of_sentence = np.sum([ENCYCLOPEDIC[name] * values[name] for name in names], axis=0)
    exponent = analysis.tally.mean(of_sentence[analysis.units.sentence])
    if "style/first paragraphs" in names:
        exponent += ENCYCLOPEDIC_UNIT * style.units["first paragraphs"]
    return np.exp(force * exponent)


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
    learned = dict(zip(model["signals"].tolist(), model["signal weights"].tolist(), strict=True))
    values = {name: found for name, found in sentence_signals(evidence).items() if name in learned}
    coverage = Cover(
        held, unit_weights(analysis, chances) * _encyclopedic(analysis, values, evidence["style"])
    )
    lengths = lengths if budget.exact else budget.costs
    rate = good_rate(held.row_sums(coverage.weights) / lengths, lengths, budget.words) + 1e-6

    rewards = {}
    if analysis.matches is not None:
        rewards["questions"] = _questions(analysis.matches, ANSWER * rate)
    elif analysis.themes.count > 1:
        rewards["themes"] = _themes(analysis, THEME * rate)
    elif _force(analysis) > 0:
        rewards["main event"] = _main_event(analysis, MAIN_EVENT * rate)

    bonuses: dict[str, Floats] = {}
    for name, found in values.items():
        signal = name.partition("/")[0]
        bonuses[signal] = bonuses.get(signal, 0) + learned[name] * found
    scale = SIGNALS * rate * lengths
    bonuses = {signal: scale * total for signal, total in bonuses.items()}
    bonuses["length"] = -rate * (SENTENCE_COST + budget.exact * WORD_COST * lengths)
    return Objective(coverage, rewards, bonuses)


def _questions(matches: Matches, reward: float) -> Cover:
    """A question pays once for an answer, and once more if that is as good as any.

    It pays far less if no sentence matches all of it: the best partial match is seldom the best answer.
    """
    top = matches.strength.max(axis=1, keepdims=True)
    tiers = np.concatenate([matches.answering, matches.answering & (matches.strength >= 0.9 * top)])
    item, sentence = tiers.nonzero()
    held = Incidence.of(sentence, item, tiers.shape[1], len(tiers))
    return Cover(held, np.tile(reward * top[:, 0] ** COMPLETENESS, 2))


def _main_event(analysis: Analysis, reward: float) -> Cover:
    """It pays once to have a document's first sentence, if it is much like the others' openings."""
    sentence = ((analysis.depth == 0) & (analysis.likeness_to_openings >= TYPICAL_OPENING)).nonzero()[0]
    return Cover(Incidence(sentence, np.zeros_like(sentence), len(analysis.depth), 1), np.array([reward]))


def _themes(analysis: Analysis, reward: float) -> Cover:
    """A theme pays once, and the larger ones a little more."""
    theme, count = analysis.themes.theme[analysis.collection.sentences.document], analysis.themes.count
    sentence = np.flatnonzero(theme >= 0)
    held = Incidence.of(sentence, theme[sentence], len(theme), count)
    return Cover(held, reward * (1 + 1 / np.arange(1, count + 1)) / 2)

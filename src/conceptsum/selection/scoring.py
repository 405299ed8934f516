"""From the noise filter's chances and the signals to the objective that the default method maximises."""

import numpy as np

from conceptsum.analysis import Analysis
from conceptsum.arrays import Floats
from conceptsum.incidence import Incidence
from conceptsum.methods.base import Job
from conceptsum.modelfile import Model
from conceptsum.selection.objective import Cover, Objective
from conceptsum.signals.base import Evidence
from conceptsum.text.units import Kind

KIND_WEIGHTS = np.array([0.15, 1.0, 0.1])


def unit_weights(analysis: Analysis, chances: Floats) -> Floats:
    return chances * KIND_WEIGHTS[analysis.units.kind]


def build_objective(job: Job, model: Model, evidence: dict[str, Evidence], chances: Floats) -> Objective:
    units, count = job.analysis.units, len(job.budget.costs)
    cover = Cover(Incidence.of(units.sentence, units.unit, count, len(units)), chances * KIND_WEIGHTS[units.kind])
    return Objective({"coverage": cover}, {})

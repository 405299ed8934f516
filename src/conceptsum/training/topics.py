"""Training the background of `topics`, for which a corpus needs no references."""

from collections.abc import Sequence

from conceptsum.corpus import Cluster
from conceptsum.knowledge import Knowledge
from conceptsum.methods.lda import fit_background
from conceptsum.modelfile import Model
from conceptsum.progress import Progress, silent
from conceptsum.text.language import get_language


def train(
    corpora: Sequence[Sequence[Cluster]], knowledge: Knowledge, seed: int = 0, progress: Progress = silent
) -> Model:
    texts = [text for corpus in corpora for cluster in corpus for text in cluster.texts]
    return fit_background(texts, get_language(knowledge.language), seed, progress)

"""Learning the models that the methods use. `train` retrains any of them on a corpus."""

from collections.abc import Iterable
from importlib import import_module
from os import PathLike
from pathlib import Path

from conceptsum.corpus import Cluster, read_corpus
from conceptsum.errors import InputError, OptionError, OutputError
from conceptsum.files import PathName
from conceptsum.methods import check_seed
from conceptsum.modelfile import Model, save_model
from conceptsum.progress import Progress, silent
from conceptsum.store import KnowledgeBase
from conceptsum.text.language import get_language

# Each learned method's module, and the function in it that takes corpora, knowledge, a seed and progress.
TRAINERS = {
    "default": "default:train",
    "topics": "topics:train",
    "csrsum": "attention:train_csrsum",
    "qsrsum": "attention:train_qsrsum",
    "rasr": "rasr:train",
}


def train(
    corpora: PathName | Iterable[PathName],
    output: PathName | None = None,
    *,
    method: str = "default",
    seed: int = 0,
    language: str = "en",
    kb: PathName | KnowledgeBase | None = None,
    progress: Progress = silent,
) -> Model:
    """Train a method on corpus files, and write the model to `output` if that is given.

    Either the result or the file can be given to `summarize` as `model`.
    """
    if method not in TRAINERS:
        raise OptionError(f"{method!r} is not a method that learns; choose from {', '.join(TRAINERS)}")
    check_seed(seed)
    get_language(language)
    paths = [Path(corpora)] if isinstance(corpora, str | PathLike) else list(map(Path, corpora))
    if not paths:
        raise InputError("name at least one corpus to train on")
    if output is not None:
        _check_output(Path(output), paths)
    module, function = TRAINERS[method].split(":")
    trainer = getattr(import_module(f"{__name__}.{module}"), function)
    knowledge = KnowledgeBase(kb).knowledge(language)
    clusters = [read_training_corpus(path, method != "topics", progress) for path in paths]
    model: Model = trainer(clusters, knowledge, seed, progress)
    if output is not None:
        save_model(Path(output), method, model)
    return model


def _check_output(output: Path, corpora: list[Path]) -> None:
    """Say now, and not after the training, that the model has nowhere to go."""
    if not output.parent.is_dir():
        raise OutputError(f"cannot write {output}: there is no folder {output.parent}")
    if output.exists() and not output.is_file():
        raise OutputError(f"cannot write {output}: it is not a regular file")
    if output.exists() and any(path.exists() and path.samefile(output) for path in corpora):
        raise OutputError(f"{output} is one of the corpora; choose another file for the model")


def read_training_corpus(
    path: Path, need_references: bool = True, progress: Progress = silent
) -> list[Cluster]:
    """A corpus, less the clusters whose reference copies a document, and so teaches nothing."""
    clusters = []
    for done, cluster in enumerate(read_corpus(path, need_references=need_references)):
        progress(f"reading {path.name}", done, None)
        if not need_references or set(map(str.strip, cluster.references)).isdisjoint(
            map(str.strip, cluster.texts)
        ):
            clusters.append(cluster)
    if not clusters:
        raise InputError(f"{path}: every cluster has a reference that is a copy of one of its documents")
    return clusters

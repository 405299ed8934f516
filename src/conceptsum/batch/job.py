"""What a batch's workers are sent, and the rows that they make."""

import json
import mmap
from collections.abc import Iterable
from dataclasses import dataclass, fields, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from xxhash import xxh3_64, xxh3_64_hexdigest

from conceptsum import __version__
from conceptsum.api import Summarizer
from conceptsum.batch.output import Line, encode_row, row_key
from conceptsum.corpus import Cluster, parse_record, record_id, to_cluster
from conceptsum.errors import ConceptsumError, InputError, OptionError
from conceptsum.files import DATA
from conceptsum.knowledge import Knowledge, Layer
from conceptsum.parallel import WorkerError
from conceptsum.render.json import sentence_record
from conceptsum.summary import Summary

TOP_CONCEPTS = 10
_FILE_OPTIONS = ("vectors", "background")


@dataclass(frozen=True)
class Job:
    """Everything that decides a batch's output, fixed when the batch starts.

    A layer of knowledge travels whole to a cluster. A local worker gets its path instead.
    """

    name: str
    release: str
    options: dict[str, Any]
    layers: list[Layer | Path]

    @classmethod
    def of(cls, summarizer: Summarizer, *, remote: bool) -> "Job":
        """The job of summarizing as `summarizer` would now."""
        options = {option.name: getattr(summarizer, option.name) for option in fields(summarizer)}
        if options["online"]:
            raise OptionError("a batch never goes online; fill the store first with `conceptsum kb warm`")
        if remote and any(options[name] is not None for name in _FILE_OPTIONS):
            raise OptionError("--vectors and --background name local files; use them without --scheduler")
        del options["kb"]
        layers, release = summarizer.knowledge.layers, _release()
        content = [release, [xxh3_64_hexdigest(layer.content) for layer in layers], _describe(options)]
        sent = [layer if remote else _by_path(layer) for layer in layers]
        return cls(xxh3_64_hexdigest(json.dumps(content).encode())[:8], release, options, sent)

    def __call__(self, lines: list[Line]) -> list[tuple[bytes, bool]]:
        """Each line's row of output, and whether it reports an error."""
        summarizer = self._summarizer
        answers = [(row_key(self.name, line), _answer(summarizer, line)) for line in lines]
        return [(encode_row(key, answer), "error" in answer) for key, answer in answers]

    @cached_property
    def _summarizer(self) -> Summarizer:
        if _release() != self.release:
            raise WorkerError(f"a worker has another release of conceptsum ({__version__}); install this one")
        layers = [layer if isinstance(layer, Layer) else Layer.open(layer) for layer in self.layers]
        return Summarizer(kb=Knowledge(layers, self.options["language"]), **self.options)


def _answer(summarizer: Summarizer, line: Line) -> dict[str, Any]:
    number, text = line
    name = None
    try:
        record = parse_record(text)
        name = record_id(record, number)
        cluster = to_cluster(record, number)
        answer = _fields(_adapted(summarizer, cluster).summarize(cluster.documents))
    except (InputError, OptionError) as error:
        answer = {"error": str(error)}
    # These faults are the machine's, so they stop the run, and a later one tries the record again.
    except MemoryError as error:
        raise WorkerError(f"out of memory at line {number}; try fewer --workers") from error
    except (ConceptsumError, OSError, ImportError):
        raise
    except Exception as error:
        answer = {"error": f"conceptsum failed on this record: {type(error).__name__}: {error}"}
    return {"id": name, "line": number, **answer}


def _adapted(summarizer: Summarizer, cluster: Cluster) -> Summarizer:
    """A cluster's own budget and query hold wherever the caller gave none."""
    words = summarizer.words
    if summarizer.sentences is None and summarizer.ratio is None:
        words = words or cluster.budget_words
    return replace(
        summarizer, words=words, query=cluster.query if summarizer.query is None else summarizer.query
    )


def _fields(summary: Summary) -> dict[str, Any]:
    concepts = summary.concepts[:TOP_CONCEPTS]
    return {
        "text": summary.text,
        "sentences": [sentence_record(sentence) for sentence in summary.sentences],
        "concepts": [{"title": each.title, "url": each.url, "weight": each.weight} for each in concepts],
        "notices": summary.notices,
    }


def _by_path(layer: Layer) -> Layer | Path:
    """An index file's name changes with its content, so a path opens this same layer or nothing."""
    return layer.path.resolve() if isinstance(layer.content.obj, mmap.mmap) else layer


def _release() -> str:
    """Names the code and the shipped models."""
    return f"{__version__} {_digest_files([DATA])}"


def _describe(options: dict[str, Any]) -> dict[str, str]:
    """The options, with a digest in place of each file, since a file may move or change."""
    described = {name: repr(value) for name, value in options.items() if name != "model"}
    for name in _FILE_OPTIONS:
        if options[name] is not None:
            path = Path(options[name])
            described[name] = _digest_files([path, *sorted(path.parent.glob(f"{path.name}.*.npy"))])
    for name, array in sorted((options["model"] or {}).items()):
        described[f"model {name}"] = xxh3_64_hexdigest(array.tobytes())
    return described


def _digest_files(paths: Iterable[Path]) -> str:
    digest = xxh3_64()
    for path in paths:
        for member in filter(Path.is_file, [path, *sorted(path.rglob("*"))]):
            with member.open("rb") as file:
                while block := file.read(1 << 20):
                    digest.update(block)
    return digest.hexdigest()

"""An evaluation as a table, as JSON, and as the summaries that it scored."""

import json
from collections.abc import Iterator
from itertools import groupby
from typing import Any

from conceptsum.evaluation.comparison import Evaluation, Result
from conceptsum.evaluation.rouge import METRICS
from conceptsum.render.explanation import counted
from conceptsum.render.safe import printable, printable_json


def _figures(result: Result) -> list[str]:
    rouge = result.rouge
    scores = [f"{rouge[metric][measure]:.2f}" for measure in ("recall", "f1") for metric in METRICS]
    difference = "{:+.2f} [{:+.2f}, {:+.2f}]".format(*result.difference) if result.difference else ""
    return [*scores, f"{result.seconds * 1000:.0f}", difference]


def as_text(evaluation: Evaluation) -> str:
    """One table, with a block of rows for each corpus."""
    results = evaluation.results
    width = max(len("method"), *(len(result.method) for result in results))

    def row(label: str, cells: list[str]) -> str:
        *scores, time, difference = cells
        columns = " ".join(f"{score:>6}" for score in scores)
        return f"{printable(label):{width}} {columns} {time:>5}  {difference}".rstrip()

    baseline = f"R-2 against {printable(results[0].method)}" if results[-1].difference else ""
    lines = [row("method", [*(f"{m}-{metric}" for m in "RF" for metric in METRICS), "ms", baseline])]
    for corpus, group in groupby(results, lambda result: result.corpus):
        block = list(group)
        size, words = counted(len(block[0].attempts), "cluster"), block[0].words
        lines += ["", f"{printable(corpus)}, {size}" + (f", {counted(words, 'word')}" if words else "")]
        lines += [row(result.method, _figures(result)) for result in block]
    legend = "R: ROUGE recall. F: ROUGE F1. ms: median CPU time for a cluster."
    return "\n".join([*lines, "", legend + ("\nBrackets hold the paired 95% interval." if baseline else "")])


def as_json(evaluation: Evaluation) -> str:
    """One object, with the field names of the Python objects."""
    results = [_record(result) for result in evaluation.results]
    return json.dumps({"results": results, "notices": evaluation.notices}, indent=2)


def _record(result: Result) -> dict[str, Any]:
    return {
        "corpus": result.corpus,
        "method": result.method,
        "clusters": len(result.attempts),
        "words": result.words,
        "rouge": result.rouge,
        "seconds": result.seconds,
        "difference": result.difference and result.difference._asdict(),
        "failures": [{"id": attempt.id, "error": attempt.error} for attempt in result.failures],
    }


def summary_lines(evaluation: Evaluation) -> Iterator[str]:
    """A line of JSON for each summary, for another scorer to read."""
    for result in evaluation.results:
        for attempt in result.attempts:
            names = {"system": result.method, "corpus": result.corpus, "id": attempt.id}
            yield printable_json({**names, "summary": attempt.summary})

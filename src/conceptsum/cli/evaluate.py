"""`conceptsum evaluate`."""

import os
from pathlib import Path
from typing import Any

import click

from conceptsum.cli import options, screen
from conceptsum.cli.borrowed import FILE_OPTIONS, METHOD_OPTIONS, borrow, from_summarize

_FORMATS = ("text", "json")


def _variants(
    context: click.Context, _: click.Parameter, labels: tuple[str, ...]
) -> dict[str, dict[str, Any]]:
    """Read each NAME[:OPTION[=VALUE],...] as options of a `Summarizer`."""
    known = {option.opts[0].lstrip("-"): option for option in borrow(*METHOD_OPTIONS, "query", "kb")}
    variants: dict[str, dict[str, Any]] = {}
    for label in labels:
        name, _colon, own = label.partition(":")
        variants[label] = {"method": name}
        for key, equals, value in (setting.partition("=") for setting in own.split(",") if setting):
            if key not in known:
                raise click.BadParameter(f"{key!r} is not one of {', '.join(known)}")
            option = known[key]
            if not equals and not getattr(option, "is_flag", False):
                raise click.BadParameter(f"write {key}=VALUE")
            variants[label][str(option.name)] = option.type_cast_value(context, value if equals else True)
    return variants


def _corpora(_: click.Context, __: click.Parameter, names: tuple[str, ...]) -> dict[str, int | None]:
    """Read each PATH[:WORDS]."""
    corpora: dict[str, int | None] = {}
    for name in names:
        path, _colon, words = name.rpartition(":")
        has_budget = path and words.isdecimal() and not os.path.exists(name)  # noqa: PTH110 - never raises
        path = path if has_budget else name
        if path in corpora:
            raise click.BadParameter(f"{path} is named twice")
        corpora[path] = int(words) if has_budget else None
    return corpora


@click.command("evaluate")
@click.argument("corpora", metavar="CORPUS...", nargs=-1, required=True, callback=_corpora)
@click.option(
    "--method",
    "methods",
    multiple=True,
    default=["default"],
    callback=_variants,
    metavar="NAME",
    help="A method, or all. Repeat it to compare others with the first. "
    "Options for one method alone follow a colon: default:trim, mreg:filter=words,clusters=5.",
)
@click.option(
    "--words", type=int, metavar="N", help="Use and score N words. Default: the cluster's own budget."
)
@click.option("--limit", type=int, metavar="N", help="Take only the first N clusters of each corpus.")
@click.option("--metadata", is_flag=True, help="Let the methods see titles and dates.")
@click.option(
    "--format",
    "output_format",
    type=click.Choice(_FORMATS, case_sensitive=False),
    help="Default: text, or json if the name given to -o ends so.",
)
@options.output
@click.option(
    "--summaries",
    type=click.Path(path_type=Path, dir_okay=False),
    help='Also save each summary here, as one {"system", "id", "summary"} a line.',
)
@click.option("--workers", type=int, metavar="N", help="Use N processes. Default: one a core.")
@from_summarize(*METHOD_OPTIONS)
@options.language
@options.kb
def command(
    corpora: dict[str, int | None],
    methods: dict[str, dict[str, Any]],
    output_format: str | None,
    output: Path | None,
    summaries: Path | None,
    **settings: Any,
) -> None:
    """Score methods against reference summaries, with ROUGE.

    Each CORPUS is a JSON Lines file, which may be gzipped, with one
    {"id": ..., "documents": [TEXT, ...], "references": [TEXT, ...]} a line.
    CORPUS:N gives one corpus a budget of N words.

    \b
    Examples:
      conceptsum evaluate news.jsonl.gz --method lead --method default
      conceptsum evaluate news.jsonl.gz reviews.jsonl:30 --method all --limit 20
      conceptsum evaluate news.jsonl.gz --method default --method default:model=mine.npz
    """
    from conceptsum.evaluation import report
    from conceptsum.evaluation.comparison import evaluate
    from conceptsum.parallel import allow_forking

    if output and summaries and output.resolve() == summaries.resolve():
        raise click.UsageError("-o and --summaries name the same file")
    named = [each.get(name) for each in (settings, *methods.values()) for name in FILE_OPTIONS]
    for path in filter(None, (output, summaries)):
        screen.protect(path, [*corpora, *filter(None, named)])
        if not path.parent.is_dir():  # said now, not after all the work
            raise click.UsageError(f"cannot write {path}: there is no folder {path.parent}")
    allow_forking()
    with screen.progress_bar() as progress:
        evaluation = evaluate(corpora, methods, progress=progress, **settings)
    for notice in evaluation.notices:
        screen.say(notice)
    if summaries:
        screen.emit("\n".join(report.summary_lines(evaluation)), summaries)
    as_json = screen.choose_format(output_format, output, _FORMATS) == "json"
    screen.emit(report.as_json(evaluation) if as_json else report.as_text(evaluation), output)

"""The default method, linking included, against its peers and its targets."""

import statistics
import subprocess
import sys
from collections.abc import Iterator
from itertools import product

from benchmarks.dump_import import compare_speed
from benchmarks.inputs import Inputs, word_count
from benchmarks.measure import ROOT, Clock, conceptsum, duration, print_table, verdict
from benchmarks.peers import LEXRANK, load_peers, sumy_command
from conceptsum import Summarizer

HEADER = ("Work", "conceptsum", "Beside", "Result", "Target", "Verdict")
# The summarizers take turns, so that a change in the machine's load falls on all alike.
TURNS = 4
Row = tuple[str, ...]


def _faster(work: str, ours: float, theirs: float, peer: str, target: float) -> Row:
    ratio = theirs / ours
    beside = f"{peer} {duration(theirs)}"
    return work, duration(ours), beside, f"{ratio:.1f}× as fast", f"{target:g}×", verdict(ratio >= target)


def _slower(work: str, ours: float, base: float, name: str, limit: float) -> Row:
    ratio = ours / base
    beside = f"{name} {duration(base)}"
    return (
        work,
        duration(ours),
        beside,
        f"{ratio:.2f}× the time",
        f"at most {limit:g}×",
        verdict(ratio <= limit),
    )


def _memory(megabytes: float, limit: int) -> Row:
    return (
        "… its peak memory",
        f"{megabytes:,.0f} MB",
        "",
        "",
        f"under {limit:,} MB",
        verdict(megabytes < limit),
    )


def warm(clock: Clock, inputs: Inputs) -> None:
    """In a warm process"""
    summarizers = {"conceptsum": Summarizer(words=100).summarize, **load_peers()}
    samples = inputs.clusters[:12], inputs.articles[:60]
    times = {name: [0.0, 0.0] for name in summarizers}
    for turn, size, name in product(range(TURNS), range(2), summarizers):
        warm_up, share = inputs.articles[100], samples[size][turn::TURNS]
        times[name][size] += clock.warm(summarizers[name], [warm_up, *share]) / TURNS
    cluster, article = (f"{statistics.mean(map(word_count, each)):,.0f} words" for each in samples)
    ours, lexrank = times["conceptsum"], times[LEXRANK]
    print_table(HEADER, [
        _faster(f"Ten articles, {cluster}", ours[0], lexrank[0], LEXRANK, 10),
        _faster(f"One article, {article}", ours[1], lexrank[1], LEXRANK, 2),
    ])  # fmt: skip
    print_table(
        ("Summarizer", "Ten articles", "One article"),
        ((name, *map(duration, seconds)) for name, seconds in times.items()),
    )


def command(clock: Clock, inputs: Inputs) -> None:
    """The whole command"""
    print_table(HEADER, _command_rows(clock, inputs))


def _command_rows(clock: Clock, inputs: Inputs) -> Iterator[Row]:
    summarize = conceptsum("summarize", inputs.folder("cluster", inputs.clusters[0]))
    ours = clock.run(summarize, repeats=5)
    sumy = clock.run(sumy_command(inputs.file("cluster.txt", *inputs.clusters[0])), repeats=3)
    yield _faster("Ten articles", ours.seconds, sumy.seconds, "`sumy lex-rank`", 1.3)
    yield _memory(ours.megabytes, 300)
    helping = clock.run(conceptsum("--help"), repeats=3).seconds
    numpy = clock.run([sys.executable, "-c", "import numpy"], repeats=3).seconds
    yield _slower("`--help`", helping, numpy, "`import numpy`", 1)


def install(clock: Clock, inputs: Inputs) -> None:
    """The first run after installing"""
    site, home = inputs.scratch / "site", inputs.scratch / "new-home"
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--no-deps"]
    subprocess.run([*pip, "--target", str(site), str(ROOT)], check=True)
    env = {"PYTHONPATH": str(site), **dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME"), str(home))}
    summarize = [site / "bin" / "conceptsum", "summarize", inputs.folder("cluster", inputs.clusters[0])]
    first, later = clock.run(summarize, env=env), clock.run(summarize, repeats=3, env=env)
    print_table(HEADER, [_slower("Ten articles", first.seconds, later.seconds, "later runs", 2)])


def growth(clock: Clock, inputs: Inputs) -> None:
    """Long input"""
    print_table(HEADER, _growth_rows(clock, inputs))


def _growth_rows(clock: Clock, inputs: Inputs) -> Iterator[Row]:
    path = inputs.file("50000.txt", *inputs.news(50_000))
    ours, sumy = clock.run(conceptsum("summarize", path), repeats=3), clock.run(sumy_command(path))
    yield _faster("50,000 words, the command", ours.seconds, sumy.seconds, "`sumy lex-rank`", 15)
    # In one process, because a command's start-up would flatter the smaller input's time a word.
    summarize = Summarizer().summarize
    summarize(inputs.clusters[0])
    for shape, shaped in (("articles", list), ("one file", "\n\n".join)):
        small, large = inputs.news(100_000), inputs.news(1_000_000)
        times = [clock.call(summarize, shaped(texts)) for texts in (small, small, large, small, small)]
        scaled = times.pop(2) * word_count(small) / word_count(large)
        base = statistics.median(times)
        yield _slower(f"Each 100,000 of a million words, as {shape}", scaled, base, "100,000 alone", 1.3)
    whole = clock.run(conceptsum("summarize", inputs.file("million.txt", *large)))
    yield "A million words, the command", duration(whole.seconds), "", "", "", ""
    yield _memory(whole.megabytes, 1500)


def store(clock: Clock, inputs: Inputs) -> None:
    """A store of five million concepts"""
    path = inputs.large_store()
    small, large = (clock.warm(Summarizer(kb=kb).summarize, inputs.clusters) for kb in (None, path))
    summarize = conceptsum("summarize", inputs.folder("cluster", inputs.clusters[0]))
    pack, both = (clock.run([*summarize, *options], repeats=5).seconds for options in ([], ["--kb", path]))
    print_table(HEADER, [
        _slower("Ten articles, warm", large, small, "starter pack", 1.5),
        _slower("Ten articles, the command", both, pack, "starter pack", 1.5),
    ])  # fmt: skip


def batch(clock: Clock, inputs: Inputs) -> None:
    """Batches"""
    wall = Clock(cpu=False)  # what a second core saves shows only on the wall clock
    count = 600
    options = ["-o", inputs.scratch / "summaries.jsonl", "--overwrite", "--workers"]
    one, two = (wall.run(conceptsum("batch", inputs.batch(count), *options, n)) for n in (1, 2))
    short = wall.run(conceptsum("batch", inputs.batch(count // 10), *options, 1))
    ratio, beside = one.megabytes / short.megabytes, f"{count // 10} clusters {short.megabytes:.0f} MB"
    print_table(HEADER, [
        _faster(f"{count} ten-article clusters, two workers", two.seconds, one.seconds, "one worker", 1.7),
        ("… peak memory, one worker", f"{one.megabytes:.0f} MB", beside,
         f"{ratio:.2f}× the memory", "at most 1.2×", verdict(ratio <= 1.2)),
        ("… clusters a second, one worker", f"{count / one.seconds:.0f}", "", "", "", ""),
    ])  # fmt: skip


def dump(clock: Clock, inputs: Inputs) -> None:
    """Importing a dump"""
    compare_speed(inputs.scratch)

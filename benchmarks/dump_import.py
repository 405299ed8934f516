"""Time `kb import` beside gensim's segment_wiki, and measure its memory on a larger dump.

python -m benchmarks.dump_import [--copies 10]
"""

import argparse
import os
import re
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil

from benchmarks.measure import Clock, Command, conceptsum, duration, print_table, verdict
from conceptsum import KnowledgeBase
from conceptsum.store.dump import read_chunks

_TITLE = re.compile(rb'<title>|<redirect title="|\[\[(?![^\[\]|]*:)')


def slice_parts() -> list[Path]:
    """The files of the Wikipedia slice."""
    parts = sorted(Path(os.environ.get("CONCEPTSUM_SHARED", ""), "data/wikipedia/dump").glob("part*.bz2"))
    if not parts:
        raise SystemExit("set CONCEPTSUM_SHARED to the folder that holds data/wikipedia/dump")
    return parts


def compare_speed(scratch: Path) -> None:
    """Both read part 2 of the slice with two workers."""
    clock, part = Clock(cpu=False), slice_parts()[1]
    ours = clock.run(conceptsum("kb", "import", part, "--workers", 2, "--kb", scratch / "part2.db"))
    segment_wiki = [sys.executable, "-m", "gensim.scripts.segment_wiki", "-i", "-w", 2, "-m", 0]
    peer = clock.run([*segment_wiki, "-f", part, "-o", scratch / "segments.json"])
    ratio = peer.seconds / ours.seconds
    row = (
        "Import part 2",
        duration(ours.seconds),
        duration(peer.seconds),
        f"{ratio:.1f}",
        verdict(ratio >= 2),
    )
    print_table(("Work", "kb import", "segment_wiki", "Times as fast", "Target: 2"), [row])


def write_copies(path: Path, copies: int) -> None:
    """The slice many times over. Each copy has its own titles and links, so no page replaces another."""
    with path.open("wb") as file:
        file.write(b'<mediawiki xml:lang="en">')
        for part in slice_parts():
            for chunk in read_chunks(part):
                marked = _TITLE.sub(b"\\g<0>\0", chunk.xml)
                file.writelines(
                    marked.replace(b"\0", b"C%d " % copy if copy else b"") for copy in range(copies)
                )
        file.write(b"</mediawiki>")


def watch(command: Command) -> tuple[float, float, float]:
    """A command's wall time, CPU time and peak megabytes, its workers included."""
    start, before, peak = time.perf_counter(), sum(os.times()[2:4]), 0
    process = psutil.Popen(list(map(str, command)), stdout=subprocess.DEVNULL)
    while process.poll() is None:
        with suppress(psutil.Error):
            peak = max(peak, sum(each.memory_info().rss for each in [process, *process.children(True)]))
        time.sleep(0.2)
    if process.returncode:
        raise SystemExit("the import failed")
    return time.perf_counter() - start, sum(os.times()[2:4]) - before, peak / 1e6


def measure_memory(scratch: Path, copies: int) -> None:
    """Import copies of the slice as one dump."""
    dump, store = scratch / "copies.xml", scratch / "copies.db"
    write_copies(dump, copies)
    wall, cpu, megabytes = watch(conceptsum("kb", "import", dump, "--kb", store))
    stats = KnowledgeBase(store).stats()
    row = (
        f"{copies} slices: {dump.stat().st_size / 1e9:.1f} GB of XML, {stats.layers[0].concepts:,} concepts",
        f"{duration(wall)} ({duration(cpu)} of CPU)",
        f"{stats.bytes / 1e9:.2f} GB",
        f"{megabytes:,.0f} MB",
        verdict(megabytes < 2000),
    )
    print_table(("Dump", "Time", "Store and index", "Peak memory, all processes", "Target: 2 GB"), [row])


def main() -> None:
    """Print the tables as Markdown."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--copies", type=int, help="measure memory instead, on this many copies of the slice")
    copies = parser.parse_args().copies
    with tempfile.TemporaryDirectory() as scratch:
        if copies:
            measure_memory(Path(scratch), copies)
        else:
            compare_speed(Path(scratch))


if __name__ == "__main__":
    main()

"""Time conceptsum beside sumy, summa and lede, and print the tables of docs/performance.md."""

import argparse
import os
import platform
import re
import sys
import tempfile
import time
import traceback
from contextlib import suppress
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path

import psutil

from benchmarks import peers, survey, targets
from benchmarks.inputs import Inputs
from benchmarks.measure import Clock

SECTIONS = {
    section.__name__: section
    for section in (
        targets.warm, targets.command, targets.install, targets.growth, targets.store, targets.batch,
        targets.dump, survey.shapes, survey.features, survey.readers,
        survey.methods, survey.corpora,
    )
}  # fmt: skip


def describe_machine(clock: Clock) -> str:
    """What the figures were measured on."""
    processor = platform.processor() or platform.machine()
    with suppress(OSError, IndexError):
        processor = re.findall(r"model name\s*: (.+)", Path("/proc/cpuinfo").read_text())[0]
    packages = ", ".join(f"{name} {version(name)}" for name in ("numpy", "sumy", "summa", "lede"))
    packages += ", and PyTorch" if find_spec("torch") else ", and no PyTorch"
    return (
        f"{'CPU' if clock.cpu else 'Wall'} time on {os.cpu_count()} cores of {processor}, with "
        f"{psutil.virtual_memory().total / 2**30:.0f} GB, {platform.system()}, "
        f"Python {platform.python_version()}, {packages}."
    )


def run_section(name: str, clock: Clock, inputs: Inputs) -> bool:
    """Print one section. If it fails, say why and let the others run."""
    start = time.perf_counter()
    print(f"## {SECTIONS[name].__doc__}\n", flush=True)
    try:
        SECTIONS[name](clock, inputs)
    except Exception:
        traceback.print_exc()
        return False
    print(f"[{name} took {time.perf_counter() - start:.0f} s]", file=sys.stderr)
    return True


def main() -> None:
    """Run the sections asked for, or all."""
    listing = "\n".join(f"  {name:10}{section.__doc__}" for name, section in SECTIONS.items())
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks",
        description=__doc__,
        epilog=f"sections:\n{listing}\n\nCONCEPTSUM_EVAL and CONCEPTSUM_SHARED name the folders of data.",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("sections", nargs="*", metavar="SECTION", help="default: all")
    parser.add_argument("--cpu", action="store_true", help="measure processor time, on a busy machine")
    options = parser.parse_args()
    if unknown := set(options.sections) - SECTIONS.keys():
        parser.error(f"there is no section {min(unknown)!r}; choose from {', '.join(SECTIONS)}")
    clock = Clock(options.cpu)
    peers.find_punkt()
    print(describe_machine(clock), end="\n\n")
    with tempfile.TemporaryDirectory() as scratch:
        # The user's own store must not take part.
        os.environ.pop("CONCEPTSUM_KB", None)
        os.environ["XDG_DATA_HOME"] = scratch
        inputs = Inputs(Path(scratch))
        failed = [name for name in options.sections or SECTIONS if not run_section(name, clock, inputs)]
    if failed:
        sys.exit(f"these sections did not finish: {', '.join(failed)}")


if __name__ == "__main__":
    main()

"""Helpers that any test may import."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
EXAMPLE = ROOT / "examples" / "eruption"


def require(condition, reason):
    """Skip a test that lacks something from outside. With REQUIRE_ALL set, as in CI, fail it."""
    if not condition:
        (pytest.fail if os.environ.get("REQUIRE_ALL") else pytest.skip)(reason)


def run(*arguments, stdin=None, env=None, cwd=None):
    """Run the real command in a process of its own."""
    return subprocess.run(
        [sys.executable, ROOT / "cli.py", *map(str, arguments)],
        input=stdin or "", capture_output=True, encoding="utf-8", env={**os.environ, **(env or {})}, cwd=cwd,
    )  # fmt: skip

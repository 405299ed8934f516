"""The docs' examples run, their links lead somewhere, and the manual names every command and option.

A page's `python` blocks, and the lines of its `console` blocks that call conceptsum, printf, echo or cat, run
in order in a folder that holds a copy of examples/. They share one namespace and one new store, and may
open no connection.
"""

import os
import re
import shlex
import shutil
import socket
import subprocess
import sys

import click
import pytest
from markdown_it import MarkdownIt

from commands import COMMANDS
from support import ROOT, require

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
COMMAND_LINE = re.compile(r"^\$ ((?:conceptsum|printf|echo|cat)\b(?:.*\\\n)*.*)", re.MULTILINE)

NO_NETWORK = """
import os, sys

def refuse(event, arguments):
    if event == "socket.getaddrinfo" or (event == "socket.connect" and isinstance(arguments[1], tuple)):
        print("an example tried the network; put it in an sh or text block", file=sys.stderr, flush=True)
        os._exit(1)  # an exception could be caught, and taken for a network that is down

sys.addaudithook(refuse)
"""
SHELL = """
def _shell(line):
    import subprocess
    result = subprocess.run(["bash", "-c", line], capture_output=True, encoding="utf-8", errors="replace")
    # The status of a pipeline is that of its last command, so read stderr as well.
    failed = any(sign in result.stderr for sign in ("conceptsum: error", "Traceback", "tried the network"))
    if result.returncode or failed:
        raise SystemExit(f"$ {line}\\n{result.stderr}")
"""


def examples(markdown):
    """A page's examples as Python statements."""
    for block in MarkdownIt().parse(markdown):
        if block.type == "fence" and block.info.strip() == "python":
            yield block.content
        elif block.type == "fence" and block.info.strip() == "console":
            for line in COMMAND_LINE.findall(block.content):
                yield f"_shell({line!r})\n"


def run_examples(markdown, folder):
    require(shutil.which("bash"), "needs bash")
    tools, home = folder / "tools", folder / "home"
    shutil.copytree(ROOT / "examples", home / "examples")
    tools.mkdir()
    (tools / "sitecustomize.py").write_text(NO_NETWORK)
    launch = shlex.join([sys.executable, str(ROOT / "cli.py")])
    (tools / "conceptsum").write_text(f'#!/bin/sh\nexec {launch} "$@"\n')
    (tools / "conceptsum").chmod(0o755)
    (tools / "page.py").write_text("\n".join([SHELL, *examples(markdown)]), encoding="utf-8")
    settings = {"HOME": str(home), "XDG_DATA_HOME": str(folder / "data")}
    for name in ("PATH", "PYTHONPATH"):
        settings[name] = os.pathsep.join(filter(None, [str(tools), os.environ.get(name)]))
    return subprocess.run(
        [sys.executable, tools / "page.py"], cwd=home, env=os.environ | settings,
        stdin=subprocess.DEVNULL, capture_output=True, encoding="utf-8",
    )  # fmt: skip


def read(page):
    return page.read_text(encoding="utf-8")


@pytest.mark.parametrize("page", [page for page in PAGES if any(examples(read(page)))], ids=lambda p: p.name)
def test_the_examples_run(page, tmp_path):
    result = run_examples(read(page), tmp_path)
    assert result.returncode == 0, result.stderr


@pytest.mark.parametrize(
    ("markdown", "cause"),
    [
        ("```console\n$ conceptsum summarize \\\n  --colour | cat\n```", "--colour"),
        ("```python\nwords = 0\n```\n\n```python\n1 / words\n```", "ZeroDivisionError"),
        ("```python\nimport socket\nsocket.create_connection(ADDRESS)\n```", "tried the network"),
    ],
    ids=["command", "python", "network"],
)
def test_a_broken_example_is_caught(markdown, cause, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as server:
        result = run_examples(markdown.replace("ADDRESS", repr(server.getsockname())), tmp_path)
    assert result.returncode != 0
    assert cause in result.stderr


def test_links_between_pages_lead_somewhere():
    targets = [
        (page, token.attrs.get("href") or token.attrs["src"])
        for page in PAGES
        for block in MarkdownIt().enable("table").parse(read(page))
        for token in block.children or []
        if token.type in ("link_open", "image")
    ]
    local = [(page, target) for page, target in targets if ":" not in target]
    assert local
    assert [(page.name, to) for page, to in local if not (page.parent / to.partition("#")[0]).exists()] == []


@pytest.mark.parametrize("name", COMMANDS)
def test_the_manual_has_each_command_with_exactly_its_options(name):
    sections = re.split(r"^#+ `?(.*?)`?\n", read(ROOT / "docs" / "commands.md"), flags=re.MULTILINE)
    manual = dict(zip(sections[1::2], sections[2::2], strict=True))
    assert name in manual
    first_cells = re.findall(r"^\| (`-.*?) \| ", manual[name], re.MULTILINE)
    documented = set(re.findall(r"--[a-z-]+", " ".join(first_cells)))
    options = [p for p in COMMANDS[name].params if isinstance(p, click.Option) and not p.hidden]
    flags = {flag for option in options for flag in option.opts if flag.startswith("--")}
    shared = set(re.findall(r"^\| `(--[a-z-]+)", manual["Shared options"], re.MULTILINE))
    mentioned = shared & set(re.findall(r"`(--[a-z-]+)`", manual[name].partition("Shared options:")[2]))
    assert documented | mentioned == flags

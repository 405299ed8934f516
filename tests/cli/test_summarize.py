"""`conceptsum summarize`, run as a user runs it."""

import json
import re
import shutil

import pytest

import conceptsum
from commands import COMMANDS
from conceptsum.methods import METHODS
from support import EXAMPLE, run


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(EXAMPLE, tmp_path / "news")


def test_the_command_prints_what_the_library_renders():
    summary = conceptsum.summarize(EXAMPLE, words=60)
    assert run("summarize", EXAMPLE, "--words", 60).stdout == summary.text + "\n"
    for format in ("text", "json", "markdown", "html"):
        result = run("summarize", EXAMPLE, "--words", 60, "--explain", "--format", format)
        assert (result.stdout, result.stderr) == (summary.render(format, explain=True), "")


def test_options_reach_the_summarizer():
    question = "Why is ash dangerous?"
    result = run("summarize", EXAMPLE, "--sentences", 2, "--query", question, "--format", "json")
    summary = json.loads(result.stdout)
    assert (len(summary["sentences"]), summary["query"]) == (2, question)
    assert question in [sentence["question"] for sentence in summary["sentences"]]


def test_stdin_is_summarized_and_cited():
    result = run("summarize", "--format", "markdown", stdin="The ferry left at noon.")
    assert result.stdout == "The ferry left at noon. [1]\n\n## Sources\n\n1. stdin\n"


def test_a_reader_s_notice_goes_to_stderr_and_into_the_summary(folder):
    (folder / "broken.pdf").write_bytes(b"%PDF-1.4 and no more")
    result = run("summarize", folder, "--format", "json")
    (notice,) = json.loads(result.stdout)["notices"]
    assert "broken.pdf" in notice
    assert (result.returncode, result.stderr) == (0, f"conceptsum: {notice}\n")


@pytest.mark.parametrize(
    ("name", "options", "start"), [("a.HTML", [], "<!doctype html>"), ("a.html", ["--format", "json"], "{")]
)
def test_the_output_s_name_implies_a_format_unless_one_is_given(tmp_path, name, options, start):
    assert run("summarize", EXAMPLE, "-o", tmp_path / name, *options).stdout == ""
    assert (tmp_path / name).read_text(encoding="utf-8").startswith(start)


@pytest.mark.parametrize("how", ["file", "in a folder", "by a link", "background", "model"])
def test_the_output_never_overwrites_an_input(folder, tmp_path, how):
    victim = min(folder.iterdir())
    before = victim.read_bytes()
    (tmp_path / "link.txt").symlink_to(victim)
    arguments = {
        "file": [victim, "-o", victim],
        "in a folder": [folder, "-o", victim],
        "by a link": [folder, "-o", tmp_path / "link.txt"],
        "background": [EXAMPLE, "--method", "topics", "--background", folder, "-o", victim],
        "model": [EXAMPLE, "--model", victim, "-o", victim],
    }
    result = run("summarize", *arguments[how])
    assert result.returncode == 1
    assert "is one of the inputs" in result.stderr
    assert victim.read_bytes() == before


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["missing.txt"], "missing.txt"),
        ([EXAMPLE, "--words", 0], "words"),
        ([EXAMPLE, "--words", 50, "--sentences", 2], "sentences"),
        ([EXAMPLE, "--method", "magic"], "magic"),
        ([EXAMPLE, "--format", "pdf"], "pdf"),
        ([EXAMPLE, "-o", "nowhere/summary.txt"], "nowhere"),
        ([EXAMPLE, "-o", "summary.docx"], "the formats are"),
        (["http://localhost/news"], "save the page"),
    ],
)
def test_a_failure_is_one_line_that_names_the_cause(arguments, cause, tmp_path):
    result = run("summarize", *arguments, cwd=tmp_path)
    assert (result.returncode != 0, result.stdout) == (True, "")
    assert re.fullmatch(f"conceptsum: error: .*{cause}.*\n", result.stderr)


def test_help_names_every_method():
    (option,) = [option for option in COMMANDS["conceptsum summarize"].params if option.name == "method"]
    assert set(METHODS) <= set(re.findall(r"\w+", option.help))


def test_a_page_written_into_the_folder_is_not_summarized_next_time(folder):
    assert run("summarize", folder, "-o", folder / "summary.html").returncode == 0
    result = run("summarize", folder, "--format", "json")
    assert "summary.html is a summary that conceptsum wrote" in result.stderr
    assert len(json.loads(result.stdout)["documents"]) == len(list(EXAMPLE.iterdir()))


def test_the_language_may_be_written_in_capitals():
    assert run("summarize", "--language", "DE", stdin="Die Bahn fährt.").stdout == "Die Bahn fährt.\n"

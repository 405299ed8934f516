"""Ways in which similar tools have failed their users. Each test is one kind of failure."""

import json
import random
import subprocess
import sys
import textwrap
import tracemalloc
from importlib.util import find_spec
from pathlib import Path
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

import article
import conceptsum
from conceptsum.cli import command
from conceptsum.errors import BudgetError, ConceptsumError, InputError, StoreError
from conceptsum.methods import METHODS
from support import EXAMPLE, require, run

SHORT = "The ferry left at noon. It carried forty cars. Nobody on board was seasick."


def through_the_command(documents, **options):
    """The command's JSON as objects, so that one test reads the same for both interfaces."""
    is_path = isinstance(documents, Path)
    arguments = ["summarize", str(documents) if is_path else "-", "--format", "json"]
    arguments += [f"--{name}={value}" for name, value in options.items()]
    result = CliRunner().invoke(command, arguments, None if is_path else documents, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout, object_hook=lambda fields: SimpleNamespace(**fields))


@pytest.fixture(params=["api", "command"])
def summarize(request):
    return conceptsum.summarize if request.param == "api" else through_the_command


@pytest.fixture(params=METHODS)
def by_each_method(request, summarize):
    if request.param in ("csrsum", "qsrsum"):
        require(find_spec("torch"), "the neural extra is not installed")
    options = {"method": request.param} | ({"query": "ferry tram"} if request.param == "qsrsum" else {})
    return lambda documents, **budget: summarize(documents, **options, **budget)


def texts(sentences):
    return [sentence.text for sentence in sentences]


def test_a_folder_gives_one_summary_whose_sentences_name_their_files(summarize):
    summary = summarize(EXAMPLE)
    assert [document.source for document in summary.documents] == sorted(map(str, EXAMPLE.iterdir()))
    assert len({sentence.document for sentence in summary.sentences}) > 1
    for sentence in summary.sentences:
        document = summary.documents[sentence.document]
        assert sentence.source == document.source
        assert document.text[sentence.start : sentence.end].split() == sentence.text.split()


def test_a_sentence_never_runs_from_one_document_into_the_next(summarize, tmp_path):
    halves = ["the ferry left without", "the cars that were waiting"]
    for number, half in enumerate(halves):
        (tmp_path / f"{number}.txt").write_text(half)
    assert texts(summarize(tmp_path).candidates) == halves


def test_a_limit_is_never_exceeded(by_each_method):
    for words in (15, 60):
        assert 0 < len(by_each_method(article.TEXT, words=words).text.split()) <= words
    assert 0 < len(by_each_method(article.TEXT, ratio=0.25).text.split()) <= len(article.TEXT.split()) / 4


def test_every_sentence_keeps_its_score(summarize):
    summary = summarize("\n\n".join(article.PARAGRAPHS), sentences=2)
    assert " ".join(texts(summary.candidates)) == " ".join(article.PARAGRAPHS)
    assert len({sentence.score for sentence in summary.candidates}) > len(summary.candidates) / 2


@pytest.mark.parametrize(
    "text",
    [
        article.TEXT,
        f"{SHORT} {SHORT} {SHORT}",
        "The ferry left at noon. The ferry left at noon today. The ferry had left at noon. The ferry left.",
        "He left. But she stayed. They never met. It ended there.",
    ],
    ids=["article", "repeats", "near repeats", "pronouns"],
)
def test_three_sentences_are_three(by_each_method, text):
    chosen = texts(by_each_method(text, sentences=3).sentences)
    assert len(chosen) == len(set(chosen)) == 3


@pytest.mark.parametrize("text", [SHORT, "Ferry", "It is what it is.", "12 345."])
def test_text_that_fits_comes_back_whole(by_each_method, text):
    assert by_each_method(text).text == text
    assert by_each_method(text, sentences=10).text == text


def test_a_small_ratio_never_rounds_down_to_nothing(by_each_method):
    assert len(by_each_method(SHORT, ratio=0.01).sentences) == 1


def test_long_sentences_give_a_summary_or_the_budget_that_would(by_each_method):
    clause = "and then the tram went on past the old market and up the long hill " * 6
    text = " ".join(
        f"On {day} the driver set out {clause}to the end." for day in ("Monday", "Friday", "Sunday")
    )
    with pytest.raises(BudgetError, match="smallest budget that works is 99 words"):
        by_each_method(text, words=50)
    assert len(by_each_method(text, words=99).sentences) == 1


def test_short_sentences_are_not_all_filtered_out(by_each_method):
    summary = by_each_method("Trams run. Bells ring. Doors shut. Rain falls. Go. Stop. Wait.", words=6)
    assert 4 <= len(summary.text.split()) <= 6


@pytest.mark.parametrize("pair", [("Tram", "bell"), ("It", "is")])
def test_more_sentences_than_distinct_words(by_each_method, pair):
    text = " ".join(f"{pair[0]}{f' {pair[1]}' * count}." for count in range(12))
    assert len(by_each_method(text, sentences=5).sentences) == 5


@pytest.mark.parametrize(
    ("text", "cause"),
    [("... !!! ?", "only punctuation"), (" \n", "empty"), ("渡轮中午离港。船上有四十辆汽车。", "Chinese")],
)
def test_unusable_text_is_refused_by_name(by_each_method, text, cause):
    with pytest.raises(InputError, match=cause):
        by_each_method(text)


@pytest.mark.parametrize(("width", "line_end"), [(72, "\n"), (40, "\r\n"), (100, "\r")])
def test_wrapped_lines_give_the_same_summary(by_each_method, width, line_end):
    wrapped = "\n\n".join(textwrap.fill(block, width, break_on_hyphens=False) for block in article.BLOCKS)
    expected = by_each_method(article.TEXT, words=60).text
    assert by_each_method(wrapped.replace("\n", line_end), words=60).text == expected


def test_every_format_gives_the_same_summary(summarize, tmp_path):
    paths = article.write_all(tmp_path)
    for words in (30, 60, 100):
        assert len({summarize(path, words=words).text for path in paths.values()}) == 1


def test_abbreviations_and_closing_quotes_do_not_split(summarize):
    sentences = [
        "Dr. Alves moved to the U.S. in 1990 to study trams.",
        "She liked hilly cities, e.g. San Francisco and Seattle.",
        'She said, "No bus can climb like a tram."',
        "The U.S. Senate heard her evidence at 9 a.m. on Jan. 5.",
        "“Was it worth it?”",
        "Nobody answered.",
    ]
    assert texts(summarize(" ".join(sentences)).candidates) == sentences
    german = ["Die Bahn fährt ca. 40 Minuten bis zum Hafen.", "Sie ist z. B. im Sommer sehr voll."]
    assert texts(summarize(" ".join(german), language="de").candidates) == german


def test_a_central_sentence_can_win_from_the_last_place(summarize):
    central = "The harbour strike over pay closed the port of Leith and stopped all ferry traffic."
    text = (
        "Gulls circled lazily on a mild grey morning. A kiosk sold tea and buns. "
        "The harbour strike began when talks over pay failed. Cranes stood idle in the port of Leith. "
        "Ferry traffic was stopped by the strike. The union says that the port stays closed until pay rises. "
        f"{central}"
    )
    assert summarize(text, sentences=1).text == central


def test_results_are_identical_across_runs_and_hash_seeds():
    outputs = [run("summarize", EXAMPLE, "--format", "json", env={"PYTHONHASHSEED": seed}) for seed in "12"]
    assert outputs[0].stdout == outputs[1].stdout != ""


def test_every_method_is_identical_across_hash_seeds(monkeypatch):
    methods = [name for name in METHODS if find_spec("torch") or name not in ("csrsum", "qsrsum")]
    program = (
        "import conceptsum, pathlib, sys\n"
        "for name in sys.argv[2:]:\n"
        "    query = 'flights' if name == 'qsrsum' else None\n"
        "    summary = conceptsum.summarize(pathlib.Path(sys.argv[1]), method=name, query=query)\n"
        "    print(name, [(sentence.chosen, sentence.score) for sentence in summary.candidates])"
    )
    outputs = []
    for seed in "12":
        monkeypatch.setenv("PYTHONHASHSEED", seed)
        outputs.append(subprocess.check_output([sys.executable, "-c", program, EXAMPLE, *methods], text=True))
    assert outputs[0] == outputs[1] and outputs[0].count("\n") == len(methods)


def book(characters):
    words, draw = article.TEXT.lower().replace(".", "").split(), random.Random(1)
    sentences = (" ".join(draw.choices(words, k=18)).capitalize() for _ in range(characters // 90))
    return ". ".join(sentences)[:characters]


def test_a_long_book_works(summarize):
    assert 80 <= len(summarize(book(1_500_000)).text.split()) <= 100


def test_memory_grows_in_step_with_the_text():
    conceptsum.summarize(article.TEXT)
    peaks = []
    for text in (book(100_000), book(400_000)):
        tracemalloc.start()
        conceptsum.summarize(text)
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[1] < 6 * peaks[0]


def test_the_first_use_needs_no_download_and_writes_nothing(tmp_path):
    home = dict.fromkeys(["HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME"], str(tmp_path))
    result = run("summarize", EXAMPLE, "--explain", env=home, cwd=tmp_path)
    assert (result.returncode, result.stderr) == (0, "")
    assert "wikipedia.org" in result.stdout and not list(tmp_path.iterdir())


def test_a_missing_store_is_named_and_the_starter_pack_serves(summarize, tmp_path):
    summary = summarize(article.TEXT, kb=tmp_path / "absent.sqlite")
    assert summary.text and str(tmp_path / "absent.sqlite") in " ".join(summary.notices)


def test_a_damaged_store_is_named_with_a_remedy(summarize, tmp_path):
    path = tmp_path / "store.sqlite"
    path.write_bytes(b"SQLite format 3\0" + bytes(range(256)) * 20)
    with pytest.raises(StoreError, match=r"store\.sqlite.*(--kb|move|restore|delete)"):
        summarize(article.TEXT, kb=path)


def test_a_common_word_is_not_linked_to_a_name(summarize):
    summary = summarize("There is a way to reach Lisbon by tram. Way too many people know that way now.")
    linked = {m.text.lower() for concept in summary.concepts if concept.url for m in concept.mentions}
    assert "lisbon" in linked and "way" not in linked


@pytest.mark.parametrize(
    ("arguments", "stdin"), [(["absent.txt"], None), (["-"], "?!"), (["--words", "2"], SHORT), ([""], None)]
)
def test_a_failure_is_one_line_and_a_non_zero_exit(arguments, stdin, tmp_path):
    result = run("summarize", *arguments, stdin=stdin, cwd=tmp_path)
    assert result.returncode != 0 and result.stdout == ""
    assert result.stderr.startswith("conceptsum: error: ") and result.stderr.count("\n") == 1


def test_the_output_never_replaces_a_file_that_was_read(tmp_path):
    (tmp_path / "ferry.txt").write_text(SHORT)
    arguments = ["summarize", str(tmp_path), "-o", str(tmp_path / "ferry.txt"), "--sentences", "1"]
    assert isinstance(CliRunner().invoke(command, arguments).exception, ConceptsumError)
    assert (tmp_path / "ferry.txt").read_text() == SHORT

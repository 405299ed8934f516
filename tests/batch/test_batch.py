import gzip
import json
import os
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager
from dataclasses import replace
from itertools import cycle, islice

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from clusters import dask_cluster, wait_until
from conceptsum import KnowledgeBase, Summarizer
from conceptsum.batch import run as batch_run
from conceptsum.batch import summarize_file, summarize_rows
from conceptsum.batch.job import Job
from conceptsum.batch.output import open_output
from conceptsum.errors import InputError, OptionError, OutputError
from conceptsum.files import DATA, shipped
from conceptsum.parallel import WorkerError
from support import EXAMPLE, ROOT, require, run

TEXTS = [path.read_text(encoding="utf-8") for path in sorted(EXAMPLE.iterdir())]
MANY = 140


def lines(count):
    records = (
        {
            "id": f"c{n}",
            "documents": list(islice(cycle(TEXTS), n % 4, n % 4 + 2)),
            "budget_words": 40 + n % 50,
        }
        for n in range(count)
    )
    return [json.dumps(record) for record in records]


def save(path, lines):
    path.write_text("\n".join(lines) + "\n")
    return path


def rows_of(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def finished(folder, lines, summarizer=None):
    source, output = save(folder / "in.jsonl", lines), folder / "clean.jsonl"
    assert summarize_file(source, output, summarizer, workers=1).errors == lines.count("{oops")
    return source, output.read_bytes()


@pytest.fixture(scope="module")
def few(tmp_path_factory):
    """A small input, and the output of one clean run."""
    return finished(tmp_path_factory.mktemp("few"), [*lines(2), "{oops", lines(3)[2]])


@pytest.fixture(scope="module")
def many(tmp_path_factory):
    return finished(tmp_path_factory.mktemp("many"), ["{oops", *lines(MANY - 1)])


@pytest.fixture
def output(tmp_path):
    return tmp_path / "out.jsonl"


@contextmanager
def under_way(source, output, *options):
    """The command in a process group of its own, once it has written more rows."""
    before = output.stat().st_size if output.exists() else 0
    command = [sys.executable, ROOT / "cli.py", "batch", source, "-o", output, *options]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, start_new_session=True) as process:
        try:
            wait_until(
                lambda: process.poll() is not None or (output.exists() and output.stat().st_size > before)
            )
            assert process.poll() is None, process.stderr.read()
            yield process
        finally:
            process.kill()


def test_a_row_is_the_summary_that_the_api_gives(few):
    row = next(summarize_rows(few[0], workers=1))
    summary = Summarizer(words=40).summarize(TEXTS[:2])
    assert (row["id"], row["line"], row["text"]) == ("c0", 1, summary.text)
    assert [(s["document"], s["start"], s["parts"]) for s in row["sentences"]] == [
        (s.document, s.start, s.parts) for s in summary.sentences
    ]
    assert row["concepts"][0]["title"] == summary.concepts[0].title
    assert row == json.loads(few[1].splitlines()[0])


def test_a_records_budget_and_query_hold_unless_options_are_given(tmp_path):
    record = {"documents": TEXTS, "budget_words": 45, "query": "hotels and trains"}
    source = save(tmp_path / "in.jsonl", [json.dumps(record)])
    for options, meaning in [
        ({}, {"words": 45, "query": "hotels and trains"}),
        ({"sentences": 1, "query": "glacier"}, {"sentences": 1, "query": "glacier"}),
    ]:
        (row,) = summarize_rows(source, Summarizer(**options))
        assert row["text"] == Summarizer(**meaning).summarize(TEXTS).text


def test_bad_records_get_error_rows_and_the_rest_go_on(tmp_path, output):
    bad = ["{oops", '{"id": "a"}', '{"id": "b", "documents": [" "]}', lines(1)[0].replace(": 40}", ": 1}")]
    result = run("batch", save(tmp_path / "in.jsonl", [*bad, "", *lines(1)]), "-o", output)
    rows = rows_of(output)
    assert result.returncode == 0
    assert "4 error rows; the first is for line 1: not JSON" in result.stderr
    assert [(row["id"], row["line"]) for row in rows] == [(None, 1), ("a", 2), ("b", 3), ("c0", 4), ("c0", 6)]
    assert ["error" in row for row in rows] == [True] * 4 + [False]
    assert "no sentence fits" in rows[3]["error"]
    assert sorted(path.name for path in tmp_path.iterdir()) == ["in.jsonl", "out.jsonl"]


def test_a_file_with_no_usable_line_is_a_failure(tmp_path, output):
    result = run("batch", save(tmp_path / "in.json", ["[", "]"]), "-o", output)
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    assert "one object a line" in result.stderr


def test_a_fault_of_the_machine_is_not_written_as_the_records(few, output, monkeypatch):
    def exhausted(*_):
        raise MemoryError

    monkeypatch.setattr(Summarizer, "summarize", exhausted)
    with pytest.raises(WorkerError, match="memory"):
        summarize_file(few[0], output, workers=1)
    assert not output.read_bytes()


@settings(max_examples=15)
@given(st.floats(0, 1), st.sampled_from([b"", b"\0" * 9]))
def test_a_run_cut_at_any_byte_resumes_to_the_same_file(few, output, share, padding):
    source, clean = few
    part = clean[: int(share * len(clean))]
    output.write_bytes(part + padding)
    report = summarize_file(source, output, workers=1)
    assert output.read_bytes() == clean
    assert (report.rows, report.errors, report.resumed) == (4, 1, part.count(b"\n"))


def test_killed_then_interrupted_then_finished(many, output):
    source, clean = many
    with under_way(source, output, "--workers", "2") as process:
        process.kill()
        process.communicate(timeout=60)
    if os.name == "posix":
        with under_way(source, output, "--workers", "2") as process:
            os.killpg(process.pid, signal.SIGINT)
            assert process.communicate(timeout=60)[1].strip() == "conceptsum: interrupted"
    kept = output.read_bytes().count(b"\n")
    assert 0 < kept < MANY
    assert f"{kept} of them from an earlier run" in run("batch", source, "-o", output, "--workers", 2).stderr
    assert output.read_bytes() == clean


def test_an_input_that_grew_or_was_gzipped_goes_on(few, tmp_path, output):
    output.write_bytes(few[1])
    (tmp_path / "more.gz").write_bytes(gzip.compress(few[0].read_bytes() + lines(1)[0].encode()))
    report = summarize_file(tmp_path / "more.gz", output)
    assert (report.rows, report.resumed) == (5, 4)


def test_a_truncated_input_keeps_every_row_before_the_break(many, tmp_path, output):
    packed = gzip.compress("\n".join(many[0].read_text().splitlines()[:40]).encode())
    (tmp_path / "cut.gz").write_bytes(packed[:-30])
    with pytest.raises(InputError, match="cut short"):
        summarize_file(tmp_path / "cut.gz", output, workers=2)
    assert len(rows_of(output)) > 30
    assert many[1].startswith(output.read_bytes())


def glossary_store(folder):
    (folder / "terms.csv").write_text("title,aliases,definition\nHouse Term,ash,What the team calls ash.\n")
    KnowledgeBase(folder / "kb.db").import_files([folder / "terms.csv"])
    return folder / "kb.db"


def test_another_jobs_output_is_left_alone(few, tmp_path, output):
    source, clean = few
    own = source.read_text().splitlines()
    output.write_bytes(clean[:-5])
    for other, summarizer, cause in [
        (source, Summarizer(words=60), "other options"),
        (source, Summarizer(kb=glossary_store(tmp_path)), "other options, model, store"),
        (save(tmp_path / "edited", [own[0], own[3], *own[2:]]), None, "differed at line 2"),
        (save(tmp_path / "shorter", own[:1]), None, "was longer"),
    ]:
        with pytest.raises(OutputError, match=cause):
            summarize_file(other, output, summarizer, workers=1)
        assert output.read_bytes() == clean[:-5]
    assert summarize_file(tmp_path / "shorter", output, overwrite=True).rows == len(rows_of(output)) == 1


@pytest.mark.parametrize(
    "content", [b"my notes", b"my notes\n", b'{"key": "value"}', b'{"key": "a"}\n', b"\n"]
)
def test_somebody_elses_file_is_left_alone(few, output, content):
    output.write_bytes(content)
    with pytest.raises(OutputError, match="--overwrite"):
        summarize_file(few[0], output)
    assert output.read_bytes() == content


def test_a_run_that_cannot_start_destroys_nothing(few, tmp_path, output):
    shutil.copy(few[0], output)
    with pytest.raises(OutputError, match="is the input"):
        summarize_file(output, output, overwrite=True)
    with pytest.raises(InputError, match="cannot read"):
        summarize_file(tmp_path / "absent", output, overwrite=True)
    with pytest.raises(OptionError, match="never goes online"):
        summarize_file(few[0], output, Summarizer(online=True), overwrite=True)
    with open_output(output), pytest.raises(OutputError, match="another batch"):
        summarize_file(few[0], output, overwrite=True)
    assert output.read_bytes() == few[0].read_bytes()


def test_a_worker_with_another_release_refuses_the_job():
    with pytest.raises(WorkerError, match="another release"):
        replace(Job.of(Summarizer(), remote=True), release="0.0.1")([(1, lines(1)[0])])


def test_the_input_is_read_only_as_rows_are_taken(many, monkeypatch):
    taken = []
    real = batch_run.read_lines
    monkeypatch.setattr(
        batch_run, "read_lines", lambda path: (taken.append(1) or line for line in real(path))
    )
    next(summarize_rows(many[0], workers=1))
    assert len(taken) <= batch_run.CHUNK_LINES


def test_a_full_disk_is_named_and_the_run_resumes(few, output):
    require(os.name == "posix", "needs a limit on file size")
    import resource

    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (len(few[1]) // 2,) * 2)

    command = [sys.executable, "-B", ROOT / "cli.py", "batch", few[0], "-o", output]
    result = subprocess.run(command, capture_output=True, text=True, preexec_fn=limit)
    assert result.stderr == f"conceptsum: error: cannot write {output}: File too large\n"
    summarize_file(few[0], output)
    assert output.read_bytes() == few[1]


def test_a_cluster_with_no_shared_disk_survives_the_loss_of_a_worker(tmp_path, output):
    private = tmp_path / "private"
    private.mkdir()
    store, model = glossary_store(private), shutil.copy(DATA / "default.npz", private)
    source, clean = finished(private, lines(MANY), Summarizer(kb=store, model=model))
    assert b"House Term" in clean
    with dask_cluster(tmp_path / "dask") as cluster:
        workers = cluster.add_workers(2, hidden=[private, shipped("kb")])
        with under_way(
            source, output, "--kb", store, "--model", model, "--scheduler", cluster.address
        ) as process:
            workers[0].kill()
            assert output.read_bytes().count(b"\n") < MANY
            assert process.communicate(timeout=300)[1].endswith(f"{output} holds {MANY} rows\n")
    assert output.read_bytes() == clean

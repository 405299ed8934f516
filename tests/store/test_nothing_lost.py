import os
import resource
import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from conceptsum import KnowledgeBase
from conceptsum.errors import InputError, StoreError
from conceptsum.files import shipped
from conceptsum.store import dump, schema, write
from conceptsum.store.file import REVISIONS
from conceptsum.store.page import Page, Site
from dumps import ISLAND, contents, hamlets, write_dump
from support import ROOT, require, run

CHUNK_BYTES = 20_000
KILLED_IMPORT = f"""
import os, signal, sys
from conceptsum import KnowledgeBase
from conceptsum.store import dump, write

store, path, moment = sys.argv[1:]
dump.CHUNK_BYTES = {CHUNK_BYTES}

def die():
    os.kill(os.getpid(), signal.SIGKILL)

def progress(stage, done, total):
    if stage == moment and (stage != "Reading" or done > total / 2):
        die()

if hasattr(write, moment):  # inside a transaction, with its changes made
    change = getattr(write, moment)
    setattr(write, moment, lambda *arguments: (change(*arguments), die()))
KnowledgeBase(store).import_files(path, workers=1, progress=progress)
"""


@pytest.fixture
def large(tmp_path, monkeypatch):
    monkeypatch.setattr(dump, "CHUNK_BYTES", CHUNK_BYTES)
    return write_dump(tmp_path / "large.xml", hamlets(400))


@pytest.fixture
def clean(island, large, tmp_path):
    """What the island's store holds after an undisturbed import of the large dump."""
    other = KnowledgeBase(shutil.copy(island.path, tmp_path / "clean.db"))
    other.import_files(large, workers=1)
    return contents(other)


def has_the_island(kb):
    return kb.show("Isle of Velmora").title == "Velmora" and kb.show("PH-2").title == "Project Heron"


def command(*arguments):
    return [sys.executable, ROOT / "cli.py", *arguments]


def one_line_error(done):
    assert done.returncode == 1 and done.stderr.count("\n") == 1, done.stderr
    return done.stderr


@pytest.mark.parametrize("moment", ["put_imported", "Reading", "Writing the index", "set_stamp"])
def test_a_killed_import(island, large, clean, moment):
    killed = subprocess.run([sys.executable, "-c", KILLED_IMPORT, island.path, large, moment])
    assert killed.returncode == -signal.SIGKILL
    assert has_the_island(island)
    assert island.stats().unfinished == ([] if moment == "put_imported" else [str(large)])
    island.import_files(large, workers=1)
    assert contents(island) == clean
    assert len([file for file in island.path.parent.glob("*.index/*") if file.suffix != ".lock"]) == 2


def test_a_stopped_import_goes_on_where_it_was(kb, large, monkeypatch):
    def interrupt(stage, done, total):
        if stage == "Reading" and done > total * 0.7:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        kb.import_files(large, workers=1, progress=interrupt)
    parsed, parse_page = [], dump.parse_page
    monkeypatch.setattr(dump, "parse_page", lambda *page: parsed.append(page) or parse_page(*page))
    assert kb.import_files(large, workers=1).concepts == 400
    assert 0 < len(parsed) < 200


def test_a_truncated_dump(island, large, clean):
    whole = large.read_bytes()
    large.write_bytes(whole[: len(whole) // 2])
    with pytest.raises(InputError, match=r"large\.xml is cut off"):
        island.import_files(large, workers=1)
    assert has_the_island(island)
    large.write_bytes(whole)
    island.import_files(large, workers=1)
    assert contents(island) == clean


def test_files_that_cannot_grow(island, large, clean):
    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (150_000, 150_000))

    arguments = command("kb", "import", large, "--kb", island.path)
    done = subprocess.run(arguments, preexec_fn=limit, capture_output=True, text=True)
    assert "free some space" in one_line_error(done)
    assert has_the_island(island)
    island.import_files(large, workers=1)
    assert contents(island) == clean


def test_a_full_disk(island, large, clean, tmp_path):
    """The store lies on a small file system of the test's own, which is filled to the last block."""
    unshare = ["unshare", "--map-root-user", "--mount"]
    if not shutil.which("unshare") or subprocess.run([*unshare, "true"], capture_output=True).returncode:
        pytest.skip("this system lets no test mount a file system")
    script = """
        mkdir disk && mount -t tmpfs -o size=400k tmpfs disk && cp -r store/* disk || exit 9
        "$@" import large.xml --kb disk/kb.db && exit 8
        cat /dev/zero > disk/filler 2> /dev/null
        "$@" show Velmora --kb disk/kb.db && rm -r store/* && cp -r disk/kb.db* store
    """
    arguments = [*unshare, "sh", "-c", script, "sh", *command("kb")]
    done = subprocess.run(arguments, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert "disk is full" in done.stderr and done.stderr.count("\n") == 1
    assert "Velmora is an island" in done.stdout
    island.import_files(large, workers=1)
    assert contents(island) == clean


def test_readers_go_on_during_an_import(island, large, tmp_path):
    (tmp_path / "news.txt").write_text("A storm closed Port Druin on Monday. Ferries to Velmora stayed in.")
    before, seen = island.knowledge(), set()

    def read(stage, done, total):
        assert island.knowledge() is before
        seen.add(stage)

    island.import_files(large, workers=1, progress=read)
    assert {"Reading", "Writing the index"} <= seen
    with island.writing() as connection:
        write.put_pages(connection, [Page("Velmora", paragraph="Not committed yet.")], Site())
        done = run("summarize", tmp_path / "news.txt", "--format", "json", "--kb", island.path)
    assert "Velmora is an island in the Quessel Sea" in done.stdout, done.stderr


def test_several_first_runs_at_once(tmp_path, large):
    (tmp_path / "terms.csv").write_text("title,aliases\nProject Heron,PH-2\n")
    files = [write_dump(tmp_path / "island.xml", ISLAND), large, tmp_path / "terms.csv"]
    environment = os.environ | {"XDG_DATA_HOME": str(tmp_path / "home")}
    runs = [subprocess.Popen(command("kb", "import", file), env=environment) for file in files]
    assert [each.wait() for each in runs] == [0, 0, 0]
    kb = KnowledgeBase(tmp_path / "home" / "conceptsum" / "en.db")
    assert has_the_island(kb) and kb.stats().layers[1].concepts == 405


def run_read_only(folder, *arguments):
    """Run the command with a folder made read-only. The superuser must give up writing anywhere."""
    prefix = []
    if os.geteuid() == 0:
        require(shutil.which("setpriv"), "setpriv is needed to test permissions as root")
        prefix = ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-all"]
    subprocess.run(["chmod", "-R", "a-w", folder], check=True)
    try:
        environment = os.environ | {"HOME": str(folder), "XDG_DATA_HOME": ""}
        return subprocess.run(
            [*prefix, *command(*arguments)], env=environment, capture_output=True, text=True
        )
    finally:
        subprocess.run(["chmod", "-R", "u+w", folder], check=True)


def files_in(folder):
    return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}


@pytest.mark.parametrize("with_indexes", [True, False])
def test_a_read_only_store(island, with_indexes):
    folder = island.path.parent
    if not with_indexes:
        shutil.rmtree(folder / "kb.db.index")
    before = files_in(folder)
    done = run_read_only(folder, "kb", "show", "Velmora", "--kb", island.path)
    assert "Velmora is an island" in done.stdout, done.stderr
    assert files_in(folder) == before


def test_a_read_only_home(tmp_path):
    (tmp_path / "terms.csv").write_text("title,aliases\nProject Heron,PH-2\n")
    assert "starter pack" in run_read_only(tmp_path, "kb", "show", "Paris").stdout
    error = one_line_error(run_read_only(tmp_path, "kb", "import", tmp_path / "terms.csv"))
    assert str(tmp_path) in error and "--kb" in error


def restore(revision, path):
    """A store as an earlier release left it."""
    path.parent.mkdir(exist_ok=True)
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(Path(__file__).with_name(f"schema_{revision}.sql").read_text())


@pytest.mark.parametrize("revision", REVISIONS)
def test_every_schema_opens_whole(kb, tmp_path, revision):
    restore(revision, kb.path)
    assert (
        kb.show("Isle of Velmora").description
        == "Velmora is an island in the Quessel Sea. Its port is Druin."
    )
    assert kb.stats().schema == REVISIONS[-1]
    fresh = KnowledgeBase(tmp_path / "fresh.db")
    fresh.import_files(write_dump(tmp_path / "island.xml", ISLAND))
    assert bytes(kb.knowledge().layers[-2].content) == bytes(fresh.knowledge().layers[-2].content)
    for store in (kb, fresh):
        with store.reading() as connection:
            assert compare_metadata(MigrationContext.configure(connection), schema.metadata) == []


def test_an_older_schema_is_read_even_if_read_only(kb):
    restore("0001", kb.path)
    done = run_read_only(kb.path.parent, "kb", "show", "Velmora", "--kb", kb.path)
    assert "Velmora is an island" in done.stdout, done.stderr


def test_the_known_revisions_are_the_shipped_ones():
    assert tuple(sorted(file.name[:4] for file in shipped("migrations").glob("versions/*.py"))) == REVISIONS


def assert_refused_untouched(kb, terms, cause):
    before = files_in(kb.path.parent)
    for use in (kb.knowledge, kb.stats, lambda: kb.show("Paris"), lambda: kb.import_files(terms)):
        with pytest.raises(StoreError, match=cause) as refusal:
            use()
        assert str(kb.path) in str(refusal.value)
    assert files_in(kb.path.parent) == before


def test_a_newer_store_is_refused_untouched(island, tmp_path):
    with closing(sqlite3.connect(island.path)) as connection, connection:
        connection.execute("UPDATE alembic_version SET version_num = '9000'")
    assert_refused_untouched(island, tmp_path / "terms.csv", "newer release; upgrade")


@pytest.mark.parametrize("journal", ["DELETE", "WAL"])
def test_another_programs_database_is_refused_untouched(kb, large, journal):
    kb.path.parent.mkdir()
    with closing(sqlite3.connect(kb.path)) as connection:
        connection.executescript(f"PRAGMA journal_mode = {journal}; CREATE TABLE pages (recipe)")
    assert_refused_untouched(kb, large, "another program's database")


@pytest.mark.parametrize(
    "damage",
    [
        lambda old: b"a shopping list",
        lambda old: old[: len(old) // 2],
        lambda old: old[:100] + bytes(len(old)),
    ],
    ids=["text", "cut short", "overwritten"],
)
def test_a_damaged_store_is_named_with_the_remedy(island, large, damage):
    island.path.write_bytes(damage(island.path.read_bytes()))
    assert_refused_untouched(island, large, "is damaged.*restore it from a backup")


def test_a_lost_or_damaged_index_is_derived_again(island, tmp_path):
    copy = KnowledgeBase(shutil.copytree(island.path.parent, tmp_path / "copy") / "kb.db")
    next(copy.path.parent.glob("*.index/dump.*.en")).write_bytes(b"scraps")
    next(copy.path.parent.glob("*.index/glossary.*.en")).unlink()
    assert contents(copy) == contents(island)


def test_an_empty_file_or_a_deleted_stores_log_is_a_fresh_start(island, tmp_path):
    with island.writing() as connection:
        write.remove(connection, ["Velmora"])
        held = sqlite3.connect(island.path)
        held.execute("SELECT * FROM settings").fetchall()
    shutil.copy(f"{island.path}-wal", tmp_path / "new.db-wal")
    held.close()
    (tmp_path / "new.db").touch()
    kb = KnowledgeBase(tmp_path / "new.db")
    assert kb.stats().schema is None
    kb.import_files([tmp_path / "island.xml", tmp_path / "terms.csv"])
    assert has_the_island(kb)

"""Edit, move and delete pages of a real MediaWiki, and then refresh."""

import shutil
import subprocess
import sys

import pytest
from sqlalchemy import update

from conceptsum.errors import NetworkError, OptionError
from conceptsum.store import KnowledgeBase, schema, write
from conceptsum.store.live import Estimate, transport
from support import ROOT, run
from wiki_pages import PAGES
from wikis import Reply, contents, write_dump

PLACES = ["Mount Orvane", "Tessaly Reach", "Port Ambrel", "Kelbrin Observatory", "Iceland"]
BUOYS = [f"Buoy {number}" for number in range(1, 61)]


@pytest.fixture
def filled(kb, wiki):
    kb.add(PLACES)
    wiki.requests.clear()
    return kb


def downloaded(wiki):
    asked = [request.parameters for request in wiki.requests]
    return [title for query in asked if "rvslots" in query for title in query["titles"].split("|")]


def title_of(kb, name):
    entry = kb.knowledge().entry(name)
    return entry and entry.title


def test_with_no_change_no_text_is_fetched_and_the_index_stays(filled, wiki):
    knowledge = filled.knowledge()
    assert str(filled.refresh()) == "8 unchanged (2 requests)"
    assert downloaded(wiki) == [] and filled.knowledge() is knowledge


def test_pages_that_were_indexed_in_parts_are_counted_together_again(filled, editor, monkeypatch):
    monkeypatch.setattr(write, "PART_SIZE", 2)
    editor.edit("Mount Orvane", "'''Mount Orvane''' is an extinct volcano.")
    filled.add("Mount Orvane")
    assert len(filled.knowledge().layers) == 3
    filled.refresh()
    assert len(filled.knowledge().layers) == 2
    assert title_of(filled, "The Listening House") is None


def test_an_edit_replaces_the_paragraph_and_the_anchors(filled, wiki, editor):
    editor.edit(
        "Kelbrin Observatory", "The '''Kelbrin Observatory''' now watches [[Port Ambrel|Netmenders]]."
    )
    editor.edit("Mount Orvane", "'''Mount Orvane''' is an extinct volcano.")
    assert title_of(filled, "The Listening House") == "Kelbrin Observatory"
    assert sorted(filled.refresh().updated) == downloaded(wiki) == ["Kelbrin Observatory", "Mount Orvane"]
    assert filled.knowledge().entry("Orvane").description == "Mount Orvane is an extinct volcano."
    assert title_of(filled, "Netmenders") == "Port Ambrel"
    assert title_of(filled, "The Listening House") is None


@pytest.mark.parametrize("redirect", [True, False])
def test_a_rename_is_followed_and_the_old_names_go_on_working(filled, editor, redirect):
    editor.move("Mount Orvane", "Orvane Caldera", redirect)
    editor.move("Iceland", "Republic of Ice", redirect)
    report = filled.refresh()
    assert report.renamed == {"Mount Orvane": "Orvane Caldera", "Iceland": "Republic of Ice"}
    after = contents(filled)
    assert not filled.refresh().renamed and contents(filled) == after
    assert title_of(filled, "Mount Orvane") == title_of(filled, "Old Smoulder") == "Orvane Caldera"
    assert title_of(filled, "Iceland") == "Republic of Ice"  # the starter pack's concept, too


def test_a_page_that_made_way_for_another_is_followed_by_its_id(filled, editor):
    editor.move("Port Ambrel", "Port Ambrel (town)", redirect=False)
    editor.edit("Port Ambrel", "* [[Port Ambrel (town)]]\n* [[Port Ambrel (song)]]\n__DISAMBIG__")
    assert filled.refresh().renamed == {"Port Ambrel": "Port Ambrel (town)"}
    assert contents(filled)["Port Ambrel"][0] == "disambiguation"
    assert "harbour town" in contents(filled)["Port Ambrel (town)"][1]


def test_deletions_are_noticed_and_so_is_a_return(filled, editor):
    for title in ("Iceland", "Port Ambrel", "Orvane Peak"):
        editor.delete(title)
    editor.move("Kelbrin Observatory", "User:Drafts/Kelbrin")
    gone = ["Ambrel Harbour", "Iceland", "Kelbrin Observatory", "Orvane Peak", "Port Ambrel"]
    assert sorted(filled.refresh().deleted) == gone
    assert all(title_of(filled, title) != title for title in gone)
    assert title_of(filled, "Orvane Peak") is None and title_of(filled, "Orvane") == "Mount Orvane"
    assert filled.refresh().deleted == []
    editor.edit("Port Ambrel", "'''Port Ambrel''' is a town that was built again.")
    assert filled.refresh().added == ["Port Ambrel"]
    assert title_of(filled, "Ambrel Harbour") == "Port Ambrel"


def test_a_redirect_may_be_turned_or_become_an_article(filled, editor):
    editor.edit("Orvane", "#REDIRECT [[Glimmer ash]]")
    editor.edit("Orvane Peak", "'''Orvane Peak''' is the summit of [[Mount Orvane]].")
    assert sorted(filled.refresh().added) == ["Glimmer ash", "Orvane Peak"]
    assert (title_of(filled, "Orvane"), title_of(filled, "Orvane Peak")) == ("Glimmer ash", "Orvane Peak")


def test_the_glossary_survives(filled, editor, tmp_path):
    (tmp_path / "terms.csv").write_text("title,aliases,definition\nPort Ambrel,,Our depot.\n")
    filled.import_files(tmp_path / "terms.csv")
    editor.delete("Port Ambrel")
    filled.refresh()
    assert filled.knowledge().entry("Port Ambrel").description == "Our depot."


def test_older_than_checks_only_the_stale(filled, wiki):
    assert filled.refresh(older_than=30).requests == 0
    with filled.writing() as connection:
        old = update(schema.pages).where(schema.pages.c.title == "Iceland")
        connection.execute(old.values(checked="2001-01-01T00:00:00Z"))
    filled.refresh(older_than=30)
    assert wiki.titles() == ["Iceland"]
    assert filled.refresh(older_than=30).requests == filled.refresh(older_than=float("inf")).requests == 0
    for days in (-1, float("nan")):
        with pytest.raises(OptionError):
            filled.refresh(older_than=days)


def test_the_estimate_comes_before_any_request(kb, wiki):
    kb.add(BUOYS)
    wiki.requests.clear()
    heard = []
    report = kb.refresh(announce=lambda estimate: heard.append((estimate, len(wiki.requests))))
    assert heard == [(Estimate(60, report.requests, report.requests * transport.INTERVAL), 0)]
    assert "140,001 requests and 13 hours" in str(Estimate(7_000_000, 140_001, 46_667))


def test_imported_pages_are_judged_by_title_text_and_log_never_by_their_ids(kb, wiki, editor, tmp_path):
    editor.move("Buoy 1", "Bell buoy", redirect=False)
    editor.delete("Buoy 2")
    imported = {title: PAGES[title] for title in ("Buoy 1", "Buoy 2", "Buoy 3", "Orvane", "Mount Orvane")}
    imported |= {"Iceland": "'''Iceland''' is an older text.", "Guessed": "'''Guessed''' was never there."}
    # These ids and revisions all exist on the wiki, and belong to other pages.
    kb.import_files(write_dump(tmp_path / "dump.xml", imported, f"{editor.root}/index.php/", first_id=2))
    report = kb.refresh()
    assert sorted(downloaded(wiki)) == ["Bell buoy", "Iceland"]
    assert (report.updated, report.renamed, report.deleted) == (
        ["Iceland"],
        {"Buoy 1": "Bell buoy"},
        ["Buoy 2"],
    )
    assert report.unchanged == 3
    assert list(report.missing) == ["Guessed"] and title_of(kb, "Guessed") == "Guessed"


def test_a_dump_may_be_refreshed_from_a_mirror(kb, wiki, editor, tmp_path):
    pages = {"Buoy 1": "'''Buoy 1''' is an older text."}
    kb.import_files(write_dump(tmp_path / "dump.xml", pages, "http://127.0.0.1:9/wiki/"))
    assert "mirror of 127.0.0.1:9" in kb.refresh().notices[0]
    assert kb.knowledge().entry("Buoy 1").url.startswith(editor.root)


def test_an_imported_revision_number_that_happens_to_match_proves_nothing(kb, wiki, editor, tmp_path):
    [page] = editor.ask(titles="Iceland", prop="info")["query"]["pages"].values()
    kb.import_files(write_dump(tmp_path / "dump.xml", {"Iceland": "'''Iceland''' is an older text."}))
    with kb.writing() as connection:
        connection.execute(update(schema.pages).values(page_id=page["pageid"], revision=page["lastrevid"]))
    assert kb.refresh().updated == ["Iceland"]


@pytest.mark.parametrize("step", range(1, 5))
def test_a_failure_at_any_request_deletes_nothing(filled, wiki, editor, step):
    editor.move("Iceland", "Republic of Ice", redirect=False)
    before = contents(filled)
    wiki.faults.extend([*[None] * step, Reply({"query": {"pages": {}}})])
    with pytest.raises(NetworkError):
        filled.refresh()
    assert contents(filled) == before


def test_a_killed_refresh_keeps_its_work_and_the_next_one_finishes(kb, wiki, editor, tmp_path):
    kb.add(BUOYS)
    for number in (1, 60):
        editor.edit(f"Buoy {number}", f"'''Buoy {number}''' has been painted green.")
    editor.move("Buoy 58", "Bell buoy")
    editor.delete("Buoy 59")
    before = contents(kb)
    clean = KnowledgeBase(shutil.copy(kb.file(), tmp_path / "clean.db"))
    clean.refresh()

    def kill(request):
        process.kill()
        return Reply(status=503)

    wiki.faults.extend([None, None, None, None, kill])  # in the second batch
    process = subprocess.Popen([sys.executable, ROOT / "cli.py", "kb", "refresh", "--kb", kb.file()])
    assert process.wait(60) != 0
    assert contents(kb) == before | {"Buoy 1": ("article", "Buoy 1 has been painted green.")}
    assert "painted" in kb.knowledge().entry("Buoy 1").description

    wiki.requests.clear()
    done = run("kb", "refresh", "--kb", kb.file())
    assert done.stdout.splitlines()[:2] == ["deleted Buoy 59", "renamed Buoy 58 to Bell buoy"]
    assert "Buoy 1" not in downloaded(wiki)
    assert contents(kb) == contents(clean)


def test_there_is_nothing_to_refresh_without_a_store(kb, wiki):
    assert "no store" in kb.refresh().notices[0]
    assert not wiki.requests and not kb.file().exists()

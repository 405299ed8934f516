import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from clusters import dask_cluster
from conceptsum import KnowledgeBase
from conceptsum.errors import InputError, OptionError, StoreError, UnknownConceptError
from conceptsum.evaluation.linking import read_annotated, score
from conceptsum.knowledge import Knowledge
from conceptsum.knowledge.phrase_writer import keyed
from conceptsum.parallel import ordered_map
from conceptsum.store import dump, write
from conceptsum.store.chances import hash_texts
from conceptsum.store.page import Page, Site
from conceptsum.store.rows import pack_text
from conceptsum.text.tokens import hash_words, words_of
from dumps import ISLAND, contents, hamlets, write_dump

WIKIPEDIA = Site("https://en.wikipedia.org/wiki/", "en")


def fetch(kb, *pages):
    with kb.writing() as connection:
        write.put_pages(connection, pages, WIKIPEDIA)


def chance(kb, phrase):
    return Knowledge(kb.knowledge().layers[:1]).senses(keyed([phrase])[0]).chance[0]


def test_a_concept_with_its_aliases_links_and_origin(island):
    concept = island.show("isle of velmora")
    assert (concept.title, concept.url) == ("Velmora", "https://en.wikipedia.org/wiki/Velmora")
    assert concept.description == "Velmora is an island in the Quessel Sea. Its port is Druin."
    assert concept.aliases == {"Velmora": 3, "the island": 1, "Isle of Velmora": 0}
    assert concept.links == ["Quessel Sea", "Port Druin", "Kelp farming"]
    assert (concept.source, concept.origin, concept.revision) == ("dump", "island.xml", 1001)
    assert concept.checked <= write.now()
    assert island.show("Quessel Sea").inlinks == 2


def test_a_disambiguation_page_offers_its_meanings_and_is_no_concept(island):
    concept = island.show("Druin")
    assert (concept.title, concept.others) == ("Port Druin", ["Druin (poet)"])


def test_redirects_that_chain_dangle_or_circle(kb, tmp_path):
    targets = {
        "Qzza": "Qzzb",
        "Qzzb": "Isle of Velmora",
        "Qzzc": "Qzzd",
        "Qzzd": "Qzzc",
        "Qzze": "Nowhere Q",
        "Qzzf": "Help:Q",
    }
    pages = ISLAND | {title: f"#REDIRECT [[{target}]]" for title, target in targets.items()} | {"Qzzg": ""}
    kb.import_files(write_dump(tmp_path / "d.xml", pages))
    assert kb.show("Qzza").title == "Velmora"
    assert kb.show("Qzzg").description is None
    for title in ("Qzzc", "Qzze", "Qzzf"):
        with pytest.raises(UnknownConceptError, match=title):
            kb.show(title)


def test_importing_twice_counts_nothing_twice(island, tmp_path):
    before = contents(island)
    again = write_dump(tmp_path / "again.xml.gz", ISLAND)
    island.import_files([tmp_path / "island.xml", again, again, tmp_path / "terms.csv"], workers=1)
    assert contents(island) == before
    assert len(list(island.file().parent.glob("*.index/dump.*.en"))) == 1


def test_shards_and_workers_change_nothing(kb, tmp_path, monkeypatch):
    pages = list(hamlets(200).items())
    kb.import_files(write_dump(tmp_path / "whole.xml", dict(pages)), workers=1)
    monkeypatch.setattr(dump, "CHUNK_BYTES", 10_000)
    shards = [
        write_dump(tmp_path / "a.bz2", dict(pages[120:])),
        write_dump(tmp_path / "b.gz", dict(pages[:120])),
    ]
    other = KnowledgeBase(tmp_path / "other.db")
    other.import_files(shards, workers=2)
    assert contents(other)[1] == contents(kb)[1]


@pytest.mark.parametrize(("workers", "started"), [(None, [16, 4]), (40, [40, 40])])
def test_many_cores_do_not_multiply_memory_unless_asked_to(kb, tmp_path, monkeypatch, workers, started):
    asked = []

    def in_this_process(task, items, workers, scheduler=None):
        asked.append(workers)
        return ordered_map(task, items, workers=1)

    monkeypatch.setattr("loky.cpu_count", lambda: 96)
    for module in ("importing", "page_index"):
        monkeypatch.setattr(f"conceptsum.store.{module}.ordered_map", in_this_process)
    kb.import_files(write_dump(tmp_path / "d.xml", ISLAND), workers=workers)
    assert asked == started


def test_parsing_on_a_cluster_that_cannot_see_the_files(kb, tmp_path, monkeypatch):
    monkeypatch.setattr(dump, "CHUNK_BYTES", 20_000)
    path = write_dump(tmp_path / "d.bz2", hamlets(200))
    kb.import_files(path, top=50, workers=1)
    other = KnowledgeBase(tmp_path / "other.db")
    with dask_cluster(tmp_path / "dask") as cluster:
        cluster.add_workers(2, hidden=[str(path), str(other.path)])
        other.import_files(path, top=50, scheduler=cluster.address)
    assert contents(other) == contents(kb)


def test_the_later_revision_stays_whichever_dump_comes_first(island, tmp_path):
    for year, text in ((2024, "Velmora is a rock, and no more."), (2010, "Velmora was not yet known then.")):
        island.import_files(
            write_dump(tmp_path / "d.xml", {"Velmora": text}, timestamp=f"{year}-01-01T00:00:00Z")
        )
        assert island.show("Velmora").description == "Velmora is a rock, and no more."
    assert island.show("Quessel Sea").inlinks == 1


def test_a_fetched_page_wins_until_a_dump_has_a_later_edit(island, tmp_path):
    fetch(island, Page("Velmora", paragraph="As fetched."))
    island.import_files(tmp_path / "island.xml")
    assert island.show("Velmora").description == "As fetched."
    later = write_dump(tmp_path / "d.xml", {"Velmora": "As dumped."}, timestamp="2999-01-01T00:00:00Z")
    island.import_files(later)
    assert island.show("Velmora").description == "As dumped."


def test_a_fetch_is_noticed_and_leaves_the_large_index_alone(island):
    before = island.knowledge()
    assert KnowledgeBase(island.path).knowledge() is before
    written = before.layers[1].path.stat().st_mtime_ns
    fetch(island, Page("Druin Harbour", paragraph="A port."), Page("Port Druin", redirect="Druin Harbour"))
    with island.writing() as connection:
        write.remove(connection, ["Quessel Sea"])
    assert island.show("Port Druin").title == "Druin Harbour"
    assert island.knowledge().entry("Quessel Sea") is None
    assert island.knowledge().layers[2].path.stat().st_mtime_ns == written
    assert before.entry("Port Druin").title == "Port Druin"


def test_top_keeps_the_most_linked_with_their_redirects(kb, tmp_path):
    imported = kb.import_files(write_dump(tmp_path / "d.xml", ISLAND), top=1)
    assert (imported.concepts, imported.redirects) == (1, 1)
    assert kb.show("Isle of Velmora").title == "Velmora"
    with pytest.raises(OptionError, match="--top"):
        kb.import_files(tmp_path / "d.xml", top=0)


def spray_pages():
    """Of 400 articles that hold "sea spray", 40 link it. All link "Velmora" once, and say it again."""
    return {
        f"Note {n}": f"On [[Velmora]] the {'Sea spray' if n % 10 else '[[sea spray]]'} is cold. "
        "Velmora has sea spray.<ref>Quessel</ref>{{box|Quessel}}" + ("[[Quessel]]" if n < 9 else "")
        for n in range(400)
    }


def test_link_probability_counts_articles_in_the_running_text(kb, tmp_path):
    unwikified = {f"Plain {n}": "There is sea spray on Velmora." for n in range(300)}
    kb.import_files(write_dump(tmp_path / "d.xml", spray_pages() | unwikified))
    found = [chance(kb, phrase) for phrase in ("sea spray", "Velmora", "Quessel")]
    assert found == pytest.approx([0.1, 1, 0.9], rel=0.05)


def test_link_probability_from_a_sample(kb, tmp_path, monkeypatch):
    monkeypatch.setattr(write, "SAMPLE_SIZE", 100)
    monkeypatch.setattr(dump, "CHUNK_BYTES", 10_000)
    kb.import_files(write_dump(tmp_path / "d.xml", spray_pages()), workers=1)
    assert len(contents(kb)[0][1]) == 100
    assert chance(kb, "sea spray") == pytest.approx(0.1, rel=0.15)


@given(st.lists(st.text(st.sampled_from("aZé9_ .’—\u0301\u00a0ЖΣ\n"), max_size=20), min_size=1, max_size=4))
def test_sampled_text_is_cut_as_documents_are(texts):
    words = hash_texts([("Title", pack_text(text)) for text in texts])
    assert words.sizes.tolist() == [len(words_of(text)) for text in texts]
    assert np.array_equal(words.hashes, hash_words(words_of(" ".join(texts))))


@pytest.mark.parametrize("other", [{"language": "de"}, {"host": "wiki.example"}])
def test_editions_are_never_mixed(island, tmp_path, other):
    before, foreign = contents(island), write_dump(tmp_path / "d.xml", {"Insel": "Land im Meer."}, **other)
    with pytest.raises(StoreError, match="cannot mix"):
        island.import_files(foreign)
    assert contents(island) == before
    with pytest.raises(StoreError, match="cannot mix"):
        KnowledgeBase(tmp_path / "new.db").import_files([tmp_path / "island.xml", foreign])
    assert not (tmp_path / "new.db").exists()


def test_a_store_in_another_language_is_left_out_with_a_notice(island):
    assert island.knowledge("de").layers == ()
    assert "--language is de" in island.notices("de")[0]
    assert island.notices("en") == []


def test_each_language_has_its_own_default_store(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    german = write_dump(tmp_path / "d.xml", {"Velmora": "Velmora ist eine Insel."}, language="de")
    assert KnowledgeBase().import_files(german).path == tmp_path / "conceptsum" / "de.db"
    assert KnowledgeBase().show("Velmora", language="de").url == "https://de.wikipedia.org/wiki/Velmora"
    assert len(KnowledgeBase().knowledge("de").layers) == 1
    assert KnowledgeBase().knowledge("en").entry("Velmora") is None
    monkeypatch.setenv("CONCEPTSUM_KB", str(tmp_path / "conceptsum" / "de.db"))
    assert KnowledgeBase().show("Velmora").description == "Velmora ist eine Insel."


@pytest.mark.parametrize(
    ("name", "cause"), [("gone.xml", "No such file"), (".", "folder"), ("a.xml", "neither")]
)
def test_a_bad_file_is_found_before_the_store_is_made(kb, tmp_path, name, cause):
    (tmp_path / "a.xml").write_text("<html></html>")
    with pytest.raises(InputError, match=cause):
        kb.import_files([write_dump(tmp_path / "d.xml", ISLAND), tmp_path / name])
    assert not kb.path.parent.exists()


def test_reading_makes_nothing_and_imports_no_database_library(island, tmp_path):
    script = (
        "import sys, conceptsum\n"
        "print([len(conceptsum.KnowledgeBase(path).knowledge('en').layers) for path in sys.argv[1:]])\n"
        "print('sqlalchemy' in sys.modules)"
    )
    before = set(tmp_path.rglob("*"))
    output = subprocess.check_output([sys.executable, "-c", script, island.path, tmp_path / "new" / "kb.db"])
    assert output.split(b"\n")[:2] == [b"[3, 1]", b"False"]
    assert set(tmp_path.rglob("*")) == before


def test_importing_pages_that_the_pack_counted_does_not_hurt_linking(shared, kb):
    folder = shared / "data" / "wikipedia"
    documents = read_annotated(folder, "msnbc-updated")
    before = score(documents, kb.knowledge(), folder)
    kb.import_files(folder.glob("dump/part1*"))
    after = score(documents, kb.knowledge(), folder)
    # One link is worth 0.002.
    assert after.f1 > before.f1 - 0.005 and after.precision > before.precision - 0.01

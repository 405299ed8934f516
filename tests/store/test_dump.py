import bz2
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from conceptsum import KnowledgeBase
from conceptsum.errors import InputError
from conceptsum.store import dump
from dumps import ISLAND, export, hamlets, write_dump

XML = export(ISLAND)


def read(tmp_path, content):
    (tmp_path / "shard-p1p9").write_bytes(content)
    return list(dump.read_pages(tmp_path / "shard-p1p9"))


def test_a_page_record(tmp_path):
    page, *_ = pages = read(tmp_path, export({**ISLAND, "Talk:Velmora": "Is it an island?"}))
    assert [page.title for page in pages] == list(ISLAND)
    assert (page.page_id, page.revision, page.comment) == (1, 1001, "an edit")
    assert page.paragraph == "Velmora is an island in the Quessel Sea. Its port is Druin."
    assert page.links[1] == ("Port Druin", "Druin")
    assert (pages[5].redirect, pages[6].disambiguation) == ("Velmora", True)


@pytest.mark.parametrize(
    "content",
    [
        bz2.compress(XML),
        bz2.compress(XML[:700]) + bz2.compress(XML[700:]),
        XML.decode().encode("utf-16"),
        b'\xef\xbb\xbf<?xml version="1.0"?>\r\n' + XML.replace(b"\n", b"\r\n"),
        re.sub(rb"<ns>\d</ns>", b"", XML),
    ],
    ids=["bz2", "multistream", "utf-16", "windows", "old schema"],
)
def test_every_packaging_gives_the_same_pages(tmp_path, content):
    assert read(tmp_path, content) == read(tmp_path, XML)


@given(st.integers(3, 3000))
def test_chunk_size_changes_nothing(tmp_path, size):
    whole = read(tmp_path, XML)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(dump, "CHUNK_BYTES", size)
        assert read(tmp_path, XML) == whole


def test_the_last_revision_of_a_history_counts(tmp_path):
    older = b"<revision><id>5</id><text>An early draft of it.</text></revision><revision>"
    assert read(tmp_path, XML.replace(b"<revision>", older)) == read(tmp_path, XML)


@pytest.mark.parametrize("name", ["d.xml", "d.bz2", "d.gz"])
@pytest.mark.parametrize("share", [0.002, 0.5, 0.999])
def test_a_cut_off_dump_is_named(tmp_path, capfd, name, share):
    path = write_dump(tmp_path / name, hamlets(100))
    path.write_bytes(path.read_bytes()[: int(path.stat().st_size * share)])
    with pytest.raises(InputError, match=f"{name} is cut off"):
        list(dump.read_pages(path))
    assert capfd.readouterr().err == ""


@pytest.mark.parametrize("name", ["d.xml", "d.bz2", "d.gz"])
def test_a_damaged_dump_is_named(tmp_path, capfd, name):
    path = write_dump(tmp_path / name, hamlets(100))
    content = path.read_bytes()
    path.write_bytes(content[:4000] + bytes(8) + content[4008:])
    with pytest.raises(InputError, match=f"{name} is .*download it again"):
        list(dump.read_pages(path))
    assert capfd.readouterr().err == ""


def test_every_real_sample_imports_with_clean_paragraphs(shared, tmp_path):
    samples = sorted((shared / "data" / "wikipedia" / "samples").iterdir())
    assert len(samples) >= 8
    for number, sample in enumerate(samples):
        articles = [page for page in dump.read_pages(sample) if page.redirect is None]
        kb = KnowledgeBase(tmp_path / f"{number}.db")
        imported = kb.import_files(sample, workers=1)
        assert imported.concepts + imported.disambiguations == len(articles) > 0
        assert kb.show(articles[0].title).description == articles[0].paragraph
        assert sum(len(page.paragraph) < 15 for page in articles) <= 1
        for page in articles:
            assert not re.search(r"[{}|]|\[\[|\]\]|''|</?\w|&\w+;|\(\s*[);,]|http", page.paragraph), (
                page.title
            )

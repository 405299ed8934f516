"""A fetch indexes only the newest fetched pages."""

import shutil

import pytest

from conceptsum.knowledge import Kind
from conceptsum.store import write
from conceptsum.store.file import beside
from conceptsum.store.page import Page, Site


@pytest.fixture(autouse=True)
def small_parts(monkeypatch):
    monkeypatch.setattr(write, "PART_SIZE", 4)


def fetch(kb, *pages):
    with kb.writing() as connection:
        write.put_pages(connection, pages, Site())


def hamlets(numbers):
    return [Page(f"Hamlet {number}", paragraph="A hamlet.") for number in numbers]


def parts(kb):
    return [layer for layer in kb.knowledge().layers if layer.kind == Kind.FETCHED]


def test_a_fetch_leaves_the_index_of_the_older_pages_alone(kb):
    fetch(kb, *hamlets(range(20)))
    [older] = parts(kb)
    written = older.path.stat().st_mtime_ns
    fetch(kb, Page("Velmora", paragraph="An island.", links=[("Hamlet 3", "Thirdham")]))
    assert [layer.counts["concepts"] for layer in parts(kb)] == [1, 20]
    assert older.path.stat().st_mtime_ns == written
    assert (kb.show("Thirdham").title, kb.show("Velmora").links) == ("Hamlet 3", ["Hamlet 3"])


@pytest.mark.parametrize("then", ["nothing", "indexes lost", "merged"])
def test_changes_to_older_pages_take_effect(kb, then):
    fetch(kb, *hamlets(range(20)))
    kb.knowledge()
    fetch(kb, Page("Hamlet 19", paragraph="A town."), Page("Hamlet 1", redirect="Hamlet 2"))
    with kb.writing() as connection:
        write.remove(connection, ["Hamlet 5"])
        if then == "merged":
            write.merge_fetched(connection)
    if then == "indexes lost":
        shutil.rmtree(f"{kb.path}.index")
    assert len(parts(kb)) == (1 if then == "merged" else 2)
    assert (kb.show("Hamlet 19").description, kb.show("Hamlet 1").title) == ("A town.", "Hamlet 2")
    assert kb.knowledge().entry("Hamlet 5") is None
    assert kb.stats().layers[0].concepts == 18


def test_the_parts_stay_few_and_hold_every_page_once(kb):
    indexed, seen = 0, set()
    for start in range(0, 120, 4):
        fetch(kb, *hamlets(range(start, start + 4)))
        sizes = {layer.path: layer.counts["concepts"] for layer in parts(kb)}
        assert sum(sizes.values()) == start + 4
        assert len(sizes) <= 4
        assert set(beside(kb.path, ".index").glob("api.*.en")) == sizes.keys()
        indexed += sum(size for path, size in sizes.items() if path not in seen)
        seen.update(sizes)
    assert indexed < sum(range(4, 124, 4)) / 3

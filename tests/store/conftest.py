import pytest

from conceptsum import KnowledgeBase
from dumps import ISLAND, write_dump


@pytest.fixture
def kb(tmp_path):
    """A store that has not been made yet."""
    return KnowledgeBase(tmp_path / "store" / "kb.db")


@pytest.fixture
def island(kb, tmp_path):
    """A store with a small dump and a glossary."""
    terms = tmp_path / "terms.csv"
    terms.write_text(
        "title,aliases,definition\nProject Heron,Heron;PH-2,Our plan for a tidal power station.\n"
    )
    kb.import_files([write_dump(tmp_path / "island.xml", ISLAND), terms])
    return kb

import os
import shutil
from collections import defaultdict

import pytest

from conceptsum.store import KnowledgeBase
from conceptsum.store.live import transport
from support import require
from wiki_pages import PAGES
from wikis import CONTACT, MEDIAWIKI_HOME, closed_port, mediawiki, serving, write_dump


@pytest.fixture(autouse=True)
def loopback_only(monkeypatch):
    """Only Wikipedia is https. A test that fell through to it would meet a closed port."""
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    with closed_port() as nowhere:
        monkeypatch.setenv("https_proxy", nowhere)
        monkeypatch.setenv("CONCEPTSUM_CONTACT", CONTACT)
        yield


@pytest.fixture(autouse=True)
def brisk(monkeypatch):
    monkeypatch.setattr(transport, "INTERVAL", 0.001)
    monkeypatch.setattr(transport, "BACKOFF", 0.001)
    monkeypatch.setattr(transport, "_turns", defaultdict(transport._Turn))


@pytest.fixture(scope="session")
def setup_script(shared):
    require(shutil.which("php") and MEDIAWIKI_HOME.is_dir(), "MediaWiki and PHP are not installed")
    return shared / "tools" / "setup_mediawiki.sh"


@pytest.fixture(scope="session")
def installed(setup_script, tmp_path_factory):
    folder = tmp_path_factory.mktemp("mediawiki")
    with mediawiki(setup_script, folder / "wiki", write_dump(folder / "pages.xml", PAGES)) as running:
        yield running


@pytest.fixture
def editor(installed):
    """The real MediaWiki, as it was installed."""
    installed.reset()
    return installed


@pytest.fixture
def wiki(editor, monkeypatch):
    """The front of the real MediaWiki, which CONCEPTSUM_WIKI names."""
    with serving(editor.answer) as front:
        monkeypatch.setenv("CONCEPTSUM_WIKI", front.url)
        yield front


@pytest.fixture
def kb(tmp_path):
    return KnowledgeBase(tmp_path / "store.db")

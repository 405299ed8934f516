"""`kb add`, and how a store comes to have a wiki."""

import json

import pytest

from conceptsum.errors import NetworkError, OptionError, StoreError
from conceptsum.store import KnowledgeBase
from conceptsum.store.live import address
from support import run
from wikis import CONTACT, Reply, closed_port, contents, serving

BUOYS = [f"Buoy {number}" for number in range(1, 61)]


def posing_as(editor, **general):
    """The wiki, with another description of itself."""

    def answer(request):
        reply = editor.answer(request)
        if request.parameters.get("meta") == "siteinfo":
            reply.body = json.loads(reply.body)
            reply.body["query"]["general"] |= general
        return reply

    return answer


def test_a_concept_comes_with_its_paragraph_links_redirects_and_url(kb, wiki, editor):
    report = kb.add(["orvane", "Tessaly Reach"])
    assert report.added == ["Mount Orvane", "Tessaly Reach"]
    assert report.requests == len(wiki.requests) == 2
    entry = kb.knowledge().entry("Orvane Peak")
    assert entry.title == "Mount Orvane"
    assert entry.description.startswith("Mount Orvane is a volcano on the island of Tessaly Reach.")
    assert entry.links == ["Tessaly Reach"]
    assert entry.url.startswith(editor.root) and entry.url.endswith("Mount_Orvane")
    assert all(CONTACT in request.headers["User-Agent"] for request in wiki.requests)


def test_titles_go_fifty_to_a_request_and_adding_again_changes_nothing(kb, wiki):
    assert kb.add(BUOYS).requests == 3
    knowledge = kb.knowledge()
    again = kb.add(BUOYS)
    assert (again.added, again.updated, again.unchanged) == ([], [], 60)
    assert kb.knowledge() is knowledge


def test_the_wiki_renders_a_single_page_and_one_made_of_templates(kb, wiki):
    kb.add("Skerrin Sound")
    kb.add(["Dunmarrow Light", "Buoy 1"])
    assert "90 fathoms deep" in contents(kb)["Skerrin Sound"][1]
    assert "31 metres tall" in contents(kb)["Dunmarrow Light"][1]
    assert sum("Wikipedia-API" in request.headers["User-Agent"] for request in wiki.requests) == 2


def test_search_mends_case_and_only_suggests_otherwise(kb, wiki):
    report = kb.add(["kelbrin observatory", "Kelbrin", "Iceland|Varrow"])
    assert report.added == ["Kelbrin Observatory"]
    assert report.missing == {"Kelbrin": ["Kelbrin Observatory"], "Iceland|Varrow": []}


def test_a_page_may_be_named_by_its_url(kb, wiki):
    kb.add("Åsgrend & Søn")
    url = kb.knowledge().entry("Åsgrend & Søn").url
    script, _, title = url.rpartition("/")
    for spelling in (url, f"{url}?from=share#Top", f"{script}?title={title}&oldid=3"):
        assert kb.add(spelling).unchanged == 1
    assert kb.add(f"https://elsewhere.example/wiki/{title}").missing


def test_a_disambiguation_page_lists_its_senses(kb, wiki):
    assert "'Varrow (cheese)'" in kb.add("Varrow").notices[0]
    assert contents(kb)["Varrow"][0] == "disambiguation"


def test_batches_before_a_failure_are_kept(kb, wiki):
    wiki.faults.extend([None, None, *[Reply(status=503)] * 5])
    with pytest.raises(NetworkError):
        kb.add(BUOYS)
    assert len(contents(kb)) == 50
    assert len(kb.add(BUOYS).added) == 10


def test_without_a_contact_nothing_is_sent_or_made(kb, wiki, monkeypatch):
    monkeypatch.delenv("CONCEPTSUM_CONTACT")
    with pytest.raises(OptionError, match=r"CONCEPTSUM_CONTACT.*--contact"):
        kb.add("Iceland")
    assert not wiki.requests and not kb.file().exists()
    kb.add("Iceland", contact="https://example.org/team")
    assert "(https://example.org/team)" in wiki.requests[0].headers["User-Agent"]


@pytest.mark.parametrize("titles", [[], "", ["Iceland", " "], [7]])
def test_no_title_is_an_error(kb, wiki, titles):
    with pytest.raises(OptionError, match="one or more titles"):
        kb.add(titles)


def test_a_store_remembers_its_wiki_but_not_the_password(kb, wiki, monkeypatch):
    kb.add("Buoy 1", wiki=wiki.root.replace("//", "//reader:sesame@") + "/index.php?title=Buoy_1")
    assert wiki.requests[-1].headers["Authorization"].startswith("Basic ")
    assert b"sesame" not in kb.file().read_bytes()
    monkeypatch.delenv("CONCEPTSUM_WIKI")
    assert KnowledgeBase(kb.file()).add("Buoy 2").added == ["Buoy 2"]


def test_another_wiki_is_refused_before_it_hears_a_title(kb, wiki, editor):
    kb.add("Buoy 1")
    with serving(posing_as(editor, sitename="Elsewhere")) as other:
        with pytest.raises(StoreError, match="is another"):
            kb.refresh(wiki=other.url)
        assert other.titles() == []


def test_the_same_wiki_may_move(kb, wiki, editor):
    kb.add("Buoy 1")
    with serving(posing_as(editor, server="//127.0.0.1:9")) as moved:
        assert kb.refresh(wiki=moved.url).unchanged == 1
    assert kb.knowledge().entry("Buoy 1").url.startswith("http://127.0.0.1:9/")


def test_a_named_store_takes_its_wikis_language_and_the_default_one_does_not(kb, wiki, editor, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(kb.file().parent))
    wiki.answer = posing_as(editor, lang="de-formal")
    kb.add("Buoy 1")
    assert kb.language_of() == "de" and kb.knowledge("de").entry("Buoy 1")
    with pytest.raises(OptionError, match="pass --language de"):
        KnowledgeBase().add("Buoy 1")
    assert not KnowledgeBase().file().exists()
    assert KnowledgeBase().add("Buoy 1", language="de").added == ["Buoy 1"]


def test_which_wiki_is_asked_by_default():
    assert address.home_of({}, "fr") == address.wikipedia("fr")
    assert address.home_of({"url": "http://de.wikipedia.org/wiki/"}, "en") == address.wikipedia("de")
    for private in ({"url": "http://127.0.0.1:9/wiki/"}, {"stamp.dump": "1"}):
        with pytest.raises(OptionError, match="--wiki"):
            address.home_of(private, "en")


def test_the_command(kb, wiki):
    done = run("kb", "add", "Orvane", "Kelbrin", "--kb", kb.file(), "--wiki", wiki.url)
    assert done.returncode == 1
    assert done.stdout.splitlines() == ["added Mount Orvane", "1 added, 1 not on the wiki (3 requests)"]
    assert done.stderr == (
        "conceptsum: error: the wiki has no article 'Kelbrin'; its search finds 'Kelbrin Observatory'\n"
    )
    assert "is a volcano" in run("kb", "show", "Orvane Peak", "--kb", kb.file()).stdout


def test_the_command_with_no_network(kb):
    with closed_port() as nowhere:
        done = run("kb", "add", "Orvane", "--kb", kb.file(), "--wiki", nowhere)
    assert done.returncode == 1
    assert done.stderr.startswith("conceptsum: error: cannot reach") and done.stderr.count("\n") == 1

"""`kb warm` and `--online`: what is sent, how often, and what the store can link afterwards."""

import json
import subprocess
import sys
from collections import Counter
from itertools import product

import pytest
from sqlalchemy import update

import conceptsum
from conceptsum.corpus import read_corpus
from conceptsum.errors import InputError, NetworkError, OptionError
from conceptsum.store import schema
from support import run
from wiki_pages import STORY
from wikis import Reply, closed_port, contents

# Runs the command, and lists on stderr every use that Python makes of a socket.
WATCHED = """
import sys
sys.addaudithook(lambda event, _: event.startswith("socket.") and print("SOCKET", event, file=sys.stderr))
from conceptsum.cli import main
main()
"""


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "story").mkdir()
    for number, text in enumerate(STORY):
        (tmp_path / "story" / f"{number}.txt").write_text(text)
    return tmp_path / "story"


def linked(text, kb, **options):
    return {text[m.start : m.end]: m.title for m in conceptsum.link(text, kb=kb, **options) if m.title}


def strangers(count):
    """A text with many names that no wiki has."""
    names = ["".join(parts).title() for parts in product(["zu", "qo", "xi", "vy", "ke", "ja"], repeat=4)]
    return " ".join(f"A letter came from {name} {name}son today." for name in names[:count])


def test_names_that_the_store_has_never_seen_are_fetched_and_link(kb, wiki):
    text = " ".join(STORY)
    assert "Mount Orvane" not in linked(text, kb).values()
    report = kb.warm(STORY)
    assert report.requests == len(wiki.requests) <= 5
    assert linked(text, kb).items() >= {
        ("Mount Orvane", "Mount Orvane"),  # a title
        ("Ambrel Harbour", "Port Ambrel"),  # a redirect
        ("Old Smoulder", "Mount Orvane"),  # an anchor
    }
    senses = [title for title in contents(kb) if title.startswith("Varrow (")]
    assert "Varrow (ferry)" in senses and len(senses) == 3  # though it is the last of five on its page
    assert "buys cheese" in kb.knowledge().entry("Iceland").description


def test_a_store_with_nothing_but_fetched_pages_links(kb, wiki):
    """The starter pack lies under English stores only."""
    text = "Am Dienstag brach der Mount Orvane aus. In Ambrel Harbour nennt man ihn Old Smoulder."
    kb.warm(text, language="de")
    assert len(kb.knowledge("de").layers) == 1
    assert linked(text, kb, language="de") == {
        "Mount Orvane": "Mount Orvane", "Ambrel Harbour": "Port Ambrel", "Old Smoulder": "Mount Orvane",
    }  # fmt: skip


@pytest.mark.parametrize(
    ("language", "text", "name"),
    [
        ("de", "Gestern sprach man in Buenos Aires über die Zinsen.", "Buenos Aires"),
        ("fr", "Hier, la Banque de France a baissé ses taux.", "Banque de France"),
    ],
)
def test_names_of_several_words_are_asked_for_whole(kb, wiki, language, text, name):
    kb.warm(text, language=language)
    assert name in wiki.titles()


def test_a_recurring_term_is_fetched(kb, wiki):
    text = "The glimmer ash fell. Boats were covered in glimmer ash. Nobody could sell the glimmer ash."
    kb.warm(text)
    assert linked(text, kb)["glimmer ash"] == "Glimmer ash"


def test_a_name_that_is_only_an_anchor_brings_its_page(kb, wiki):
    kb.warm("Nobody on Tessaly Reach fears Old Smoulder any more.")
    assert "Mount Orvane" in contents(kb)


def test_a_page_made_of_templates_gets_its_paragraph(kb, wiki):
    assert kb.warm("The ship passed Dunmarrow Light at noon.").added == ["Dunmarrow Light"]
    assert "31 metres" in contents(kb)["Dunmarrow Light"][1]


def test_a_wikis_own_page_is_fetched_for_a_name_that_the_pack_links_elsewhere(kb, wiki, editor):
    text = "The release was held up by the FBI for a week."
    assert linked(text, kb)["FBI"] == "Federal Bureau of Investigation"
    editor.edit("FBI", "The '''FBI''' is our Ferry Booking Interface.")
    assert "FBI" in kb.warm(text).added


def test_nothing_is_asked_twice(kb, wiki):
    kb.warm(STORY)
    assert max(Counter(wiki.titles()).values()) == 1 and "Quillfeather Holdings" in wiki.titles()
    wiki.requests.clear()
    kb.warm(STORY)
    kb.warm(STORY[0])
    conceptsum.summarize(STORY, words=30, kb=kb, online=True)
    kb.warm("They say that Quillfeather Holdings has left Ambrel Harbour for Iceland.")
    assert wiki.requests == []


@pytest.mark.parametrize("after", ["a month", "a refresh"])
def test_a_missing_name_is_asked_for_again_after(kb, wiki, editor, after):
    kb.warm(STORY)
    editor.edit("Quillfeather Holdings", "'''Quillfeather Holdings''' is a firm that ships cheese.")
    if after == "a refresh":
        kb.refresh()
    else:
        with kb.writing() as connection:
            connection.execute(update(schema.lookups).values(checked="2001-01-01T00:00:00Z"))
    assert kb.warm(STORY).added == ["Quillfeather Holdings"]


@pytest.mark.parametrize(
    "fault",
    [Reply(status=429), Reply({"error": {"code": "maxlag"}}), Reply("{}" * 9, cut=1), Reply("<html>")],
)
def test_a_failed_request_is_not_remembered_as_a_missing_page(kb, wiki, fault):
    wiki.faults.extend([None, *[fault] * 5])
    with pytest.raises(NetworkError):
        kb.warm(STORY)
    wiki.faults.clear()
    assert "Mount Orvane" in kb.warm(STORY).added


def test_senses_are_fetched_even_if_the_first_run_stopped_before_them(kb, wiki):
    wiki.faults.extend([None, None, Reply(status=403)])
    with pytest.raises(NetworkError):
        kb.warm(STORY)
    assert "Varrow" in contents(kb) and "Varrow (ferry)" not in contents(kb)
    assert "Varrow (ferry)" in kb.warm(STORY).added


def test_only_phrases_are_sent_and_the_store_does_not_keep_them(kb, wiki):
    text = (
        "QUILLFEATHER SACKS BRANNOCK\n\nZelvane Board Hides Huge Loss\n\n"
        "The board of Quillfeather Holdings met in secret. Write to Ondra.Velk@Quillfeather.example or pay "
        "4471 9921 0034 to account QF7730021. The password is hunter2, and hunter2 it stays: hunter2."
    )
    kb.warm(text)
    sent = json.dumps([request.parameters for request in wiki.requests]).lower()
    assert "quillfeather holdings" in sent
    for private in ("sacks brannock", "hides huge", "secret", "@", "4471", "7730021", "hunter2"):
        assert private not in sent
    assert b"uillfeather" not in b"".join(f.read_bytes() for f in kb.file().parent.rglob("*") if f.is_file())


def test_the_limit_on_requests_holds_and_can_be_raised(kb, wiki):
    text = strangers(180) + " Mount Orvane erupted. Mount Orvane is calm."
    report = kb.warm(text, max_requests=3)
    assert len(wiki.requests) == 3 and "--max-requests" in report.notices[0]
    assert report.added == ["Mount Orvane"]
    assert kb.warm(text).requests == 0
    assert not kb.warm(text, max_requests=9).notices
    assert len(wiki.titles()) == len(set(wiki.titles())) > 180
    with pytest.raises(OptionError):
        kb.warm(text, max_requests=0)


def test_a_real_cluster_of_ten_takes_at_most_forty_requests_and_then_none(kb, wiki, shared):
    cluster = next(iter(read_corpus(shared / "data/corpora/multiling2011-en.jsonl.gz")))
    assert len(cluster.documents) == 10
    report = kb.warm(cluster.documents)
    assert 2 < report.requests == len(wiki.requests) <= 40 and not report.notices
    assert kb.warm(cluster.documents).requests == 0


def test_no_text_is_an_error(kb, wiki):
    with pytest.raises(InputError):
        kb.warm(["", " "])


def test_online_summaries_describe_what_was_fetched(kb, wiki):
    summary = conceptsum.summarize(STORY, words=30, kb=kb, online=True)
    descriptions = {concept.title: concept.description for concept in summary.concepts}
    assert descriptions["Mount Orvane"].startswith("Mount Orvane is a volcano")
    assert not summary.notices


def test_with_the_network_down_a_summary_goes_on_from_the_cache_and_says_so(kb, wiki, folder):
    kb.add("Mount Orvane")
    with closed_port() as nowhere:
        options = ["--kb", kb.file(), "--format", "json", "--words", 30]
        done = run("summarize", folder, "--online", "--wiki", nowhere, *options)
    assert done.returncode == 0 and "from the cache" in done.stderr and "cannot reach" in done.stderr
    assert any(c["title"] == "Mount Orvane" and c["description"] for c in json.loads(done.stdout)["concepts"])


def test_a_store_that_cannot_take_the_pages_does_not_stop_a_summary(kb, wiki):
    kb.add("Buoy 1", language="de")
    wiki.requests.clear()
    summary = conceptsum.summarize(STORY, words=30, kb=kb, online=True)
    assert summary.text and "from the cache" in summary.notices[0]
    assert wiki.titles() == []


def test_a_summary_does_not_wait_out_a_long_pause(kb, wiki):
    wiki.faults.append(Reply(status=429, headers={"Retry-After": "30"}))
    summary = conceptsum.summarize(STORY, words=30, kb=kb, online=True)
    assert summary.text and "asks for a pause" in summary.notices[0]


def test_online_without_a_contact_sends_nothing_and_says_how_to_set_one(kb, wiki, monkeypatch):
    monkeypatch.delenv("CONCEPTSUM_CONTACT")
    summary = conceptsum.summarize(STORY, words=30, kb=kb, online=True)
    assert summary.text and any("CONCEPTSUM_CONTACT" in notice for notice in summary.notices)
    assert not wiki.requests


def test_the_command(kb, wiki, folder):
    first, second = (run("kb", "warm", folder, "--kb", kb.file(), "--wiki", wiki.url) for _ in range(2))
    assert (first.returncode, first.stderr) == (0, "") and " added (" in first.stdout
    assert second.stdout == "nothing new (0 requests)\n"


def test_only_online_opens_a_socket_though_a_wiki_and_a_contact_are_set(kb, wiki, folder):
    def sockets(*arguments):
        command = [sys.executable, "-c", WATCHED, *arguments, "--kb", kb.file()]
        done = subprocess.run(command, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stderr.count("SOCKET")

    assert sockets("summarize", folder, "--explain") == 0  # with no store
    kb.add("Iceland")
    for command in (["summarize", folder], ["concepts", folder], ["link", folder / "0.txt"], ["kb", "stats"]):
        assert sockets(*command) == 0
    assert sockets("summarize", folder, "--online") > 0

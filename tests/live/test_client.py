"""The client, against a real MediaWiki and against replies that Wikipedia really gave."""

import gzip
import hashlib
import json
from contextlib import closing

import pytest
from hypothesis import given
from hypothesis import strategies as st

from conceptsum.errors import NetworkError, OptionError
from conceptsum.store.live import address
from conceptsum.store.live.client import Wiki, as_title
from conceptsum.store.live.transport import Transport
from wiki_pages import PAGES
from wikis import CONTACT, Reply, serving


@pytest.fixture
def client(wiki):
    with closing(Transport(wiki.url, address.user_agent(None))) as line:
        yield Wiki(line)


@pytest.fixture
def replay():
    """A function that queues replies and gives a client to ask for them."""
    with serving(lambda request: Reply(status=410)) as front, closing(Transport(front.url, "tests")) as line:

        def queue(*replies):
            front.faults.clear()
            front.requests.clear()
            front.faults.extend(replies)
            return Wiki(line)

        queue.front = front
        yield queue


@pytest.fixture(scope="module")
def recordings(shared):
    with gzip.open(shared / "data/wikipedia/api/action-api-recordings.jsonl.gz") as lines:
        return [json.loads(line) for line in lines]


def test_one_request_follows_every_kind_of_title(client, wiki):
    expected = {
        "Mount Orvane": "Mount Orvane", "glimmer_ash": "Glimmer ash", "orvane": "Mount Orvane",
        "Port Ambrel#Docks": "Port Ambrel", "A\u030asgrend & Søn": "Åsgrend & Søn", "Nowhere": None,
        "Loop one": None, "Lost trail": None, "House rules": None, "Template:Depth": None,
        "Special:Random": None, "Media:A.png": None, "wikipedia:Tide": None, "mediawikiwiki:Tide": None,
        "Iceland|Varrow": None, "a%27b": None, "..": None, ":": None, "~~~~": None, "x" * 300: None,
        "Tessaly\u00a0Reach\u200e": "Tessaly Reach", "Talk:": None, "A &amp; B": None, "": None,
    }  # fmt: skip
    answer = client.look_up(list(expected), text=True)
    assert {title: article and article.title for title, article in answer.articles.items()} == expected
    assert answer.redirects == {"Orvane": "Mount Orvane"}
    assert len(wiki.requests) == 1
    article = answer.articles["orvane"]
    assert article.text == PAGES["Mount Orvane"]
    assert article.sha1 == hashlib.sha1(article.text.encode()).hexdigest()


def test_disambiguation_pages_and_aliases(client):
    articles = client.look_up(["Varrow", "Mount Orvane"], aliases=True).articles
    assert [article.disambiguation for article in articles.values()] == [True, False]
    assert sorted(articles["Mount Orvane"].aliases) == ["Orvane", "Orvane Peak"]


def test_a_result_that_the_wiki_splits_is_joined(client, wiki, editor):
    titles = [f"Buoy {number}" for number in range(11, 61)]
    wiki.answer = lambda request: editor.answer(request, small_results=True)
    articles = client.look_up(titles, text=True).articles
    assert [article.text for article in articles.values()] == [PAGES[title] for title in titles]
    assert len(wiki.requests) > 1


def test_wikipedia_api_renders_a_page_and_searches_through_our_transport(client, wiki):
    assert client.paragraph("Skerrin Sound") == "Skerrin Sound is a strait that is 90 fathoms deep."
    assert client.search("kelbrin") == ["Kelbrin Observatory"]
    for request in wiki.requests:
        assert CONTACT in request.headers["User-Agent"] and "Wikipedia-API" in request.headers["User-Agent"]


def test_a_wiki_describes_itself(client, editor):
    about = client.about()
    assert about.site.url.startswith(f"{editor.root}/index.php")
    assert (about.site.language, about.site.capitalises, about.has_extracts) == ("en", True, True)
    assert {"testwiki", "project", "image"} <= about.site.namespaces


@pytest.mark.parametrize(
    "body",
    [
        {},
        {"batchcomplete": ""},
        {"query": {}},
        {"query": []},
        {"query": {"pages": {"1": {"ns": 0, "title": "Ebb", "missing": ""}}}},
        {"query": {"pages": {"1": {"ns": 0, "title": "Tide", "pageid": 1}}}},
        {"query": {"pages": {"1": None}}},
    ],
)
def test_a_reply_that_does_not_speak_of_a_title_is_an_error_not_an_absence(replay, body):
    with pytest.raises(NetworkError, match="lacks what was asked for"):
        replay(Reply(body)).look_up(["Tide"])


def test_a_continuation_that_goes_nowhere_is_an_error(replay):
    with pytest.raises(NetworkError, match="never ends"):
        replay(*[Reply({"query": {}, "continue": {"continue": "||", "at": 1}})] * 3).query()


def test_recorded_pages(replay, recordings):
    found = {}
    for exchange in recordings:
        parameters = exchange["params"]
        if parameters.get("prop") != "info|pageprops" or "titles" not in parameters:
            continue
        body = json.loads(exchange["body"])
        # These were recorded with prop=info, which names the revision in another place.
        for page in body["query"]["pages"].values():
            page["revisions"] = [{"revid": page.get("lastrevid")}]
        [article] = replay(Reply(body)).look_up([parameters["titles"]]).articles.values()
        found[parameters["titles"]] = article
        if "missing" in exchange["tags"]:
            assert article is None
    assert found["albert einstein"].title == "Albert Einstein"
    assert found["Java_Classloader"].page_id == 7723859
    assert found["castor"].disambiguation and not found["Celtuce"].disambiguation
    assert found["Celtuce"].wikidata.startswith("Q")
    assert found["Template:cn"] is None


def test_recorded_wikitext(replay, recordings):
    found = {}
    for exchange in recordings:
        if exchange["params"].get("rvprop") == "content|timestamp":
            body = exchange["body"].replace(
                '"revisions":[{', '"revisions":[{"revid":1,'
            )  # ids were not asked
            found |= replay(Reply(body)).look_up(exchange["params"]["titles"].split("|"), text=True).articles
    assert found["Kharkov"].title == found["Kharkiv, Ukraine"].title == "Kharkiv"
    assert "[[Buenos Aires]]" in found["Argentina"].text
    assert found["It%27s not"] is None


def test_recorded_continuation(replay, recordings):
    asked = ("links", "J. Robert Oppenheimer")
    parts = [e for e in recordings if (e["params"].get("prop"), e["params"].get("titles")) == asked][:2]
    query = replay(*[Reply(part["body"]) for part in parts]).query(**parts[0]["params"])
    assert len(query["pages"]["J. Robert Oppenheimer"]["links"]) > 500
    assert parts[1]["params"].items() <= replay.front.requests[1].parameters.items()


def test_recorded_searches_and_extracts(replay, recordings):
    found = {}
    for exchange in recordings:
        parameters = exchange["params"]
        if parameters.get("list") == "search":
            found[parameters["srsearch"]] = replay(Reply(exchange["body"])).search(parameters["srsearch"])
        elif parameters.get("prop") == "extracts" and "explaintext" in parameters and "titles" in parameters:
            found[parameters["titles"], "lead"] = replay(Reply(exchange["body"])).paragraph(
                parameters["titles"]
            )
    assert "Monty Python" in found["Python"] and found["gobbilygook"] == []
    assert "physicist" in found["J. Robert Oppenheimer", "lead"]


def test_no_recorded_reply_breaks_the_client_or_passes_for_an_absence(replay, recordings):
    for exchange in recordings:
        with pytest.raises(NetworkError):
            replay(Reply(exchange["body"])).look_up(["Mount Orvane"], text=True)


def test_transcribed_errors(replay, shared):
    for case in json.loads((shared / "data/wikipedia/api/errors-transcribed.json").read_text()):
        with pytest.raises(NetworkError, match=r"maxlag|HTTP 429"):
            replay(*[Reply(case["body"], case["status"])] * 5).look_up(["Tide"])
        assert len(replay.front.requests) == 5


@given(st.text())
def test_a_title_is_always_one_title(phrase):
    title = as_title(phrase)
    assert title is None or (as_title(title) == title and not {"|", "\x1f", "\n"} & set(title))


@pytest.mark.parametrize(
    ("given_as", "folder"),
    [
        ("http://127.0.0.1:9", ""),
        ("http://127.0.0.1:9/team/", "/team"),
        ("http://127.0.0.1:9/wiki/Main_Page", ""),
        ("http://127.0.0.1:9/team/index.php?title=Tide#Top", "/team"),
    ],
)
def test_where_the_api_may_be(given_as, folder):
    assert address.endpoints(given_as) == [
        f"http://127.0.0.1:9{folder}{end}" for end in ("/w/api.php", "/api.php")
    ]


@pytest.mark.parametrize(
    "url", ["wiki", "file:///api.php", "http://", "http://a:b/", "http://a..b/", "http://a:99999"]
)
def test_a_bad_address_is_refused(url):
    with pytest.raises(OptionError, match="http or https URL"):
        address.endpoints(url)


def test_language_editions():
    assert address.wikipedia("zh-min-nan") == "https://zh-min-nan.wikipedia.org/w/api.php"
    with pytest.raises(OptionError):
        address.wikipedia("example.org/")


def test_the_contact_stays_text_in_its_header():
    assert address.user_agent("poste@société.example").endswith("(poste@soci%C3%A9t%C3%A9.example)")
    for contact in ("me", "a@example.org\r\nCookie: 1"):
        with pytest.raises(OptionError, match="e-mail address"):
            address.user_agent(contact)

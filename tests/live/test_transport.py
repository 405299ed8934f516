"""Pacing, retries and typed errors, against a server that misbehaves."""

import gzip
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from email.utils import formatdate

import httpx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from conceptsum.errors import NetworkError
from conceptsum.store.live import transport
from conceptsum.store.live.client import Wiki
from conceptsum.store.live.transport import INTERACTIVE, UNATTENDED, Transport, retry_after
from wikis import Reply, closed_port, serving

REAL_INTERVAL = transport.INTERVAL
GOOD = {"query": {"search": [{"ns": 0, "title": "Tide"}]}}
MAXLAG = {"error": {"code": "maxlag", "info": "A replica is behind."}}
PASSING = {
    "429": (Reply("Slow down.", 429), "HTTP 429"),
    "503": (Reply("<html>Down</html>", 503), "HTTP 503"),
    "maxlag": (Reply(MAXLAG), "maxlag"),
    "time-out": (Reply(GOOD, stall=2), "did not answer in time"),
    "cut-off body": (Reply(GOOD, cut=20), "cut off"),
    "cut-off JSON": (Reply('{"query": {"sea'), "cut off"),
    "empty body": (Reply(), "cut off"),
    "bad gzip": (Reply("plain", headers={"Content-Encoding": "gzip"}), "garbled"),
}


@pytest.fixture
def server():
    with serving(lambda request: Reply(GOOD)) as front:
        yield front


@pytest.fixture
def line(server):
    with closing(
        Transport(server.url, "tests (here)", replace(UNATTENDED, silence=0.5, attempts=3))
    ) as opened:
        yield opened


def gaps(server):
    return [b.time - a.time for a, b in zip(server.requests, server.requests[1:], strict=False)]


@pytest.mark.parametrize("fault", PASSING)
def test_a_passing_fault_is_retried(server, line, fault):
    server.faults.append(PASSING[fault][0])
    assert line.ask({}) == GOOD
    assert line.requests == len(server.requests) == 2


@pytest.mark.parametrize("fault", PASSING)
def test_a_lasting_fault_is_a_typed_error_through_wikipedia_api_too(server, line, fault):
    reply, cause = PASSING[fault]
    server.faults.extend([reply] * 9)
    with pytest.raises(NetworkError, match=cause):
        Wiki(line).search("tide")
    assert len(server.requests) == 3


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (Reply("No.", 403), "HTTP 403 Forbidden"),
        (Reply("<html>Sign in to the hotel network</html>"), "did not answer in JSON"),
        (Reply("[1, 2]"), "did not answer in JSON"),
        (Reply("[" * 100_000), "did not answer in JSON"),
        (
            Reply({"error": {"code": "readapidenied", "info": "Log in\nfirst."}}),
            "readapidenied: Log in first",
        ),
        (Reply({"error": "closed"}), "closed"),
        (Reply(status=301, headers={"Location": "/moved/api.php?titles=A"}), "redirects to /moved/api.php;"),
    ],
)
def test_a_refusal_is_not_repeated(server, line, reply, cause):
    server.faults.append(reply)
    with pytest.raises(NetworkError, match=cause):
        line.ask({})
    assert len(server.requests) == 1


def test_no_network_is_reported_at_the_first_attempt():
    with closed_port() as nowhere, closing(Transport(nowhere, "tests")) as line:
        with pytest.raises(NetworkError, match=r"cannot reach 127\.0\.0\.1"):
            line.ask({})
        assert line.requests == 1


@pytest.mark.parametrize("fault", [Reply(status=429), Reply(MAXLAG)])
def test_retry_after_is_obeyed(server, line, fault):
    server.faults.append(replace(fault, headers={"Retry-After": "1"}))
    line.ask({})
    assert gaps(server)[0] >= 1


def test_a_long_pause_is_reported_and_kept_by_later_callers(server, line):
    server.faults.append(Reply(status=429, headers={"Retry-After": "86400"}))
    with closing(Transport(server.url, "tests")) as later:
        for caller in (line, later):
            with pytest.raises(NetworkError, match=r"try again in 86\d\d\d seconds"):
                caller.ask({})
    assert len(server.requests) == 1


def test_retry_after_may_be_a_date():
    assert 50 < retry_after(httpx.Headers({"Retry-After": formatdate(time.time() + 60, usegmt=True)})) <= 60


@given(st.text(st.characters(codec="ascii")) | st.integers().map(str))
def test_any_retry_after_gives_a_finite_wait(value):
    assert 0 <= retry_after(httpx.Headers({"Retry-After": value})) < 1e12


def test_threads_and_both_clients_share_one_pace_within_wikimedias_limit(server, monkeypatch):
    monkeypatch.setattr(transport, "INTERVAL", REAL_INTERVAL)
    with closing(Transport(server.url, "tests")) as one, closing(Transport(server.url, "tests")) as other:
        jobs = [lambda: one.ask({}), lambda: Wiki(other).search("tide")] * 2
        started = time.monotonic()
        with ThreadPoolExecutor(4) as pool:
            list(pool.map(lambda job: job(), jobs))
    assert len(server.requests) == 4
    assert server.requests[-1].time - started >= 3 * 60 / 200


def test_a_reply_past_the_limit_is_refused_even_if_it_travels_small(server, line, monkeypatch):
    monkeypatch.setattr(transport, "LARGEST_REPLY", 1 << 20)
    server.faults.append(Reply(gzip.compress(b" " * (2 << 20)), headers={"Content-Encoding": "gzip"}))
    with pytest.raises(NetworkError, match="over 1 MiB"):
        line.ask({})


def test_a_reply_has_a_deadline(server):
    server.faults.append(Reply(GOOD, stall=0.1))
    hurried = Transport(server.url, "tests", replace(UNATTENDED, reply=0.05, attempts=1))
    with closing(hurried), pytest.raises(NetworkError, match="did not finish"):
        hurried.ask({})


def test_only_unattended_work_sends_maxlag(server, line):
    line.ask({})
    with closing(Transport(server.url, "tests", INTERACTIVE)) as interactive:
        interactive.ask({})
    assert [request.parameters.get("maxlag") for request in server.requests] == ["5", None]


def test_a_long_query_goes_by_post(server, line):
    for titles in ("Прилив", "Прилив" * 500):
        line.ask({"titles": titles})
        assert server.requests[-1].parameters["titles"] == titles
    assert [request.method for request in server.requests] == ["GET", "POST"]


def test_the_proxy_of_the_environment_is_used(server, monkeypatch):
    monkeypatch.setenv("http_proxy", server.root)
    with closed_port() as behind, closing(Transport(behind, "tests")) as line:
        assert line.ask({}) == GOOD

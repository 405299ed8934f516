"""The one way out to a wiki: paced, retried and checked, for our batches and for wikipedia-api alike."""

import json
import math
import threading
import time
from collections import defaultdict
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from email.utils import parsedate_to_datetime
from typing import Any

import httpx
import tenacity

from conceptsum.errors import NetworkError

Reply = dict[str, Any]

INTERVAL = 1 / 3  # seconds between requests: 180 a minute, where Wikimedia allows a named client 200
BACKOFF = 1.0  # seconds before the first retry; doubles each time
RATE_LIMITED_BACKOFFS = 5  # how many of those to wait after a 429 that names no time
LONGEST_QUERY = 4000  # bytes; servers answer 414 from about twice that, so longer queries go by POST
LARGEST_REPLY = 64 << 20  # MediaWiki cuts a result at 8 MiB, which JSON's escapes can triple
PASSING_ERRORS = ("maxlag", "ratelimited", "readonly", "internal_api_error")


@dataclass(frozen=True)
class Patience:
    """How long to bear with a wiki in trouble. Times are in seconds."""

    attempts: int
    silence: float
    reply: float
    longest_wait: float
    maxlag: int | None


UNATTENDED = Patience(attempts=5, silence=30, reply=180, longest_wait=120, maxlag=5)
# Someone is waiting for a summary. MediaWiki asks for maxlag only of work that nobody waits for.
INTERACTIVE = Patience(attempts=2, silence=10, reply=60, longest_wait=5, maxlag=None)


class NotAnApiError(NetworkError):
    """The server answers, but not as MediaWiki's API."""


class AllowanceError(NetworkError):
    """The work has had all the replies that it was allowed."""


class _PassingError(NetworkError):
    """A failure that another attempt may not meet. `wait` is the pause that the wiki asked for."""

    def __init__(self, message: str, wait: float = 0) -> None:
        super().__init__(message)
        self.wait = wait


@dataclass
class _Turn:
    """Gives a site one request at a time, from all threads and stores of this process."""

    lock: threading.Lock = field(default_factory=threading.Lock)
    not_before: float = 0


_turns: defaultdict[str, _Turn] = defaultdict(_Turn)


class Transport(httpx.BaseTransport):
    """Sends Action API queries to one api.php. Every failure is a NetworkError.

    `requests` counts what was sent. `allowance` is how many more queries may be made, retries aside.
    """

    def __init__(self, url: str, user_agent: str, patience: Patience = UNATTENDED) -> None:
        self.url = httpx.URL(url)
        self.name = self.url.netloc.decode()
        self.user_agent = user_agent
        self.patience = patience
        self.requests = 0
        self.allowance = math.inf
        self._reached = False
        # Wikimedia counts requests across all its editions.
        self._turn = _turns["wikipedia.org" if self.name.endswith(".wikipedia.org") else self.name]
        try:
            # Redirects are not followed, so that phrases go only where the user sent them.
            self._client = httpx.Client(timeout=httpx.Timeout(patience.silence, connect=patience.silence / 2))
        except (ImportError, OSError, ValueError, httpx.InvalidURL) as error:
            raise NetworkError(f"cannot use the proxy or certificate settings: {error}") from error

    def close(self) -> None:
        self._client.close()

    def handle_request(self, request: httpx.Request) -> httpx.Response:
        """Answer wikipedia-api, whose address is fixed, from our wiki."""
        return httpx.Response(200, json=self.ask(request.url.params, request.headers["User-Agent"]))

    def ask(self, parameters: Mapping[str, str], user_agent: str | None = None) -> Reply:
        """The wiki's whole, error-free reply to one query."""
        if self.allowance < 1:
            raise AllowanceError(f"no more requests to {self.name} are allowed")
        self.allowance -= 1
        retrying = tenacity.Retrying(
            retry=tenacity.retry_if_exception_type(_PassingError),
            stop=tenacity.stop_after_attempt(self.patience.attempts),
            wait=tenacity.wait_exponential(BACKOFF),
            reraise=True,
        )
        return retrying(self._take_turn, self._request(parameters, user_agent or self.user_agent))

    def _request(self, parameters: Mapping[str, str], user_agent: str) -> httpx.Request:
        query = {"action": "query", "format": "json", **parameters}
        if self.patience.maxlag:
            query["maxlag"] = str(self.patience.maxlag)
        headers = {"User-Agent": user_agent}
        if len(str(httpx.QueryParams(query))) <= LONGEST_QUERY:
            return self._client.build_request("GET", self.url, params=query, headers=headers)
        headers["Promise-Non-Write-API-Action"] = "true"
        return self._client.build_request("POST", self.url, data=query, headers=headers)

    def _take_turn(self, request: httpx.Request) -> Reply:
        with self._turn.lock:
            wait = self._turn.not_before - time.monotonic()
            if wait > self.patience.longest_wait:
                raise NetworkError(f"{self.name} asks for a pause; try again in {wait:.0f} seconds")
            time.sleep(max(wait, 0))
            self._turn.not_before = time.monotonic() + INTERVAL
            self.requests += 1
            try:
                return self._understand(*self._exchange(request))
            except _PassingError as error:
                self._turn.not_before = max(self._turn.not_before, time.monotonic() + error.wait)
                raise

    def _exchange(self, request: httpx.Request) -> tuple[httpx.Response, bytearray]:
        deadline = time.monotonic() + self.patience.reply
        body = bytearray()
        try:
            response = self._client.send(request, stream=True)
            self._reached = True
            try:
                for chunk in response.iter_bytes():
                    body += chunk
                    if len(body) > LARGEST_REPLY:
                        raise NetworkError(f"{self.name} sent a reply of over {LARGEST_REPLY >> 20} MiB")
                    if time.monotonic() > deadline:
                        raise _PassingError(f"{self.name} did not finish its reply in time")
            finally:
                response.close()
        except (httpx.ConnectError, httpx.ConnectTimeout, httpx.ProxyError) as error:
            # With no network at all, say so at once. A wiki that was there a moment ago may be back.
            failure = _PassingError if self._reached else NetworkError
            raise failure(f"cannot reach {self.name}: {error}") from error
        except httpx.TimeoutException as error:
            raise _PassingError(f"{self.name} did not answer in time") from error
        except httpx.RequestError as error:
            raise _PassingError(f"the reply of {self.name} was cut off or garbled") from error
        return response, body

    def _understand(self, response: httpx.Response, body: bytearray) -> Reply:
        self._check_status(response)
        try:
            reply = json.loads(body)
        except (ValueError, RecursionError):
            if body.lstrip()[:1] in (b"{", b""):
                raise _PassingError(f"the reply of {self.name} was cut off or garbled") from None
            reply = None
        if not isinstance(reply, dict):
            raise NotAnApiError(f"{self.name} did not answer in JSON, as a MediaWiki's api.php does")
        if "error" in reply:
            error = reply["error"] if isinstance(reply["error"], dict) else {"info": reply["error"]}
            code = str(error.get("code", "error"))
            message = f"{self.name} refused: " + " ".join(f"{code}: {error.get('info')}".split())[:200]
            if code.startswith(PASSING_ERRORS):
                raise _PassingError(message, retry_after(response.headers))
            raise NetworkError(message)
        return reply

    def _check_status(self, response: httpx.Response) -> None:
        status = response.status_code
        message = f"{self.name} answered HTTP {status} {httpx.codes.get_reason_phrase(status)}".strip()
        if status == 429:
            raise _PassingError(message, retry_after(response.headers) or RATE_LIMITED_BACKOFFS * BACKOFF)
        if status >= 500 or status == 408:
            raise _PassingError(message, retry_after(response.headers))
        if response.has_redirect_location:
            place = response.headers["Location"].partition("?")[0][:200]
            raise NotAnApiError(f"{self.name} redirects to {place}; if that is the wiki, give it as --wiki")
        if status != 200:
            raise (NotAnApiError if status == 404 else NetworkError)(message)


def retry_after(headers: httpx.Headers) -> float:
    """The seconds that a Retry-After header asks for, as a number or as a date. Zero if it says nothing."""
    value = headers.get("Retry-After", "")
    if value.isdecimal():
        return float(value[:9])
    with suppress(ValueError, OverflowError):
        return max(parsedate_to_datetime(value).timestamp() - time.time(), 0)
    return 0

"""Where a wiki's API is, and how we introduce ourselves to it."""

import os
import re
import string
from collections.abc import Mapping
from urllib.parse import quote, urlsplit

import httpx

from conceptsum import __version__
from conceptsum.errors import OptionError


class SettingError(OptionError):
    """The user has yet to say who is asking, or of which wiki, or in which language."""


def user_agent(contact: str | None) -> str:
    """The User-Agent that Wikimedia's policy asks for: the program, and a way to reach whoever runs it."""
    contact = (contact or os.environ.get("CONCEPTSUM_CONTACT", "")).strip()
    if not contact:
        raise SettingError(
            "a wiki must be told who is asking: set CONCEPTSUM_CONTACT, or pass --contact, "
            "to your e-mail address or the URL of your home page"
        )
    if len(contact) > 200 or not contact.isprintable() or not re.search(r"\S@\S|://\S|User:\S", contact):
        raise OptionError("the contact must be an e-mail address, a URL or a wiki's User:Name, on one line")
    return f"conceptsum/{__version__} ({quote(contact, safe=string.punctuation + ' ')})"


def wikipedia(language: str) -> str:
    """The API of a language's edition of Wikipedia."""
    if not re.fullmatch(r"[a-z]{2,3}(-[a-z]{1,9}){0,2}", language):
        raise OptionError(f"--language {language!r} is not the code of a Wikipedia edition, such as de")
    return f"https://{language}.wikipedia.org/w/api.php"


def home_of(settings: Mapping[str, str], language: str) -> str:
    """The API to ask when the user names none: the store's own, or else Wikipedia's.

    Titles imported from any other wiki may be private, so they never go to Wikipedia unasked.
    """
    if "wiki" in settings:
        return settings["wiki"]
    host = urlsplit(settings.get("url", "")).netloc
    if host.endswith(".wikipedia.org"):
        return f"https://{host}/w/api.php"
    if host or "stamp.dump" in settings:
        source = host or "a dump that names no wiki"
        raise SettingError(f"the store's pages came from {source}; give that wiki's URL with --wiki")
    return wikipedia(language)


def endpoints(wiki: str) -> list[str]:
    """Where api.php may be, likeliest first, given its own URL or that of the wiki or one of its pages."""
    refusal = OptionError("--wiki must be an http or https URL, such as https://wiki.example.org/w/api.php")
    try:
        url = httpx.URL(wiki.strip()).copy_with(query=None, fragment=None)
        url.raw_host.decode().encode("idna")  # as the resolver will
    except (httpx.InvalidURL, ValueError):
        raise refusal from None
    if url.scheme not in ("http", "https") or not url.host or not 0 < (url.port or 80) < 65536:
        raise refusal
    path = url.raw_path.decode()
    if path.endswith("/api.php"):
        return [str(url)]
    folder = re.sub(r"/index\.php.*|/wiki/.+", "", path).rstrip("/")
    return [str(url.copy_with(raw_path=f"{folder}{name}".encode())) for name in ("/w/api.php", "/api.php")]


def public(url: str) -> str:
    """A URL without its user name and password, fit to be stored or shown."""
    return str(httpx.URL(url).copy_with(userinfo=b""))

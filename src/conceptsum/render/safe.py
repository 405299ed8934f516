"""Keeping other people's text inert."""

import json
import re
from urllib.parse import quote

# Control codes, the marks that reorder a line, and lone surrogates.
_ACTIVE = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_WEB_ADDRESS = re.compile(r"https?://[^\s/\\]", re.IGNORECASE | re.ASCII)
_ENCODER = json.JSONEncoder(ensure_ascii=False, allow_nan=False)


def printable(text: str) -> str:
    """One line that cannot steer a terminal."""
    return _ACTIVE.sub("\ufffd", " ".join(text.split()))


def printable_json(value: object) -> str:
    """One line of JSON that cannot steer a terminal, and reads back as the same value."""
    return _ACTIVE.sub(lambda match: f"\\u{ord(match[0]):04x}", _ENCODER.encode(value))


def web_link(url: str | None) -> str | None:
    """The address as the target of a link, or None unless it is http(s): a glossary can hold anything."""
    if url is None or not _WEB_ADDRESS.match(url):
        return None
    return quote(url, safe="%/:?#[]@!$&'()*+,;=", errors="replace")

"""Keeping other people's text inert."""

import re

# Control codes, the marks that reorder a line, and lone surrogates.
_ACTIVE = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """One line that cannot steer a terminal."""
    return _ACTIVE.sub("\ufffd", " ".join(text.split()))

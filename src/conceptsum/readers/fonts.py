"""What the name of a font tells."""

import re

_MONOSPACED = re.compile(
    r"mono(?!type)|courier|consol|menlo|monaco|typewriter|code|cmtt|sftt|txtt|nimbusmon", re.IGNORECASE
)
_BOLD = re.compile(r"bold|black|demi|-medi|cmbx|sfbx", re.IGNORECASE)


def is_monospaced(font: str) -> bool:
    return _MONOSPACED.search(font) is not None


def is_bold(font: str) -> bool:
    return _BOLD.search(font) is not None

"""Small classes of English words that several stages look for."""

WEEKDAYS = frozenset("monday tuesday wednesday thursday friday saturday sunday".split())
TIMES = WEEKDAYS | frozenset("today yesterday tomorrow tonight morning afternoon evening night".split())
REPORTING = frozenset(
    "said says say saying told tells added adds according reported reports asked replied noted stated "
    "explained wrote writes quoted claimed claims argued argues insisted warned".split()
)
PERSONAL = frozenset("i me my we us our you your".split())
HE_OR_SHE = frozenset("he she him his her himself herself".split())
IT_OR_THEY = frozenset("it its they them their".split())
THIRD_PERSON = HE_OR_SHE | IT_OR_THEY


def any_of(patterns: str) -> str:
    """A regular expression for any of some patterns, which white space parts."""
    return f"(?:{'|'.join(patterns.split())})"

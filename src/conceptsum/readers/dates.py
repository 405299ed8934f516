"""Dates as people write them, to ISO 8601."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime, time, timedelta

_DAY_AND_MONTH = re.compile(r"(\d\d?)([-/.])(\d\d?)\2\d\d")
_SPREADSHEET_DAY = re.compile(r"[345]\d{4}(?:\.\d+)?")  # 1982 to 2064, in a cell that lost its format
_UNIX_TIME = re.compile(r"(\d{9,10})(?:\d{3}|\.\d+)?")


def iso_dates(values: Iterable[str]) -> dict[str, str]:
    """The ISO form of each value that names one day beyond doubt.

    Whether 01/02/2024 is in January is settled by the other values, or else it is left out.
    """
    distinct = {value for value in values if 0 < len(value) < 50}
    numeric = {value: match for value in distinct if (match := _DAY_AND_MONTH.match(value))}
    day_first = any(int(match[1]) > 12 or match[2] == "." for match in numeric.values())
    month_first = any(int(match[3]) > 12 for match in numeric.values())
    if day_first == month_first:
        distinct -= {value for value, match in numeric.items() if int(match[1]) != int(match[3])}
    moments = {value: _parse(value, day_first and value in numeric) for value in distinct}
    return {
        value: (moment.date() if moment.time() == time() else moment).isoformat()
        for value, moment in moments.items()
        if moment
    }


def iso_date(value: str) -> str | None:
    return iso_dates([value]).get(value)


def _parse(value: str, day_first: bool) -> datetime | None:
    if unix := _UNIX_TIME.fullmatch(value):
        return datetime.fromtimestamp(int(unix[1]), UTC)
    if _SPREADSHEET_DAY.fullmatch(value):
        return datetime(1899, 12, 30) + timedelta(days=int(value[:5]))
    with suppress(ValueError):
        return datetime.fromisoformat(value)
    from dateutil.parser import parse

    # The parser fills in missing parts from a default, so only a whole date gives one answer for two.
    with suppress(ValueError, OverflowError):
        one, other = (
            parse(value, default=default, dayfirst=day_first, ignoretz=True)
            for default in (datetime(2000, 1, 1), datetime(2004, 3, 2))
        )
        return one if one == other else None
    return None

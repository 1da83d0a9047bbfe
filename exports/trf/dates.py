"""Dates as programs write them. One that could be read two ways is kept as it is."""

import re
from contextlib import suppress
from datetime import date, datetime

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_YEAR_ALONE = re.compile(r"(\d{4})?[-/. 0]*")
_NUMERIC = re.compile(r"(\d{1,4})([-/.]) ?(\d\d?)\2 ?(\d{1,4})")
_SPELLED = re.compile(r"([A-Za-z]{3})[a-z]* (\d\d?), (\d{4})")
_ORDERS = (
    "%Y %m %d", "%d %m %Y", "%m %d %Y", "%y %m %d", "%y %d %m", "%d %m %y", "%m %d %y",
    "%d %b %Y", "%d %B %Y", "%b %d %Y", "%B %d %Y", "%d %b %y", "%b %Y", "%B %Y", "%Y%m%d",
)  # fmt: skip


def read_date(text: str) -> str:
    """YYYY-MM-DD or YYYY where that is certain, else the text."""
    if found := _YEAR_ALONE.fullmatch(text):
        return (found[1] or "").lstrip("0")
    if (found := _SPELLED.fullmatch(text)) and found[1].lower() in _MONTHS:
        return _iso(int(found[3]), _MONTHS.index(found[1].lower()) + 1, int(found[2])) or text
    if found := _NUMERIC.fullmatch(text):
        first, month, last = int(found[1]), int(found[3]), int(found[4])
        if len(found[1]) == 4:
            return _iso(first, month, last) or text
        if len(found[4]) == 4 and (found[2] == "." or first > 12 or first == month):
            return _iso(last, month, first) or text
    return text


def read_round_date(text: str) -> str:
    """Record 132 has YY/MM/DD. With other separators the order of the parts varies."""
    if found := re.fullmatch(r"(\d\d)/(\d\d)/(\d\d)", text):
        year = int(found[1])
        return _iso(year + (1900 if year > 68 else 2000), int(found[2]), int(found[3])) or text
    return text


def is_before(text: str, day: str) -> bool | None:
    """Whether a date is before an ISO day, however it is read. None if it does not tell."""
    if re.fullmatch(r"\d{4}-\d\d-\d\d", text):
        return text < day
    parts, answers = " ".join(re.findall(r"\w+", text)), set()
    for order in _ORDERS if parts else ():
        with suppress(ValueError):
            answers.add(datetime.strptime(parts, order).date().isoformat() < day)
    if len(answers) == 1:
        return answers.pop()
    year = re.search(r"\b(19|20)\d\d\b", text)
    return year[0] < day[:4] if year and year[0] != day[:4] else None


def write_date(text: str) -> str:
    if re.fullmatch(r"\d{4}", text):
        return f"{text}/00/00"
    return re.sub(r"^(\d{4})-(\d\d)-(\d\d)$", r"\1/\2/\3", text)


def write_round_date(text: str) -> str:
    return re.sub(r"^\d\d(\d\d)-(\d\d)-(\d\d)$", r"\1/\2/\3", text)


def _iso(year: int, month: int, day: int) -> str | None:
    try:
        return date(year, month, day).isoformat()
    except ValueError:
        return None

"""How fast a chess event is, from its time control as the organiser wrote it."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass

from pairwright.model.document import Tournament
from pairwright.model.document.standings_rules import Speed

_NUMBER = r"(\d{1,5}(?:[.,]\d{1,2})?)"
_HOURS = r"(?:h(?:ours?|oras?|rs?|eures?)?|std|stunden?)(?![a-z])|小時|小时"
_MINUTES = r"(?:m(?:n|in[a-z]*)?)(?![a-z])|'(?!')|分"
_SECONDS = r"(?:s(?:e[cgk][a-z]*)?)(?![a-z])|''|\"|秒"
_MOVES = r"/|(?:moves|mov\b|movimientos|jugadas|coups|z[uü]ge|zet|[步手着著回])"
_FIGURE = re.compile(
    rf"(?P<plus>\+|(?<![a-z])(?:d|inc[a-z]*|delay)\b\W*|(?<![a-z])(?:d|inc))?\s*{_NUMBER}\s*"
    rf"(?:(?P<hours>{_HOURS})|(?P<minutes>{_MINUTES})|(?P<seconds>{_SECONDS})|(?P<moves>{_MOVES}))?"
)
_NO_TIME = re.compile(
    r"\b(?:move|jugada|movimiento|coup|zug)\s*(?:no\.?\s*)?\d+|\d+\s*(?:st|nd|rd|th|º|ª|er)\b"
    r"|\b\d\s*x(?=\s*\d)|第\s*\d+|-b\d.*"
    r"|(?<![\d+])\d+[\s-]*(?:(?:rounds?|rondas?|runden|rondes|games|partidas)\b|[輪轮])"
)
_NAMED: dict[Speed, str] = {
    "blitz": r"blitz|relámpago|relampago|超快|閃電",
    "rapid": r"r[aá]pid|快棋",
    "standard": r"standard|cl[aá]ss?ic|est[aá]ndar|慢棋|標準",
}
_REWRITTEN: list[tuple[str, str | Callable[[re.Match[str]], str]]] = [
    # No player has three hours or more on a clock that shows 3:00 or 5:00.
    (r"(?<![\d:])([3-9]):([0-5]\d)\b(?!\s*h)", lambda m: f"{60 * int(m[1]) + int(m[2])}"),
    # 1h30 and 1:30.
    (
        r"\b(\d)(?::|\s*h\s*)(\d\d)\b(?:\s*min[a-z]*)?",
        lambda m: f"{60 * int(m[1]) + int(m[2])} min",
    ),
    # 90'/40 and 90/40 are both 40 moves in 90 minutes.
    (r"'\s*/\s*(\d+)", r"' \1 moves"),
    (r"\b(\d{2,})/(\d\d)\b", lambda m: "/".join(sorted(m.groups(), key=int))),
    # US Chess writes 40/2, SD/1 in hours, and G/180 in minutes.
    (r"(\d|sd)/([12])\b(?![.,]\d|\s*h)", r"\1/\2 h"),
    (r"\bg/(\d+)(?!\s*[\dhm'])", r"\1 min"),
    # In 90 + 30 + 30, the middle figure is a second period.
    (r"(\+\s*\d{1,2})(?=\s*\+)", r"\1 min"),
    # 15 10 and 3|2.
    (r"^(\d+)[\s|]+(\d+)$", r"\1+\2"),
]
# A bare number this large is in seconds, as TRF and PGN write it. No game lasts so many minutes.
_LEAST_SECONDS = 180


@dataclass
class Period:
    moves: int | None
    """None for the rest of the game."""
    seconds: int
    increment: int = 0


def speed_of(tournament: Tournament) -> Speed:
    """As set, else by the time control, else standard."""
    return tournament.ratings.speed or written_speed(tournament.details.time_control) or "standard"


def written_speed(time_control: str) -> Speed | None:
    """None where the text gives neither times nor the name of a speed."""
    if (minutes := minutes_for_60_moves(time_control)) is not None:
        return "standard" if minutes >= 60 else "rapid" if minutes > 10 else "blitz"
    named = (speed for speed, words in _NAMED.items() if re.search(words, time_control.lower()))
    return next(named, None)


def minutes_for_60_moves(time_control: str) -> float | None:
    """Each player's periods and 60 increments: 120 for `90+30`, `5400+30` or `1h30 + 30 sec`."""
    periods = periods_of(time_control)
    if not periods:
        return None
    return sum(each.seconds for each in periods) / 60 + max(each.increment for each in periods)


def periods_of(time_control: str) -> list[Period]:
    """Empty where the text gives no time. A delay is read as an increment."""
    periods: list[Period] = []
    moves = None
    for figure in _FIGURE.finditer(_plainer(time_control)):
        number = float(figure[2].replace(",", "."))
        scale = 3600 if figure["hours"] else 60 if figure["minutes"] else None
        if figure["moves"] and not figure["plus"]:
            # "90 minutes for 40 moves" follows its time; "40 moves in 90 minutes" and "40/90" lead.
            if periods and periods[-1].moves is None and figure["moves"] != "/":
                periods[-1].moves = int(number)
            else:
                moves = int(number)
        elif periods and not scale and (figure["plus"] or figure["seconds"]) and number < 100:
            # An increment in words is said once, for the whole game.
            for period in periods if figure["seconds"] else periods[-1:]:
                period.increment = int(number)
        else:
            scale = scale or (1 if figure["seconds"] or number >= _LEAST_SECONDS else 60)
            periods.append(Period(moves, round(number * scale)))
            moves = None
    return periods if any(period.seconds for period in periods) else []


def _plainer(time_control: str) -> str:
    text = unicodedata.normalize("NFKC", time_control).lower()
    text = _NO_TIME.sub(" ", text.translate(str.maketrans("’′´”“", "'''\"\"")))
    for written, meant in _REWRITTEN:
        text = re.sub(written, meant, text)
    return text

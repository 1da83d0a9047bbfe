"""How fast a chess event is, from its time control as the organiser wrote it."""

import re
import unicodedata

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
    r"|\b\d\s*x(?=\s*\d)|第\s*\d+|(?<=')\s*/\s*\d+|-b\d.*"
)
_NAMED: dict[Speed, str] = {
    "blitz": r"blitz|relámpago|relampago|超快|閃電",
    "rapid": r"r[aá]pid|快棋",
    "standard": r"standard|cl[aá]ss?ic|est[aá]ndar|慢棋|標準",
}
# A bare number this large is in seconds, as TRF and PGN write it. No game lasts so many minutes.
_LEAST_SECONDS = 180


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
    text = unicodedata.normalize("NFKC", time_control).lower()
    text = text.translate(str.maketrans("’′´”“", "'''\"\""))
    # 1h30 and 1:30 are hours and minutes; 90/40 and 40/90 are both 40 moves in 90 minutes.
    text = re.sub(r"\b(\d)[h:](\d\d)\b(?:\s*min[a-z]*)?", r"\1 h \2 min", _NO_TIME.sub(" ", text))
    text = re.sub(r"\b(\d{2,})/(\d\d)\b", lambda m: "/".join(sorted(m.groups(), key=int)), text)
    text = re.sub(r"(?<=\d/)([12])\b(?![.,]\d|\s*h)|(?<=sd/)([12])\b(?!\s*h)", r"\1\2 h", text)
    text = re.sub(r"\bg/(\d+)(?!\s*[\dhm'])", r"\1 min", text)
    # In "90 + 30 + 30 sec", the middle figure is a second period.
    text = re.sub(r"(\+\s*\d{1,2})(?=\s*\+)", r"\1 min", text)
    minutes = increment = 0.0
    for figure in _FIGURE.finditer(text):
        number = float(figure[2].replace(",", "."))
        is_increment = figure["plus"] and not (figure["hours"] or figure["minutes"])
        if figure["moves"] and not figure["plus"]:
            continue
        if figure["hours"] or figure["minutes"]:
            minutes += number * (60 if figure["hours"] else 1)
        elif minutes and (is_increment or figure["seconds"]) and number < _LEAST_SECONDS:
            increment = number
        else:
            minutes += number / 60 if figure["seconds"] or number >= _LEAST_SECONDS else number
    return minutes + increment if minutes else None

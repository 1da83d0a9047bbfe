"""The tags and the lines of an EGD table, as the many programs that write one lay them out."""

import re
from dataclasses import dataclass
from itertools import takewhile

from pairwright.exports.text import decode, split_lines
from pairwright.model.document import MAX_PLAYERS
from pairwright.model.errors import LimitExceeded
from pairwright.model.names import join_name
from pairwright.model.notices import Refusal
from pairwright.ratings.rank import Rank, parse_rank

# OpenGotha writes the first.
CODE_PAGES = ("iso8859-15", "cp1252", "cp1251")
_HEAD = 1 << 14
_TAG = re.compile(r"\s*;\s*([A-Za-z]{2})\s*\[(.*)\]")
_PLACE = re.compile(r"\(?([0-9]{1,5})[.)]?")
_RANK = re.compile(r"[0-9]{1,2}[kdp]", re.IGNORECASE)
_RESULT = re.compile(r"([0-9]{1,5})([-+=?])(!?)/?([wb?]?)([0-9]{0,2})(!?)", re.IGNORECASE)
# Word processors turn a hyphen into a dash.
_DASHES = str.maketrans("\u2212\u2013\u2014", "---")


class BadEgdLine(Refusal):
    code = "bad-egd-line"
    message = (
        "Line {line} is not a line of an EGD table: place, surname, first name, rank, country, "
        "club, then the results. Correct it, or start it with a semicolon."
    )


@dataclass(frozen=True, slots=True)
class Cell:
    """One round of one player, such as `12-/b5`."""

    opponent: int
    """0 for a round without a game."""
    sign: str
    colour: str
    """`w`, `b` or blank."""
    handicap: int | None
    by_default: bool


@dataclass(frozen=True, slots=True)
class Line:
    number: int
    place: int | None
    name: str
    rank: Rank
    country: str
    club: str
    pin: str
    columns: list[str]
    """The scores, then the results."""
    cells: list[Cell]
    """The columns at the end that look like results. A score such as `0=` does too."""


def recognises(data: bytes) -> bool:
    """Most of the first lines are a table's, whatever stands above them."""
    texts = [text for text in split_lines(decode(data[:_HEAD], CODE_PAGES)[0]) if _content(text)]
    readable = sum(_line(0, text) is not None for text in texts)
    return readable > 0 and 2 * readable >= len(texts)


def parse(table: str) -> tuple[dict[str, str], list[Line]]:
    """The tags, and the players' lines. A title or headings may stand above the first."""
    tags: dict[str, str] = {}
    lines: list[Line] = []
    for number, text in enumerate(split_lines(table), 1):
        if tag := _TAG.match(text):
            tags.setdefault(tag[1].upper(), tag[2].strip())
        elif line := _line(number, text):
            lines.append(line)
        elif (words := _content(text).split()) and (lines or any(map(_cell, words))):
            raise BadEgdLine(line=number)
        if len(lines) > MAX_PLAYERS:
            raise LimitExceeded(limit=MAX_PLAYERS, things="players")
    if not lines:
        raise BadEgdLine(line=1)
    return tags, lines


def _content(text: str) -> str:
    return text.partition(";")[0].strip()


def _line(number: int, text: str) -> Line | None:
    table, _, pin = _content(text).partition("|")
    words = table.split()
    place = _PLACE.fullmatch(words[0]) if words else None
    words = words[1:] if place else words
    if (found := _rank_among(words)) is None:
        return None
    at, rank = found
    origin = list(takewhile(lambda word: _cell(word) is None, words[at + 1 : at + 3]))
    columns = words[at + 1 + len(origin) :]
    cells = [cell for cell in takewhile(bool, map(_cell, reversed(columns))) if cell]
    if not cells:
        return None
    surname, *first_names = (word.replace("_", " ").strip() for word in words[:at])
    country, club = [*origin, "", ""][:2]
    return Line(
        number=number,
        place=int(place[1]) if place else None,
        name=join_name(surname, " ".join(first_names).strip("- ")),
        rank=rank,
        country="" if country.upper() == "XX" else country,
        club="" if club.lower() == "xxxx" else club,
        pin=pin.strip(),
        columns=columns,
        cells=cells[::-1],
    )


def _rank_among(words: list[str]) -> tuple[int, Rank] | None:
    """Third as a rule, where old tables leave out the k. Names may have more words, or one."""
    lettered = [at for at in range(1, min(len(words), 8)) if _RANK.fullmatch(words[at])]
    for at in [2, *lettered]:
        try:
            return at, parse_rank(words[at])
        except (ValueError, IndexError):
            continue
    return None


def _cell(word: str) -> Cell | None:
    if (found := _RESULT.fullmatch(word.translate(_DASHES))) is None:
        return None
    opponent, sign, early_mark, colour, stones, late_mark = found.groups()
    colour = colour.lower().strip("?")
    handicap = int(stones) if stones else 0 if colour else None
    return Cell(int(opponent), sign, colour, handicap, bool(early_mark or late_mark))

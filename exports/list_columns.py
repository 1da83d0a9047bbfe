"""The columns of a pairing list: our own text tables, CSV files and workbooks, in any language."""

import csv
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from itertools import accumulate, islice, product, takewhile

from rich.cells import cell_len

from pairwright.exports.languages import languages, translator
from pairwright.exports.spreadsheets.grids import csv_records
from pairwright.exports.spreadsheets.headers import squeezed
from pairwright.exports.tables.wording import BYES
from pairwright.model.games import SIDE_NAMES

Line = tuple[int, str]
Row = dict[str, str]

_HEADER_LINES = 8
_RULE = re.compile(r"-+( +-+)+ *")
_WORDS = {
    **{white: "white" for white, _ in SIDE_NAMES.values()},
    **{black: "black" for _, black in SIDE_NAMES.values()},
    **{word: word.lower() for word in ("Table", "Board", "Team", "Name", "Opponent", "Colour")},
    # Without colours, our spreadsheets are keyed thus.
    "first": "white",
    "second": "black",
    "first_id": "whiteid",
    "second_id": "blackid",
    "away": "black",
    "Side": "colour",
    **{word: f"{kind}bye" for kind, word in BYES.items()},
}


def meaning(text: str) -> str:
    """A heading, a colour or a kind of bye as our CSV files have it, from any of our languages."""
    return _meanings().get(squeezed(text), squeezed(text))


@cache
def _meanings() -> dict[str, str]:
    every = product(map(translator, languages()), _WORDS.items())
    return {"轮空": "pairingbye"} | {squeezed(_(word)): key for _, (word, key) in every}


def headed_rows(lines: list[Line]) -> Iterator[tuple[Line, Row]] | None:
    """Each row by its headings, if the list has those of games by table or of players by name."""
    for index, (_, text) in islice(enumerate(lines), _HEADER_LINES):
        if index and _RULE.fullmatch(text):
            starts = [dashes.start() for dashes in re.finditer("-+", text)]
            if keys := _keys(_cut(lines[index - 1][1], starts)):
                # Notes follow the table, after a blank line.
                body = takewhile(lambda line: line[1].strip(), lines[index + 1 :])
                return (
                    (line, dict(zip(keys, _cut(line[1], starts), strict=True))) for line in body
                )
        for sign in ",;\t":
            if keys := _keys(_cells(text, sign)):
                return _records(lines[index + 1 :], sign, keys)
    return None


def _keys(headings: list[str]) -> list[str]:
    keys = list(map(meaning, headings))
    if keys.count("team") == 2:
        # In Spanish, the column that names the host is headed as the home side would be.
        sides, keys = iter(("white", "black")), ["host" if key == "white" else key for key in keys]
        keys = [next(sides) if key == "team" else key for key in keys]
    by_table = {"white", "whiteid"} & {*keys} and {"black", "blackid"} & {*keys}
    return keys if by_table or {"name", "opponent"} <= {*keys} else []


def _records(lines: list[Line], sign: str, keys: list[str]) -> Iterator[tuple[Line, Row]]:
    for number, cells in csv_records([text for _, text in lines], sign):
        if any(cells):
            yield lines[number - 1], dict.fromkeys(keys, "") | dict(zip(keys, cells, strict=False))


def _cut(text: str, starts: list[int]) -> list[str]:
    """By the width on a terminal, where a Chinese character takes two places."""
    cells = [""] * len(starts)
    for letter, end in zip(text, accumulate(map(cell_len, text)), strict=True):
        cells[max(sum(start < end for start in starts) - 1, 0)] += letter
    return [cell.strip() for cell in cells]


def _cells(text: str, sign: str) -> list[str]:
    with suppress(csv.Error):
        return next(csv.reader([text], delimiter=sign, skipinitialspace=True), [])
    return []

"""A round typed by hand, a game to a line, or a spreadsheet with columns for White and Black."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice, product
from unicodedata import normalize

from pairwright.exports.pairs import starting_numbers
from pairwright.exports.spreadsheets.grids import Grid, csv_records, is_workbook, xlsx_grids
from pairwright.exports.spreadsheets.headers import squeezed
from pairwright.exports.text import decode, split_lines
from pairwright.model.document import Bye, Game, Round, Tournament
from pairwright.model.names import closed_up
from pairwright.model.notices import Refusal
from pairwright.model.seeding import alphabetical

# Of several columns for one side, the heading listed first wins.
_WHITE = ("whiteid", "white", "blancas", "白方")
_BLACK = ("blackid", "black", "negras", "黑方")
_NO_OPPONENT = ("", "0", "bye", "descanso", "輪空", "轮空")
_BOOKED_BYE = re.compile("(full|half|zero)(point)?bye")
_BETWEEN = re.compile(r"[-–—,;\t]| vs?\.? |$")
_BOARD_NUMBER = re.compile(r"^\s*[0-9]{1,4}[.):]\s*(?=[^0-9])")
_TITLE = re.compile("(round|ronda)[0-9]+|第[0-9一二三四五六七八九十]+[輪轮]")
_HEADER_LINES = 5
_LONGEST_LINE = 1000

_Line = tuple[int, str]
_Board = tuple[str, str | None]


class BadListLine(Refusal):
    code = "bad-list-line"
    message = (
        "Line {line} of the round, {value!r}, does not name two entrants of this event. Write "
        "'White - Black' or 'Name - bye', with names, ids or starting numbers."
    )


def text_of(data: bytes) -> str:
    """Of a workbook, the first sheet with a header, else the first, with tabs between its cells."""
    if not is_workbook(data):
        return decode(data)[0]
    texts = [_tabbed(grid) for grid in xlsx_grids(data)] or [""]
    return next((text for text in texts if _header(_lines_of(text))), texts[0])


def _tabbed(grid: Grid) -> str:
    rows = {line: "\t".join(cells).rstrip("\t") for line, cells in grid.lines}
    return "\n".join(rows.get(line, "") for line in range(1, max(rows, default=0) + 1))


def has_header(data: bytes) -> bool:
    return _header(_lines(data)) is not None


def read_list(data: bytes, tournament: Tournament) -> Round:
    lines, roll = _lines(data), _Roll(tournament)
    games, byes = [], []
    for (line, text), readings in _readings(lines):
        found = {board for white, black in readings if (board := roll.board(white, black))}
        if len(found) != 1:
            raise BadListLine(field="pairing", line=line, value=text[:80])
        white, black = found.pop()
        if black is None:
            byes.append(Bye(player=white, kind="pairing"))
        else:
            games.append(Game(white=white, black=black))
    return Round.model_construct(games=games, byes=byes)


def name_key(name: str) -> str:
    """The same for `Ibáñez, Lucía` as for `Lucia IBANEZ`."""
    return " ".join(sorted(re.findall(r"[^\W_]+", alphabetical(name))))


def _closed_key(name: str) -> str:
    return name_key(closed_up(name))


def ids_by_name(tournament: Tournament, key_of: Callable[[str], str] = name_key) -> dict[str, str]:
    """By key, for the names that only one entrant has."""
    keys = {entrant.id: key_of(entrant.shown_name) for entrant in tournament.entrants}
    count = Counter(keys.values())
    return {key: id for id, key in keys.items() if key and count[key] == 1}


class _Roll:
    """Finds an entrant by id, else by starting number, else by name."""

    def __init__(self, tournament: Tournament) -> None:
        self._by_id = {str(number): id for id, number in starting_numbers(tournament).items()}
        self._by_id |= {entrant.id: entrant.id for entrant in tournament.entrants}
        self._by_name = ids_by_name(tournament)
        self._by_closed_name = ids_by_name(tournament, _closed_key)

    def board(self, white: str, black: str) -> _Board | None:
        first, second = self._id(white), self._id(black)
        if first is None or first == second:
            return None
        return (first, second) if second or squeezed(black) in _NO_OPPONENT else None

    def _id(self, typed: str) -> str | None:
        return (
            self._by_id.get(typed.strip(' "'))
            or self._by_name.get(name_key(typed))
            or self._by_id.get(normalize("NFKC", typed).strip())
            or self._by_closed_name.get(_closed_key(typed))
        )


def _lines(data: bytes) -> list[_Line]:
    return _lines_of(text_of(data))


def _lines_of(whole: str) -> list[_Line]:
    """Without those that hold only separators, as a spreadsheet's empty rows do."""
    texts = enumerate(split_lines(whole), 1)
    # A lone quotation mark closes a cell that began on an earlier line.
    kept = ((line, text) for line, text in texts if re.search(r"\w", text) or text.count('"') == 1)
    return [(line, text[:_LONGEST_LINE]) for line, text in kept]


def _header(lines: list[_Line]) -> tuple[int, str, list[str]] | None:
    """Which of the lines it is, its separator and its headings."""
    for (index, (_, text)), sign in product(islice(enumerate(lines), _HEADER_LINES), ",;\t"):
        headings = [squeezed(cell) for cell in _cells(text, sign)]
        if {*headings} & {*_WHITE} and {*headings} & {*_BLACK}:
            return index, sign, headings
    return None


def _readings(lines: list[_Line]) -> Iterator[tuple[_Line, list[tuple[str, str]]]]:
    """Each game's line, with the ways to part it: names have hyphens and commas of their own."""
    if (header := _header(lines)) is None:
        is_titled = len(lines) > 1 and _TITLE.fullmatch(squeezed(lines[0][1]))
        for line, text in lines[1:] if is_titled else lines:
            game = _BOARD_NUMBER.sub("", text)
            cuts = _BETWEEN.finditer(game)
            yield (line, text), [(game[: cut.start()], game[cut.end() :]) for cut in cuts]
        return
    index, sign, headings = header
    white, black = (next(h for h in side if h in headings) for side in (_WHITE, _BLACK))
    texts = dict(lines[index + 1 :])
    # A quoted cell may run over several lines.
    padded = [texts.get(line, "") for line in range(1, lines[-1][0] + 1)]
    for line, cells in csv_records(padded, sign):
        row = dict(zip(headings, cells, strict=False))
        is_board_of_match = "table" in row and row.get("board")
        is_booked = any(_BOOKED_BYE.fullmatch(squeezed(cell)) for cell in row.values())
        if line in texts and not (is_board_of_match or is_booked):
            yield (line, texts[line]), [(row.get(white, ""), row.get(black, ""))]


def _cells(text: str, sign: str) -> list[str]:
    with suppress(csv.Error):
        return next(csv.reader([text], delimiter=sign, skipinitialspace=True))
    return []

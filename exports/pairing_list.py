"""A round typed by hand, a game to a line, or a list with headings, such as any that we print."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from unicodedata import normalize

from pairwright.exports.list_columns import Line, Row, headed_rows, meaning
from pairwright.exports.pairs import starting_numbers
from pairwright.exports.spreadsheets.grids import Grid, is_workbook, xlsx_grids
from pairwright.exports.spreadsheets.headers import squeezed
from pairwright.exports.tables.wording import titled_name
from pairwright.exports.text import decode, split_lines
from pairwright.model.document import Bye, Game, Round, Tournament
from pairwright.model.names import closed_up
from pairwright.model.notices import Refusal
from pairwright.model.seeding import alphabetical

_NO_OPPONENT = ("", "0", "pairingbye")
_BOOKED_BYES = ("fullbye", "halfbye", "zerobye")
_BETWEEN = re.compile(r"[-–—,;\t]| vs?\.? |$")
_BOARD_NUMBER = re.compile(r"^\s*[0-9]{1,4}[.):]\s*(?=[^0-9])")
_TITLE = re.compile("(round|ronda)[0-9]+|第[0-9一二三四五六七八九十]+[輪轮]")
_LONGEST_LINE = 1000

_Board = tuple[str, str | None]
_Reading = tuple[Line, list[tuple[str, str]]]


class BadListLine(Refusal):
    code = "bad-list-line"
    message = (
        "Line {line} of the round, {value!r}, does not name two entrants of this event. Write "
        "'White - Black' or 'Name - bye', with names, ids or starting numbers."
    )


class ListIsPdf(Refusal):
    code = "list-is-pdf"
    message = "A PDF cannot be read back. Give the same list as text, CSV or XLSX."


def text_of(data: bytes) -> str:
    """Of a workbook, the first sheet with a header, else the first, with tabs between its cells."""
    if data.startswith(b"%PDF-"):
        raise ListIsPdf(field="pairing")
    if not is_workbook(data):
        return decode(data)[0]
    texts = [_tabbed(grid) for grid in xlsx_grids(data)] or [""]
    return next((text for text in texts if headed_rows(_lines(text))), texts[0])


def _tabbed(grid: Grid) -> str:
    rows = {line: "\t".join(cells).rstrip("\t") for line, cells in grid.lines}
    return "\n".join(rows.get(line, "") for line in range(1, max(rows, default=0) + 1))


def has_header(data: bytes) -> bool:
    return headed_rows(_lines(text_of(data))) is not None


def read_list(data: bytes, tournament: Tournament) -> Round:
    lines, roll = _lines(text_of(data)), _Roll(tournament)
    rows = headed_rows(lines)
    games, byes = [], []
    for (line, text), readings in _headed(rows) if rows else _typed(lines):
        found = {board for white, black in readings if (board := roll.board(white, black))}
        if len(found) != 1:
            raise BadListLine(field="pairing", line=line, value=text[:80])
        white, black = found.pop()
        if black is None:
            byes.append(Bye(player=white, kind="pairing"))
        else:
            games.append(Game(white=white, black=black, has_colours=tournament.has_sides))
    return Round.model_construct(games=games, byes=byes)


def name_key(name: str) -> str:
    """The same for `Ibáñez, Lucía` as for `Lucia IBANEZ`."""
    return " ".join(sorted(re.findall(r"[^\W_]+", alphabetical(name))))


def _closed_key(name: str) -> str:
    return name_key(closed_up(name))


def ids_by_name(tournament: Tournament, key_of: Callable[[str], str] = name_key) -> dict[str, str]:
    """By key, for the names that only one entrant has."""
    return _unique({entrant.id: key_of(entrant.shown_name) for entrant in tournament.entrants})


def _unique(keys: dict[str, str]) -> dict[str, str]:
    count = Counter(keys.values())
    return {key: id for id, key in keys.items() if key and count[key] == 1}


class _Roll:
    """Finds an entrant by id, else by starting number, else by name."""

    def __init__(self, tournament: Tournament) -> None:
        self._by_id = {str(number): id for id, number in starting_numbers(tournament).items()}
        self._by_id |= {entrant.id: entrant.id for entrant in tournament.entrants}
        titled = {e.id: name_key(titled_name(e).text) for e in tournament.entrants}
        self._by_name = _unique(titled) | ids_by_name(tournament)
        self._by_closed_name = ids_by_name(tournament, _closed_key)

    def board(self, white: str, black: str) -> _Board | None:
        first, second = self._id(white), self._id(black)
        if first is None or first == second:
            return None
        return (first, second) if second or meaning(black) in _NO_OPPONENT else None

    def _id(self, typed: str) -> str | None:
        return (
            self._by_id.get(typed.strip(' "'))
            or self._by_id.get(typed.removeprefix("'"))
            or self._by_name.get(name_key(typed))
            or self._by_id.get(normalize("NFKC", typed).strip())
            or self._by_closed_name.get(_closed_key(typed))
        )


def _lines(whole: str) -> list[Line]:
    return [(line, text[:_LONGEST_LINE]) for line, text in enumerate(split_lines(whole), 1)]


def _typed(lines: list[Line]) -> Iterator[_Reading]:
    """Each game's line, with the ways to part it: names have hyphens and commas of their own."""
    lines = [(line, text) for line, text in lines if re.search(r"\w", text)]
    is_titled = len(lines) > 1 and _TITLE.fullmatch(squeezed(lines[0][1]))
    for line, text in lines[1:] if is_titled else lines:
        game = _BOARD_NUMBER.sub("", text)
        cuts = _BETWEEN.finditer(game)
        yield (line, text), [(game[: cut.start()], game[cut.end() :]) for cut in cuts]


def _headed(rows: Iterable[tuple[Line, Row]]) -> Iterator[_Reading]:
    """The games and the pairing bye. A match's boards and the booked byes are passed over."""
    seats: dict[object, list[tuple[Line, Row]]] = {}
    for line, row in rows:
        if any(
            meaning(row.get(key, "")) in _BOOKED_BYES for key in ("black", "opponent", "result")
        ):
            continue
        if "opponent" in row and "white" not in row:
            both = frozenset(name_key(row.get(key, "")) for key in ("name", "opponent"))
            seats.setdefault(row.get("table") or both, []).append((line, row))
        elif not ("table" in row and row.get("board")):
            yield line, [(_side(row, "whiteid", "white"), _side(row, "blackid", "black"))]
    yield from map(_at_one_table, seats.values())


def _side(row: Row, *keys: str) -> str:
    return next(filter(None, map(row.get, keys)), "")


def _at_one_table(seats: list[tuple[Line, Row]]) -> _Reading:
    """From a list by name. A match has the colours of its first board."""
    line, row = min(seats, key=lambda seat: seat[1].get("board", "").zfill(2))
    own, *others = dict.fromkeys(
        _side(seat, "team", "id", "name") for seat in (row, *(seat for _, seat in seats))
    )
    other = others[0] if others else row["opponent"]
    is_black = meaning(row.get("colour", "")) == "black"
    return line, [] if others[1:] else [(other, own) if is_black else (own, other)]

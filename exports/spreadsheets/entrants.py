"""One section of an entry list as a document: its players, and its teams if it has any."""

import re
from collections.abc import Hashable, Sequence
from typing import Any, cast

from pairwright.exports.spreadsheets import values
from pairwright.exports.spreadsheets.byes import requested_byes
from pairwright.exports.spreadsheets.listing import Listing
from pairwright.exports.spreadsheets.refusals import (
    AmbiguousRank,
    AmbiguousRating,
    BadValue,
    BlankCell,
    ImplausibleRating,
    NotANumber,
    NotARank,
    RepeatedValue,
)
from pairwright.model.document import MAX_PLAYERS, Player, Tournament
from pairwright.model.errors import InvalidField, LimitExceeded
from pairwright.model.games import GAMES, GameName
from pairwright.model.ids import fresh_id
from pairwright.model.names import sorted_words
from pairwright.model.notices import Notice, Phrase
from pairwright.model.validation import parse_tournament, refusing_invalid

SAME_NAME = Phrase(
    "entries-same-name",
    "Lines {first} and {line} both list {name}. They were kept as two players.",
)
DATE_AS_GIVEN = Phrase(
    "entries-date-as-given",
    "The date {value!r} on line {line} is unclear, so dates like it were kept as typed. "
    "Write them as YYYY-MM-DD.",
)
TEAM_IS_LABEL = Phrase(
    "entries-team-is-label",
    "The players are paired one by one, and {column!r} is only a label. "
    "For matches between teams, add a Board column.",
)

_LONGEST_TEXT = 200
# Every Elo or GoR rating that has decimals is far above this.
_SMALL_RATING = 30
_HIGHEST_RATING = 3500
_RESERVE = MAX_PLAYERS + 1


class SectionReader:
    """Reads a listing column by column, since one cell often explains another."""

    def __init__(self, listing: Listing, game: str | None, teams: bool) -> None:
        if len(listing.lines) > MAX_PLAYERS:
            raise LimitExceeded(field="players", limit=MAX_PLAYERS, things="players")
        self.listing = listing
        self.lines = listing.lines
        self.game = GAMES[cast(GameName, game or ("go" if self._looks_like_go() else "chess"))]
        self.is_go_by_choice = bool(game) and self.game.has_ranks
        self.has_teams = "team" in listing.fields and (teams or "board" in listing.fields)
        self.warnings: list[Notice] = []

    def tournament(self, name: str) -> Tournament:
        players = self._players()
        document: dict[str, Any] = {"name": name[:_LONGEST_TEXT], "game": self.game.name}
        if self.game.has_ranks:
            document["system"] = self.game.usual_system
        if self.has_teams:
            document["teams"] = self._teams(players)
        else:
            document["booked_byes"] = [
                {"player": players[row].id, "round": round, "kind": kind}
                for row, round, kind in requested_byes(self.listing, self.warnings)
            ]
        return parse_tournament(document | {"players": players})

    def _looks_like_go(self) -> bool:
        headings = " ".join(column.heading for column in self.listing.fields.values())
        return "go_rank" in self.listing.fields or bool(
            re.search(r"(?i)\b(gor|eg[df])\b", headings)
        )

    def _players(self) -> list[Player]:
        names = self._names()
        ranks, seeds = self._ranks_and_seeds()
        columns: dict[str, Sequence[object]] = {
            "id": self._ids(names),
            "name": names,
            "seed": seeds,
            "rating": self._ratings(),
            "rank": ranks,
            "club": values.spelt_alike(self._texts("club")),
            "country": values.spelt_alike(self._texts("country")),
            "title": [values.title(cell) for cell in self._texts("title")],
            "sex": values.sexes(self._texts("sex")),
            "birth_date": self._birth_dates(),
            "federation_id": [
                "" if (id := values.code(cell)) == "0" else id
                for cell in self._texts("federation_id")
            ],
            "k_factor": self._whole_numbers("k_factor", example=20),
            "labels": self._labels(),
        }
        rows = zip(self.lines, *columns.values(), strict=True)
        return [_player(line, dict(zip(columns, row, strict=True))) for line, *row in rows]

    def _texts(self, field: str) -> list[str]:
        """A dash is nobody's club. Kept, it would keep everyone without a club apart."""
        cells = self.listing.cells(field)
        return ["" if values.is_blank(cell) else cell for cell in cells]

    def _names(self) -> list[str]:
        names = self.listing.names()
        if "" in names:
            columns = map(self.listing.fields.get, ("full_name", "surname", "first_name"))
            heading = next((column.heading for column in columns if column), "Name")
            raise BlankCell(line=self.lines[names.index("")], column=heading)
        for first, row in _repeats([sorted_words(name) for name in names]):
            line = self.lines[row]
            self.warnings.append(SAME_NAME(first=self.lines[first], line=line, name=names[row]))
        return names

    def _ids(self, names: list[str]) -> list[str]:
        """The list's own where it has them, else made from the names."""
        given = [values.code(cell) for cell in self._texts("id")]
        self._refuse_repeats("id", given)
        return _ids_for(names, given, set(given))

    def _ratings(self) -> list[float | None]:
        """1.850 is eighteen hundred and fifty, unless the column holds ratings such as 3.5."""
        cells = self.listing.cells("rating")
        large, small = (
            [values.parse_number(cell, thousands=thousands) for cell in cells]
            for thousands in (True, False)
        )
        self._refuse_unread("rating", large, example=1850)
        sure = [
            abs(number)
            for number, other in zip(large, small, strict=True)
            if number and number == other
        ]
        is_elo = self.game.follows_fide or self.game.has_ranks
        if not is_elo and all(number < _SMALL_RATING for number in sure):
            return [
                big if little is None else little for big, little in zip(large, small, strict=True)
            ]
        if large != small and any(number < _SMALL_RATING and number % 1 for number in sure):
            row = next(row for row in range(len(cells)) if large[row] != small[row])
            raise AmbiguousRating(line=self.lines[row], value=cells[row])
        for row, number in enumerate(large if is_elo else ()):
            if number and number > _HIGHEST_RATING:
                raise ImplausibleRating(**self._place("rating", row))
        # Chess lists write 0 for unrated; in Go it is a rating.
        return [number or None for number in large] if self.game.follows_fide else large

    def _ranks_and_seeds(self) -> tuple[list[str | None], list[int | None]]:
        """Bare numbers under `Rank` are a seeding, unless the game is given as Go.

        Even then, a column that counts from 1 to the number of players is a seeding.
        """
        fields = self.listing.fields
        numbers = self._whole_numbers("rank", example=12)
        counts = set(numbers) == set(range(1, len(numbers) + 1))
        if "rank" in fields and "go_rank" not in fields:
            if self.is_go_by_choice and not counts:
                return self._ranks("rank"), self._seeds("seed")
            if "seed" not in fields and (repeats := _repeats(numbers)):
                raise AmbiguousRank(**self._place("rank", repeats[0][1]))
        return self._ranks("go_rank"), self._seeds("seed" if "seed" in fields else "rank")

    def _ranks(self, field: str) -> list[str | None]:
        ranks = []
        for row, cell in enumerate(self.listing.cells(field)):
            rank = values.graded_rank(cell)
            if rank is None and not values.is_nothing(cell):
                rank = values.graded_rank(f"{values.parse_whole(cell)}k")
                if rank is None or not self.is_go_by_choice:
                    raise (AmbiguousRank if rank else NotARank)(**self._place(field, row))
            ranks.append(rank)
        return ranks

    def _seeds(self, field: str) -> list[int | None]:
        """In a team list the numbers would be the teams' or the boards', not the players'."""
        if self.has_teams:
            return [None] * len(self.lines)
        seeds = self._whole_numbers(field, example=12)
        self._refuse_repeats(field, seeds)
        return seeds

    def _whole_numbers(self, field: str, *, example: int) -> list[int | None]:
        numbers = [values.parse_whole(cell) for cell in self.listing.cells(field)]
        self._refuse_unread(field, numbers, example=example)
        return [number or None for number in numbers]

    def _birth_dates(self) -> list[str]:
        cells = self._texts("birth_date")
        dates = values.dates(cells)
        if None in dates:
            row = dates.index(None)
            self.warnings.append(DATE_AS_GIVEN(line=self.lines[row], value=cells[row]))
        return [date or cell for date, cell in zip(dates, cells, strict=True)]

    def _labels(self) -> list[dict[str, str]]:
        columns = dict(self.listing.labels)
        for field in () if self.has_teams else ("team", "board"):
            if column := self.listing.fields.get(field):
                columns[field] = column
                if field == "team":
                    self.warnings.append(TEAM_IS_LABEL(column=column.heading))
        labels = {name: values.spelt_alike(column.cells) for name, column in columns.items()}
        return [
            {
                name: cells[row][:_LONGEST_TEXT]
                for name, cells in labels.items()
                if not values.is_blank(cells[row])
            }
            for row in range(len(self.lines))
        ]

    def _teams(self, players: list[Player]) -> list[dict[str, Any]]:
        """Rosters in board order. Those without a board number follow as reserves."""
        boards = [values.parse_whole(cell) for cell in self.listing.cells("board")]
        groups = self.listing.groups("team", self.warnings)
        team_of = {row: name for name, rows in groups.items() for row in rows}
        self._refuse_repeats("board", [b and (team_of[row], b) for row, b in enumerate(boards)])
        ids = _ids_for(list(groups), [""] * len(groups), {player.id for player in players})
        return [
            _team(
                id,
                name,
                [players[row] for row in sorted(rows, key=lambda r: boards[r] or _RESERVE)],
            )
            for id, (name, rows) in zip(ids, groups.items(), strict=True)
        ]

    def _place(self, field: str, row: int) -> dict[str, Any]:
        column = self.listing.fields[field]
        return {"line": self.lines[row], "value": column.cells[row][:60], "column": column.heading}

    def _refuse_unread(self, field: str, numbers: Sequence[float | None], *, example: int) -> None:
        for row, cell in enumerate(self.listing.cells(field)):
            if numbers[row] is None and not values.is_nothing(cell):
                raise NotANumber(**self._place(field, row), example=example)

    def _refuse_repeats(self, field: str, keys: Sequence[Hashable]) -> None:
        for first, row in _repeats(keys):
            raise RepeatedValue(**self._place(field, row), first=self.lines[first])


def _repeats(keys: Sequence[Hashable]) -> list[tuple[int, int]]:
    """Each row that repeats a key, after the row that had it first. Blanks never repeat."""
    seen: dict[Hashable, int] = {}
    firsts = ((seen.setdefault(key, row), row) for row, key in enumerate(keys) if key)
    return [(first, row) for first, row in firsts if first != row]


def _ids_for(names: list[str], given: list[str], taken: set[str]) -> list[str]:
    ids = []
    for name, id in zip(names, given, strict=True):
        ids.append(id or fresh_id(name, taken))
        taken.add(ids[-1])
    return ids


def _player(line: int, fields: dict[str, object]) -> Player:
    given = {name: value for name, value in fields.items() if value not in (None, "", {})}
    try:
        with refusing_invalid():
            return Player.model_validate(given)
    except InvalidField as invalid:
        raise BadValue(field=invalid.field, line=line, reason=invalid.notice) from None


def _team(id: str, name: str, roster: list[Player]) -> dict[str, Any]:
    """A team has the club or country that all its players share."""
    team: dict[str, Any] = {"id": id, "name": name, "players": [player.id for player in roster]}
    for label in ("club", "country"):
        if len(shared := {player.label(label) for player in roster} - {""}) == 1:
            team[label] = shared.pop()
    return team

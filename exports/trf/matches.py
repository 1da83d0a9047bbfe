"""Team matches. A TRF has no record for one: it is put together from the players' games."""

from collections import defaultdict
from collections.abc import Iterator

from pairwright.exports.trf.players import Cell, Crosstable
from pairwright.exports.trf.records import Contradiction, Fields, Record, Report
from pairwright.exports.trf.teams import LineUps, Summaries, Summary, Teams
from pairwright.model.document.base import MAX_BOARDS
from pairwright.model.notices import Phrase, Refusal

_WALKOVERS = {"+", "U", "F", "1", "W"}

WALKOVER = Phrase(
    "trf-walkover",
    "Lines {lines}: {mark!r} without an opponent was read as a board won by forfeit.",
)


class NotAMatch(Refusal):
    code = "trf-not-a-match"
    message = (
        "Line {line}: the game of {player} in round {round} fits no match between two teams. "
        "Check the opponent, and the rosters in records 310 or 013."
    )


class MatchReader:
    """Reads the rounds of one team event."""

    def __init__(
        self,
        teams: Teams,
        table: Crosstable,
        line_ups: LineUps,
        summaries: Summaries,
        report: Report,
    ) -> None:
        self._teams, self._table, self._line_ups, self._report = teams, table, line_ups, report
        self._team_of = {id: team.id for team in teams.values() for id in team.players}
        self._summaries = summaries
        self._forfeits: dict[int, list[Record]] = defaultdict(list)
        for record in report.all("330"):
            self._forfeits[record.round(8, required=True)].append(record)
        colours = report.only("352")
        self._colours = colours.value.upper() if colours else "WB"
        if colours and (self._colours.strip("WB") or len(self._colours) > MAX_BOARDS):
            raise colours.unreadable(colours.value)

    def rules(self) -> Fields:
        """The document's `matches`, as far as records 352 and 320 set them."""
        rules: Fields = {}
        if self._report.first("352"):
            is_usual = ("WB" * MAX_BOARDS).startswith(self._colours)
            rules = {"boards": len(self._colours), "colours": "WB" if is_usual else self._colours}
        if record := self._report.only("320"):
            rules["bye_match_points"] = record.points(5, 8)
            rules["bye_game_points"] = record.points(10, 13)
        return rules

    def rounds(self, games: list[list[Fields]]) -> list[list[Fields]]:
        summarised = [
            round for (round, _), said in self._summaries.items() if said.opponent.isdigit()
        ]
        last = max([len(games), *self._forfeits, *summarised])
        padded = games + [[]] * (last - len(games))
        rounds = [self._matches(round, played) for round, played in enumerate(padded, 1)]
        while rounds and not rounds[-1]:
            rounds.pop()
        return rounds

    def _matches(self, round: int, games: list[Fields]) -> list[Fields]:
        opponent: dict[str, str] = {}
        boards: dict[frozenset[str], list[Fields]] = defaultdict(list)
        for game in games:
            one, other = self._team_of.get(game["white"]), self._team_of.get(game["black"])
            if not one or not other or not _meet(opponent, one, other):
                player = self._table[game["black" if one and not other else "white"]]
                raise NotAMatch(line=player.line, player=player.name, round=round, ids=[player.id])
            boards[frozenset((one, other))].append(game)
        declared: dict[frozenset[str], Fields] = {}
        for record, match in self._declared(round, opponent):
            if not _meet(opponent, match["white"], match["black"]):
                raise Contradiction(line=record.line, other=self._teams[match["white"]].line)
            declared.setdefault(frozenset((match["white"], match["black"])), match)
        pairs = (sorted(pair, key=int) for pair in boards.keys() | declared.keys())
        return [
            self._match(round, pair, boards[frozenset(pair)], declared.get(frozenset(pair), {}))
            for pair in sorted(pairs, key=lambda pair: int(pair[0]))
        ]

    def _declared(self, round: int, known: dict[str, str]) -> Iterator[tuple[Record, Fields]]:
        """Matches that need no game to be known: forfeits (330), then the summaries (802)."""
        for record in self._forfeits.get(round, ()):
            if (result := record.field(5, 6)) not in ("+-", "-+", "--"):
                raise record.unreadable(result)
            white, black = (record.id(record.number(c, c + 2), self._teams) for c in (12, 16))
            yield record, {"white": white, "black": black, "result": result}
        for id in self._teams:
            own = self._summaries.get((round, id))
            other = own and self._summaries.get((round, own.opponent))
            if own and other and own.colour == "W" and known.keys().isdisjoint((id, own.opponent)):
                yield own.record, {"white": id, "black": own.opponent} | _summed_up(own, other)

    def _match(self, round: int, pair: list[str], games: list[Fields], declared: Fields) -> Fields:
        seats = self._seats(round, pair)
        game_of = {game[side]: game for game in games for side in ("white", "black")}
        first_is_white = declared["white"] == pair[0] if declared else self._leads(seats, game_of)
        boards = []
        for place, (one, other) in enumerate(seats):
            in_order = first_is_white == self._has_white(place)
            white, black = (one, other) if in_order else (other, one)
            boards.append(game_of.get(white) or self._unplayed(white, black, round))
        if not games and not any("+" in board["result"] for board in boards):
            boards = []
        white, black = pair if first_is_white else pair[::-1]
        return declared | {"white": white, "black": black, "boards": boards}

    def _seats(self, round: int, pair: list[str]) -> list[list[str | None]]:
        """Each board's players, the first team's first. The better known line-up sets the order."""
        lists = [self._line_up(round, team) for team in pair]
        known = [
            ((round, team) in self._line_ups, len(ids))
            for team, ids in zip(pair, lists, strict=True)
        ]
        side = known.index(max(known))
        seats = [[id, (id and self._cell(id, round).opponent) or None] for id in lists[side]]
        for place, id in enumerate(lists[1 - side]):
            if id and not self._cell(id, round).opponent:
                is_free = place < len(seats) and not seats[place][1]
                if is_free:
                    seats[place][1] = id
                else:
                    seats.insert(place, [None, id])
        while seats and not any(seats[-1]):
            seats.pop()
        return [seat[::-1] for seat in seats] if side else seats

    def _line_up(self, round: int, team: str) -> list[str | None]:
        """As record 300 gives it, then any other player who played or won a board."""
        given = self._line_ups.get((round, team), [])
        cells = {id: self._cell(id, round) for id in self._teams[team].players if id not in given}
        return given + [
            id for id, cell in cells.items() if cell.opponent or cell.result in _WALKOVERS
        ]

    def _leads(self, seats: list[list[str | None]], game_of: Fields) -> bool:
        """Whether the first team is the White team, by the top board that has colours."""
        for place, (id, _) in enumerate(seats):
            if id in game_of and game_of[id].get("has_colours", True):
                return bool((game_of[id]["white"] == id) == self._has_white(place))
        return True

    def _has_white(self, place: int) -> bool:
        return self._colours[place % len(self._colours)] == "W"

    def _unplayed(self, white: str | None, black: str | None, round: int) -> Fields:
        result = ""
        for id in (white, black):
            mark = self._cell(id, round).result if id else ""
            if id and mark in _WALKOVERS and mark != "+":
                self._report.note(WALKOVER, self._table[id].line, mark=mark)
            result += "+" if mark in _WALKOVERS else "-"
        return {"white": white, "black": black, "result": result}

    def _cell(self, id: str, round: int) -> Cell:
        return self._table[id].cell(round)


def _meet(opponent: dict[str, str], one: str, other: str) -> bool:
    """Records that two teams meet, unless either meets somebody else."""
    return (
        one != other
        and opponent.setdefault(one, other) == other
        and opponent.setdefault(other, one) == one
    )


def _summed_up(white: Summary, black: Summary) -> Fields:
    """The result of a match of which only the game points are known."""
    if white.points is None or black.points is None:
        return {}
    forfeit = white.forfeit or black.forfeit
    if white.points == black.points:
        played, awarded = ("1/2-1/2", "==") if white.points else ("0-0", "--")
    else:
        played, awarded = ("1-0", "+-") if white.points > black.points else ("0-1", "-+")
    return {"result": awarded if forfeit else played}

"""Writes a team event: its players' cells, and records 013, 300, 310, 320, 330, 352, 362, 802."""

from collections.abc import Iterator, Mapping, Sequence

from pairwright.exports.trf.bye_lines import ByeSheet
from pairwright.exports.trf.draft import Draft
from pairwright.exports.trf.player_lines import Entries, Entry, enter_game
from pairwright.model.document import Board, Game, Team
from pairwright.model.errors import LimitExceeded
from pairwright.model.matches import MatchScorer, line_ups
from pairwright.model.outcomes import Outcome

_MOST_TEAMS = 999
_FORFEITS = ("+-", "-+", "--")
_SUMMARY_BYES = {"U": "PAB", "F": "FPB", "H": "HPB", "Z": "ZPB"}


class TeamWriter:
    def __init__(self, draft: Draft, byes: ByeSheet, number: Mapping[str, int]) -> None:
        """`number` is each player's starting rank."""
        self._draft, self._byes, self._number = draft, byes, number
        self._event = event = draft.tournament
        self._scorer = MatchScorer(event)
        self._teams = {
            team.id: team for team in sorted(event.teams, key=lambda t: draft.number[t.id])
        }
        self._matches = [
            (round, match) for round, played in enumerate(event.rounds, 1) for match in played.games
        ]
        if draft.modern and len(event.teams) > _MOST_TEAMS:
            raise LimitExceeded(limit=_MOST_TEAMS, things="teams")

    def entries(self) -> Entries:
        """TRF16 can show a team's bye only in the cells of those who would have played."""
        draft = self._draft
        entries: Entries = {id: {} for id in self._number}
        for round, match in self._matches:
            for board in self._scorer.boards_of(match) or self._forfeited_boards(match, round):
                enter_game(entries, board, round, self._number, draft)
            if not self._is_held(match):
                draft.lost.add("rounds.games.result")
        for (round, id), mark in self._byes.marks.items():
            if round <= draft.history.rounds:
                for player in self._teams[id].players[: self._scorer.boards]:
                    entries[player][round] = Entry(mark)
            elif not draft.modern:
                draft.lost.add("booked_byes")
        if any(player.away or player.first_round > 1 for player in self._event.players):
            draft.lost.add("players.away")
        return entries

    def _forfeited_boards(self, match: Game, round: int) -> list[Board]:
        """A forfeited match shows on every board. With record 330, it needs no opponents."""
        if match.result not in _FORFEITS:
            return []
        seats = line_ups(self._event, round)
        if self._draft.modern:
            sides = zip((match.white, match.black), match.result, strict=True)
            return [
                Board(white=id, result="+-" if mark == "+" else "--")
                for team, mark in sides
                for id in seats.get(team, ())
            ]
        return [
            Board(white=one, black=other, result=match.result)
            if place % 2 == 0
            else Board(white=other, black=one, result=match.result[::-1])
            for place, (one, other) in enumerate(
                zip(seats.get(match.white, ()), seats.get(match.black, ()), strict=False)
            )
        ]

    def _is_held(self, match: Game) -> bool:
        """Whether the file will give this match its opponents and its result."""
        if self._draft.modern and (match.result in _FORFEITS or not match.boards):
            return match.result not in ("1/2-0", "0-1/2", "1-1", "1-1/2", "1/2-1", "++")
        if not match.boards:
            rosters = (self._teams[id].players for id in (match.white, match.black))
            return match.result in _FORFEITS and all(rosters)
        by_boards = self._scorer.score(match.model_copy(update={"result": None})).result
        return match.result in (None, by_boards) and (self._draft.modern or _has_game(match))

    def old_lines(self) -> Iterator[str]:
        for team in self._teams.values():
            name = self._draft.cut(team.shown_name, 32, "name", team.shown_name)
            yield f"013 {name}{self._players(team.players)}"

    def lines(self, places: Mapping[str, int]) -> Iterator[str]:
        draft, rules = self._draft, self._event.matches
        yield f"352 {(self._event.board_colours * self._scorer.boards)[: self._scorer.boards]}"
        values = {"TW": rules.win, "TD": rules.draw, "TL": rules.loss}
        yield "362 " + "   ".join(
            key + draft.points(points, "matches") for key, points in values.items()
        )
        for team in self._teams.values():
            yield self._team_line(team, places[team.id])
        yield self._pairing_byes()
        yield from self._line_up_lines()
        for round, match in self._matches:
            if (result := self._forfeit(match)) is not None:
                white, black = draft.number[match.white], draft.number[match.black]
                yield f"330 {result} {round:3} {white:3} {black:3}"
        if any(not _has_game(match) and not self._forfeit(match) for _, match in self._matches):
            yield from map(self._summary, self._teams.values())

    def _forfeit(self, match: Game) -> str | None:
        result = match.result if _has_game(match) else self._scorer.score(match).result
        return result if result in _FORFEITS else None

    def _team_line(self, team: Team, place: int) -> str:
        draft, name = self._draft, team.shown_name
        if team.rating is not None and (team.rating <= 0 or team.rating != round(team.rating)):
            draft.lost.add("teams.rating")
        strength = draft.whole(max(round(team.rating or 0), 0) or "", 6, "rating", name)
        return (
            f"310 {draft.number[team.id]:3} {draft.cut(name, 32, 'name', name)} "
            f"{draft.cut(team.label('nickname'), 5, 'nickname', name)} {strength} "
            f"{self._totals(team)} {place:3}  {self._players(team.players)}"
        )

    def _totals(self, team: Team) -> str:
        history = self._draft.history
        scores = [history.totals, history.secondary_totals]
        if self._event.matches.primary == "game-points":
            scores.reverse()
        units = (score[-1, history.index[team.id]] for score in scores)
        return " ".join(self._draft.units(total, "score", team.shown_name, 6) for total in units)

    def _pairing_byes(self) -> str:
        """Record 320 has room for one a round. Any other shows in its players' cells."""
        draft, scorer = self._draft, self._scorer
        given = {
            round: draft.number[id] for (round, id), mark in self._byes.marks.items() if mark == "U"
        }
        worth = (
            values[Outcome.PAIRING_BYE] for values in (scorer.match_values, scorer.game_values)
        )
        rounds = range(1, max([draft.history.rounds, *given]) + 1)
        fields = [draft.units(units, "matches") for units in worth]
        return " ".join(["320", *fields, *(f"{given.get(round, 0):03}" for round in rounds)])

    def _line_up_lines(self) -> Iterator[str]:
        """Where the order of the roster does not tell who sat where."""
        number = self._draft.number
        for round, match in self._matches:
            seats = [
                (b.black, b.white) if self._scorer.is_reversed(match, b) else (b.white, b.black)
                for b in match.boards
            ]
            seats += [(None, None)] * (self._scorer.boards - len(seats) if seats else 0)
            teams = (match.white, match.black)
            for side, team in enumerate(teams):
                seated = [pair[side] for pair in seats]
                in_order = [id for id in self._teams[team].players if id in seated]
                if seated != in_order or any(None in pair for pair in seats):
                    yield self._line_up(round, team, number[teams[1 - side]], seated)
        for given in self._event.line_ups:
            if given.round > self._draft.history.rounds:
                yield self._line_up(given.round, given.team, 0, given.players)

    def _line_up(self, round: int, team: str, opponent: int, ids: list[str | None]) -> str:
        return f"300 {round:3} {self._draft.number[team]:3} {opponent:3} {self._players(ids)}"

    def _summary(self, team: Team) -> str:
        draft, history = self._draft, self._draft.history
        index = history.index[team.id]
        by_games = self._event.matches.primary == "game-points"
        game_points = history.points if by_games else history.secondary
        cells = []
        for row in range(history.rounds):
            outcome = Outcome(history.outcome[row, index])
            bye = _SUMMARY_BYES.get(self._byes.marks.get((row + 1, team.id), ""), "")
            opponent = history.opponent[row, index] + 1 or bye
            colour = " wb"[history.colour[row, index]]
            is_known = opponent and outcome != Outcome.PENDING
            points = draft.units(game_points[row, index], "score") if is_known else ""
            cells.append(f"{opponent:>3} {colour} {points:4}{'f' * outcome.is_forfeit:1}")
        start = f"802 {index + 1:3} {team.label('nickname')[:5]:5} {self._totals(team)}"
        return f"{start} {'  '.join(cells)}"

    def _players(self, ids: Sequence[str | None]) -> str:
        return " ".join(f"{self._number[id]:4}" if id else "0000" for id in ids)


def _has_game(match: Game) -> bool:
    return any(board.white and board.black for board in match.boards)

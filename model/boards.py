"""Fills team matches with boards: line-ups, colours down the boards, forfeits and venues."""

from collections import defaultdict

from pairwright.model.berger import schedule_of
from pairwright.model.document import Board, Game, Result, Round, Tournament
from pairwright.model.handicap import with_handicaps
from pairwright.model.history import History
from pairwright.model.matches import board_count, line_ups

# By whether White, then Black, is there to play.
RESULT_OF_ATTENDANCE: dict[tuple[bool, bool], Result | None] = {
    (True, True): None,
    (True, False): "+-",
    (False, True): "-+",
    (False, False): "--",
}


def completed(history: History, games: list[Game]) -> list[Game]:
    """Bare pairs of the round after `history`, with a match's boards and the handicaps of Go."""
    tournament = history.tournament
    if tournament.teams:
        games = with_boards(tournament, history.rounds + 1, games)
    if tournament.game_info.has_handicaps:
        games = with_handicaps(history, games)
    return games


def with_boards(tournament: Tournament, round: int, games: list[Game]) -> list[Game]:
    """The matches with their boards and, in a league, their venues.

    A match has no boards if it is forfeited already, or if a team is entered without a roster.
    """
    boards = board_count(tournament)
    seats = line_ups(tournament, round)
    pattern = (tournament.board_colours * boards)[:boards]
    hosts = _hosts(tournament, round, games) if tournament.matches.league else set()
    filled = []
    for game in games:
        changes: dict[str, object] = {}
        if game.result is None and game.white in seats and game.black in seats:
            rows = zip(seats[game.white], seats[game.black], pattern, strict=True)
            changes["boards"] = [_board(a, b) if c == "W" else _board(b, a) for a, b, c in rows]
        if hosts and not game.home:
            changes["home"] = game.white if game.white in hosts else game.black
        filled.append(game.model_copy(update=changes))
    return filled


def result_of_attendance(board: Board) -> Result | None:
    """The forfeit that an empty seat brings. None where both seats are taken."""
    return RESULT_OF_ATTENDANCE[board.white is not None, board.black is not None]


def _board(white: str | None, black: str | None) -> Board:
    result = RESULT_OF_ATTENDANCE[white is not None, black is not None]
    return Board(white=white, black=black, result=result)


def _hosts(tournament: Tournament, round: int, games: list[Game]) -> set[str]:
    """A Berger table alternates venues as well as can be, so a round robin keeps to it if it can.

    Once a venue has been changed, and in any other system, each match goes by the teams' records.
    """
    earlier = tournament.rounds[: round - 1]
    if tournament.system_info.is_round_robin:
        schedule = schedule_of(tournament)
        if schedule.has_venues_of(earlier):
            return schedule.hosts(round)
    venues = _Venues(earlier)
    return {venues.host(game.white, game.black) for game in games}


class _Venues:
    """Where each team has played so far."""

    def __init__(self, rounds: list[Round]) -> None:
        self._at_home: dict[str, list[int]] = defaultdict(list)
        self._hosted: dict[tuple[str, str], int] = defaultdict(int)
        for game in (game for round in rounds for game in round.games):
            if game.home:
                guest = game.black if game.home == game.white else game.white
                self._at_home[game.home].append(1)
                self._at_home[guest].append(-1)
                self._hosted[game.home, guest] += 1

    def host(self, first: str, second: str) -> str:
        """Whoever owes the other a return match, has hosted less, or was away more recently."""

        def hosting(team: str, other: str) -> tuple[int, int, list[int]]:
            record = self._at_home[team]
            return self._hosted[team, other], sum(record), [*reversed(record), 0]

        return first if hosting(first, second) <= hosting(second, first) else second

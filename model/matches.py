"""Team matches: from boards to game points, a result and match points."""

from dataclasses import dataclass
from fractions import Fraction

from pairwright.model.document import Board, Game, Result, Tournament
from pairwright.model.document.scoring import Scoring
from pairwright.model.notices import Refusal
from pairwright.model.outcomes import (
    OUTCOMES_OF_RESULT,
    RESULT_OF_OUTCOMES,
    Outcome,
    outcome_values,
)
from pairwright.model.points import to_units


class LineUpTooLong(Refusal):
    code = "line-up-too-long"
    message = (
        "{team} has a line-up of {count} for round {round}, but a match has {boards} boards. "
        "Shorten it, or raise the number of boards."
    )


@dataclass(frozen=True, slots=True)
class MatchScore:
    """Pairs hold the White team's figure, then the Black team's. Points are in units."""

    result: Result | None
    game_points: tuple[int, int]
    boards: list[tuple[int, int]]


def board_count(tournament: Tournament) -> int:
    """Boards in a match: as set, else as played, else as many as every roster can fill."""
    played = (len(game.boards) for round in tournament.rounds for game in round.games)
    rosters = (len(team.players) for team in tournament.teams if team.players)
    return tournament.matches.boards or max(played, default=0) or min(rosters, default=1)


def line_ups(tournament: Tournament, round: int) -> dict[str, list[str | None]]:
    """Who sits on each board for every team that has a roster. None is an empty board.

    Without a line-up for the round, those who are not away play in roster order, so reserves
    come in on the last boards. Of two line-ups for one round, the later counts.
    """
    boards = board_count(tournament)
    away = {player.id for player in tournament.players if player.is_away(round)}
    seats: dict[str, list[str | None]] = {
        team.id: [id for id in team.players if id not in away]
        for team in tournament.teams
        if team.players
    }
    for index, given in enumerate(tournament.line_ups):
        if given.round != round:
            continue
        if any(given.players[boards:]):
            name = next(team.shown_name for team in tournament.teams if team.id == given.team)
            raise LineUpTooLong(
                field=f"line_ups[{index}].players",
                team=name,
                count=len(given.players),
                round=round,
                boards=boards,
                ids=[given.team],
            )
        seats[given.team] = given.players
    return {team: (players + [None] * boards)[:boards] for team, players in seats.items()}


class MatchScorer:
    """Scores the matches of one team event."""

    def __init__(self, tournament: Tournament) -> None:
        rules = tournament.matches
        self.boards = board_count(tournament)
        self.team_of = {player: team.id for team in tournament.teams for player in team.players}
        self._white = outcome_values(tournament.scoring)
        self._black = outcome_values(tournament.scoring, black=True)

        # Match points and game points of each outcome, where no boards say otherwise.
        self.match_values = outcome_values(
            Scoring.model_construct(win=rules.win, draw=rules.draw, loss=rules.loss)
        )
        self.game_values = [self.boards * value for value in self._white]
        bye = Outcome.HALF_BYE if tournament.system_info.team_bye_is_draw else Outcome.PAIRING_BYE
        self._value_bye(self.match_values, rules.bye_match_points, bye)
        self._value_bye(self.game_values, rules.bye_game_points, bye)

    @staticmethod
    def _value_bye(values: list[int], given: Fraction | None, default: Outcome) -> None:
        values[Outcome.PAIRING_BYE] = values[default] if given is None else to_units(given)

    def is_reversed(self, match: Game, board: Board) -> bool:
        """Whether the White team has Black on this board."""
        if board.white is not None:
            return self.team_of[board.white] != match.white
        return board.black is not None and self.team_of[board.black] == match.white

    def score(self, match: Game) -> MatchScore:
        """The side with more game points wins. A match without a played board is a forfeit."""
        boards = [self._board_points(match, board) for board in match.boards]
        white, black = (sum(points[side] for points in boards) for side in (0, 1))
        first, second = OUTCOMES_OF_RESULT[match.result]
        # A match that was awarded against its boards is awarded on each of them.
        margin = self._white[first] - self._white[second]
        is_awarded = first.is_forfeit and _sign(margin) != _sign(white - black)
        if is_awarded:
            boards = [(self._white[first], self._white[second])] * len(boards)
        if is_awarded or _counts_on_every_board(match):
            white, black = self.game_values[first], self.game_values[second]
        if match.result is not None or not _is_complete(match):
            return MatchScore(match.result, (white, black), boards)
        outcomes = OUTCOMES_OF_RESULT["1-0" if white > black else "0-1"]
        if white == black:
            outcomes = OUTCOMES_OF_RESULT["1/2-1/2"]
        if not _has_played_board(match):
            nobody_came = all(board.result == "--" for board in match.boards)
            outcomes = OUTCOMES_OF_RESULT["--"] if nobody_came else _as_forfeit(outcomes)
        return MatchScore(RESULT_OF_OUTCOMES[outcomes], (white, black), boards)

    def boards_of(self, match: Game) -> list[Board]:
        """A match that was forfeited as a whole is a forfeit on each board that was posted."""
        white, black = OUTCOMES_OF_RESULT[match.result]
        if white.was_played or not _counts_on_every_board(match):
            return match.boards
        turned = RESULT_OF_OUTCOMES[black, white]
        return [
            board.replace(result=turned if self.is_reversed(match, board) else match.result)
            for board in match.boards
        ]

    def _board_points(self, match: Game, board: Board) -> tuple[int, int]:
        white, black = OUTCOMES_OF_RESULT[board.result]
        points = (self._white[white], self._black[black])
        return points[::-1] if self.is_reversed(match, board) else points


def _sign(number: int) -> int:
    return (number > 0) - (number < 0)


def _is_complete(match: Game) -> bool:
    return bool(match.boards) and all(board.result for board in match.boards)


def _has_played_board(match: Game) -> bool:
    return any(OUTCOMES_OF_RESULT[board.result][0].was_played for board in match.boards)


def _counts_on_every_board(match: Game) -> bool:
    """Whether the match has a result of its own, and boards that tell nothing."""
    return match.result is not None and not _has_played_board(match) and not _is_complete(match)


def _as_forfeit(outcomes: tuple[Outcome, Outcome]) -> tuple[Outcome, Outcome]:
    white, black = (Outcome(outcome + Outcome.FORFEIT_WIN) for outcome in outcomes)
    return white, black

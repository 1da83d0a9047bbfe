"""A team event seen as games between its players."""

from pairwright.model.document import Board, Bye, Game, Round, Tournament
from pairwright.model.matches import MatchScorer
from pairwright.model.outcomes import OUTCOMES_OF_RESULT, outcome_values
from pairwright.model.points import from_units


def individual_event(tournament: Tournament) -> Tournament:
    """Every board as a game. It is for reports, not for pairing.

    A player who faced an empty seat has a bye worth the result. An event without teams is
    returned as it is.
    """
    if not tournament.teams:
        return tournament
    values = outcome_values(tournament.scoring)
    scorer = MatchScorer(tournament)
    rounds = [
        _games([board for match in round.games for board in scorer.boards_of(match)], values)
        for round in tournament.rounds[: tournament.rounds_paired]
    ]
    rules = tournament.standings
    about_teams = ("teams", "booked_byes", "forced_pairs", "forbidden_pairs", "virtual_points")
    return tournament.model_copy(
        update={name: [] for name in (*about_teams, "adjustments", "line_ups")}
        | {
            # Whatever the teams played, their players did not all meet each other.
            "system": tournament.system
            if tournament.system_info.has_mcmahon_scores
            else "weighted",
            "rounds": rounds,
            "standings": rules.model_copy(update={"tiebreaks": rules.player_tiebreaks}),
        }
    )


def _games(boards: list[Board], values: list[int]) -> Round:
    return Round(
        games=[Game(**dict(board)) for board in boards if board.white and board.black],
        byes=[bye for board in boards if (bye := _unopposed(board, values))],
    )


def _unopposed(board: Board, values: list[int]) -> Bye | None:
    player = board.white or board.black
    if player is None or (board.white and board.black):
        return None
    points = values[OUTCOMES_OF_RESULT[board.result][board.white is None]]
    return Bye(player=player, kind="full" if points else "zero", points=from_units(points))

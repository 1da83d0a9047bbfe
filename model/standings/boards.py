"""The results of a team event, board by board."""

from collections import defaultdict
from fractions import Fraction

from pairwright.model.document import Tournament
from pairwright.model.matches import MatchScorer
from pairwright.model.notices import Refusal
from pairwright.model.outcomes import OUTCOMES_OF_RESULT, Outcome, outcome_values
from pairwright.model.points import from_units, to_units
from pairwright.model.standings.lists import tiebreak_list
from pairwright.model.standings.ranking import rank
from pairwright.model.standings.report import shared_places
from pairwright.model.standings.rounds import history_after, last_round, results_missing
from pairwright.model.standings.rows import listing_order
from pairwright.model.standings.tables import BoardResults, BoardRow, BoardTable, TeamBoards


class NoBoards(Refusal):
    code = "no-boards"
    message = "Only a team event has results by board. Ask for the standings instead."


def board_table(tournament: Tournament, *, round: int | None = None) -> BoardTable:
    """Each board's players by points, then percentage; and each team's points on each board.

    A player appears on every board that they played on. A forfeit counts as a game.
    """
    if not tournament.teams:
        raise NoBoards
    round = last_round(tournament, round)
    history = history_after(tournament, round)
    ranking = rank(history, tiebreak_list(tournament), lots=tournament.standings.ties == "lots")
    teams = [
        TeamBoards(
            id=history.entrants[team].id,
            name=history.entrants[team].shown_name,
            points=[from_units(points) for points in ranking.event.board_points[:, team]],
        )
        for team in listing_order(ranking)
    ]
    boards = [
        BoardResults(board=number, rows=_rows(tournament, games))
        for number, games in sorted(_games_by_board(tournament, round).items())
    ]
    pending = results_missing(tournament, round)
    return BoardTable(
        round=round, provisional=bool(pending), warnings=pending, boards=boards, teams=teams
    )


def _games_by_board(tournament: Tournament, round: int) -> dict[int, dict[str, list[int]]]:
    """The points of each player's finished games, by board number."""
    values = [outcome_values(tournament.scoring, black=black) for black in (False, True)]
    scorer = MatchScorer(tournament)
    games: dict[int, dict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
    for match in (match for each in tournament.rounds[:round] for match in each.games):
        for number, board in enumerate(scorer.boards_of(match), 1):
            seats = (board.white, board.black), OUTCOMES_OF_RESULT[board.result], values
            for player, outcome, worth in zip(*seats, strict=True):
                if player and outcome != Outcome.PENDING:
                    games[number][player].append(worth[outcome])
    return games


def _rows(tournament: Tournament, games: dict[str, list[int]]) -> list[BoardRow]:
    names = {player.id: player.shown_name for player in tournament.players}
    team_of = {player: team for team in tournament.teams for player in team.players}
    win = to_units(tournament.scoring.win) or 1
    keys = {id: (sum(own), Fraction(100 * sum(own), win * len(own))) for id, own in games.items()}
    order = sorted(games, key=keys.__getitem__, reverse=True)
    return [
        BoardRow(
            place=place,
            id=id,
            name=names[id],
            team=team_of[id].id,
            team_name=team_of[id].shown_name,
            score=from_units(keys[id][0]),
            games=len(games[id]),
            percentage=keys[id][1],
        )
        for id, place in zip(order, shared_places([keys[id] for id in order]), strict=True)
    ]

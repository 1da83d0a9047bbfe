"""Gives the games of a Go round their handicap, their komi and the colours that go with them."""

from fractions import Fraction
from typing import TypeVar

import numpy as np

from pairwright.model.document import Board, ForcedPair, Game
from pairwright.model.handicap import handicap_rules, handicaps_after
from pairwright.model.history import History, Ints, history_of
from pairwright.model.individual import individual_event
from pairwright.model.mcmahon import ranks
from pairwright.solver.position import Position
from pairwright.solver.seating import as_rows

_Contest = TypeVar("_Contest", Game, Board)


def stones_given(position: Position, games: Ints) -> Ints:
    """What the first of each row gives the second; negative where it receives.

    The arbiter's handicap overrides the formula, and goes to the weaker player unless colours are
    forced too. A weaker player who is forced to take White plays even. A team match has no
    handicap: its boards do.
    """
    history = position.history
    if position.tournament.game != "go" or position.tournament.teams:
        return np.zeros(len(games), dtype=np.int64)
    given = handicaps_after(history).given(games[:, 0], games[:, 1])
    if position.forced:
        rank = ranks(history)
        for row, (a, b) in enumerate(games.tolist()):
            if decision := position.forced.get((min(a, b), max(a, b))):
                lead = int(given[row] or rank[a] - rank[b])
                given[row] = _overruled(int(given[row]), lead, decision, history.entrants[a].id)
    return given


def with_handicap_colours(position: Position, games: Ints) -> Ints:
    """Rows of White and Black, turned where White would receive stones."""
    return np.where((stones_given(position, games) < 0)[:, None], games[:, ::-1], games)


def with_handicaps(position: Position, games: list[Game]) -> list[Game]:
    """The games, or each board of the matches, with handicap and komi."""
    if position.tournament.teams:
        return _with_board_handicaps(position, games)
    index = position.history.index
    given = stones_given(position, as_rows((index[g.white], index[g.black]) for g in games))
    return [_handicapped(position, *entry) for entry in zip(games, given.tolist(), strict=True)]


def players_history(position: Position) -> History:
    """In a team event, what the players themselves did before this round."""
    return history_of(individual_event(position.tournament)).until(position.round - 1)


def _with_board_handicaps(position: Position, matches: list[Game]) -> list[Game]:
    history = players_history(position)
    handicaps, rank = handicaps_after(history), ranks(history)
    overrides = {id: pair.handicap for pair in position.forced.values() for id in pair.players}

    def handicapped(board: Board, override: int | None) -> Board:
        if board.white is None or board.black is None:
            return board
        white, black = np.array([[history.index[board.white]], [history.index[board.black]]])
        given = int(handicaps.given(white, black)[0])
        if override is not None:
            given = override if (given or rank[white] - rank[black]) >= 0 else -override
        return _handicapped(position, board, given)

    return [
        match.replace(boards=[handicapped(b, overrides.get(match.white)) for b in match.boards])
        for match in matches
    ]


def _overruled(given: int, lead: int, decision: ForcedPair, first: str) -> int:
    """`lead` is negative where the first player is the weaker."""
    has_white = lead >= 0 if decision.white is None else decision.white == first
    side = 1 if has_white else -1
    return side * (max(side * given, 0) if decision.handicap is None else decision.handicap)


def _handicapped(position: Position, contest: _Contest, given: int) -> _Contest:
    changes: dict[str, object] = {"handicap": abs(given), "komi": _komi(position, given)}
    if given < 0:
        changes |= {"white": contest.black, "black": contest.white}
    return contest.model_copy(update=changes)


def _komi(position: Position, stones: int) -> Fraction:
    tournament = position.tournament
    return handicap_rules(tournament).komi if stones else tournament.go.komi

"""The handicaps of Go, for a position."""

from pairwright.model import handicap
from pairwright.model.document import Game
from pairwright.model.history import History, Ints
from pairwright.solver.position import Position


def stones_given(position: Position, games: Ints) -> Ints:
    return handicap.stones_given(position.history, games)


def with_handicap_colours(position: Position, games: Ints) -> Ints:
    return handicap.with_handicap_colours(position.history, games)


def with_handicaps(position: Position, games: list[Game]) -> list[Game]:
    return handicap.with_handicaps(position.history, games)


def players_history(position: Position) -> History:
    return handicap.players_history(position.history)

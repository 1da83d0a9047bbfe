"""The boards of team matches, for a position."""

from pairwright.model import boards
from pairwright.model.boards import RESULT_OF_ATTENDANCE as RESULT_OF_ATTENDANCE
from pairwright.model.document import Game
from pairwright.solver.position import Position


def with_boards(position: Position, games: list[Game]) -> list[Game]:
    return boards.with_boards(position.tournament, position.round, games)

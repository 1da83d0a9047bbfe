"""A game or a board seen from its other side."""

from typing import TypeVar

from pairwright.model.document import Board, Game, Result
from pairwright.model.outcomes import OUTCOMES_OF_RESULT, RESULT_OF_OUTCOMES

GameOrBoard = TypeVar("GameOrBoard", Game, Board)


def turned_result(result: Result | None) -> Result | None:
    white, black = OUTCOMES_OF_RESULT[result]
    return RESULT_OF_OUTCOMES[black, white]


def turned(game: GameOrBoard) -> GameOrBoard:
    """With the sides the other way round. Each keeps its result."""
    changes = {"white": game.black, "black": game.white, "result": turned_result(game.result)}
    scores = {"score": game.score[::-1], "sets": [s[::-1] for s in game.sets]} if game.score else {}
    return game.model_copy(update=changes | scores)

"""The results 1-1 and 0-0: rulings in chess and Go, and draws in a game that has scores."""

from typing import Any

from pairwright.model.document.contents import Contents
from pairwright.model.document.rounds import Game, Round, Score
from pairwright.model.document.scoring import Scoring

_DRAWS: dict[str | None, Score] = {"1-1": (1, 1), "0-0": (0, 0)}


def as_draw(result: str | None) -> dict[str, Any]:
    """The fields of the draw that this result is the score of, if it is one."""
    return {"result": "1/2-1/2", "score": _DRAWS[result]} if result in _DRAWS else {}


def has_rulings(event: Contents) -> bool:
    """Whether 1-1 and 0-0 in its document mean that both win and that both lose."""
    if not event.game_info.has_scores:
        return True
    if event.preset or event.sides:
        return not event.preset and event.has_colours
    # With one point for a win, they state the points that each side gets.
    return event.scoring.win == 1


def with_draws(round: Round) -> Round:
    if not any(c.result in _DRAWS for game in round.games for c in (game, *game.boards)):
        return round
    return round.replace(games=[_drawn(game) for game in round.games])


def keeping_rulings(document: dict[str, Any]) -> dict[str, Any]:
    """A document from the database, with the setting that keeps its points as they were shown.

    Only one that was stored before games had scores can need it.
    """
    if document.get("game") != "other" or document.get("preset") or document.get("sides"):
        return document
    games = (game for round in document.get("rounds", ()) for game in round.get("games", ()))
    if not any(c.get("result") in _DRAWS for g in games for c in (g, *g.get("boards", ()))):
        return document
    is_kept = Scoring.model_validate(document.get("scoring", {})).win == 1
    return document if is_kept else document | {"sides": "colours"}


def _drawn(game: Game) -> Game:
    boards = [board.replace(**as_draw(board.result)) for board in game.boards]
    return game.replace(**as_draw(game.result), **({"boards": boards} if boards else {}))

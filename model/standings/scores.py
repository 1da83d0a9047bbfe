"""The goals, points or games of each round, for tie-breaks that look past who won."""

from dataclasses import dataclass

import numpy as np

from pairwright.model.document import Game
from pairwright.model.document.rounds import Contest, Score
from pairwright.model.history import NOBODY, Flags, History, Ints
from pairwright.model.matches import MatchScorer
from pairwright.model.outcomes import Outcome


@dataclass(frozen=True, eq=False)
class Scores:
    """Laid out as in `History`, each from the entrant's own side."""

    known: Flags
    """Rounds with a score, whether entered or counted for a bye or forfeit."""
    scored: Ints
    conceded: Ints
    drawn_games: Ints
    set_margin: Ints
    """Games won less games lost, within the sets."""


def scores_of(history: History) -> Scores:
    """A match of teams without a score of its own has the sum of its boards' scores."""
    tournament, outcome = history.tournament, history.outcome
    figures = np.zeros((*outcome.shape, 5), dtype=np.int64)
    if bye := tournament.scoring.bye_score:
        figures[np.isin(outcome, (Outcome.PAIRING_BYE, Outcome.FULL_BYE)), :3] = 1, *bye
    if forfeit := tournament.scoring.forfeit_score:
        figures[outcome == Outcome.FORFEIT_WIN, :3] = 1, *forfeit
        figures[outcome == Outcome.FORFEIT_LOSS, :3] = 1, *forfeit[::-1]
    scorer = MatchScorer(tournament) if tournament.teams else None
    for row, round in enumerate(tournament.rounds[: history.rounds]):
        for game in round.games:
            if game.score is None and not game.boards:
                continue
            white, black = history.index[game.white], history.index[game.black]
            parts = _scored_parts(game, scorer) if history.played[row, white] or game.score else []
            if parts and history.opponent[row, white] != NOBODY:
                first, second, drawn, margin = map(sum, zip(*parts, strict=True))
                figures[row, white] = 1, first, second, drawn, margin
                figures[row, black] = 1, second, first, drawn, -margin
    known, *counts = np.moveaxis(figures, -1, 0)
    return Scores(known > 0, *counts)


def _scored_parts(game: Game, scorer: MatchScorer | None) -> list[tuple[int, int, int, int]]:
    if game.score is not None:
        return [_figures(game, game.score, is_reversed=False)]
    return [
        _figures(board, board.score, is_reversed=scorer.is_reversed(game, board))
        for board in game.boards
        if scorer and board.score is not None
    ]


def _figures(contest: Contest, score: Score, *, is_reversed: bool) -> tuple[int, int, int, int]:
    margin = sum(first - second for first, second in contest.sets)
    if is_reversed:
        return score[1], score[0], contest.drawn_games, -margin
    return score[0], score[1], contest.drawn_games, margin

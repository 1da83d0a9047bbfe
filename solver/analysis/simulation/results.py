"""Who is really how strong in one simulated event, and how their games end."""

import math
from collections.abc import Iterable
from functools import lru_cache
from statistics import fmean

import numpy as np

from pairwright.model.document import MAX_ROUNDS, Board, Entrant, Game, Result, Tournament
from pairwright.model.simulation import Chance
from pairwright.ratings.gor import gor_expected
from pairwright.ratings.rank import parse_rank

_ELO_SCALE = math.log(10) / 400
_SURE = 1e-9


def rating_of(entrant: Entrant) -> float | None:
    if entrant.rating is None and entrant.rank:
        return parse_rank(entrant.rank).nominal_rating
    return entrant.rating


def competitors(tournament: Tournament) -> list[Entrant]:
    """Whoever has a strength of their own: the players, or teams that name none."""
    return [*(tournament.players or tournament.teams)]


@lru_cache(maxsize=1 << 14)
def _game(white: str, black: str, result: Result) -> Game:
    """The same games recur from event to event, and validating one takes longer than playing it."""
    return Game(white=white, black=black, result=result)


class Luck:
    """Everything that is left to chance in one event, drawn before any system pairs it.

    Each player has a form for each round. The difference of two such Gumbel variables is
    logistic, which gives Elo's curve. So a good day is a good day under every candidate, whoever
    the opponent is.
    """

    def __init__(self, tournament: Tournament, chance: Chance, seed: int, number: int) -> None:
        random = np.random.default_rng([seed, tournament.lot_seed + number])
        everyone = competitors(tournament)
        given = [rating_of(entrant) for entrant in everyone]
        lowest = min(rating for rating in given if rating is not None)
        self.lot_seed = int(random.integers(2**53))
        self._tournament, self._chance = tournament, chance
        self._has_ranks = tournament.game_info.has_ranks
        self._margin = 2 * math.atanh(chance.draws)
        self._index = {entrant.id: number for number, entrant in enumerate(everyone)}
        self._ratings = [lowest if rating is None else rating for rating in given]
        errors = random.normal(0, chance.rating_error, len(everyone))
        self._strengths: list[float] = (self._ratings + errors).tolist()
        self._form = random.gumbel(size=(MAX_ROUNDS, len(everyone)))

    def ratings(self) -> dict[str, float]:
        return self._by_entrant(self._ratings)

    def strengths(self) -> dict[str, float]:
        return self._by_entrant(self._strengths)

    def _by_entrant(self, values: list[float]) -> dict[str, float]:
        """A team counts as the average of those who play its boards."""
        tournament = self._tournament
        if not (tournament.teams and tournament.players):
            return dict(zip(self._index, values, strict=True))
        boards = tournament.matches.boards
        return {
            team.id: fmean([values[self._index[id]] for id in team.players[:boards]] or [0])
            for team in tournament.teams
        }

    def games(self, pairs: Iterable[tuple[str, str]], round: int, needs_winner: bool) -> list[Game]:
        """Even games between these players, White first, with their results."""
        form, margin = self._form[round - 1].tolist(), 0 if needs_winner else self._margin
        return [_game(a, b, self._between(a, b, 0, form, margin)) for a, b in pairs]

    def played(self, games: list[Game], round: int, needs_winner: bool) -> list[Game]:
        form = self._form[round - 1].tolist()
        return [self._game(game, form, needs_winner) for game in games]

    def _game(self, game: Game, form: list[float], needs_winner: bool) -> Game:
        if not game.boards:
            margin = 0 if needs_winner else self._margin
            return game.model_copy(update={"result": self._result(game, form, margin)})
        boards = [
            board.model_copy(update={"result": self._result(board, form, self._margin)})
            for board in game.boards
        ]
        # Should the match be drawn, the play-off is a toss of the same luck.
        first, second = (
            form[self._index.get(id or "", 0)] for id in (boards[0].white, boards[0].black)
        )
        winner = (game.white if first > second else game.black) if needs_winner else None
        return game.model_copy(update={"boards": boards, "winner": winner})

    def _result(self, game: Game | Board, form: list[float], margin: float) -> Result:
        if game.result or game.white is None or game.black is None:
            return game.result or ("+-" if game.white else "-+" if game.black else "--")
        return self._between(game.white, game.black, game.handicap or 0, form, margin)

    def _between(self, a: str, b: str, stones: int, form: list[float], margin: float) -> Result:
        white, black = self._index[a], self._index[b]
        lead = self._log_odds(white, black, stones) + form[white] - form[black]
        return "1-0" if lead >= margin else "0-1" if lead < -margin else "1/2-1/2"

    def _log_odds(self, white: int, black: int, stones: int) -> float:
        first, second = (
            self._strengths[white] + self._chance.white_advantage,
            self._strengths[black],
        )
        if not self._has_ranks:
            return (first - second) * _ELO_SCALE
        expected = min(max(gor_expected(first, second, -stones), _SURE), 1 - _SURE)
        return math.log(expected / (1 - expected))

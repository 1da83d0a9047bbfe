"""Rates each finished game, or board of a match, and adds the changes up."""

import math
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from pairwright.model.document import Colour, Player, Tournament
from pairwright.model.document.standings_rules import RatingRules
from pairwright.model.errors import UnknownChoice
from pairwright.model.individual import individual_event
from pairwright.model.outcomes import OUTCOMES_OF_RESULT, Outcome
from pairwright.model.rating_changes.methods import METHODS, Method
from pairwright.model.rating_changes.tables import RatedGame, RatingChange, RatingChanges
from pairwright.model.standings.figures import fraction
from pairwright.model.standings.rounds import last_round, results_missing
from pairwright.model.validation import refusing_invalid
from pairwright.ratings.elo import rounded

# FIDE's figures are whole hundredths, so this makes them exact. For the others it hides the last
# bits, in which machines' logarithms may differ.
_DECIMALS = 6
_HALVES = {Outcome.WIN: 2, Outcome.DRAW: 1, Outcome.LOSS: 0}


class _Side(NamedTuple):
    round: int
    opponent: str
    colour: Colour | None
    halves: int
    stones: int
    """Received; negative, given."""


def rating_changes(
    tournament: Tournament,
    *,
    round: int | None = None,
    method: str | None = None,
    k_factor: int | None = None,
) -> RatingChanges:
    """The changes from every game that has ended, up to a round. Forfeits and byes are not rated.

    `method` and `k_factor` replace the event's settings. A player's own K goes before either.
    """
    round = last_round(tournament, round)
    asked = method or tournament.ratings.method or tournament.game_info.rating_method
    name = next((known for known in METHODS if known == asked), None)
    if name is None:
        raise UnknownChoice(field="method", value=asked, option="method", choices=list(METHODS))
    with refusing_invalid():
        rater = METHODS[name](tournament, RatingRules(k_factor=k_factor).k_factor)
    sides = _sides(individual_event(tournament), round)
    ratings = {p.id: rating for p in tournament.players if (rating := rater.rating(p)) is not None}
    whole = {id: rounded(rating) for id, rating in ratings.items()}
    pending = results_missing(tournament, round)
    changes = [_change(rater, p, sides[p.id], ratings, whole) for p in tournament.players]
    return RatingChanges(
        round=round,
        provisional=bool(pending),
        warnings=pending + rater.warnings([p for p in tournament.players if sides[p.id]]),
        method=name,
        speed=rater.speed,
        players=changes,
    )


def _sides(tournament: Tournament, rounds: int) -> dict[str, list[_Side]]:
    sides: dict[str, list[_Side]] = {player.id: [] for player in tournament.players}
    for number, round in enumerate(tournament.rounds[:rounds], 1):
        for game in round.games:
            white, black = OUTCOMES_OF_RESULT[game.result]
            if game.rated and white in _HALVES:
                stones, known = game.handicap or 0, game.has_colours and tournament.has_sides
                sides[game.white].append(
                    _Side(number, game.black, "white" if known else None, _HALVES[white], -stones)
                )
                sides[game.black].append(
                    _Side(number, game.white, "black" if known else None, _HALVES[black], stones)
                )
    return sides


def _change(
    method: Method,
    player: Player,
    sides: list[_Side],
    ratings: dict[str, float],
    whole: dict[str, int],
) -> RatingChange:
    """`whole` holds the ratings rounded, as FIDE's tables take them."""
    own = whole.get(player.id)
    sides = [s for s in sides if s.opponent in whole and method.rates(own, whole[s.opponent])]
    opponents = [whole[side.opponent] for side in sides]
    score = Fraction(sum(side.halves for side in sides), 2)
    rating = ratings.get(player.id)
    k_factor = expected = change = None
    if rating is None:
        games = [_game(side, ratings) for side in sides]
        new_rating: float | None = method.first_rating(opponents, score)
    else:
        k_factor = method.k_factor(player, len(sides))
        chances = [method.expected(rating, ratings[s.opponent], s.stones) for s in sides]
        changes = [
            method.change(rating, k_factor or 0, side.halves / 2, chance)
            for side, chance in zip(sides, chances, strict=True)
        ]
        games = [
            _game(side, ratings, _tidy(chance), _tidy(gain))
            for side, chance, gain in zip(sides, chances, changes, strict=True)
        ]
        expected, change = _tidy(math.fsum(chances)), _tidy(math.fsum(changes))
        new_rating = method.new_rating(rating, change)
    return RatingChange(
        id=player.id,
        name=player.shown_name,
        rating=rating,
        k_factor=k_factor,
        score=score,
        expected=expected,
        change=change,
        new_rating=None if new_rating is None else _tidy(new_rating),
        performance=method.performance(opponents, score),
        games=games,
    )


def _game(
    side: _Side,
    ratings: dict[str, float],
    expected: float | None = None,
    change: float | None = None,
) -> RatedGame:
    return RatedGame(
        round=side.round,
        opponent=side.opponent,
        opponent_rating=ratings[side.opponent],
        colour=side.colour,
        score=fraction(side.halves, 2),
        expected=expected,
        change=change,
        handicap=abs(side.stones) or None,
    )


@lru_cache(maxsize=4096)
def _tidy(value: float) -> float:
    """FIDE's few values come again and again. Adding 0.0 turns -0.0 into 0.0."""
    return round(value, _DECIMALS) + 0.0

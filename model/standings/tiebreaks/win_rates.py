"""The card games' tie-breaks: win rates, and their means over the opponents.

A mean of fractions has a denominator beyond 64 bits, so the arrays hold Python's integers.
"""

import math
from fractions import Fraction

import numpy as np

from pairwright.model.history import Flags, Ints
from pairwright.model.outcomes import Outcome
from pairwright.model.standings.catalogue import Code, tiebreak
from pairwright.model.standings.event import WINS, Event
from pairwright.model.standings.figures import Basis, Figures, Terms

# Magic Tournament Rules, appendix C: game points.
_GAME_WON, _GAME_DRAWN = 3, 1


@tiebreak("MW", "Match-win percentage", scope="scores", is_rate=True)
def match_win_rate(event: Event, code: Code) -> Figures:
    """Over the rounds that one took part in, so a drop does not lower it."""
    rules, score = event.history.tournament.standings.win_rate, event.score()
    byes = event.had(Outcome.PAIRING_BYE, Outcome.FULL_BYE, Outcome.HALF_BYE)
    rounds = event.finished | (byes & rules.byes)
    won = score.points
    if rules.counts == "wins":
        won = score.win * event.had(*WINS, Outcome.PAIRING_BYE, Outcome.FULL_BYE)
    rates = _rates(event, (won * rounds).sum(axis=0), score.win * rounds.sum(axis=0))
    if (ceiling := rules.dropped_ceiling) is not None:
        # Other programs record a drop only by leaving the player out of the later rounds.
        is_missing = event.had(Outcome.UNPAIRED)[-1:].any(axis=0)
        dropped = zip(rates, (event.has_left | is_missing).tolist(), strict=True)
        rates = [min(rate, ceiling) if has_left else rate for rate, has_left in dropped]
    return _figures(rates)


@tiebreak("GW", "Game-win percentage", scope="scores", is_rate=True)
def game_win_rate(event: Event, code: Code) -> Figures:
    scores = event.scores
    won, lost, drawn = (
        (each * ~event.had(Outcome.PENDING)).sum(axis=0)
        for each in (scores.scored, scores.conceded, scores.drawn_games)
    )
    points, most = _GAME_WON * won + _GAME_DRAWN * drawn, _GAME_WON * (won + lost + drawn)
    return _figures(_rates(event, points, most))


@tiebreak("OMW", "Opponents' match-win percentage", scope="scores", is_rate=True)
def opponents_match_win_rate(event: Event, code: Code) -> Figures:
    return _opponents_mean(event, match_win_rate(event, code))


@tiebreak("OGW", "Opponents' game-win percentage", scope="scores", is_rate=True)
def opponents_game_win_rate(event: Event, code: Code) -> Figures:
    return _opponents_mean(event, game_win_rate(event, code))


@tiebreak("OOMW", "Opponents' opponents' match-win percentage", scope="scores", is_rate=True)
def second_opponents_match_win_rate(event: Event, code: Code) -> Figures:
    return _opponents_mean(event, opponents_match_win_rate(event, code))


def _rates(event: Event, won: Ints, most: Ints) -> list[Fraction]:
    """Never below the floor, which is also the rate of someone who has not played."""
    floor = event.history.tournament.standings.win_rate.floor
    pairs = list(zip(won.tolist(), most.tolist(), strict=True))
    rates = {pair: max(Fraction(*pair), floor) if pair[1] > 0 else floor for pair in set(pairs)}
    return [rates[pair] for pair in pairs]


def _figures(rates: list[Fraction]) -> Figures:
    unit = math.lcm(*{rate.denominator for rate in rates})
    values = [rate.numerator * (unit // rate.denominator) for rate in rates]
    return Figures(np.array(values, dtype=np.object_), unit)


def _opponents_mean(event: Event, rates: Figures) -> Figures:
    """A bye adds no opponent. Without any, there is no value."""
    met: Flags = event.finished
    terms = Terms(event.of_opponents(rates.values), met, int(rates.unit), Basis.OPPONENT)
    counts = np.maximum(met.sum(axis=0), 1).astype(np.object_)
    common = math.lcm(*set(counts))
    values = terms.total().values * (common // counts)
    return Figures(values, terms.unit * common, defined=np.any(met, axis=0), terms=terms)

"""FIDE C.07 articles 8 and 9: tie-breaks from the opponents' scores, under article 16."""

from dataclasses import dataclass, replace

import numpy as np

from pairwright.model.history import Flags, Ints
from pairwright.model.points import UNIT
from pairwright.model.standings.catalogue import Code, tiebreak
from pairwright.model.standings.event import Event, Score
from pairwright.model.standings.figures import Basis, Figures, Terms


@tiebreak("BH", "Buchholz: the sum of the opponents' scores", "CMP", scope="swiss")
def buchholz(event: Event, code: Code) -> Figures:
    """8.1."""
    opponents = _opponents(event, code)
    return opponents.scores.without(
        code.lowest, code.highest, voluntary=opponents.voluntary
    ).total()


@tiebreak("FB", "Fore Buchholz: as if the last round's games were drawn", "CMP", scope="swiss")
def fore_buchholz(event: Event, code: Code) -> Figures:
    """8.3. Before the event's last round it is Buchholz."""
    return buchholz(event, replace(code, fore=True))


@tiebreak("AOB", "Average of the opponents' Buchholz", "FP", scope="swiss")
def average_buchholz(event: Event, code: Code) -> Figures:
    """8.2. Only opponents met over the board count, and nothing is rounded."""
    theirs = event.of_opponents(buchholz(event, code).values)
    return Terms(theirs, event.history.played, basis=Basis.OPPONENT).mean()


@tiebreak("SB", "Sonneborn-Berger: opponents' scores times the points scored against them", "CMP")
def sonneborn_berger(event: Event, code: Code) -> Figures:
    """9.1."""
    return weighted_by_results(event, code, event.score(code.currency))


def weighted_by_results(event: Event, code: Code, results: Score) -> Figures:
    """A cut takes the product of the lowest-scoring opponent, which need not be the smallest."""
    opponents = _opponents(event, code)
    scores = opponents.scores
    products = replace(scores, values=scores.values * results.points, unit=UNIT * UNIT)
    return products.without(
        code.lowest, code.highest, significance=scores.values, voluntary=opponents.voluntary
    ).total()


@tiebreak("KS", "Koya: points against those who scored half or more", "L")
def koya(event: Event, code: Code) -> Figures:
    """9.2. A rest round is no part of the maximum score."""
    score = event.score(code.currency)
    games = event.paired.sum(axis=0).max(initial=0) if event.is_preset else event.history.rounds
    too_weak = 2 * event.of_opponents(score.total) < games * score.win + code.limit * UNIT
    return Terms(score.points, event.paired, cut=event.paired & too_weak).total()


@dataclass(frozen=True, eq=False)
class _Opponents:
    scores: Terms
    voluntary: Flags | None = None
    """The rounds to which the cut exception of 16.5 applies."""


def _opponents(event: Event, code: Code) -> _Opponents:
    """The score that each round's opponent, or the dummy in their place, counts with.

    Bonuses and penalties are not passed on to opponents.
    """
    score = event.score(code.currency)
    foreseen = _last_round_games(event) if code.fore else np.zeros_like(event.paired)
    points = np.where(foreseen, score.draw, score.points)
    scored = points.sum(axis=0)
    if event.is_preset:
        return _Opponents(Terms(event.of_opponents(scored), event.paired, basis=Basis.OPPONENT))

    voluntary = event.voluntary & ~foreseen
    adjusted = _adjusted_scores(event, points, voluntary, score.draw)
    theirs = event.of_opponents(adjusted)
    dummy = score.total + (points - score.points).sum(axis=0)
    if code.edition >= 2026:
        # 16.4: at most the scheduled opponent's score, or without one a draw in every round.
        dummy = np.minimum(dummy, np.where(event.paired, theirs, score.draw * len(points)))
    met = event.paired if code.forfeits_count else event.history.played | foreseen
    basis = np.where(theirs == event.of_opponents(scored), Basis.OPPONENT, Basis.ADJUSTED)
    scores = Terms(np.where(met, theirs, dummy), basis=np.where(met, basis, Basis.DUMMY))
    return _Opponents(scores, voluntary & ~met)


def _adjusted_scores(event: Event, points: Ints, voluntary: Flags, draw: int) -> Ints:
    """16.3: a requested bye is a draw if the entrant was never again available to play."""
    never_again = np.logical_and.accumulate(voluntary[::-1], axis=0)[::-1]
    scores: Ints = np.where(never_again & ~event.paired, draw, points).sum(axis=0)
    return scores


def _last_round_games(event: Event) -> Flags:
    """Forfeits included. An open-ended event ends with the last round paired."""
    tournament = event.history.tournament
    last = max(tournament.total_rounds or 0, tournament.rounds_paired)
    games: Flags = event.paired & (np.indices(event.paired.shape)[0] == last - 1)
    return games

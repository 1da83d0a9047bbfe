"""Scores, and FIDE C.07 article 7: tie-breaks from an entrant's own record."""

import numpy as np

from pairwright.model.history import BLACK, Flags
from pairwright.model.outcomes import Outcome
from pairwright.model.standings.catalogue import Code, tiebreak
from pairwright.model.standings.event import WINS, Event
from pairwright.model.standings.figures import Figures, Terms


@tiebreak("PTS", "Points", score="PTS")
def points(event: Event, code: Code) -> Figures:
    return Figures(event.score(code.currency).total)


@tiebreak("WIN", "Rounds that gave a win's points, played or not")
def wins(event: Event, code: Code) -> Figures:
    """7.1."""
    score = event.score(code.currency)
    return _count(event.had(Outcome.WIN) | (~event.history.played & (score.points >= score.win)))


@tiebreak("WON", "Games won over the board")
def games_won(event: Event, code: Code) -> Figures:
    """7.2."""
    return _count(_played(event, code) & event.had(*WINS))


@tiebreak("BPG", "Games played with Black", scope="colours")
def games_with_black(event: Event, code: Code) -> Figures:
    """7.3."""
    return _count(_played(event, code) & (event.history.colour == BLACK))


@tiebreak("BWG", "Games won with Black", scope="colours")
def wins_with_black(event: Event, code: Code) -> Figures:
    """7.4."""
    return _count(_played(event, code) & event.had(*WINS) & (event.history.colour == BLACK))


@tiebreak("PS", "Sum of progressive scores", "C")
def progressive_scores(event: Event, code: Code) -> Figures:
    """7.5. A cut takes the earliest rounds."""
    running = event.score(code.currency).points.cumsum(axis=0)
    return Terms(running).without(code.lowest, significance=np.indices(running.shape)[0]).total()


@tiebreak("GE", "The former name of REP")
@tiebreak("REP", "Rounds one elected to play")
def rounds_elected(event: Event, code: Code) -> Figures:
    """7.6."""
    return _count(~event.voluntary & (event.paired | (not event.is_preset)))


@tiebreak("STD", "Points on the standard scale of 1, ½ and 0")
def standard_points(event: Event, code: Code) -> Figures:
    """7.7. A game is measured against the opponent's points, any other round against a draw."""
    score = event.score(code.currency)
    theirs = np.take_along_axis(score.points, event.history.opponent, axis=1)
    halves = 1 + np.sign(score.points - np.where(event.history.played, theirs, score.draw))
    return Terms(halves, present=~event.had(Outcome.PENDING), unit=2).total()


@tiebreak("TPN", "Pairing number, lower first", "R")
def pairing_number(event: Event, code: Code) -> Figures:
    """7.8."""
    return Figures(np.arange(1, event.size + 1), unit=1, lower_first=not code.reverse)


def _played(event: Event, code: Code) -> Flags:
    """15.2: with pre-set pairings a forfeit is a game, though since 2026 not for its loser."""
    if not event.is_preset:
        return event.history.played
    return event.paired & ~event.voluntary if code.edition >= 2026 else event.paired


def _count(rounds: Flags) -> Figures:
    return Terms(rounds.astype(np.int64), unit=1).total()

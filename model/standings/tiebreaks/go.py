"""Go's tie-breaks, under OpenGotha's codes. DC and SDC are in `encounters`."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from pairwright.model import mcmahon
from pairwright.model.history import Ints
from pairwright.model.outcomes import Outcome
from pairwright.model.points import UNIT
from pairwright.model.standings.catalogue import Code, tiebreak
from pairwright.model.standings.event import WINS, Event
from pairwright.model.standings.figures import Basis, Figures, Terms

_RATING_UNIT = 1000


@tiebreak("MMS", "McMahon score", scope="go", score="MMS")
def mcmahon_score(event: Event, code: Code) -> Figures:
    return Figures(event.mcmahon_totals[-1])


@tiebreak("NBW", "Number of wins", scope="go", score="NBW")
def number_of_wins(event: Event, code: Code) -> Figures:
    return Figures(event.win_totals[-1])


@tiebreak("SMMS", "McMahon score at the start", scope="go")
def starting_score(event: Event, code: Code) -> Figures:
    return Figures(mcmahon.starting_scores(event.history))


@dataclass(frozen=True, eq=False)
class _Scale:
    """McMahon scores or wins, as the sums over opponents use them."""

    totals: Ints
    start: Ints
    """It stands in for a missing opponent's score."""
    handicap: Ints | int
    """Added to the opponent's score by whoever gave the stones, and taken off by the other."""


def _mcmahon_scores(event: Event) -> _Scale:
    history = event.history
    stones = _stones_given(event) * mcmahon.one_win(history)
    return _Scale(event.mcmahon_totals, mcmahon.starting_scores(history), stones)


def _wins(event: Event) -> _Scale:
    return _Scale(event.win_totals, np.zeros(event.size, dtype=np.int64), 0)


def _leading(event: Event) -> _Scale:
    return _mcmahon_scores(event) if event.leading == "MMS" else _wins(event)


def _stones_given(event: Event) -> Ints:
    return event.history.handicap * event.history.colour


def _opponents(event: Event, scale: _Scale) -> Terms:
    """An opponent counts with today's score, even after a default or before a result."""
    scores, history = scale.totals[-1], event.history
    if history.tournament.go.unplayed_as_half:
        halved = np.where(history.played, history.points, history.values[Outcome.DRAW])
        scores = scale.start + halved.sum(axis=0)
    return _or_stand_in(event, event.of_opponents(scores) + scale.handicap, scale.start)


def _or_stand_in(event: Event, theirs: Ints, stand_in: Ints) -> Terms:
    basis = np.where(event.paired, Basis.OPPONENT, Basis.DUMMY)
    return Terms(np.where(event.paired, theirs, stand_in), basis=basis)


def _sos(event: Event, scale: _Scale, lowest: int = 0) -> Figures:
    return _opponents(event, scale).without(lowest).total()


def _sodos(event: Event, scale: _Scale) -> Figures:
    """A jigo counts half of the opponent's score, and a bye nothing."""
    terms = _opponents(event, scale)
    halved = terms.values * event.halves
    return replace(terms, values=halved, present=event.paired, unit=2 * UNIT).total()


def _sosos(event: Event, scale: _Scale) -> Figures:
    theirs = event.of_opponents(_sos(event, scale).values)
    return _or_stand_in(event, theirs, scale.start * event.history.rounds).total()


def _cuss(event: Event, scale: _Scale) -> Figures:
    return Terms(scale.totals[1:]).total()


Sum = Callable[[Event, _Scale], Figures]

_SUMS: dict[str, tuple[str, Sum]] = {
    "SOS{}": ("Sum of the opponents' {}", _sos),
    "SOS{}-1": ("Sum of the opponents' {}, without the lowest", partial(_sos, lowest=1)),
    "SOS{}-2": ("Sum of the opponents' {}, without the two lowest", partial(_sos, lowest=2)),
    "SODOS{}": ("Sum of the defeated opponents' {}", _sodos),
    "SOSOS{}": ("Sum of the opponents' SOS, on {}", _sosos),
    "CUSS{}": ("Sum of one's own {} after each round", _cuss),
}
_SCALES = {
    "M": ("McMahon scores", _mcmahon_scores),
    "W": ("wins", _wins),
    "": ("scores", _leading),
}


def _sum_on(add_up: Sum, scale: Callable[[Event], _Scale], event: Event, code: Code) -> Figures:
    return add_up(event, scale(event))


for _suffix, (_scores, _scale) in _SCALES.items():
    for _name, (_description, _sum) in _SUMS.items():
        tiebreak(_name.format(_suffix), _description.format(_scores), scope="go")(
            partial(_sum_on, _sum, _scale)
        )


@tiebreak("EXT", "Exploits tried: opponents' wins, weighted by how hard the game was", scope="go")
def exploits_tried(event: Event, code: Code) -> Figures:
    return _exploits(event).total()


@tiebreak("EXR", "Exploits achieved: EXT over the games won", scope="go")
def exploits_achieved(event: Event, code: Code) -> Figures:
    return replace(_exploits(event), present=event.had(*WINS)).total()


def _exploits(event: Event) -> Terms:
    """A game at the full handicap has weight 1; each stone harder adds one, up to 3."""
    ranks = mcmahon.ranks(event.history)
    weight = np.clip(_stones_given(event) - (ranks - event.of_opponents(ranks)) + 1, 0, 3)
    theirs = event.of_opponents(event.win_totals[-1])
    return Terms(theirs * weight, event.paired, basis=Basis.OPPONENT)


@tiebreak("CAT", "Category of rank, the strongest first", scope="go")
def category(event: Event, code: Code) -> Figures:
    return Figures(mcmahon.categories(event.history) + 1, unit=1, lower_first=True)


@tiebreak("Rank", "Own rank, in stones above 1 dan", scope="go")
def rank(event: Event, code: Code) -> Figures:
    return Figures(mcmahon.ranks(event.history), unit=1)


@tiebreak("Rating", "Own rating, the unrated last", scope="go")
def rating(event: Event, code: Code) -> Figures:
    ratings = [entrant.rating for entrant in event.history.entrants]
    values = np.array([round((each or 0) * _RATING_UNIT) for each in ratings], dtype=np.int64)
    defined = np.array([each is not None for each in ratings], dtype=np.bool_)
    return Figures(values, _RATING_UNIT, defined)

"""Tie-breaks from scores: goals and spread, over the event and head to head."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np

from pairwright.model import berger
from pairwright.model.history import Flags, Ints
from pairwright.model.standings.catalogue import Code, tiebreak
from pairwright.model.standings.event import Event
from pairwright.model.standings.figures import Figures, Splitter, Terms, Ties
from pairwright.model.standings.scores import Scores


@tiebreak("GF", "Goals, points or games scored", scope="scores")
def scored(event: Event, code: Code) -> Figures:
    return _terms(event, event.scores.scored).total()


@tiebreak("GA", "Goals, points or games conceded, fewer first", scope="scores")
def conceded(event: Event, code: Code) -> Figures:
    return replace(_terms(event, event.scores.conceded).total(), lower_first=True)


@tiebreak("GD", "Difference between scored and conceded", scope="scores")
def difference(event: Event, code: Code) -> Figures:
    return _terms(event, _margin(event.scores)).total()


@tiebreak("SGD", "Difference in games within the sets", scope="scores")
def set_game_difference(event: Event, code: Code) -> Figures:
    return _terms(event, event.scores.set_margin).total()


@tiebreak("H2H-PTS", "Points among those level on points", scope="scores")
def mini_league_points(event: Event, code: Code) -> Figures:
    return _mini_league(event, Terms(event.score().points))


def _mini_league_of(values: Callable[[Scores], Ints], event: Event, code: Code) -> Figures:
    return _mini_league(event, _terms(event, values(event.scores)))


def _margin(scores: Scores) -> Ints:
    return scores.scored - scores.conceded


_MINI_LEAGUES: dict[str, tuple[str, Callable[[Scores], Ints]]] = {
    "H2H-GD": ("Difference among those level on points", _margin),
    "H2H-GF": ("Scored among those level on points", lambda scores: scores.scored),
    "H2H-SGD": (
        "Difference in games within the sets, among those level on points",
        lambda scores: scores.set_margin,
    ),
}
for _name, (_description, _values) in _MINI_LEAGUES.items():
    tiebreak(_name, _description, scope="scores")(partial(_mini_league_of, _values))


@tiebreak("H2H-PAIR", "The match between two who alone are still level", scope="scores")
def pair_encounter(event: Event, code: Code) -> Splitter:
    """The value is the place inside the pair, or 0 where it was not split."""

    def split(ties: Ties) -> Figures:
        is_pair = np.bincount(ties.places)[ties.places] == 2
        points = Terms(event.score().points, _among(event, ties.places)).total()
        return ties.within(replace(points, decides=is_pair).refine(ties.places))

    return split


def _terms(event: Event, values: Ints) -> Terms:
    return Terms(values, event.scores.known, unit=1)


def _among(event: Event, groups: Ints) -> Flags:
    """The finished games within a group. A forfeit counts, with the score that it stands for."""
    among: Flags = event.finished & (groups[event.history.opponent] == groups)
    return among


def _mini_league(event: Event, terms: Terms) -> Figures:
    """The mini-league is that of all who are level on points, whatever has parted them since."""
    tournament = event.history.tournament
    _, group, sizes = np.unique(event.score().total, return_inverse=True, return_counts=True)
    among = _among(event, group)
    figures = replace(terms, present=among & terms.present).total()
    waits = tournament.standings.head_to_head == "when-complete"
    if not (waits and tournament.system_info.is_round_robin and among.any()):
        return figures
    played = np.bincount(group, weights=among.sum(axis=0))
    due = sizes * (sizes - 1) * berger.schedule_of(tournament).cycles
    return replace(figures, decides=(played >= due)[group])

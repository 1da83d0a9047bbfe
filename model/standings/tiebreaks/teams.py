"""Tie-breaks of teams: FIDE C.07 articles 12 and 13, and OpenGotha's team criteria."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from pairwright.model.document import Tournament
from pairwright.model.history import Flags, Ints
from pairwright.model.matches import line_ups
from pairwright.model.points import UNIT
from pairwright.model.standings.catalogue import Code, tiebreak
from pairwright.model.standings.event import Currency, Event
from pairwright.model.standings.figures import Basis, Figures, Splitter, Terms, Ties
from pairwright.model.standings.tiebreaks.encounters import by_encounters
from pairwright.model.standings.tiebreaks.opponents import buchholz, weighted_by_results

_POINTS: dict[Currency, str] = {"MP": "match points", "GP": "game points"}


@tiebreak("TEAMP", "Match points, as OpenGotha calls them", scope="teams", score="MPTS")
@tiebreak("MPTS", "Match points", scope="teams", score="MPTS")
def match_points(event: Event, code: Code) -> Figures:
    return Figures(event.score("MP").total)


@tiebreak("BDW", "Game points, as OpenGotha calls them", scope="teams", score="GPTS")
@tiebreak("GPTS", "Game points", scope="teams", score="GPTS")
def game_points(event: Event, code: Code) -> Figures:
    return Figures(event.score("GP").total)


@tiebreak("MPvGP", "The secondary score", scope="teams")
def secondary_score(event: Event, code: Code) -> Figures:
    """13.1."""
    return Figures(event.score(event.secondary).total)


def extended_sonneborn_berger(theirs: Currency, own: Currency, event: Event, code: Code) -> Figures:
    """13.2. A cut picks the opponent by the first factor."""
    return weighted_by_results(event, replace(code, currency=theirs), event.score(own))


for _theirs in _POINTS:
    for _own in _POINTS:
        tiebreak(
            f"E{_theirs[0]}{_own[0]}SB",
            f"Opponents' {_POINTS[_theirs]} times the {_POINTS[_own]} scored against them",
            "CMP",
            scope="teams",
        )(partial(extended_sonneborn_berger, _theirs, _own))


@tiebreak("SSSC", "Scores and schedule strength combination", "FKP", scope="teams")
def schedule_strength(event: Event, code: Code) -> Figures:
    """13.4: the secondary score plus the primary's Buchholz, scaled down. Nothing is rounded.

    Early in an event the divisor would be 0, and is then 1.
    """
    primary = event.score(code.currency)
    secondary = event.score("GP" if (code.currency or event.primary) == "MP" else "MP")
    divisor = code.divisor or max(primary.win * event.history.rounds // max(secondary.win, 1), 1)
    strength = buchholz(event, code)
    return replace(
        strength, values=secondary.total * divisor + strength.values, unit=UNIT * divisor
    )


@tiebreak("BC", "Board count: board numbers times their game points, lower first", scope="teams")
def board_count(event: Event, code: Code) -> Splitter:
    """12.1. It decides only where all the tied teams have the same game points."""
    (count,) = _board_count(event)
    points = event.score("GP").total
    return lambda ties: replace(count, decides=_all_level(ties.places, points))


@tiebreak("TBR", "Top board results", scope="teams")
def top_board_results(event: Event, code: Code) -> Splitter:
    """12.2."""
    return lambda ties: ties.within(_in_turn(_top_boards(event), ties.places))


@tiebreak("BBE", "Bottom board elimination", scope="teams")
def bottom_board_elimination(event: Event, code: Code) -> Splitter:
    """12.3."""
    return lambda ties: ties.within(_in_turn(_without_bottom_boards(event), ties.places))


def _board_count(event: Event) -> list[Figures]:
    points = event.board_points
    return [Figures(np.arange(1, len(points) + 1) @ points, lower_first=True)]


def _top_boards(event: Event) -> list[Figures]:
    return [Figures(points) for points in event.board_points]


def _without_bottom_boards(event: Event) -> list[Figures]:
    return [Figures(points) for points in event.board_points.cumsum(axis=0)[-2::-1]]


def _in_turn(steps: Sequence[Figures], places: Ints, decides: Flags | bool = True) -> Ints:
    for figures in steps:
        places = replace(figures, decides=decides).refine(places)
    return places


def _all_level(places: Ints, values: Ints) -> Flags:
    """Those whose whole tied group has one value."""
    return np.logical_not(Ties(places).within(Figures(values).refine(places)).values)


BoardSteps = Callable[[Event], list[Figures]]


def extended_encounter(then: Sequence[BoardSteps], event: Event, code: Code) -> Splitter:
    """13.3: direct encounter on the primary score, then on the secondary, until nothing splits.

    Each runs to its end before the other takes over, as in FIDE's worked example. The boards
    (13.3.2) are those of the whole event, and part only two teams level on both scores.
    """
    scores = [event.score(event.primary), event.score(event.secondary)]
    boards = [figures for steps in then for figures in steps(event)]

    def split(ties: Ties) -> Figures:
        before, places = None, ties.places
        while before is None or (before != places).any():
            before = places
            for score in scores:
                places = by_encounters(event, code, score, places)
        level = [_all_level(places, score.total) for score in scores]
        is_pair = np.bincount(places)[places] == 2
        return ties.within(_in_turn(boards, places, is_pair & level[0] & level[1]))

    return split


_EXTENDED: dict[str, tuple[str, list[BoardSteps]]] = {
    "EDE": ("Extended direct encounter", []),
    "EDEBT": ("EDE, then BC and TBR", [_board_count, _top_boards]),
    "EDEBB": ("EDE, then BC and BBE", [_board_count, _without_bottom_boards]),
    "EDET": ("EDE, then TBR", [_top_boards]),
    "EDEB": ("EDE, then BBE", [_without_bottom_boards]),
}
for _name, (_description, _then) in _EXTENDED.items():
    tiebreak(_name, _description, "P", scope="teams")(partial(extended_encounter, _then))


@tiebreak("SOST", "Sum of the opponents' match points", scope="teams")
def opponents_match_points(event: Event, code: Code) -> Figures:
    """OpenGotha's. A round without a match gives nothing."""
    theirs = event.of_opponents(event.score("MP").total)
    return Terms(theirs, event.paired, basis=Basis.OPPONENT).total()


def points_on_top_boards(boards: int, event: Event, code: Code) -> Figures:
    return Figures(event.board_points[:boards].sum(axis=0))


for _boards in range(1, 10):
    tiebreak(f"BDW{_boards}U", f"Game points down to board {_boards}", scope="teams")(
        partial(points_on_top_boards, _boards)
    )


@tiebreak("MNR", "Mean rating of the first round's line-up", scope="teams")
def mean_rating(event: Event, code: Code) -> Figures:
    """OpenGotha's, cut to a whole number. Unrated players are left out."""
    tournament = event.history.tournament
    ratings = {player.id: player.rating for player in tournament.players}
    first = _first_line_ups(tournament)
    rated = [
        [rating for id in first[team.id] if id and (rating := ratings[id]) is not None]
        for team in event.history.entrants
    ]
    means = [int(sum(team) / max(len(team), 1)) for team in rated]
    return Figures(np.array(means), unit=1, defined=np.array([bool(team) for team in rated]))


def _first_line_ups(tournament: Tournament) -> dict[str, list[str | None]]:
    """As played, and for a team without a match as planned."""
    matches = [match for round in tournament.rounds[:1] for match in round.games]
    seated = {
        id for match in matches for board in match.boards for id in (board.white, board.black)
    }
    planned = line_ups(tournament, 1)
    return {
        team.id: [id for id in team.players if id in seated] or planned.get(team.id, [])
        for team in tournament.teams
    }

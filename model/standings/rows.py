"""Turns a ranking's arrays into rows."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pairwright.model.history import BLACK, WHITE, Ints
from pairwright.model.names import split_name
from pairwright.model.outcomes import Outcome
from pairwright.model.points import UNIT
from pairwright.model.standings.event import DRAWS, LOSSES, WINS, Event
from pairwright.model.standings.figures import Basis, Figures, Terms, fraction
from pairwright.model.standings.ranking import Ranking
from pairwright.model.standings.tables import Contribution, RoundResult, Row

_COLOURS = {WHITE: "white", BLACK: "black", 0: None}
_OUTCOMES = [outcome.name.lower().replace("_", "-") for outcome in Outcome]
_BASES = [basis.name.lower() for basis in Basis]


def listing_order(ranking: Ranking) -> Ints:
    """By place. Those who share one are listed by seed; Go players, as is the custom, by name."""
    history = ranking.event.history
    order = list(range(ranking.event.size))
    if history.tournament.game_info.counts_wins and not history.tournament.teams:
        order.sort(key=lambda entrant: split_name(history.entrants[entrant].shown_name))
    return np.array(sorted(order, key=ranking.places.tolist().__getitem__), dtype=np.int64)


def rows_of(ranking: Ranking, order: Ints, *, results: bool, working: bool) -> list[Row]:
    event = ranking.event
    entrants = event.history.entrants
    values = {key: figures.fractions() for key, figures in ranking.columns.items()}
    fields: dict[str, list[Any]] = {
        "place": ranking.places.tolist(),
        "shared": (np.bincount(ranking.places)[ranking.places] > 1).tolist(),
        "score": ranking.score.fractions(),
        "tiebreaks": _by_entrant(values, event.size),
        "wins": event.had(*WINS).sum(axis=0).tolist(),
        "draws": event.had(*DRAWS).sum(axis=0).tolist(),
        "losses": event.had(*LOSSES).sum(axis=0).tolist(),
    }
    if event.has_left.any():
        fields["withdrawn"] = [has_left or None for has_left in event.has_left.tolist()]
    if event.history.tournament.teams:
        fields["match_points"] = Figures(event.score("MP").total).fractions()
        fields["game_points"] = Figures(event.score("GP").total).fractions()
    if event.history.tournament.preset:
        fields["byes"] = event.had(Outcome.PAIRING_BYE, Outcome.FULL_BYE).sum(axis=0).tolist()
    if results:
        fields["results"] = _results(ranking.as_played, event)
    if working:
        terms = {key: each.terms for key, each in ranking.columns.items() if each.terms}
        shown = {key: _working(event, each) for key, each in terms.items()}
        fields["working"] = _by_entrant(shown, event.size)
    figures = _by_entrant(fields, event.size)
    return [
        Row(
            id=(entrant := entrants[number]).id,
            name=entrant.shown_name,
            seed=number + 1,
            rating=entrant.rating,
            club=entrant.club,
            country=entrant.country,
            title=entrant.label("title") or None,
            rank=entrant.rank,
            decided_by=decided_by,
            **figures[number],
        )
        for number, decided_by in zip(order.tolist(), ranking.decided_by(order), strict=True)
    ]


def _by_entrant(columns: Mapping[str, list[Any]], size: int) -> list[dict[str, Any]]:
    return [{key: column[number] for key, column in columns.items()} for number in range(size)]


def _rounds(event: Event, *arrays: Any) -> Iterator[Iterator[tuple[Any, ...]]]:
    """For each entrant and round: its number, the opponent's id and the arrays' values."""
    history = event.history
    # `NOBODY` is -1, and so finds the None.
    ids = np.array([*(entrant.id for entrant in history.entrants), None], dtype=np.object_)
    numbers = np.arange(1, history.rounds + 1)[:, np.newaxis]
    cells = np.broadcast_arrays(numbers, ids[history.opponent], *arrays)
    for entrant in zip(*(array.T.tolist() for array in cells), strict=True):
        yield zip(*entrant, strict=True)


def _results(event: Event, counted: Event) -> list[list[RoundResult]]:
    history, tournament = event.history, event.history.tournament
    has_teams = bool(tournament.teams)
    has_stones = tournament.game_info.has_handicaps and not has_teams
    points = event.score("MP").points, event.score("GP").points
    cells = history.outcome, history.colour * tournament.has_sides, history.handicap, *points
    return [
        [
            RoundResult(
                round=round,
                opponent=opponent,
                outcome=_OUTCOMES[outcome],
                colour=_COLOURS[colour],
                points=fraction(points, UNIT),
                game_points=fraction(game_points, UNIT) if has_teams else None,
                handicap=handicap if has_stones and opponent else None,
                **more,
            )
            for round, opponent, outcome, colour, handicap, points, game_points, more in rounds
        ]
        for rounds in _rounds(event, *cells, _rarer_fields(event, counted))
    ]


def _rarer_fields(event: Event, counted: Event) -> NDArray[np.object_]:
    """For each cell of a crosstable, its score and whether it was annulled."""
    fields = np.full(event.paired.shape, {}, dtype=np.object_)
    scores = event.scores
    for cell in zip(*np.nonzero(scores.known & event.history.played), strict=True):
        score = int(scores.scored[cell]), int(scores.conceded[cell])
        fields[cell] = {"score": score, "drawn_games": int(scores.drawn_games[cell]) or None}
    for cell in zip(*np.nonzero(event.paired & ~counted.paired), strict=True):
        fields[cell] = fields[cell] | {"annulled": True}
    return fields


def _working(event: Event, terms: Terms) -> list[list[Contribution]]:
    return [
        [
            Contribution(
                round=round,
                opponent=opponent,
                value=fraction(value, terms.unit),
                basis=_BASES[basis],
                cut=cut,
            )
            for round, opponent, value, present, basis, cut in rounds
            if present
        ]
        for rounds in _rounds(event, terms.values, terms.present, terms.basis, terms.cut)
    ]

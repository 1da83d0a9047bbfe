"""What every entrant did in every round, as arrays. Pairing and standings both start here."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from pairwright.model.document import Entrant, Result, Tournament
from pairwright.model.matches import MatchScorer
from pairwright.model.outcomes import OUTCOME_OF_BYE, OUTCOMES_OF_RESULT, Outcome, outcome_values
from pairwright.model.points import to_units
from pairwright.model.seeding import seeded

Ints = NDArray[np.int64]
Flags = NDArray[np.bool_]

WHITE, BLACK = 1, -1
NOBODY = -1

_RESULT_NUMBER = {result: number for number, result in enumerate(OUTCOMES_OF_RESULT)}
_OUTCOMES = np.array(list(OUTCOMES_OF_RESULT.values()), dtype=np.int64)


@dataclass(frozen=True, eq=False)
class History:
    """Row r of an array is round r + 1. Column i is `entrants[i]`, whose pairing number is i + 1.

    Points are in units (`points.UNIT` to a point). For teams, `points` is the event's primary
    score and `secondary` the other one; for players `secondary` is zero.
    """

    tournament: Tournament
    entrants: list[Entrant]
    index: dict[str, int]
    values: Ints
    """What each `Outcome` is worth in `points`."""
    outcome: Ints
    opponent: Ints
    """`NOBODY` for a round without one."""
    colour: Ints
    """`WHITE`, `BLACK` or 0, as paired. Most rules want it only where `played`."""
    handicap: Ints
    points: Ints
    secondary: Ints
    bonus: Ints
    """Adjustments to `points`. Row 0 is before the event, row r at the end of round r."""
    secondary_bonus: Ints

    @property
    def rounds(self) -> int:
        return len(self.outcome)

    @cached_property
    def played(self) -> Flags:
        """Games over the board. A pending game is being played; a forfeit is not."""
        return self.outcome <= Outcome.PENDING.value

    @cached_property
    def took_part(self) -> Flags:
        """Who was given an opponent or the pairing bye."""
        return self.outcome <= Outcome.PAIRING_BYE.value

    @cached_property
    def totals(self) -> Ints:
        """Row r is the score after r rounds, so row 0 is the start."""
        return _running(self.points, self.bonus)

    @cached_property
    def secondary_totals(self) -> Ints:
        return _running(self.secondary, self.secondary_bonus)

    def until(self, rounds: int) -> "History":
        """The history of the first so many rounds."""
        if rounds >= self.rounds:
            return self
        by_round = ("outcome", "opponent", "colour", "handicap", "points", "secondary")
        cut = {name: getattr(self, name)[:rounds] for name in by_round}
        cut |= {name: getattr(self, name)[: rounds + 1] for name in ("bonus", "secondary_bonus")}
        return replace(self, **cut)

    def names(self, entrants: Ints | list[int]) -> list[str]:
        return [self.entrants[entrant].shown_name for entrant in entrants]

    def ids(self, entrants: Ints | list[int]) -> list[str]:
        return [self.entrants[entrant].id for entrant in entrants]


def history_of(tournament: Tournament) -> History:
    """The history of every round paired so far."""
    entrants = seeded(tournament)
    index = {entrant.id: number for number, entrant in enumerate(entrants)}
    rounds = tournament.rounds[: tournament.rounds_paired]
    shape = (len(rounds), len(entrants))
    outcome = _absences(entrants, len(rounds))
    opponent = np.full(shape, NOBODY)
    colour, handicap, game_points = np.zeros((3, *shape), dtype=np.int64)

    games = [game for round in rounds for game in round.games]
    row = np.arange(len(rounds)).repeat([len(round.games) for round in rounds])
    white = _ints([index[game.white] for game in games])
    black = _ints([index[game.black] for game in games])
    results: list[Result | None] = [game.result for game in games]
    scorer = MatchScorer(tournament) if tournament.teams else None
    if scorer:
        scores = [scorer.score(game) for game in games]
        results = [score.result for score in scores]
        game_points[row, white] = [score.game_points[0] for score in scores]
        game_points[row, black] = [score.game_points[1] for score in scores]
    outcomes = _OUTCOMES[_ints([_RESULT_NUMBER[result] for result in results])]
    outcome[row, white], outcome[row, black] = outcomes.T
    opponent[row, white], opponent[row, black] = black, white
    has_colours = _ints([game.has_colours for game in games])
    colour[row, white], colour[row, black] = WHITE * has_colours, BLACK * has_colours
    if tournament.game_info.has_handicaps:
        handicap[row, white] = handicap[row, black] = [game.handicap or 0 for game in games]
    byes = [(r, index[bye.player], bye) for r, round in enumerate(rounds) for bye in round.byes]
    for r, entrant, bye in byes:
        outcome[r, entrant] = int(OUTCOME_OF_BYE[bye.kind])

    scoring = tournament.scoring
    values = _ints(scorer.match_values if scorer else outcome_values(scoring))
    points = values[outcome]
    if scorer:
        game_points = np.where(opponent == NOBODY, _ints(scorer.game_values)[outcome], game_points)
    elif (scoring.black_win, scoring.black_draw, scoring.black_loss) != (None, None, None):
        as_black = _ints(outcome_values(scoring, black=True))[outcome]
        points = np.where(colour == BLACK, as_black, points)
    for r, entrant, bye in byes:
        if bye.points is not None:
            points[r, entrant] = to_units(bye.points)

    bonus, game_bonus = _adjustments(tournament, index, len(rounds))
    if scorer and tournament.matches.primary == "game-points":
        values = _ints(scorer.game_values)
        points, game_points, bonus, game_bonus = game_points, points, game_bonus, bonus
    return History(
        tournament=tournament,
        entrants=entrants,
        index=index,
        values=values,
        outcome=outcome,
        opponent=opponent,
        colour=colour,
        handicap=handicap,
        points=points,
        secondary=game_points,
        bonus=bonus,
        secondary_bonus=game_bonus,
    )


def _absences(entrants: list[Entrant], rounds: int) -> Ints:
    """What a round is for those whom it does not list."""
    outcome = np.full((rounds, len(entrants)), int(Outcome.UNPAIRED))
    for number, entrant in enumerate(entrants):
        for span in entrant.away:
            outcome[span.first_round - 1 : span.last_round, number] = Outcome.AWAY.value
        if entrant.first_round > 1:
            outcome[: entrant.first_round - 1, number] = Outcome.NOT_ENTERED.value
    return outcome


def _adjustments(tournament: Tournament, index: dict[str, int], rounds: int) -> tuple[Ints, Ints]:
    bonus, game_bonus = np.zeros((2, rounds + 1, len(index)), dtype=np.int64)
    for adjustment in tournament.adjustments:
        if adjustment.round <= rounds:
            cell = adjustment.round, index[adjustment.player]
            bonus[cell] += to_units(adjustment.points)
            if adjustment.game_points:
                game_bonus[cell] += to_units(adjustment.game_points)
    return bonus, game_bonus


def _running(points: Ints, bonus: Ints) -> Ints:
    steps = bonus.copy()
    steps[1:] += points
    return steps.cumsum(axis=0)


def _ints(values: Sequence[int]) -> Ints:
    return np.fromiter(values, np.int64, len(values))

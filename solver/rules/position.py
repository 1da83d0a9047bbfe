"""How things stand before a round. Entrants are numbered as in `History`: by seed, from 0."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from math import gcd

import numpy as np

from pairwright.model.acceleration import virtual_points
from pairwright.model.document import MAX_ROUNDS, Bye, ForcedPair, Tournament
from pairwright.model.errors import LimitExceeded, NoSuchRound
from pairwright.model.history import BLACK, WHITE, Flags, History, Ints
from pairwright.model.outcomes import Outcome
from pairwright.model.tables import round_not_finished
from pairwright.solver.errors import EventComplete, ForcedButAway, ForcedByeDoesNotFit, NobodyToPair

DOWN, UP = 1, -1


@dataclass(frozen=True, eq=False)
class Position:
    """Arrays have a column for every entrant of the event, present or not."""

    round: int
    history: History
    """The rounds before this one."""
    scores: Ints
    """Row r is the score, with virtual points, by which round r + 1 is paired."""
    present: Ints
    """Who gets an opponent or the pairing bye, by seed."""
    excused: list[Bye]
    """The requested byes of this round."""
    forced: dict[tuple[int, int], ForcedPair]
    """By pair, smaller number first."""
    forced_bye: int | None

    @property
    def tournament(self) -> Tournament:
        return self.history.tournament

    @property
    def score(self) -> Ints:
        score: Ints = self.scores[-1]
        return score

    @property
    def is_last_round(self) -> bool:
        return self.round == self.tournament.total_rounds

    @cached_property
    def free(self) -> Ints:
        """Those present whom the arbiter has not placed: the system pairs these."""
        placed = [entrant for pair in self.forced for entrant in pair]
        placed += [] if self.forced_bye is None else [self.forced_bye]
        return np.setdiff1d(self.present, placed) if placed else self.present

    @cached_property
    def place(self) -> Ints:
        """0 for the highest-ranked entrant: by score, then by seed."""
        return (-self.score).argsort(kind="stable").argsort()

    @cached_property
    def score_step(self) -> int:
        """The unit in which gaps are counted: half a point under 1-½-0, a point under 3-1-0."""
        values = self.history.values.tolist()
        results = values[Outcome.WIN], values[Outcome.DRAW], values[Outcome.LOSS]
        return gcd(*results, *set(self.score.tolist())) or 1

    @cached_property
    def floats(self) -> Ints:
        """By round and entrant: `DOWN` for a game against a lower score, `UP` or 0."""
        scores = self.scores[:-1]
        theirs = scores[np.arange(len(scores))[:, None], self.history.opponent]
        directions: Ints = np.sign(scores - theirs) * self.history.played
        return directions

    @cached_property
    def colours_by_round(self) -> Ints:
        """The colour of each even game played, or 0. A game without sides has none."""
        history = self.history
        is_even = history.played & (history.handicap == 0)
        colours: Ints = history.colour * is_even * self.tournament.has_sides
        return colours

    @cached_property
    def colours(self) -> Ints:
        """Colours of even games played, latest first, with gaps closed up. At least two rows."""
        rounds, size = self.colours_by_round.shape
        counted = np.zeros((rounds + 2, size), dtype=np.int64)
        counted[:rounds] = self.colours_by_round[::-1]
        closed_up: Ints = counted[(counted == 0).argsort(axis=0, kind="stable"), np.arange(size)]
        return closed_up

    @cached_property
    def colour_difference(self) -> Ints:
        difference: Ints = self.colours.sum(axis=0)
        return difference

    @cached_property
    def initial_colour(self) -> int:
        """As set, else as the top seed of the first round played had it, else White."""
        if self.tournament.initial_colour:
            return WHITE if self.tournament.initial_colour == "white" else BLACK
        # That round as it was played tells, even while it is paired afresh.
        order = self.history.index
        counted: set[int] = set()
        for round in self.tournament.rounds:
            counted.update(order[bye.player] for bye in round.byes if bye.kind == "pairing")
            counted.update(order[id] for game in round.games for id in (game.white, game.black))
            even = [game for game in round.games if game.has_colours and not game.handicap]
            seats = {order[g.white]: WHITE for g in even} | {order[g.black]: BLACK for g in even}
            if seats:
                top = min(seats)
                return seats[top] * (-1 if sum(other < top for other in counted) % 2 else 1)
        return WHITE

    def name(self, entrant: int) -> str:
        return self.history.entrants[entrant].shown_name

    def before(self, round: int) -> "Position":
        """Scores and history as they stood before an earlier round."""
        history = self.history.until(round - 1)
        return replace(self, round=round, history=history, scores=self.scores[:round])

    def with_forced(self, pairs: Iterable[list[int]], bye: int | None = None) -> "Position":
        """As if the arbiter had forced these pairs too, and this bye."""
        ids = [entrant.id for entrant in self.history.entrants]
        added = {
            (a, b): ForcedPair(round=self.round, players=(ids[a], ids[b]))
            for a, b in map(sorted, pairs)
        }
        forced_bye = self.forced_bye if bye is None else bye
        return replace(self, forced=added | self.forced, forced_bye=forced_bye)


def position_before(
    history: History, round: int | None, totals: Callable[[History], Ints]
) -> Position:
    """The position before `round`, by default the next one, from the event's whole history.

    A round already paired is set up afresh, for those who took part in it.
    """
    tournament = history.tournament
    round = _round_to_pair(history, round)
    before = history.until(round - 1)
    if tournament.is_swiss:
        before = _with_results(before)
    bookings = tournament.bookings(round)
    if round <= history.rounds:
        present = history.took_part[round - 1]
        excused = [bye for bye in tournament.rounds[round - 1].byes if bye.kind != "pairing"]
    else:
        present = np.array([not entrant.is_away(round) for entrant in history.entrants], dtype=bool)
        excused = [
            bye.as_bye()
            for bye in bookings
            if bye.kind != "pairing" and present[history.index[bye.player]]
        ]
        for bye in excused:
            present[history.index[bye.player]] = False
    if not present.any():
        raise NobodyToPair(round=round)
    forced_byes = [history.index[bye.player] for bye in bookings if bye.kind == "pairing"]
    forced = {}
    for pair in tournament.forced_pairs:
        if pair.round == round:
            first, second = sorted(history.index[id] for id in pair.players)
            forced[first, second] = pair
    if round <= history.rounds:
        # The round as played has overtaken decisions about those who then did not take part.
        forced = {pair: given for pair, given in forced.items() if present[list(pair)].all()}
        forced_byes = [entrant for entrant in forced_byes if present[entrant]]
    _check_decisions(history, round, present, [e for pair in forced for e in pair], forced_byes)
    return Position(
        round=round,
        history=before,
        scores=totals(before) + virtual_points(history, round),
        present=present.nonzero()[0],
        excused=excused,
        forced=forced,
        forced_bye=forced_byes[0] if forced_byes else None,
    )


def _round_to_pair(history: History, round: int | None) -> int:
    total = history.tournament.total_rounds
    last = min(history.rounds + 1, total or MAX_ROUNDS)
    if round is None and history.rounds == last:
        raise EventComplete(rounds=last) if total else LimitExceeded(limit=last, things="rounds")
    if round is not None and not 1 <= round <= last:
        raise NoSuchRound(field="round", round=round, first=1, last=last)
    return round or last


def _with_results(history: History) -> History:
    """C.04.2 article 3.1 counts an adjourned game as a draw, but only if the arbiter says so."""
    pending = history.outcome == Outcome.PENDING.value
    if not pending.any():
        return history
    if history.tournament.pairing.pending_as_draw:
        return replace(
            history,
            outcome=np.where(pending, int(Outcome.DRAW), history.outcome),
            points=np.where(pending, history.values[Outcome.DRAW], history.points),
        )
    raise round_not_finished(history.tournament, int(pending.any(axis=1).argmax()) + 1)


def _check_decisions(
    history: History, round: int, present: Flags, in_pairs: list[int], byes: list[int]
) -> None:
    for entrant in in_pairs + byes:
        if not present[entrant]:
            raise ForcedButAway(player=history.entrants[entrant].shown_name, round=round)
    count = int(present.sum())
    if len(byes) > count % 2:
        raise ForcedByeDoesNotFit(round=round, count=count, players=history.names(byes))

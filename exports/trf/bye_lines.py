"""Writes rounds without an opponent, and points out of the ordinary: records 240 and 299."""

from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction

from pairwright.exports.trf.attendance import BYE_OF_MARK
from pairwright.exports.trf.draft import Draft
from pairwright.exports.trf.games import OUTCOME_OF_MARK
from pairwright.model.document import MAX_ROUNDS, Adjustment
from pairwright.model.matches import MatchScorer
from pairwright.model.notices import Phrase
from pairwright.model.outcomes import Outcome, outcome_values
from pairwright.model.points import from_units, to_units

_MARK_OF_BYE = {kind: mark for mark, kind in BYE_OF_MARK.items()}

WRITTEN_AS_BYE = Phrase(
    "trf-written-as-bye",
    "To keep their points, rounds without a game were written as the bye {bye} for: {players}.",
)


class ByeSheet:
    """The mark of every entrant's round without an opponent, past or booked.

    A past absence that scores as a zero bye has no mark: its cell stays blank.
    """

    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        event = draft.tournament
        self._values = (
            MatchScorer(event).match_values if event.teams else outcome_values(event.scoring)
        )
        self._changed: dict[str, dict[str, None]] = defaultdict(dict)
        self.marks: dict[tuple[int, str], str] = {}
        self.abnormal: list[tuple[str, Adjustment]] = [("", given) for given in event.adjustments]
        """Lines of record 299: a mark and its value, or no mark and a bonus."""
        for round in range(1, draft.history.rounds + 1):
            self._add_past(round)
        booked = [len(event.rounds), *(bye.round for bye in event.booked_byes)]
        last = event.total_rounds or min(max(draft.history.rounds + 1, *booked), MAX_ROUNDS)
        for round in range(draft.history.rounds + 1, last + 1):
            self._add_future(round)
        for mark, names in self._changed.items():
            draft.warn(WRITTEN_AS_BYE(bye=mark, players=list(names)))

    def _add_past(self, round: int) -> None:
        history = self._draft.history
        for bye in self._draft.tournament.rounds[round - 1].byes:
            self._add(round, bye.player, _MARK_OF_BYE[bye.kind], bye.points)
        outcomes = history.outcome[round - 1]
        for index in (outcomes >= Outcome.AWAY).nonzero()[0]:
            if (units := self._values[outcomes[index]]) != self._values[Outcome.ZERO_BYE]:
                self._add(round, history.entrants[index].id, "Z", from_units(units))

    def _add_future(self, round: int) -> None:
        for bye in self._draft.tournament.bookings(round):
            self._add(round, bye.player, _MARK_OF_BYE[bye.kind], bye.points)
        for entrant in self._draft.history.entrants:
            if entrant.is_away(round):
                self.marks[round, entrant.id] = "Z"

    def _add(self, round: int, id: str, mark: str, points: Fraction | None) -> None:
        """Engines refuse record 299, so a bye of the same value is better where there is one."""
        self.marks[round, id] = mark
        if points is None or points == self._worth(mark):
            return
        history = self._draft.history
        if mark == "U":
            more = points - self._worth(mark)
            self.abnormal.append(("", Adjustment(player=id, round=round, points=more)))
        elif same := next((other for other in "ZHF" if self._worth(other) == points), None):
            self.marks[round, id] = same
            self._changed[same][history.entrants[history.index[id]].shown_name] = None
        else:
            self.abnormal.append((mark, Adjustment(player=id, round=round, points=points)))
        if not self._draft.modern and self.marks[round, id] == mark:
            self._draft.lost.add("rounds.byes.points")

    def _worth(self, mark: str) -> Fraction:
        return from_units(self._values[OUTCOME_OF_MARK[mark]])

    def extra_units(self) -> dict[str, int]:
        """What record 299 adds to each total so far."""
        extra: dict[str, int] = defaultdict(int)
        for mark, given in self.abnormal if self._draft.modern else ():
            if given.round <= self._draft.history.rounds + bool(mark):
                extra[given.player] += to_units(given.points - (self._worth(mark) if mark else 0))
        return extra

    def requested_lines(self, first_round: int) -> Iterator[str]:
        ids: dict[tuple[int, str], list[str]] = defaultdict(list)
        for (round, id), mark in self.marks.items():
            if round >= first_round and mark != "U":
                ids[round, mark].append(id)
        for (round, mark), group in sorted(ids.items()):
            yield f"240 {mark} {round:03} {self._draft.numbers(group)}"

    def abnormal_lines(self) -> Iterator[str]:
        draft = self._draft
        for mark, given in self.abnormal:
            figures = (
                (given.points, given.game_points)
                if draft.tournament.teams
                else (None, given.points)
            )
            first, second = (draft.points(points, "adjustments") for points in figures)
            number = draft.number[given.player]
            yield f"299 {mark:1}  {first}  {second}  {given.round:03} {number:4}"

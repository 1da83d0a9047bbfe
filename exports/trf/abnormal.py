"""Record 299: bonuses, penalties, and results that are not worth what they usually are."""

from fractions import Fraction

from pairwright.exports.trf.games import OUTCOME_OF_MARK
from pairwright.exports.trf.records import Record, Report
from pairwright.model.document import Adjustment, Bye, Tournament
from pairwright.model.history import History, history_of
from pairwright.model.outcomes import OUTCOME_OF_BYE, Outcome
from pairwright.model.points import from_units

SCORING_FIELDS = {
    "W": "win", "D": "draw", "L": "loss", "F": "full_bye", "H": "half_bye", "Z": "zero_bye",
    "+": "forfeit_win", "-": "forfeit_loss",
}  # fmt: skip
_ABSENCES = (Outcome.AWAY, Outcome.NOT_ENTERED)


def with_abnormal_points(tournament: Tournament, report: Report) -> Tournament:
    """A value for everyone in every round is the event's scoring, and comes first."""
    records = []
    for record in report.all("299"):
        mark = record.field(5, 5).upper()
        if mark and mark not in SCORING_FIELDS:
            raise record.unreadable(mark)
        if mark and not (tournament.teams or record.round(20) or any(record.numbers(24))):
            points = {SCORING_FIELDS[mark]: record.points(14, 17) or Fraction(0)}
            scoring = tournament.scoring.replace(**points)
            tournament = tournament.model_copy(update={"scoring": scoring})
        else:
            records.append((mark, record))
    if not records:
        return tournament
    changes = _Changes(history_of(tournament))
    for mark, record in records:
        changes.add(mark, record)
    return changes.applied()


class _Changes:
    def __init__(self, history: History) -> None:
        self._history = history
        self._event = history.tournament
        self._bonuses: list[Adjustment] = []
        self._values: dict[tuple[int, str], Adjustment] = {}
        self._byes: dict[tuple[int, str], Fraction] = {}
        self._booked = {
            (b.round, b.player): OUTCOME_OF_BYE[b.kind] for b in self._event.booked_byes
        }

    def add(self, mark: str, record: Record) -> None:
        """For teams the two figures are match points and game points."""
        figures = [record.points(8, 11), record.points(14, 17)]
        points, game_points = figures if self._event.teams else (figures[1], None)
        ids, round = record.ids(24, self._history.index), record.round(20)
        if (points is None and game_points is None) or not (mark or ids):
            raise record.unreadable(record.value)
        if not mark:
            self._bonuses += [
                Adjustment(player=id, round=round, points=points or 0, game_points=game_points)
                for id in ids
            ]
            return
        last = max([self._history.rounds, *(booked for booked, _ in self._booked)])
        for id in ids or self._history.index:
            for number in [round] if round else range(1, last + 1):
                if self._outcome(number, id) == OUTCOME_OF_MARK[mark]:
                    self._revalue(number, id, points, game_points)

    def _outcome(self, round: int, id: str) -> Outcome | None:
        if round > self._history.rounds:
            return self._booked.get((round, id))
        outcome = Outcome(self._history.outcome[round - 1, self._history.index[id]])
        return Outcome.ZERO_BYE if outcome in _ABSENCES else outcome

    def _revalue(
        self, round: int, id: str, points: Fraction | None, game_points: Fraction | None
    ) -> None:
        """A bye holds its own points. Anything else is adjusted by the difference."""
        history, cell = self._history, (round - 1, self._history.index[id])
        is_bye = round > history.rounds or history.outcome[cell] in OUTCOME_OF_BYE.values()
        if is_bye and points is not None:
            self._byes[round, id], points = points, None
        if round > history.rounds:
            return
        had = [from_units(history.points[cell]), from_units(history.secondary[cell])]
        if self._event.teams and self._event.matches.primary == "game-points":
            had.reverse()
        more = Fraction(0) if points is None else points - had[0]
        more_games = None if game_points is None else game_points - had[1]
        if more or more_games:
            self._values[round, id] = Adjustment(
                player=id, round=round, points=more, game_points=more_games
            )

    def applied(self) -> Tournament:
        event = self._event
        return event.replace(
            scoring=event.scoring,
            adjustments=[*self._bonuses, *self._values.values()],
            booked_byes=[self._valued(bye.round, bye) for bye in event.booked_byes],
            rounds=[
                round.replace(byes=[self._valued(number, bye) for bye in round.byes])
                for number, round in enumerate(event.rounds, 1)
            ],
        )

    def _valued(self, round: int, bye: Bye) -> Bye:
        points = self._byes.get((round, bye.player))
        return bye if points is None else bye.replace(points=points)

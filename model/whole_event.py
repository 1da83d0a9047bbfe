"""What is answered about a whole event: its comparison round by round, and its audit."""

from collections import Counter
from typing import Self

from pydantic import Field

from pairwright.model.analysis import Comparison, Standing
from pairwright.model.document import Part, SystemName
from pairwright.model.games import Sides
from pairwright.model.notices import Notice
from pairwright.model.points import Points
from pairwright.model.verdicts import Check, Measure
from pairwright.model.version import Answer


class Figures(Part):
    """What a round of any system can be measured by."""

    score_gap: float = Field(description="The sum over the games, in points.")
    floats: int = Field(description="Games between unequal scores.")
    colour_faults: int = Field(description="Players who do not get the colour that they are due.")
    boards_changed: int = Field(description="Its boards that the round as played does not have.")


class EventScorecard(Part):
    """One candidate over all rounds."""

    name: str
    rounds: dict[Standing, int] = Field(description="How many rounds had each verdict.")
    criteria: dict[str, int | float] = Field(description="Summed over the rounds that it paired.")
    totals: Figures
    by_round: list[Figures | None] = Field(description="Null where it gave no round.")
    seconds: float | None


class EventComparison(Answer):
    system: SystemName
    sides: Sides
    verdict: Notice
    measures: list[Measure] = Field(description="The criteria, highest priority first.")
    candidates: list[EventScorecard] = Field(description="The last is the event as played.")
    rounds: list[Comparison] = Field(description="Each starts from the real rounds before it.")
    warnings: list[Notice]


class ReportedRow(Part):
    """What a file says of an entrant, beside what the results give."""

    id: str
    name: str
    reported_points: Points | None
    points: Points
    reported_place: int | None
    place: int
    points_differ: bool
    place_differs: bool = Field(description="Any of the places that a tie covers agrees with it.")


class Audit(Check):
    reported: list[ReportedRow] = Field(
        default_factory=list,
        exclude_if=lambda rows: not rows,
        description="Only for a file that states points or places. They do not bear on `ok`.",
    )


class AuditCounts(Part):
    """An audit in one line. The first four count rounds, and the last two entrants."""

    identical: int
    equal: int = Field(description="Other pairs, but no worse on any criterion.")
    worse: int
    illegal: int
    points_differ: int | None = Field(description="Null where the file reports none.")
    places_differ: int | None

    @classmethod
    def of(cls, audit: Audit) -> Self:
        rounds = Counter(
            v.verdict if v.verdict != "different" else "worse" if v.is_fault else "equal"
            for v in audit.rounds
        )
        points = [r.points_differ for r in audit.reported if r.reported_points is not None]
        places = [r.place_differs for r in audit.reported if r.reported_place is not None]
        return cls(
            **{name: rounds[name] for name in ("identical", "equal", "worse", "illegal")},
            points_differ=sum(points) if points else None,
            places_differ=sum(places) if places else None,
        )


class SectionAudit(Part):
    file: str
    ok: bool
    counts: AuditCounts | None = None
    warnings: int = 0
    error: Notice | None = Field(None, description="Why it could not be checked.")


class AuditSummary(Part):
    sections: list[SectionAudit]
    warnings: list[Notice] = Field(default_factory=list)

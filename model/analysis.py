"""What analysis answers: comparisons, explanations and repairs. Entrants are given by id."""

from typing import Any, Literal

from pydantic import Field

from pairwright.model.document import Bye, ByeKind, Colour, Game, Part, Round, SystemName
from pairwright.model.document.base import Text
from pairwright.model.edits import AnyEdit
from pairwright.model.notices import N_, Notice
from pairwright.model.pairing import Method, SolverName, Status
from pairwright.model.points import Points
from pairwright.model.systems import SYSTEMS
from pairwright.model.verdicts import Measure
from pairwright.model.version import Answer

Float = Literal["up", "down"]
WhyNotVerdict = Literal["they-meet", "breaks-rule", "impossible", "worse", "equal", "better"]
Standing = Literal["best", "identical", "equal", "worse", "illegal", "refused"]

# The names that we give to candidates are for programs. A name that the user gave stays as it is.
CANDIDATE_TITLES: dict[str, str] = {
    **{name: system.title for name, system in SYSTEMS.items()},
    "variant": N_("Other settings"),
    "given": N_("Given"),
    "played": N_("As played"),
    "auto": N_("Automatic"),
    "cpsat": N_("CP-SAT"),
    "milp": N_("MILP"),
    "blossom": N_("Blossom"),
}


class Candidate(Part):
    """One way to pair the round: a pairing from outside, or else what to solve with."""

    name: Text = Field("", description="Left out: made from the other fields.")
    system: SystemName | None = None
    solver: SolverName | None = None
    settings: dict[str, Any] = Field(default_factory=dict, description="A JSON Merge Patch.")
    pairing: Round | None = None


class Scorecard(Part):
    """A candidate, judged by the event's own rules and criteria."""

    name: str
    status: Literal[Status, "given", "refused"] = Field(description="Under its own settings.")
    seconds: float | None = Field(description="To solve it, without loading libraries.")
    method: list[Method] = Field(description="What ran to find it, in order.")
    legal: bool
    rules: list[str] = Field(description="The hard rules that it breaks.")
    criteria: dict[str, int | float]
    games: list[Game]
    byes: list[Bye]
    verdict: Standing = Field(description="Against the best. `equal`: other pairs, as good.")
    criterion: str | None = Field(description="The first on which it is worse.")
    summary: Notice
    reasons: list[Notice]


class DifferingBoard(Part):
    white: str
    black: str | None = Field(description="Null: the pairing bye.")
    candidates: list[int] = Field(description="Those that have it, counted from 0.")


class Comparison(Answer):
    round: int
    system: SystemName
    verdict: Notice
    measures: list[Measure] = Field(description="The criteria, highest priority first.")
    candidates: list[Scorecard]
    boards: list[DifferingBoard] = Field(description="Those that not every candidate has.")
    scores: dict[str, Points] = Field(description="By which the round is paired, highest first.")
    warnings: list[Notice]


class SectionVerdict(Part):
    file: str
    round: int | None = Field(description="Null where the section could not be compared.")
    verdict: Notice


class Tally(Part):
    """How one candidate fared over all sections."""

    name: str
    sections: dict[Standing, int]
    proved: int = Field(description="Sections in which its round is proved optimal.")
    seconds: float | None


class Survey(Part):
    """The comparisons of many sections, in short."""

    sections: list[SectionVerdict]
    candidates: list[Tally]
    warnings: list[Notice]


class Seat(Part):
    """Where an entrant is in a round: at a table, on a bye, or with no field set, nowhere."""

    table: int | None = None
    opponent: str | None = None
    colour: Colour | None = None
    bye: ByeKind | None = None


class RuledOut(Part):
    rule: str
    count: int
    players: list[str] = Field(description="Nearest in score first. For one entrant, all of them.")


class Account(Part):
    """What the system knew of one entrant, and what it gave them."""

    id: str
    name: str
    score: Points = Field(description="By which they are paired, virtual points included.")
    seat: Seat
    colours: list[Colour | None] = Field(description="By earlier round. Null: no even game.")
    preference: Colour | None
    strength: Literal["mild", "strong", "absolute"] | None
    floats: list[Float | None] = Field(description="By earlier round.")
    float: Float | None = Field(description="In this round.")
    may_take_bye: bool
    ruled_out: list[RuledOut]
    bracket: Points | None = Field(description="The score of the bracket that pairs them.")
    sentences: list[Notice]


class Bracket(Part):
    score: Points
    residents: list[str]
    moved_down: list[str]
    downfloaters: list[str]
    upfloaters: list[str] = Field(default_factory=list, description="Those taken from below.")


class WhyNot(Part):
    """What comes of making two entrants meet."""

    players: tuple[str, str]
    verdict: WhyNotVerdict = Field(
        description="`they-meet`: they do. `breaks-rule`: their game breaks the `rules`, or with "
        "look-ahead strands a later round. `impossible`: those in `hurts` could then not be "
        "paired. `worse`: the round would lose on `criterion`. `equal`: it would be as good. "
        "`better`: the system would pair them, and the round as played is worse."
    )
    rules: list[str] = Field(default_factory=list, description="The hard rules in the way.")
    criterion: str | None = Field(None, description="The first that gets worse.")
    hurts: list[str] = Field(default_factory=list, description="For whom it gets worse.")
    boards: list[tuple[str, str | None]] = Field(
        default_factory=list, description="White and Black of the boards that it would bring."
    )
    sentences: list[Notice] = Field(description="The answer, to be read aloud.")
    working: list[Notice] = Field(
        default_factory=list, description="The articles and the details, for whoever asks."
    )


class Explanation(Answer):
    round: int
    system: SystemName
    as_played: bool = Field(description="False: the round as the system would pair it.")
    departure: Notice | None = Field(
        None, description="Where the round as played is not the one that the system gives."
    )
    players: list[Account]
    brackets: list[Bracket] = Field(description="For a system that pairs by brackets.")
    why_not: WhyNot | None
    warnings: list[Notice]


class Move(Part):
    """Somebody who has to be told."""

    player: str
    before: Seat
    after: Seat
    notice: Notice


class Repair(Answer):
    round: int
    summary: Notice
    boards_changed: int = Field(description="Posted games that do not stay as they are.")
    games: list[Game]
    byes: list[Bye]
    tell: list[Move]
    edits: list[AnyEdit] = Field(description="Apply these, in order, to keep the repair.")
    warnings: list[Notice]

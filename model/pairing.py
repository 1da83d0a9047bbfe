"""The answer to a request to pair a round."""

from typing import Literal

from pydantic import Field, field_serializer

from pairwright.model.document import Bye, Game, Part, Round, SystemName
from pairwright.model.notices import Notice
from pairwright.model.version import Answer

SolverName = Literal["auto", "cpsat", "milp", "blossom"]
Method = Literal["assignment", "cpsat", "cbc", "blossom", "brackets", "schedule"]
Status = Literal["optimal", "feasible"]


class Pairing(Answer):
    """One round. Nothing in it varies between runs, unless a time limit cut the search short."""

    round: int
    system: SystemName
    solver: SolverName = Field(description="The solver that was asked for.")
    method: list[Method] = Field(description="What ran to find and prove the round, in order.")
    status: Status = Field(description="`optimal` only when proved in exact arithmetic.")
    games: list[Game] = Field(description="In board order.")
    byes: list[Bye] = Field(description="The pairing bye, then those booked for this round.")
    criteria: dict[str, int | float] = Field(
        description="Each criterion's value, highest priority first."
    )
    bound: dict[str, int | float] | None = Field(
        None,
        exclude_if=lambda bound: bound is None,
        description="For `feasible`: no round is better on the first unproved criterion.",
    )
    warnings: list[Notice]

    def as_round(self) -> Round:
        return Round(games=self.games, byes=self.byes)

    @field_serializer("games", "byes", mode="wrap")
    def _without_blanks(self, parts: list[Part], _: object):  # type: ignore[no-untyped-def]
        # A return annotation would replace the published schema.
        return [part.model_dump(mode="json", exclude_defaults=True) for part in parts]

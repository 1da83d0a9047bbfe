"""What a report on norms looks like to a caller."""

from typing import Literal

from pydantic import Field

from pairwright.model.document import Part
from pairwright.model.notices import Notice
from pairwright.model.standings.tables import Exact, Report

NormTitle = Literal["GM", "IM", "WGM", "WIM"]
GameResult = Literal["loss", "draw", "win"]
ConditionName = Literal[
    "games",
    "score",
    "average-rating",
    "performance",
    "titled",
    "qualifying-titles",
    "federations",
    "own-federation",
    "one-federation",
    "minutes",
    "players",
]


class NormCondition(Part):
    name: ConditionName
    value: Exact
    least: Exact | None = None
    most: Exact | None = None
    met: bool
    exempt: bool = Field(False, description="Met only because the event is exempt from it.")


class NormGame(Part):
    round: int
    opponent: str
    name: str
    title: str
    federation: str
    rating: int = Field(description="As it counts: 1400 for the unrated, the lowest at the floor.")
    score: Exact
    counted: bool


class LastRoundNeed(Part):
    """A result of the last round that gives the norm, and any better one too."""

    result: GameResult
    opponent: str | None = Field(description="Their name. Null while the round is not paired.")
    least_rating: int | None = Field(None, description="Of an opponent not yet known.")
    titles: list[str] = Field(default_factory=list, description="If any, they must hold one.")
    not_from: list[str] = Field(default_factory=list, description="Federations that would not do.")


class Norm(Part):
    title: NormTitle
    status: Literal["achieved", "possible", "missed", "open"] = Field(
        description="`possible`: the last round decides. `open`: more rounds than that remain."
    )
    games_counted: int
    counts_as: int | None = Field(description="Games towards the title, for a norm achieved.")
    score: Exact
    average_rating: int
    performance: int
    conditions: list[NormCondition]
    games: list[NormGame]
    needs: list[LastRoundNeed] = Field(description="For `possible`.")
    notes: list[Notice] = Field(description="Special rules that were applied.")
    unconfirmed: list[Notice] = Field(description="Readings on which the verdict rests.")


class PlayerNorms(Part):
    id: str
    name: str
    title: str
    federation: str
    norms: list[Norm] = Field(description="For each title that the player may still seek.")


class Norms(Report):
    players: list[PlayerNorms] = Field(description="The best performance first.")

"""What the standings look like to a caller."""

from fractions import Fraction
from typing import Annotated, Any, Literal

from pydantic import Field, PlainSerializer, PlainValidator, WithJsonSchema

from pairwright.model.document import Colour, Part
from pairwright.model.document.entrants import Rating
from pairwright.model.document.standings_rules import Edition
from pairwright.model.notices import Notice
from pairwright.model.points import as_number
from pairwright.model.presets import PresetName
from pairwright.model.version import Answer

LOTS = "lots"


def _exact(value: Any) -> Fraction:
    """A third comes back from JSON as a float, and is a third again."""
    return value if type(value) is Fraction else Fraction(value).limit_denominator()


Exact = Annotated[
    Fraction,
    PlainValidator(_exact),
    PlainSerializer(as_number, when_used="json"),
    WithJsonSchema({"type": "number"}),
]


def show_value(value: Fraction | None) -> str:
    """For people: 12, 11.5 or 12.333. Blank where the tie-break has no value."""
    return "" if value is None else str(as_number(round(value, 3)))


def optional(description: str) -> Any:
    """A field that the JSON leaves out where it does not apply."""
    return Field(None, description=description, exclude_if=lambda value: value is None)


class RoundResult(Part):
    """One cell of a crosstable."""

    round: int
    outcome: str = Field(description="`win`, `pending`, `forfeit-loss`, `half-bye`, `away`, ...")
    opponent: str | None
    colour: Colour | None
    points: Exact
    game_points: Exact | None = optional("Teams.")
    handicap: int | None = optional("Go.")
    score: tuple[int, int] | None = optional("Where one was entered: own, then the opponent's.")
    drawn_games: int | None = optional("Beside `score`.")
    annulled: bool | None = optional("True for a game that an early withdrawal took out.")


class Contribution(Part):
    """What one round brought to a tie-break."""

    round: int
    opponent: str | None
    value: Exact
    basis: Literal["own", "opponent", "adjusted", "dummy"] = Field(
        description="Whose figure it is: the entrant's, the opponent's, the opponent's as adjusted "
        "for unplayed rounds, or a stand-in for an opponent."
    )
    cut: bool = Field(description="Whether a modifier left it out.")


class Row(Part):
    """One player or team."""

    place: int = Field(description="Those who share a place all have its first number.")
    id: str
    name: str
    score: Exact
    tiebreaks: dict[str, Exact | None] = Field(description="By code. Null: undefined.")
    decided_by: str | None = Field(
        description="The tie-break, or `lots`, that puts this row above the next. "
        "Null where the score does, or where they share the place."
    )
    shared: bool = Field(description="Whether someone else has the same place.")
    seed: int = Field(description="The pairing number.")
    wins: int = Field(description="Forfeits count in wins, draws and losses; byes do not.")
    draws: int
    losses: int
    byes: int | None = optional("Under a preset: the byes that counted as wins.")
    rating: Rating | None
    club: str
    country: str
    title: str | None = optional("Chess.")
    rank: str | None = optional("Go.")
    match_points: Exact | None = optional("Teams.")
    game_points: Exact | None = optional("Teams.")
    withdrawn: bool | None = optional("True for one who has left the event.")
    overall_place: int | None = optional("In a table by label: the place in the whole field.")
    results: list[RoundResult] | None = optional("On request.")
    working: dict[str, list[Contribution]] | None = optional(
        "On request, for the tie-breaks that are built round by round."
    )


class Category(Part):
    """Those who share the value of a label, with places counted among themselves."""

    value: str
    rows: list[Row]


class Report(Answer):
    """What every table says of itself."""

    round: int = Field(description="The last round counted.")
    provisional: bool = Field(description="Whether a game of those rounds has no result yet.")
    warnings: list[Notice]


class Standings(Report):
    score: str = Field(description="The code of the rows' score: PTS, MPTS, GPTS, MMS or NBW.")
    tiebreaks: list[str] = Field(
        description="The keys of each row's values, in order. A second `DE` is `DE#2`."
    )
    edition: Edition
    preset: PresetName | None = optional("The event's.")
    rows: list[Row]
    by: str | None = optional("The label of `categories`.")
    categories: list[Category] | None = optional("On request.")


class ClubMember(Part):
    id: str
    name: str
    place: int
    score: Exact


class ClubRow(Part):
    place: int
    name: str
    score: Exact = Field(description="The sum of the scores of `members`.")
    members: list[ClubMember] = Field(description="Those who count, best first.")


class ClubTable(Report):
    by: str
    best: int
    rows: list[ClubRow]


class BoardRow(Part):
    """One player's games on one board."""

    place: int
    id: str
    name: str
    team: str = Field(description="The team's id.")
    team_name: str
    score: Exact
    games: int
    percentage: Exact


class BoardResults(Part):
    board: int
    rows: list[BoardRow]


class TeamBoards(Part):
    id: str
    name: str
    points: list[Exact] = Field(description="Game points on board 1, board 2, ...")


class BoardTable(Report):
    boards: list[BoardResults]
    teams: list[TeamBoards] = Field(description="In the order of the standings.")

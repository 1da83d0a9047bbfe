"""What happened in a round: games, the boards of team matches, and byes."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from pairwright.model.document.base import MAX_BOARDS, MAX_PLAYERS, Id, Part, TableNumber
from pairwright.model.document.lists import SeveralFaults, listed
from pairwright.model.notices import N_
from pairwright.model.points import Points

# White's result, then Black's. "+-", "-+", "--", "++" and "==" are awarded without play.
Result = Literal[
    "1-0", "0-1", "1/2-1/2", "+-", "-+", "--",
    "0-0", "1/2-0", "0-1/2", "1-1", "1-1/2", "1/2-1", "++", "==",
]  # fmt: skip
ByeKind = Literal["pairing", "full", "half", "zero"]

MAX_SETS = 15
_Count = Annotated[int, Field(ge=-99_999, le=99_999)]
Score = tuple[_Count, _Count]

# A game that was awarded may carry the score awarded. One that neither side won has none.
_AWARDED = {"+-": "1-0", "-+": "0-1", "==": "1/2-1/2"}


def result_of_score(score: Score) -> Result:
    first, second = score
    return "1/2-1/2" if first == second else "1-0" if first > second else "0-1"


def sets_won(sets: list[Score]) -> Score:
    return sum(a > b for a, b in sets), sum(b > a for a, b in sets)


class Contest(Part):
    """What a game between entrants and a board of a team match have in common."""

    result: Result | None = Field(None, description="Null while pending. A score implies it.")
    score: Score | None = Field(
        None, description="Goals, points, or games or sets won: `white`'s, then `black`'s."
    )
    drawn_games: int = Field(0, ge=0, le=99, description="Drawn games, beside those in `score`.")
    sets: list[Score] = listed(MAX_SETS, "Each set. They imply `score`.")
    rated: bool = Field(True, description="False for a game that counts but changes no rating.")
    has_colours: bool = Field(True, description="False where the source did not say who had White.")
    handicap: int | None = Field(None, ge=0, le=30, description="Go: stones for Black.")
    komi: Points | None = Field(None, description="Go: points for White.")

    @model_validator(mode="after")
    def _follows_from_score(self) -> Self:
        if self.score is None and not self.sets and not self.drawn_games:
            return self
        score = sets_won(self.sets) if self.sets else self.score
        if score is None:
            raise ValueError(N_("drawn games go with a score. Give it, even if it is 0-0"))
        if self.score not in (None, score):
            raise ValueError(
                N_("the score contradicts the sets. Correct one, or leave the score out")
            )
        result = self.result or result_of_score(score)
        if _AWARDED.get(result, result) != result_of_score(score):
            raise ValueError(
                N_("the result contradicts the score. Correct one, or give the score alone")
            )
        # Frozen for everyone else, and still being built here.
        vars(self).update(score=score, result=result)
        return self


class Board(Contest):
    """One game of a team match. The rosters say which team each player plays for."""

    white: Id | None = Field(None, description="Null for an empty seat.")
    black: Id | None = Field(None, description="Null for an empty seat.")


class Game(Contest):
    """Two entrants at a table. Between teams it is a match, and `white` has White on board 1.

    A match takes its result from its boards. A `result` of its own overrules them, as for a
    forfeited match.
    """

    table: TableNumber | None = None
    white: Id
    black: Id
    boards: list[Board] = listed(MAX_BOARDS)
    home: Id | None = Field(None, description="In a league, the team at whose venue it is played.")
    winner: Id | None = Field(None, description="In a knockout, who goes on after a draw.")


class Bye(Part):
    """A round without an opponent."""

    player: Id = Field(description="The player, or in a team event the team.")
    kind: ByeKind
    points: Points | None = Field(None, description="Left out: the event's value for this kind.")


class Round(Part):
    games: Annotated[list[Game], Field(max_length=MAX_PLAYERS, fail_fast=True), SeveralFaults] = (
        Field(default_factory=list)
    )
    byes: list[Bye] = listed(MAX_PLAYERS)

    @property
    def tables(self) -> list[int]:
        """Each game's table. One without a number goes by its place in the round, from 1."""
        return [game.table or place for place, game in enumerate(self.games, 1)]

    @property
    def numbered_games(self) -> list[Game]:
        """The games, each with its number from `tables`."""
        return [
            game if game.table else game.model_copy(update={"table": table})
            for game, table in zip(self.games, self.tables, strict=True)
        ]

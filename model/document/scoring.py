"""What results are worth."""

from fractions import Fraction
from typing import Self

from pydantic import Field, model_validator

from pairwright.model.document.base import Part
from pairwright.model.document.rounds import Score
from pairwright.model.notices import N_
from pairwright.model.points import Points


class Scoring(Part):
    """Points for one game. In a team event, for one board."""

    win: Points = Fraction(1)
    draw: Points = Fraction(1, 2)
    loss: Points = Fraction(0)
    pairing_bye: Points | None = Field(None, description="Left out: a win.")
    full_bye: Points | None = Field(None, description="Left out: a win.")
    half_bye: Points | None = Field(None, description="Left out: a draw.")
    zero_bye: Points = Fraction(0)
    forfeit_win: Points | None = Field(None, description="Left out: a win.")
    forfeit_loss: Points = Fraction(0)
    absence: Points | None = Field(None, description="A round away. Left out: a zero bye.")
    late_entry: Points | None = Field(
        None, description="Each round missed before entering. Left out: an absence."
    )
    black_win: Points | None = Field(None, description="Left out: as with White.")
    black_draw: Points | None = Field(None, description="Left out: as with White.")
    black_loss: Points | None = Field(None, description="Left out: as with White.")
    bye_score: Score | None = Field(
        None, description="The score that a pairing or full bye counts as, such as [2, 0]."
    )
    forfeit_score: Score | None = Field(
        None, description="The score that a forfeit counts as, the winner's first, such as [3, 0]."
    )

    @model_validator(mode="after")
    def _rewards_winning(self) -> Self:
        if not self.loss <= self.draw <= self.win or self.loss == self.win:
            raise ValueError(
                N_("a win must be worth more than a loss, and a draw lie between them")
            )
        return self

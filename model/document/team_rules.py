"""Settings of a team event."""

from fractions import Fraction
from typing import Literal

from pydantic import Field

from pairwright.model.document.base import MAX_BOARDS, Part
from pairwright.model.points import Points


class TeamRules(Part):
    """`win`, `draw` and `loss` are match points. The boards are scored by `scoring`."""

    boards: int | None = Field(
        None, ge=1, le=MAX_BOARDS, description="Left out: as played, else the smallest roster."
    )
    colours: str = Field(
        "WB",
        pattern=f"^[WB]{{1,{MAX_BOARDS}}}$",
        description="The White team's colours down the boards. The pattern repeats.",
    )
    primary: Literal["match-points", "game-points"] = Field(
        "match-points", description="The score that pairs and ranks the teams."
    )
    secondary_for_colours: bool = Field(
        True, description="`team-swiss`: the other score helps to allocate colours."
    )
    colour_model: Literal["type-a", "type-b", "none"] = Field(
        "type-a",
        description="`team-swiss`: FIDE's type of colour preferences. B adds mild ones.",
    )
    win: Points = Fraction(2)
    draw: Points = Fraction(1)
    loss: Points = Fraction(0)
    bye_match_points: Points | None = Field(
        None, description="The pairing bye. Left out: a draw under `team-swiss`, else a win."
    )
    bye_game_points: Points | None = Field(None, description="Left out: the same on every board.")
    league: bool = Field(False, description="Balance home and away, apart from colour.")

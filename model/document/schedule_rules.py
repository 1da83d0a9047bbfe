"""Settings of round robins and knockouts."""

from pydantic import Field

from pairwright.model.document.base import Part


class ScheduleRules(Part):
    cycles: int = Field(
        1,
        ge=1,
        le=8,
        description="2 is a double round robin. So is 1 with a `total_rounds` of two cycles.",
    )
    swap_last_rounds: bool = Field(
        True,
        description="Double round robin: swap the first cycle's last two rounds, as FIDE does.",
    )
    third_place: bool = Field(False, description="Knockout: the losing semi-finalists meet.")
    grand_final_reset: bool = Field(
        True, description="Double elimination: play the final again if the unbeaten side loses it."
    )

"""Who may enter a section."""

from pydantic import Field

from pairwright.model.document.base import Part
from pairwright.model.document.entrants import Rating


class EntryLimits(Part):
    """Both ends count, so "under 1600" ends at 1599. An age is the one reached in the year."""

    min_rating: Rating | None = Field(None, description="An unrated player does not reach it.")
    max_rating: Rating | None = Field(None, description="An unrated player is below it.")
    min_age: int | None = Field(None, ge=1, le=120)
    max_age: int | None = Field(None, ge=1, le=120)

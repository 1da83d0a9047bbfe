"""Where and when the event is played. None of it alters who plays whom."""

from pydantic import Field

from pairwright.model.document.base import MAX_PLAYERS, MAX_ROUNDS, Part, TableNumber, Text
from pairwright.model.document.lists import listed


class TablePlan(Part):
    """The table numbers to use, from `first` to `last` without those `excluded`.

    A forced pair's table comes first, then one fixed to a player (White's, if both have one), and
    then the free numbers in board order.
    """

    first: TableNumber = 1
    last: TableNumber | None = None
    excluded: list[TableNumber] = listed(MAX_PLAYERS)


class Details(Part):
    """What reports and printed sheets say of the event. Dates are YYYY-MM-DD where known."""

    city: Text = ""
    country: Text = ""
    start_date: Text = ""
    end_date: Text = ""
    chief_arbiter: Text = ""
    deputies: list[Text] = listed(99)
    time_control: Text = Field(
        "", description="Such as 15+10, in words, or in seconds as in a TRF."
    )
    round_dates: list[Text] = listed(MAX_ROUNDS)

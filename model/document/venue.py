"""Where and when the event is played. None of it alters who plays whom."""

from pairwright.model.document.base import MAX_PLAYERS, MAX_ROUNDS, Part, TableNumber, Text
from pairwright.model.document.lists import listed


class TablePlan(Part):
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
    time_control: Text = ""
    round_dates: list[Text] = listed(MAX_ROUNDS)

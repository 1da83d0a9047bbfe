"""Ages as chess counts them: the age that a player reaches in the year of the event."""

import re
from datetime import date

from pairwright.model.document import Player, Tournament
from pairwright.model.notices import Phrase

YEAR_ASSUMED = Phrase(
    "event-year-assumed", "The event has no date, so ages are those reached in {year}."
)

_YEAR = re.compile(r"(?<![0-9])(?:19|20)[0-9]{2}(?![0-9])")


def stated_year(tournament: Tournament) -> int | None:
    """The year in which the event ends, by any date that it gives."""
    details = tournament.details
    found = _YEAR.search(
        " ".join([details.end_date, *details.round_dates[::-1], details.start_date])
    )
    return int(found[0]) if found else None


def event_year(tournament: Tournament) -> int:
    """An event without a date is taken to be played now."""
    return stated_year(tournament) or date.today().year


def age_of(player: Player, year: int) -> int | None:
    born = _YEAR.search(player.birth_date)
    return year - int(born[0]) if born else None

"""A TRF being written: numbers, columns, and a warning for whatever does not fit."""

from collections import defaultdict
from collections.abc import Iterable
from fractions import Fraction

from pairwright.model.document import Tournament
from pairwright.model.history import history_of
from pairwright.model.notices import N_, Notice, Phrase
from pairwright.model.points import as_number, from_units

DOES_NOT_FIT = Phrase(
    "trf-does-not-fit",
    "The TRF has only {width} columns for {field_words}. What did not fit was cut short or left "
    "blank: {players}.",
)
_FIELDS = {
    "name": N_("a name"),
    "nickname": N_("a team's short name"),
    "title": N_("a title"),
    "rating": N_("a rating"),
    "country": N_("a federation"),
    "federation_id": N_("a FIDE id"),
    "birth_date": N_("a date"),
    "round_dates": N_("a date"),
}
_POINTS = N_("a number of points")


class Draft:
    def __init__(self, tournament: Tournament, *, modern: bool) -> None:
        self.tournament = tournament
        self.modern = modern
        """TRF-2026. Otherwise TRF16, with the engines' extensions."""
        self.history = history_of(tournament)
        self.number = {id: index + 1 for id, index in self.history.index.items()}
        """Of each entrant: their place in the seeding."""
        self.lost: set[str] = set()
        """Fields that the format holds in general, but not with this event's values."""
        self._notices: list[Notice] = []
        self._misfits: dict[tuple[str, int], list[str]] = defaultdict(list)

    def cut(self, text: str, width: int, field: str, owner: str) -> str:
        if len(text) > width:
            self._misfits[field, width].append(owner)
        return text[:width].ljust(width)

    def whole(self, value: object, width: int, field: str, owner: str) -> str:
        """Part of a number would be another number, so one that does not fit is left blank."""
        text = str(value)
        if len(text) > width:
            self._misfits[field, width].append(owner)
            text = ""
        return text.rjust(width)

    def points(self, points: Fraction | None, field: str, owner: str = "", width: int = 4) -> str:
        if points is None:
            return " " * width
        text = str(float(points))
        if len(text) > width:
            text = str(as_number(points))
        return self.whole(text, width, field, owner or text)

    def units(self, units: int, field: str, owner: str = "", width: int = 4) -> str:
        return self.points(from_units(units), field, owner, width)

    def numbers(self, ids: Iterable[str]) -> str:
        return " ".join(f"{self.number[id]:4}" for id in ids)

    def warn(self, notice: Notice) -> None:
        self._notices.append(notice)

    def warnings(self) -> list[Notice]:
        return self._notices + [
            DOES_NOT_FIT(
                field=field, field_words=_FIELDS.get(field, _POINTS), width=width, players=owners
            )
            for (field, width), owners in self._misfits.items()
        ]

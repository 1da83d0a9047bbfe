"""The byes that players ask for on a sign-up sheet."""

import re
from collections.abc import Iterator

from pairwright.exports.spreadsheets import values
from pairwright.exports.spreadsheets.columns import EntryColumn
from pairwright.exports.spreadsheets.listing import Listing
from pairwright.model.document import MAX_ROUNDS, ByeKind, Tournament
from pairwright.model.notices import Notice, Phrase

BYE_NOT_READ = Phrase(
    "entries-bye-not-read",
    "{name} has {value!r} under {column!r}, which names no round, so no bye was booked. "
    "Write the round's number, or book the bye by hand.",
)
BYES_NOT_BOOKED = Phrase(
    "entries-byes-not-booked",
    "Byes that {players} asked for were not booked: the event has no such round, or its "
    "schedule is fixed.",
)

_FOR_NOTHING = re.compile(r"zero|cero|\b0[ -]?(point|pt|punto)|零分|0分", re.IGNORECASE)


def requested_byes(listing: Listing, warnings: list[Notice]) -> Iterator[tuple[int, int, ByeKind]]:
    """The row, round and kind of each. A bye is worth half a point unless the sheet says zero."""
    for row, name in enumerate(listing.names() if listing.byes else ()):
        asked: dict[int, ByeKind] = {}
        for column in listing.byes:
            cell = column.cells[row]
            if values.is_no(cell):
                continue
            kind: ByeKind = "zero" if _FOR_NOTHING.search(f"{column.heading} {cell}") else "half"
            asked |= dict.fromkeys(rounds := _rounds(column, cell), kind)
            if not rounds:
                warnings.append(BYE_NOT_READ(name=name, value=cell[:60], column=column.heading))
        yield from ((row, round, kind) for round, kind in sorted(asked.items()))


def without_impossible_byes(tournament: Tournament) -> tuple[Tournament, list[Notice]]:
    """For an event just made of a list, once its system and its length are known."""
    last = (tournament.total_rounds or MAX_ROUNDS) if tournament.is_swiss else 0
    kept = [bye for bye in tournament.booked_byes if bye.round <= last]
    lost = {bye.player: None for bye in tournament.booked_byes if bye.round > last}
    if not lost:
        return tournament, []
    names = tournament.names
    warning = BYES_NOT_BOOKED(players=[names[id] for id in lost], ids=[*lost])
    return tournament.replace(booked_byes=kept), [warning]


def _rounds(column: EntryColumn, cell: str) -> list[int]:
    """A column for one round, such as `Bye in round 2`, is only ticked."""
    own = values.rounds_named(re.sub(r"[\[\]]", " ", column.heading))
    if len(own) == 1 and (values.is_yes(cell) or "bye" in cell.lower()):
        return own
    return values.rounds_named(re.sub(r"^(\d+)[.,]0+$", r"\1", cell))

"""Which row of the sign-up sheet is which of the players already entered."""

from collections import defaultdict
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import cached_property

from pairwright.model.document import ByeKind, Player
from pairwright.model.names import sorted_words

Byes = dict[int, ByeKind]


@dataclass(frozen=True, eq=False)
class Entry:
    """A player in a section. On the sheet, `section` is as typed there, and may be blank."""

    section: str
    player: Player
    byes: Byes | None
    """None where the sheet does not ask about byes."""

    @cached_property
    def name(self) -> tuple[str, ...]:
        return sorted_name(self.player)

    @cached_property
    def email(self) -> str:
        return next((text.casefold() for text in self.player.labels.values() if "@" in text), "")

    @cached_property
    def federation_id(self) -> str:
        """Lists write 0 for those who have no id."""
        return self.player.federation_id if self.player.federation_id.strip("0-") else ""

    @property
    def has_left(self) -> bool:
        return any(span.last_round is None for span in self.player.away)


_SIGNS: list[Callable[[Entry], Hashable]] = [
    lambda e: e.federation_id and (e.federation_id, e.name),
    lambda e: e.federation_id,
    lambda e: e.player.birth_date and (e.name, e.player.birth_date),
    lambda e: e.email and (e.name, e.email),
    lambda e: (e.name, e.player.club.casefold(), e.player.rating),
    lambda e: e.name,
    # A name whose spelling was corrected.
    lambda e: e.email and len(e.player.birth_date) > 4 and (e.email, e.player.birth_date),
    lambda e: e.player.id,
]


def sorted_name(player: Player) -> tuple[str, ...]:
    return sorted_words(player.shown_name)


def recognised(
    rows: list[Entry], entered: list[Entry], section_named: Callable[[str], str | None]
) -> dict[Entry, Entry]:
    """Each row's entry, by the surest sign first, and within its own section before any other."""
    known: dict[Entry, Entry] = {}
    entered = sorted(entered, key=lambda entry: entry.has_left)
    for sign in _SIGNS:
        for anywhere in (False, True):
            taken = set(known.values())
            free: dict[Hashable, list[Entry]] = defaultdict(list)
            for entry in entered:
                if entry not in taken and (key := sign(entry)):
                    free[key, anywhere or entry.section].append(entry)
            for row in (row for row in rows if row not in known):
                others = free.get((sign(row), anywhere or section_named(row.section)), [])
                if found := next((entry for entry in others if _may_be_one(row, entry)), None):
                    known[row] = found
                    others.remove(found)
    return known


def _may_be_one(row: Entry, entered: Entry) -> bool:
    """A namesake has another federation id. A mistyped or renumbered id has another name."""
    if row.name != entered.name:
        return not set(row.name).isdisjoint(entered.name)
    ours, theirs = row.federation_id, entered.federation_id
    return ours == theirs or not (ours and theirs) or "" != row.email == entered.email

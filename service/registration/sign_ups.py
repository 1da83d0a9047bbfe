"""Reading the sign-up sheet again as it grows: who is new, changed or gone."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from pairwright.exports.files import Reading
from pairwright.model.document import MAX_ROUNDS, Player, Tournament
from pairwright.model.edits import (
    AnyEdit,
    BookBye,
    CancelDecision,
    ChangeEntrant,
    EnterPlayer,
    RemoveEntrant,
    Withdraw,
)
from pairwright.model.entry_limits import entry_flags, play_at_once, sections_for
from pairwright.model.ids import fresh_id
from pairwright.model.notices import Notice, Phrase, Refusal
from pairwright.service.registration.proposals import EntryPreview, FieldChange, Sections, Trial
from pairwright.service.registration.recognition import Byes, Entry, recognised, sorted_name

NO_SUCH_SECTION = Phrase(
    "sheet-names-other-section",
    "The sheet puts them in {section}, which is not one of: {sections}.",
)
FITS_NO_SECTION = Phrase("fits-no-section", "No section's limits admit them. Enter them by hand.")
FITS_SEVERAL = Phrase(
    "fits-several-sections",
    "They could play in any of: {sections}. Give the sheet a Section column, or set limits.",
)
BYES_NOT_BOOKED = Phrase(
    "sheet-byes-not-booked", "{player} asks for a bye that cannot be booked, in round {rounds}."
)

_FROM_THE_SHEET = (
    *("rating", "rank", "club", "country", "title"),
    *("sex", "birth_date", "federation_id", "k_factor"),
)
_Edits = list[tuple[str, AnyEdit]]


class SheetOfPlayersOnly(Refusal):
    code = "sheet-of-players-only"
    message = "A sign-up sheet is read again only for events of single players. Edit teams by hand."


def sign_up_changes(
    sections: Sections,
    sheet: Sequence[Reading],
    confirmed: Mapping[tuple[str, str], set[str]] | None = None,
    into: str | None = None,
) -> EntryPreview:
    """A blank cell erases nothing, and neither does the sheet overrule `confirmed` fields.

    `into` is the section for a sheet that names none. Left out, the sections' limits decide.
    """
    if into and not any(reading.tournament.name for reading in sheet):
        sections = {into: sections[into]}
    sections = {id: section for id, section in sections.items() if not section.teams}
    if not sections or any(reading.tournament.teams for reading in sheet):
        raise SheetOfPlayersOnly
    rows = [row for reading in sheet for row in _rows(reading)]
    plan = _Plan(sections, confirmed or {})
    covered = {plan.section_named(row.section) if row.section else "" for row in rows}
    entered = [
        entry
        for id, section in sections.items()
        if covered & {"", id} or _may_be_left(section, [sections[c] for c in covered if c])
        for entry in _entries(id, section)
    ]
    known = recognised(rows, entered, plan.section_named)
    for row in rows:
        if row in known:
            plan.update(known[row], row)
        else:
            plan.enter(row)
    # A sheet for some of the sections says nothing of the others.
    on_sheet = set(known.values())
    for entry in entered:
        if entry not in on_sheet and covered & {"", entry.section}:
            plan.drop(entry)
    said = {warning.message: warning for reading in sheet for warning in reading.warnings}
    plan.preview.warnings = [*said.values(), *plan.preview.warnings, *plan.flags()]
    return plan.preview


def _may_be_left(section: Tournament, others: list[Tournament]) -> bool:
    """Signing up for the evening's blitz takes nobody out of the main event."""
    return not section.rounds_paired and any(play_at_once(section, other) for other in others)


def _entries(section: str, tournament: Tournament) -> Iterator[Entry]:
    byes: dict[str, Byes] = defaultdict(dict)
    for bye in tournament.booked_byes:
        if bye.round > tournament.rounds_paired and bye.kind in ("half", "zero"):
            byes[bye.player][bye.round] = bye.kind
    return (Entry(section, player, byes[player.id]) for player in tournament.players)


def _rows(reading: Reading) -> Iterator[Entry]:
    asks = any(column.field == "byes" for column in reading.columns)
    for row in _entries(reading.tournament.name, reading.tournament):
        yield row if asks else Entry(row.section, row.player, None)


def game_of(sections: Sections) -> str | None:
    """The game to read a sheet for, if the sections agree on one."""
    games = {section.game for section in sections.values()}
    return games.pop() if len(games) == 1 else None


class _Plan(Trial):
    def __init__(self, sections: Sections, confirmed: Mapping[tuple[str, str], set[str]]) -> None:
        super().__init__(sections)
        self._confirmed = confirmed
        self._names = {id: section.name or id for id, section in sections.items()}
        # `new --name` calls a section "Event: Section".
        self._by_name = {
            name.rpartition(": ")[2].casefold(): id for id, name in self._names.items()
        }
        self._by_name |= {name.casefold(): id for id, name in self._names.items()}
        self._kept = self.sections

    def section_named(self, name: str) -> str | None:
        name = name.casefold()
        return self._by_name.get(name) or self._by_name.get(name.rpartition(": ")[2])

    def flags(self) -> list[Notice]:
        return entry_flags([*self._kept.values()])

    def enter(self, row: Entry) -> None:
        if section := self._section_for(row):
            edits, changes = self._arrival(section, row.player, row.byes)
            self.propose("new", section, row.player, edits, changes=changes)
            self._kept = self.sections

    def update(self, entry: Entry, row: Entry) -> None:
        player, section = entry.player, entry.section
        fields = _differences(player, row.player, self._confirmed.get((section, player.id), set()))
        changes = list(_changes(player, fields))
        target = self._section_for(row) if row.section else section
        if target not in (None, section) and not entry.has_left:
            own = dict(player.labels) | fields.get("labels", {})
            moved = player.replace(**fields | {"labels": own})
            edits, _ = self._arrival(
                target or "", moved, entry.byes if row.byes is None else row.byes
            )
            names = [self._names[id or ""] for id in (section, target)]
            changes.insert(0, FieldChange(field="section", before=names[0], after=names[1]))
            edits.append((section, self._departure(entry)))
            self.propose("moved", target, player, edits, changes=changes)
        elif target:
            edits, byes = self._bookings(section, player, entry.byes or {}, row.byes)
            if fields:
                edits.append((section, ChangeEntrant(player=player.id, fields=fields)))
            if edits:
                self.propose("changed", section, player, edits, changes=changes + byes)
            else:
                self.preview.unchanged += 1
        self._kept = self.sections

    def drop(self, entry: Entry) -> None:
        if not entry.has_left:
            edits = [(entry.section, self._departure(entry))]
            self.propose("gone", entry.section, entry.player, edits)

    def _section_for(self, row: Entry) -> str | None:
        """The one that the sheet names, else the only one, else the one whose limits fit."""
        if row.section:
            fitting = list(filter(None, [self.section_named(row.section)]))
            doubt = NO_SUCH_SECTION(section=row.section, sections=[*self._names.values()])
        else:
            only = [*self.sections] if len(self.sections) == 1 else []
            fitting = only or sections_for(row.player, self.sections)
            names = [self._names[id] for id in fitting]
            doubt = FITS_SEVERAL(sections=names) if fitting else FITS_NO_SECTION()
        if len(fitting) == 1:
            return fitting[0]
        self.propose("unclear", None, row.player, reason=doubt)
        return None

    def _arrival(
        self, section: str, player: Player, byes: Byes | None
    ) -> tuple[_Edits, list[FieldChange]]:
        taken = {other.id for other in self.sections[section].players}
        id = fresh_id(player.shown_name, taken) if player.id in taken else player.id
        player = player.replace(id=id, seed=None, first_round=1, away=[])
        edits, changes = self._bookings(section, player, {}, byes)
        return [(section, EnterPlayer(player=player)), *edits], changes

    def _departure(self, entry: Entry) -> AnyEdit:
        """One who has a game keeps it."""
        removal = RemoveEntrant(player=entry.player.id)
        try:
            removal.changes(self.sections[entry.section])
        except Refusal:
            return Withdraw(player=entry.player.id)
        return removal

    def _bookings(
        self, section: str, player: Player, booked: Byes, asked: Byes | None
    ) -> tuple[_Edits, list[FieldChange]]:
        """A blank cell cancels nothing: the bye may have been asked for at the desk."""
        tournament = self.sections[section]
        last = (tournament.total_rounds or MAX_ROUNDS) if tournament.is_swiss else 0
        asked = asked or {}
        if late := [round for round in asked if round > last]:
            self.preview.warnings.append(BYES_NOT_BOOKED(player=player.shown_name, rounds=late))
        wanted = {
            round: kind
            for round, kind in asked.items()
            if tournament.rounds_paired < round <= last and not player.is_away(round)
        }
        if not wanted or wanted.keys() == booked.keys():
            return [], []
        edits: list[AnyEdit] = [
            *(
                CancelDecision(player=player.id, round=round)
                for round in booked
                if round not in wanted
            ),
            *(
                BookBye(player=player.id, round=r, kind=k)
                for r, k in wanted.items()
                if r not in booked
            ),
        ]
        change = FieldChange(field="byes", before=sorted(booked), after=sorted(wanted))
        return [(section, edit) for edit in edits], [change]


def _differences(player: Player, row: Player, confirmed: set[str]) -> dict[str, Any]:
    fields: dict[str, Any] = {
        field: value
        for field in _FROM_THE_SHEET
        if field not in confirmed
        if (value := getattr(row, field)) not in (None, "", getattr(player, field))
    }
    if player.birth_date.startswith(row.birth_date):
        fields.pop("birth_date", None)
    # One who was entered from the rating list keeps its spelling.
    if sorted_name(row) != sorted_name(player) and "federation_id" not in confirmed:
        fields["name"] = row.name
    if labels := {
        name: text for name, text in row.labels.items() if player.labels.get(name) != text
    }:
        fields["labels"] = labels
    return fields


def _changes(player: Player, fields: dict[str, Any]) -> Iterator[FieldChange]:
    for field, value in fields.items():
        if field == "labels":
            for name, text in value.items():
                yield FieldChange(
                    field=f"labels.{name}", before=player.labels.get(name), after=text
                )
        else:
            yield FieldChange(field=field, before=getattr(player, field), after=value)

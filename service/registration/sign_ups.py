"""Reading the sign-up sheet again as it grows: who is new, changed or gone."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from pairwright.exports.files import Reading
from pairwright.model.document import MAX_ROUNDS, ByeKind, Player, Tournament
from pairwright.model.edits import (
    AnyEdit,
    BookBye,
    CancelDecision,
    ChangeEntrant,
    EnterPlayer,
    RemoveEntrant,
    Withdraw,
)
from pairwright.model.entry_limits import entry_flags, sections_for
from pairwright.model.ids import fresh_id
from pairwright.model.names import name_words
from pairwright.model.notices import Notice, Phrase, Refusal
from pairwright.service.registration.proposals import EntryPreview, FieldChange, Sections, Trial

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
_Byes = dict[int, ByeKind]
_Edits = list[tuple[str, AnyEdit]]


class SheetOfPlayersOnly(Refusal):
    code = "sheet-of-players-only"
    message = "A sign-up sheet is read again only for events of single players. Edit teams by hand."


@dataclass(frozen=True, eq=False)
class _Entry:
    """A player in a section. On the sheet, `section` is as typed there, and may be blank."""

    section: str
    player: Player
    byes: _Byes | None
    """None where the sheet does not ask about byes."""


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
    entered = [entry for id, section in sections.items() for entry in _entries(id, section)]
    plan = _Plan(sections, confirmed or {})
    known = _matched(rows, entered, plan.section_named)
    for row in rows:
        if row in known:
            plan.update(known[row], row)
        else:
            plan.enter(row)
    # A sheet for some of the sections says nothing of the others.
    covered = {plan.section_named(row.section) if row.section else "" for row in rows}
    on_sheet = set(known.values())
    for entry in entered:
        if entry not in on_sheet and covered & {"", entry.section}:
            plan.drop(entry)
    said = {warning.message: warning for reading in sheet for warning in reading.warnings}
    plan.preview.warnings = [*said.values(), *plan.preview.warnings, *plan.flags()]
    return plan.preview


def _entries(section: str, tournament: Tournament) -> Iterator[_Entry]:
    byes: dict[str, _Byes] = defaultdict(dict)
    for bye in tournament.booked_byes:
        if bye.round > tournament.rounds_paired and bye.kind in ("half", "zero"):
            byes[bye.player][bye.round] = bye.kind
    return (_Entry(section, player, byes[player.id]) for player in tournament.players)


def _rows(reading: Reading) -> Iterator[_Entry]:
    asks = any(column.field == "byes" for column in reading.columns)
    for row in _entries(reading.tournament.name, reading.tournament):
        yield row if asks else _Entry(row.section, row.player, None)


def _name(player: Player) -> Hashable:
    return tuple(sorted(name_words(player.shown_name).elements()))


def _matched(
    rows: list[_Entry], entered: list[_Entry], section_named: Callable[[str], str | None]
) -> dict[_Entry, _Entry]:
    """Each row's entry, by the surest sign first, and within its own section before any other."""
    signs: list[Callable[[Player], Hashable]] = [
        lambda p: p.federation_id and (p.federation_id, _name(p)),
        lambda p: p.federation_id,
        lambda p: p.birth_date and (_name(p), p.birth_date),
        lambda p: (_name(p), p.club.casefold(), p.rating),
        _name,
        # A name whose spelling was corrected.
        lambda p: _email(p) and len(p.birth_date) > 4 and (_email(p), p.birth_date),
        lambda p: p.id,
    ]
    known: dict[_Entry, _Entry] = {}
    for sign in signs:
        taken = set(known.values())
        free: dict[Hashable, list[_Entry]] = defaultdict(list)
        for entry in entered:
            if entry not in taken and (key := sign(entry.player)):
                free[key].append(entry)
        for anywhere in (False, True):
            for row in rows:
                others = [] if row in known else free.get(sign(row.player), [])
                fitting = [
                    entry
                    for entry in others
                    if anywhere or entry.section == section_named(row.section)
                    if _may_be_one(row.player, entry.player)
                ]
                if fitting:
                    known[row] = min(fitting, key=lambda entry: _has_left(entry.player))
                    others.remove(known[row])
    return known


def _may_be_one(row: Player, entered: Player) -> bool:
    """A namesake has another federation id. A mistyped or renumbered id has another name."""
    if _name(row) == _name(entered):
        ids = row.federation_id, entered.federation_id
        is_same_sender = _email(row) and _email(row) == _email(entered)
        return bool(ids[0] == ids[1] or not all(ids) or is_same_sender)
    return bool(name_words(row.shown_name) & name_words(entered.shown_name))


def _email(player: Player) -> str:
    return next((text.casefold() for text in player.labels.values() if "@" in text), "")


def game_of(sections: Sections) -> str | None:
    """The game to read a sheet for, if the sections agree on one."""
    games = {section.game for section in sections.values()}
    return games.pop() if len(games) == 1 else None


def _has_left(player: Player) -> bool:
    return any(span.last_round is None for span in player.away)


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

    def enter(self, row: _Entry) -> None:
        if section := self._section_for(row):
            edits, changes = self._arrival(section, row.player, row.byes)
            self.propose("new", section, row.player, edits, changes=changes)
            self._kept = self.sections

    def update(self, entry: _Entry, row: _Entry) -> None:
        player, section = entry.player, entry.section
        fields = _differences(player, row.player, self._confirmed.get((section, player.id), set()))
        changes = list(_changes(player, fields))
        target = self._section_for(row) if row.section else section
        if target not in (None, section) and not _has_left(player):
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

    def drop(self, entry: _Entry) -> None:
        if not _has_left(entry.player):
            edits = [(entry.section, self._departure(entry))]
            self.propose("gone", entry.section, entry.player, edits)

    def _section_for(self, row: _Entry) -> str | None:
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
        self, section: str, player: Player, byes: _Byes | None
    ) -> tuple[_Edits, list[FieldChange]]:
        taken = {other.id for other in self.sections[section].players}
        id = fresh_id(player.shown_name, taken) if player.id in taken else player.id
        player = player.replace(id=id, seed=None, first_round=1, away=[])
        edits, changes = self._bookings(section, player, {}, byes)
        return [(section, EnterPlayer(player=player)), *edits], changes

    def _departure(self, entry: _Entry) -> AnyEdit:
        """One who has a game keeps it."""
        removal = RemoveEntrant(player=entry.player.id)
        try:
            removal.changes(self.sections[entry.section])
        except Refusal:
            return Withdraw(player=entry.player.id)
        return removal

    def _bookings(
        self, section: str, player: Player, booked: _Byes, asked: _Byes | None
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
    if _name(row) != _name(player) and "federation_id" not in confirmed:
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

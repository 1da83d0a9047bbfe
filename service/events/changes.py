"""Every change to an event, as a pure function of it. Each becomes one line of the log."""

from abc import abstractmethod
from contextlib import suppress
from typing import Any, ClassVar

from pydantic import Field

from pairwright.model.document import Player, Tournament
from pairwright.model.document.base import Id, Metadata, Text
from pairwright.model.document.venue import TablePlan
from pairwright.model.edits import (
    AnyEdit,
    ChangeGame,
    Edit,
    EnterPlayer,
    EnterResult,
    EnterResults,
    EnterTeam,
    KeepRound,
    Reinstate,
    RemoveEntrant,
    ReplaceRound,
    Swap,
    Unpair,
    Withdraw,
)
from pairwright.model.edits.base import find, paired_round
from pairwright.model.edits.decisions import ForComingRound
from pairwright.model.edits.entries import HasPlayed
from pairwright.model.errors import UnknownPlayer
from pairwright.model.ids import fresh_id
from pairwright.model.notices import Notice, Phrase, Refusal
from pairwright.service.events.event import Event, Section, SectionId
from pairwright.service.events.table_plan import at_free_tables, refuse_shared_tables
from pairwright.service.tasks.task import Parameters
from pairwright.solver.checking.replay import round_warnings

DRAFT_DISCARDED = Phrase(
    "draft-discarded", "The draft of round {round} in {section} no longer fits. Pair it again."
)

# Who plays, and under which conditions: what a draft was made from.
_BEFORE_PAIRING = (ForComingRound, EnterPlayer, EnterTeam, RemoveEntrant, Withdraw, Reinstate)
_RESULTS = (EnterResult, EnterResults)
_OF_PAIRS = (KeepRound, ReplaceRound, Swap)
# What may be corrected under a draft without touching who should meet whom.
_PARTICULARS = {
    "__all__": {
        "name",
        "sex",
        "birth_date",
        "federation_id",
        "k_factor",
        "metadata",
        "checked_in",
        "standard_rating",
    }
}
_BESIDE_PAIRING: dict[str, Any] = {
    **dict.fromkeys(
        ("name", "details", "standings", "ratings", "metadata", "entry_limits", "prizes"), True
    ),
    **dict.fromkeys(("players", "teams"), _PARTICULARS),
}


class StillADraft(Refusal):
    code = "still-a-draft"
    message = "Round {round} is a draft. Publish it first."
    kind = "conflict"


class NoDraft(Refusal):
    code = "no-draft"
    message = "There is no draft to publish. Pair a round first."
    kind = "conflict"


Applied = tuple[Event, list[Notice]]
Scope = tuple[str, ...]


class Change(Parameters):
    action: ClassVar[str]

    @abstractmethod
    def apply(self, event: Event) -> Applied: ...

    def scopes(self, event: Event) -> list[Scope]:
        """What it touches. Two changes conflict where one has a scope that starts the other's."""
        return [()]

    def detail(self) -> dict[str, Any]:
        """What the log says was asked."""
        return self.model_dump(mode="json", exclude_none=True)


class ChangeEvent(Change):
    """Fields that are left out stay as they are."""

    action = "change-event"
    name: Text | None = None
    public: bool | None = None
    tables: TablePlan | None = None
    metadata: Metadata | None = Field(None, description="Replaces the event's own, whole.")

    def apply(self, event: Event) -> Applied:
        return event.replace(**{name: value for name, value in self if value is not None}), []

    def scopes(self, event: Event) -> list[Scope]:
        return [("event",)]


class AddSections(Change):
    action = "add-sections"
    sections: list[Section]

    def apply(self, event: Event) -> Applied:
        """A draft stays a draft, and moves to tables that are free here."""
        warnings: list[Notice] = []
        for section in self.sections:
            event = event.adding(section.tournament)
            added = section.replace(id=event.sections[-1].id)
            if added.draft:
                rounds, last = list(added.tournament.rounds), added.tournament.rounds_paired - 1
                games, said = at_free_tables(event, added, rounds[last].games)
                rounds[last] = rounds[last].replace(games=games)
                added = added.replace(tournament=added.tournament.replace(rounds=rounds))
                warnings += said
            event = event.with_section(added)
        return event, warnings

    def scopes(self, event: Event) -> list[Scope]:
        return [("event",)]

    def detail(self) -> dict[str, Any]:
        return {"names": [section.tournament.name for section in self.sections]}


class OfSection(Change):
    section: SectionId

    def scopes(self, event: Event) -> list[Scope]:
        return [("sections", self.section)]


class RemoveSection(OfSection):
    action = "remove-section"

    def apply(self, event: Event) -> Applied:
        gone = event.section(self.section)
        return event.replace(sections=[kept for kept in event.sections if kept is not gone]), []


class Publish(Change):
    action = "publish"
    section: SectionId | None = Field(None, description="Left out: every draft.")

    def apply(self, event: Event) -> Applied:
        chosen = [event.section(self.section)] if self.section else event.sections
        if not any(section.draft for section in chosen):
            raise NoDraft
        for section in chosen:
            event = event.with_section(section.replace(draft=False))
        return event, []

    def scopes(self, event: Event) -> list[Scope]:
        return [("sections", self.section) if self.section else ("sections",)]


class EditSection(OfSection):
    """Edits of one section, in order. Either all are made or none."""

    action = "edit"
    edits: list[AnyEdit]

    def apply(self, event: Event) -> Applied:
        before = section = event.section(self.section)
        warnings: list[Notice] = []
        for edit in self.edits:
            section, said = _edited(event, section, edit)
            warnings += said
        if any(isinstance(edit, ChangeGame) for edit in self.edits):
            refuse_shared_tables(event, before, section)
        return event.with_section(section), warnings

    def scopes(self, event: Event) -> list[Scope]:
        tournament = event.section(self.section).tournament
        scopes = (scope for edit in self.edits for scope in _scopes(tournament, edit))
        return [("sections", self.section, *scope) for scope in dict.fromkeys(scopes)]

    def detail(self) -> dict[str, Any]:
        edits = [
            e.model_dump(mode="json", exclude={"pairing"}, exclude_unset=True) | {"op": e.op}
            for e in self.edits
        ]
        return {"section": self.section, "edits": edits}


class MovePlayer(Change):
    """Move a player to another section. One who has played is withdrawn from the first."""

    action = "move-player"
    player: Id
    source: SectionId = Field(description="The section that they leave.")
    target: SectionId = Field(description="The section that they join.")

    def apply(self, event: Event) -> Applied:
        source, target = event.section(self.source), event.section(self.target)
        if source is target:
            return event, []
        player = find(source.tournament, self.player, member=True)
        if not isinstance(player, Player) or source.tournament.teams or target.tournament.teams:
            raise UnknownPlayer(field="player", id=self.player)
        try:
            source, left = _edited(event, source, RemoveEntrant(player=player.id))
        except HasPlayed:
            source, left = _edited(event, source, Withdraw(player=player.id))
        target, joined = _edited(event, target, _arrival(target.tournament, player))
        return event.with_section(source).with_section(target), left + joined

    def scopes(self, event: Event) -> list[Scope]:
        return [("sections", section, "entries") for section in (self.source, self.target)]


def _arrival(tournament: Tournament, player: Player) -> Edit:
    """A player who comes back is reinstated; a stranger with the same id is not displaced."""
    known = {other.id: other for other in tournament.players}
    for other in known.values():
        is_same = (other.shown_name, other.birth_date) == (player.shown_name, player.birth_date)
        if is_same and any(span.last_round is None for span in other.away):
            return Reinstate(player=other.id)
    id = fresh_id(player.shown_name, known) if player.id in known else player.id
    return EnterPlayer(player=player.replace(id=id, seed=None, first_round=1, away=[]))


def _edited(event: Event, section: Section, edit: Edit) -> tuple[Section, list[Notice]]:
    last = section.tournament.rounds_paired
    is_of_last_round = getattr(edit, "round", None) in (None, last)
    warnings: list[Notice] = []
    if section.draft and is_of_last_round and isinstance(edit, _BEFORE_PAIRING):
        # Nobody has seen a draft, so its round is still open to entries and decisions.
        section, warnings = _without_draft(event, section)
    elif section.draft and (
        isinstance(edit, KeepRound) or (isinstance(edit, _RESULTS) and is_of_last_round)
    ):
        raise StillADraft(round=last)
    elif section.draft and not (
        isinstance(edit, (*_BEFORE_PAIRING, Unpair))
        or (is_of_last_round and isinstance(edit, (*_OF_PAIRS, ChangeGame)))
    ):
        # Tried without the draft, which must not be taken for a round that was played.
        bare, discarded = _without_draft(event, section)
        edited, said = _edited(event, bare, edit)
        if _basis_of_draft(bare) != _basis_of_draft(edited):
            return edited, discarded + said
    if isinstance(edit, KeepRound | ReplaceRound) and (is_of_last_round or edit.op == "keep-round"):
        games, warnings = at_free_tables(event, section, edit.pairing.games)
        edit = edit.replace(pairing=edit.pairing.replace(games=games))
    tournament = edit.apply(section.tournament)
    warnings += edit.warnings(section.tournament, tournament)
    changed: dict[str, Any] = {"tournament": tournament}
    if isinstance(edit, (*_OF_PAIRS, Unpair)):
        changed["proof"] = None
    if isinstance(edit, KeepRound | Unpair):
        changed["draft"] = tournament.rounds_paired > last
    if isinstance(edit, _OF_PAIRS) and tournament.rounds_paired:
        warnings += round_warnings(tournament, edit.round)
    return section.replace(**changed), warnings


def _without_draft(event: Event, section: Section) -> tuple[Section, list[Notice]]:
    warning = DRAFT_DISCARDED(round=section.tournament.rounds_paired, section=section.name)
    return _edited(event, section, Unpair(discard_results=True))[0], [warning]


def _basis_of_draft(section: Section) -> dict[str, Any]:
    """The results, ratings and rules that a draft is made from."""
    return section.tournament.model_dump(exclude=_BESIDE_PAIRING)


def _scopes(tournament: Tournament, edit: Edit) -> list[Scope]:
    """A result touches one board, so that arbiters at different boards never conflict."""
    if isinstance(edit, _RESULTS):
        # The round may be one that an earlier edit of the same request adds.
        with suppress(Refusal):
            round = str(paired_round(tournament, edit.round))
            places = (
                [(edit.table, edit.board)]
                if isinstance(edit, EnterResult)
                else edit.places(tournament)
            )
            return [("rounds", round, *(str(n) for n in place if n)) for place in places]
    is_of_games = isinstance(edit, (*_OF_PAIRS, *_RESULTS, Unpair, ChangeGame))
    return [("rounds",) if is_of_games else ("entries",)]

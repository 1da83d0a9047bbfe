"""All the sections of an event at once: what each waits for, check-in and forfeits."""

from abc import abstractmethod
from collections import defaultdict
from typing import Annotated, Literal

from pydantic import Field

from pairwright.model.course import has_round_to_pair, level_matches, unfinished_rounds
from pairwright.model.document import MAX_PLAYERS, Part
from pairwright.model.document.base import Id
from pairwright.model.edits import (
    AnyEdit,
    CheckIn,
    CloseCheckIn,
    Withdraw,
)
from pairwright.model.edits.check_in import (
    Attendance,
    NobodyCheckedIn,
    attendance,
    expected,
    forfeited,
)
from pairwright.model.notices import Notice, Phrase
from pairwright.model.seeding import alphabetical
from pairwright.service.events.changes import Applied, Change, EditSection, Scope
from pairwright.service.events.event import MAX_SECTIONS, Event, Section, SectionId

Awaited = Literal["entries", "check-in", "pairing", "publishing", "results", "winner", "nothing"]

_WAITS: dict[Awaited, Phrase] = {
    "entries": Phrase("waits-for-entries", "Waiting for entries."),
    "check-in": Phrase("waits-for-check-in", "Not checked in yet: {count}."),
    "pairing": Phrase("waits-for-pairing", "Round {round} is ready to be paired."),
    "publishing": Phrase("waits-for-publishing", "Round {round} is ready to be published."),
    "results": Phrase("waits-for-results", "Tables still playing in round {round}: {still}."),
    "winner": Phrase("waits-for-winner", "A draw in round {round} needs someone to go on."),
    "nothing": Phrase("waits-for-nothing", "Finished."),
}
CHECK_IN_NOT_BEGUN = Phrase(
    "check-in-not-begun", "Nobody has checked in to {section}, so nobody is left out of it."
)


class SectionWait(Part):
    """What one section needs next."""

    section: str
    name: str
    waits_for: Awaited
    round: int = Field(description="The round that this concerns.")
    tables: list[int] = Field(description="Those without a result.")
    forfeited: int = Field(description="How many forfeited the last round, and are still in.")
    summary: Notice


class Attendee(Part):
    """A player, or in a team event a team."""

    section: str
    id: str
    name: str
    club: str


class Arrival(Attendee):
    state: Attendance


class InSection(Part):
    section: SectionId
    player: Id = Field(description="The player, or in a team event the team.")


Named = Annotated[list[InSection], Field(min_length=1, max_length=MAX_PLAYERS, fail_fast=True)]


def waits(event: Event) -> list[SectionWait]:
    return [_wait(section) for section in event.sections]


def _wait(section: Section) -> SectionWait:
    tournament, tables, count = section.tournament, list[int](), 0
    state: Awaited = "pairing"
    round = tournament.rounds_paired + 1
    if section.draft:
        state, round = "publishing", round - 1
    elif unfinished := unfinished_rounds(tournament):
        state, (round, tables) = "results", min(unfinished.items())
    elif level := level_matches(tournament):
        state, round = "winner", level[0].round or 0
    elif len(tournament.entrants) < 2:
        state = "entries"
    elif not has_round_to_pair(tournament):
        state, round = "nothing", round - 1
    elif round == 1 and (count := len(expected(tournament))):
        state = "check-in"
    return SectionWait(
        section=section.id,
        name=section.name,
        waits_for=state,
        round=round,
        tables=tables,
        forfeited=len(forfeited(section.published)),
        summary=_WAITS[state](round=round, still=tables, count=count),
    )


def arrivals(event: Event) -> list[Arrival]:
    """Everyone in a section that has a round to come, in alphabetical order."""
    listed = [
        Arrival(section=section.id, id=e.id, name=e.shown_name, club=e.club, state=states[e.id])
        for section in event.sections
        if has_round_to_pair(section.published) and (states := attendance(section.published))
        for e in section.tournament.entrants
    ]
    return sorted(listed, key=lambda arrival: alphabetical(arrival.name))


def forfeits(event: Event) -> list[Attendee]:
    return [
        Attendee(section=section.id, id=e.id, name=e.shown_name, club=e.club)
        for section in event.sections
        for e in forfeited(section.published)
    ]


class AcrossSections(Change):
    """Edits of several sections, as one line of the log. Either all are made or none."""

    @abstractmethod
    def edits(self, event: Event) -> dict[str, list[AnyEdit]]: ...

    def apply(self, event: Event) -> Applied:
        warnings: list[Notice] = []
        for change in self._changes(event):
            event, said = change.apply(event)
            warnings += said
        return event, warnings

    def scopes(self, event: Event) -> list[Scope]:
        return [scope for change in self._changes(event) for scope in change.scopes(event)]

    def _changes(self, event: Event) -> list[EditSection]:
        by_section = self.edits(event).items()
        return [EditSection.model_construct(section=id, edits=edits) for id, edits in by_section]


class CheckInArrivals(AcrossSections):
    action = "check-in"
    arrivals: Named
    present: bool = Field(True, description="False takes the ticks back.")

    def edits(self, event: Event) -> dict[str, list[AnyEdit]]:
        by_section = _by_section(self.arrivals).items()
        return {id: [CheckIn(players=ids, present=self.present)] for id, ids in by_section}


class CloseCheckIns(AcrossSections):
    """Leave out the absent. A section to which nobody has checked in is left as it is."""

    action = "close-check-in"
    sections: list[SectionId] = Field(
        [], max_length=MAX_SECTIONS, fail_fast=True, description="Left out: all of them."
    )

    def edits(self, event: Event) -> dict[str, list[AnyEdit]]:
        return {s.id: [CloseCheckIn()] for s in self._chosen(event) if expected(s.published)}

    def apply(self, event: Event) -> Applied:
        chosen = self._chosen(event)
        idle = [s for s in chosen if not any(e.checked_in for e in s.tournament.entrants)]
        if len(idle) == len(chosen):
            raise NobodyCheckedIn
        event, warnings = super().apply(event)
        return event, warnings + [CHECK_IN_NOT_BEGUN(section=section.name) for section in idle]

    def _chosen(self, event: Event) -> list[Section]:
        sections = [event.section(id) for id in self.sections] or event.sections
        return [section for section in sections if has_round_to_pair(section.published)]


class WithdrawMany(AcrossSections):
    """Withdraw these from the next round, such as those who have just forfeited."""

    action = "withdraw-forfeited"
    entrants: Named

    def edits(self, event: Event) -> dict[str, list[AnyEdit]]:
        by_section = _by_section(self.entrants).items()
        return {section: [Withdraw(player=id) for id in ids] for section, ids in by_section}


def _by_section(named: list[InSection]) -> dict[str, list[str]]:
    ids: dict[str, list[str]] = defaultdict(list)
    for one in named:
        ids[one.section].append(one.player)
    return ids

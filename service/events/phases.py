"""Changes that give an event its groups, and the phase that follows them."""

from pydantic import Field

from pairwright.exports.languages import translator
from pairwright.model.document import SystemName
from pairwright.model.document.base import RoundNumber
from pairwright.model.document.venue import TablePlan
from pairwright.model.groups import GROUP_NAME, MAX_GROUPS, snake_groups
from pairwright.model.notices import N_
from pairwright.model.phases import phase_warnings
from pairwright.service.events.changes import Applied, Change, OfSection, Scope
from pairwright.service.events.event import MAX_SECTIONS, Event, SectionId
from pairwright.service.tasks.next_phase import PhaseOptions, phase_of
from pairwright.service.tasks.task import Options

PHASE_NAME = N_("Finals")


class GroupOptions(Options):
    count: int = Field(ge=2, le=MAX_GROUPS, description="How many groups.")
    system: SystemName = Field("round-robin", description="Within each group.")
    total_rounds: RoundNumber | None = Field(None, description="Of each group, if a Swiss.")


class StartPhase(PhaseOptions, Change):
    """Add a section for the top of one section, or of each of several."""

    action = "next-phase"
    sections: list[SectionId] = Field(min_length=1, max_length=MAX_SECTIONS, fail_fast=True)

    def apply(self, event: Event) -> Applied:
        groups = [event.section(id).published for id in dict.fromkeys(self.sections)]
        name = self.name or translator(self.language)(PHASE_NAME)
        # The range of tables stays with the section that has it.
        phase = phase_of(groups, self).replace(name=name, tables=TablePlan())
        return event.adding(phase), phase_warnings(groups)

    def scopes(self, event: Event) -> list[Scope]:
        return [("event",), *(("sections", id) for id in self.sections)]


class SplitIntoGroups(GroupOptions, OfSection):
    """Put groups in the place of a section that has not started."""

    action = "groups"

    def apply(self, event: Event) -> Applied:
        whole, name = event.section(self.section), translator(self.language)(GROUP_NAME)
        others = [section for section in event.sections if section is not whole]
        groups, warnings = snake_groups(
            whole.tournament,
            self.count,
            self.system,
            total_rounds=self.total_rounds,
            name=f"{whole.name[:180]}: {name}" if others else name,
        )
        event = event.replace(sections=others)
        for group in groups:
            event = event.adding(group)
        return event, warnings

    def scopes(self, event: Event) -> list[Scope]:
        return [("event",), *super().scopes(event)]

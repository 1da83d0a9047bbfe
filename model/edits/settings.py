"""The edit that changes an event's rules and details."""

from typing import Any, Literal

from pydantic import Field

from pairwright.model.document import Tournament
from pairwright.model.edits.base import Edit, Fields, merged
from pairwright.model.edits.fixed_schedules import refuse_change_of_system
from pairwright.model.edits.numbering import renumbered
from pairwright.model.edits.stones import stale_stones
from pairwright.model.errors import InvalidField
from pairwright.model.notices import N_, Notice, Phrase, Refusal
from pairwright.model.settings import refuse_unhonoured_settings

_NOT_SETTINGS = ("players", "teams", "rounds")

SYSTEM_CHANGED = Phrase(
    "system-changed",
    "The rounds up to round {round} were paired by another system. They stay as they are.",
)


class NeedsTeams(Refusal):
    code = "needs-teams"
    message = "That system pairs teams, and this event is of players. Choose another system."


class ChangeSettings(Edit):
    """Change any field but the entrants and the rounds."""

    op: Literal["settings"] = "settings"
    settings: Fields = Field(
        description="A JSON Merge Patch: objects merge, lists are replaced, null is the default."
    )

    def apply(self, tournament: Tournament) -> Tournament:
        changed = super().apply(tournament)
        refuse_change_of_system(tournament, changed)
        if (
            changed.system != tournament.system
            and changed.system_info.needs_teams
            and changed.players
            and not changed.teams
        ):
            raise NeedsTeams(field="system")
        refuse_unhonoured_settings(changed, before=tournament)
        return changed

    def warnings(self, before: Tournament, after: Tournament) -> list[Notice]:
        warnings = renumbered(before, after)
        if before.go != after.go:
            warnings += stale_stones(before, after)
        if before.system != after.system and after.rounds_paired and after.is_swiss:
            warnings.append(SYSTEM_CHANGED(round=after.rounds_paired))
        return warnings

    def changes(self, tournament: Tournament) -> dict[str, Any]:
        for name in _NOT_SETTINGS:
            if name in self.settings:
                raise InvalidField(field=name, path=name, reason=N_("this has edits of its own"))
        current = tournament.model_dump(
            mode="json", include=set(self.settings), exclude_defaults=True
        )
        defaults = {
            name: field.get_default(call_default_factory=True)
            for name, field in Tournament.model_fields.items()
            if name in self.settings
        }
        return defaults | merged(current, self.settings)

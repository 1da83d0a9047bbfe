"""The edit that changes an event's rules and details."""

from typing import Any, Literal

from pydantic import Field

from pairwright.model.document import Tournament
from pairwright.model.edits.base import Edit, merged
from pairwright.model.errors import InvalidField

_NOT_SETTINGS = ("players", "teams", "rounds")


class ChangeSettings(Edit):
    """Change any field but the entrants and the rounds."""

    op: Literal["settings"] = "settings"
    settings: dict[str, Any] = Field(
        description="A JSON Merge Patch: objects merge, lists are replaced, null is the default."
    )

    def changes(self, tournament: Tournament) -> dict[str, Any]:
        for name in _NOT_SETTINGS:
            if name in self.settings:
                raise InvalidField(field=name, path=name, reason="this has edits of its own")
        current = tournament.model_dump(
            mode="json", include=set(self.settings), exclude_defaults=True
        )
        defaults = {
            name: field.get_default(call_default_factory=True)
            for name, field in Tournament.model_fields.items()
            if name in self.settings
        }
        return defaults | merged(current, self.settings)

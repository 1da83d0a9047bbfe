"""Changes to entry lists that are shown before they are made."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any, Literal

from pydantic import BaseModel, Field, PrivateAttr

from pairwright.exports.languages import Translate
from pairwright.model.document import Player, Tournament
from pairwright.model.edits import AnyEdit
from pairwright.model.field_words import FIELD_WORDS
from pairwright.model.notices import N_, Notice, Refusal
from pairwright.service.events.changes import Applied, Change, EditSection, Scope
from pairwright.service.events.event import Event
from pairwright.service.registration.list_search import ListedPlayer

Sections = Mapping[str, Tournament]
"""By the id of a stored section, or the path of a document."""
Kind = Literal["new", "changed", "moved", "gone", "unclear"]


KIND_WORDS: dict[Kind, str] = {
    "new": N_("New"),
    "changed": N_("Changed"),
    "moved": N_("In another section"),
    "gone": N_("Not on the sheet"),
    "unclear": N_("Left as it is"),
}
_WORDS = FIELD_WORDS | {
    "rank": N_("Go rank"),
    "byes": N_("Byes in rounds"),
    "section": N_("Section"),
}


class FieldChange(BaseModel):
    field: str = Field(description="A player's field, `labels.NAME`, `byes` or `section`.")
    before: Any
    after: Any

    def worded(self, translate: Translate = str) -> str:
        """Such as `Rating: 1450 → 1512`."""
        label = translate(_WORDS[self.field]) if self.field in _WORDS else ""
        before, after = (
            ", ".join(map(str, value)) if isinstance(value, list) else value
            for value in (self.before, self.after)
        )
        shown = ("—" if value in (None, "") else str(value) for value in (before, after))
        return f"{label or self.field.removeprefix('labels.')}: {' → '.join(shown)}"


class Proposal(BaseModel):
    """What would happen to one player."""

    key: str = Field(description="Names it in `skip` and `also`.")
    kind: Kind = Field(description="Nothing is done about one that is `unclear`.")
    section: str | None
    name: str
    changes: list[FieldChange] = []
    reason: Notice | None = Field(None, description="Why it is unclear.")
    namesakes: list[ListedPlayer] = Field([], description="Those of the list whom it could mean.")
    _edits: list[tuple[str, AnyEdit]] = PrivateAttr(default_factory=list)

    @property
    def is_usual(self) -> bool:
        """One who is not on the sheet may have entered at the desk, so stays unless asked."""
        return self.kind not in ("gone", "unclear")


class EntryPreview(BaseModel):
    proposals: list[Proposal] = []
    unchanged: int = Field(0, description="The players of whom nothing would change.")
    warnings: list[Notice] = []
    applied: list[str] = Field([], description="The keys of the proposals that were carried out.")

    def chosen(self, skip: Collection[str] = (), also: Collection[str] = ()) -> list[Proposal]:
        """The usual ones, but for `skip`, and with `also`. Either may name a whole kind."""
        return [
            proposal
            for proposal in self.proposals
            if proposal._edits and proposal.key not in skip and proposal.kind not in skip
            if proposal.is_usual or proposal.key in also or proposal.kind in also
        ]


class Trial:
    """Makes each proposal's edits on copies, so that one which would be refused stops no other."""

    def __init__(self, sections: Sections) -> None:
        self.sections = dict(sections)
        self.preview = EntryPreview()

    def propose(
        self,
        kind: Kind,
        section: str | None,
        player: Player,
        edits: Sequence[tuple[str, AnyEdit]] = (),
        **fields: Any,
    ) -> None:
        key = f"{kind}:{section or ''}:{player.id}"
        proposal = Proposal(key=key, kind=kind, section=section, name=player.shown_name, **fields)
        edited = dict(self.sections)
        try:
            for id, edit in edits:
                edited[id] = edit.apply(edited[id])
        except Refusal as refusal:
            proposal.kind, proposal.reason = "unclear", refusal.notice
        else:
            self.sections, proposal._edits = edited, list(edits)
        self.preview.proposals.append(proposal)


def edits_of(proposals: Sequence[Proposal]) -> dict[str, list[AnyEdit]]:
    edits: dict[str, list[AnyEdit]] = {}
    for proposal in proposals:
        for section, edit in proposal._edits:
            edits.setdefault(section, []).append(edit)
    return edits


def sections_of(event: Event) -> dict[str, Tournament]:
    """A draft's round is still open to entries, so it does not count as paired."""
    return {s.id: s.published for s in event.sections}


class EditEntries(Change):
    """Proposals for several sections of a stored event, as one change that one undo takes back."""

    action = "edit-entries"
    sections: list[EditSection]

    @classmethod
    def of(cls, proposals: Sequence[Proposal]) -> "EditEntries":
        # A sheet may bring more edits than one request is allowed.
        edits = edits_of(proposals).items()
        return cls(sections=[EditSection.model_construct(section=s, edits=e) for s, e in edits])

    def apply(self, event: Event) -> Applied:
        warnings: list[Notice] = []
        for section in self.sections:
            event, said = section.apply(event)
            warnings += said
        return event, list({warning.message: warning for warning in warnings}.values())

    def scopes(self, event: Event) -> list[Scope]:
        return [scope for section in self.sections for scope in section.scopes(event)]

    def detail(self) -> dict[str, Any]:
        return {"sections": [section.section for section in self.sections]}

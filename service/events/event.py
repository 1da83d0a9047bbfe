"""An event: its sections and what they share. This is also its export file."""

from collections import Counter
from typing import Annotated, Any, Literal, Self

from pydantic import Field, StringConstraints, model_validator

from pairwright.exports.json_document import stored_form
from pairwright.model.document import Part, Tournament
from pairwright.model.document.base import Text
from pairwright.model.document.venue import TablePlan
from pairwright.model.ids import fresh_id
from pairwright.model.notices import Notice, Refusal
from pairwright.model.pairing import SolverName, Status

MAX_SECTIONS = 200

SectionId = Annotated[str, StringConstraints(pattern=r"^[A-Za-z0-9][A-Za-z0-9_-]{0,63}$")]

# Any other label may be a birth date or an address from a column of the entry list.
_PUBLIC_LABELS = ("category",)
_NOT_PUBLIC = ("booked_byes", "forced_pairs", "forbidden_pairs", "line_ups")


class NoSuchSection(Refusal):
    code = "no-such-section"
    message = "The event has no section {id!r}. Its sections are: {sections}."
    kind = "missing"


class Proof(Part):
    """What the solver said of a section's last round. A change by hand voids it."""

    solver: SolverName
    status: Status
    criteria: dict[str, int]
    warnings: list[Notice]


class Section(Part):
    id: SectionId
    tournament: Tournament
    draft: bool = Field(False, description="Whether the last round is not yet published.")
    proof: Proof | None = None

    @model_validator(mode="after")
    def _has_its_draft(self) -> Self:
        if self.draft and not self.tournament.rounds_paired:
            raise ValueError("a section without a round has no draft")
        return self

    @property
    def name(self) -> str:
        return self.tournament.name or self.id

    @property
    def published(self) -> Tournament:
        """The tournament without its draft."""
        if not self.draft:
            return self.tournament
        rounds = self.tournament.rounds[: self.tournament.rounds_paired - 1]
        return self.tournament.model_copy(update={"rounds": rounds})

    def as_data(self) -> dict[str, Any]:
        data = self.model_dump(mode="json", exclude={"tournament"}, exclude_defaults=True)
        return data | {"tournament": stored_form(self.tournament)}


class Event(Part):
    format: Literal[1] = 1
    name: Text = ""
    public: bool = Field(False, description="Whether anyone may read what is published.")
    tables: TablePlan = Field(
        default_factory=TablePlan, description="For the sections without a range of their own."
    )
    sections: list[Section] = Field(default_factory=list, max_length=MAX_SECTIONS)

    @model_validator(mode="after")
    def _ids_differ(self) -> Self:
        for id, count in Counter(section.id for section in self.sections).items():
            if count > 1:
                raise ValueError(f"two sections have the id {id!r}. Give each its own")
        return self

    def section(self, id: str) -> Section:
        for section in self.sections:
            if section.id == id:
                return section
        raise NoSuchSection(field="section", id=id, sections=[s.id for s in self.sections])

    def with_section(self, new: Section) -> "Event":
        return self.replace(sections=[new if old.id == new.id else old for old in self.sections])

    def adding(self, tournament: Tournament) -> "Event":
        id = fresh_id(tournament.name or "section", [section.id for section in self.sections])
        return self.replace(sections=[*self.sections, Section(id=id, tournament=tournament)])

    def for_the_public(self) -> "Event":
        """Without drafts, birth dates, private labels and the arbiter's plans."""
        sections = [Section(id=s.id, tournament=_public(s.published)) for s in self.sections]
        return self.replace(sections=sections)

    def as_data(self) -> dict[str, Any]:
        """The stored form, which leaves defaults out."""
        data = self.model_dump(mode="json", exclude={"sections"}, exclude_defaults=True)
        sections = [section.as_data() for section in self.sections]
        return {"format": self.format, **data, "sections": sections}


def _public(tournament: Tournament) -> Tournament:
    def labels(given: dict[str, str]) -> dict[str, str]:
        return {name: value for name, value in given.items() if name in _PUBLIC_LABELS}

    players = [
        player.model_copy(update={"birth_date": "", "labels": labels(player.labels)})
        for player in tournament.players
    ]
    teams = [team.model_copy(update={"labels": labels(team.labels)}) for team in tournament.teams]
    private: dict[str, list[Any]] = {name: [] for name in _NOT_PUBLIC}
    # A round after the last one paired holds booked byes.
    rounds = tournament.rounds[: tournament.rounds_paired]
    shown = {"players": players, "teams": teams, "rounds": rounds}
    return tournament.model_copy(update=shown | private)

"""An event: its sections and what they share. This is also its export file."""

import json
from collections import Counter
from typing import Annotated, Any, Literal, Self

from pydantic import Field, StringConstraints, model_validator

from pairwright.exports.json_document import stored_form
from pairwright.model.document import Part, Tournament
from pairwright.model.document.base import Metadata, Text
from pairwright.model.document.venue import TablePlan
from pairwright.model.faults import Fault
from pairwright.model.ids import fresh_id
from pairwright.model.notices import N_, Notice, Phrase, Refusal
from pairwright.model.pairing import Method, SolverName, Status

MAX_SECTIONS = 200

SectionId = Annotated[str, StringConstraints(pattern=r"^[A-Za-z0-9][A-Za-z0-9_-]{0,63}$")]

_ID_TWICE = Phrase("section-twice", "two sections are both called “{name}”. Give each its own name")


class NoSuchSection(Refusal):
    code = "no-such-section"
    message = "The event has no section {id!r}. Its sections are: {sections}."
    kind = "missing"


class Proof(Part):
    """What the solver said of a section's last round. A change by hand voids it."""

    version: Text | None = Field(None, description="Of the Pairwright that made the round.")
    solver: SolverName
    method: list[Method] = Field(default_factory=list, fail_fast=True)
    status: Status
    criteria: dict[str, int | float] = Field(fail_fast=True)
    warnings: list[Notice] = Field(fail_fast=True)


class Section(Part):
    id: SectionId
    tournament: Tournament
    draft: bool = Field(False, description="Whether the last round is not yet published.")
    proof: Proof | None = None

    @model_validator(mode="after")
    def _has_its_draft(self) -> Self:
        if self.draft and not self.tournament.rounds_paired:
            raise ValueError(N_("a section without a round has no draft"))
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
    metadata: Metadata = Field(default_factory=dict)
    sections: list[Section] = Field(default_factory=list, max_length=MAX_SECTIONS, fail_fast=True)

    @model_validator(mode="after")
    def _ids_differ(self) -> Self:
        for id, count in Counter(section.id for section in self.sections).items():
            if count > 1:
                raise Fault(_ID_TWICE(name=id))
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

    @property
    def findable_by(self) -> set[str]:
        """KEY=VALUE for all the metadata in it. What is not text is written as JSON."""
        tournaments = [section.tournament for section in self.sections]
        own = [self.metadata, *(one.metadata for one in tournaments)]
        own += [entrant.metadata for one in tournaments for entrant in (*one.players, *one.teams)]
        return {
            f"{key}={value if isinstance(value, str) else json.dumps(value)}"
            for metadata in own
            for key, value in metadata.items()
            if not isinstance(value, dict | list)
        }

    def as_data(self) -> dict[str, Any]:
        """The stored form, which leaves defaults out."""
        data = self.model_dump(mode="json", exclude={"sections"}, exclude_defaults=True)
        sections = [section.as_data() for section in self.sections]
        return {"format": self.format, **data, "sections": sections}

"""The bodies of webhooks, in the shape that the Standard Webhooks convention gives."""

from datetime import datetime
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field

from pairwright.model.document import Result
from pairwright.model.document.rounds import Score
from pairwright.service.store.schema import now


class SectionNews(BaseModel):
    event: str = Field(description="The event's id.")
    version: int = Field(description="The event's version. Messages may arrive out of order.")
    event_metadata: dict[str, Any]
    section: str = Field(description="The section's id.")
    section_metadata: dict[str, Any]
    round: int


class ChangedResult(BaseModel):
    table: int
    board: int | None = Field(description="In a team match.")
    white: str | None
    black: str | None
    result: Result | None = Field(description="Null where it was cleared.")
    previous: Result | None
    score: Score | None = Field(None, description="Where the game keeps one.")


class ResultNews(SectionNews):
    results: list[ChangedResult]


class JobNews(BaseModel):
    id: str
    name: str
    task: str
    status: Literal["done", "cancelled"]
    total: int
    done: int
    failed: int


class _Message(BaseModel):
    timestamp: datetime = Field(default_factory=now)


class RoundPublished(_Message):
    """A round has been published, or the games of a published round have changed."""

    type: Literal["round.published"] = "round.published"
    data: SectionNews


class RoundUnpublished(_Message):
    """A published round has been un-paired, or its publishing undone."""

    type: Literal["round.unpublished"] = "round.unpublished"
    data: SectionNews


class ResultChanged(_Message):
    """Results of one round have been entered, corrected or cleared."""

    type: Literal["result.changed"] = "result.changed"
    data: ResultNews


class SectionFinished(_Message):
    """A section's last round has all its results."""

    type: Literal["section.finished"] = "section.finished"
    data: SectionNews


class JobFinished(_Message):
    """A job is done or cancelled."""

    type: Literal["job.finished"] = "job.finished"
    data: JobNews


Message = Annotated[
    RoundPublished | RoundUnpublished | ResultChanged | SectionFinished | JobFinished,
    Field(discriminator="type"),
]

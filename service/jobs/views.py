"""A job and its results, as callers see them."""

from datetime import datetime
from typing import Any, Literal

from pydantic import BaseModel, Field

from pairwright.model.notices import Notice, Refusal

JobStatus = Literal["queued", "running", "done", "cancelled"]
SectionStatus = Literal["pending", "done", "failed", "cancelled"]


class Job(BaseModel):
    """One task on many sections. Its status is `done` once `done + failed = total`."""

    id: str
    name: str
    status: JobStatus
    task: str
    options: dict[str, Any]
    total: int = Field(description="Sections in the job.")
    done: int = Field(description="Sections that succeeded. It does not count `failed`.")
    failed: int = Field(description="Sections that ended in an error instead of a result.")
    warned: int = Field(description="Sections that succeeded with warnings.")
    version: str | None = Field(description="Of the Pairwright that last worked on it.")
    created_at: datetime
    finished_at: datetime | None

    @property
    def is_finished(self) -> bool:
        return self.finished_at is not None


class JobPage(BaseModel):
    jobs: list[Job] = Field(description="Newest first.")
    next: int | None = Field(description="The `offset` of the next page, if there is one.")


class Failure(Notice):
    """Why a section has no result."""

    field: str | None = Field(description="Path of the field at fault.")
    details: list[Notice] = Field(description="Further faults, or the causes of a dead end.")

    @classmethod
    def of(cls, refusal: Refusal) -> "Failure":
        return cls(**dict(refusal.notice), field=refusal.field, details=refusal.details)


class SectionResult(BaseModel):
    index: int = Field(description="The section's place in the job, from 0.")
    name: str = Field(description="Its file's name, or its document's.")
    status: SectionStatus
    sequence: int | None = Field(None, description="Rises as the job's sections finish.")
    ok: bool | None = Field(None, description="False for an error, or a check that found a fault.")
    result: Any = Field(None, description="The task's JSON, or its text. Null for other formats.")
    warnings: list[Notice] = []
    error: Failure | None = None


class ResultPage(BaseModel):
    results: list[SectionResult]
    next: int | None = Field(description="The `cursor` to ask with next. Null after the last.")

"""What this server is, for an app to check before it relies on something."""

from typing import get_args

from fastapi import APIRouter
from pydantic import BaseModel, Field

from pairwright.model.document import MAX_PLAYERS, MAX_ROUNDS, Tournament
from pairwright.model.document.base import MAX_BOARDS, MAX_METADATA_BYTES
from pairwright.model.document.standings_rules import Edition
from pairwright.model.games import GAMES
from pairwright.model.pairing import SolverName
from pairwright.model.systems import SYSTEMS
from pairwright.model.version import VERSION
from pairwright.service.api.sections import MAX_EDITS
from pairwright.service.events.event import MAX_SECTIONS
from pairwright.service.events.repository import MAX_EVENT_BYTES, MAX_METADATA_VALUES
from pairwright.service.tasks import TASK_NAMES
from pairwright.service.web.dependencies import Owner, SettingsDep

router = APIRouter(prefix="/v1", tags=["Health"])


class ServerLimits(BaseModel):
    players: int = MAX_PLAYERS
    rounds: int = MAX_ROUNDS
    boards: int = MAX_BOARDS
    sections_in_event: int = MAX_SECTIONS
    event_bytes: int = MAX_EVENT_BYTES
    edits: int = MAX_EDITS
    metadata_bytes: int = MAX_METADATA_BYTES
    metadata_values_in_event: int = MAX_METADATA_VALUES
    body_bytes: int
    sections_in_job: int
    solve_seconds: float
    requests_per_second: int | None
    retention_days: float


class Editions(BaseModel):
    systems: dict[str, str] = Field(description="The published rules that each system follows.")
    tiebreaks: list[int] = Field(description="Of FIDE's tie-break rules.")


class Version(BaseModel):
    version: str = Field(description="Also in the `Pairwright-Version` header of every answer.")
    format: int = Field(description="Of the tournament document.")
    systems: list[str]
    editions: Editions
    games: list[str]
    solvers: list[str]
    tasks: list[str]
    limits: ServerLimits


@router.get("/version")
async def get_version(settings: SettingsDep, _: Owner) -> Version:
    """The version, what it can pair and by which rules, and this server's limits."""
    return Version(
        version=VERSION,
        format=Tournament.model_fields["format"].default,
        systems=list(SYSTEMS),
        editions=Editions(
            systems={name: system.edition for name, system in SYSTEMS.items() if system.edition},
            tiebreaks=list(get_args(Edition)),
        ),
        games=list(GAMES),
        solvers=list(get_args(SolverName)),
        tasks=list(TASK_NAMES),
        limits=ServerLimits(
            body_bytes=settings.max_body_bytes,
            sections_in_job=settings.max_sections,
            solve_seconds=settings.max_solve_seconds,
            requests_per_second=settings.request_rate,
            retention_days=settings.retention_days,
        ),
    )

"""What a route can ask for, as parameter types: `def route(store: StoreDep, owner: Owner)`."""

from collections.abc import Mapping
from typing import Annotated, ClassVar, cast

from fastapi import Depends, Request, Security
from fastapi.security import HTTPBearer

from pairwright.service.refusals import ServiceRefusal
from pairwright.service.runner import Runner
from pairwright.service.settings import Settings
from pairwright.service.store.database import Store

# Only describes the scheme in OpenAPI: the guard has checked the key before any route runs.
_BEARER = HTTPBearer(
    scheme_name="apiKey",
    description="A key from `pairwright keys create`. A server on loopback needs none.",
    auto_error=False,
)


class KeyRequired(ServiceRefusal):
    code = "key-required"
    message = "Send a valid API key, as the header `Authorization: Bearer KEY`."
    status = 401
    headers: ClassVar[Mapping[str, str]] = {"WWW-Authenticate": "Bearer"}


async def _settings(request: Request) -> Settings:
    return cast(Settings, request.app.state.settings)


async def _store(request: Request) -> Store:
    return cast(Store, request.app.state.store)


async def _runner(request: Request) -> Runner:
    return cast(Runner, request.app.state.runner)


async def _visitor(request: Request, _: Annotated[object, Security(_BEARER)]) -> str | None:
    return cast(str | None, request.state.owner)


# The caller, or None for one without a key on a server that asks for keys.
Visitor = Annotated[str | None, Depends(_visitor)]


async def require_owner(visitor: Visitor) -> str:
    if visitor is None:
        raise KeyRequired()
    return visitor


Owner = Annotated[str, Depends(require_owner)]
SettingsDep = Annotated[Settings, Depends(_settings)]
StoreDep = Annotated[Store, Depends(_store)]
RunnerDep = Annotated[Runner, Depends(_runner)]

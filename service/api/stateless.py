"""A route for each task: a file in the body, options in the query, and nothing stored."""

from collections.abc import Mapping
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response
from starlette.datastructures import UploadFile

from pairwright.exports.text import decode
from pairwright.service.api.answers import EXAMPLE, answer, file_body, responses_of, within_limit
from pairwright.service.api.dependencies import Owner, RunnerDep, SettingsDep
from pairwright.service.tasks import TASK_NAMES, run_task, task_named

router = APIRouter(prefix="/v1", tags=["Stateless"])


async def _files(request: Request) -> tuple[bytes, dict[str, list[str]]]:
    """The body, or a form's `file`. Rounds to compare, too long for a query, go in `pairing`."""
    if not request.headers.get("content-type", "").lower().startswith("multipart/form-data"):
        return await request.body(), {}
    async with request.form() as form:
        data = await _content(form.get("file", ""))
        rounds = form.getlist("pairing")
        texts = [decode(await _content(part))[0] for part in rounds]
    names = ["" if isinstance(part, str) else part.filename or "" for part in rounds]
    return data, {"pairing": texts, "pairing_name": names} if rounds else {}


async def _content(part: str | UploadFile) -> bytes:
    return part.encode() if isinstance(part, str) else await part.read()


def _add_route(name: str) -> None:
    task = task_named(name)

    async def route(
        request: Request,
        options: Annotated[task.options, Query()],  # type: ignore[name-defined]
        runner: RunnerDep,
        settings: SettingsDep,
        _: Owner,
    ) -> Response:
        given: Mapping[str, Any] = within_limit(options.model_dump(exclude_unset=True), settings)
        data, uploaded = await _files(request)
        return answer(await runner.run(run_task, name, data, {**given, **uploaded}), name)

    router.post(
        f"/{name}",
        operation_id=name.replace("-", "_"),
        summary=task.summary,
        responses=responses_of(task),
        response_class=Response,
        openapi_extra=file_body(EXAMPLE),
    )(route)


for _name in TASK_NAMES:
    _add_route(_name)

"""A route for each task: a file in the body, options in the query, and nothing stored."""

from collections.abc import Mapping
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response

from pairwright.service.api.answers import (
    BYTES,
    EXAMPLE,
    answer,
    file_body,
    responses_of,
    within_limit,
)
from pairwright.service.api.uploads import read_files, while_wanted
from pairwright.service.tasks import TASK_NAMES, run_task, task_named
from pairwright.service.web.dependencies import Owner, RunnerDep, SettingsDep

router = APIRouter(prefix="/v1", tags=["Stateless"])

_WITH_ROUNDS = {
    "schema": {
        "type": "object",
        "required": ["file"],
        "properties": {
            "file": BYTES["schema"],
            "pairing": {"type": "array", "items": BYTES["schema"]},
        },
        "description": "The event as `file`, and other programs' rounds as `pairing`.",
    }
}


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
        data, uploaded = await read_files(request, runner)
        call = runner.submit(run_task, name, data, {**given, **uploaded})
        return answer(await while_wanted(request, runner, call), name)

    described = file_body(EXAMPLE, required=task.needs_file)
    if "pairing" in task.options.model_fields:
        described["requestBody"]["content"]["multipart/form-data"] = _WITH_ROUNDS
    router.post(
        f"/{name}",
        operation_id=name.replace("-", "_"),
        summary=task.summary,
        responses=responses_of(task),
        response_class=Response,
        openapi_extra=described,
    )(route)


for _name in TASK_NAMES:
    _add_route(_name)

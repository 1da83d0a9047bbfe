"""Reads a request for a job, whichever of its forms it takes."""

from dataclasses import replace
from typing import Any

from fastapi import Request
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import ImmutableMultiDict, UploadFile
from starlette.exceptions import HTTPException

from pairwright.model.errors import InvalidField, LimitExceeded
from pairwright.model.notices import N_
from pairwright.service.api.answers import BYTES, EXAMPLE, within_limit
from pairwright.service.api.uploads import is_form
from pairwright.service.jobs.inputs import MAX_NAME, Submission, from_body, from_files
from pairwright.service.runner import Runner
from pairwright.service.settings import Settings
from pairwright.service.tasks import TASK_NAMES, parse_options, task_named

# Parsing JSON holds the GIL, and so the event loop. A larger body goes to another process.
_PARSED_HERE_BYTES = 1 << 20


async def read_submission(request: Request, settings: Settings, runner: Runner) -> Submission:
    """The body's own task and options come before those of the query."""
    if is_form(request):
        submission = await _from_form(request, settings)
    elif not (body := await request.body()):
        submission = Submission([])
    elif len(body) > _PARSED_HERE_BYTES:
        submission = await runner.run(from_body, body, settings)
    else:
        submission = await run_in_threadpool(from_body, body, settings)
    options = _options(request.query_params) | submission.options
    named = options.pop("task", "pair")
    task, name = submission.task or named, options.pop("name", "")
    name = submission.name or name
    if not isinstance(name, str) or len(name) > MAX_NAME:
        reason = N_("give one name of at most 200 characters")
        raise InvalidField(field="name", path="name", reason=reason)
    checked = parse_options(task, options).model_dump(exclude_unset=True)
    return replace(submission, task=task, name=name, options=within_limit(checked, settings))


async def _from_form(request: Request, settings: Settings) -> Submission:
    try:
        async with request.form(max_files=settings.max_sections, max_fields=100) as form:
            uploads = [value for _, value in form.multi_items() if isinstance(value, UploadFile)]
            # A browser sends a nameless empty part for a file input that was left blank.
            files = [
                (upload.filename or "section", await upload.read())
                for upload in uploads
                if upload.filename or upload.size
            ]
            options = _options(form)
    except HTTPException as error:
        if "Too many files" in error.detail:
            raise LimitExceeded(limit=settings.max_sections, things="sections") from None
        raise
    if "files" in options:
        raise InvalidField(field="files", path="files", reason=N_("give each part a filename"))
    return replace(await run_in_threadpool(from_files, files, settings), options=options)


def _options(given: ImmutableMultiDict[str, Any]) -> dict[str, Any]:
    texts = {
        name: [text for text in given.getlist(name) if isinstance(text, str)] for name in given
    }
    return {
        name: values[0] if len(values) == 1 else values for name, values in texts.items() if values
    }


def described() -> dict[str, Any]:
    """OpenAPI for what `read_submission` takes."""
    form = {
        "type": "object",
        "properties": {"files": {"type": "array", "items": BYTES["schema"], "minItems": 1}},
        "description": "Files and zips, under any field name. Text fields are taken as options.",
    }
    content = {
        "application/json": {
            "schema": {"$ref": "#/components/schemas/JobRequest"},
            "example": {"sections": [EXAMPLE]},
        },
        "multipart/form-data": {"schema": form},
        "application/octet-stream": BYTES,
    }
    option: dict[str, Any] = {"type": "string", "description": "As on the task's own route."}
    query = {name: option for task in TASK_NAMES for name in task_named(task).options.model_fields}
    query["task"] = {"type": "string", "enum": list(TASK_NAMES), "default": "pair"}
    query["name"] = {"type": "string", "maxLength": MAX_NAME, "description": "Of the job."}
    parameters = [{"name": name, "in": "query", "schema": kind} for name, kind in query.items()]
    return {"requestBody": {"content": content}, "parameters": parameters}

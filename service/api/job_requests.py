"""Reads a request for a job, whichever of its forms it takes."""

from dataclasses import replace
from typing import Any

from fastapi import Request
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import ImmutableMultiDict, UploadFile
from starlette.exceptions import HTTPException

from pairwright.model.errors import InvalidField, LimitExceeded
from pairwright.service.api.answers import EXAMPLE, within_limit
from pairwright.service.api.uploads import is_form
from pairwright.service.jobs.inputs import MAX_NAME, JobRequest, Submission, from_body, from_files
from pairwright.service.runner import Runner
from pairwright.service.settings import Settings
from pairwright.service.tasks import TASK_NAMES, parse_options, task_named

# Parsing JSON holds the GIL, and so the event loop. A larger body goes to another process.
_PARSED_HERE_BYTES = 1 << 20
_FILE = {"type": "string", "format": "binary"}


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
        reason = f"give one name of at most {MAX_NAME} characters"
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
        raise InvalidField(field="files", path="files", reason="give each part a filename")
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
        "properties": {"files": {"type": "array", "items": _FILE, "minItems": 1}},
        "description": "Files and zips, under any field name. Text fields are taken as options.",
    }
    content = {
        "application/json": {
            "schema": JobRequest.model_json_schema(),
            "example": {"sections": [EXAMPLE]},
        },
        "multipart/form-data": {"schema": form},
        "application/zip": {"schema": _FILE},
    }
    task = {"name": "task", "in": "query", "schema": {"enum": list(TASK_NAMES), "default": "pair"}}
    names = {name: None for task in TASK_NAMES for name in task_named(task).options.model_fields}
    options = [
        {"name": name, "in": "query", "schema": {}, "description": "As on the task's own route."}
        for name in names
    ]
    return {"requestBody": {"required": True, "content": content}, "parameters": [task, *options]}

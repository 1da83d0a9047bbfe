"""Jobs: many sections at once, their progress and their results."""

from dataclasses import replace

from fastapi import Response

from pairwright.exports.languages import N_
from pairwright.service.console.forms import Field
from pairwright.service.console.labels import SYSTEMS, TASKS
from pairwright.service.console.pages.events import PAGE_LENGTH
from pairwright.service.console.routing import Pages
from pairwright.service.console.visits import Visit
from pairwright.service.jobs.inputs import from_files
from pairwright.service.jobs.repository import Jobs
from pairwright.service.jobs.results import result_page
from pairwright.service.web.downloads import job_result, job_zip

pages = Pages()

_FILES = Field("files", N_("Files of the sections, or a zip of them"), "files", required=True)
_OPTIONS = [
    Field("task", N_("Task"), "choice", choices=TASKS, required=True),
    Field(
        "format",
        N_("Results as"),
        "choice",
        choices={"table": N_("Plain text"), "json": "JSON"},
        required=True,
    ),
    Field(
        "system", N_("Pairing system"), "choice", choices={"": N_("As each file says")} | SYSTEMS
    ),
]


def _jobs(visit: Visit) -> Jobs:
    jobs: Jobs = visit.request.app.state.jobs
    return jobs


@pages.at("/jobs")
def listing(visit: Visit) -> Response:
    page = _jobs(visit).page(visit.owner, visit.query_number("offset") or 0, PAGE_LENGTH)
    return visit.render("jobs.html", page=page, files=_FILES, fields=_OPTIONS)


@listing.action
def submit(visit: Visit) -> str:
    options = visit.read(_OPTIONS)
    task = options.pop("task")
    if task == "ratings":
        del options["system"]
    submission = from_files(visit.uploads(_FILES), visit.settings)
    submission = replace(submission, task=task, options=options | {"language": visit.language})
    return f"/jobs/{_jobs(visit).submit(visit.owner, submission).id}"


@pages.at("/jobs/{job}")
def job(visit: Visit) -> Response:
    found = _jobs(visit).get(visit.owner, visit.path("job"))
    is_of_failures = bool(visit.query("failed"))
    page = result_page(
        visit.store,
        visit.owner,
        found.id,
        status="failed" if is_of_failures else None,
        cursor=visit.query_number("cursor") or 0,
        limit=PAGE_LENGTH,
    )
    return visit.render("job.html", job=found, page=page, is_of_failures=is_of_failures)


@job.action
def cancel(visit: Visit) -> None:
    _jobs(visit).cancel(visit.owner, visit.path("job"))


@job.action
def retry(visit: Visit) -> None:
    _jobs(visit).retry(visit.owner, visit.path("job"))


@job.action
def delete(visit: Visit) -> str:
    _jobs(visit).delete(visit.owner, visit.path("job"))
    return "/jobs"


@pages.at("/jobs/{job}/results.zip")
def all_results(visit: Visit) -> Response:
    return job_zip(visit.store, visit.owner, visit.path("job"))


@pages.at("/jobs/{job}/results")
def one_result(visit: Visit) -> Response:
    index = visit.query_number("index") or 0
    return job_result(visit.store, visit.owner, visit.path("job"), index)

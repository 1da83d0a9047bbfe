"""Jobs: many sections at once, their progress and their results."""

from dataclasses import replace

from fastapi import Response

from pairwright.exports.languages import N_
from pairwright.service.api import jobs as routes
from pairwright.service.console.forms import Field
from pairwright.service.console.labels import SYSTEMS, TASKS
from pairwright.service.console.pages.events import PAGE_LENGTH
from pairwright.service.console.routing import Pages
from pairwright.service.console.visits import Visit
from pairwright.service.jobs.desk import JobDesk
from pairwright.service.jobs.inputs import from_files
from pairwright.service.jobs.results import result_page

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


def _desk(visit: Visit) -> JobDesk:
    desk: JobDesk = visit.request.app.state.desk
    return desk


@pages.at("/jobs")
def listing(visit: Visit) -> Response:
    page = _desk(visit).page(visit.owner, visit.query_number("offset") or 0, PAGE_LENGTH)
    return visit.render("jobs.html", page=page, files=_FILES, fields=_OPTIONS)


@listing.action
def submit(visit: Visit) -> str:
    options = visit.read(_OPTIONS)
    task = options.pop("task")
    if task == "ratings":
        del options["system"]
    submission = from_files(visit.uploads(_FILES), visit.settings)
    submission = replace(submission, task=task, options=options | {"language": visit.language})
    return f"/jobs/{_desk(visit).submit(visit.owner, submission).id}"


@pages.at("/jobs/{job}")
def job(visit: Visit) -> Response:
    found = _desk(visit).get(visit.owner, visit.path("job"))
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
    _desk(visit).cancel(visit.owner, visit.path("job"))


@job.action
def retry(visit: Visit) -> None:
    _desk(visit).retry(visit.owner, visit.path("job"))


@job.action
def delete(visit: Visit) -> str:
    _desk(visit).delete(visit.owner, visit.path("job"))
    return "/jobs"


@pages.at("/jobs/{job}/results.zip")
def all_results(visit: Visit) -> Response:
    return routes.download_results(visit.path("job"), visit.owner, visit.store)


@pages.at("/jobs/{job}/results")
def one_result(visit: Visit) -> Response:
    index = visit.query_number("index") or 0
    return routes.get_result(visit.path("job"), index, visit.owner, visit.store)

"""Jobs: many sections at once, their progress and their results."""

from dataclasses import replace
from typing import Literal

from fastapi import Response

from pairwright.exports.languages import N_
from pairwright.exports.reports.simulation import simulation_report
from pairwright.model.systems import SYSTEMS
from pairwright.service.console.forms import Field
from pairwright.service.console.pages.events import PAGE_LENGTH
from pairwright.service.console.pages.simulating import simulation_in
from pairwright.service.console.report_parts import shown_parts
from pairwright.service.console.routing import Pages
from pairwright.service.console.visits import Visit
from pairwright.service.jobs.inputs import from_files
from pairwright.service.jobs.repository import Jobs
from pairwright.service.jobs.results import result_page
from pairwright.service.tasks import task_named
from pairwright.service.web.downloads import job_result, job_zip

pages = Pages()

_FILES = Field("files", N_("Files of the sections, or a zip of them"), "files", required=True)
_OFFERED = {
    "pair": N_("Pair the next round"),
    "standings": N_("Work out the standings"),
    "ratings": N_("Work out rating changes"),
    "check": N_("Check every round"),
}
_TASKS = _OFFERED | {"compare": N_("Compare"), "simulate": N_("Simulation")}
_FORMATS = {"table": N_("Plain text"), "pdf": "PDF", "xlsx": "XLSX", "json": "JSON"}
_SYSTEMS: dict[str, str] = {"": N_("As each file says")}
_SYSTEMS |= {str(name): row.title for name, row in SYSTEMS.items()}
_OPTIONS = [
    Field("name", N_("Name of the job"), help=N_("Leave blank to use the first file's name.")),
    Field("task", N_("Task"), "choice", choices=_OFFERED, required=True),
    Field("format", N_("Results as"), "choice", choices=_FORMATS, required=True),
    Field("system", N_("Pairing system"), "choice", choices=_SYSTEMS),
]
_FILTERS: dict[str, Literal["failed", "warned"]] = {"failed": "failed", "warned": "warned"}


def _jobs(visit: Visit) -> Jobs:
    jobs: Jobs = visit.request.app.state.jobs
    return jobs


@pages.at("/jobs")
def listing(visit: Visit) -> Response:
    page = _jobs(visit).page(visit.owner, visit.query_number("offset") or 0, PAGE_LENGTH)
    return visit.render("jobs.html", page=page, files=_FILES, fields=_OPTIONS, tasks=_TASKS)


@listing.action
def submit(visit: Visit) -> str:
    options = visit.read(_OPTIONS)
    task, name = options.pop("task"), options.pop("name") or ""
    if "system" not in task_named(task).options.model_fields:
        del options["system"]
    options["language"] = visit.language
    submission = from_files(visit.uploads(_FILES), visit.settings)
    submission = replace(submission, task=task, options=options, name=name)
    return f"/jobs/{_jobs(visit).submit(visit.owner, submission).id}"


@pages.at("/jobs/{job}")
def job(visit: Visit) -> Response:
    found = _jobs(visit).get(visit.owner, visit.path("job"))
    only = _FILTERS.get(visit.query("only"))
    page = result_page(
        visit.store,
        visit.owner,
        found.id,
        status=only,
        cursor=visit.query_number("cursor") or 0,
        limit=PAGE_LENGTH,
    )
    simulation = simulation_in(found, page.results)
    report = simulation_report(simulation, language=visit.language) if simulation else []
    return visit.render(
        "job.html",
        job=found,
        page=page,
        only=only,
        tasks=_TASKS,
        parts=shown_parts(report),
    )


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

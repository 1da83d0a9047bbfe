"""Which system suits this field? Many events are played under each candidate, as a job."""

from fastapi import Response

from pairwright.exports import Reading, write
from pairwright.exports.languages import N_
from pairwright.exports.reports.simulation import simulation_report
from pairwright.model.analysis import Candidate
from pairwright.model.document import MAX_ROUNDS, Tournament
from pairwright.model.simulation import Simulation
from pairwright.service.console.candidates import as_options, settings_for, systems_for
from pairwright.service.console.forms import Field, filled
from pairwright.service.console.report_parts import shown_parts
from pairwright.service.console.routing import SECTION, Pages
from pairwright.service.console.visits import Visit
from pairwright.service.jobs.inputs import Section, Submission
from pairwright.service.jobs.repository import Jobs
from pairwright.service.jobs.results import NoResult, result_page
from pairwright.service.jobs.views import Job, SectionResult
from pairwright.service.tasks import prepare
from pairwright.service.tasks.simulate import (
    MOST_GAMES,
    SimulateOptions,
    check_size,
    planned,
    show_simulation,
)
from pairwright.service.web.downloads import disposition
from pairwright.solver.analysis.simulation import joined
from pairwright.solver.analysis.simulation.plan import MOST_ENTRANTS

pages = Pages()

# The job's sections are equal shares of the events, so that it uses every core and shows progress.
_PARTS = [f"part-{number}" for number in range(1, 11)]
_FIELDS = [
    Field("events", N_("Events to play"), "choice", choices={n: str(n) for n in (50, 200, 1000)}),
    Field("rounds", N_("Rounds"), "whole", N_("For the Swiss systems."), most=MAX_ROUNDS),
    Field(
        "players",
        N_("Made-up players"),
        "whole",
        N_("Leave blank to use those who are entered."),
        least=2,
        most=MOST_ENTRANTS,
    ),
    Field(
        "seed",
        N_("Seed of the luck"),
        "whole",
        N_("The same seed gives the same answer."),
        least=0,
        most=999_999,
    ),
]


def _offers(visit: Visit) -> dict[str, Candidate]:
    _, tournament = visit.translate, visit.tournament
    return systems_for(tournament, _, only_swiss=False) | settings_for(tournament, _)


@pages.at(f"{SECTION}/simulate")
def simulation(visit: Visit) -> Response:
    jobs: Jobs = visit.request.app.state.jobs
    job = jobs.get(visit.owner, visit.query("job")) if visit.query("job") else None
    results = result_page(visit.store, visit.owner, job.id).results if job else []
    found = simulation_in(job, results) if job else None
    offers, options = _offers(visit), job.options if job else {}
    tried = [*options.get("systems", ()), *options.get("settings_name", ())]
    ticked = [key for key, offer in offers.items() if (offer.system or offer.name) in tried]
    values = {"events": 200, "rounds": visit.tournament.total_rounds, "seed": 0} | options
    return visit.render(
        "simulate.html",
        offers=offers,
        ticked=visit.texts("with") if visit.action else ticked or list(offers)[:2],
        fields=_FIELDS,
        values=values | ({"events": options.get("events", 0) * len(_PARTS)} if job else {}),
        most_games=MOST_GAMES * len(_PARTS),
        job=job,
        failure=next((result.error for result in results if result.error), None),
        found=found,
        parts=shown_parts(simulation_report(found, language=visit.language)) if found else [],
    )


@simulation.action
def run(visit: Visit) -> str:
    given, tournament = filled(visit.read(_FIELDS)), visit.tournament
    ticked = [offer for key, offer in _offers(visit).items() if key in visit.texts("with")]
    each = given.pop("events", 200) // len(_PARTS)
    options = given | as_options(ticked) | {"events": each}
    _, parsed = prepare("simulate", Reading(tournament, "json"), options)
    check_size(planned(tournament, parsed), each * len(_PARTS), MOST_GAMES * len(_PARTS))
    sections = [
        Section(name, name, _from_event(tournament, number * each))
        for number, name in enumerate(_PARTS)
    ]
    jobs: Jobs = visit.request.app.state.jobs
    job = jobs.submit(visit.owner, Submission(sections, "simulate", options, visit.section.name))
    return f"{visit.section_url}/simulate?job={job.id}"


def _from_event(tournament: Tournament, first: int) -> bytes:
    """A simulation numbers its events from the document's `lot_seed`."""
    return write(tournament.replace(lot_seed=(tournament.lot_seed + first) % 2**53), "json").data


def simulation_in(job: Job, results: list[SectionResult]) -> Simulation | None:
    """The answer of a job that this page made, once all its parts are done."""
    done = [result for result in results if isinstance(result.result, dict)]
    if job.task != "simulate" or [result.name for result in done] != _PARTS:
        return None
    return joined([Simulation.model_validate(result.result) for result in done])


@pages.at("/jobs/{job}/simulation.pdf")
def printed(visit: Visit) -> Response:
    job = visit.request.app.state.jobs.get(visit.owner, visit.path("job"))
    found = simulation_in(job, result_page(visit.store, visit.owner, job.id).results)
    if found is None:
        raise NoResult(index=job.done)
    options = SimulateOptions(format="pdf", language=visit.language)
    heading = Reading(Tournament(name=job.name, players=[]), "json")
    file = show_simulation(heading, found, options)
    return Response(file.data, media_type=file.media_type, headers=disposition(job.name, ".pdf"))

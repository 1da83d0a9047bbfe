"""Play many events under each candidate, to see which serves a field best."""

from pydantic import Field

from pairwright.exports.files import Reading
from pairwright.exports.languages import say
from pairwright.exports.reports.parts import Part
from pairwright.exports.reports.simulation import estimates_table, simulation_report
from pairwright.model.document import SystemName, Tournament
from pairwright.model.document.base import RoundNumber
from pairwright.model.notices import N_, Refusal
from pairwright.model.simulation import Simulation
from pairwright.service.tasks.reports import CandidateOptions, reported
from pairwright.service.tasks.task import Output, Task, rendered
from pairwright.solver.analysis.simulation import Plan, joined, parts_of, plan_of, simulate
from pairwright.solver.analysis.simulation.plan import MOST_ENTRANTS

# For one request, or one section of a job. The command line has no such limit.
MOST_GAMES = 300_000


class TooManyGames(Refusal):
    code = "simulation-too-large"
    message = (
        "That is about {games} games, and the limit here is {limit}. "
        "Ask for at most {events} events, or use the command line."
    )
    kind = "limit"


class SimulateOptions(CandidateOptions):
    players: int | None = Field(
        None, ge=2, le=MOST_ENTRANTS, description="Make up a field. Left out: the file's."
    )
    rounds: RoundNumber | None = Field(None, description="Of a Swiss. Left out: the file's.")
    events: int = Field(200, ge=2, le=1_000_000, description="To play under each candidate.")
    seed: int = Field(0, ge=0, lt=2**53, description="The same seed gives the same answer.")
    draws: float | None = Field(
        None,
        ge=0,
        le=0.95,
        description="Share drawn between equals. Left out: 0.25 in chess, else 0.",
    )
    rating_error: float | None = Field(
        None, ge=0, le=1000, description="How far true strength strays from a rating. Left out: 60."
    )
    white_advantage: float | None = Field(
        None, ge=-400, le=400, description="In rating points. Left out: 35 in chess, else 0."
    )
    system: SystemName | None = Field(None, description="Left out: the file's.")


def planned(tournament: Tournament, options: SimulateOptions) -> Plan:
    given = {"players", "rounds", "seed", "draws", "rating_error", "white_advantage"}
    return plan_of(tournament, options.candidates(), **options.model_dump(include=given))


def check_size(plan: Plan, events: int, limit: int) -> None:
    if plan.games * events > limit:
        games, most = plan.games * events, limit // plan.games
        raise TooManyGames(field="events", games=games, limit=limit, events=most)


def show_simulation(reading: Reading, found: Simulation, options: SimulateOptions) -> Output:
    if options.format in ("csv", "xlsx"):
        return rendered(reading, found, options.format, lambda: [estimates_table(found)])
    language = options.language

    def parts() -> list[Part]:
        # Paper has no other place for the warnings.
        said = [say(each, language) for each in found.warnings if options.format == "pdf"]
        return [*simulation_report(found, language=language), *said]

    return reported(
        reading,
        found,
        options,
        N_("Simulation"),
        parts,
    )


def _run(reading: Reading, options: SimulateOptions) -> Output:
    plan = planned(reading.tournament, options)
    check_size(plan, options.events, MOST_GAMES)
    found = joined([simulate(plan, part) for part in parts_of(options.events)])
    return show_simulation(reading, found, options)


TASK = Task("Simulate many events", SimulateOptions, _run, Simulation, needs_file=False)

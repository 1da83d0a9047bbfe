"""A simulation on every core, with its progress."""

from concurrent.futures import as_completed
from contextlib import closing
from typing import Any

from pairwright.exports.files import Reading
from pairwright.service.cli.shared import follow
from pairwright.service.runner import Runner, cores
from pairwright.service.tasks import Output, prepare
from pairwright.service.tasks.simulate import planned, show_simulation
from pairwright.solver.analysis.simulation import joined, parts_of, simulate

# Fewer games than this are played before another process could start.
_WORTH_SHARING = 10_000
_LONGEST_PART_SECONDS = 7 * 86_400


def simulated(reading: Reading, given: dict[str, Any], jobs: int | None) -> Output:
    reading, options = prepare("simulate", reading, given)
    plan, parts = planned(reading.tournament, options), parts_of(options.events)
    processes = min(
        jobs or (cores() if plan.games * options.events > _WORTH_SHARING else 1), len(parts)
    )
    if processes == 1:
        found = [simulate(plan, part) for part in follow(parts, len(parts), "Simulating")]
    else:
        with closing(Runner(processes, _LONGEST_PART_SECONDS)) as runner:
            runner.start(processes, fork=True)
            calls = [runner.submit(simulate, plan, part) for part in parts]
            for call in follow(as_completed(calls), len(parts), "Simulating"):
                call.result()
            found = [call.result() for call in calls]
    return show_simulation(reading, joined(found), options)

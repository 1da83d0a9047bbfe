"""Plays many events under each candidate, with the same luck for all, and sums them up."""

from collections.abc import Sequence
from itertools import pairwise

from pairwright.model.simulation import Estimate, SimulatedCandidate, Simulation
from pairwright.solver.analysis.simulation.estimates import estimate, pooled
from pairwright.solver.analysis.simulation.events import Played, play
from pairwright.solver.analysis.simulation.plan import Plan as Plan
from pairwright.solver.analysis.simulation.plan import plan_of as plan_of
from pairwright.solver.analysis.simulation.results import Luck

_PARTS = 50


def parts_of(events: int) -> list[range]:
    """The events' numbers in parts to share out. They never depend on the number of cores."""
    count = min(events, _PARTS)
    return [range(*ends) for ends in pairwise(events * n // count for n in range(count + 1))]


def simulate(plan: Plan, events: range) -> Simulation:
    """Play the events that have these numbers. Each event's luck follows from its number."""
    rules = plan.rules
    played: list[list[Played]] = [[] for _ in plan.candidates]
    for number in events:
        luck = Luck(plan.field, plan.chance, plan.seed, number)
        for own, (_, tournament) in zip(played, plan.candidates, strict=True):
            own.append(play(tournament, luck, rules))
            own[-1].measures["kendall_gain"] = (
                own[-1].measures["kendall"] - played[0][-1].measures["kendall"]
            )
    candidates = [
        SimulatedCandidate(
            name=name,
            system=tournament.system,
            rounds=(tournament.total_rounds or 0) if tournament.is_swiss else _longest(own),
            measures={
                key: estimate([event.measures[key] for event in own], key)
                for key in own[0].measures
            },
            dead_ends=[
                estimate([e.is_dead_end and e.rounds <= n for e in own], "dead_end")
                for n in range(tournament.total_rounds or 0)
            ],
        )
        for own, (name, tournament) in zip(played, plan.candidates, strict=True)
    ]
    return Simulation(
        entrants=len(plan.field.entrants),
        events=len(events),
        seed=plan.seed,
        sides=plan.field.sides_in_force,
        chance=plan.chance,
        rules={name: rule.kind for name, rule in rules.items()},
        candidates=candidates,
        warnings=plan.warnings,
    )


def _longest(events: list[Played]) -> int:
    return max(event.rounds for event in events)


def joined(parts: Sequence[Simulation]) -> Simulation:
    """One answer from those for separate events of the same plan."""

    def pool(estimates: Sequence[Estimate], measure: str) -> Estimate:
        counted = list(zip((part.events for part in parts), estimates, strict=True))
        return pooled(counted, measure)

    candidates = [
        same[0].replace(
            rounds=max(each.rounds for each in same),
            measures={
                key: pool([each.measures[key] for each in same], key) for key in same[0].measures
            },
            dead_ends=[
                pool(row, "dead_end") for row in zip(*(e.dead_ends for e in same), strict=True)
            ],
        )
        for same in zip(*(part.candidates for part in parts), strict=True)
    ]
    return parts[0].replace(events=sum(part.events for part in parts), candidates=candidates)

"""A round's model as the engines see it: a matching problem that knows no game."""

from dataclasses import replace

import numpy as np

from pairwright.model.history import Ints
from pairwright.solver.engines.problem import MAX_COST, Objective, Problem, tie_break
from pairwright.solver.rules.criterion import Criterion
from pairwright.solver.rules.model import RoundModel
from pairwright.solver.rules.seating import Seating, as_rows, higher_first
from pairwright.solver.rules.swiss import usual_criteria
from pairwright.solver.rules.vertices import Vertices


def vertices_of(model: RoundModel) -> Vertices:
    """Those left to pair, once the arbiter and the system have placed whom they place first."""
    return Vertices.of(model.position, model.chosen_bye)


def constraints_of(model: RoundModel, vertices: Vertices) -> Problem:
    """The problem of finding any legal round."""
    may_take_bye = model.may_take_bye if len(vertices.entrants) % 2 else None
    allowed = vertices.lifted(lambda a, b: ~model.forbids(a, b), may_take_bye)
    limits = [row for limit in model.limits for row in limit.rows(vertices)]
    return Problem(vertices.size, allowed, [], limits)


def problem_of(
    model: RoundModel, vertices: Vertices, judged_as: RoundModel | None = None
) -> Problem:
    """Where a system has no criteria to add up, the usual ones stand in for its procedure."""
    problem, model = constraints_of(model, vertices), judged_as or model
    position = vertices.position
    byes = [] if position.forced_bye is None else [position.forced_bye]

    def largest(term: Criterion) -> int:
        # The arbiter's games and bye are not chosen, but they count in the sum that is reported.
        forced = term.game(*higher_first(position, as_rows(position.forced)).T).tolist()
        forced.append(term.cost(position, Seating(as_rows([]), byes)))
        return max(problem.largest(vertices.lifted(term.game, term.bye)), *map(abs, forced))

    if model.criteria:
        for tier in model.objectives:
            tier.check_size(largest)
        criteria, numbers = [tier.criterion for tier in model.objectives], vertices.numbers_entered
    else:
        criteria, numbers = usual_criteria(model.position), vertices.seed_numbers
    objectives = [_objective(criterion, vertices) for criterion in criteria]
    return replace(problem, objectives=[*objectives, tie_break(numbers)])


def _objective(criterion: Criterion, vertices: Vertices) -> Objective:
    if not criterion.is_worst:
        return Objective(criterion.name, vertices.lifted(criterion.game, criterion.bye))
    # Nothing is gained by making the worst chosen game better than the worst forced one.
    position = vertices.position
    forced = Seating(as_rows(position.forced))
    floor = criterion.cost(position, forced) if position.forced else -MAX_COST

    def game(a: Ints, b: Ints) -> Ints:
        return np.maximum(criterion.game(a, b), floor)

    cost = vertices.lifted(game, np.full_like(position.score, floor))
    return Objective(criterion.name, cost, is_worst=True)

"""The model of a round as a file, for those who audit it with a solver of their own."""

from dataclasses import replace
from typing import get_args

from pairwright.model.document import SystemName, Tournament
from pairwright.model.errors import UnknownChoice
from pairwright.model.notices import Refusal
from pairwright.solver.engines import best_matching
from pairwright.solver.engines.export import ModelFormat, model_file, stage_program
from pairwright.solver.errors import OutOfTime
from pairwright.solver.rules.problem import problem_of, vertices_of
from pairwright.solver.systems.registry import model_of, position_of, under_system

MAX_EXPORTED = 1_000


class NoSingleModel(Refusal):
    code = "no-single-model"
    message = (
        "The system “{system_words}” has a procedure of its own, and no single model of a round. "
        "Export the round under a system that has criteria."
    )


class TooLargeToExport(Refusal):
    code = "too-large-to-export"
    message = "A model has a variable for every pair, so it is exported for up to {limit} entrants."
    kind = "limit"


def export_model(
    tournament: Tournament,
    to: ModelFormat = "lp",
    *,
    round: int | None = None,
    system: SystemName | None = None,
    criterion: str | None = None,
    time_limit: float | None = None,
) -> bytes:
    """The model that minimises one criterion, by default the last, as LP, MPS or a CP-SAT proto.

    The criteria before it are held to their best values. `x_3_7` is a game of seeds 3 and 7, and
    `x_3_0` the bye for seed 3. An impossible round gives the model of its first criterion.
    """
    if to not in get_args(ModelFormat):
        choices = list(get_args(ModelFormat))
        raise UnknownChoice(field="to", option="model format", value=to, choices=choices)
    tournament, _ = under_system(tournament, system)
    model = model_of(position_of(tournament, round))
    if not model.criteria:
        title = tournament.system_info.title
        raise NoSingleModel(field="system", system=tournament.system, system_words=title)
    vertices = vertices_of(model)
    if vertices.size > MAX_EXPORTED:
        raise TooLargeToExport(limit=MAX_EXPORTED)
    problem = problem_of(model, vertices)
    names = [objective.name for objective in problem.objectives]
    if criterion is not None and criterion not in names:
        raise UnknownChoice(field="criterion", option="criterion", value=criterion, choices=names)
    # The last objective of all is the tie-break.
    earlier = problem.objectives[: -2 if criterion is None else names.index(criterion)]
    best = best_matching(replace(problem, objectives=earlier), time_limit=time_limit)
    if best and best.bound:
        raise OutOfTime(seconds=time_limit)
    settled = [objective.value(best.pairs) for objective in earlier] if best else []
    return model_file(stage_program(problem, settled, vertices.seed_numbers), to)

"""`weighted`: the round that is best on its criteria, chosen all at once."""

from pairwright.solver.rules.criteria import colour_preferences, floats, lowest_bye, score_gap
from pairwright.solver.rules.model import RoundModel
from pairwright.solver.rules.own_rules import own_criteria
from pairwright.solver.rules.position import Position
from pairwright.solver.rules.seeding import seeding
from pairwright.solver.rules.separations import kept_apart, separations
from pairwright.solver.rules.swiss import add_organisers_rules, avoid_rematches, limit_colours
from pairwright.solver.systems.optimum import Optimum
from pairwright.solver.systems.procedure import System


def round_model(position: Position) -> RoundModel:
    model, separated = RoundModel(position), separations(position)
    avoid_rematches(model)
    add_organisers_rules(model, separated)
    limit_colours(model)
    model.minimise(*kept_apart(separated))
    model.minimise(lowest_bye(position))
    model.minimise(score_gap(position, separated))
    model.minimise(floats(position))
    model.minimise(*colour_preferences(position))
    model.minimise(*own_criteria(position))
    model.minimise(seeding(position, position.tournament.pairing.within_group))
    return model


SYSTEM = System(round_model, Optimum)

"""The hard rules and the criteria of `weighted`."""

import numpy as np

from pairwright.solver.position import Position
from pairwright.solver.rules import (
    Rules,
    absolute_colours,
    may_take_bye,
    no_colour_clash,
    no_forbidden_pair,
    no_rematch,
)
from pairwright.solver.separations import separation_rules, separations
from pairwright.solver.systems.weighted.criteria import colour_preferences, seeding
from pairwright.solver.whole_round.criteria import floats, kept_apart, lowest_bye, score_gap
from pairwright.solver.whole_round.criterion import Criterion
from pairwright.solver.whole_round.system import WholeRound


def rules(position: Position) -> Rules:
    pairs = [no_rematch(position), *no_forbidden_pair(position)]
    pairs += separation_rules(separations(position))
    must_have = np.zeros_like(position.score)
    if limits_colours(position):
        must_have = absolute_colours(position)
        pairs.append(no_colour_clash(position, must_have))
    return Rules(pairs, may_take_bye(position), must_have)


def limits_colours(position: Position) -> bool:
    """By default only between chess players: a team has both colours in every match."""
    tournament = position.tournament
    match tournament.pairing.colour_limits:
        case None:
            return tournament.game == "chess" and not tournament.teams
        case "except-last-round":
            return not position.is_last_round
        case setting:
            return setting == "on"


def criteria(position: Position) -> list[Criterion]:
    """Highest priority first: no gain lower down pays for a loss higher up."""
    aparts = separations(position)
    return [
        *kept_apart(aparts),
        lowest_bye(position),
        score_gap(position, aparts),
        floats(position),
        colour_preferences(position),
        seeding(position),
    ]


WEIGHTED = WholeRound(rules, criteria)
SYSTEM = WEIGHTED.system()

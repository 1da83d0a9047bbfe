"""What the organiser's settings add to the model of a Swiss round."""

from pairwright.model.history import Flags
from pairwright.solver.engines.problem import PairTest
from pairwright.solver.rules.criteria import (
    colour_preferences,
    fewest_rematches,
    floats,
    lowest_bye,
    score_gap,
)
from pairwright.solver.rules.criterion import Criterion
from pairwright.solver.rules.hard_rules import (
    absolute_colours,
    forbidden_pairs,
    rematch,
    same_absolute_colour,
    second_bye,
    unplayed_wins,
)
from pairwright.solver.rules.model import RoundModel
from pairwright.solver.rules.position import Position
from pairwright.solver.rules.seeding import seeding
from pairwright.solver.rules.separations import (
    Separation,
    exemptions_used,
    kept_apart,
    of_strength,
    separations,
    unused_labels,
)


def avoid_rematches(model: RoundModel) -> None:
    """No rematch and no second bye. Where rematches may be, byes go round again too."""
    position = model.position
    if position.tournament.pairing.rematches == "never":
        model.forbid(rematch(position), second_bye(position))
        model.allows_rematches = False
        return
    byes = unplayed_wins(position)
    ahead_of_others: Flags = byes > byes[position.present].min()
    model.forbid(second_bye(position, ahead_of_others))
    model.minimise(fewest_rematches(rematch(position)))


def add_organisers_rules(model: RoundModel, separated: list[Separation]) -> None:
    """Forbidden pairs, separations of strength `never`, limits, and the caller's hard rules."""
    position = model.position
    model.forbid(*forbidden_pairs(position))
    model.forbid(*(separation.as_rule() for separation in of_strength(separated, "never")))
    if position.tournament.pairing.rules or position.tournament.pairing.limits:
        # Loaded only for an event that has them.
        from pairwright.solver.rules.label_limits import label_limits
        from pairwright.solver.rules.own_rules import own_hard_rules, own_limits

        model.forbid(*own_hard_rules(position))
        model.limit(*label_limits(position), *own_limits(position))
    model.remarks.append(lambda seating: exemptions_used(separated, seating.games))
    model.remarks.append(lambda seating: unused_labels(position, separated))


def limit_colours(model: RoundModel, among: PairTest | None = None) -> None:
    """As the organiser has set it. `among` are the pairs that would have a choice of colours."""
    if limits_colours(model.position):
        model.must_have = absolute_colours(model.position)
        model.forbid(same_absolute_colour(model.position, model.must_have, among))


def limits_colours(position: Position) -> bool:
    """By default only between players: a team has both colours in every match."""
    tournament = position.tournament
    match tournament.pairing.colour_limits:
        case _ if not tournament.has_sides:
            return False
        case None:
            by_default = tournament.game_info.limits_colours and tournament.has_colours
            return by_default and not tournament.teams
        case "except-last-round":
            return not position.is_last_round
        case setting:
            return setting == "on"


def usual_criteria(position: Position) -> list[Criterion]:
    """What any Swiss seeks, for when analysis must choose among the rounds of a procedure."""
    separated = separations(position)
    return [
        *kept_apart(separated),
        lowest_bye(position),
        score_gap(position, separated),
        floats(position),
        *colour_preferences(position),
        seeding(position, "slide"),
    ]

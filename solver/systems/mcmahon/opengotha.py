"""The `opengotha` preset: the bye first, then the round of the greatest total weight."""

from dataclasses import replace
from functools import partial

import numpy as np

from pairwright.model.handicap import players_history, with_handicap_colours
from pairwright.model.history import Flags, History, Ints
from pairwright.model.matches import line_ups
from pairwright.model.mcmahon import mcmahon_totals, one_win, ranks
from pairwright.model.notices import Notice, Phrase, Refusal
from pairwright.model.outcomes import Outcome
from pairwright.solver.engines.problem import MAX_COST
from pairwright.solver.rules.criteria import THE_BYE, fewest_rematches, score_gap
from pairwright.solver.rules.criterion import Criterion
from pairwright.solver.rules.model import RoundModel
from pairwright.solver.rules.own_rules import own_criteria
from pairwright.solver.rules.position import Position
from pairwright.solver.rules.rule import about, who
from pairwright.solver.rules.seating import Seating
from pairwright.solver.rules.separations import kept_apart, of_strength, separations
from pairwright.solver.rules.swiss import add_organisers_rules, limit_colours, limits_colours
from pairwright.solver.systems.mcmahon import standard
from pairwright.solver.systems.mcmahon.groups import even_games, leaders, ranking
from pairwright.solver.systems.mcmahon.name_hash import NameHash
from pairwright.solver.systems.mcmahon.pair_weights import PairWeights, even_balance

LOSS = Phrase("title-opengotha-loss", "weight lost by OpenGotha's formula")
COUNTS_LOSS = Phrase("counts-opengotha-loss", "How far each pair weighs below the most, added up.")
WEIGHT = Phrase("title-opengotha-weight", "OpenGotha's total weight")
COUNTS_WEIGHT = Phrase("counts-opengotha-weight", "The weights of the pairs. More is better.")
COUNTS_BYE = Phrase("counts-opengotha-bye", "How many had a stronger claim to the bye.")
LIGHT_PAIR = Phrase("light-pair", "The pair of {first} and {second} weighs {loss} below the most.")
BYE_NOT_WEAKEST = Phrase(
    "bye-not-weakest", "{player} has the bye, but is not the lowest by rank and McMahon score."
)
BY_NAMES = Phrase(
    "yields-by-names",
    "{player} and {opponent} are both due {side}, and have had it equally often. OpenGotha then "
    "draws lots from the two names, and the lot fell to {opponent}.",
)

_EARLIER_BYE = 1000


class NoAdjacentSeeding(Refusal):
    code = "no-adjacent-seeding"
    message = (
        "OpenGotha's way of pairing cannot seed neighbours against each other. "
        "Choose another way to pair within a score group, or the standard preset."
    )


def round_model(position: Position) -> RoundModel:
    """A rematch and a second bye are a last resort, and not illegal. Club and country go by
    weight, so only the organiser's own separations apply."""
    settings, weights = position.tournament.pairing, PairWeights(position)
    if settings.within_group == "adjacent":
        raise NoAdjacentSeeding(field="pairing.within_group")
    separated = separations(position, leaders(position)) if settings.separations else []
    separated = [each for each in separated if each.setting in settings.separations]
    model = RoundModel(position, colours=partial(_colours, weights), explain_colour=_explain_colour)
    model.remarks.append(partial(_rematches, weights))
    add_organisers_rules(model, separated)
    limit_colours(model, even_games(position))

    bye_order = _bye_order(position, weights, model.may_take_bye)
    first_in_line = int(bye_order.argmin())
    # Under the organiser's own rules, somebody else may need the bye.
    is_fixed = not (model.pair_rules or model.limits or settings.criteria or settings.weights)
    if len(position.free) % 2 and model.may_take_bye[first_in_line] and is_fixed:
        model.chosen_bye = first_in_line
    # The loss is one sum, so what outranks a caller's criterion is stated before it.
    if own := list(own_criteria(position)):
        model.minimise(replace(fewest_rematches(weights.rematch), is_reported=False))
    model.minimise(_weakest_bye(position, bye_order), *kept_apart(separated))
    if own or of_strength(separated, "up-to-gap"):
        model.minimise(score_gap(position, separated))
    model.minimise(*own, _loss(position, weights))
    model.figures.append(Criterion("opengotha-weight", WEIGHT(), COUNTS_WEIGHT(), weights))
    return model


def _bye_order(position: Position, weights: PairWeights, may_take_bye: Flags) -> Ints:
    """0 for the lowest rank + twice the MMS + 1000 a bye. Of equals, the lowest in the table."""
    history = position.history
    byes = (history.outcome == Outcome.PAIRING_BYE).sum(axis=0)
    claim = (ranks(history) + _EARLIER_BYE * byes) * one_win(history)
    claim += 2 * mcmahon_totals(history)[-1]
    is_placed = ~np.isin(np.arange(len(claim)), position.free)
    return ranking(2 * is_placed + ~may_take_bye, claim, -weights.standing)


def _weakest_bye(position: Position, order: Ints) -> Criterion:
    def explain(entrant: int) -> list[Notice]:
        return [BYE_NOT_WEAKEST(**who(position, entrant))]

    return Criterion("bye", THE_BYE(), COUNTS_BYE(), bye=order, explain_bye=explain, topic="bye")


def _loss(position: Position, weights: PairWeights) -> Criterion:
    ceiling = weights.ceiling

    def loss(a: Ints, b: Ints) -> Ints:
        return np.minimum(ceiling - weights(a, b), MAX_COST)

    def explain(a: int, b: int) -> list[Notice]:
        pair = np.array([[a], [b]])
        if weights.rematch.forbids(*pair)[0]:
            return [weights.rematch.explain(a, b)]
        return [LIGHT_PAIR(**about(position, a, b), loss=int(loss(*pair)[0]))]

    return Criterion(
        "opengotha-loss", LOSS(), COUNTS_LOSS(), loss, explain_game=explain, topic="weight"
    )


def _rematches(weights: PairWeights, seating: Seating) -> list[Notice]:
    again = seating.games[weights.rematch.forbids(*seating.games.T)]
    return [weights.rematch.explain(a, b) for a, b in again.tolist()]


def _colours(weights: PairWeights, position: Position, pairs: Ints) -> Ints:
    """Handicap first, then White to the lower balance, then by the two names."""
    if limits_colours(position):
        return standard.colours(position, pairs)
    a, b = weights.higher_first(*pairs.T)
    a_has_white = _has_white(position.history, weights.names, a, b)
    if position.tournament.teams:
        a_has_white = _board_one_has_white(position, a, b, a_has_white)
    games = np.where(a_has_white[:, None], np.column_stack([a, b]), np.column_stack([b, a]))
    return with_handicap_colours(position.history, games)


def _explain_colour(position: Position, denied: int, granted: int) -> Notice | None:
    if limits_colours(position):
        return standard.explain_colour(position, denied, granted)
    if position.tournament.teams:
        return None
    first, second = even_balance(position.history)[[denied, granted]]
    phrase = BY_NAMES if first == second else standard.BY_BALANCE
    return standard.yields(phrase, position, denied, granted)


def _has_white(history: History, names: NameHash, a: Ints, b: Ints) -> Flags:
    balance = even_balance(history)
    return np.where(balance[a] == balance[b], names.value(1, a, b) == 0, balance[a] < balance[b])


def _board_one_has_white(position: Position, a: Ints, b: Ints, by_teams: Flags) -> Flags:
    """The two players on board 1 decide the colours of a match. Without them, the teams do."""
    players, seats = (
        players_history(position.history),
        line_ups(position.tournament, position.round),
    )
    firsts = [seats.get(team.id, [None])[0] for team in position.history.entrants]
    first = np.array([-1 if id is None else players.index[id] for id in firsts])
    if not players.entrants:
        return by_teams
    by_players = _has_white(players, NameHash.of(players.entrants), first[a], first[b])
    return np.where((first[a] >= 0) & (first[b] >= 0), by_players, by_teams)

"""The standard preset: criteria in strict order."""

from dataclasses import replace

import numpy as np

from pairwright.model.handicap import with_handicap_colours
from pairwright.model.history import Ints
from pairwright.model.notices import Notice, Phrase
from pairwright.solver.rules.colours import allocate_colours, preferences, side, why_yields
from pairwright.solver.rules.criteria import (
    COLOURS,
    colour_preferences,
    floats,
    lowest_bye,
    score_gap,
)
from pairwright.solver.rules.criterion import Criterion
from pairwright.solver.rules.model import RoundModel
from pairwright.solver.rules.own_rules import own_criteria
from pairwright.solver.rules.position import Position
from pairwright.solver.rules.rule import about
from pairwright.solver.rules.separations import kept_apart, separations
from pairwright.solver.rules.swiss import (
    add_organisers_rules,
    avoid_rematches,
    limit_colours,
    limits_colours,
)
from pairwright.solver.systems.mcmahon.groups import even_games, leaders
from pairwright.solver.systems.mcmahon.seeding import mcmahon_seeding

COUNTS_BALANCE = Phrase(
    "counts-colour-balance",
    "For each even game of two who have had one colour more often, the smaller excess.",
)
SAME_COLOUR_DUE = Phrase("same-colour-due", "{first} and {second} are both due the same colour.")
BY_BALANCE = Phrase(
    "yields-in-go",
    "{player} and {opponent} are both due {side}, and only one can have it. It goes to {opponent}, "
    "who has had it less often in even games.",
)


def round_model(position: Position) -> RoundModel:
    model, separated = (
        RoundModel(position, colours=colours, explain_colour=explain_colour),
        separations(position, leaders(position)),
    )
    avoid_rematches(model)
    add_organisers_rules(model, separated)
    limit_colours(model, even_games(position))
    model.minimise(*kept_apart(separated))
    model.minimise(lowest_bye(position))
    model.minimise(score_gap(position, separated))
    model.minimise(floats(position))
    if position.tournament.game_info.has_handicaps:
        model.minimise(colour_balance(position))
    else:
        model.minimise(*colour_preferences(position))
    model.minimise(*own_criteria(position))
    model.minimise(mcmahon_seeding(position))
    return model


def colour_balance(position: Position) -> Criterion:
    """Where two who lean to one colour play even, one leans further: it costs the smaller lean."""
    balance, is_even = position.colour_difference.astype(np.int8), even_games(position)
    side, lean = np.sign(balance), np.abs(balance)

    def game(a: Ints, b: Ints) -> Ints:
        clash = (side[a] == side[b]) & is_even(a, b)
        return np.asarray(np.minimum(lean[a], lean[b]) * clash, dtype=np.int64)

    def explain(a: int, b: int) -> list[Notice]:
        return [SAME_COLOUR_DUE(**about(position, a, b))]

    return Criterion(
        "colours", COLOURS(), COUNTS_BALANCE(), game, explain_game=explain, topic="colours"
    )


def colours(position: Position, pairs: Ints) -> Ints:
    """In Go: handicap first, then White to whoever has had it less, then as in chess."""
    # Round 1 goes by seed alone, which is how its initial colour is read back later.
    level = replace(position, scores=np.zeros_like(position.scores))
    games = allocate_colours(level if position.round == 1 else position, pairs)
    if position.tournament.game_info.has_handicaps and not limits_colours(position):
        white, black = position.colour_difference[games].T
        games = np.where((white > black)[:, None], games[:, ::-1], games)
    return with_handicap_colours(position.history, games)


def explain_colour(position: Position, denied: int, granted: int) -> Notice | None:
    first, second = position.colour_difference[[denied, granted]]
    goes_by_balance = position.tournament.game_info.has_handicaps and not limits_colours(position)
    if goes_by_balance and first != second:
        return yields(BY_BALANCE, position, denied, granted)
    return why_yields(position, denied, granted)


def yields(phrase: Phrase, position: Position, denied: int, granted: int) -> Notice:
    return phrase(
        player=position.name(denied),
        opponent=position.name(granted),
        side=side(position, preferences(position).wants[denied]),
        ids=position.history.ids([denied, granted]),
    )

"""The standard preset: criteria in strict order."""

from dataclasses import replace

import numpy as np

from pairwright.model.history import Ints
from pairwright.model.notices import Notice, Phrase
from pairwright.solver.colours import allocate_colours
from pairwright.solver.handicap import with_handicap_colours
from pairwright.solver.position import Position
from pairwright.solver.rules import Rules, about, may_take_bye, no_rematch
from pairwright.solver.separations import Apart, separations
from pairwright.solver.systems.mcmahon.groups import leaders, pairing_totals
from pairwright.solver.systems.mcmahon.hard_rules import even_games, hard_rules
from pairwright.solver.systems.mcmahon.seeding import lined_up
from pairwright.solver.systems.weighted.criteria import colour_preferences, seeding
from pairwright.solver.systems.weighted.system import limits_colours
from pairwright.solver.whole_round.criteria import floats, kept_apart, lowest_bye, score_gap
from pairwright.solver.whole_round.criterion import Criterion
from pairwright.solver.whole_round.system import WholeRound

SAME_COLOUR_DUE = Phrase("same-colour-due", "{first} and {second} are both due the same colour.")


def aparts(position: Position) -> list[Apart]:
    return separations(position, leaders(position))


def rules(position: Position) -> Rules:
    return hard_rules(position, [no_rematch(position)], aparts(position), may_take_bye(position))


def criteria(position: Position) -> list[Criterion]:
    """Highest priority first: no gain lower down pays for a loss higher up."""
    separated = aparts(position)
    is_go = position.tournament.game == "go"
    return [
        *kept_apart(separated),
        lowest_bye(position),
        score_gap(position, separated),
        floats(position),
        colour_balance(position) if is_go else colour_preferences(position),
        seeding(position, lined_up(position)),
    ]


def colour_balance(position: Position) -> Criterion:
    """Where two who lean to one colour play even, one leans further: it costs the smaller lean."""
    balance, is_even = position.colour_difference.astype(np.int8), even_games(position)
    side, lean = np.sign(balance), np.abs(balance)

    def game(a: Ints, b: Ints) -> Ints:
        clash = (side[a] == side[b]) & is_even(a, b)
        return np.asarray(np.minimum(lean[a], lean[b]) * clash, dtype=np.int64)

    def explain(a: int, b: int) -> list[Notice]:
        return [SAME_COLOUR_DUE(**about(position, a, b))]

    return Criterion("colours", game, explain_game=explain)


def colours(position: Position, pairs: Ints) -> Ints:
    """In Go: handicap first, then White to whoever has had it less, then as in chess."""
    # Round 1 goes by seed alone, which is how its initial colour is read back later.
    level = replace(position, scores=np.zeros_like(position.scores))
    games = allocate_colours(level if position.round == 1 else position, pairs)
    if position.tournament.game == "go" and not limits_colours(position):
        white, black = position.colour_difference[games].T
        games = np.where((white > black)[:, None], games[:, ::-1], games)
    return with_handicap_colours(position, games)


STANDARD = WholeRound(rules, criteria, colours, pairing_totals, aparts)

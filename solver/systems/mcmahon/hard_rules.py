"""The hard rules that both presets share."""

from dataclasses import replace

import numpy as np

from pairwright.model.handicap import handicaps_after
from pairwright.model.history import Flags, Ints
from pairwright.solver.engines.problem import PairTest
from pairwright.solver.position import Position
from pairwright.solver.rules import (
    PairRule,
    Rules,
    absolute_colours,
    no_colour_clash,
    no_forbidden_pair,
)
from pairwright.solver.separations import Apart, separation_rules
from pairwright.solver.systems.weighted.system import limits_colours


def even_games(position: Position) -> PairTest:
    """Which pairs would play without handicap, and so have a choice of colours."""
    handicaps = handicaps_after(position.history)
    if position.tournament.teams or not handicaps.rules.cap:
        return lambda a, b: np.ones(np.broadcast_shapes(a.shape, b.shape), dtype=bool)
    return lambda a, b: handicaps.given(a, b) == 0


def hard_rules(
    position: Position, own: list[PairRule], aparts: list[Apart], may_take_bye: Flags
) -> Rules:
    """A preset's own rules with the organiser's. Colour limits bind only in even games."""
    pairs = [*own, *no_forbidden_pair(position), *separation_rules(aparts)]
    if not limits_colours(position):
        return Rules(pairs, may_take_bye, np.zeros_like(position.score))
    must_have = absolute_colours(position)
    clash, is_even = no_colour_clash(position, must_have), even_games(position)

    def forbids(a: Ints, b: Ints) -> Flags:
        return clash.forbids(a, b) & is_even(a, b)

    return Rules([*pairs, replace(clash, forbids=forbids)], may_take_bye, must_have)

"""Awkward small positions, and every legal round of them by plain enumeration."""

import random

import numpy as np

from pairwright.solver.checking.legality import breaches
from pairwright.solver.rules.seating import Seating, as_rows
from pairwright.solver.systems.registry import model_of, position_of
from tests.exhaustive import all_matchings
from tests.simulation import at_random, entry_list

SYSTEMS = ("weighted", "dutch", "mcmahon")


def awkward(seed, system, *, rounds=(1, 5), players=(5, 8), **settings):
    """Rounds paired by lot, with clubs and at times a forbidden group."""
    rng = random.Random(seed)
    count = rng.randint(*players)
    if rng.random() < 0.3:
        settings["forbidden_pairs"] = [{"players": rng.sample(range(1, count + 1), 3)}]
    game = "go" if system == "mcmahon" else "chess"
    clubs = rng.choice([0, 3, 5])
    event = entry_list(count, seed, clubs=clubs, game=game, system=system, **settings)
    return at_random(event, rng.randint(*rounds), seed)


def before_next_round(tournament):
    position = position_of(tournament)
    return position, model_of(position)


def every_round(entrants):
    """Each way to pair them, as pairs and a list of at most one bye."""
    names = [*entrants, None][: len(entrants) + len(entrants) % 2]
    for matching in all_matchings(len(names)).tolist():
        pairs = [(names[a], names[b]) for a, b in matching]
        yield [p for p in pairs if p[1] is not None], [a for a, b in pairs if b is None]


def legal_rounds(position, model):
    """Colours are left open: any that the limits require can be given."""
    for pairs, byes in every_round(position.present.tolist()):
        seating = Seating(as_rows(pairs), byes)
        if all(b.is_forced or b.is_wrong_colour for b in breaches(model, seating)):
            yield seating


def meets(seating, a, b):
    return sorted((a, b)) in np.sort(seating.games).tolist()

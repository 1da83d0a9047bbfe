"""Small fields with byes, forfeits and absences, against exhaustive search."""

import random

import pytest

from benchmarks.dutch_peers import as_round, boards_of
from pairwright.solver import NoLegalPairing
from pairwright.solver.analysis.generator import Recipe, entry_list, rounds_played
from pairwright.solver.checking.replay import illegality
from pairwright.solver.engines.matching import start
from pairwright.solver.rules.seating import seating_of
from pairwright.solver.systems.registry import model_of, position_of, procedure_of
from tests.solver.systems.burstein.oracle import Oracle as Burstein
from tests.solver.systems.dubov.oracle import Oracle as Dubov
from tests.solver.systems.dutch.oracle import Oracle as Dutch
from tests.solver.systems.dutch_2017.oracle import Oracle as Dutch2017

ORACLES = {"dutch": Dutch, "dutch-2017": Dutch2017, "dubov": Dubov, "burstein": Burstein}


def rounds_of(system, seed, most=10):
    """An event as it stood before each round, with that round's boards. None is a dead end."""
    rng = random.Random(seed)
    players = rng.randint(4, most)
    recipe = Recipe(
        system=system,
        players=players,
        rounds=rng.randint(3, players - 1),
        draw_percentage=rng.choice([0, 30, 80]),
        forfeit_rate=rng.choice([0, 4, 12]),
        retired_rate=rng.choice([0, 8]),
        late_entry_rate=rng.choice([0, 6]),
        half_bye_rate=rng.choice([0, 2]),
        zero_bye_rate=rng.choice([0, 3]),
        full_bye_rate=rng.choice([0, 8]),
        prohibited_groups=rng.choice([0, 0, 1, 3]),
        prohibited_group_size=rng.randint(2, players // 2),
    )
    event = entry_list(recipe, seed)
    for number in range(1, recipe.rounds + 1):
        if system == "burstein":
            # The last round of an event is never a seeding round, which would be Dutch.
            event = event.replace(total_rounds=number)
        try:
            played = next(rounds_played(event, recipe, seed))
        except NoLegalPairing:
            yield event, None
            return
        yield event, boards_of(played.rounds[-1])
        event = played


@pytest.mark.parametrize(
    ("system", "events", "positions"),
    [("dutch", 120, 450), ("dutch-2017", 120, 450), ("dubov", 490, 2000), ("burstein", 490, 2000)],
)
def test_rounds_are_those_of_exhaustive_search(system, events, positions, monkeypatch):
    for seed in range(events):
        # Fields that can be searched are small, so half are made to go the way of large ones.
        monkeypatch.setattr(start, "MOST_ENUMERATED", 12 * (seed % 2))
        for event, boards in rounds_of(system, seed):
            assert boards == ORACLES[system](event).boards(), (seed, len(event.rounds) + 1)
            positions -= 1
    assert positions <= 0


def check_other_rounds(event, best, rng):
    """Exchanges two players at a time. Gives the criteria on which legal rounds fell short."""
    position = position_of(event)
    model = model_of(position)
    procedure, ours = procedure_of(model), seating_of(position, as_round(best))
    for _ in range(6):
        seats = [id for board in sorted(best) for id in board]
        a, b = rng.sample(range(len(seats)), 2)
        seats[a], seats[b] = seats[b], seats[a]
        boards = [
            pair[::-1] if pair[0] == "0" else pair
            for pair in zip(seats[::2], seats[1::2], strict=True)
        ]
        is_other = set(map(frozenset, boards)) != set(map(frozenset, best))
        if is_other and not illegality(model, other := as_round(boards)):
            theirs = seating_of(position, other)
            shortfall = procedure.shortfall(theirs, ours)
            assert position.name(shortfall.entrants[0]) in shortfall.reasons[0].message
            assert procedure.shortfall(ours, theirs) is None
            yield shortfall.criterion


@pytest.mark.parametrize(
    ("system", "kinds"), [("dutch", 9), ("dutch-2017", 7), ("dubov", 7), ("burstein", 6)]
)
def test_every_other_legal_round_falls_short(system, kinds):
    rng, criteria = random.Random(1), set()
    for seed in range(30):
        for event, best in rounds_of(system, seed):
            criteria.update(check_other_rounds(event, best, rng) if best else ())
    assert len(criteria) >= kinds

"""Small fields against exhaustive search, and against gacrux."""

import random

import pytest

from benchmarks import dutch_differential
from benchmarks.dutch_peers import boards_of
from pairwright.model.document import Bye, Game, Round
from pairwright.solver import NoLegalPairing
from pairwright.solver.analysis.generator import Recipe, entry_list, rounds_played
from pairwright.solver.checking.replay import illegality
from pairwright.solver.pipeline.pairing import pair_round
from pairwright.solver.rules.seating import seating_of
from pairwright.solver.systems.procedure import Search
from pairwright.solver.systems.registry import model_of, position_of, procedure_of
from tests.solver.systems.dutch.oracle import Oracle


def positions(seed):
    """An event as it stood before each round, up to any dead end."""
    rng = random.Random(seed)
    players = rng.randint(4, 10)
    recipe = Recipe(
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
    events = [entry_list(recipe, seed)]
    try:
        events.extend(rounds_played(events[0], recipe, seed))
    except NoLegalPairing:
        return events
    return events[:-1]


def our_boards(event):
    try:
        return boards_of(pair_round(model_of(position_of(event)), Search()).as_round())
    except NoLegalPairing:
        return None


@pytest.mark.parametrize("block", range(3))
def test_rounds_are_those_of_exhaustive_search(block):
    for seed in range(40 * block, 40 * block + 40):
        for event in positions(seed):
            assert our_boards(event) == Oracle(event).boards(), (seed, len(event.rounds) + 1)


def test_every_other_legal_round_falls_short():
    rng, criteria = random.Random(1), set()
    for event in (event for seed in range(40) for event in positions(seed)):
        if not (best := our_boards(event)):
            continue
        position = position_of(event)
        ours = seating_of(position, as_round(best))
        for _ in range(6):
            seats = [id for board in sorted(best) for id in board]
            a, b = rng.sample(range(len(seats)), 2)
            seats[a], seats[b] = seats[b], seats[a]
            boards = list(zip(seats[::2], seats[1::2], strict=True))
            if set(map(frozenset, boards)) == set(map(frozenset, best)):
                continue
            if not illegality(model_of(position), other := as_round(boards)):
                theirs = seating_of(position, other)
                shortfall = procedure_of(model_of(position)).shortfall(theirs, ours)
                assert shortfall.entrants
                assert position.name(shortfall.entrants[0]) in shortfall.reasons[0].message
                assert procedure_of(model_of(position)).shortfall(ours, theirs) is None
                criteria.add(shortfall.criterion)
    assert len(criteria) >= 10


def as_round(boards):
    return Round(
        games=[Game(white=a, black=b) for a, b in boards if "0" not in (a, b)],
        byes=[Bye(player=max(board), kind="pairing") for board in boards if "0" in board],
    )


def test_fresh_events_agree_with_gacrux():
    tally = dutch_differential.run(range(20), program=None)
    assert tally.rounds > 100
    assert tally.unexplained == []

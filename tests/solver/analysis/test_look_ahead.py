import random

import pytest

from pairwright.model.document import Game, Round
from pairwright.solver import NoLegalPairing, check, pair
from pairwright.solver.checking.legality import breaches
from pairwright.solver.pipeline.look_ahead import choice, completion
from pairwright.solver.pipeline.look_ahead.outlook import outlook_of
from pairwright.solver.pipeline.look_ahead.remaining_rounds import RemainingRounds
from pairwright.solver.rules.seating import Seating, seating_of
from pairwright.solver.systems.registry import procedure_of
from tests.simulation import entry_list, simulate, with_results
from tests.solver.analysis.fields import SYSTEMS, before_next_round, legal_rounds
from tests.stories import boards, section

STEADY = {"forfeits": 0, "byes": 0, "withdrawals": 0}


def codes(pairing):
    return [warning.code for warning in pairing.warnings]


def scenario_1(**settings):
    rounds = "1 0-1 4, 5 =-= 2, 3 =-= 6", "2 0-1 1, 4 0-1 3, 6 1-0 5"
    return section(6, *rounds, system="dutch", total_rounds=5, **settings)


def steady_event(players, rounds, seed, system, **options):
    event = entry_list(players, seed, system=system, total_rounds=rounds)
    return simulate(event, rounds, seed, **STEADY, **options)


def test_scenario_1_warns_at_round_3_and_pairs_all_five_rounds_with_look_ahead():
    plain = pair(scenario_1())
    assert boards(plain) == [("1", "6"), ("3", "2"), ("5", "4")]
    assert [(w.code, w.params["dead_end"]) for w in plain.warnings] == [("dead-end-ahead", 4)]
    event = scenario_1(pairing={"look_ahead": True})
    assert pair(event, look_ahead=False) == plain
    assert codes(pair(event)) == ["looked-ahead"]
    assert "departs from the system's own pairing" in pair(event).warnings[0].message
    for _ in range(3):
        event = with_results(event, pair(event), random.Random(0), forfeits=0)
    assert check(event).ok


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize(("players", "rounds"), [(6, 4), (6, 5), (7, 7), (8, 6), (8, 7), (10, 9)])
def test_a_steady_field_never_reaches_a_dead_end(system, players, rounds):
    for seed in range(6 if system == "dutch" else 2):
        played = list(steady_event(players, rounds, seed, system, look_ahead=True))
        assert len(played) == rounds
        assert {code for _, p in played for code in codes(p)} <= {
            "looked-ahead",
            "past-colour-limit",
        }


def test_every_dead_end_was_warned_of_and_every_sure_warning_came_true():
    ends = 0
    for seed in range(40):
        warned = []
        try:
            for _, pairing in steady_event(6, 5, seed, "dutch"):
                warned += codes(pairing)
        except NoLegalPairing:
            ends += 1
            assert {"dead-end-ahead", "dead-end-possible"} & set(warned)
        else:
            assert "dead-end-ahead" not in warned
    assert ends > 5


def colourings(position, model, seating):
    for turned in range(2 ** len(seating.games)):
        games = seating.games.copy()
        rows = [row for row in range(len(games)) if turned >> row & 1]
        games[rows] = games[rows, ::-1]
        if not breaches(model, coloured := Seating(games, seating.byes)):
            yield coloured


def lasts(event, position, model, seating):
    """By playing out every continuation. Under `weighted`, results change no hard rule."""
    if position.is_last_round:
        return True
    ids = position.history.ids
    games = [Game(white=w, black=b, result="1-0") for w, b in map(ids, seating.games)]
    event = event.replace(rounds=[*event.rounds, Round(games=games)])
    position, model = before_next_round(event)
    return any(
        lasts(event, position, model, coloured)
        for following in legal_rounds(position, model)
        for coloured in colourings(position, model, following)
    )


@pytest.mark.parametrize("most_ranked", [500, 0], ids=["ranked", "cpsat"])
def test_the_round_chosen_is_the_best_that_lasts(most_ranked, monkeypatch):
    monkeypatch.setattr(choice, "_MOST_RANKED", most_ranked)
    departures = 0
    for seed in range(12):
        for event, pairing in steady_event(6, 5, seed, "weighted", look_ahead=True):
            if "looked-ahead" in codes(pairing):
                departures += 1
                position, model = before_next_round(event)
                assert lasts(event, position, model, seating_of(position, pairing.as_round()))
                assert not lasts(
                    event, position, model, seating_of(position, pair(event).as_round())
                )
                lasting = [
                    list(procedure_of(model).measure(seating).values())
                    for seating in legal_rounds(position, model)
                    if any(
                        lasts(event, position, model, c)
                        for c in colourings(position, model, seating)
                    )
                ]
                assert list(pairing.criteria.values()) == min(lasting)
    assert departures > 2


def test_the_short_search_and_cp_sat_agree():
    verdicts = []
    for seed in range(12):
        events = steady_event(8, 7, seed, "dutch", look_ahead=True)
        for event, _ in list(events)[2:6]:
            position, model = before_next_round(event)
            outlook = outlook_of(model).after(seating_of(position, pair(event).as_round()))
            verdicts.append(completion.can_be_completed(outlook))
            assert verdicts[-1] == RemainingRounds(outlook).may_be_possible()
    assert set(verdicts) == {True, False}


def test_a_dead_end_that_no_pairing_avoids_is_called_so():
    leaving = [{"id": id, "away": [{"first_round": 2}]} for id in "56"]
    event = section([*"1234", *leaving], total_rounds=5, system="dutch")
    assert codes(pair(event)) == ["dead-end-unavoidable"]
    assert codes(pair(event, look_ahead=True))[-1] == "dead-end-unavoidable"


def test_roomy_and_open_ended_events_are_left_alone():
    assert pair(scenario_1().replace(total_rounds=None), look_ahead=True).warnings == []
    for _, pairing in steady_event(24, 5, 0, "dutch", look_ahead=True):
        assert pairing.warnings == []

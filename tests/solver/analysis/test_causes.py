import pickle

import numpy as np
import pytest
from pydantic import TypeAdapter

from pairwright.model.edits import AnyEdit
from pairwright.solver import NoLegalPairing, pair
from tests.simulation import entry_list
from tests.solver.analysis.fields import SYSTEMS, awkward, before_next_round, every_round
from tests.stories import opponents, refusal_of, section


def remedied(tournament, refusal):
    for edit in TypeAdapter(list[AnyEdit]).validate_python(refusal.notice.params["edits"]):
        tournament = edit.apply(tournament)
    return tournament


def one_big_club(members, players, **settings):
    entries = [{"id": f"p{n}", "club": "Torre" * (n < members)} for n in range(players)]
    return section(entries, **settings)


def club_games(pairing, members):
    return sum(all(int(id[1:]) < members for id in game) for game in opponents(pairing))


def dead_ends(system, count):
    for seed in range(count):
        tournament = awkward(seed, system, rounds=(3, 7), players=(4, 8))
        try:
            pair(tournament)
        except NoLegalPairing as refusal:
            yield tournament, refusal


def broken(model, names, pairs, byes):
    """Each game or bye that breaks one of the named model, as a set of entrants."""
    named = [rule for rule in model.pair_rules if rule.name in names]
    games = [{a, b} for a, b in pairs if any(r.forbids(*np.array([[a], [b]]))[0] for r in named)]
    return games + [{e} for e in byes if "second-bye" in names and not model.may_take_bye[e]]


@pytest.mark.parametrize("system", SYSTEMS)
def test_causes_and_remedies_agree_with_exhaustive_search(system):
    found = list(dead_ends(system, 100))
    assert len(found) > 12
    for tournament, refusal in found:
        position, model = before_next_round(tournament)
        params, rounds = refusal.notice.params, list(every_round(position.present.tolist()))
        named = {position.history.index[id] for id in params["ids"]}
        about_bye = refusal.details[0].code in (
            "nobody-for-bye",
            "bye-in-circle",
            "too-few-opponents-for-bye",
        )
        # On its own: these rules fail these players, however illegally the others are paired.
        for round in rounds:
            faults = broken(model, params["rules"], *round)
            assert any(named & fault or (about_bye and len(fault) == 1) for fault in faults)
        for spared in params["rules"]:
            fewer = set(params["rules"]) - {spared}
            assert any(not broken(model, fewer, *round) for round in rounds)
        assert pair(remedied(tournament, refusal)).round == position.round
        if params["edits"][0]["op"] != "settings":
            everything = {rule.name for rule in model.pair_rules} | {"second-bye"}
            assert len(params["edits"]) == min(len(broken(model, everything, *r)) for r in rounds)


def test_scenario_22_a_club_that_is_too_large_is_named_with_the_setting():
    event = one_big_club(12, 20)
    refusal = pickle.loads(pickle.dumps(refusal_of(lambda: pair(event))))
    assert refusal.code == "no-legal-pairing"
    for words in ("Torre", "2 club games are unavoidable", "where nothing else is possible"):
        assert words in refusal.notice.message
    assert refusal.notice.params["rules"] == ["same-club"]
    assert club_games(pair(remedied(event, refusal)), 12) == 2


@pytest.mark.parametrize(("members", "players", "games"), [(260, 400, 60), (12, 21, 1)])
def test_the_unavoidable_games_are_counted_in_large_and_odd_fields(members, players, games):
    separations = [{"label": "club"}, {"label": "country", "last_round": 2}]
    event = one_big_club(members, players, system="dutch", pairing={"separations": separations})
    refusal = refusal_of(lambda: pair(event))
    assert refusal.details[0].params["games"] == games
    eased = remedied(event, refusal)
    assert eased.pairing.separations[1] == event.pairing.separations[1]
    assert club_games(pair(eased), members) == games


def test_a_forced_pair_that_strands_the_others_is_the_thing_to_cancel():
    forced = [{"round": 2, "players": ["Ana", "Bo"]}]
    forbidden = [{"players": ["Cy", "Di"]}]
    event = section(
        "Ana Bo Cy Di", "Ana 1-0 Cy, Bo 1-0 Di", forced_pairs=forced, forbidden_pairs=forbidden
    )
    refusal = refusal_of(lambda: pair(event))
    assert refusal.notice.params["rules"] == ["forbidden-pair", "forced"]
    assert "Cancel the forced pair of Ana and Bo." in refusal.notice.message
    assert opponents(pair(remedied(event, refusal))) == {("Ana", "Di"), ("Bo", "Cy")}


def test_the_remedy_also_applies_to_a_round_that_is_paired_afresh():
    event = section("Ana Bo", "Ana 1-0 Bo", "Bo 1-0 Ana")
    refusal = refusal_of(lambda: pair(event, round=2))
    assert "Ana has no possible opponent." in refusal.notice.message
    assert opponents(pair(remedied(event, refusal), round=2)) == {("Ana", "Bo")}


@pytest.mark.parametrize(
    ("limit", "eased"),
    [
        ({"at_most": 0}, {"at_most": 2}),
        # Round 1 goes by seed, so the club's games come before any between the other eight.
        ({"at_most": 3, "not_on_top_boards": 10}, {"at_most": 3, "not_on_top_boards": 8}),
    ],
)
def test_limits_are_eased_no_further_than_needed(limit, eased):
    event = one_big_club(12, 20, pairing={"limits": [limit]})
    refusal = refusal_of(lambda: pair(event))
    assert refusal.notice.params["rules"] == ["round-limit"]
    assert refusal.notice.params["edits"][0]["settings"]["pairing"]["limits"] == [eased]
    assert club_games(pair(remedied(event, refusal)), 12) == 2


def test_the_cause_stays_small_in_a_large_field():
    event = entry_list(300, system="dutch")
    groups = [{"players": [id, other]} for id in "789" for other in range(10, 299)]
    groups += [{"players": list("123456789")}]
    refusal = refusal_of(lambda: pair(event.replace(forbidden_pairs=groups)))
    assert refusal.notice.params["ids"] == ["7", "8", "9"]
    assert refusal.details[0].params["opponents"] == ["Player 299", "Player 300"]

"""A caller's rule is a rule like ours, in every system and in every analysis."""

import pytest
from ortools.linear_solver.python import model_builder

from pairwright.model.analysis import Candidate
from pairwright.solver import check, compare, explain, export_model, pair, repair
from pairwright.solver.analysis.preview import preview_rules
from tests.simulation import entry_list, simulate
from tests.stories import boards, opponents, pairing_bye, refusal_of, section

RATINGS = {"Ana": 2400, "Bo": 2300, "Cy": 2000, "Di": 1950, "Ed": 1500, "Fay": 1450}
PLAYERS = [{"id": id, "rating": rating} for id, rating in RATINGS.items()]
CAP = {"name": "cap", "forbid": "abs(a.rating - b.rating) > 400"}
TIGHT = {"name": "cap", "forbid": "abs(a.rating - b.rating) > 250"}
CLOSE = {"name": "close", "minimise": "abs(a.rating - b.rating) / 8"}
NEIGHBOURS = {("Ana", "Bo"), ("Cy", "Di"), ("Ed", "Fay")}


def ruled(*rules, rounds=(), players=PLAYERS, pairing=None, **settings):
    return section(players, *rounds, pairing={"rules": list(rules), **(pairing or {})}, **settings)


@pytest.mark.parametrize("system", ["weighted", "mcmahon", "dutch"])
def test_every_swiss_keeps_a_forbid_rule(system):
    assert opponents(pair(ruled(TIGHT, system=system))) == NEIGHBOURS


@pytest.mark.parametrize("system", ["weighted", "mcmahon", "team-swiss"])
def test_teams_have_rules_too(system):
    event = ruled(TIGHT, players=[], teams=PLAYERS, system=system)
    assert opponents(pair(event)) == NEIGHBOURS


@pytest.mark.parametrize(("system", "rule"), [("dutch", CLOSE), ("round-robin", CAP)])
def test_a_system_refuses_a_rule_that_it_cannot_keep(system, rule):
    refusal = refusal_of(lambda: pair(ruled(rule, system=system)))
    assert (refusal.code, refusal.field) == ("setting-not-honoured", "pairing.rules")


def test_a_criterion_stands_before_seeding_and_reports_its_own_units():
    pairing = pair(ruled(CLOSE))
    assert list(pairing.criteria)[-2:] == ["close", "seeding"]
    assert (pairing.criteria["close"], opponents(pairing)) == ((100 + 50 + 50) / 8, NEIGHBOURS)
    assert (
        "close"
        not in pair(ruled(CLOSE | {"first_round": 2}, pairing={"criteria": ["close"]})).criteria
    )


def test_weights_trade_a_rule_in_its_own_units():
    # Neighbours cost 25 and are 12 off the seeding. The seeded round costs 212.5 and 0.
    for weight, games in ((15, NEIGHBOURS), (10**4, {("Ana", "Di"), ("Bo", "Ed"), ("Cy", "Fay")})):
        found = pair(ruled(CLOSE, pairing={"weights": {"close": 4, "seeding": weight}}))
        assert opponents(found) == games
        values = found.criteria
        assert values["weighted-sum"] == 4 * values["close"] + weight * values["seeding"]
    worst = {"name": "worst", "minimise_worst": "a.rating"}
    refusal = refusal_of(lambda: pair(ruled(worst, pairing={"weights": {"worst": 1}})))
    assert refusal.code == "worst-cannot-be-weighted"


def test_a_forced_game_cannot_overflow_the_weighted_sum():
    dear = {"name": "dear", "minimise": "(a.seed + b.seed == 3) * 1000000"}
    forced = [{"round": 1, "players": ["Ana", "Bo"]}]
    event = ruled(dear, pairing={"weights": {"dear": 10**14}}, forced_pairs=forced)
    assert refusal_of(lambda: pair(event)).code == "weights-too-large"


def test_a_criterion_stays_before_seeding_where_the_order_names_seeding():
    pairing = pair(ruled(CLOSE, pairing={"criteria": ["colours", "seeding"]}))
    assert list(pairing.criteria)[:3] == ["colours", "close", "seeding"]


def test_the_checker_and_compare_judge_by_it():
    seeded = "Ana * Di, Ed * Bo, Cy * Fay"
    (verdict,) = check(ruled(CAP, rounds=[seeded])).rounds
    assert (verdict.verdict, verdict.rules) == ("illegal", ["cap"])
    assert verdict.reasons[0].message == "The rule “cap” forbids a game of Ana and Di."
    given = Candidate(name="B", pairing=section(PLAYERS, seeded).rounds[0])
    card = compare(ruled(CLOSE), [given]).candidates[1]
    assert (card.criterion, card.criteria["close"]) == ("close", (450 + 800 + 550) / 8)
    assert card.summary.message == "“B” is worse than “Club Swiss” on the rule “close”."


def test_explanations_name_it():
    found = explain(ruled(CAP), player="Ana", against="Ed")
    assert (found.why_not.verdict, found.why_not.rules) == ("breaks-rule", ["cap"])
    assert "The rule “cap” keeps Ana from Di, Ed, Fay." in [
        s.message for s in found.players[0].sentences
    ]
    assert explain(ruled(CLOSE), player="Ana", against="Ed").why_not.criterion == "close"
    few = {"name": "few", "count": CAP["forbid"], "at_most": 0}
    assert explain(ruled(few), player="Ana", against="Ed").why_not.rules == ["few"]


def test_an_impossible_round_names_it_and_the_least_relaxation():
    refusal = refusal_of(lambda: pair(ruled(CAP, rounds=["Ana 1-0 Bo, Cy 1-0 Di, Ed 1-0 Fay"])))
    assert refusal.notice.params["rules"] == ["rematch", "cap"]
    # Ed and Fay each need an exception, or one for their rematch.
    assert [edit["players"] for edit in refusal.notice.params["edits"]] == [["Ed", "Fay"]]
    wide = {"name": "wide", "count": "abs(a.rating - b.rating) > 600", "at_least": 3}
    refusal = refusal_of(lambda: pair(ruled(wide, CLOSE)))
    assert refusal.notice.params["rules"] == ["wide"]
    assert "Let the rule “wide” ask for only 2." in refusal.notice.message


def test_a_repair_respects_it():
    event = ruled(CAP, rounds=["Ana * Bo, Cy * Di, Ed * Fay"])
    assert opponents(repair(event, apart=[("Ana", "Bo")])) == {
        ("Ana", "Cy"),
        ("Bo", "Di"),
        ("Ed", "Fay"),
    }
    assert refusal_of(lambda: repair(event, absent=["Bo", "Fay"])).notice.params["rules"] == ["cap"]


@pytest.mark.parametrize(
    "rule",
    [
        {"forbid": "a.id != 1 and b.id == 3", "first_round": 3},
        {"count": "a.id == 1 and b.id == 3", "at_least": 1, "first_round": 3},
    ],
)
def test_look_ahead_saves_a_game_that_a_later_round_will_need(rule):
    event = ruled({"name": "late", **rule}, players=4, total_rounds=3)
    assert ("1", "3") in opponents(pair(event))
    played = list(simulate(event, 3, forfeits=0, byes=0, withdrawals=0, look_ahead=True))
    assert ("1", "3") in opponents(played[-1][1])


def test_a_limit_over_the_event_warns_of_the_dead_end_that_it_makes():
    rule = {"name": "once", "count": "a.id == 1 and b.seed > 2", "at_most": 1, "over": "event"}
    warnings = pair(ruled(rule, players=4, total_rounds=3)).warnings
    assert [(w.code, w.params["dead_end"]) for w in warnings] == [("dead-end-unavoidable", 3)]


def test_the_exported_model_holds_it():
    derby = {"name": "derby", "count": "a.seed + b.seed == 3", "at_most": 0, "per": "a.id"}
    event = ruled({"name": "close", "minimise": "abs(a.rating - b.rating)"}, derby)
    model, solver = model_builder.Model(), model_builder.Solver("scip")
    assert model.import_from_mps_string(export_model(event, "mps", criterion="close").decode())
    solver.solve(model)
    assert solver.objective_value == pair(event).criteria["close"] == 400 + 350 + 50


@pytest.mark.parametrize("system", ["weighted", "mcmahon"])
@pytest.mark.parametrize(
    ("pattern", "games"),
    [("slide", "14 25 36"), ("fold", "16 25 34"), ("adjacent", "12 34 56")],
)
def test_within_a_score_group(system, pattern, games):
    go = {"mcmahon": {"pair_by": "wins"}}
    pairing = pair(section(7, system=system, go=go, pairing={"within_group": pattern}))
    assert (opponents(pairing), pairing_bye(pairing)) == (set(map(tuple, games.split())), "7")


def test_random_follows_the_stored_seed_and_can_give_any_round():
    def drawn(seed):
        pairing = pair(section(5, lot_seed=seed, pairing={"within_group": "random"}))
        return frozenset(opponents(pairing))

    assert drawn(7) == drawn(7)
    assert len({drawn(seed) for seed in range(90)}) == 15


def test_rematches_come_only_when_nothing_else_is_possible_and_byes_go_round_again():
    event = entry_list(5, pairing={"rematches": "unless-impossible", "colour_limits": "off"})
    rounds = [pairing for _, pairing in simulate(event, 10, forfeits=0, byes=0, withdrawals=0)]
    assert [pairing.criteria["rematch"] for pairing in rounds[:2]] == [0, 0]
    assert "rematch" in [warning.code for warning in rounds[-1].warnings]
    assert sorted(map(pairing_bye, rounds)) == sorted("12345" * 2)


def test_a_criterion_that_is_put_first_buys_no_rematch():
    played = ["Ana 1-0 Bo, Cy 1-0 Di, Ed 1-0 Fay"]
    for criteria, rematches in (["close"], 0), (["close", "rematch"], 3):
        settings = {"rematches": "unless-impossible", "criteria": criteria}
        assert pair(ruled(CLOSE, rounds=played, pairing=settings)).criteria["rematch"] == rematches


def test_opengothas_bye_goes_to_whom_a_rule_leaves_without_an_opponent():
    event = ruled(CAP, players=PLAYERS[1:], system="mcmahon", game="go", go={"preset": "opengotha"})
    event = event.replace(players=[PLAYERS[0] | {"rating": 2900}, *event.players[1:]])
    assert pairing_bye(pair(event)) == "Ana"


def test_a_criterion_buys_no_rematch_under_opengothas_preset():
    go = {"game": "go", "system": "mcmahon", "go": {"preset": "opengotha"}}
    event = ruled(CLOSE, rounds=["Ana =-= Bo, Cy =-= Di, Ed =-= Fay"], **go)
    assert not opponents(pair(event)) & NEIGHBOURS


def test_a_game_without_sides_is_paired_without_colours():
    event = section(4, "1 1-0 3, 2 1-0 4", game="other")
    pairing = pair(event)
    assert (boards(pairing), "colours" in pairing.criteria) == ([("1", "2"), ("3", "4")], False)
    turned = section(4, "3 0-1 1, 4 0-1 2", game="other")
    assert check(turned).rounds[0].verdict == "identical"


def test_the_preview_counts_the_pairs_that_a_rule_touches():
    found = preview_rules(ruled(CAP, CLOSE | {"first_round": 2}))
    assert [(reach.touched, reach.of) for reach in found.rules] == [(9, 15), (0, 15)]
    assert found.is_possible
    later = {"name": "later", "forbid": "a.labels.famly == 'x'", "first_round": 3}
    assert refusal_of(lambda: preview_rules(ruled(later))).code == "rule-mistake"
    stuck = preview_rules(ruled(CAP, rounds=["Ana * Bo, Cy * Di, Ed * Fay"]))
    assert (stuck.round, stuck.is_possible) == (2, False)
    assert stuck.sentences[-1].code == "preview-as-draws"

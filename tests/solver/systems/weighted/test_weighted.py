"""Stories small enough to check by hand."""

import pytest

from pairwright.model.notices import Refusal
from pairwright.solver import NoLegalPairing, check, pair
from tests.exhaustive import SOLVERS
from tests.stories import boards, opponents, pairing_bye, section


@pytest.fixture(params=SOLVERS)
def solver(request):
    return request.param


def starting_on(*scores):
    """Settings that give players 1, 2, ... these scores before any game."""
    return {"adjustments": [{"player": n, "points": score} for n, score in enumerate(scores, 1)]}


def in_clubs(clubs):
    return [{"id": n, "club": club.strip("-")} for n, club in enumerate(clubs, 1)]


def codes(pairing):
    return [warning.code for warning in pairing.warnings]


def test_scenario_2_the_only_legal_round_is_paired_whatever_the_gap(solver):
    event = section("A B C D", "A 1-0 B, C 1-0 D", "C 0-1 A, D 0-1 B")
    pairing = pair(event, solver=solver)
    assert opponents(pairing) == {("A", "D"), ("B", "C")}
    assert (pairing.status, pairing.criteria["score-gap"]) == ("optimal", 16)


@pytest.mark.parametrize("first", ["5 bye, 2 1-0 4", "5 full, 2 1-0 4", "5 +- 4, 2 half"])
def test_scenario_3_nobody_has_the_bye_after_a_point_without_play(solver, first):
    penalty = [{"player": 5, "points": -2}]
    event = section(5, f"1 1-0 3, {first}", adjustments=penalty)
    assert pairing_bye(pair(event, solver=solver)) in ("3", "4")


def test_scenario_3_the_bye_moves_up_when_the_rest_could_not_be_paired(solver):
    event = section(in_clubs("AAA--"), **starting_on(3, 2, 1, 0, 0))
    assert pairing_bye(pair(event, solver=solver)) == "3"


def test_scenario_4_a_half_point_bye_leaves_the_pairing_bye_open(solver):
    event = section("A Y X", "A full, X bye, Y half", scoring={"pairing_bye": 0.5})
    assert pairing_bye(pair(event, solver=solver)) == "Y"


def test_scenario_5_a_forced_bye_is_the_only_one(solver):
    booked = [
        {"player": 3, "round": 1, "kind": "pairing"},
        {"player": 7, "round": 2, "kind": "full"},
    ]
    pairing = pair(section(7, booked_byes=booked), solver=solver)
    assert opponents(pairing) == {("1", "5"), ("2", "6"), ("4", "7")}
    assert [bye.player for bye in pairing.byes] == ["3"]


def test_scenario_6_a_forfeit_is_no_meeting_and_gives_no_colour(solver):
    pairing = pair(section("A B", "A +- B", "A +- B"), solver=solver)
    assert boards(pairing) == [("A", "B")]


def test_scenario_7_colour_wishes_never_widen_a_gap(solver):
    away = [{"id": name, "away": [{"first_round": 2}]} for name in "wxyz"]
    first = "1 =-= w, 2 =-= x, 3 =-= y, z =-= 4"
    event = section(["1", "2", "3", "4", *away], first, **starting_on(3, 2.5, 2.5, 2))
    pairing = pair(event, solver=solver)
    assert opponents(pairing) == {("1", "2"), ("3", "4")}
    assert pairing.criteria["score-gap"] == 2


@pytest.mark.parametrize(("seeds", "bye"), [("362514", None), ("3762514", "7")])
def test_scenario_8_top_half_meets_bottom_half(solver, seeds, bye):
    pairing = pair(section([{"id": seed, "seed": int(seed)} for seed in seeds]), solver=solver)
    assert boards(pairing) == [("1", "4"), ("5", "2"), ("3", "6")]
    assert pairing_bye(pairing) == bye


def test_scenario_9_a_late_entry_is_paired_from_their_first_round():
    players = ["A", "B", "C", "D", {"id": "E", "first_round": 3}, {"id": "F", "first_round": 4}]
    event = section(players, "A 1-0 C, D 0-1 B", "B 0-1 A, C 1-0 D")
    pairing = pair(event)
    assert {id for game in boards(pairing) for id in game} | {pairing_bye(pairing)} == set("ABCDE")


def test_scenario_10_the_withdrawn_are_not_paired():
    def withdrawn(names):
        players = [{"id": id, "away": [{"first_round": 2}] * (id in names)} for id in "ABCD"]
        return section(players, "A 1-0 C, D 0-1 B")

    assert opponents(pair(withdrawn("AD"))) == {("B", "C")}
    with pytest.raises(Refusal, match="nobody to pair"):
        pair(withdrawn("ABCD"))


def test_scenario_11_those_left_out_are_reported_and_score_nothing():
    pairing = pair(section("A B C D", "A =-= B"))
    assert codes(pairing) == ["left-out"]
    assert pairing.criteria["score-gap"] == 2


def test_scenario_16_long_names_and_huge_ratings_pair_as_usual():
    players = [{"id": "a", "name": "É" * 40, "rating": 12000}, {"id": "b", "name": "王" * 40}]
    assert boards(pair(section(players))) == [("a", "b")]


def test_scenario_19_siblings_meet_only_as_leaders_and_the_answer_says_so(solver):
    players = [{"id": n, "labels": {"family": "Soto" * (n in (1, 5))}} for n in range(1, 9)]

    def after(*rounds, exempt):
        apart = {"separations": [{"label": "family", "exempt_leaders": exempt}]}
        return pair(section(players, *rounds, pairing=apart), solver=solver)

    first = "1 1-0 6, 2 0-1 5, 3 =-= 7, 8 =-= 4"
    assert ("1", "5") not in opponents(after(exempt=True))
    assert ("1", "5") not in opponents(after(first, exempt=False))
    assert ("1", "5") in opponents(leaders := after(first, exempt=True))
    assert codes(leaders) == ["exempt-from-separation"]


def test_scenario_22_a_big_club_has_the_fewest_games_and_each_is_reported(solver):
    players = in_clubs("A" * 12 + "-" * 8)
    with pytest.raises(NoLegalPairing):
        pair(section(players), solver=solver)
    soft = {"separations": [{"strength": "unless-impossible"}]}
    pairing = pair(section(players, pairing=soft), solver=solver)
    assert sum(int(a) <= 12 and int(b) <= 12 for a, b in boards(pairing)) == 2
    assert next(iter(pairing.criteria.items())) == ("same-club", 2)
    assert codes(pairing) == ["same-label"] * 2


def test_the_last_of_a_group_floats_to_the_first_of_the_next(solver):
    pairing = pair(section(10, **starting_on(*[1] * 5, *[0] * 5)), solver=solver)
    assert opponents(pairing) == {("1", "3"), ("2", "4"), ("5", "6"), ("7", "9"), ("10", "8")}


def test_nobody_floats_twice_running_while_another_can(solver):
    # 3 floated down to 4 in round 1, and is again the last of three leaders.
    first = "1 =-= 5, 6 =-= 2, 3 =-= 4"
    virtual = [{"players": [3], "points": 1, "last_round": 1}]
    virtual += [{"players": [1, 2, 3], "points": 1, "first_round": 2}]
    event = section(6, first, virtual_points=virtual, pairing={"criteria": ["floats"]})
    assert pair(event, solver=solver).criteria["floats"] == 0
    played = section(6, first, "2 =-= 1, 5 =-= 3, 4 =-= 6", virtual_points=virtual)
    [verdict] = check(played, round=2).rounds
    assert verdict.criterion == "floats"
    assert [reason.message for reason in verdict.reasons] == ["3 floats down twice running."]


@pytest.mark.parametrize(("lead", "club_games"), [(1, 0), (1.5, 2)])
def test_up_to_gap_accepts_that_gap_and_no_more(lead, club_games):
    soft = {"separations": [{"strength": "up-to-gap", "gap": 1}]}
    pairing = pair(section(in_clubs("AABB"), pairing=soft, **starting_on(lead, lead)))
    assert len(opponents(pairing) & {("1", "2"), ("3", "4")}) == club_games


@pytest.mark.parametrize(
    ("separation", "is_apart"),
    [({}, True), ({"strength": "off"}, False), ({"first_round": 2}, False)],
)
def test_a_separation_holds_only_where_it_is_on(separation, is_apart):
    pairing = pair(section(in_clubs("A-a-"), pairing={"separations": [separation]}))
    assert (("1", "3") not in opponents(pairing)) == is_apart


def test_a_null_club_is_no_club():
    players = [{"id": id, "name": None, "club": None} for id in "AB"]
    assert opponents(pair(section(players))) == {("A", "B")}


def test_a_misspelt_label_is_reported():
    misspelt = {"separations": [{"label": "clubs"}]}
    assert codes(pair(section(in_clubs("AB"), pairing=misspelt))) == ["unused-label"]


def test_the_tail_can_be_exempt():
    tail = {"separations": [{"exempt_tail": True}]}
    pairing = pair(section(in_clubs("--AA"), pairing=tail, **starting_on(1, 1)))
    assert opponents(pairing) == {("1", "2"), ("3", "4")}


@pytest.mark.parametrize(
    ("settings", "is_possible"),
    [
        ({}, False),
        ({"game": "go"}, True),
        ({"pairing": {"colour_limits": "off"}}, True),
        ({"pairing": {"colour_limits": "except-last-round"}, "total_rounds": 3}, True),
        ({"pairing": {"colour_limits": "except-last-round"}, "total_rounds": 4}, False),
    ],
)
def test_colour_limits_can_be_lifted(settings, is_possible):
    away = [{"id": name, "away": [{"first_round": 3}]} for name in "xy"]
    event = section(["A", "B", *away], "A 1-0 x, B 1-0 y", "A 1-0 y, B 1-0 x", **settings)
    if is_possible:
        assert opponents(pair(event)) == {("A", "B")}
    else:
        with pytest.raises(NoLegalPairing):
            pair(event)


@pytest.mark.parametrize(
    ("settings", "first", "gap"),
    [
        ({}, "bye", 0),
        ({"criteria": ["colours"]}, "colours", 8),
        ({"weights": {"score-gap": 1, "colours": 3, "floats": 0}}, "bye", 8),
        ({"weights": {"score-gap": 1, "colours": 1}}, "bye", 0),
    ],
)
def test_criteria_can_be_reordered_or_traded(solver, settings, first, gap):
    # Level games deny two strong wishes. Granting them takes two gaps of two half points.
    pairing = pair(section(4, "1 1-0 3, 2 1-0 4", pairing=settings), solver=solver)
    assert next(iter(pairing.criteria)) == first
    assert (pairing.criteria["score-gap"], pairing.criteria["colours"]) == (gap, 0 if gap else 4)


@pytest.mark.parametrize(
    ("settings", "code", "field"),
    [
        ({"criteria": ["bye", "colors"]}, "unknown-choice", "pairing.criteria[1]"),
        ({"weights": {"luck": 1}}, "unknown-choice", "pairing.weights.luck"),
        ({"weights": {"seeding": 10**14}}, "weights-too-large", "pairing.weights.seeding"),
    ],
)
def test_bad_criteria_are_refused(settings, code, field):
    with pytest.raises(Refusal) as refusal:
        pair(section(20, pairing=settings))
    assert (refusal.value.code, refusal.value.field) == (code, field)


def test_gaps_too_wide_to_square_exactly_are_refused():
    bonus = [{"player": 1, "points": 999.99}] * 400
    with pytest.raises(Refusal, match="Scores span 399996 points"):
        pair(section(4, adjustments=[*bonus, {"player": 2, "points": 0.01}]))


def test_a_late_entry_changes_no_earlier_round():
    unseeded = {"pairing": {"weights": {"seeding": 0}}}
    late = section([{"id": "late", "first_round": 2}, *"ABCDEFGH"], **unseeded)
    assert boards(pair(late)) == boards(pair(section([*"ABCDEFGH"], **unseeded)))


def test_the_bye_goes_to_the_last_seed_unless_another_on_that_score_mends_colours():
    players = [*"12345", {"id": "x", "away": [{"first_round": 2}]}]
    level = section(players, "1 =-= 4, 2 =-= 5, 3 =-= x")
    assert pairing_bye(pair(level)) == "3"
    assert pairing_bye(pair(level.replace(pairing={"criteria": ["bye", "seeding"]}))) == "5"


def test_forced_pairs_stand_and_the_rest_are_paired_around_them(solver):
    forced = [{"round": 1, "players": [1, 2]}]
    assert opponents(pair(section(2, forced_pairs=forced), solver=solver)) == {("1", "2")}
    pairing = pair(section(6, forced_pairs=forced), solver=solver)
    assert opponents(pairing) == {("1", "2"), ("3", "5"), ("4", "6")}


def test_a_lone_player_has_the_bye(solver):
    assert pairing_bye(pair(section(1), solver=solver)) == "1"


def test_teams_are_paired_as_players_are():
    teams = [{"id": team, "players": [f"{team}1", f"{team}2"]} for team in "ABCD"]
    players = [id for team in teams for id in team["players"]]
    event = section(players, teams=teams, matches={"boards": 2})
    assert opponents(pair(event)) == {("A", "C"), ("B", "D")}


def test_with_no_time_a_legal_round_comes_with_its_bound():
    pairing = pair(section(60), time_limit=1e-9)
    assert (pairing.status, len(pairing.games), pairing.bound) == ("feasible", 30, {"seeding": 0})


def test_with_no_time_distant_seeds_still_find_each_other():
    pairing = pair(section(in_clubs("A" * 50 + "B" * 50)), time_limit=1e-9)
    assert (pairing.status, len(pairing.games)) == ("feasible", 50)
    with pytest.raises(NoLegalPairing):
        pair(section(in_clubs("A" * 51 + "B" * 49)), time_limit=1e-9)

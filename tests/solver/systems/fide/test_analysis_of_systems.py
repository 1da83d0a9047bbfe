"""Each of FIDE's systems for players, through check, explain, compare, causes and repair."""

import pytest

from benchmarks.dutch_peers import boards_of
from pairwright.solver import check, compare, explain, pair, repair
from pairwright.solver.analysis.generator import Recipe, entry_list, rounds_played
from tests.stories import opponents, refusal_of, section

each_system = pytest.mark.parametrize("system", ["dutch", "dutch-2017", "dubov", "burstein"])


def after_three_rounds(system):
    recipe = Recipe(system=system, players=13, rounds=3, forfeit_rate=8)
    *_, event = rounds_played(entry_list(recipe, 5).replace(total_rounds=6), recipe, 5)
    return event


@each_system
def test_no_other_opponent_is_as_good_and_each_answer_names_an_article(system):
    event = after_three_rounds(system)
    [own] = [
        other
        for game in boards_of(pair(event).as_round())
        if "4" in game
        for other in game
        if other != "4"
    ]
    answers = {
        id: explain(event, player="4", against=id).why_not for id in event.names if id != "4"
    }
    assert answers.pop(own).verdict == "they-meet"
    assert {answer.verdict for answer in answers.values()} == {"worse", "breaks-rule"}
    for answer in (answer for answer in answers.values() if answer.verdict == "worse"):
        told = " ".join(notice.message for notice in answer.sentences + answer.working)
        assert "(article" in told or "(criterion" in told


@each_system
def test_its_own_rounds_pass_the_check_and_win_a_comparison(system):
    event = after_three_rounds(system)
    assert {verdict.verdict for verdict in check(event).rounds} == {"identical"}
    [own] = compare(event).candidates
    assert (own.legal, own.method) == (True, ["brackets"])


@each_system
def test_an_impossible_round_has_a_cause(system):
    event = section(4, system=system, forbidden_pairs=[{"players": ["1", "2", "3"]}])
    refusal = refusal_of(lambda: pair(event))
    assert refusal.code == "no-legal-pairing"
    named = {id for notice in refusal.details for id in notice.params.get("ids", ())}
    assert len(named & {"1", "2", "3"}) >= 2


@each_system
def test_a_no_show_is_repaired_without_touching_other_boards(system):
    away = [{"id": n, "away": [{"first_round": 1}] * (n in (1, 6))} for n in range(1, 9)]
    event = section(away, "1 * 5, 6 * 2, 3 * 7, 8 * 4", system=system, total_rounds=5)
    assert opponents(repair(event)) == {("2", "5"), ("3", "7"), ("4", "8")}


@each_system
def test_a_big_club_meets_itself_no_more_than_it_must(system):
    players = [{"id": n, "rating": 2000 - n, "club": "Big" * (n <= 7)} for n in range(1, 11)]
    apart = {"separations": [{"label": "club", "strength": "unless-impossible"}]}
    round_1 = "1 1-0 8, 9 1-0 2, 3 =-= 10, 4 1-0 5, 6 0-1 7"
    event = section(players, round_1, system=system, total_rounds=3, pairing=apart)
    pairing = pair(event)
    assert [w.code for w in pairing.warnings].count("same-label") == 2
    assert check(event.replace(rounds=[*event.rounds, pairing.as_round()]), round=2).ok


def test_an_opponent_taken_by_an_earlier_choice_is_the_reason_given():
    # 3 moves down and takes 4, the first of 4, 5 and 6. No colours are known to hinder that.
    event = section(6, "1 1-0 4, 5 0-1 2, 3 1-0 6", system="dutch", seeding="entry")
    event = event.replace(
        rounds=[{"games": [g.replace(has_colours=False) for g in event.rounds[0].games]}]
    )
    answer = explain(event, player="6", against="4").why_not
    assert answer.sentences[-1].code == "dutch-taken-by-moved-down"
    assert answer.sentences[-1].params["ids"] == ["4", "3"]


def test_dubov_does_not_say_that_a_first_game_alternates():
    told = explain(section(4, system="dubov"), player="3").model_dump_json()
    assert "due-before-a-game" in told
    assert "to alternate" not in told

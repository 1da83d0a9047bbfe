import pytest

from pairwright.model.analysis import Candidate
from pairwright.solver import NoLegalPairing
from pairwright.solver.analysis.compare import compare
from tests.simulation import at_random, entry_list
from tests.stories import refusal_of, section

PLAYERS = "Ana Bo Cy Di Ed Fay"
FIRST = "Ana 1-0 Di, Ed 0-1 Bo, Cy 1-0 Fay"


def given(name, text):
    return Candidate(name=name, pairing=section(f"{PLAYERS} Zed", text).rounds[0])


def verdicts(comparison):
    return {card.name: (card.verdict, card.criterion) for card in comparison.candidates}


def test_a_procedure_of_its_own_is_one_candidate_whatever_solvers_are_named():
    event = at_random(entry_list(15, system="dutch"), 2)
    for named in ([], [Candidate(solver="cpsat"), Candidate(solver="milp")]):
        assert [(c.name, c.method) for c in compare(event, named).candidates] == [
            ("dutch", ["brackets"])
        ]


@pytest.mark.parametrize("system", ["weighted", "mcmahon"])
def test_the_three_solvers_are_the_default_and_agree(system):
    found = compare(at_random(entry_list(15, system=system), 2))
    assert list(verdicts(found)) == ["cpsat", "milp", "blossom"]
    assert (found.round, found.verdict.code, found.boards) == (3, "all-identical", [])
    assert all(card.status == "optimal" and card.seconds > 0 for card in found.candidates)


def test_outside_rounds_are_judged_by_the_events_rules_and_criteria():
    found = compare(
        section(PLAYERS, FIRST),
        [
            given("wide", "Ed * Ana, Bo * Fay, Di * Cy"),
            given("again", "Di * Ana, Bo * Cy, Fay * Ed"),
            given("short", "Bo * Ana, Di * Cy"),
        ],
    )
    assert verdicts(found) == {
        "weighted": ("best", None),
        "wide": ("worse", "score-gap"),
        "again": ("illegal", None),
        "short": ("illegal", None),
    }
    own, wide, again, short = found.candidates
    # One game across a point, against three. A gap counts half points, squared.
    assert (own.criteria["score-gap"], wide.criteria["score-gap"]) == (4, 12)
    assert (again.rules, short.rules) == (["rematch"], ["one-seat-each"])
    assert again.reasons[0].message == "Di and Ana already met in round 1."
    assert [b.candidates for b in found.boards if (b.white, b.black) == ("Ed", "Ana")] == [[1]]


def test_a_verdict_names_the_player_who_floats_twice_running():
    rounds = "Ana 1-0 Di, Ed =-= Bo, Cy =-= Fay", "Bo =-= Ana, Di 0-1 Cy, Fay 1-0 Ed"
    event = section(PLAYERS, *rounds, pairing={"criteria": ["floats"]})
    worse = compare(event, [given("B", "Ana * Ed, Cy * Bo, Di * Fay")]).candidates[1]
    assert worse.summary.message == "“B” is worse than “Club Swiss” on repeated floats."
    assert "Ana floats down twice running." in [reason.message for reason in worse.reasons]


def test_a_finished_event_compares_its_last_round_as_played():
    found = compare(
        section(
            PLAYERS, "Di 0-1 Ana, Ed 0-1 Bo, Cy 1-0 Fay", total_rounds=1, initial_colour="white"
        )
    )
    assert verdicts(found)["played"] == ("worse", "colour-allocation")


def test_games_without_colours_are_not_listed_as_differing():
    games = [{"white": b, "black": a, "has_colours": False} for a, b in (("1", "3"), ("4", "2"))]
    found = compare(section(4), [Candidate(pairing={"games": games})])
    assert (found.verdict.code, found.boards) == ("all-identical", [])


def test_other_systems_and_settings_are_candidates():
    event = section([{"id": id, "club": "Torre" * (id in "AC")} for id in "ABCD"])
    relaxed = Candidate(settings={"pairing": {"separations": [{"strength": "off"}]}})
    found = compare(event, [Candidate(system="dutch"), relaxed, relaxed])
    assert [card.name for card in found.candidates] == [
        "weighted",
        "dutch",
        "variant",
        "variant (4)",
    ]
    assert [card.rules for card in found.candidates] == [[], *[["same-club"]] * 3]


def test_a_solver_that_declines_stops_no_other():
    solvers = [Candidate(solver=name) for name in ("cpsat", "milp", "blossom")]
    clubmates = [{"id": n, "club": "ABC"[n % 3]} for n in range(6)]
    found = compare(section(clubmates, pairing={"limits": [{"at_most": 1}]}), solvers)
    assert [card.verdict for card in found.candidates] == ["best", "identical", "refused"]
    assert found.candidates[2].reasons[0].code == "blossom-has-no-limits"


def test_blossom_runs_on_a_very_large_field_only_if_named(monkeypatch):
    monkeypatch.setattr("pairwright.solver.analysis.compare._MOST_FOR_BLOSSOM", 5)
    found = compare(section(PLAYERS))
    assert list(verdicts(found)) == ["cpsat", "milp"]
    assert [warning.code for warning in found.warnings] == ["blossom-left-out"]
    assert "blossom" in verdicts(compare(section(PLAYERS), [Candidate(solver="blossom")]))


def test_an_impossible_round_and_a_stranger_are_refused():
    with pytest.raises(NoLegalPairing):
        compare(section("Ana Bo", "Ana 1-0 Bo"))
    stranger = [given("other", "Ana * Zed")]
    assert refusal_of(lambda: compare(section(PLAYERS), stranger)).code == "unknown-player"

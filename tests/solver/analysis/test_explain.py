from functools import cmp_to_key
from itertools import combinations

import pytest

from pairwright.solver import NoLegalPairing, pair
from pairwright.solver.analysis.explain import explain
from pairwright.solver.rules.separations import EXEMPT_GAME
from pairwright.solver.systems.registry import procedure_of
from tests.solver.analysis.fields import SYSTEMS, awkward, before_next_round, legal_rounds, meets
from tests.stories import refusal_of, section

ROUNDS = "Ana 1-0 Di, Ed 0-1 Bo, Cy 1-0 Fay, Gus bye", "Bo 0-1 Ana, Gus 0-1 Cy, Di 1-0 Ed, Fay bye"
PLAYERS = "Ana Bo Cy Di Ed Fay Gus"


def messages(notices):
    return [notice.message for notice in notices]


@pytest.mark.parametrize("system", SYSTEMS)
def test_why_not_names_what_exhaustive_search_does(system):
    seen = set()
    for seed in range(14):
        event = awkward(seed, system, rounds=(1, 3), players=(6, 8))
        position, model = before_next_round(event)
        method = procedure_of(model)

        def order(first, second, method=method):
            return -bool(method.shortfall(second, first))

        if not (ranked := sorted(legal_rounds(position, model), key=cmp_to_key(order))):
            continue
        for a, b in list(combinations(position.present.tolist(), 2))[seed % 3 :: 3]:
            first, second = position.history.ids([a, b])
            answer = explain(event, player=first, against=second).why_not
            best = next((seating for seating in ranked if meets(seating, a, b)), None)
            loss = best and method.shortfall(best, ranked[0])
            seen.add(answer.verdict)
            if best is None:
                assert answer.verdict in ("breaks-rule", "impossible")
                assert answer.rules
            elif loss:
                assert (answer.verdict, answer.criterion) == ("worse", loss.criterion)
                assert answer.hurts
            else:
                assert answer.verdict in ("they-meet", "equal")
    assert seen >= {"they-meet", "breaks-rule", "worse"}


def test_an_account_gives_score_colours_floats_bracket_and_those_ruled_out():
    found = explain(section(PLAYERS, *ROUNDS, system="dutch"), player="Gus")
    (gus,) = found.players
    assert (found.round, found.as_played, gus.score) == (3, False, 1)
    assert (gus.colours, gus.preference, gus.strength) == ([None, "white"], "black", "strong")
    assert (gus.floats, gus.may_take_bye, gus.bracket) == (["down", None], False, 1)
    assert [(out.rule, out.players) for out in gus.ruled_out] == [("rematch", ["Cy"])]
    assert "Gus has already met Cy." in messages(gus.sentences)
    assert [bracket.residents for bracket in found.brackets] == [
        ["Ana", "Cy"],
        ["Bo", "Di", "Fay", "Gus"],
        ["Ed"],
    ]


def test_whoever_has_the_bye_is_told_why_only_where_it_is_true():
    def told(*rounds):
        found = explain(section("Ana Bo Cy", *rounds), round=2)
        return [a.id for a in found.players if "lowest-for-bye" in {s.code for s in a.sentences}]

    assert told("Ana 1-0 Bo, Cy bye") == ["Bo"]
    assert told("Ana 1-0 Bo, Cy bye", "Bo * Cy, Ana bye") == []


def test_a_finished_event_is_explained_as_its_last_round_was_played():
    found = explain(section(PLAYERS, *ROUNDS, total_rounds=2))
    assert (found.round, found.as_played, len(found.players)) == (2, True, 7)
    assert found.players[0].sentences[1].message == "Ana has Black against Bo at table 1."


def test_why_not_says_whom_a_pair_would_strand():
    event = section(
        "Ana Bo Cy Di", "Ana 1-0 Cy, Bo 1-0 Di", forbidden_pairs=[{"players": ["Cy", "Di"]}]
    )
    answer = explain(event, player="Ana", against="Bo").why_not
    assert (answer.verdict, answer.rules) == ("impossible", ["forbidden-pair"])
    assert "Cy and Di may not meet in round 2." in messages(answer.working)


def test_why_not_owns_up_to_a_round_that_was_played_worse():
    event = section("Ana Bo Cy Di", "Ana 1-0 Cy, Di 0-1 Bo", "Ana * Di, Cy * Bo")
    answer = explain(event, player="Ana", against="Bo").why_not
    assert (answer.verdict, answer.criterion) == ("better", "score-gap")


@pytest.mark.parametrize("system", SYSTEMS)
def test_why_not_speaks_of_the_two_who_ask_and_keeps_the_article_for_the_working(system):
    event = section(
        "Ana Bo Cy Di Ed Fay Gus Hal",
        "Ana 1-0 Ed, Fay 0-1 Bo, Cy 1-0 Gus, Hal 0-1 Di",
        system=system,
    )
    said = messages(explain(event, player="Ana", against="Fay").why_not.sentences)
    assert said[0].startswith("Ana has a score of ")
    assert messages(explain(event, player="Ana", against="Cy").why_not.sentences) == [
        "Ana and Cy are both due Black, and only one of them could have it. "
        "The round is fairer without this game."
    ]


@pytest.mark.parametrize("system", ["weighted", "dutch", "dutch-2017", "dubov", "burstein"])
def test_an_answer_by_order_names_the_opponent_whom_the_order_gives(system):
    players = [{"id": f"P{n}", "rating": 2000 - n} for n in range(1, 7)]
    event = section(players, system=system, total_rounds=1)
    (game,) = [game for game in pair(event).games if "P1" in (game.white, game.black)]
    said = explain(event, player="P1", against="P5").why_not.sentences
    assert {game.white, game.black} == set(said[-1].params["ids"])


def test_the_rules_own_game_is_no_mere_tie_with_an_illegal_round():
    event = section("Ana Bo Cy Di", "Ana 1-0 Cy, Di 0-1 Bo", "Cy * Ana, Bo * Di")
    answer = explain(event, player="Ana", against="Bo").why_not
    assert (answer.verdict, answer.sentences[0].code) == ("better", "round-departs")


@pytest.mark.parametrize(
    ("preset", "code"), [("standard", "yields-to-rank"), ("opengotha", "yields-by-names")]
)
def test_a_lost_colour_in_go_has_the_reason_that_the_preset_went_by(preset, code):
    players = [{"id": id, "rank": "1d"} for id in ("Ana", "Bo", "Cy", "Di")]
    go = {"game": "go", "system": "mcmahon", "go": {"preset": preset}}
    found = explain(section(players, "Ana 1-0 Cy, Bo 1-0 Di", **go))
    assert [s.code for a in found.players for s in a.sentences if "yields" in s.code] == [code] * 2


def test_why_not_names_look_ahead():
    rounds = "1 0-1 4, 5 =-= 2, 3 =-= 6", "2 0-1 1, 4 0-1 3, 6 1-0 5"
    event = section(6, *rounds, system="dutch", total_rounds=5, pairing={"look_ahead": True})
    assert explain(event, player="3", against="2").why_not.rules == ["look-ahead"]


def test_scenario_19_siblings_meet_only_as_exempt_leaders_and_the_answer_says_so():
    def event(*rounds, **separation):
        players = [
            {"id": str(n), "labels": {"family": "Polgar" * (n in (1, 5))}} for n in range(1, 9)
        ]
        return section(
            players, *rounds, pairing={"separations": [{"label": "family", **separation}]}
        )

    answer = explain(event(exempt_leaders=True), player="1", against="5").why_not
    assert (answer.verdict, answer.rules) == ("breaks-rule", ["same-family"])
    assert "1 and 5 have the same family, Polgar." in messages(answer.sentences)
    first = "1 1-0 6, 2 0-1 5, 3 =-= 7, 8 =-= 4"
    assert explain(event(first), player="1", against="5").why_not.rules == ["same-family"]
    exempt = explain(event(first, exempt_leaders=True), player="1", against="5")
    assert exempt.why_not.verdict == "they-meet"
    assert [warning.code for warning in exempt.warnings] == ["exempt-from-separation"]
    assert exempt.warnings == pair(event(first, exempt_leaders=True)).warnings


@pytest.mark.parametrize(
    ("system", "options", "code"),
    [
        ("dutch", {"player": "Zed"}, "unknown-player"),
        ("dutch", {"player": "Ana", "against": "Ana"}, "same-entrant-twice"),
        ("dutch", {"against": "Ana"}, "pair-not-named"),
        ("dutch", {"round": 3}, "no-such-round"),
        ("knockout", {}, "fixed-schedule"),
    ],
)
def test_bad_questions_are_refused(system, options, code):
    assert refusal_of(lambda: explain(section(PLAYERS, system=system), **options)).code == code


def test_an_impossible_round_is_explained_by_its_cause():
    with pytest.raises(NoLegalPairing, match="Ana has no possible opponent"):
        explain(section("Ana Bo", "Ana 1-0 Bo"))


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_posted_game_that_an_exemption_allowed_is_explained_to_its_two_players(system):
    players = [{"id": id, "club": "Torre" * (id in "AB")} for id in "ABCD"]
    apart = {"separations": [{"label": "club", "strength": "never", "exempt_leaders": True}]}
    event = section(players, "A 1-0 C, D 0-1 B", "B * A, C * D", system=system, pairing=apart)
    told = [
        a.id for a in explain(event).players if EXEMPT_GAME.code in {s.code for s in a.sentences}
    ]
    assert told == ["A", "B"]

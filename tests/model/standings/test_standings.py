"""Standings of players, on events small enough to work by hand."""

from fractions import Fraction

import pytest

from benchmarks.standings import differences_from_gacrux, random_event
from pairwright.exports import write
from pairwright.model import Refusal
from pairwright.model.standings import (
    Standings,
    club_table,
    standings,
    tiebreak_codes,
    tiebreak_presets,
)
from pairwright.solver import pair
from tests.stories import section


def places(table):
    return [(row.place, row.id) for row in table.rows]


def values(tournament, code, **options):
    rows = standings(tournament, tiebreaks=[code], **options).rows
    return {row.id: row.tiebreaks[code] for row in rows}


def refusal(*arguments, **options):
    with pytest.raises(Refusal) as caught:
        standings(*arguments, **options)
    return caught.value.notice


def two_on_three_and_a_half():
    """X and Y beat three opponents, draw one and lose to one. Byes make up the others' scores."""
    scores = {"X": [4, 3, 2.5, 2, 0.5], "Y": [3.5, 3, 2.5, 2, 1.5]}
    results = [("0-1", 1), ("1/2-1/2", 0.5), ("1-0", 0), ("1-0", 0), ("1-0", 0)]
    rounds = [{"games": [], "byes": []} for _ in range(5)]
    for own, opponents in scores.items():
        for n, (score, (result, earned)) in enumerate(zip(opponents, results, strict=True)):
            rounds[n]["games"].append({"white": own, "black": f"{own}{n}", "result": result})
            bye = {"player": f"{own}{n}", "kind": "full"}
            others = [each for each in rounds if each is not rounds[n]]
            for each, points in zip(others, [score - earned, 0, 0, 0], strict=True):
                each["byes"].append(bye | {"points": points})
    players = [*scores, *(f"{own}{n}" for own in scores for n in range(5))]
    return section(players).replace(rounds=rounds)


def test_scenario_15_the_order_of_the_list_decides_and_is_shown():
    def tied(tiebreaks):
        rows = standings(two_on_three_and_a_half(), tiebreaks=tiebreaks, working=True).rows
        return [row for row in rows if row.id in ("X", "Y")]

    first, second = tied("BH,BH/C1")
    assert (first.id, first.tiebreaks) == ("Y", {"BH": 12.5, "BH/C1": 11})
    assert (second.id, second.tiebreaks) == ("X", {"BH": 12, "BH/C1": 11.5})
    assert first.decided_by == "BH"

    first, _ = tied("BH/C1,BH")
    assert (first.id, first.decided_by) == ("X", "BH/C1")
    assert [(term.value, term.cut) for term in first.working["BH/C1"]] == [
        (4, False), (3, False), (2.5, False), (2, False), (0.5, True),
    ]  # fmt: skip


def test_scenario_14_a_pending_game_is_provisional_and_no_absence():
    event = section("A B C D", "A 1-0 C, B 1-0 D", "A * B, C 1-0 D", total_rounds=2)
    table = standings(event, tiebreaks="BH,REP,STD", working=True)
    assert table.provisional
    assert [warning.code for warning in table.warnings] == ["results-missing"]
    rows = {row.id: row for row in table.rows}
    assert rows["A"].tiebreaks == {"BH": 2, "REP": 2, "STD": 1}
    # Were A absent, C would see 1½: an absence in the last round counts as a draw.
    assert rows["C"].tiebreaks["BH"] == 1
    assert [term.basis for term in rows["A"].working["BH"]] == ["opponent", "opponent"]
    assert not standings(event, round=1).provisional


def test_scenario_21_a_mcmahon_event_can_be_ranked_by_wins():
    players = [{"id": id, "rank": id} for id in ("1d", "1k", "9k", "10k")]
    event = section(players, "1d 1-0 1k, 10k 1-0 9k", game="go", system="mcmahon")
    assert [row.id for row in standings(event).rows] == ["1d", "1k", "10k", "9k"]
    by_wins = standings(event, tiebreaks="NBW,MMS")
    assert by_wins.score == "NBW"
    assert [(r.id, r.score) for r in by_wins.rows] == [("1d", 1), ("10k", 1), ("1k", 0), ("9k", 0)]


@pytest.mark.parametrize("system", ["dutch", "weighted"])
def test_scenario_21_a_chess_list_never_changes_a_pairing(system):
    event = section(6, "1 1-0 4, 5 0-1 2, 3 1-0 6", system=system, total_rounds=4)
    changed = event.replace(standings={"tiebreaks": ["TPN/R"]})
    assert places(standings(changed)) != places(standings(event))
    assert pair(changed) == pair(event)


def test_the_working_names_dummies_and_adjusted_scores():
    event = section("A B C D", "A 1-0 B, C 1-0 D", "A 0-1 C, D bye", "C 1-0 D, A half")
    row = next(r for r in standings(event, tiebreaks="BH/C1", working=True).rows if r.id == "A")
    # B left after round 1, so two draws are added. A's own bye is cut although it is not lowest.
    assert [(t.opponent, t.value, t.basis, t.cut) for t in row.working["BH/C1"]] == [
        ("B", 1, "adjusted", False),
        ("C", 3, "opponent", False),
        (None, 1.5, "dummy", True),
    ]
    assert [result.outcome for result in row.results] == ["win", "loss", "half-bye"]


def test_places_are_shared_or_drawn_from_the_stored_seed():
    event = section(8, "1 1-0 2, 3 1-0 4, 5 1-0 6, 7 1-0 8")
    assert [row.place for row in standings(event).rows] == [1, 1, 1, 1, 5, 5, 5, 5]
    drawn = [standings(event.replace(lot_seed=seed), ties="lots") for seed in (1, 1, 2, 3, 4)]
    assert drawn[0] == drawn[1]
    assert len({tuple(places(table)) for table in drawn}) > 2
    assert [row.place for row in drawn[0].rows] == list(range(1, 9))
    assert [row.decided_by for row in drawn[0].rows] == ["lots", "lots", "lots", None] * 2


def test_two_games_against_one_opponent_count_as_their_mean():
    # A has ½ + 1, B has ½ + 0, C has 0 + 1. By plain sums B would be level with C.
    rounds = ["A 1-0 B", "B 1-0 A", "A 1-0 C", "C 1-0 B"]
    level = [{"player": id, "points": 1} for id in "BC"]
    table = standings(section("A B C", *rounds, adjustments=level), tiebreaks="DE,WIN,DE")
    assert places(table) == [(1, "A"), (2, "C"), (3, "B")]
    assert table.tiebreaks == ["DE", "WIN", "DE#2"]


def test_a_round_robin_counts_a_forfeit_as_a_game_except_for_its_loser_and_for_ratings():
    players = [{"id": id, "rating": r} for id, r in zip("ABC", (2000, 1800, 1600), strict=True)]
    rounds = ["A -+ B, C zero", "B 1-0 C, A zero", "C +- A, B zero"]
    event = section(players, *rounds, system="round-robin")
    assert values(event, "SB") == {"A": 0, "B": 1, "C": 0}
    assert values(event, "BPG") == {"A": 0, "B": 1, "C": 1}
    assert values(event, "ARO") == {"A": None, "B": 1600, "C": 1800}
    assert values(event, "ARO", edition=2024) == {"A": 1700, "B": 1800, "C": 1900}
    # The rests are no part of the maximum, so C's one point is half of it.
    assert values(event, "KS") == {"A": 0, "B": 1, "C": 0}


def test_rating_tiebreaks_are_dropped_unless_the_unrated_have_a_rule():
    event = section([{"id": "A", "rating": 2000}, "B"], "A =-= B")
    table = standings(event, tiebreaks="ARO")
    assert [row.tiebreaks["ARO"] for row in table.rows] == [None, None]
    assert table.warnings[0].params["ids"] == ["B"]
    assert values(event, "ARO/U1400") == {"A": 1400, "B": 2000}
    assert values(event.replace(standings={"unrated_as": 1000}), "ARO") == {"A": 1000, "B": 2000}


def test_gacrux_agrees_on_a_double_round_robin(tmp_path):
    cycle = [
        "2 1-0 5, 3 =-= 4, 1 zero", "5 +- 3, 1 1-0 2, 4 zero", "3 0-1 1, 4 1-0 5, 2 zero",
        "1 0-1 4, 2 =-= 3, 5 zero", "4 0-1 2, 5 =-= 1, 3 zero",
    ]  # fmt: skip
    back = [
        "5 1-0 2, 4 0-1 3, 1 zero", "3 =-= 5, 2 1-0 1, 4 zero", "1 =-= 3, 5 0-1 4, 2 zero",
        "4 0-1 1, 3 1-0 2, 5 zero", "2 =-= 4, 1 0-1 5, 3 zero",
    ]  # fmt: skip
    players = [{"id": n, "rating": 2300 - 70 * n} for n in range(1, 6)]
    event = section(players, *cycle, *back, system="round-robin", schedule={"cycles": 2})
    path = tmp_path / "double.trf"
    path.write_bytes(write(event, "trf26").data)
    codes = ["DE", "WIN", "SB", "SB/C1", "KS", "KS/L+1", "REP", "ARO", "TPR", "PS"]
    assert differences_from_gacrux(path, codes) == []


@pytest.mark.parametrize(
    ("tiebreaks", "settings", "code", "said"),
    [
        ("BHH", {}, "unknown-tiebreak", "BH"),
        ("fide-swis", {}, "unknown-tiebreak", "fide-swiss"),
        ("WIN/C1", {}, "unknown-tiebreak-modifier", "/C1"),
        ("KS/L1", {}, "unknown-tiebreak-modifier", "/L+1"),
        ("EMGSB", {}, "tiebreak-needs-teams", "EMGSB"),
        ("BH:GP", {}, "tiebreak-needs-teams", "BH:GP"),
        ("BH/C1", {"system": "round-robin"}, "tiebreak-not-in-round-robin", "BH/C1"),
    ],
)
def test_a_bad_code_is_refused_when_asked_for_and_passed_over_when_stored(
    tiebreaks, settings, code, said
):
    event = section(2, "1 1-0 2", **settings)
    notice = refusal(event, tiebreaks=tiebreaks)
    assert notice.code == code
    assert said in notice.message
    table = standings(event.replace(standings={"tiebreaks": ["PTS", tiebreaks, "SB"]}))
    assert table.tiebreaks == ["SB"]
    assert [warning.params["tiebreak"] for warning in table.warnings] == [tiebreaks]


@pytest.mark.parametrize(
    "options", [{"round": 2}, {"round": -1}, {"edition": 2023}, {"ties": "dice"}]
)
def test_bad_options_are_refused(options):
    notice = refusal(section(2, "1 1-0 2", total_rounds=5), **options)
    assert notice.code == ("no-such-round" if "round" in options else "unknown-choice")


def test_codes_are_read_however_they_are_spelt_and_keep_their_spelling():
    table = standings(random_event(20, 5), tiebreaks="pts, bh-c1; BH/C1")
    assert table.tiebreaks == ["pts", "bh-c1", "BH/C1"]
    assert all(row.tiebreaks["bh-c1"] == row.tiebreaks["BH/C1"] for row in table.rows)


@pytest.mark.parametrize(
    "event",
    [
        section(0),
        section(1),
        section(3),
        section(3, "1 * 2, 3 bye"),
        section(3, "1 -- 2", game="go", system="mcmahon"),
        section(3, game="other", system="knockout"),
    ],
)
def test_every_tiebreak_copes_with_an_event_that_has_hardly_begun(event):
    for code in tiebreak_codes(event):
        table = standings(event, tiebreaks=[code], working=True, ties="lots", by="club")
        assert [row.place for row in table.rows] == list(range(1, len(event.players) + 1))


def test_every_preset_is_made_of_known_codes():
    used = {code for codes in tiebreak_presets().values() for code in codes}
    assert {code.partition("/")[0].partition(":")[0] for code in used} <= set(tiebreak_codes())


def test_json_holds_plain_numbers_and_reads_back_exactly():
    table = standings(random_event(12, 3), tiebreaks="AOB,SB", working=True)
    assert any(row.tiebreaks["AOB"].denominator % 3 == 0 for row in table.rows)
    assert isinstance(table.model_dump(mode="json")["rows"][0]["tiebreaks"]["SB"], int | float)
    assert Standings.model_validate_json(table.model_dump_json()) == table


def test_a_knockout_is_ranked_by_how_far_each_came():
    rounds = ["1 bye, 4 1-0 5, 2 bye, 3 bye", "1 0-1 4, 2 1-0 3", "4 0-1 2"]
    event = section(5, *rounds, system="knockout")
    assert places(standings(event)) == [(1, "2"), (2, "4"), (3, "1"), (3, "3"), (5, "5")]


def clubs():
    entries = zip("ABCDEF", ["Torre", "Alfil", "torre", "Alfil", "Alfil", ""], strict=True)
    players = [{"id": id, "club": club} for id, club in entries]
    rounds = ["A 1-0 D, B 1-0 E, C 1-0 F", "A 1-0 B, C =-= D, E =-= F"]
    return section(players, *rounds, standings={"tiebreaks": ["TPN"]})


def test_a_table_by_label_counts_places_among_its_own():
    alfil, torre = standings(clubs(), by="club").categories
    assert [(r.place, r.overall_place, r.id, r.decided_by) for r in alfil.rows] == [
        (1, 3, "B", None),
        (2, 4, "D", "TPN"),
        (3, 5, "E", None),
    ]
    assert (torre.value, places(torre)) == ("Torre", [(1, "A"), (2, "C")])
    assert standings(clubs(), by="age").warnings[0].params["labels"] == ["club"]


def test_the_club_table_adds_up_each_clubs_best():
    rows = club_table(clubs(), best=2).rows
    assert [(r.place, r.name, r.score, [m.id for m in r.members]) for r in rows] == [
        (1, "Torre", Fraction(7, 2), ["A", "C"]),
        (2, "Alfil", Fraction(3, 2), ["B", "D"]),
    ]


def level_go_players(*rounds):
    """Adjustments take every win back, so that all four stay tied."""
    event = section("A B C D", *rounds, game="go")
    back = [{"player": row.id, "points": -row.score} for row in standings(event).rows]
    return event.replace(adjustments=back)


def test_direct_confrontation_follows_chains_and_leaves_circles_to_what_follows():
    chain = level_go_players("D 1-0 C", "C 1-0 B")
    assert [row.id for row in standings(chain, tiebreaks="DC,TPN").rows] == list("ADCB")
    circle = level_go_players("C 1-0 B", "D 1-0 C", "B 1-0 D", "D 1-0 A")
    assert [row.id for row in standings(circle, tiebreaks="DC,TPN").rows] == list("BCDA")
    assert set(values(circle, "SDC").values()) == {0}


def test_sos_without_the_lowest_is_the_larger_term_after_two_rounds():
    players = [{"id": id, "rank": "1d"} for id in "ABCD"]
    event = section(players, "A 1-0 B, C 1-0 D", "A 1-0 C, B 0-1 D", game="go", system="mcmahon")
    assert values(event, "SOSM-1")["A"] == values(event, "SOS-1")["A"] == 31


def test_an_opponents_unplayed_rounds_can_count_as_half():
    event = section("A B C", "A 1-0 B, C bye", "A 1-0 C", game="go")
    assert values(event, "SOSW")["A"] == 0 + 1
    assert values(event.replace(go={"unplayed_as_half": True}), "SOSW")["A"] == 0.5 + 0.5


def test_a_plus_that_a_query_string_turned_into_a_blank_is_still_a_plus():
    assert standings(section(2, "1 1-0 2"), tiebreaks="KS/L 1,SB").tiebreaks == ["KS/L+1", "SB"]


def test_a_knockout_s_standings_say_when_a_correction_was_overtaken():
    cup = section(4, "1 0-1 4, 2 1-0 3", "1 1-0 2", system="knockout")
    assert [warning.code for warning in standings(cup).warnings] == ["result-overtaken"]

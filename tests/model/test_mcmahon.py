from fractions import Fraction

import pytest

from pairwright.model import mcmahon
from pairwright.model.document.go_rules import Clock
from pairwright.model.errors import InvalidField
from pairwright.model.history import history_of
from tests.go_events import LARGE, SMALL, event, go_section, table
from tests.stories import section

FIELD = "A:3p B:4d C:1d D:1k E:6k F:25k"


def starts(tournament):
    return mcmahon.start(history_of(tournament)).scores.tolist()


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ({}, [36, 33, 30, 29, 24, 5]),
        ({"bar": "1d", "floor": "20k"}, [30, 30, 30, 29, 24, 10]),
        ({"bar": "2d", "zero": "1d"}, [1, 1, 0, -1, -6, -25]),
        ({"rank_bands": ["1d", "9k"]}, [2, 2, 2, 1, 1, 0]),
        ({"seed_bands": [1, 4]}, [2, 1, 1, 1, 0, 0]),
    ],
)
def test_starting_scores(settings, expected):
    assert starts(go_section(FIELD, go={"mcmahon": settings})) == expected


def test_corrections_make_a_super_group_and_a_rating_stands_in_for_a_rank():
    players = [
        {"id": "A", "rank": "6d", "mcmahon_correction": 1},
        {"id": "B", "rank": "5d"},
        {"id": "C", "rating": 1560},
        {"id": "D"},
    ]
    assert starts(go_section(players, go={"mcmahon": {"bar": "4d"}})) == [34, 33, 25, 25]


def test_seed_numbers_alone_are_cut_into_bands():
    players = [{"id": str(seed), "seed": seed} for seed in range(1, 21)]
    expected = [2] * 8 + [1] * 8 + [0] * 4
    assert starts(section(players, system="mcmahon", total_rounds=3)) == expected
    assert starts(section(20, system="mcmahon", total_rounds=3)) == [0] * 20


@pytest.mark.parametrize(
    "settings", [{"bar": "9k", "floor": "1d"}, {"rank_bands": ["1d"], "seed_bands": [8]}]
)
def test_contradictory_settings_are_refused(settings):
    with pytest.raises(InvalidField) as refusal:
        go_section(FIELD, go={"mcmahon": settings})
    assert refusal.value.field == "go.mcmahon"


@pytest.mark.parametrize(
    ("settings", "gained"),
    [
        ({}, [0, 0, 100, 100]),
        ({"round_down": False}, [0, 50, 100, 150]),
        ({"absence": 0}, [0, 0, 0, 0]),
    ],
)
@pytest.mark.parametrize("absence", [{"first_round": 4}, {"away": [{"first_round": 1}]}])
def test_absences_add_up_and_round_down(settings, gained, absence):
    players = [{"id": "Away", "rank": "30k", **absence}, {"id": "A"}, {"id": "B"}]
    history = history_of(go_section(players, *["A =-= B"] * 3, go={"mcmahon": settings}))
    assert mcmahon.mcmahon_totals(history)[:, 0].tolist() == gained
    # Halves from jigo stay, and an absence is no win.
    assert mcmahon.win_totals(history)[-1].tolist() == [0, 150, 150]


@pytest.mark.parametrize("name", SMALL + LARGE)
def test_scores_equal_opengothas(reference, name):
    tournament = event(reference, name)
    history = mcmahon.with_planned_rounds(history_of(tournament), tournament.total_rounds)
    ours = {
        "SMMS": mcmahon.starting_scores(history),
        "MMS": mcmahon.mcmahon_totals(history)[-1],
        "NBW": mcmahon.win_totals(history)[-1],
    }
    for row in table(reference, name, "standings"):
        for code, values in ours.items():
            assert values[history.index[row["key"]]] == Fraction(row[code]) * 100


@pytest.mark.parametrize(("rounds", "bar"), [(3, "2d"), (5, "1k"), (8, "5k")])
def test_the_suggested_bar_gives_the_smallest_even_top_group_that_fits(rounds, bar):
    ranks = ["5d", "3d", "3d", "2d", "1d", "1d", "1d", "1k", "2k", "5k", "9k", "9k"]
    players = [{"id": str(n), "rank": rank} for n, rank in enumerate(ranks)]
    assert mcmahon.suggested_bar(go_section(players, total_rounds=rounds)) == bar


def test_no_bar_is_suggested_without_ranks():
    assert mcmahon.suggested_bar(section(8)) is None


@pytest.mark.parametrize(
    ("clock", "adjusted", "egf_class"),
    [
        ({"main_minutes": 60, "overtime": "byo-yomi", "seconds": 20}, 75, "A"),
        ({"main_minutes": 50, "overtime": "canadian", "seconds": 300, "moves": 10}, 80, "B"),
        ({"main_minutes": 45, "overtime": "fischer", "seconds": 15}, 75, "A"),
        ({"main_minutes": 30}, 30, "C"),
        ({"main_minutes": 20, "overtime": "byo-yomi", "seconds": 30}, 42, None),
    ],
)
def test_adjusted_time_and_class(clock, adjusted, egf_class):
    clock = Clock(**clock)
    assert (clock.adjusted_minutes, clock.egf_class(online=False)) == (adjusted, egf_class)


@pytest.mark.parametrize(
    ("players", "late"),
    [
        ([{"id": "A", "rank": "1d"}, {"id": "B", "rank": "9k"}, {"id": "C"}], {"rank": "28k"}),
        ([{"id": "A", "rank": "1d"}, {"id": "B", "rank": "9k"}], {"rank": "6d"}),
        ([{"id": str(n), "seed": 2 * n} for n in range(1, 17)], {"seed": 1}),
    ],
)
def test_a_late_entry_moves_neither_the_bar_nor_a_starting_score(players, late):
    def begun(entries):
        history = history_of(go_section(entries, total_rounds=3))
        start = mcmahon.start(history)
        return start.bar, [start.scores[history.index[player["id"]]] for player in players]

    assert begun([*players, {"id": "late", "first_round": 2} | late]) == begun(players)

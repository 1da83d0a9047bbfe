import json
from fractions import Fraction

import pytest

from pairwright.exports.tables import crosstable, standings_table
from pairwright.model import parse_tournament
from pairwright.model.results import read_result
from pairwright.model.standings import standings
from tests.stories import section


def scored(players, *rounds, **settings):
    """As `section`, with results as they are typed: `Ana 2-1 Bo`, or `Ana 6-4/6-3 Bo`."""
    event = section(players, **{"game": "other"} | settings)
    played = []
    for text in rounds:
        entries = [entry.split() for entry in text.split(",")]
        games = [
            {"white": a, "black": b, **read_result(event, result)}
            for a, result, b in (entry for entry in entries if len(entry) == 3)
        ]
        byes = [{"player": entry[0], "kind": "pairing"} for entry in entries if len(entry) == 2]
        played.append({"games": games, "byes": byes})
    return event.replace(rounds=played)


def order(event, **options):
    return " ".join(row.id + "=" * row.shared for row in standings(event, **options).rows)


def values(event, code):
    return {row.id: row.tiebreaks[code] for row in standings(event, tiebreaks=[code]).rows}


@pytest.mark.parametrize(
    ("name", "settings"),
    [
        ("mtg-15p-4r", {"preset": "magic"}),
        ("mtg-59p-6r", {"preset": "magic"}),
        ("football-laliga-2018-19", {"preset": "football-head-to-head"}),
        (
            "football-laliga-2018-19",
            {"preset": "football-head-to-head", "system": "round-robin", "total_rounds": 38},
        ),
    ],
)
def test_real_events_give_their_published_tables(reference, name, settings):
    source = json.loads((reference / "other-games" / f"{name}.json").read_text(encoding="utf-8"))
    published = source["standings"]
    rounds = [
        {
            "games": [
                {
                    "white": m["a"],
                    "black": m["b"],
                    "score": m["score"],
                    "drawn_games": m["drawn_games"],
                }
                for m in matches
                if m["b"]
            ],
            "byes": [{"player": m["a"], "kind": "pairing"} for m in matches if not m["b"]],
        }
        for matches in source["rounds"]
    ]
    players = [{"id": id} for id in sorted(row["id"] for row in published)]
    rows = standings(parse_tournament({"players": players, "rounds": rounds, **settings})).rows
    assert [(r.place, r.id, r.score) for r in rows] == [
        (r["place"], r["id"], r["points"]) for r in published
    ]
    for ours, theirs in zip(rows, published, strict=True):
        for code in theirs.keys() - {"id", "place", "points"}:
            assert float(ours.tiebreaks[code]) == pytest.approx(theirs[code], abs=1e-7)


def test_a_typed_draw_is_a_draw():
    event = scored("A B C D", "A 1-1 B, C 0-0 D", scoring={"win": 3, "draw": 1})
    assert [row.score for row in standings(event).rows] == [1, 1, 1, 1]


def test_with_colours_a_ruling_keeps_its_points_and_is_pointed_out():
    settings = {"game": "other", "sides": "colours", "scoring": {"win": 3, "draw": 1}}
    event = section("A B C D", "A 1-1 B, C 0-0 D", **settings)
    table = standings(event)
    assert [row.score for row in table.rows] == [3, 3, 0, 0]
    assert [warning.code for warning in table.warnings] == ["ruling-looks-like-score"] * 2


def test_wins_with_black_rank_nobody_unless_the_event_has_colours():
    event = section("A B C D", "A 1-0 B, C 0-1 D", game="other")
    assert order(event) == "A= D= B= C="
    assert order(event.replace(sides="colours")) == "D A B= C="


# A, B and C beat each other in a circle and all beat D, so each has 6 points, 3 of them among
# the three. Among the three, A has 3-1, B 2-4 and C 2-2. Overall, A has 4-1, B 11-4 and C 7-2.
CIRCLE = ("A 3-0 B, C 5-0 D", "B 2-1 C, A 1-0 D", "C 1-0 A, B 9-0 D")


def test_a_mini_league_of_three_counts_only_their_own_matches():
    event = scored("A B C D", *CIRCLE, preset="football-head-to-head", system="round-robin")
    assert values(event, "H2H-PTS") == {"A": 3, "B": 3, "C": 3, "D": 0}
    assert values(event, "H2H-GD") == {"A": 2, "B": -2, "C": 0, "D": 0}
    assert values(event, "H2H-GF") == {"A": 3, "B": 2, "C": 2, "D": 0}
    assert order(event) == "A C B D"
    assert order(event.replace(preset="football")) == "B C A D"


def test_the_mini_league_stays_that_of_all_three_after_one_is_placed():
    # B and C both scored 2 among the three, though B scored more in their own match.
    event = scored("A B C D", *CIRCLE, preset="football")
    assert order(event, tiebreaks="H2H-GF") == "A B= C= D"
    assert order(event, tiebreaks="H2H-GF,H2H-GD") == "A C B D"
    assert order(event, tiebreaks="H2H-GF,H2H-PAIR") == "A B C D"


def test_a_league_s_mini_league_waits_for_the_return_matches():
    settings = {"system": "round-robin", "schedule": {"cycles": 2}}
    event = scored("A B C D", *CIRCLE, preset="football-head-to-head", **settings)
    assert order(event) == "B C A D"
    assert order(event.replace(standings={"head_to_head": "as-played"})) == "A C B D"


def test_padel_parts_three_by_sets_then_games_and_the_last_two_by_their_match():
    # Each of the three won 2-0 and lost 0-2. In games A has +12 -4, B -12 +8 and C -8 +4.
    rounds = ("A 6-0/6-0 B", "B 6-2/6-2 C", "C 6-4/6-4 A")
    event = scored("C B A", *rounds, preset="padel")
    assert values(event, "H2H-SGD") == {"A": 8, "B": -4, "C": -4}
    assert order(event) == "A B C"


def test_forfeits_and_byes_count_as_the_scores_that_the_game_gives_them():
    event = scored("A B C", "A +- B, C bye", "A 380-400 C, B bye", preset="scrabble")
    assert values(event, "GD") == {"A": 30, "B": 0, "C": 70}
    british = event.replace(scoring={"bye_score": [75, 0]})
    assert values(british, "GD") == {"A": 30, "B": 25, "C": 95}


def test_magic_s_own_examples_of_game_win_percentage():
    won = scored("A B", "A 2-0 B", "A 2-1 B", "A 1-2 B", "A 2-0 B", preset="magic")
    assert values(won, "GW") == {"A": Fraction(21, 30), "B": Fraction(1, 3)}
    assert values(scored("A B", "A 2-0-1 B", preset="magic"), "GW")["A"] == Fraction(7, 9)


def test_pokemon_leaves_out_byes_and_caps_those_who_dropped():
    players = [{"id": "A", "away": [{"first_round": 3}]}, "B", "C"]
    rounds = ("A 2-0 B, C bye", "A 2-0 C, B bye", "B 2-1 C")
    event = scored(players, *rounds, preset="pokemon")
    assert values(event, "MW") == {"A": 0.75, "B": 0.5, "C": 0.25}
    assert values(event, "OMW") == {"A": 0.375, "B": 0.5, "C": 0.625}
    assert values(event, "OOMW") == {"A": 0.5625, "B": 0.5, "C": 0.4375}


def test_win_rates_stay_exact_where_denominators_outgrow_64_bits():
    primes = (101, 103, 107, 109, 113, 127, 131, 137, 139, 149, 151)
    rounds = [f"A 1-{prime - 1} P{prime}" for prime in primes]
    event = scored(["A", *(f"P{prime}" for prime in primes)], *rounds, preset="magic")
    assert values(event, "OGW")["A"] == sum(Fraction(p - 1, p) for p in primes) / len(primes)
    assert standings(event, working=True).model_dump_json()


def test_a_match_of_teams_scores_the_sum_of_its_boards():
    teams = [{"id": "X", "players": ["a", "b"]}, {"id": "Y", "players": ["c", "d"]}]
    boards = [
        {"white": "a", "black": "c", "score": [2, 0]},
        {"white": "d", "black": "b", "score": [2, 1]},
    ]
    rounds = [{"games": [{"white": "X", "black": "Y", "boards": boards}]}]
    event = section("a b c d", preset="magic", teams=teams).replace(rounds=rounds)
    assert values(event, "GF") == {"X": 3, "Y": 2}


@pytest.mark.parametrize(
    ("preset", "cell"), [("magic", "2: 2–0–1"), ("football", "2h 2–0–1"), ("scrabble", "2: 2–0–1")]
)
def test_tables_show_scores_and_no_colours(preset, cell):
    event = scored("A B", "A 2-0-1 B", preset=preset)
    ranked = standings(event, results=True)
    table = crosstable(event, ranked).for_people()
    assert cell in next(table.texts())
    words = " ".join([*table.notes, *standings_table(ranked).notes])
    assert "White" not in words
    assert "Black" not in words

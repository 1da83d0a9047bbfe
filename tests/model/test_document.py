import json
import pickle
from fractions import Fraction
from pathlib import Path

import pytest

from pairwright.model import Refusal, parse_tournament
from pairwright.model.history import history_of
from pairwright.model.points import parse_points, show_points
from pairwright.model.seeding import seeded
from pairwright.model.validation import schema_text
from tests.stories import refusal_of, section


def scores(tournament):
    history = history_of(tournament)
    return {
        e.id: Fraction(int(u), 100)
        for e, u in zip(history.entrants, history.totals[-1], strict=True)
    }


def test_scenario_13_a_player_in_two_games_is_refused_by_round_and_name():
    players = [{"id": "a", "name": "Ana"}, "b", "c", "d"]
    refusal = refusal_of(lambda: section(players, "a 1-0 b, c 1-0 d", "a 1-0 c, d 1-0 a"))
    assert refusal.notice.message.startswith("Round 2 lists Ana twice")
    assert refusal.field == "rounds[1].games[1].black"


@pytest.mark.parametrize(
    ("fields", "code", "field"),
    [
        ({"players": [{"id": "a"}, {"id": "a"}]}, "duplicate-id", "players[1].id"),
        ({"players": [{"id": "a", "elo": 1}]}, "invalid-field", "players[0].elo"),
        ({"players": [{"id": "a", "rank": "0k"}]}, "invalid-field", "players[0].rank"),
        ({"players": [{"id": "a", "rating": "nan"}]}, "invalid-field", "players[0].rating"),
        (
            {"players": [{"id": "a", "seed": 1}, {"id": "b", "seed": 1}]},
            "duplicate-seed",
            "players[1].seed",
        ),
        ({"players": [], "scoring": {"draw": "1/3"}}, "invalid-field", "scoring.draw"),
        ({"players": [], "scoring": {"win": 0}}, "invalid-field", "scoring"),
        ({"players": [], "format": 2}, "invalid-field", "format"),
        ({"players": [{"id": "a"}] * 10_000}, "limit-exceeded", "players"),
        ({"players": [], "rounds": [{}] * 100}, "limit-exceeded", "rounds"),
        (
            {"players": [], "booked_byes": [{"player": "x", "kind": "half", "round": 1}]},
            "unknown-player",
            "booked_byes[0].player",
        ),
    ],
)
def test_a_refusal_names_the_field(fields, code, field):
    refusal = refusal_of(lambda: parse_tournament(fields))
    assert (refusal.code, refusal.field) == (code, field)


def test_a_refusal_survives_the_way_back_from_a_worker():
    refusal = refusal_of(lambda: section("a a"))
    copy = pickle.loads(pickle.dumps(refusal))
    assert isinstance(copy, Refusal)
    assert (copy.notice, copy.field, str(copy)) == (refusal.notice, refusal.field, str(refusal))


def test_points_follow_the_event():
    rounds = ("a 1-0 b, c =-= d, e bye", "a +- c, b half, d full, e zero")
    event = section("a b c d e", *rounds, scoring={"win": 3, "draw": 1, "pairing_bye": 2})
    assert scores(event) == {"a": 6, "b": 1, "c": 1, "d": 4, "e": 2}


def test_tenths_add_up_exactly():
    event = section("a b", *["a =-= b"] * 3, scoring={"draw": 0.1})
    assert scores(event)["a"] == Fraction(3, 10)


def test_scenario_9_a_late_entry_has_the_points_that_the_event_gives():
    players = ["a", "b", {"id": "late", "first_round": 3}]
    event = section(players, "a 1-0 b", "b 1-0 a", scoring={"late_entry": 0.5})
    assert scores(event)["late"] == 1


def test_scenario_5_byes_in_a_round_without_games_are_bookings():
    event = section(4, "1 1-0 3, 4 0-1 2", "3 half", "4 full")
    assert event.rounds_paired == 1
    assert [(bye.player, bye.kind) for bye in event.bookings(3)] == [("4", "full")]
    assert scores(event) == {"1": 1, "2": 1, "3": 0, "4": 0}


@pytest.mark.parametrize(
    ("text", "shown"), [("1½", "1½"), ("0,5", "½"), ("-1/2", "-½"), (2.0, "2"), (0.25, "0.25")]
)
def test_points_read_as_people_write_them(text, shown):
    assert show_points(parse_points(text)) == shown


def order(tournament):
    return "".join(entrant.id for entrant in seeded(tournament))


def test_explicit_seeds_take_their_places_and_the_others_fill_in():
    assert (
        order(section(["a", "b", {"id": "c", "seed": 2}, {"id": "d", "seed": 9}, "e"])) == "acbed"
    )


def test_fide_order_is_rating_then_title_then_name():
    players = [
        {"id": "a"},
        {"id": "b", "name": "Zeta", "rating": 2300},
        {"id": "c", "name": "Ávila", "rating": 2300},
        {"id": "d", "name": "Zorn", "rating": 2300, "title": "WGM"},
        {"id": "e", "rating": 2301},
    ]
    assert order(section(players, system="dutch")) == "edcba"
    assert order(section(players)) == "abcde"


def test_a_lot_depends_on_its_seed_and_not_on_later_entries():
    drawn = order(section(list("abcdefgh"), seeding="lot", lot_seed=1))
    assert order(section(list("hgfedcbaz"), seeding="lot", lot_seed=1)).replace("z", "") == drawn
    assert order(section(list("abcdefgh"), seeding="lot", lot_seed=2)) != drawn


def test_the_published_schema_is_the_document_s():
    published = Path(__file__).parents[2] / "docs" / "tournament.schema.json"
    assert json.loads(published.read_text(encoding="utf-8")) == json.loads(schema_text())

import json

import pytest

from pairwright.exports.json_document import stored_form
from pairwright.service.api.answers import EXAMPLE
from tests.service.terminal import pairwright
from tests.stories import section


def story(*arguments, **settings):
    return stored_form(section(*arguments, **settings))


@pytest.fixture
def client(make_client):
    return make_client()


def test_a_real_round_is_the_same_by_command_in_batch_and_over_http(client, reference, tmp_path):
    blitz = reference / "trf-wild" / "blitz-88-crlf.trf"
    options = ["--round", "6", "--system", "weighted", "--format", "json"]
    by_command = json.loads(pairwright("pair", blitz, *options).out)
    pairwright("batch", blitz, "--out", tmp_path / "out", *options)
    over_http = client.post("/v1/pair?round=6&system=weighted", content=blitz.read_bytes())

    assert by_command["status"] == "optimal"
    assert json.loads((tmp_path / "out" / "blitz-88-crlf.json").read_bytes()) == by_command
    assert over_http.json() == by_command


def test_answers_and_refusals(client):
    # Cy may not have the bye again, and Bo has the lowest score.
    pairing = client.post("/v1/pair", json=EXAMPLE).json()
    assert pairing["games"] == [{"table": 1, "white": "cy", "black": "ana"}]
    assert pairing["byes"] == [{"player": "bo", "kind": "pairing"}]

    csv = client.post("/v1/standings?format=csv&tiebreaks=BH/C1,SB", json=EXAMPLE)
    assert csv.text.lstrip("\ufeff").splitlines()[0] == "place,id,name,score,BH/C1,SB"
    assert client.post("/v1/print?sheet=slips", json=EXAMPLE).content.startswith(b"%PDF")

    stuck = EXAMPLE | {
        "players": EXAMPLE["players"][:2],
        "rounds": [{"games": EXAMPLE["rounds"][0]["games"]}],
    }
    twice = EXAMPLE | {"rounds": [{"games": EXAMPLE["rounds"][0]["games"] * 2}]}
    for path, body, status, code in (
        ("/v1/pair", stuck, 409, "no-legal-pairing"),
        ("/v1/pair", twice, 422, "listed-twice"),
        ("/v1/pair?sytem=dutch", EXAMPLE, 422, "invalid-field"),
        ("/v1/pair?time_limit=9999", EXAMPLE, 422, "invalid-field"),
        ("/v1/check", {"players": [{"id": n} for n in range(10_000)]}, 413, "limit-exceeded"),
    ):
        response = client.post(path, json=body)
        assert (response.status_code, response.json()["code"]) == (status, code)


def test_what_a_file_cannot_hold_is_said_in_a_header(client):
    body = EXAMPLE | {
        "players": [EXAMPLE["players"][0] | {"rating": 12000}, *EXAMPLE["players"][1:]]
    }
    response = client.post("/v1/convert?to=trf16", json=body)
    assert any(
        "rating" in w["message"] for w in json.loads(response.headers["Pairwright-Warnings"])
    )


def test_scenario_4_both_byes_are_worth_half_and_only_the_pairing_bye_is_spent(client):
    event = story("A Y X", "A full, X bye, Y half", scoring={"pairing_bye": 0.5})
    rows = client.post("/v1/standings", json=event).json()["rows"]
    assert {row["id"]: row["score"] for row in rows} == {"A": 1, "X": 0.5, "Y": 0.5}
    assert client.post("/v1/pair", json=event).json()["byes"][0]["player"] == "Y"


def test_scenario_6_a_forfeit_leaves_no_colour_and_bars_the_winner_from_the_bye(client):
    # Had the forfeit given colours, B would be due White.
    again = client.post("/v1/pair", json=story("A B", "A +- B")).json()
    assert [(game["white"], game["black"]) for game in again["games"]] == [("A", "B")]
    # Had it not counted as a point without play, A would have the bye as the lowest score.
    event = story("A B C", "A +- B, C half", adjustments=[{"player": "A", "points": -2}])
    assert client.post("/v1/pair", json=event).json()["byes"][0]["player"] == "B"


def test_scenario_13_a_player_in_two_games_is_a_422_that_names_round_and_player(client):
    event = story([{"id": "a", "name": "Ana"}, "b", "c", "d"], "a 1-0 b, c 1-0 d")
    event["rounds"].append({"games": [{"white": "a", "black": "c"}, {"white": "d", "black": "a"}]})
    response = client.post("/v1/pair", json=event)
    assert response.status_code == 422
    assert response.json()["message"].startswith("Round 2 lists Ana twice")

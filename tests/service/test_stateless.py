import json

import pytest

from pairwright.service.api.answers import EXAMPLE
from tests.service.terminal import pairwright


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

"""Stored events as an app, another key's holder and the public meet them."""

import io
import json
import re

from pypdf import PdfReader

from pairwright.exports.formats import WRITERS
from pairwright.exports.pdf import SHEETS
from pairwright.service.store.keys import create_key
from tests.service.serving import document
from tests.service.terminal import EXAMPLES


def bearer(client, name):
    return {"Authorization": f"Bearer {create_key(client.app.state.store, name)}"}


def routes_of(client, event):
    """Every method and path under an event, with its section `open`."""
    values = {"event": event.rpartition("/")[2], "section": "open", "round": 1, "table": 1}
    paths = client.get("/openapi.json").json()["paths"]
    return [
        (method.upper(), path.format(**values))
        for path, methods in paths.items()
        for method in methods
        if "{event}" in path
    ]


def valid_body(method, path):
    bodies = {
        "edits": [],
        "results": [{"table": 1, "result": "1-0"}],
        "result": {"result": "1-0"},
        "moves": {"player": "p0", "source": "open", "target": "open"},
        "sections": document(),
        "check-in": {"arrivals": [{"section": "open", "player": "p0"}]},
        "withdrawals": {"entrants": [{"section": "open", "player": "p0"}]},
        "next-phase": {"sections": ["open"], "top": 2},
        "groups": {"count": 2},
    }
    if path.count("/") == 4 and path.endswith("/results"):
        return {"results": bodies["results"]}
    return {} if method == "PATCH" else bodies.get(path.rpartition("/")[2])


def test_no_route_gives_another_key_an_event_or_lets_it_change_a_public_one(make_client):
    client = make_client(require_keys=True)
    ana, bo = bearer(client, "ana"), bearer(client, "bo")
    event = client.post("/v1/events", json=document(), headers=ana).headers["location"]

    def hidden():
        for method, path in routes_of(client, event):
            answer = client.request(method, path, json=valid_body(method, path), headers=bo)
            yield method, path.rpartition("/")[2], "no-such-event" in answer.text

    assert [route for *route, is_hidden in hidden() if not is_hidden] == []
    client.patch(event, json={"public": True}, headers=ana)
    assert {(method, name) for method, name, is_hidden in hidden() if not is_hidden} == {
        ("GET", name)
        for name in (
            *(event.rpartition("/")[2], "export", "open", "1"),
            *("pairings", "standings", "schedule", "print", "convert"),
        )
    }
    assert client.get("/v1/events", headers=bo).json() == []


def test_nothing_public_depends_on_a_draft_a_birth_date_or_a_private_label(make_client):
    client = make_client(require_keys=True, max_requests_per_second=10_000)
    key = bearer(client, "ana")
    plain = json.loads((EXAMPLES / "club-night.json").read_bytes()) | {"name": "Open"}
    plain |= {"total_rounds": 9, "booked_byes": []}
    private = {"birth_date": "2013-03-04", "labels": {"born": "2013-03-04"}}
    private |= {"sex": "f", "k_factor": 40, "federation_id": "123", "metadata": {"paid": False}}
    private |= {"away": [{"first_round": 8, "last_round": 8}]}
    plain["players"] = [player | {"away": []} for player in plain["players"]]
    secret = plain | {"players": [player | private for player in plain["players"]]}
    secret |= {
        "adjustments": [{"player": plain["players"][0]["id"], "round": 7, "points": -1}],
        "metadata": {"invoice": 7},
        "ratings": {"k_factor": 32},
        "pairing": {"rules": [{"name": "young", "minimise": "a.labels.born == '2013-03-04'"}]},
    }
    booked = {"byes": [{"player": plain["players"][0]["id"], "kind": "half"}]}
    queries = [
        *("", "/pairings", *(f"/rounds/{round}" for round in range(1, 6))),
        *(f"/convert?to={format}" for format in WRITERS),
        *(f"/print?sheet={sheet}" for sheet in SHEETS),
        *("/print?round=4", "/print?sheet=standings&by=born", "/standings?table=crosstable"),
        *("/standings?by=born", "/standings?by=birth_date", "/standings?table=clubs&by=born"),
    ]

    def seen(tournament, drafted=False):
        event = client.post("/v1/events", json=tournament, headers=key).headers["location"]
        client.patch(event, json={"public": True}, headers=key)
        if drafted:
            assert client.post(f"{event}/sections/open/pair", headers=key).json()["draft"]
        paths = [f"{event}/export", *(f"{event}/sections/open{query}" for query in queries)]
        return [readable(client.get(path)) for path in paths]

    expected = seen(plain)
    assert "no-such-event" in expected[1 + queries.index("/print?sheet=ratings")]
    assert seen(secret, drafted=True) == expected
    assert seen(plain | {"rounds": [*plain["rounds"], booked]}) == expected


def readable(response):
    if not response.content.startswith(b"%PDF"):
        return response.text
    text = "".join(page.extract_text() for page in PdfReader(io.BytesIO(response.content)).pages)
    return re.sub(r"\d\d:\d\d", "", text)


def test_bodies_are_taken_as_curl_sends_them_and_faults_name_their_field(make_client):
    client = make_client()
    upload = {"upload": (EXAMPLES / "entries.csv").read_bytes()}
    created = client.post("/v1/events?system=dutch&total_rounds=7", files=upload)
    assert {(s["system"], s["total_rounds"]) for s in created.json()["sections"]} == {("dutch", 7)}
    event = created.headers["location"]

    form = {"Content-Type": "application/x-www-form-urlencoded"}
    assert client.patch(event, content='{"name": "May"}', headers=form).json()["name"] == "May"
    entry = {"op": "enter-player", "player": {"name": "No id"}}
    assert (
        client.post(f"{event}/sections/open/edits", json=[entry]).json()["field"] == "[0].player.id"
    )
    assert client.post(f"{event}/sections", json={"name": "Empty"}).json()["field"] == "players"

    trf = client.get(f"{event}/sections/open/convert?to=trf16").content
    lim = b"092 Lim\r\n" + re.sub(rb"(?m)^(092|192) .*\n", b"", trf)
    assert client.post("/v1/events", content=lim).json()["code"] == "system-not-offered"
    assert client.post("/v1/events?system=weighted", content=lim).status_code == 201


def test_no_option_or_file_of_an_upload_is_passed_over(make_client):
    client = make_client()
    file = ("file", json.dumps(document()).encode())
    created = client.post("/v1/events?name=May", files=[file], data={"blank": ""})
    assert created.json()["name"] == "May"
    event = created.headers["location"]
    for path in ("/v1/pair", "/v1/events", f"{event}/sections"):
        misspelt = client.post(f"{path}?sytem=dutch", files=[file]).json()
        in_form = client.post(path, files=[file], data={"system": "dutch"}).json()
        two = client.post(path, files=[file, ("more", file[1])]).json()
        assert [fault["field"] for fault in (misspelt, in_form, two)] == ["sytem", "system", "more"]
        assert "in the query" in in_form["message"]
    assert [listed["version"] for listed in client.get("/v1/events").json()] == [1]


def test_a_misshapen_edit_is_told_what_to_send(make_client):
    client = make_client()
    event = client.post("/v1/events", json=document()).headers["location"]

    def message(body):
        return client.post(f"{event}/sections/open/edits", json=body).json()["message"]

    assert "square brackets" in message({"op": "withdraw", "player": "p0"})
    assert "“op”: this field is required" in message([{"player": "p0"}])
    assert re.search(r"“op”: “bye” .*book-bye", message([{"op": "bye"}]))


def test_scenario_18_over_http_the_arbiter_gives_the_bye_to_another(make_client):
    client = make_client()
    event = client.post("/v1/events", json=document(7)).headers["location"]
    section = f"{event}/sections/open"
    client.post(f"{section}/edits", json=[{"op": "force-pair", "players": ["p0", "p1"]}])
    assert client.post(f"{section}/pair").json()["byes"][0]["player"] != "p2"
    client.post(f"{section}/publish")
    client.delete(f"{section}/rounds/1")
    client.post(f"{section}/edits", json=[{"op": "book-bye", "player": "p2", "kind": "pairing"}])

    again = client.post(f"{section}/pair").json()
    assert [(bye["player"], bye["kind"]) for bye in again["byes"]] == [("p2", "pairing")]
    assert {"p0", "p1"} in [{game["white"], game["black"]} for game in again["games"]]
    assert client.get(event).json()["sections"][0]["pending"] == 3

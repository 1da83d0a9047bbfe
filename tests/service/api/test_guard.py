import json
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pairwright.service.store.keys import create_key, revoke_keys
from pairwright.service.web import bodies
from tests.service.serving import document

JOB = {"sections": [document()]}


def outcome(response):
    return response.status_code, response.json().get("code")


def bearer(client, name="club"):
    return {"Authorization": f"Bearer {create_key(client.app.state.store, name)}"}


def test_beyond_loopback_every_route_but_the_probes_and_docs_needs_a_key(make_client):
    client = make_client(host="0.0.0.0")
    key = bearer(client)
    for method, path in [("POST", "/v1/pair"), ("GET", "/v1/jobs"), ("GET", "/metrics")]:
        refused = client.request(method, path)
        assert outcome(refused) == (401, "key-required")
        assert refused.headers["www-authenticate"] == "Bearer"
    for path in ("/healthz", "/readyz", "/docs"):
        assert client.get(path).status_code == 200
    assert client.get("/v1/jobs", headers=key | {"Host": "pairings.test"}).status_code == 200
    revoke_keys(client.app.state.store, "club")
    assert client.get("/v1/jobs", headers=key).status_code == 401


def test_other_pages_cannot_drive_a_server_without_keys(make_client):
    client = make_client(allowed_hosts="hall.test")
    for host in ("rebound.test", "127.0.0.1.rebound.test:8000", "[", ""):
        assert outcome(client.get("/v1/jobs", headers={"Host": host})) == (403, "unknown-host")
    for host in ("localhost:8000", "[::1]:8000", "Hall.test"):
        assert client.get("/v1/jobs", headers={"Host": host}).status_code == 200
    origins = ["https://other.test", "null", "http://127.0.0.1:3000"]
    for headers in [*({"Origin": origin} for origin in origins), {"Sec-Fetch-Site": "cross-site"}]:
        refused = client.post("/v1/jobs", json=JOB, headers=headers)
        assert outcome(refused) == (403, "foreign-origin")
        assert "access-control-allow-origin" not in refused.headers
    assert client.get("/v1/jobs").json()["jobs"] == []
    assert client.post("/v1/jobs", json=JOB, headers={"Origin": "http://127.0.0.1"}).is_success
    # A link from another page may be followed.
    assert client.get("/docs", headers={"Sec-Fetch-Site": "cross-site"}).status_code == 200
    assert outcome(client.get("/v1/jobs/a%00b")) == (422, "nul-in-address")


def test_cors_lets_in_only_the_origins_named(make_client):
    client = make_client(cors_origins="https://club.test")
    ours, theirs = {"Origin": "https://club.test"}, {"Origin": "https://other.test"}
    asking = {"Access-Control-Request-Method": "POST", "Access-Control-Request-Headers": "if-match"}
    assert client.options("/v1/jobs", headers=ours | asking).status_code == 200
    assert client.options("/v1/jobs", headers=theirs | asking).status_code == 400
    accepted = client.post("/v1/jobs", json=JOB, headers=ours)
    assert accepted.headers["access-control-allow-origin"] == "https://club.test"
    assert client.post("/v1/jobs", json=JOB, headers=theirs).status_code == 403


def test_any_origin_is_let_in_only_with_a_key(make_client):
    page = {"Origin": "https://other.test"}
    assert make_client(cors_origins="*").get("/v1/jobs", headers=page).status_code == 403
    client = make_client(cors_origins="*", require_keys=True)
    assert client.post("/v1/jobs", json=JOB, headers=page | bearer(client)).status_code == 202


def test_a_body_past_a_limit_is_refused_however_it_is_sent(make_client):
    client = make_client(max_body_bytes=1000, max_nesting=5)
    assert outcome(client.post("/v1/pair", content=b"x" * 1001)) == (413, "body-too-large")
    assert outcome(client.post("/v1/pair", content=iter([b"x" * 600] * 2))) == (
        413,
        "body-too-large",
    )
    for body in (b"[" * 900, b'{"a":' * 6 + b"1" + b"}" * 6):
        assert outcome(client.post("/v1/jobs", content=body)) == (422, "body-nested-too-deeply")
    assert client.post("/v1/jobs", json=JOB).status_code == 202  # Five levels.


def depth(value):
    children = value.values() if isinstance(value, dict) else value
    return 1 + max(map(depth, children), default=0) if isinstance(value, dict | list) else 0


TRICKY = st.text('[]{}"\\a', max_size=5)


@given(st.recursive(TRICKY, lambda inner: st.lists(inner) | st.dictionaries(TRICKY, inner)))
def test_nesting_is_measured_as_a_parser_would(value):
    text = json.dumps([value]).encode()
    assert bodies.is_deeper(text, depth(value))
    assert not bodies.is_deeper(text, depth(value) + 1)


def test_each_caller_has_a_rate_of_its_own_and_the_halls_pages_have_none(make_client, monkeypatch):
    monkeypatch.setattr("limits.storage.memory.time", SimpleNamespace(time=lambda: clock))
    clock = 1000
    client = make_client(require_keys=True, max_requests_per_second=1)
    ana, bo = bearer(client, "ana"), bearer(client, "bo")
    callers = [ana, ana, ana, {}, {}, {}, bo]
    statuses = [client.get("/v1/jobs", headers=caller).status_code for caller in callers]
    assert statuses == [200, 200, 429, 401, 401, 429, 200]
    assert [client.get(path).status_code for path in ("/healthz", "/live/x")] == [200, 404]
    clock += int(client.get("/v1/jobs", headers=ana).headers["retry-after"])
    assert client.get("/v1/jobs", headers=ana).status_code == 200


@pytest.mark.parametrize("header", ["X-Forwarded-For", "CF-Connecting-IP", "Forwarded", "Via"])
def test_a_server_without_keys_refuses_what_came_through_a_proxy(make_client, header):
    client = make_client()
    for path in ("/v1/events", "/"):
        assert outcome(client.get(path, headers={header: "x"})) == (403, "proxied-without-keys")
    assert client.get("/readyz", headers={header: "x"}).status_code == 200


def test_a_body_of_very_many_values_is_refused_before_it_is_parsed(make_client):
    client = make_client()
    event = client.post("/v1/events", json=document()).headers["location"]
    edit = [{"op": "settings", "settings": {"booked_byes": [{}] * 300_000}}]
    for body in (edit, [{"op": "swap"} | dict.fromkeys(map(str, range(300_000)))]):
        refused = client.post(f"{event}/sections/open/edits", json=body)
        assert outcome(refused) == (413, "body-too-many-values")
    wide = dict.fromkeys(map(str, range(150_000)))
    assert outcome(client.patch(event, json=wide)) == (413, "limit-exceeded")
    refused = client.post("/v1/pair", content=b"[" + b"{}," * 2_000_000 + b"{}]")
    assert outcome(refused) == (413, "body-too-many-values")

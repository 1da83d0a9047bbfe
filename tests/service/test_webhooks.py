"""Webhooks, sent to a receiver of the test's own on loopback."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from standardwebhooks import Webhook

from pairwright.service.events import repository
from pairwright.service.jobs import deliveries, worker
from pairwright.service.store.keys import create_key, revoke_keys
from pairwright.service.webhooks.outbox import BadAddress, addresses, set_webhook
from tests.service.serving import document, eventually, submit
from tests.service.terminal import pairwright

LOG = "/v1/webhooks/deliveries"


@pytest.fixture
def receiver():
    """It answers with its `statuses` in turn, then with 204. None holds the sender."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = self.rfile.read(int(self.headers.get("content-length", 0)))
            status = server.statuses.pop(0) if server.statuses else 204
            server.received.append((self.path, dict(self.headers), body))
            if status is None:
                ending.wait(120)
                return
            self.send_response(status)
            self.send_header("Location", "/elsewhere")
            self.end_headers()

        do_GET = do_POST

        def log_message(self, *_):
            pass

    ending = threading.Event()
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.statuses, server.received = [], []
        server.address = f"http://127.0.0.1:{server.server_port}/hook?club=1"
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        yield server
        ending.set()
        server.shutdown()


@pytest.fixture(autouse=True)
def quick(monkeypatch):
    monkeypatch.setattr(worker, "_SWEEP_SECONDS", 0.1)
    monkeypatch.setattr(deliveries, "BACK_OFF", (0, 0))


def publish(client):
    section = document(2) | {"total_rounds": 1, "metadata": {"ours": 7}}
    event = client.post("/v1/events", json=section).headers["location"]
    client.post(f"{event}/pair")
    client.post(f"{event}/publish")
    return event


def settled(client):
    eventually(lambda: not client.get(f"{LOG}?status=pending").json())
    return client.get(LOG).json()


def test_each_kind_of_news_arrives_signed(make_client, database_url, receiver):
    client = make_client(database=database_url, workers=1)
    ran = pairwright("webhooks", "set", "local", receiver.address, "--database", database_url)
    assert ran.out.startswith("whsec_"), ran.err
    event = publish(client)
    client.put(f"{event}/sections/open/rounds/1/tables/1/result", json={"result": "0-1"})
    job = submit(client, [document()])
    eventually(lambda: len(receiver.received) == 4)

    checked = [Webhook(ran.out.strip()).verify(body, head) for _, head, body in receiver.received]
    news = {message["type"]: message["data"] for message in checked}
    assert news["round.published"]["round"] == news["section.finished"]["round"] == 1
    assert news["round.published"]["section_metadata"] == {"ours": 7}
    [result] = news["result.changed"]["results"]
    assert (result["table"], result["previous"], result["result"]) == (1, None, "0-1")
    assert job.endswith(news["job.finished"]["id"])
    assert [delivery["status"] for delivery in settled(client)] == ["delivered"] * 4


@pytest.mark.parametrize(
    ("method", "path"), [("POST", "undo"), ("DELETE", "sections/open/rounds/1")]
)
def test_a_round_that_is_taken_back_is_told(make_client, receiver, method, path):
    client = make_client()
    set_webhook(client.app.state.store, "local", receiver.address)
    assert client.request(method, f"{publish(client)}/{path}").is_success
    told = [delivery["message"] for delivery in client.get(LOG).json()]
    assert [(message["type"], message["data"]["round"]) for message in told] == [
        ("round.unpublished", 1),
        ("round.published", 1),
    ]


def test_a_refused_message_is_tried_again_and_no_redirect_is_followed(make_client, receiver):
    client = make_client(workers=1)
    set_webhook(client.app.state.store, "local", receiver.address)
    receiver.statuses += [500, 302, 307]
    publish(client)
    [failed] = settled(client)
    assert (failed["status"], failed["attempts"], failed["last_answer"]) == ("failed", 3, "307")

    other = {"Authorization": f"Bearer {create_key(client.app.state.store, 'other')}"}
    assert client.get(LOG, headers=other).json() == []
    assert client.post(f"{LOG}/{failed['id']}/retry", headers=other).status_code == 404
    assert client.post(f"{LOG}/{failed['id']}/retry").status_code == 202
    assert settled(client)[0]["status"] == "delivered"
    sent = [(path, headers["webhook-id"]) for path, headers, _ in receiver.received]
    assert sent == [("/hook?club=1", failed["id"])] * 4


def test_a_message_is_recorded_with_its_change_or_not_at_all(make_client, receiver, monkeypatch):
    client = make_client()
    store = client.app.state.store
    client.headers["Authorization"] = f"Bearer {create_key(store, 'club')}"
    set_webhook(store, "club", receiver.address)
    event, announce = publish(client), repository.announce
    monkeypatch.setattr(repository, "announce", lambda *given: announce(*given) or 1 / 0)
    client.put(f"{event}/sections/open/rounds/1/tables/1/result", json={"result": "0-1"})
    assert client.get(event).json()["sections"][0]["pending"] == 1
    [waiting] = client.get(LOG).json()
    assert waiting["message"]["type"] == "round.published"

    revoke_keys(store, "club")
    deliveries.deliver(store, waiting["id"], 0)
    assert receiver.received == []


def test_a_message_outlives_kill_9_of_the_worker_that_was_sending_it(
    make_client, start, receiver, tmp_path
):
    database = str(tmp_path / "killed.db")
    client = make_client(database=database)
    set_webhook(client.app.state.store, "local", receiver.address)
    receiver.statuses.append(None)
    publish(client)
    doomed = start("worker", database=database, workers=1)
    eventually(lambda: receiver.received)
    doomed.kill()
    make_client(database=database, workers=1)
    assert settled(client)[0]["status"] == "delivered"
    assert [json.loads(body)["type"] for *_, body in receiver.received] == ["round.published"] * 2


@pytest.mark.parametrize("address", ["127.0.0.1/x", "file:///x", "http://a:b@127.0.0.1", "http://"])
def test_only_a_whole_web_address_is_kept(make_client, address):
    store = make_client().app.state.store
    with pytest.raises(BadAddress):
        set_webhook(store, "local", address)
    assert addresses(store) == {}

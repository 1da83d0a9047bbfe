"""The service among the programs that it is deployed with."""

import io
import re
import ssl
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import httpx
import pytest
import zxingcpp
from PIL import Image

from pairwright.service.store.database import Store
from pairwright.service.store.keys import create_key
from tests.service.chromium import running_chromium
from tests.service.proxies import BALANCER, nginx, pgbouncer
from tests.service.serving import document, finished, submit

on_postgres = pytest.mark.parametrize("database_url", ["postgresql"], indirect=True)


def visitor(address, folder, at="127.0.0.1"):
    trust = ssl.create_default_context(cafile=folder / "cert.pem")
    transport = httpx.HTTPTransport(verify=trust, local_address=at)
    return httpx.Client(base_url=address, transport=transport, timeout=120, trust_env=False)


def keyed_server(start, folder, **settings):
    database = str(folder / "proxied.db")
    with closing(Store(database)) as store:
        key = create_key(store, "club")
    settings |= {"database": database, "require_keys": True, "workers": 0, "solvers": 1}
    return start("serve", "--port", "0", **settings).said(r"(http://\S+) ")[1], key


def poster_says(address, event, key):
    """What a phone's camera reads off the poster, as a browser draws it."""
    with running_chromium() as browser:
        headers = {"Authorization": f"Bearer {key}"}
        page = browser.new_page(ignore_https_errors=True, extra_http_headers=headers)
        page.goto(f"{address}/events/{event}/share", timeout=120_000)
        page.emulate_media(media="print")
        picture = Image.open(io.BytesIO(page.screenshot(full_page=True, timeout=120_000)))
        browser.close()
    return [code.text for code in zxingcpp.read_barcodes(picture)]


def test_behind_nginx_cookies_are_secure_and_the_poster_leads_to_the_event(start, tmp_path):
    upstream, key = keyed_server(start, tmp_path, trusted_proxies=f"{BALANCER}/32")
    with nginx(tmp_path, upstream) as address, visitor(address, tmp_path) as arbiter:
        token = re.search(r'name="token" value="(\w+)"', arbiter.get("/sign-in").text)[1]
        form = {"action": "sign_in", "key": key, "token": token}
        signed_in = arbiter.post("/sign-in", data=form, headers={"Origin": address})
        cookies = signed_in.headers.get_list("set-cookie")
        assert any("session" in cookie for cookie in cookies)
        assert all("Secure" in cookie for cookie in cookies)

        whole = {"name": "Spring Open", "public": True}
        created = arbiter.post("/v1/events", json=whole, headers={"Authorization": f"Bearer {key}"})
        [read] = poster_says(address, created.json()["id"], key)
        assert read == f"{address}/live/{created.json()['id']}"
        assert "Spring Open" in visitor(address, tmp_path).get(read).text


def test_behind_nginx_each_visitor_has_a_rate_and_none_can_pose_as_another(start, tmp_path):
    upstream, _ = keyed_server(start, tmp_path, trusted_proxies=BALANCER, max_requests_per_second=1)
    with nginx(tmp_path, upstream) as address:
        ana, bo = (visitor(address, tmp_path, at) for at in ("127.0.0.2", "127.0.0.3"))
        posing = ({"X-Forwarded-For": f"127.0.1.{n}"} for n in range(50))
        assert any(ana.get("/v1/jobs", headers=pose).status_code == 429 for pose in posing)
        assert bo.get("/v1/jobs").status_code == 401


def test_a_server_without_keys_refuses_even_an_nginx_that_adds_no_header(start, tmp_path):
    server = start("serve", "--port", "0", workers=0, solvers=1)
    with nginx(tmp_path, server.said(r"(http://\S+) ")[1], lines="") as address:
        assert visitor(address, tmp_path).get("/v1/events").json()["code"] == "proxied-without-keys"
    assert server.client().get("/v1/events").json() == []


def test_forwarded_headers_count_only_from_a_trusted_proxy(make_client):
    def is_secure(headers, **settings):
        client = make_client(require_keys=True, **settings)
        return "Secure" in client.get("/sign-in", headers=headers).headers["set-cookie"]

    assert not is_secure({"X-Forwarded-Proto": "https"}, trusted_proxies=BALANCER)
    assert is_secure({"Host": "pairings.test"}, public_url="https://Pairings.test:443/")


@on_postgres
@pytest.mark.parametrize("mode", ["session", "transaction"])
def test_events_and_jobs_work_through_pgbouncer(postgres, database_url, mode, start):
    with pgbouncer(postgres, mode) as url:
        server = start("serve", "--port", "0", database=url, workers=1, solvers=1)
        client = server.client()
        job = submit(client, [document()] * 40)
        event = client.post("/v1/events", json=document()).headers["location"]
        with ThreadPoolExecutor(4) as threads:
            renamed = threads.map(lambda n: client.patch(event, json={"name": str(n)}), range(24))
        assert sorted(answer.json()["version"] for answer in renamed) == list(range(2, 26))
        assert finished(client, job)["done"] == 40
        assert '"level": "error"' not in server.log.read_text(encoding="utf-8")
        server.kill()


@on_postgres
def test_two_arbiters_edit_one_event_through_two_servers(start, database_url):
    settings = {"database": database_url, "workers": 0, "solvers": 1}
    servers = [start("serve", "--port", "0", **settings) for _ in range(2)]
    ana, bo = desks = [server.client() for server in servers]
    event = ana.post("/v1/events", json=document(40)).headers["location"]
    section = f"{event}/sections/open"

    def at_once(ask):
        with ThreadPoolExecutor(2) as threads:
            return list(threads.map(ask, desks))

    drafts = at_once(lambda desk: desk.post(f"{section}/pair").json()["games"])
    once = {"Idempotency-Key": "publish"}
    published = at_once(lambda desk: desk.post(f"{section}/publish", headers=once))
    assert drafts[0] == drafts[1] == published[0].json()["games"] == published[1].json()["games"]
    seen = {"If-Match": published[0].headers["etag"]}

    def enter(desk, table):
        result = {"result": "1-0" if desk is ana else "0-1"}
        path = f"{section}/rounds/1/tables/{table}/result"
        return desk.put(path, json=result, headers=seen).status_code

    own_tables = at_once(lambda desk: {enter(desk, t) for t in range(2 + (desk is bo), 21, 2)})
    same_table = at_once(lambda desk: enter(desk, 1))
    assert (own_tables, sorted(same_table)) == ([{200}, {200}], [200, 412])
    expected = ["1-0" if same_table[0] == 200 else "0-1", *["1-0", "0-1"] * 9, "1-0"]
    for desk in desks:
        assert [g["result"] for g in desk.get(f"{section}/rounds/1").json()["games"]] == expected
        assert desk.get(event).json()["version"] == 3 + 20

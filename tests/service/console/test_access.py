from datetime import timedelta

import pytest

from pairwright.exports import languages
from pairwright.service.console.sessions import SESSION_COOKIE
from pairwright.service.console.templating import environment
from pairwright.service.store.keys import api_keys, create_key, open_session, revoke_keys, sessions
from tests.service.console.arbiter import Arbiter, entrants, send, token_of


@pytest.fixture
def locked(make_client):
    return make_client(require_keys=True)


def signed_in(client, name):
    key = create_key(client.app.state.store, name)
    assert send(client, "/sign-in", "sign_in", key=key).url.path == "/"
    return key


@pytest.mark.parametrize("token", [None, "", "0" * 32, "é"])
def test_a_change_without_the_pages_token_is_refused(make_client, token):
    client = make_client()
    token_of(client)
    form = {"action": "create", "name": "Cup", "preset": "dutch"}
    response = client.post("/new", data=form if token is None else form | {"token": token})
    assert response.status_code == 403
    assert "Cup" not in client.get("/").text


def test_with_keys_a_visitor_is_led_to_sign_in_and_back(locked):
    page = locked.get("/jobs?offset=0")
    assert page.url.path == "/sign-in"
    assert send(locked, "/new", "create", name="Cup", preset="dutch").status_code == 403
    wrong = send(locked, str(page.url), "sign_in", key="pw_guess")
    assert 'id="sign_in-key-note">This key is not known' in wrong.text
    assert "pw_guess" not in wrong.text

    key = create_key(locked.app.state.store, "ana")
    assert send(locked, str(page.url), "sign_in", key=key).url.path == "/jobs"
    assert key.split("_")[2] not in locked.cookies[SESSION_COOKIE]
    assert send(locked, "/sign-in", "sign_out").url.path == "/sign-in"
    assert locked.get("/").url.path == "/sign-in"


@pytest.mark.parametrize(
    "back", ["//elsewhere.example", "/\\elsewhere.example", "https://x.example"]
)
def test_a_form_never_leads_to_another_site(make_client, back):
    client = make_client()
    form = {"token": token_of(client), "action": "choose", "language": "en", "back": back}
    assert client.post("/language", data=form, follow_redirects=False).headers["location"] == "/"


def test_a_session_holds_on_another_server_until_its_key_is_revoked(locked, make_client):
    signed_in(locked, "ana")
    other = make_client(require_keys=True)
    other.cookies = locked.cookies
    assert other.get("/").url.path == "/"
    revoke_keys(locked.app.state.store, "ana")
    assert other.get("/").url.path == "/sign-in"


def is_let_in(client, cookie):
    client.cookies = {SESSION_COOKIE: cookie}
    return client.get("/").url.path == "/"


def test_nothing_that_the_database_or_a_page_holds_opens_a_session(locked):
    signed_in(locked, "ana")
    cookie, token = locked.cookies[SESSION_COOKIE], token_of(locked)
    with locked.app.state.store.reading() as connection:
        rows = [connection.execute(table.select()).one() for table in (api_keys, sessions)]
    held = [value for row in rows for value in row if isinstance(value, str)]
    assert cookie not in str(held)
    assert token not in str(held)
    assert not any(is_let_in(locked, value) for value in (*held, token))
    assert is_let_in(locked, cookie)


def test_signing_out_ends_that_session_alone(locked):
    key = signed_in(locked, "ana")
    first = locked.cookies[SESSION_COOKIE]
    second = open_session(locked.app.state.store, key, timedelta(days=1))
    send(locked, "/sign-in", "sign_out")
    assert not is_let_in(locked, first)
    assert is_let_in(locked, second)


def test_a_session_runs_out_and_is_cleared_away(locked):
    store = locked.app.state.store
    old = open_session(store, create_key(store, "ana"), timedelta(seconds=-1))
    assert not is_let_in(locked, old)
    locked.cookies.clear()
    signed_in(locked, "bo")
    with store.reading() as connection:
        assert len(connection.execute(sessions.select()).all()) == 1


def test_another_owner_sees_only_the_public_page(locked):
    headers = {"Authorization": f"Bearer {create_key(locked.app.state.store, 'bo')}"}
    arbiter = Arbiter(locked, {"players": entrants(2)}, headers=headers)
    locked.patch(f"/v1{arbiter.event}", json={"public": True}, headers=headers)
    assert arbiter.get(f"/live/{arbiter.id}").status_code == 200
    signed_in(locked, "ana")
    assert arbiter.get("players").status_code == 404
    assert arbiter.post("players", "enter", name="Cy").status_code == 404


def test_a_key_named_local_owns_what_was_made_without_keys(make_client):
    arbiter = Arbiter(make_client(), {"players": entrants(2)})
    locked = make_client(require_keys=True)
    signed_in(locked, "local")
    assert "Player 2" in locked.get(f"{arbiter.url}/players").text


@pytest.fixture
def spanish(tmp_path, monkeypatch):
    catalogue = tmp_path / "es" / "LC_MESSAGES" / "pairwright.po"
    catalogue.parent.mkdir(parents=True)
    entries = {"Events": "<Torneos>", "Fill this in.": "Rellénalo."}
    lines = [f'msgid "{english}"\nmsgstr "{text}"\n' for english, text in entries.items()]
    catalogue.write_text("\n".join(lines), encoding="utf-8")
    monkeypatch.setattr(languages, "LOCALES", tmp_path)
    environment.cache_clear()
    yield
    environment.cache_clear()


def test_the_switch_overrules_the_browsers_language(make_client, spanish):
    client = make_client()
    client.headers["Accept-Language"] = "fr, en;q=0.5, es-MX;q=0.8"
    assert "<h1>&lt;Torneos&gt;</h1>" in client.get("/").text
    assert "Rellénalo." in send(client, "/new", "create").text
    assert "<h1>Events</h1>" in send(client, "/language", "choose", language="en").text


def test_the_demo_leaves_the_real_database_alone(start, tmp_path):
    server = start("serve", "--demo", "--port", "0", "--workers", "0", database="real.db")
    with server.client() as client:
        assert "Spring Go Congress" in client.get("/").text
    server.process.terminate()
    server.process.wait()
    assert not list(tmp_path.glob("*.db*"))

"""The public page, the projector and the poster."""

import gc
import html
import re

from playwright.sync_api import expect

from pairwright.service.console.hall import PostedSection
from tests.service.console.arbiter import Arbiter, entrants, text_of
from tests.service.console.browsing import wait_for_poll


def public(client, document):
    arbiter = Arbiter(client, document)
    client.patch(f"/v1{arbiter.event}", json={"public": True})
    for step in ("pair", "publish"):
        client.post(f"/v1{arbiter.url}/{step}")
    arbiter.live = f"/live/{arbiter.id}"
    return arbiter


def found(arbiter, name):
    page = arbiter.get(arbiter.live, name=name)
    return [html.unescape(name) for name in re.findall("<strong>(.*?)</strong>", page.text)]


def test_the_public_page_shows_only_what_is_public_and_published(client):
    arbiter = Arbiter(client, {"players": entrants(4, birth_date="2011-05-06")})
    live = f"/live/{arbiter.id}"
    assert arbiter.get(live).status_code == 404
    arbiter.do(f"{arbiter.event}/share", "make_public", public=1)
    arbiter.do("rounds/1", "pair")
    assert "Player" not in arbiter.get(live, name="player").text.partition("<main")[2]

    arbiter.do("rounds/1", "publish")
    assert "Table 1 Player 3 Black against Player 1" in text_of(arbiter.get(live, name="3 PLAYER"))
    for view in ("pairings", "standings", "crosstable"):
        assert "2011-05" not in arbiter.get(live, view=view).text
    assert arbiter.get(f"{live}/news", seen=arbiter.version).status_code == 204

    arbiter.do(f"{arbiter.event}/share", "make_public")
    assert arbiter.get(live).status_code == 404
    assert "Player" not in arbiter.get(f"{live}/news").text


def test_the_exact_name_comes_first_however_many_hold_its_letters(client):
    names = [f"Fontana, Alina {n}" for n in range(59)] + [
        "Li Na",
        "Li Nan",
        "O'Neill, Seán",
        "王小明",
    ]
    arbiter = public(client, {"players": [{"id": name} for name in names]})
    for typed in ("Li Na", "na, li"):
        assert found(arbiter, typed)[:2] == ["Li Na", "Li Nan"]
    assert len(found(arbiter, "fontana")) == 50
    assert "Further matches: 9." in arbiter.get(arbiter.live, name="fontana").text
    assert found(arbiter, "sean o’neill") == ["O'Neill, Seán"]
    assert found(arbiter, "小明") == ["王小明"]


def test_a_team_is_found_and_a_player_is_told_the_opposing_team(client):
    teams = [{"id": name, "players": [f"{name[0]}1", f"{name[0]}2"]} for name in ("Rooks", "Pawns")]
    players = [{"id": id} for team in teams for id in team["players"]]
    arbiter = public(
        client, {"system": "team-swiss", "total_rounds": 1, "teams": teams, "players": players}
    )
    assert "Table 1 Pawns Against Rooks" in text_of(arbiter.get(arbiter.live, name="pawns"))
    card = "Table 1 R2 Board 2 · Black against P2 Rooks against Pawns"
    assert card in text_of(arbiter.get(arbiter.live, name="r2"))


def test_a_projector_turns_through_every_page_of_every_section_that_has_begun(client):
    arbiter = public(client, {"players": entrants(202)})
    for name in ("Later", "Juniors"):
        client.post(f"/v1{arbiter.event}/sections", json={"name": name, "players": entrants(2)})
    for step in ("pair", "publish"):
        client.post(f"/v1{arbiter.event}/sections/juniors/{step}")

    def turns(query):
        seen = []
        for _ in range(4):
            page = client.get(arbiter.live + query).text
            seen.append(re.findall("aria-current=page>([^<]*)", page)[::2])
            query = html.unescape(re.search('data-next="([^"]*)"', page)[1])
        return seen

    first, second = ["Open", "1–100"], ["Open", "101–101"]
    assert turns("?screen=1") == [first, second, ["Juniors"], first]
    assert turns("?screen=stay") == [first, second, first, second]


def test_a_phone_fetches_one_small_page_and_old_versions_are_let_go(client):
    arbiter = public(client, {"players": entrants(300)})
    for table, view in enumerate(["pairings", "standings", "crosstable"], 1):
        arbiter.result(1, table, "1-0")
        arbiter.get(arbiter.live)
        client.app.state.hall.polled(arbiter.id)
        news = arbiter.get(f"{arbiter.live}/news", view=view, seen=1)
        assert news.text.count("<tr") == 101
        assert int(news.headers["content-length"]) < 5000
    gc.collect()
    kept = [one for one in gc.get_objects() if type(one) is PostedSection]
    assert sum(len(section.tournament.players) == 300 for section in kept) == 1


def test_the_poster_keeps_its_address_and_its_warning(make_client):
    arbiter = Arbiter(make_client(), {"players": []})
    share = f"{arbiter.event}/share"
    assert "--host 0.0.0.0" in arbiter.do(share, "make_public", public=1).text
    code = arbiter.get(f"{share}/code.svg").text
    arbiter.do(share, "use_address", address="http://192.168.1.20:8000/")
    assert "starts with http" in arbiter.post(share, "use_address", address="hall").text
    page = arbiter.get(share).text
    assert f"http://192.168.1.20:8000/live/{arbiter.id}" in page
    assert "--host 0.0.0.0" in page
    assert arbiter.get(f"{share}/code.svg").text != code


def test_a_projector_keeps_its_headings_in_sight_and_moves_on(page, api):
    arbiter = public(api, {"players": entrants(60)})
    api.post(f"/v1{arbiter.event}/sections", json={"name": "Juniors", "players": entrants(2)})
    for step in ("pair", "publish"):
        api.post(f"/v1{arbiter.event}/sections/juniors/{step}")
    page.clock.install()
    page.goto(f"{arbiter.live}?screen=1")
    page.evaluate("() => scrollTo(0, 1e6)")
    expect(page.get_by_text("Player 31", exact=True)).not_to_be_in_viewport()
    for heading in page.locator(".choices, .sheet > h2, thead").all():
        expect(heading).to_be_in_viewport(ratio=0.9)
    wait_for_poll(page, page.locator(".choices [aria-current]"), "Juniors")

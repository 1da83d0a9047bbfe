"""A repair does what its preview says."""

import pytest
from playwright.sync_api import expect

from tests.service.console.arbiter import Arbiter, entrants, hidden, text_of

REPAIR = "rounds/1/repair"


def made(arbiter, preview, **ticks):
    return arbiter.post(REPAIR, "accept", shown=hidden(preview, "shown"), **ticks)


def test_a_repair_is_shown_before_it_is_made(arbiter):
    arbiter.play(1)
    before = arbiter.pairs(1)
    preview = arbiter.do(REPAIR, "propose", absent=["p1", "p2"])
    assert (preview.request.method, arbiter.pairs(1)) == ("GET", before)
    made(arbiter, preview, absent=["p1", "p2"])
    assert arbiter.pairs(1) == [{"p5", "p6"}, *before[2:]]
    made(arbiter, arbiter.do(REPAIR, "propose", apart=3, locked=4), apart=3, locked=4)
    assert before[2] not in arbiter.pairs(1)
    assert before[3] in arbiter.pairs(1)


def test_someone_ticked_after_the_preview_gives_a_new_preview(arbiter):
    arbiter.play(1)
    before = arbiter.pairs(1)
    again = made(arbiter, arbiter.do(REPAIR, "propose", absent="p1"), absent=["p1", "p2"])
    assert (again.status_code, arbiter.pairs(1)) == (409, before)
    assert "Player 2 does not play" in text_of(again)
    assert made(arbiter, again, absent=["p1", "p2"]).status_code == 200
    assert len(arbiter.pairs(1)) == 3


@pytest.mark.parametrize("system", ["dutch", "weighted"])
def test_a_result_at_another_table_changes_nothing(client, system):
    arbiter, absent = Arbiter(client, {"system": system, "players": entrants(16)}), [1, 3, 12, 16]
    arbiter.play(1)
    absent, version = [f"p{n}" for n in absent], arbiter.version
    preview = arbiter.do(REPAIR, "propose", absent=absent)
    untouched = [table for table, pair in enumerate(arbiter.pairs(1), 1) if pair.isdisjoint(absent)]
    for table in untouched[:3]:
        arbiter.result(1, table, "1-0")
    assert made(arbiter, preview, absent=absent).status_code == 200
    assert sum(game.get("result") == "1-0" for game in arbiter.games(1)) == 3
    stale = {"If-Match": f'"{version}"'}
    assert client.post(f"/v1{arbiter.url}/repair?absent=p7", headers=stale).status_code != 200


def test_the_preview_has_the_table_that_is_saved_with_ranks_and_stones(client):
    late = [{"id": "a", "rank": "3d"}, {"id": "b", "rank": "15k"}]
    players = entrants(4, rank="1k") + [player | {"first_round": 2} for player in late]
    arbiter = Arbiter(client, {"game": "go", "system": "mcmahon", "players": players})
    client.post(f"/v1{arbiter.event}/sections", json={"name": "B", "players": entrants(6)})
    arbiter.play(1)
    assert client.post(f"/v1{arbiter.event}/sections/b/pair").status_code == 200
    preview = arbiter.do(REPAIR, "propose", arrivals=["a", "b"])
    assert "a has White against b at table 6." in text_of(preview)
    assert all(word in text_of(preview).split() for word in ("3d", "15k", "9"))
    shown = client.get(f"/v1{arbiter.url}/repair?arrivals=a,b").json()
    made(arbiter, preview, arrivals=["a", "b"])
    assert [shown["games"][-1]["table"], arbiter.games(1)[-1]["table"]] == [6, 6]


def test_back_after_a_repair_shows_a_page(page, api):
    arbiter = Arbiter(api, {"system": "dutch", "players": entrants(8)})
    for step in ("pair", "publish"):
        api.post(f"/v1{arbiter.url}/{step}")
    page.goto(f"{arbiter.url}/{REPAIR}")
    page.get_by_label("Player 1").check()
    page.get_by_role("button", name="Show the repair").click()
    page.get_by_role("button", name="Make this repair").click()
    expect(page.get_by_text("The repair of round 1 changes")).to_be_visible()
    page.wait_for_url("**/rounds/1")
    page.go_back()
    expect(page.get_by_text("Round 1 is legal and seats everyone.")).to_be_visible()

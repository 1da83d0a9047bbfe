"""The round page in Chromium: where keys land, and what a colleague's do."""

from playwright.sync_api import expect

from tests.service.console.arbiter import entrants
from tests.service.console.browsing import follow, opened, press, type_results, wait_for_poll


def results(arbiter, round=1):
    return [game.get("result") for game in arbiter.games(round)]


def test_a_table_of_another_section_takes_no_result(page, api):
    arbiter = opened(page, api, {"players": entrants(6)})
    type_results(page, "/17\n1")
    expect(page.locator("#no-table")).to_contain_text("no table 17 here")
    assert results(arbiter) == [None] * 3
    type_results(page, "/3\n0")
    expect(page.locator("#no-table")).to_be_hidden()
    assert results(arbiter) == [None, None, "0-1"]


def test_keys_pass_over_empty_seats_and_a_forfeited_match(page, api):
    sizes = {"A": 2, "B": 2, "C": 1, "D": 2, "E": 2, "F": 2}
    teams = [{"id": id, "players": [f"{id}{n}" for n in range(size)]} for id, size in sizes.items()]
    players = [{"id": id} for team in teams for id in team["players"]]
    league = {"system": "round-robin", "matches": {"boards": 2}, "teams": teams, "players": players}
    arbiter = opened(page, api, league)
    api.post(f"/v1{arbiter.url}/edits", json=[{"op": "result", "table": 1, "result": "+-"}])
    page.reload()
    type_results(page, "00111")
    # Berger's first round is A-F, B-E and C-D, and C has nobody on board 2.
    expect(page.locator("[data-match]")).to_have_text(["+ : −", "0 – 2", "1 – 1"])
    first, _, third = ([b.get("result") for b in game["boards"]] for game in arbiter.games(1))
    assert (first, third) == ([None, None], ["1-0", "+-"])


def test_scores_are_typed_and_a_level_knockout_game_asks_who_goes_on(page, api):
    cup = {"preset": "padel", "system": "knockout", "players": entrants(4)}
    arbiter = opened(page, api, cup)
    type_results(page, "6-4 3-6 7-5\n1-\n")
    assert results(arbiter) == ["1-0", None]
    page.keyboard.type("1\n")
    expect(page.get_by_role("dialog")).to_contain_text("Who goes on?")
    type_results(page, "0")
    first, second = arbiter.games(1)
    assert first["sets"] == [[6, 4], [3, 6], [7, 5]]
    assert (second["score"], second["winner"]) == ([1, 1], second["black"])
    expect(page.get_by_text(f"Player {second['black'][1:]} wins after a draw.")).to_be_visible()

    press(page, "Pair round 2")
    press(page, "Publish")
    expect(page.get_by_role("button", name="Pair round 3")).to_have_count(0)
    follow(page, "Round 1")
    page.keyboard.press("Home")
    type_results(page, "0-2\n")
    expect(page.locator("#side-effects")).to_contain_text("do not follow from its result")


def test_a_colleagues_result_appears_and_is_not_overwritten_unseen(page, api, complaints):
    page.clock.install()
    arbiter = opened(page, api, {"players": entrants(4)})
    edits = [{"op": "result", "table": table, "result": "0-1"} for table in (1, 2)]
    api.post(f"/v1{arbiter.url}/edits", json=edits)
    wait_for_poll(page, page.locator("[data-done]"), "2")
    expect(page.locator("[data-line]")).to_have_text(["0 – 1"] * 2)
    type_results(page, "15")
    expect(page.locator("#unsaved")).to_contain_text("Someone else has changed the result")
    assert results(arbiter) == ["0-1", "1/2-1/2"]
    complaints[:] = [said for said in complaints if "409" not in str(said)]


def test_the_standings_follow_a_colleagues_results(page, api):
    page.clock.install()
    arbiter = opened(page, api, {"players": entrants(2)})
    follow(page, "Standings")
    api.post(f"/v1{arbiter.url}/edits", json=[{"op": "result", "table": 1, "result": "0-1"}])
    wait_for_poll(page, page.locator("td.is-name").first, "Player 2")

"""Whole events in Chromium, from a file to the final export."""

import io
import json
import zipfile
from pathlib import Path

from playwright.sync_api import expect
from pypdf import PdfReader

from pairwright.exports import read, write
from pairwright.model.validation import parse_tournament
from tests.service.console.arbiter import Arbiter, entrants
from tests.service.console.browsing import (
    bring,
    drag,
    exported,
    follow,
    play,
    press,
    type_results,
    wait_for_poll,
)

EXAMPLES = Path(__file__).parents[3] / "examples"
SCRIPT = "<script>alert(1)</script>"


def test_a_chess_event_with_a_late_entry_a_withdrawal_and_a_correction(page):
    names = ["Ana", "Bo", "Cy", "Di", "Ed", "Flo"]
    players = [{"id": name, "name": name, "rating": 2000 - 50 * n} for n, name in enumerate(names)]
    event = {"name": "Spring Open", "system": "dutch", "total_rounds": 3, "players": players}
    bring(page, "open.trf", write(parse_tournament(event), "trf26").data)
    expect(page.get_by_role("cell", name="Flo")).to_be_visible()
    press(page, "Accept")

    follow(page, "Seeding")
    drag(page, page.locator("[data-name=Cy]"), page.locator("[data-name=Ana]"))
    page.locator("[data-name=Flo]").press("ArrowUp")
    press(page, "Save the order")
    expect(page.locator(".sortable .name")).to_have_text(["Cy", "Ana", "Bo", "Di", "Flo", "Ed"])

    follow(page, "Rounds")
    play(page, 1, "105")
    expect(page.locator("#boards [data-panel]")).to_have_text(
        ["Cy", "Di", "Flo", "Ana", "Bo", "Ed"]
    )
    page.keyboard.press("Home")
    type_results(page, "0")

    follow(page, "Players")
    page.get_by_label("Name", exact=True).fill(SCRIPT)
    press(page, "Add the entry")
    expect(page.get_by_role("status")).to_have_text(f"{SCRIPT} is entered from round 2.")
    follow(page, "Ed")
    press(page, "Withdraw")
    follow(page, "Rounds")
    play(page, 2, "555")

    page.get_by_role("link", name=SCRIPT).click()
    expect(page.locator("#panel-title")).to_have_text(SCRIPT)
    page.get_by_label("Why not against").select_option(label="Ana")
    page.get_by_role("button", name="Ask").click()
    expect(page.locator("#why-not")).to_contain_text(SCRIPT)
    page.keyboard.press("Escape")
    play(page, 3, "555")

    follow(page, "Final standings")
    scores = [page.locator(f"td.is-{column}").all_inner_texts() for column in ("name", "score")]
    assert dict(zip(*scores, strict=True)) == {
        "Ana": "2", "Di": "2", "Bo": "1½", "Cy": "1", "Flo": "1", SCRIPT: "1",
        "Ed (withdrawn)": "½",
    }  # fmt: skip
    sheet = page.request.get(page.get_by_role("link", name="PDF").evaluate("link => link.href"))
    assert SCRIPT in PdfReader(io.BytesIO(sheet.body())).pages[0].extract_text()
    page.get_by_role("link", name="Di", exact=True).click()
    expect(page.locator("#working")).to_contain_text("Cy")
    page.keyboard.press("Escape")

    final = read(exported(page, "TRF 2026")).tournament
    assert [game.result for game in final.rounds[0].games] == ["0-1", "0-1", "1/2-1/2"]
    assert SCRIPT in [player.name for player in final.players]


def test_a_mcmahon_event_from_a_spreadsheet_to_the_egd_table(page):
    rows = "Name,Rank\nAki Ito,3d\nBen Roy,2d\nCai Wu,1d\nDov Paz,1d\nEva Lund,4k\nFay Oro,9k\n"
    bring(page, "go.csv", rows.encode())
    expect(page.get_by_label("Kind of event")).to_have_value("mcmahon")
    page.get_by_label("Rounds").fill("2")
    press(page, "Accept")
    follow(page, "Rules")
    page.get_by_label("Bar", exact=True).fill("1d")
    with page.expect_navigation():
        page.keyboard.press("Enter")

    follow(page, "Rounds")
    play(page, 1, "110")
    # 4k against 9k is five ranks, less one.
    last = page.locator("#boards tbody tr").last.locator("td")
    white, black = ["Eva Lund", "4k", "26↓"], ["Fay Oro", "9k", "21↑"]
    expect(last).to_have_text([*white, "0 – 1", *black, "4", "0.5"])
    play(page, 2, "111")

    table = exported(page, "EGD table")
    final = read(table).tournament
    assert [len(round.games) for round in final.rounds] == [3, 3]
    assert "+/b4" in table.decode()


def test_a_team_event_with_a_changed_line_up(page):
    teams = [{"id": name, "players": [f"{name}{n}" for n in (1, 2, 3)]} for name in "ABCD"]
    players = [{"id": id, "name": id} for team in teams for id in team["players"]]
    event = {"name": "Cup", "system": "team-swiss", "total_rounds": 2, "matches": {"boards": 2}}
    bring(page, "cup.json", json.dumps(event | {"teams": teams, "players": players}).encode())
    press(page, "Accept")
    follow(page, "Rounds")
    play(page, 1, "")

    with page.expect_navigation():
        page.keyboard.press("Enter")
    page.get_by_role("group", name="Board 2").get_by_label("A", exact=True).select_option("A3")
    press(page, "Save the line-ups")
    # The keys go by side, not colour: team A has Black on board 2, and wins there too.
    type_results(page, "1150")
    matches = page.locator("[data-match]")
    expect(matches).to_have_text(["2 – 0", "½ – 1½"])
    matches.first.click()
    expect(page.get_by_text("A3")).to_be_hidden()
    play(page, 2, "5555")

    follow(page, "Final standings")
    expect(page.locator("td.is-name").first).to_have_text("A")
    final = read(exported(page, "TRF 2026")).tournament
    names = {player.id: player.name for player in final.players}
    board = final.rounds[0].games[0].boards[1]
    assert (names[board.white], names[board.black], board.result) == ("C2", "A3", "0-1")


def test_typing_in_a_round_of_a_thousand_never_waits_for_the_server(page, api):
    arbiter = Arbiter(api, {"system": "dutch", "total_rounds": 9, "players": entrants(1000)})
    api.post(f"/v1{arbiter.url}/pair")
    api.post(f"/v1{arbiter.url}/publish")
    # No save leaves the page until all is typed.
    page.add_init_script(
        """const opened = new Promise((open) => (window.letThrough = open)), send = fetch;
        window.fetch = (...request) => opened.then(() => send(...request));"""
    )
    page.goto(f"{arbiter.url}/rounds/1")
    page.keyboard.type("10511")
    page.keyboard.press("Backspace")
    page.keyboard.type("0/499\n+-1")
    assert page.locator("[data-state=saving]").count() == 7
    page.evaluate("() => letThrough()")
    type_results(page, "")
    results = [game.get("result") for game in arbiter.games(1)]
    assert results == ["1-0", "0-1", "1/2-1/2", "1-0", "0-1", *[None] * 493, "+-", "-+"]
    expect(page.locator("[data-done]")).to_have_text("7")


def test_a_failed_save_shows_until_it_is_sent_again(page, api, complaints):
    arbiter = Arbiter(api, {"players": entrants(4)})
    page.goto(f"{arbiter.url}/rounds/1")
    play(page, 1, "")
    page.context.set_offline(True)
    type_results(page, "1")
    page.context.set_offline(False)
    type_results(page, "0")
    expect(page.locator("#unsaved")).to_contain_text("Results not saved: 1.")
    assert [game.get("result") for game in arbiter.games(1)] == [None, "0-1"]
    page.get_by_role("button", name="Try again").click()
    expect(page.locator("#unsaved")).to_be_hidden()
    assert [game.get("result") for game in arbiter.games(1)] == ["1-0", "0-1"]
    complaints[:] = [said for said in complaints if "ERR_INTERNET_DISCONNECTED" not in str(said)]


def test_a_phone_finds_its_table_and_follows_the_event_through_a_private_spell(page, api):
    arbiter = Arbiter(api, {"players": [*entrants(3), {"id": "x", "name": SCRIPT}]})
    api.patch(f"/v1{arbiter.event}", json={"public": True})
    page.set_viewport_size({"width": 360, "height": 700})
    page.clock.install()
    page.goto(f"/live/{arbiter.id}")
    page.get_by_label("Find my table").fill("script")
    expect(page.locator(".found")).to_contain_text("Nobody of that name")
    api.post(f"/v1{arbiter.url}/pair")
    api.post(f"/v1{arbiter.url}/publish")
    wait_for_poll(page, page.locator(".found .number"), "2")
    expect(page.locator(".found strong")).to_have_text(SCRIPT)
    assert page.evaluate("() => document.documentElement.scrollWidth") == 360
    api.patch(f"/v1{arbiter.event}", json={"public": False})
    wait_for_poll(page, page.locator("#live"), "not public just now")
    api.patch(f"/v1{arbiter.event}", json={"public": True})
    wait_for_poll(page, page.locator(".found strong"), SCRIPT)


def test_a_phone_shows_each_result_as_a_button_of_its_own(page, api):
    arbiter = Arbiter(api, {"players": entrants(4)})
    api.post(f"/v1{arbiter.url}/pair")
    api.post(f"/v1{arbiter.url}/publish")
    page.set_viewport_size({"width": 360, "height": 700})
    page.goto(f"{arbiter.url}/rounds/1")
    draw = page.locator(".keypad [data-result='1/2-1/2']")
    expect(draw).not_to_have_css("border-left-color", "rgba(0, 0, 0, 0)")
    assert page.evaluate("() => document.documentElement.scrollWidth") == 360
    draw.click()
    type_results(page, "")
    assert [game.get("result") for game in arbiter.games(1)] == ["1/2-1/2", None]


def test_a_job_shows_its_progress_and_gives_its_results(page, make_client, served_database):
    make_client(database=str(served_database), workers=1)
    page.goto("/jobs")
    files = {"night.json": (EXAMPLES / "club-night.json").read_bytes(), "broken.trf": b"?"}
    page.set_input_files(
        "[name=files]",
        [{"name": name, "mimeType": "text/plain", "buffer": data} for name, data in files.items()],
    )
    press(page, "Start")
    expect(page.locator(".rows .badge")).to_have_text(["Done", "Failed"])
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the results").click()
    names = zipfile.ZipFile(download.value.path()).namelist()
    assert names == ["night.txt", "broken.error.json"]

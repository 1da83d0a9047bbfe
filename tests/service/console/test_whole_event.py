"""Check-in, results by table and the steps between phases, in the console."""

import html
import json
import re

from playwright.sync_api import expect

from tests.service.console.arbiter import Arbiter, text_of
from tests.service.console.browsing import follow, press
from tests.service.terminal import EXAMPLES


def opened(page, api, document):
    made = api.post("/v1/events", json=document).json()
    page.goto(f"/events/{made['id']}")
    return f"/events/{made['id']}"


def example(name):
    return json.loads((EXAMPLES / f"{name}.json").read_text(encoding="utf-8"))


def by_table(page, *typed):
    for text in typed:
        with page.expect_navigation():
            page.get_by_label("Table and result").fill(text)
            page.keyboard.press("Enter")


def test_closing_the_check_in_waits_for_ticks_on_their_way(page, api):
    players = [{"id": name, "checked_in": name == "Abe"} for name in ("Abe", "Bo", "Cy", "Dot")]
    page.goto(f"{opened(page, api, {'players': players})}/check-in")
    page.evaluate(
        """() => {
            const send = fetch, held = new Promise((go) => (window.release = go));
            window.fetch = (...asked) => held.then(() => send(...asked));
        }"""
    )
    for name in ("Bo", "Cy", "Close check-in"):
        page.get_by_role("button", name=name).click()
    page.evaluate("release()")
    expect(page.get_by_text("Left out until they check in: Dot.")).to_be_visible()


def test_enter_ticks_the_name_that_was_typed(page, api):
    players = [{"id": name} for name in ("Adelina, Bo", "Li Nan", "Na Li")]
    page.goto(f"{opened(page, api, {'players': players})}/check-in")
    page.get_by_label("Name").fill("li na")
    page.keyboard.press("Enter")
    expect(page.locator("#ticked")).to_have_text("Na Li is checked in.")


def test_two_desks_check_in_by_keyboard_and_by_touch(page, api):
    names = {"open": ["Núñez, Íñigo", "Li Na", "Lind, Bo", "<b>Cy</b>"], "juniors": ["Abe", "Dot"]}
    sections = [
        {
            "id": id,
            "tournament": {"name": id.title(), "players": [{"id": n, "name": n} for n in own]},
        }
        for id, own in names.items()
    ]
    event = opened(page, api, {"name": "Weekend", "sections": sections})
    page.goto(f"{event}/check-in")
    phone = page.context.new_page()
    phone.set_viewport_size({"width": 390, "height": 700})
    phone.goto(f"{event}/check-in?section=juniors")
    for name in names["juniors"]:
        phone.get_by_role("button", name=name).click()
    expect(phone.locator("#ticked")).to_have_text("Dot is checked in.")
    page.bring_to_front()
    page.keyboard.type("nunez\nli")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.locator("#closing [data-done]")).to_have_text("4")
    press(page, "Close check-in")
    expect(page.get_by_text("Left out until they check in: Li Na, <b>Cy</b>.")).to_be_visible()
    page.get_by_role("button", name="Li Na").click()
    expect(page.locator("#ticked")).to_contain_text("is paired from round 1")

    page.goto(event)
    press(page, "Pair all sections")
    press(page, "Publish all drafts")
    page.goto(f"{event}/results")
    by_table(page, "1 +-", "2 1")
    expect(page.locator(".note.done")).to_have_text("Juniors, round 1, table 2: Abe – Dot: 1-0")
    page.goto(event)
    follow(page, "Forfeits: 1")
    press(page, "Withdraw those ticked")
    expect(page.get_by_text("Withdrawn: 1")).to_be_visible()


def test_leaving_an_unsaved_seeding_asks_first(page, api):
    event = opened(page, api, example("football-cup"))
    asked = []
    page.on("dialog", lambda dialog: asked.append(dialog.type))
    for leave in (lambda: press(page, "Save the order"), lambda: follow(page, "Rules")):
        page.goto(f"{event}/sections/summer-cup/seeding")
        assert asked == []
        page.locator(".handle").first.press("ArrowDown")
        leave()
    assert asked == ["beforeunload"]


def test_a_penalty_is_removed_and_a_round_off_is_no_withdrawal(make_client):
    arbiter = Arbiter(make_client(), {"players": [{"id": "Ana"}, {"id": "Bo"}]})
    page = arbiter.do("entry?id=Ana", "adjust", points="-0.5", reason='"Late"')
    given = html.unescape(re.search(r'name="adjustment" value="(.*?)"', page.text)[1])
    arbiter.do("entry?id=Ana", "remove_adjustment", adjustment=given)
    assert "adjustments" not in arbiter.document
    assert "Ana is away in round 1." in text_of(arbiter.do("entry?id=Ana", "stay_away", round=1))


def test_a_tie_on_the_cut_line_is_shown_and_a_drawn_final_asks_who_goes_on(make_client):
    games = [{"white": a, "black": b, "result": "1/2-1/2"} for a, b in ("AB", "CD")]
    players = [{"id": id} for id in "ABCD"]
    arbiter = Arbiter(make_client(), {"players": players, "rounds": [{"games": games}]})
    assert "These share place 1. Tick who goes through: 2" in text_of(arbiter.get("next-phase"))
    form = {"top": 2, "system": "knockout", "name": "Final", "through": ["open:D"]}
    assert arbiter.post("next-phase", "start", **form).status_code == 422
    arbiter.do("next-phase", "start", **form | {"through": ["open:B", "open:D"]})
    arbiter.url = f"{arbiter.event}/sections/final"
    arbiter.play(1)
    assert arbiter.pairs(1) == [{"B", "D"}]
    arbiter.do(f"{arbiter.event}/results", "enter", result=f"{arbiter.games(1)[0]['table']} =")
    assert "B and D finished level. Who goes on?" in text_of(arbiter.get("bracket"))
    assert "D wins after a draw." in text_of(arbiter.do("bracket", "go_on", winner="D"))

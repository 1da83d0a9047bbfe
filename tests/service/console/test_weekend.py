"""The weekend that docs/console.md tells of, in Chromium."""

import io
from pathlib import Path

from playwright.sync_api import expect
from pypdf import PdfReader

from pairwright.exports import read
from tests.service.console.browsing import exported, follow, press, type_results, wait_for_poll
from tests.service.rating_lists import fide_text, zipped

SHEET = (Path(__file__).parents[3] / "examples" / "entries.csv").read_bytes()
SECTIONS = ["Open", "Under 1800", "Juniors"]


def upload(page, name, data, button):
    page.set_input_files("[type=file]", {"name": name, "mimeType": "text/plain", "buffer": data})
    press(page, button)


def printed(page, link):
    address = page.get_by_role("link", name=link).evaluate("link => link.href")
    sheets = PdfReader(io.BytesIO(page.request.get(address).body())).pages
    return " ".join(sheet.extract_text() for sheet in sheets)


def test_a_weekend_from_sign_up_to_prize_giving(page):
    event = take_entries(page)
    check_in(page, event)
    play_round_1(page, event)
    settle_a_dispute(page, event)
    give_prizes(page, event)


def take_entries(page):
    page.goto("/new")
    page.get_by_label("Name of the event").fill("Spring Weekend")
    page.get_by_label("Sections", exact=True).fill("\n".join(SECTIONS))
    page.get_by_label("Rounds").fill("2")
    press(page, "Create")
    event = page.url

    follow(page, "Entries")
    upload(page, "entries.csv", SHEET, "Read the file")
    press(page, "Make the ticked changes")
    page.goto(f"{event}/entries")
    upload(page, "entries.csv", SHEET + b"Venn,Ada,,2300,,IRL,F,1994,,Open\n", "Read the file")
    expect(page.locator(".changes tbody tr")).to_contain_text(["Venn, Ada"])
    expect(page.get_by_text("Unchanged: 23")).to_be_visible()
    press(page, "Make the ticked changes")

    page.goto(f"{event}/entries")
    follow(page, "Load a list")
    upload(page, "list.zip", zipped(fide_text()), "Load the list")
    page.goto(f"{event}/entries")
    follow(page, "Update from the list")
    expect(page.locator(".changes")).to_contain_text("2412")
    press(page, "Make the ticked changes")

    follow(page, "Public page")
    press(page, "Make it public")
    return event


def check_in(page, event):
    page.goto(event)
    follow(page, "Check-in")
    page.keyboard.type("quiroga\n")
    expect(page.locator("#ticked")).to_contain_text("Quiroga, Inés is checked in")
    waiting = page.locator("#arrivals [aria-pressed=false]").filter(has_not_text="Demir")
    for _ in range(22):
        waiting.first.click()
    expect(page.locator("#closing [data-done]")).to_have_text("23")
    press(page, "Close check-in")
    expect(
        page.locator("#arrivals li", has_text="Demir").locator("[data-state='Left out']")
    ).to_have_count(1)


def play_round_1(page, event):
    page.goto(event)
    press(page, "Pair all sections")
    press(page, "Publish all drafts")
    hall = printed(page, "Print all pairings")
    assert all(name in hall for name in SECTIONS)
    assert "Demir" not in hall

    phone = page.context.new_page()
    phone.clock.install()
    phone.goto(event.replace("/events/", "/live/"))
    phone.get_by_label("Find my table").fill("ada venn")
    # Her rating from the list makes her the second seed of ten, who meets the seventh.
    expect(phone.locator(".found")).to_contain_text("Table2")
    expect(phone.locator(".found")).to_contain_text("Black against Παπαδάκη")

    follow(page, "Results by table")
    for table, result in zip(range(6, 12), ["1-0", "0-1", "=", "1-0", "1-0", "+-"], strict=True):
        page.get_by_label("Table and result").fill(f"{table} {result}")
        press(page, "Save")
    page.goto(f"{event}/sections/open")
    type_results(page, "11555")
    wait_for_poll(phone, phone.locator(".boards .result b").nth(1), "1 – 0")
    phone.close()

    page.goto(event)
    follow(page, "Forfeits: 1")
    press(page, "Withdraw those ticked")


def settle_a_dispute(page, event):
    page.goto(f"{event}/sections/open")
    type_results(page, "/2\n0/1\n0")
    page.get_by_role("link", name="Undo").click()
    expect(page.locator("#panel")).to_contain_text("Table 1 · Halvorsen, Eirik")
    press(page, "Undo")
    expect(page.locator("[data-line]").first).to_have_text("1 – 0")
    page.goto(f"{event}/history?find=venn")
    expect(page.locator(".altered").first).to_contain_text("Round 1 · Table 2")
    expect(page.locator(".altered").first).to_contain_text("1 – 0 → 0 – 1")


def give_prizes(page, event):
    page.goto(f"{event}/sections/open")
    press(page, "Pair round 2")
    press(page, "Publish")
    # The two winners of round 1 meet on the top board and draw.
    type_results(page, "55555")
    follow(page, "Final standings")
    follow(page, "Prizes")
    page.locator("#save_places-form").get_by_label("Amounts").fill("300\n200")
    press(page, "Save")
    winners = page.locator("#awards tbody tr")
    expect(winners).to_contain_text(["250", "250"])
    assert all(name in printed(page, "Sheet for the ceremony") for name in ("Venn", "Halvorsen"))

    report = read(exported(page, "TRF 2026")).tournament
    assert [len(round.games) for round in report.rounds] == [5, 5]

"""A card-game Swiss with a top 8, and football groups with a knockout, from start to winner."""

from pathlib import Path

from playwright.sync_api import expect

from tests.service.console.browsing import bring, follow, press, type_results

EXAMPLES = Path(__file__).parents[3] / "examples"


def pairs(page):
    names = page.locator("#boards tr:not(.bye) [data-panel]").all_inner_texts()
    return list(zip(names[::2], names[1::2], strict=True))


def play(page, round, better, score):
    """The one for whom `better` is less wins every game by the same score."""
    press(page, f"Pair round {round}")
    press(page, "Publish")
    games = pairs(page)
    type_results(
        page, "".join(f"{score if better(a) < better(b) else score[::-1]}\n" for a, b in games)
    )
    return games


def test_a_card_game_swiss_with_a_top_8(page):
    names = ["Ana", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hana", "Ivo", "Jun", "Kit", "Lou"]
    bring(page, "cards.csv", "\n".join(["Name", *names]).encode())
    page.get_by_label("Kind of event").select_option("magic")
    page.get_by_label("Rounds").fill("3")
    press(page, "Accept")
    follow(page, "Rounds")
    for round in (1, 2, 3):
        play(page, round, str, "2-1")

    follow(page, "Final standings")
    expect(page.locator("thead")).to_contain_text("OMW")
    expect(page.locator("tbody tr", has=page.get_by_text("Ana", exact=True))).to_contain_text(
        "3–0–0"
    )
    follow(page, "Next phase")
    page.get_by_label("How many go through").fill("8")
    press(page, "Show who goes through")
    sure = page.locator(".group-cards li").count()
    for tied in page.locator("[name=through]").all()[: 8 - sure]:
        tied.check()
    press(page, "Start the next phase")

    follow(page, "Rounds")
    assert [len(play(page, round, str, "2-0")) for round in (1, 2, 3)] == [4, 2, 1]
    follow(page, "Bracket")
    expect(page.get_by_text("Ana has won the event.")).to_be_visible()


def test_football_groups_with_a_knockout_and_a_drawn_final(page):
    bring(page, "cup.json", (EXAMPLES / "football-cup.json").read_bytes())
    press(page, "Accept")
    follow(page, "Seeding")
    seed = page.locator(".sortable .name").all_inner_texts().index
    follow(page, "Split into groups")
    press(page, "Make these groups")

    best = []
    for group in ("Group A", "Group B"):
        page.goto(page.url.partition("/sections")[0])
        with page.expect_navigation():
            page.locator(".tiles a", has_text=group).click()
        follow(page, "Rounds")
        for round in (1, 2, 3):
            play(page, round, seed, "3-1")
        follow(page, "Final standings")
        expect(page.locator("td.is-score")).to_have_text(["9", "6", "3", "0"])
        expect(page.locator("td.is-GD")).to_have_text(["6", "2", "-2", "-6"])
        best.append(page.locator("td.is-name").all_inner_texts())
    follow(page, "Next phase")
    press(page, "Start the next phase")

    follow(page, "Rounds")
    (a1, a2, *_), (b1, b2, *_) = best
    assert set(map(frozenset, play(page, 1, seed, "1-0"))) == {
        frozenset((a1, b2)),
        frozenset((b1, a2)),
    }
    press(page, "Pair round 2")
    press(page, "Publish")
    ((_, second),) = pairs(page)
    type_results(page, "2-2\n0")
    follow(page, "Final standings")
    expect(page.locator("td.is-place")).to_have_text(["1", "2", "3=", "3="])
    follow(page, "Bracket")
    expect(page.get_by_text(f"{second} has won the event.")).to_be_visible()

"""Takes the manual's pictures of the console from the demo: python -m tools.pictures"""

import io
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import Page, sync_playwright

from tests.service.console.browsing import follow, press, type_results
from tests.service.serving import Command

IMAGES = Path(__file__).parents[1] / "docs" / "images"
LAPTOP, PHONE, GAP = 1200, 360, 24


def main() -> None:
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        server = Command(Path(folder, "log"), "serve", "--demo", "--port", "0", "--workers", "0")
        try:
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
            page = browser.new_page(base_url=server.said(r"(http://\S+) ")[1])
            page.set_default_timeout(120_000)
            _take(page)
        finally:
            server.process.terminate()
            server.process.wait()


def _take(page: Page) -> None:
    festival, go, teams = (
        _address(page, name)
        for name in ("Harbour Chess Festival", "Spring Go Congress", "Riverside Team Cup")
    )
    page.goto(festival)
    _save("festival", _shot(page, LAPTOP, 470))

    page.goto(f"{festival}/sections/open")
    type_results(page, "105/9\n5")
    page.evaluate("() => scrollTo(0, 0)")
    _save("round", _shot(page))
    page.keyboard.press("ArrowLeft")
    page.wait_for_selector("#panel[open]")
    _save("explain", _shot(page))
    page.goto(f"{festival}/history")
    _save("history", _shot(page, LAPTOP, 600))

    page.goto(f"{go}/sections/main/own-rule")
    page.get_by_label("Largest difference").fill("9")
    page.wait_for_selector("#preview strong")
    _save("rule", _shot(page, LAPTOP, 660))
    page.goto(f"{go}/sections/main/compare")
    page.locator("[name=with]").nth(3).check()
    press(page, "Compare")
    page.locator(".scorecard").evaluate("card => card.scrollIntoView()")
    _save("compare", _shot(page))

    phones = []
    for address in (
        f"{festival.replace('events', 'live')}?name=quiroga+ines",
        f"{go.replace('events', 'live')}?view=standings",
        f"{teams}/sections/first-division",
    ):
        page.set_viewport_size({"width": PHONE, "height": 720})
        page.goto(address)
        phones.append(_shot(page, PHONE, 720))
    row = Image.new("RGB", (3 * PHONE + 2 * GAP, 720), "white")
    for place, phone in enumerate(phones):
        row.paste(phone, (place * (PHONE + GAP), 0))
    _save("phones", row)


def _address(page: Page, event: str) -> str:
    page.goto("/")
    follow(page, event)
    return page.url


def _shot(page: Page, width: int = LAPTOP, height: int = 760) -> Image.Image:
    page.set_viewport_size({"width": width, "height": height})
    return Image.open(io.BytesIO(page.screenshot())).convert("RGB")


def _save(name: str, picture: Image.Image) -> None:
    picture.quantize(128, Image.Quantize.MAXCOVERAGE).save(IMAGES / f"{name}.png", optimize=True)


if __name__ == "__main__":
    main()

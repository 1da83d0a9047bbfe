"""The console in Chromium, on the last round of the reference event of 1,000 players."""

import shutil
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Page, sync_playwright

from benchmarks.harness import Figure, best_of, reference, report
from tests.service.serving import Command

TOPIC = "Console"
PLAYERS = 1000
KEYS = 20

# From the key to the frame that shows it.
_KEY_TO_FRAME = """async () => {
    const start = performance.now();
    document.activeElement.dispatchEvent(new KeyboardEvent("keydown", {key: "x", bubbles: true}));
    await new Promise((shown) => requestAnimationFrame(() => setTimeout(shown)));
    return (performance.now() - start) / 1000;
}"""


def measure() -> list[Figure]:
    chromium = shutil.which("chromium") or sys.exit("This benchmark needs chromium on PATH.")
    event = (reference() / "dutch-large" / f"open-p{PLAYERS}-r9.trf").read_bytes()
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        server = Command(Path(folder, "serve.log"), "serve", "--port", "0", "--workers", "0")
        try:
            with server.client() as api:
                made = api.post("/v1/events", content=event).json()
            page = playwright.chromium.launch(executable_path=chromium).new_page()
            section = f"/events/{made['id']}/sections/{made['sections'][0]['id']}"
            return _timings(page, str(api.base_url.join(f"{section}/rounds/9")))
        finally:
            server.process.terminate()
            server.process.wait()


def _timings(page: Page, address: str) -> list[Figure]:
    def all_saved() -> None:
        page.wait_for_selector("[data-state=saving]", state="detached")

    def type_and_save() -> None:
        page.keyboard.type("+" * KEYS)
        all_saved()

    opening = best_of(lambda: page.goto(address), 4, time.perf_counter)
    page.keyboard.press("Home")
    keys = sorted(page.evaluate(_KEY_TO_FRAME) for _ in range(KEYS))
    all_saved()
    saving = best_of(type_and_save, 2, time.perf_counter) / KEYS
    return [
        Figure(TOPIC, "open round 9", opening, "s", PLAYERS),
        Figure(TOPIC, "show a typed result, median", keys[KEYS // 2], "s", PLAYERS),
        Figure(TOPIC, "save a result, behind the typing", saving, "s", PLAYERS),
    ]


if __name__ == "__main__":
    report(measure())

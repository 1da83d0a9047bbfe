"""What an arbiter does in a browser, step by step."""

from pathlib import Path

from playwright.sync_api import expect

from tests.service.console.arbiter import Arbiter
from tests.service.serving import eventually


def follow(page, name, role="link"):
    with page.expect_navigation():
        page.get_by_role(role, name=name, exact=True).first.click()


def press(page, name):
    follow(page, name, "button")


def bring(page, name, data):
    """Drop a file on the page for new events."""
    page.goto("/new")
    dropped = page.evaluate_handle(
        """([name, bytes]) => {
            const dropped = new DataTransfer();
            dropped.items.add(new File([new Uint8Array(bytes)], name));
            return dropped;
        }""",
        [name, list(data)],
    )
    with page.expect_navigation():
        page.dispatch_event(".drop", "drop", {"dataTransfer": dropped})


def type_results(page, keys):
    page.keyboard.type(keys)
    expect(page.locator("[data-state=saving]")).to_have_count(0)


def play(page, round, keys):
    press(page, f"Pair round {round}")
    press(page, "Publish")
    type_results(page, keys)


def exported(page, name):
    follow(page, "Print and export")
    with page.expect_download() as download:
        page.get_by_role("link", name=name).click()
    return Path(download.value.path()).read_bytes()


def drag(page, source, target):
    name = source.get_attribute("data-name")
    start, end = source.bounding_box(), target.bounding_box()
    page.mouse.move(start["x"] + 15, start["y"] + 15)
    page.mouse.down()
    page.mouse.move(start["x"] + 15, start["y"] + 5, steps=3)
    page.wait_for_selector(".sortable-fallback")
    page.mouse.move(end["x"] + 15, end["y"] + 4, steps=12)
    expect(page.locator(".handle").first).to_have_attribute("data-name", name)
    page.mouse.up()


def opened(page, api, document):
    """A new event, on the page of its first round, which is published."""
    arbiter = Arbiter(api, document)
    for step in ("pair", "publish"):
        assert api.post(f"/v1{arbiter.url}/{step}").is_success
    page.goto(f"{arbiter.url}/rounds/1")
    return arbiter


def wait_for_poll(page, locator, text):
    """With `page.clock` installed: lets the page poll until it shows the text."""

    def is_shown():
        page.clock.fast_forward(5000)
        return text in " ".join(locator.all_inner_texts())

    eventually(is_shown)

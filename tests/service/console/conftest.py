import pytest
from fastapi.testclient import TestClient
from playwright.sync_api import expect

from pairwright.service.app import create_app
from pairwright.service.settings import Settings
from tests.service.chromium import running_chromium
from tests.service.console.arbiter import Arbiter, entrants
from tests.service.serving import Command

PATIENCE_MS = 90_000


@pytest.fixture(scope="session")
def client(tmp_path_factory):
    database = tmp_path_factory.mktemp("console") / "app.db"
    app = create_app(Settings(database=str(database), workers=0, solvers=1))
    with TestClient(app, base_url="http://127.0.0.1") as client:
        yield client


@pytest.fixture
def arbiter(client):
    return Arbiter(client, {"system": "dutch", "total_rounds": 4, "players": entrants(8)})


@pytest.fixture(scope="session")
def served_database(tmp_path_factory):
    return tmp_path_factory.mktemp("browser") / "served.db"


@pytest.fixture(scope="session")
def api(served_database):
    """A client of a real server. It has no job worker, which would poll through all the tests."""
    log = served_database.with_suffix(".log")
    server = Command(log, "serve", "--port", "0", database=served_database, workers=0, solvers=1)
    try:
        with server.client() as client:
            # It idles for about as long as the server keeps a connection, so it reuses none.
            client.headers["Connection"] = "close"
            yield client
    finally:
        server.process.terminate()
        server.process.wait()


@pytest.fixture(scope="module")
def browser():
    """It ends with this module: while Playwright runs, `asyncio.run` fails in its process."""
    expect.set_options(timeout=PATIENCE_MS)
    with running_chromium() as browser:
        yield browser


@pytest.fixture
def complaints():
    """Errors in the browser's console, alerts, and requests to anywhere but the server."""
    return []


@pytest.fixture
def page(browser, api, complaints):
    def note_request(request):
        if not request.url.startswith(str(api.base_url)):
            complaints.append(request.url)

    def answer(dialog):
        if dialog.type == "alert":
            complaints.append(dialog.message)
        dialog.accept()

    # A row that is still gliding when the machine stalls could be passed twice in a drag.
    context = browser.new_context(base_url=str(api.base_url), reduced_motion="reduce")
    # On a busy machine a slow save is not a failed one.
    context.add_init_script("AbortSignal.timeout = () => new AbortController().signal")
    context.set_default_timeout(PATIENCE_MS)
    context.on("request", note_request)
    context.on("dialog", answer)
    context.on("weberror", lambda error: complaints.append(error.error))
    context.on(
        "console",
        lambda said: said.type == "error" and complaints.append((said.text, said.location)),
    )
    yield context.new_page()
    # Closing cuts off any poll that is under way, which is no fault of the page.
    before_closing = list(complaints)
    context.close()
    assert before_closing == []

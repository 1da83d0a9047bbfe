"""What the first release wrote must open in every later one."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

from tests.service.serving import all_results, finished

FOLDER = Path(__file__).with_name("format_1")
KEY = f"pw_{'0' * 12}_{'0' * 48}"
ROUND_2 = [("cy", "ana")]


def boards(pairing):
    return [(game["white"], game["black"]) for game in pairing["games"]]


def test_a_format_1_document_and_database_still_open(make_client, tmp_path):
    database = tmp_path / "old.db"
    with closing(sqlite3.connect(database)) as connection:
        connection.executescript((FOLDER / "database.sql").read_text(encoding="utf-8"))
    client = make_client(
        database=str(database), workers=1, require_keys=True, retention_days=36_500
    )
    client.headers["Authorization"] = f"Bearer {KEY}"

    document = (FOLDER / "document.json").read_bytes()
    assert boards(client.post("/v1/pair", content=document).json()) == ROUND_2

    # The newer job was still on the queue.
    queued, ended = (f"/v1/jobs/{job['id']}" for job in client.get("/v1/jobs").json()["jobs"])
    assert finished(client, queued)["done"] == 1
    paired, refused = all_results(client, ended)
    assert (boards(paired["result"]), refused["error"]["code"]) == (ROUND_2, "invalid-field")

    [listed] = client.get("/v1/events").json()
    event = f"/v1/events/{listed['id']}"
    [section] = client.get(event).json()["sections"]
    section = f"{event}/sections/{section['id']}"
    assert boards(client.get(section).json()["rounds"][1]) == ROUND_2
    assert client.post(f"{event}/undo").is_success
    assert len(client.get(section).json()["rounds"]) == 1


def test_a_festival_at_revision_0003_keeps_its_sections_drafts_log_and_job(make_client, tmp_path):
    database = tmp_path / "old.db"
    with closing(sqlite3.connect(database)) as connection:
        connection.executescript((FOLDER / "revision_0003.sql").read_text(encoding="utf-8"))
        id, version, content = connection.execute(
            "SELECT id, version, content FROM events"
        ).fetchone()
    client, event = make_client(database=str(database)), f"/v1/events/{id}"

    assert client.get(f"{event}/export").json() == json.loads(content)
    assert len(client.get(f"{event}/log").json()) == version
    assert [job["status"] for job in client.get("/v1/jobs").json()["jobs"]] == ["queued"]
    for _ in range(version - 1):
        assert client.post(f"{event}/undo").is_success
    assert client.get(event).json()["sections"] == []
    for _ in range(version - 1):
        assert client.post(f"{event}/redo").is_success
    assert client.get(f"{event}/export").json() == json.loads(content)

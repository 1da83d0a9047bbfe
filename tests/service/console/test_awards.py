"""Prizes and norms from the command line, over HTTP and in the console."""

import json

import pytest

from tests.service.console.arbiter import Arbiter, text_of
from tests.service.terminal import EXAMPLES, pairwright

MASTERS = EXAMPLES / "masters.json"


@pytest.fixture
def arbiter(client):
    document = json.loads(MASTERS.read_text(encoding="utf-8"))
    del document["name"], document["prizes"]
    return Arbiter(client, document)


@pytest.mark.parametrize("task", ["prizes", "norms"])
def test_the_command_and_the_route_agree(client, task):
    answer = client.post(f"/v1/{task}", content=MASTERS.read_bytes()).json()
    assert json.loads(pairwright(task, str(MASTERS), "--format", "json").out) == answer
    assert "Falk Reuter" in json.dumps(answer)
    sheet = client.post(f"/v1/{task}?format=pdf&language=zh-TW", content=MASTERS.read_bytes())
    assert sheet.content.startswith(b"%PDF")


def test_prizes_are_set_up_by_form(arbiter):
    assert "No prize list yet" in text_of(arbiter.get("prizes"))
    usual = {"sharing": "hort", "unit": "1", "withdrawn": "eligible"}
    refused = arbiter.post("prizes", "save_places", places="100,50", **usual)
    assert "with spaces between them" in text_of(refused)
    arbiter.do("prizes", "save_places", places="1000, 600", **usual)
    junior = {"form": "category-0", "name": "<b>U18</b>", "amounts": "80", "max_age": "18"}
    page = arbiter.do("prizes", "save_category", **junior)
    assert "Falk Reuter 1 6 900" in text_of(page)
    assert "<b>U18</b> 1 Ilka Musil 8 3 80" in text_of(page)
    assert "<b>U18" not in page.text
    assert arbiter.get("files/prizes", format="pdf").content.startswith(b"%PDF")
    arbiter.do("prizes", "save_category", **junior | {"amounts": "90", "labels.country": "ger"})
    assert "Jan Tessen" in text_of(arbiter.get("prizes"))
    arbiter.do("prizes", "remove_category", number="0")
    assert arbiter.document["prizes"] == {"places": [1000, 600], "sharing": "hort", "unit": 1}


def test_a_norm_and_its_working_are_shown(arbiter):
    assert "FM Falk Reuter IM Achieved 9 6 2390 2515" in text_of(arbiter.get("norms"))
    assert "Performance 2515 ≥ 2600 not met" in text_of(arbiter.get("norms", id="falk"))
    arbiter.do("norms", "save_kind", event="zonal")
    assert arbiter.document["norms"] == {"event": "zonal"}

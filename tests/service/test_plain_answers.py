"""What fills a sentence at run time is plain too: names and titles, never ids or codes."""

import re

import pytest

from pairwright.exports.languages import say
from pairwright.model.notices import Refusal
from pairwright.service.tasks import run_task
from tests.stories import section

PLAYERS = [{"id": f"zq{n}", "name": f"Player {n}", "rating": 2000 - n} for n in range(1, 8)]
ROUNDS = (
    "zq1 1-0 zq4, zq5 0-1 zq2, zq3 1-0 zq6, zq7 bye",
    "zq6 0-1 zq1, zq2 1-0 zq4, zq7 0-1 zq3, zq5 bye",
    "zq4 * zq1, zq2 * zq3, zq5 * zq7, zq6 bye",
)
QUESTIONS = [
    ("check", {}),
    ("compare", {"round": 2}),
    ("compare", {"all_rounds": True}),
    ("explain", {}),
    *(("explain", {"round": 2, "player": "zq1", "against": f"zq{n}"}) for n in range(2, 8)),
    ("repair", {"absent": ["zq2"]}),
    ("repair", {"absent": ["zq2"], "locked": [2]}),
    ("repair", {"apart": ["zq5", "zq7"], "locked": [1, 2]}),
    ("pair", {}),
]
IDS_AND_CODES = re.compile(r"zq\d|(?<![\w-])(?!tie-break)[a-z]+(?:[-_.][a-z0-9]+)+")


def said(task, data, options):
    try:
        output = run_task(task, data, options | {"format": "table"})
    except Refusal as refusal:
        return " ".join(say(notice) for notice in (refusal.notice, *refusal.details))
    return " ".join([output.data.decode(), *map(say, output.warnings)])


@pytest.mark.parametrize(
    "system", ["weighted", "mcmahon", "dutch", "dutch-2017", "dubov", "burstein"]
)
def test_answers_about_a_faulty_event_hold_no_id_and_no_code(system):
    apart = [{"players": ["zq1", "zq2"]}]
    event = section(PLAYERS, *ROUNDS, system=system, total_rounds=3, forbidden_pairs=apart)
    data = event.model_dump_json().encode()
    texts = [said(task, data, options) for task, options in QUESTIONS]
    assert "Player 1" in texts[0]
    assert IDS_AND_CODES.findall(" ".join(texts)) == []

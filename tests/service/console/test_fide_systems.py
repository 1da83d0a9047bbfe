"""The Dutch rules of 2017, Dubov and Burstein in the console."""

import pytest

from tests.service.console.arbiter import Arbiter, entrants, text_of


@pytest.mark.parametrize(
    ("system", "said"),
    [("dutch-2017", "bracket"), ("dubov", "average rating"), ("burstein", "Buchholz")],
)
def test_two_rounds_are_paired_and_explained(client, system, said):
    section = {"system": system, "total_rounds": 3, "players": entrants(8, rating=1500)}
    arbiter = Arbiter(client, section)
    arbiter.play(1)
    for table in range(1, 5):
        arbiter.result(1, table, "1-0")
    arbiter.play(2)
    assert len(arbiter.games(2)) == 4
    player = arbiter.games(2)[0]["white"]
    assert said in text_of(arbiter.get("rounds/2/explain", id=player))
    assert arbiter.get("rules").status_code == arbiter.get("standings").status_code == 200

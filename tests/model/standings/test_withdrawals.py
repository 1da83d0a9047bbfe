from pathlib import Path

from pairwright.exports import read
from pairwright.exports.tables import crosstable, standings_table
from pairwright.model.edits import Withdraw
from pairwright.model.rating_changes import rating_changes
from pairwright.model.standings import standings
from tests.stories import section

CASES = Path(__file__).parents[2] / "cases"


def case(name):
    return read((CASES / f"{name}.json").read_bytes()).tournament


def test_the_games_of_one_who_left_a_round_robin_early_count_for_nobody_and_are_rated():
    event = case("round-robin-early-withdrawal")
    table = standings(event, results=True)
    assert [(row.name, row.score) for row in table.rows] == [
        ("Ada Venn", 3.5),
        ("Bo Trask", 3),
        ("Cy Orme", 2.5),
        ("Di Pell", 1),
        ("Ed Roe", 0),
        ("Fay Sall", 0),
    ]
    assert (table.rows[-1].place, table.warnings[0].code) == (6, "games-annulled")
    assert "[0]" in next(crosstable(event, table).texts())
    assert [game.opponent for game in rating_changes(event).players[5].games] == ["1"]
    assert standings(event, round=1).rows[-1].name != "Fay Sall"
    counted = event.replace(standings={"early_withdrawals": "counted"})
    assert standings(counted).rows[0].name == "Bo Trask"


def test_the_games_stand_once_half_were_played():
    players = [{"id": "1", "away": [{"first_round": 4}]}, "2", "3", "4", "5"]
    rounds = ("2 1-0 5, 3 1-0 4", "5 1-0 3, 1 1-0 2", "3 0-1 1, 4 1-0 5")
    table = standings(section(players, *rounds, system="round-robin"))
    assert (table.rows[0].id, table.rows[0].score, table.warnings) == ("1", 2, [])


def test_one_who_withdrew_is_marked_and_one_who_misses_a_round_is_not():
    event = Withdraw(player="5").apply(case("withdrawn-unmarked"))
    event = Withdraw(player="6", until=3).apply(event)
    table = standings(event)
    assert [row.name for row in table.rows if row.withdrawn] == ["Ed Roe"]
    assert any("Ed Roe (withdrawn)" in row for row in standings_table(table).texts())
    assert not any(row.withdrawn for row in standings(event, round=1).rows)

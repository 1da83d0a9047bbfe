import pytest

from tests.service.console.arbiter import Arbiter, entrants, hidden, text_of


def confirm(arbiter, action, **query):
    """What the page asks, and what follows from saying yes."""
    asked = arbiter.get(f"{arbiter.event}/{action}", **query)
    return text_of(asked), arbiter.post(
        f"{arbiter.event}/{action}", action, change=hidden(asked, "change")
    )


def enter_elsewhere(arbiter, table, result):
    edit = {"op": "result", "table": table, "result": result}
    assert arbiter.client.post(f"/v1{arbiter.url}/edits", json=[edit]).status_code == 200


def results(arbiter):
    return [game["result"] for game in arbiter.games(1)]


def test_undo_names_ones_own_change_and_leaves_a_colleagues(arbiter):
    arbiter.play(1)
    arbiter.result(1, 1, "1-0")
    enter_elsewhere(arbiter, 2, "0-1")
    asked, done = confirm(arbiter, "undo")
    assert "Open · Round 1 · Table 1 · Player 1 – Player 5 Result: — → 1 – 0" in asked
    assert "Undone: Result entered · Open · Round 1 · Table 1" in text_of(done)
    assert results(arbiter) == [None, "0-1", None, None]
    assert "/redo?" in done.text
    assert "/redo?" not in confirm(arbiter, "redo")[1].text
    assert results(arbiter) == ["1-0", "0-1", None, None]


def test_a_colleagues_change_is_undone_only_by_name_and_with_a_warning(arbiter):
    arbiter.play(1)
    enter_elsewhere(arbiter, 2, "0-1")
    result = arbiter.version
    assert confirm(arbiter, "undo")[1].status_code == 409, "the result rests on the round"
    assert "perhaps by a colleague" in confirm(arbiter, "undo", change=result)[0]
    assert results(arbiter) == [None] * 4


def test_undoing_a_section_leaves_its_pages(arbiter):
    page = arbiter.do(f"{arbiter.event}/new", "create", name="Juniors", preset="dutch")
    undone = arbiter.do(f"{arbiter.event}/undo", "undo", change=arbiter.version, back=page.url.path)
    assert undone.url.path == arbiter.event


@pytest.mark.parametrize(
    ("sought", "line"),
    [
        ("table 1", "Round 1 · Table 1 · Player 1 – Player 5 Result: 1 – 0 → ½ – ½"),
        ("player 2", "Player 2 Rounds away: — → Away in round 3"),
        ("player 3", "Player 3 Bonus or penalty: — → -1 Phone"),
        ("Rules", "Win: 1 → 3"),
    ],
)
def test_the_history_gives_each_value_before_and_after(arbiter, sought, line):
    arbiter.play(1)
    arbiter.result(1, 1, "1-0")
    arbiter.result(1, 1, "=", was="1-0")
    arbiter.do("entry?id=p2", "stay_away", round=3, until=3)
    arbiter.do("entry?id=p3", "adjust", points="-1", reason="Phone")
    arbiter.do(
        "rules",
        "save",
        form="scoring",
        **{"scoring.win": 3, "scoring.draw": "½", "scoring.loss": 0},
    )
    page = text_of(arbiter.get(f"{arbiter.event}/history", find=sought))
    assert line in page
    assert "ithdrawn" not in page
    assert "Event created" not in page


def test_a_corrected_score_is_one_line(client):
    arbiter = Arbiter(client, {"game": "other", "players": entrants(2)})
    arbiter.play(1)
    arbiter.result(1, 1, "2-1")
    arbiter.result(1, 1, "2-3", was="2-1")
    page = text_of(arbiter.get(f"{arbiter.event}/history"))
    assert "Score: 2 – 1 → 2 – 3" in page
    assert "Result:" not in page

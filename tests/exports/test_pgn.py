import io

import chess.pgn
import pytest

from pairwright.exports import read
from pairwright.model import Refusal, parse_tournament
from pairwright.service.tasks import run_task
from tests.service.terminal import EXAMPLES

EVENT = {
    "name": "Open \\ 2027",
    "details": {
        "time_control": "90 min + 30 sec per move",
        "city": "Utrecht",
        "start_date": "2027-03-12",
        "round_dates": ["", "2027-03-13"],
    },
    "players": [
        {
            "id": "a",
            "name": 'Núñez, Ana "Rook"',
            "rating": 2412,
            "title": "IM",
            "federation_id": 99,
        },
        *({"id": id} for id in "bcde"),
    ],
    "rounds": [
        {
            "games": [
                {"table": 5, "white": "a", "black": "b", "result": "1/2-1/2"},
                {"table": 6, "white": "c", "black": "d", "result": "+-"},
            ],
            "byes": [{"player": "e", "kind": "pairing"}],
        },
        {"games": [{"white": "e", "black": "a"}, {"white": "b", "black": "c"}]},
    ],
}


def converted(data, **options):
    output = run_task("convert", data, {"to": "pgn", **options})
    file = io.StringIO(output.data.decode())
    games = list(iter(lambda: chess.pgn.read_game(file), None))
    assert not any(game.errors or game.variations for game in games)
    return [game.headers for game in games], output


def document():
    return parse_tournament(EVENT).model_dump_json().encode()


def test_a_round_is_read_back_by_python_chess():
    (first, second), output = converted(document(), round=1)
    assert (first["Round"], first["Board"], first["Date"]) == ("1.5", "5", "2027.03.12")
    assert (first["WhiteElo"], first["WhiteTitle"], first["WhiteFideId"]) == ("2412", "IM", "99")
    assert (first["Result"], second["Result"], "BlackElo" in first) == ("1/2-1/2", "*", False)
    assert '[White "Núñez, Ana \\"Rook\\""]' in output.data.decode()
    assert '[Event "Open \\\\ 2027"]' in output.data.decode()
    assert first["TimeControl"] == "5400+30"
    assert [warning.params for warning in output.warnings] == [{"boards": [6]}]


def test_the_last_round_is_the_default():
    games, _ = converted(document(), ascii=True)
    assert [(game["Round"], game["Date"], game["Result"]) for game in games] == [
        ("2.1", "2027.03.13", "*"),
        ("2.2", "2027.03.13", "*"),
    ]
    assert games[0]["Black"].startswith("Nunez")


def test_each_board_of_a_match_is_a_game():
    data = (EXAMPLES / "team-league.json").read_bytes()
    games, _ = converted(data, round=1)
    matches = read(data).tournament.rounds[0].games
    assert len({game["Round"] for game in games}) == sum(len(match.boards) for match in matches)
    assert games[0]["WhiteTeam"] == games[1]["BlackTeam"] != games[0]["BlackTeam"]


def test_go_has_no_pgn():
    with pytest.raises(Refusal, match="games of chess"):
        converted((EXAMPLES / "go-mcmahon.json").read_bytes())

"""Small events for the tests of tables and sheets."""

from pairwright.model import parse_tournament
from tests.stories import section


def chess():
    """Ana 2, Cy 1½, Bo 1, Ed 1, Di 0."""
    players = [{"id": "Ana", "title": "FM", "rating": 2300}, "Bo", "Cy", "Di", "Ed"]
    rounds = "Ana 1-0 Di, Bo =-= Cy, Ed bye", "Ed 0-1 Ana, Cy +- Di, Bo half"
    return section(players, *rounds, name="Club night", standings={"tiebreaks": ["WIN", "SB"]})


def go():
    game = {"white": "Ana", "black": "Bo", "result": "0-1", "handicap": 3}
    return parse_tournament(
        {
            "name": "Go day",
            "game": "go",
            "system": "mcmahon",
            "go": {"handicap": {}},
            "players": [{"id": "Ana", "rank": "1d"}, {"id": "Bo", "rank": "4k"}],
            "rounds": [{"games": [game]}],
        }
    )


def teams():
    """Rooks beat Pawns 1½ to ½, winning with Black on board 2."""
    boards = [
        {"white": "Ana", "black": "Cy", "result": "1/2-1/2"},
        {"white": "Di", "black": "Bo", "result": "0-1"},
    ]
    return parse_tournament(
        {
            "name": "League",
            "players": [{"id": id} for id in ("Ana", "Bo", "Cy", "Di")],
            "teams": [
                {"id": "Rooks", "players": ["Ana", "Bo"]},
                {"id": "Pawns", "players": ["Cy", "Di"]},
            ],
            "rounds": [{"games": [{"white": "Rooks", "black": "Pawns", "boards": boards}]}],
        }
    )

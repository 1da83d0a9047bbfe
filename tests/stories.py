"""Small events written as a line of text."""

import pytest

from pairwright.model import Refusal, parse_tournament

RESULTS = {"=-=": "1/2-1/2", "*": None}
BYES = {"bye": "pairing", "full": "full", "half": "half", "zero": "zero"}


def section(players, *rounds, **settings):
    """`section("Ana Bo Cy", "Ana 1-0 Bo, Cy bye")`. Players are names, dicts or a count."""
    if isinstance(players, int):
        players = [str(number) for number in range(1, players + 1)]
    elif isinstance(players, str):
        players = players.split()
    entries = [{"id": player} if isinstance(player, str) else player for player in players]
    return parse_tournament({"players": entries, "rounds": [_round(r) for r in rounds], **settings})


def _round(text):
    games, byes = [], []
    for words in (entry.split() for entry in text.split(",") if entry.strip()):
        if len(words) == 2:
            byes.append({"player": words[0], "kind": BYES[words[1]]})
        else:
            white, result, black = words
            games.append({"white": white, "black": black, "result": RESULTS.get(result, result)})
    return {"games": games, "byes": byes}


def boards(pairing):
    """White and Black of each game, in board order."""
    return [(game.white, game.black) for game in pairing.games]


def opponents(pairing):
    return {tuple(sorted(board)) for board in boards(pairing)}


def pairing_bye(pairing):
    return next((bye.player for bye in pairing.byes if bye.kind == "pairing"), None)


def refusal_of(attempt):
    with pytest.raises(Refusal) as caught:
        attempt()
    return caught.value

"""An event of another game that was stored before games had scores keeps its points."""

import json

from pairwright.model.standings import standings
from pairwright.service.events.snapshots import Snapshot


def test_one_all_in_the_database_stays_a_win_for_both():
    document = {
        "game": "other",
        "scoring": {"win": 3, "draw": 1},
        "players": [{"id": "a"}, {"id": "b"}],
        "rounds": [{"games": [{"white": "a", "black": "b", "result": "1-1"}]}],
    }
    text = json.dumps({"format": 1, "sections": [{"id": "open", "tournament": document}]})
    opened = Snapshot.parsed(text).event
    for event in (opened, Snapshot.parsed(Snapshot.of(opened).text).event):
        assert [row.score for row in standings(event.sections[0].tournament).rows] == [3, 3]
    drawn = opened.sections[0].tournament.replace(sides="none")
    assert [row.score for row in standings(drawn).rows] == [1, 1]

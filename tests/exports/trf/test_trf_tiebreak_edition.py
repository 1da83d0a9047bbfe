"""A TRF is ranked by the tie-break rules of its date, as gacrux ranks it."""

import pytest

from pairwright.exports import read, write
from pairwright.model import parse_tournament
from pairwright.model.standings import standings


def written(date, edition=2026):
    """Ana has the bye and then beats Bo, and so ends on 2 points."""
    rounds = [
        {
            "games": [{"white": white, "black": black, "result": "1-0"}],
            "byes": [{"player": free, "kind": "pairing"}],
        }
        for white, black, free in ("231", "123")
    ]
    players = [
        {"id": id, "name": name} for id, name in zip("123", ("Ana", "Bo", "Cy"), strict=True)
    ]
    settings = {"details": {"start_date": date}, "standings": {"edition": edition}}
    event = {"system": "dutch", "total_rounds": 2, "players": players, "rounds": rounds}
    return write(parse_tournament(event | settings), "trf26")


@pytest.mark.parametrize(("date", "buchholz"), [("2026-02-28", 3), ("2026-03-01", 2), ("", 2)])
def test_the_date_chooses_the_rules(date, buchholz):
    # Bo brings 1. The bye brings Ana's own 2, or since March 2026 at most a draw in each round.
    ana = standings(read(written(date).data).tournament, tiebreaks="BH").rows[0]
    assert (ana.name, ana.tiebreaks["BH"]) == ("Ana", buchholz)


@pytest.mark.parametrize("edition", [2024, 2026])
@pytest.mark.parametrize("date", ["2025-06-01", "2026-06-01"])
def test_an_edition_that_the_date_does_not_give_is_reported_as_lost(date, edition):
    file = written(date, edition)
    is_reported = any("standings.edition" in w.params.get("fields", ()) for w in file.warnings)
    assert is_reported == (read(file.data).tournament.standings.edition != edition)

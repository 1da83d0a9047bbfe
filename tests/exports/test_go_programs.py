"""What OpenGotha needs of our files. The rules are those of its own readers."""

from pathlib import Path
from xml.etree import ElementTree

import pytest

from pairwright.exports import read, write
from pairwright.exports.clubs import short_clubs
from pairwright.exports.countries import two_letters
from pairwright.model import Refusal

CASES = Path(__file__).parents[1] / "cases"
WARNINGS = {
    "country": None,
    "wide-space": None,
    "table-1001": "opengotha-tables-renumbered",
    "clubs": "opengotha-clubs-shortened",
    "unrated-game": "opengotha-unrated-games",
    "zero": "opengotha-zero-ignored",
}


def case(name):
    return read((CASES / f"opengotha-{name}.json").read_bytes()).tournament


@pytest.mark.parametrize("name", WARNINGS)
def test_opengotha_finds_every_game_and_club(name):
    event = case(name)
    written = write(event, "opengotha")
    root = ElementTree.fromstring(written.data)
    players = [player.attrib for player in root.iter("Player")]
    keys = {(p["name"] + p["firstName"]).replace(" ", "").upper() for p in players}
    kept = {
        int(game.get("roundNumber")) * 1000 + int(game.get("tableNumber"))
        for game in root.iter("Game")
        if {game.get("whitePlayer"), game.get("blackPlayer")} <= keys
    }
    assert len(kept) == 23
    assert {len(player["country"]) for player in players} == {2}
    assert len({p["club"][:4] for p in players}) == len({p.club for p in event.players})
    assert WARNINGS[name] in [None, *(warning.code for warning in written.warnings)]


@pytest.mark.parametrize("name", ["clubs", "zero"])
def test_the_egd_table_keeps_opengothas_columns(name):
    lines = [line for line in write(case(name), "egd").data.decode().splitlines() if line[0] != ";"]
    assert [int(line[:4]) for line in lines] == list(range(1, len(lines) + 1))
    assert all(len(line[5:35].split()) == 2 and line[38] in "kd" for line in lines)
    assert not any(" -" in line[35:] for line in lines)
    assert len({line[43:47] for line in lines}) == len({p.club for p in case(name).players})


def test_countries_by_code_or_name():
    names = ["France", "SWE", "GER", "España", "日本", "Scotland", "gb", "Atlantis", "", "TPE"]
    assert [*map(two_letters, names)] == ["FR", "SE", "DE", "ES", "JP", "UK", "UK", "", "", "TW"]


def test_short_clubs_stay_apart():
    clubs = ["Go Club Lyon", "Go Club Porto", "Lyon", "Paris", "PARIS", "Sevilla A", "Sevilla"]
    assert [*short_clubs(clubs).values()] == ["GoCl", "Port", "Lyon", "Pari", "Pari", "A", "Sevi"]


def test_opengothas_code_page():
    reading = read((CASES / "latin9.h9").read_bytes())
    assert [p.name.split(",")[0] for p in reading.tournament.players] == ["Šimara", "Žáková"]
    assert "iso8859-15" in reading.warnings[0].message


def test_a_macmahon_file_is_not_an_empty_event():
    with pytest.raises(Refusal, match="MacMahon"):
        read(b'<Tournament typeversion="1"><IndividualParticipant/></Tournament>')

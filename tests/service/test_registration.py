"""Rating lists and sign-up sheets. The lists are laid out as FIDE and the EGD lay theirs out."""

import io
import json

import pytest

from pairwright.exports import rating_lists
from pairwright.exports.spreadsheets.entries import read_sections
from pairwright.model import Refusal, parse_tournament
from pairwright.model.entry_limits import entry_flags
from pairwright.model.games import GAMES
from pairwright.service.registration.list_updates import list_update
from pairwright.service.registration.proposals import edits_of
from pairwright.service.registration.rating_lists import RatingLists
from pairwright.service.registration.sign_ups import sign_up_changes
from pairwright.service.store.database import Store
from tests.service.rating_lists import EGD, fide_text, fide_xml, zipped
from tests.service.terminal import pairwright


def listed(data, name="", speed=None):
    with rating_lists.opened(io.BytesIO(data), name, speed) as read:
        return read.kind, list(read.players)


def test_every_form_of_fides_list_reads_alike():
    kind, players = listed(fide_text())
    assert (kind, players[0]) == (
        "fide",
        ("11", "Venn, Ada", "IRL", "f", "IM", "1994", "2412", "10", "2388", "20", "", "", "", ""),
    )
    legacy = b"".join(line[:109] + line[113:] for line in fide_text().splitlines(keepends=True))
    trimmed = b"\n".join(line.rstrip() for line in fide_text().splitlines()) + b"\n"
    pushed = fide_text().replace(b"FA,FT".ljust(19), b"FA,FT,IA,IO,NA,DI,NI,FST")
    padded = fide_text().replace(b"\r\n", b"   \r\n")
    older = fide_xml().replace(b">0<", b"><").replace(b">IM<", b">m<")
    for data in (
        fide_xml(),
        zipped(fide_xml()),
        zipped(fide_text()),
        legacy,
        trimmed,
        pushed,
        padded,
        older,
    ):
        assert listed(data) == (kind, players)


@pytest.mark.parametrize("form", [fide_text, fide_xml])
def test_a_list_of_one_speed_is_told_by_its_name(form):
    kind, (ada, *_) = listed(zipped(form(one_speed=True), "blitz_rating_list.txt"))
    assert (kind, ada.standard, ada.blitz, ada.blitz_k) == ("fide-blitz", "", "2412", "10")
    assert listed(form(one_speed=True), "list", "rapid")[1][0].rapid == "2412"
    with pytest.raises(Refusal, match="standard, the rapid or the blitz"):
        listed(form(one_speed=True))


def test_the_egds_list():
    kind, players = listed(EGD)
    assert kind == "egd"
    assert [(p.name, p.country, p.club, p.rank, p.standard) for p in players] == [
        ("Beispiel, Anna", "DE", "B", "2d", "2187"),
        ("Van Voorbeeld, Jan Piet", "NL", "Leid", "12k", "1104"),
        ("Šimara", "", "", "20k", "-250"),
    ]


def offered(lists, typed, speed="standard"):
    with lists.searching(GAMES["chess"], speed) as search:
        return [player.federation_id for player in search.offers(typed)]


def test_search_and_a_failed_load(store):
    lists = RatingLists(store, "mill")
    lists.load(io.BytesIO(zipped(fide_xml())))
    cut_short = (zipped(fide_text())[:-90], fide_xml()[:-40], fide_text()[:-80], EGD[:-130])
    for data in (*cut_short, fide_text().replace(b"1750", b"17x0"), b"Name\nAda"):
        with pytest.raises(Refusal):
            lists.load(io.BytesIO(data))
    typed = {
        "ada VENN": ["11"],
        "Núñez José": ["22"],
        "nun j": ["22"],
        "Jörg Müller": ["33"],
        "na li": ["44", "55"],
        "li n": ["44", "55"],
        "o’neil": ["66"],
        "55": ["55"],
        "\" OR * NEAR( ' & %": [],
    }
    assert {text: offered(lists, text) for text in typed} == typed
    assert [(one.kind, one.players) for one in lists.loaded()] == [("fide", 6)]
    assert RatingLists(store, "fen").loaded() == []
    lists.load(io.BytesIO(fide_text().replace(b"Venn, Ada", "Vent,\xa0Ida".encode("cp1252"))))
    assert (offered(lists, "venn"), offered(lists, "ida vent")) == ([], ["11"])
    lists.remove("fide")
    assert lists.loaded() == []


@pytest.fixture
def lists(tmp_path):
    store = Store(str(tmp_path / "lists.db"))
    lists = RatingLists(store, "mill")
    lists.load(io.BytesIO(fide_text()))
    yield lists
    store.close()


def section(*players, **fields):
    numbered = [{"id": f"p{n}", **player} for n, player in enumerate(players)]
    return parse_tournament({"players": numbered, "total_rounds": 5, **fields})


def summary(preview):
    return [
        (p.kind, p.name, {c.field: c.after for c in p.changes} or (p.reason and p.reason.code))
        for p in preview.proposals
    ]


def test_an_update_never_guesses(lists):
    players = [
        {"name": "Ada Venn", "rating": 2400, "birth_date": "1994-05-06", "sex": "f"},
        {"name": "Li Na"},
        {"name": "Na Li", "birth_date": "2012", "country": "CHN", "sex": "f"},
        {"name": "Bo Trask", "federation_id": "22"},
        {"name": "Jörg Müller", "country": "Spain"},
        {"name": "Cy Orme"},
    ]
    ada = {"federation_id": "11", "rating": 2412, "country": "IRL", "title": "IM", "k_factor": 10}
    assert summary(list_update(lists, {"open": section(*players)})) == [
        ("changed", "Ada Venn", ada),
        ("unclear", "Li Na", "listed-namesakes"),
        ("changed", "Na Li", {"federation_id": "55", "rating": 1500, "k_factor": 40}),
        ("unclear", "Bo Trask", "listed-id-of-another"),
        ("unclear", "Jörg Müller", "listed-namesakes"),
        ("unclear", "Cy Orme", "not-on-rating-list"),
    ]


@pytest.mark.parametrize(("clock", "rating", "k"), [("15+10", 2388, 20), ("3+2", None, None)])
def test_an_update_takes_the_events_speed(lists, clock, rating, k):
    event = section({"federation_id": "11", "rating": 1}, details={"time_control": clock})
    (edit,) = edits_of(list_update(lists, {"open": event}).chosen())["open"]
    (ada,) = edit.apply(event).players
    assert (ada.rating, ada.k_factor, ada.standard_rating) == (rating, k, 2412)


SECTIONS = {
    "open": section(name="Open"),
    "minor": section(name="Minor", entry_limits={"max_rating": 1599}),
    "u12": section(name="U12", entry_limits={"max_age": 12}, details={"start_date": "2027-03-12"}),
}
SHEET = """Name,Rating,Born,Email,Byes
Ada Venn,1600,1994,a@example.org,2
Bo Trask,1599,2014,b@example.org,
Cy Orme,1900,2015,c@example.org,
Di Pell,,,d@example.org,
"""


def imported(sections, sheet, also=()):
    preview = sign_up_changes(sections, read_sections(sheet.encode()))
    sections = dict(sections)
    for id, edits in edits_of(preview.chosen(also=also)).items():
        for edit in edits:
            sections[id] = edit.apply(sections[id])
    return sections, preview


def names(sections):
    return {id: [player.name for player in one.players] for id, one in sections.items()}


def test_a_sheet_is_placed_by_limits_and_doubles_nobody():
    first, _ = imported(SECTIONS, SHEET)
    assert names(first) == {
        "open": ["Ada Venn"],
        "minor": ["Bo Trask", "Di Pell"],
        "u12": ["Cy Orme"],
    }
    assert [(bye.player, bye.round) for bye in first["open"].booked_byes] == [("ada-venn", 2)]
    again, preview = imported(first, SHEET)
    assert (again, preview.proposals, preview.unchanged) == (first, [], 4)

    grown = SHEET.replace("Bo Trask,1599", '"TRASK, Bo",1650').replace(
        "Di Pell,,,d@example.org,\n", ""
    )
    grown += "Ed Roe,1200,,e@example.org,\nAda Venn,1600,1994,a@example.org,3\n"
    later, preview = imported(first, grown)
    assert summary(preview) == [
        ("changed", "Bo Trask", {"rating": 1650}),
        ("new", "Ed Roe", None),
        ("changed", "Ada Venn", {"byes": [3]}),
        ("gone", "Di Pell", None),
    ]
    assert "Bo Trask is rated 1650, and Minor is for ratings up to 1599." in [
        warning.message for warning in preview.warnings
    ]
    assert names(later)["minor"] == ["Bo Trask", "Di Pell", "Ed Roe"]
    assert names(imported(later, grown, also=["gone"])[0])["minor"] == ["Bo Trask", "Ed Roe"]


def test_the_section_column_moves_a_player_and_never_misplaces_one():
    first, _ = imported(SECTIONS, "Name,Section\nAda,Open\nLi Na,Open\nLi Na,Open\nBo,minor")
    moved, preview = imported(first, "Name,Section\nAda,Minor\nLi Na,Open\nLi Na,Open\nCy,Major")
    assert summary(preview) == [
        ("moved", "Ada", {"section": "Minor"}),
        ("unclear", "Cy", "sheet-names-other-section"),
        ("gone", "Bo", None),
    ]
    assert names(moved) == {"open": ["Li Na", "Li Na"], "minor": ["Bo", "Ada"], "u12": []}


def test_a_sheet_for_another_days_section_takes_nobody_out_of_the_first():
    sections = {
        name: section(name=name, details={"start_date": day})
        for name, day in (("Open", "2027-03-12"), ("Blitz", "2027-03-14"))
    }
    first, _ = imported(sections, "Name,Section\nAda Venn,Open")
    both, _ = imported(first, "Name,Section\nAda Venn,Blitz")
    assert names(both) == {"Open": ["Ada Venn"], "Blitz": ["Ada Venn"]}


def test_namesakes_are_told_apart_by_their_addresses_in_any_order():
    rows = [f"Li Na,{number}@example.org" for number in range(5)]
    first, _ = imported({"open": SECTIONS["open"]}, "\n".join(["Name,Email", *rows]))
    assert imported(first, "\n".join(["Name,Email", *reversed(rows)]))[1].unchanged == 5


def test_one_id_in_two_sections_that_play_at_once():
    def on(day):
        return section({"name": "Ada", "federation_id": "11"}, details={"start_date": day})

    assert [flag.code for flag in entry_flags([on("2027-03-12"), on("")])] == [
        "entered-in-two-sections"
    ]
    assert entry_flags([on("2027-03-12"), on("2027-03-13")]) == []


def test_from_the_command_line(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "sheet.csv").write_text(SHEET)
    (tmp_path / "list.zip").write_bytes(zipped(fide_text()))
    pairwright("new", "sheet.csv", "-o", "s", "--place", "Open", "--place", "B: max_rating=1599")
    files = sorted(str(path) for path in (tmp_path / "s").glob("*.json"))

    def ratings():
        return {p["name"]: p.get("rating") for p in json.loads(open_.read_text())["players"]}

    open_ = tmp_path / files[1]
    pairwright("rating-list", "load", "list.zip")
    assert "Rating: 1600 → 2412" in pairwright("rating-list", "update", *files).out
    assert ratings() == {"Ada Venn": 1600, "Cy Orme": 1900}
    pairwright("rating-list", "update", *files, "--apply")
    pairwright("rating-list", "enter", open_, "jose nunez")
    (tmp_path / "sheet.csv").write_text(f"{SHEET}Ed Roe,2000,,,\n")
    pairwright("import-entries", "sheet.csv", "s", "--apply")
    # The sheet's old rating does not come back.
    assert ratings() == {"Ada Venn": 2412, "Cy Orme": 1900, "Nunez, Jose": 1750, "Ed Roe": 2000}


def test_over_http(make_client):
    client = make_client()
    event = client.post("/v1/events", json={"name": "Open", "players": []}).json()["id"]
    url = f"/v1/events/{event}"
    assert client.post(f"{url}/rating-list-update").status_code == 404
    assert client.post("/v1/rating-lists", content=zipped(fide_text())).json()["players"] == 6
    assert client.get("/v1/rating-lists/players?q=venn&speed=rapid").json()[0]["rating"] == 2388

    def players():
        return client.get(f"{url}/sections/open").json()["players"]

    sheet = b"Who,Elo\nAda Venn,1600\nLi Na,\nBo,1"
    assert (
        len(client.post(f"{url}/entries?column=Who=name", content=sheet).json()["proposals"]) == 3
    )
    assert players() == []
    client.post(f"{url}/entries?column=Who=name&apply=true&skip=new:open:bo", content=sheet)
    client.post(f"{url}/rating-list-update?apply=true&choose=unclear:open:li-na=44")
    assert [player["rating"] for player in players()] == [2412, 2100]
    client.post(f"{url}/undo")
    assert [player.get("rating") for player in players()] == [1600, None]

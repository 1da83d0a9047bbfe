import html
import re
from io import BytesIO

from pypdf import PdfReader

from tests.service.console.arbiter import Arbiter, entrants, send, text_of
from tests.service.rating_lists import fide_text, zipped


def hidden(page):
    """What the form would send as it stands: hidden fields, ticks and the chosen uses."""
    fields = {}
    sent = re.findall(r'<input type="hidden" name="(\w+)" value="([^"]*)"', page.text)
    sent += re.findall(r'name="(ticked)" value="([^"]*)" checked', page.text)
    for name, value in sent:
        fields.setdefault(name, []).append(html.unescape(value))
    fields["use"] = fields.get("usual_use", [])
    return {name: fields[name] for name in fields.keys() - {"token", "action", "form", "version"}}


def document(client, page):
    return client.get(f"/v1{page.url.path.removesuffix('/players')}").json()


def test_a_column_is_corrected_in_the_preview(make_client):
    client = make_client()
    page = send(client, "/new", "preview", files={"file": ("a.csv", b"Wer,Zahl\nAda,1800")})
    assert "which column holds the names" in text_of(page)
    page = send(client, "/new", "accept", **hidden(page) | {"use": ["name", "rating"]}, again="1")
    assert "Ada 1800" in text_of(page)
    fields = hidden(page) | {"use": ["name", "rating"], "name": "Cup", "game": "magic"}
    assert "only for Chess" in text_of(send(client, "/new", "accept", **fields, preset="dutch"))
    made = document(client, send(client, "/new", "accept", **fields, preset="knockout"))
    assert (made["preset"], made["system"]) == ("magic", "knockout")
    assert [(player["name"], player["rating"]) for player in made["players"]] == [("Ada", 1800)]


def test_a_team_preset_is_for_the_game_that_is_chosen(make_client):
    client = make_client()

    def made(preset, game):
        event = document(client, send(client, "/new", "create", name="A", preset=preset, game=game))
        boards = event.get("matches", {}).get("boards")
        return event.get("preset") or event["game"], event["system"], boards

    assert made("league", "go") == ("go", "round-robin", 4)
    assert made("league", "football") == ("football", "round-robin", None)
    assert made("scrabble", "chess") == ("scrabble", "weighted", None)


def test_only_the_ticked_changes_are_made(make_client):
    arbiter = Arbiter(client := make_client(), {"players": entrants(1)})
    address = f"{arbiter.event}/entries?section=open"
    sheet = {"file": ("s.csv", b"Name,Rating\nAda Venn,2000\nLi Na,\n<b>Bo</b>,")}
    page = send(client, address, "read_sheet", files=sheet)
    assert "New: 3 Not on the sheet: 1" in text_of(page) and "<b>Bo" not in page.text
    fields = hidden(page)
    send(client, address, "read_sheet", **fields | {"ticked": fields["ticked"][:2]}, apply="1")
    assert [p["name"] for p in arbiter.document["players"]] == ["Player 1", "Ada Venn", "Li Na"]

    assert "players/offers" not in arbiter.get("players").text
    send(client, "/rating-lists", "load", files={"file": ("list.zip", zipped(fide_text()))})
    address = f"{arbiter.event}/rating-list-update"
    fields = hidden(client.get(address))
    send(client, address, "from_list", **fields, choose="unclear:open:li-na=44", apply="1")
    assert "Mueller, Joerg" in arbiter.get("players/offers", name="Müller").text
    arbiter.do("players", "enter_listed", id="22")
    assert [p.get("rating") for p in arbiter.document["players"]] == [None, 2412, 2100, 1750]

    send(client, f"{arbiter.event}/entries", "set_limits", **{"open.max_rating": "2199"})
    assert "Ada Venn is rated 2412" in text_of(arbiter.get(f"{arbiter.event}/entries"))


def test_a_sections_files_name_the_event_and_mark_a_draft(make_client):
    arbiter = Arbiter(client := make_client(), {"players": entrants(4)})
    client.patch(f"/v1{arbiter.event}", json={"name": "Mill Congress"})

    def pairings():
        return PdfReader(BytesIO(arbiter.get("files/print").content)).pages[0].extract_text()

    arbiter.do("rounds/1", "pair")
    assert "Mill Congress: Open" in pairings() and "DRAFT" in pairings()
    export = {"file": ("event.json", client.get(f"/v1{arbiter.event}/export").content)}
    page = send(client, f"{arbiter.event}/new", "preview", files=export)
    send(client, f"{arbiter.event}/new", "accept", **hidden(page), name="Copy")
    assert [s["draft"] for s in client.get(f"/v1{arbiter.event}").json()["sections"]] == [True] * 2
    arbiter.do("rounds/1", "publish")
    assert "DRAFT" not in pairings()
    assert "012 Mill Congress: Open" in arbiter.get("files/convert", to="trf26").text

import html
import json
import re
from pathlib import Path
from urllib.parse import urljoin

import pytest

from pairwright.model.edits import AnyEdit
from pairwright.service.console import labels
from pairwright.service.console.demo import add_demo
from pairwright.service.console.pages import jobs
from tests.service.console.arbiter import Arbiter, entrants, hidden, send, text_of

EXAMPLES = Path(__file__).parents[3] / "examples"


def test_every_kind_of_link_in_the_demo_opens_under_a_strict_policy(make_client):
    client = make_client(solvers=1)
    add_demo(client.app.state.store)
    waiting, seen = ["/"], set()
    while waiting:
        address = waiting.pop()
        kind = re.sub(
            r"(id|round|before|section|back|change)=[^&]*|\b\d{1,2}\b|\w{24}", "", address
        )
        is_main_page = re.search(r"/(rounds/|rules|standings|players|sections/[\w-]+)$", kind)
        kind = kind if is_main_page else re.sub(r"(?<=/sections/)[\w-]+|&paper=\w+", "", kind)
        if kind in seen:
            continue
        seen.add(kind)
        response = client.get(address)
        assert response.status_code == 200, (address, text_of(response))
        if response.headers["content-type"].startswith("text/html"):
            assert "unsafe" not in response.headers["content-security-policy"]
            assert not re.search(r"<script(?![^>]* src=)|<style| style=| on\w+=", response.text)
            links = map(html.unescape, re.findall(r'(?:href|src)="([^"#]+)"', response.text))
            waiting += [urljoin(response.url.raw_path.decode(), link) for link in links]
    assert len(seen) > 70
    assert not [address for address in seen if not address.startswith("/")]


def test_the_console_is_not_in_the_api_schema(client):
    paths = client.get("/openapi.json").json()["paths"]
    assert not [path for path in paths if path.startswith(("/events", "/live", "/jobs", "/new"))]


def test_every_edit_has_a_label():
    edits = {edit.model_fields["op"].default for edit in AnyEdit.__origin__.__args__}
    assert edits <= labels.ACTIONS.keys()


def test_a_preset_makes_a_section_for_each_name(client):
    page = send(client, "/new", "create", name="Cup", preset="mcmahon", rounds=5, sections="A\r\nB")
    sections = client.get(f"/v1{page.url.path}").json()["sections"]
    assert [(s["name"], s["system"], s["total_rounds"]) for s in sections] == [
        ("A", "mcmahon", 5),
        ("B", "mcmahon", 5),
    ]


def test_a_file_is_shown_and_kept_only_when_accepted(client):
    before = client.get("/v1/events").json()
    files = {"file": ("entries.csv", (EXAMPLES / "entries.csv").read_bytes())}
    preview = send(client, "/new", "preview", files)
    assert "Quiroga, Inés" in text_of(preview)
    assert client.get("/v1/events").json() == before

    fields = {"data": hidden(preview, "data"), "name": "Congress", "preset": "dutch"}
    refused = send(client, "/new", "accept", **fields, rounds="many")
    assert refused.status_code == 422
    assert 'value="Congress"' in refused.text
    assert "Quiroga, Inés" in text_of(refused)
    event = send(client, "/new", "accept", **fields, rounds=5).url.path
    names = [section["name"] for section in client.get(f"/v1{event}").json()["sections"]]
    assert names == ["Open", "Under 1800", "Juniors"]


def test_an_unreadable_file_is_refused_beside_its_field(client):
    page = send(client, "/new", "preview", {"file": ("empty.trf", b" ")})
    assert page.status_code == 422
    assert re.search(r'id="preview-file-note">The file is empty', page.text)


def test_faults_appear_beside_their_fields_and_typing_is_kept(arbiter):
    page = arbiter.post("players", "enter", name="", rating="2,100", club='Rooks "A"')
    assert page.status_code == 422
    assert 'id="enter-name-note">Fill this in.' in page.text
    assert 'id="enter-rating-note">Type a rating' in page.text
    assert 'value="2,100"' in page.text
    assert 'value="Rooks &#34;A&#34;"' in page.text
    assert len(arbiter.document["players"]) == 8


def test_a_fault_that_the_model_finds_appears_beside_its_field(arbiter):
    arbiter.play(1)
    page = arbiter.post("entry?id=p1", "book_bye", round=9, kind="half")
    assert 'id="book_bye-round-note">There is no round 9' in page.text


def test_saving_an_entry_changes_only_what_was_changed(client):
    first = {"id": "a/b?", "name": "Ana", "rating": 2100, "labels": {"a.b": "x"}, "seed": 1}
    arbiter = Arbiter(client, {"players": [first, *entrants(1)]})
    typed = {"name": "Ana", "rating": "", "club": "Torre", "labels.a.b": "x", "labels.family": "S"}
    arbiter.do("entry?id=a%2Fb%3F", "save", **typed)
    del first["rating"]
    assert arbiter.document["players"][0] == first | {
        "club": "Torre",
        "labels": {"a.b": "x", "family": "S"},
    }


def test_decisions_shape_the_round(arbiter):
    arbiter.do("entry?id=p8", "book_bye", round=1, kind="half")
    arbiter.do("entry?id=p7", "withdraw", round=1)
    arbiter.do("rounds/1", "force", first="p2", second="p1", is_white=1)
    arbiter.do("rounds/1", "forbid", first="p3", second="p5")
    arbiter.do("rounds/1", "pair")
    assert {"white": "p2", "black": "p1"}.items() <= arbiter.games(1)[0].items()
    assert arbiter.pairs(1)[1:] == [{"p3", "p6"}, {"p4", "p5"}]

    arbiter.do("rounds/1", "unpair")
    arbiter.do("rounds/1", "allow", group=0)
    arbiter.do("rounds/1", "cancel", player="p1")
    arbiter.do("entry?id=p8", "cancel_bye", round=1)
    arbiter.do("entry?id=p7", "reinstate", round=1)
    arbiter.do("rounds/1", "pair")
    assert arbiter.pairs(1) == [{f"p{n}", f"p{n + 4}"} for n in range(1, 5)]


def test_a_player_moves_to_another_section(arbiter):
    arbiter.do(f"{arbiter.event}/new", "create", name="Juniors", preset="dutch")
    arbiter.do("entry?id=p8", "move", target="juniors")
    assert "Player 8" in arbiter.get(f"{arbiter.event}/sections/juniors/players").text
    assert len(arbiter.document["players"]) == 7


def test_a_team_is_typed_in_with_its_roster_and_plays_its_line_up(client):
    event = send(client, "/new", "create", name="Open", preset="league").url.path
    section = event.removesuffix("/players")
    send(client, event, "enter", name="Rooks", roster="Soto, Ana 2100\nBo 3k\nCy\nDi\nEd")
    send(client, event, "enter", name="Pawns", roster="F\nG\nH\nI")
    send(client, f"{section}/entry?id=rooks", "set_line_up", board1="ed", board2="bo")
    send(client, f"{section}/rounds/1", "pair")
    document = client.get(f"/v1{section}").json()
    ana, bo = document["players"][:2]
    assert (ana["name"], ana["rating"], bo["rank"]) == ("Soto, Ana", 2100, "3k")
    boards = document["rounds"][0]["games"][0]["boards"]
    seats = [{board.get("white"), board.get("black")} for board in boards]
    assert seats == [{"ed", "f"}, {"bo", "g"}, {None, "h"}, {None, "i"}]


@pytest.mark.parametrize("task", jobs._OFFERED)
def test_every_task_on_offer_is_accepted_as_a_job(client, task):
    files = {"files": ("night.json", (EXAMPLES / "club-night.json").read_bytes())}
    page = send(client, "/jobs", "submit", files, task=task, format="table", system="dutch")
    assert client.get(f"/v1{page.url.path}").json()["task"] == task


def test_lots_replace_a_seeding_by_hand(arbiter):
    arbiter.do("seeding", "reorder", order=["p8", "p7"])
    assert [player["seed"] for player in arbiter.document["players"]] == [3, 4, 5, 6, 7, 8, 2, 1]
    arbiter.do("seeding", "draw_lots")
    assert arbiter.document["seeding"] == "lot"
    assert not any("seed" in player for player in arbiter.document["players"])


def test_a_second_click_on_pair_pairs_no_second_round(arbiter):
    arbiter.play(1)
    for table in range(1, 5):
        arbiter.result(1, table, "1-0")
    assert arbiter.post("rounds/1", "pair").status_code == 409
    assert len(arbiter.document["rounds"]) == 1


def test_a_stale_page_writes_no_result_onto_another_pair(arbiter):
    arbiter.play(1)
    seen = arbiter.games(1)[0]
    arbiter.do("rounds/1/explain?id=p5", "swap", players="p6")
    refused = arbiter.result(1, 1, "1-0", seen)
    assert refused.status_code == 409
    assert "paired anew" in refused.text
    assert not any(game["result"] for game in arbiter.games(1))


def test_arbiters_conflict_only_at_the_same_board(arbiter):
    arbiter.play(1)
    assert arbiter.result(1, 1, "1-0").json()["results"] == 1
    assert arbiter.result(1, 2, "0-1").json()["results"] == 2
    assert arbiter.result(1, 1, "1-0").status_code == 200, "a save that is sent twice"
    assert arbiter.result(1, 1, "0-1").status_code == 409
    assert arbiter.result(1, 1, "0-1", was="1-0").json()["lines"][0]["shown"] == "0 – 1"


def test_a_stale_page_does_not_unpair_results_that_it_has_not_seen(arbiter):
    arbiter.play(1)
    seen = arbiter.version
    arbiter.result(1, 1, "1-0")
    assert arbiter.post("rounds/1", "unpair", version=seen).status_code == 412


def test_a_correction_under_a_draft_says_at_once_that_the_draft_is_gone(arbiter):
    arbiter.play(1)
    for table in range(1, 5):
        arbiter.result(1, table, "1-0")
    arbiter.do("rounds/2", "pair")
    (warning,) = arbiter.result(1, 1, "0-1", was="1-0").json()["warnings"]
    assert "draft of round 2" in warning


def test_a_table_takes_a_rare_result_and_another_number(arbiter):
    arbiter.play(1)
    arbiter.do("rounds/1/tables/2", "save", result="1/2-0", table=40)
    game = arbiter.games(1)[1]
    assert (game["result"], game["table"], game["rated"]) == ("1/2-0", 40, False)


def test_an_impossible_round_names_its_cause_and_one_click_mends_it(client):
    players = [player | {"club": "Torre"} for player in entrants(3)] + entrants(4)[3:]
    arbiter = Arbiter(client, {"system": "weighted", "players": players})
    refused = arbiter.post("rounds/1", "pair")
    assert refused.status_code == 409
    assert "Player 1" in text_of(refused).partition("Not playing")[0]
    assert "Let those of one club meet" in text_of(refused)
    arbiter.do("rounds/1", "apply_remedy", edits=hidden(refused, "edits"))
    assert len(arbiter.games(1)) == 2


def test_a_limit_that_is_too_tight_is_eased_in_one_click(client):
    pairing = {"separations": [{"strength": "off"}], "limits": [{"at_most": 0}]}
    players = entrants(4, club="Torre")
    arbiter = Arbiter(client, {"system": "weighted", "players": players, "pairing": pairing})
    refused = arbiter.post("rounds/1", "pair")
    assert "Allow up to 2 games within one club." in text_of(refused)
    arbiter.do("rounds/1", "apply_remedy", edits=hidden(refused, "edits"))


def test_a_finished_section_offers_no_further_round(client):
    arbiter = Arbiter(client, {"total_rounds": 1, "players": entrants(2)})
    arbiter.play(1)
    arbiter.result(1, 1, "1-0")
    assert arbiter.get("rounds/2").url.path.endswith("/rounds/1")
    assert "or add a round" in arbiter.post("rounds/2", "pair").text
    assert "Book the bye" not in arbiter.get("entry", id="p1").text


def test_settings_that_contradict_each_other_are_both_marked(client):
    arbiter = Arbiter(
        client, {"system": "mcmahon", "game": "go", "players": entrants(4, rank="5k")}
    )
    typed = {"go.mcmahon.bar": "5k", "go.mcmahon.floor": "1d"}
    page = arbiter.post("rules", "save", form="mcmahon", **typed)
    for name in typed:
        assert f'id="mcmahon-{name}-note">The floor is above the bar' in page.text


def test_why_not_answers_and_can_force_the_pair(arbiter):
    arbiter.do("rounds/1", "pair")
    assert 'id="why-not"' in arbiter.get("rounds/1/explain", id="p1", against="p2").text
    arbiter.do("rounds/1/explain?id=p1&against=p2", "force")
    assert {"p1", "p2"} in arbiter.pairs(1)


def test_a_comparison_marks_the_boards_that_differ(arbiter):
    arbiter.do("rounds/1", "pair")
    theirs = b"4\n1 5\n6 2\n3 8\n7 4\n"
    page = arbiter.do("compare", "run", files={"file": ("theirs.txt", theirs)}, round=1)
    assert set(re.findall(r"<mark>\D+(.)\D+(.)", page.text)) == {
        *(("3", "7"), ("8", "4")),
        *(("3", "8"), ("7", "4")),
    }
    assert page.text.count("<svg") == 3, "the system's own, the file's and the draft"


def test_pairing_all_names_the_section_that_cannot_be_paired(arbiter):
    arbiter.do(f"{arbiter.event}/new", "create", name="Empty", preset="dutch")
    page = arbiter.do(arbiter.event, "pair_all")
    assert "Empty was not paired. There is nobody to pair" in text_of(page)
    arbiter.do(arbiter.event, "publish_all")
    assert arbiter.result(1, 1, "1-0").status_code == 200


def test_an_exported_event_can_be_deleted_and_brought_back(arbiter, client):
    arbiter.play(1)
    exported = arbiter.get(f"{arbiter.event}/export").content
    arbiter.do(arbiter.event, "delete")
    assert arbiter.get(arbiter.event).status_code == 404
    preview = send(client, "/new", "preview", {"file": ("open.json", exported)})
    back = send(client, "/new", "accept", data=hidden(preview, "data"), name="Open")
    event = back.url.path.partition("/sections")[0]
    assert client.get(f"{event}/export").json() == json.loads(exported)


@pytest.mark.parametrize(
    "path",
    [
        *("rounds/0", "rounds/99999999999999999999", "rounds/1/tables/77", "rounds/1/explain"),
        *("entry?id=nobody", "working?id=nobody", "standings?round=77&view=x", "bracket"),
        *("files/pair", "files/print?sheet=x", "files/print?round=x", "rounds/7/repair"),
    ],
)
def test_an_address_that_leads_nowhere_gets_a_page(arbiter, path):
    arbiter.play(1)
    response = arbiter.client.get(f"{arbiter.url}/{path}")
    assert response.status_code < 500
    assert "<main" in response.text


@pytest.mark.parametrize(
    ("document", "banned"),
    [
        ({"preset": "football", "system": "round-robin"}, "white|black|colour"),
        ({"preset": "magic"}, "white|black|colour"),
        ({"game": "other", "system": "double-elimination"}, "white|black|colour|zero-point"),
        ({"game": "go", "system": "mcmahon"}, "elo"),
    ],
)
def test_no_page_speaks_the_words_of_another_game(client, document, banned):
    arbiter = Arbiter(client, document | {"players": entrants(5, rank="5k", rating=1500)})
    arbiter.do(f"{arbiter.event}/share", "make_public", public=1)
    arbiter.play(1)
    for game in arbiter.games(1):
        assert arbiter.result(1, game["table"], "1-0", game).status_code == 200
    own = [
        "players",
        "seeding",
        "rounds/1",
        "rounds/2",
        "rounds/1/tables/1",
        "rounds/1/explain?id=p4",
    ]
    own += ["entry?id=p1", "working?id=p4", "rules", "own-rule?kind=cap", "files", "compare"]
    own += [f"standings?view={view}" for view in ("standings", "crosstable", "ratings")]
    views = ("pairings", "standings", "crosstable", "bracket")
    addresses = [f"{arbiter.url}/{page}" for page in own] + [f"{arbiter.event}/history"]
    addresses += [f"/live/{arbiter.id}?name=player&view={view}" for view in views]
    said = {}
    for address in addresses:
        page = client.get(address)
        words = text_of(page) + " ".join(re.findall('(?:aria-label|title)="([^"]*)"', page.text))
        # The one setting that would give such a game colours names them.
        words = re.sub("Sides As usual.*?at home", "", words)
        if found := re.findall(rf"(?i).{{0,30}}\b(?:{banned})s?\b.{{0,30}}", words):
            said[address] = found
    assert said == {}


def test_an_unknown_address_gives_a_browser_a_page_in_its_language(client):
    page = client.get("/nowhere", headers={"Accept": "text/html", "Accept-Language": "es"})
    assert page.status_code == 404
    assert '<html lang="es">' in page.text
    assert client.get("/nowhere").json()["code"] == "no-such-route"


def test_a_section_that_is_finished_is_not_reported_as_unpaired(client):
    arbiter = Arbiter(client, {"total_rounds": 1, "players": entrants(2)})
    arbiter.play(1)
    arbiter.result(1, 1, "1-0")
    client.post(f"/v1{arbiter.event}/sections", json={"name": "B", "players": entrants(2)})
    assert "was not paired" not in arbiter.do(arbiter.event, "pair_all").text

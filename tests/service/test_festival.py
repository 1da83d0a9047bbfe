"""Several sections at once, and their later phases, over HTTP and on the command line."""

import json
import re

import pytest

from pairwright.exports.files import Written
from tests.exports.pdf.test_sheets import page_texts
from tests.service.terminal import EXAMPLES, pairwright

NAMES = {"open": "Zoe Ana Max Cy Bo", "juniors": "Abe Yan Dot Lee"}


def document(name, **settings):
    players = [{"id": player.lower(), "name": player} for player in NAMES[name].split()]
    return {"name": name.title(), "players": players, "total_rounds": 3, **settings}


class Festival:
    def __init__(self, client, *documents):
        self.client = client
        sections = [{"id": d["name"].lower(), "tournament": d} for d in documents]
        made = client.post("/v1/events", json={"name": "Weekend", "sections": sections})
        self.url = f"/v1/events/{made.json()['id']}"

    def get(self, path):
        return self.client.get(f"{self.url}/{path}")

    def post(self, path, **body):
        return self.client.post(f"{self.url}/{path}", json=body or None)

    def do(self, *paths, **body):
        for path in paths:
            answer = self.post(path, **body)
            assert answer.is_success, answer.text
        return answer.json()

    def tick(self, section, *ids):
        return self.do("check-in", arrivals=[{"section": section, "player": id} for id in ids])

    def seated(self, section, round):
        posted = self.get(f"sections/{section}/rounds/{round}").json()
        ids = [game[side] for game in posted["games"] for side in ("white", "black")]
        return {*ids, *(bye["player"] for bye in posted["byes"] if bye["kind"] == "pairing")}

    @property
    def waits(self):
        return [section["waits_for"] for section in self.get("overview").json()["sections"]]


@pytest.fixture
def festival(make_client):
    return Festival(make_client(), document("open"), document("juniors"))


def test_pairing_with_the_check_in_open_names_those_without_a_tick(festival):
    festival.tick("juniors", "abe", "yan")
    festival.do("pair")
    assert "having checked in: Dot, Lee." in festival.get("sections/juniors/rounds/1").text


def test_closing_leaves_out_the_absent_who_can_still_come_late(festival):
    assert festival.post("check-in/close").json()["code"] == "nobody-checked-in"
    festival.client.post(
        f"{festival.url}/sections/open/edits", json=[{"op": "book-bye", "player": "bo"}]
    )
    festival.tick("open", "zoe", "ana")
    assert festival.waits == ["check-in", "pairing"]
    said = festival.do("check-in/close")["warnings"]
    assert [(w["code"], w["params"].get("ids")) for w in said] == [
        ("absent-left-out", ["max", "cy"]),
        ("check-in-not-begun", None),
    ]
    festival.do("pair")
    assert (festival.seated("open", 1), len(festival.seated("juniors", 1))) == ({"zoe", "ana"}, 4)

    festival.tick("juniors", "abe")
    festival.tick("open", "max")
    assert festival.waits == ["pairing", "publishing"]
    festival.do("pair", "publish")
    assert festival.seated("open", 1) == {"zoe", "ana", "max"}

    assert festival.tick("open", "cy")["warnings"][0]["params"]["round"] == 2
    festival.do("results", results=[{"table": n, "result": "1-0"} for n in tables(festival)])
    festival.do("pair")
    assert festival.seated("open", 2) == {"zoe", "ana", "max", "cy", "bo"}


def tables(festival):
    return [n for section in festival.get("overview").json()["sections"] for n in section["tables"]]


def test_results_go_by_table_and_those_who_forfeited_are_withdrawn_together(festival):
    festival.do("pair")
    assert festival.post("results", results=[{"table": 1, "result": "1-0"}]).status_code == 409
    festival.do("publish")
    typed = [{"table": n, "result": r} for n, r in enumerate(["1-0", "+-", "--", "0-1"], 1)]
    stray = festival.post("results", results=[*typed, {"table": 5, "result": "1-0"}])
    assert (stray.json()["code"], tables(festival)) == ("no-game-at-table", [1, 2, 3, 4])
    festival.do("results", results=typed)
    other = [{"table": 4, "result": "1-0"}]
    assert festival.post("results", results=other).json()["code"] == "table-has-result"
    festival.do("results", results=other, correction=True)
    assert festival.get("sections/juniors/rounds/1").json()["games"][1]["result"] == "1-0"

    gone = festival.get("forfeits").json()["entrants"]
    assert [one["name"] for one in gone] == ["Ana", "Abe", "Dot"]
    named = [{"section": one["section"], "player": one["id"]} for one in gone]
    festival.do("withdrawals", entrants=named)
    assert festival.get("forfeits").json()["entrants"] == []
    festival.do("pair")
    assert festival.seated("open", 2) == {"zoe", "max", "cy", "bo"}


def test_one_section_s_failure_stops_no_other(make_client):
    cramped = document("open", tables={"first": 50, "last": 50})
    festival = Festival(make_client(), cramped, document("juniors"))
    assert festival.do("pair")["refused"]["open"]["code"] == "too-few-tables"
    printed = festival.get("print")
    assert "section-not-printed" in printed.headers["Pairwright-Warnings"]
    assert all("DRAFT" in text for text in texts(printed.content))


def texts(pdf):
    return page_texts(Written(pdf, "application/pdf", ".pdf"))


def test_the_hall_gets_one_pdf_with_one_alphabetical_list(festival):
    festival.do("pair", "publish")
    first, second, everyone = texts(festival.get("print").content)
    assert "Weekend: Open" in first and "Weekend: Juniors" in second
    rows = re.findall(r"(\w+)\s+(Open|Juniors)\b", everyone)
    assert rows == sorted((name, s.title()) for s, names in NAMES.items() for name in names.split())
    for sheet in ("slips", "standings"):
        assert len(texts(festival.get(f"print?sheet={sheet}").content)) == 2


def test_a_folder_is_run_as_one_event(tmp_path):
    for name in NAMES:
        (tmp_path / f"{name}.json").write_text(json.dumps(document(name)))

    def run(command, *arguments):
        return pairwright("festival", command, tmp_path, *arguments)

    arrived = ["zoe", "Ana", "max", "cy", *NAMES["juniors"].split()]
    assert "Still expected: 1." in run("check-in", *arrived).err
    assert run("check-in").out == "Bo (Open)\n"
    assert "Left out until they check in: Bo." in run("check-in", "--close").err
    (tmp_path / "broken.json").write_text("{")
    paired = run("pair")
    assert (paired.code, paired.err.count("round 1 is kept")) == (1, 2)
    assert "Open, round 1, table 3: Zoe – Max: +-" in run("result", "1=1-0", "3=+-").err
    assert "Open: Tables still playing in round 1: 4." in run("status").out
    assert run("forfeits", "--withdraw").out == "Max (Open)\n"
    assert run("forfeits").out == ""
    assert run("print", "-o", tmp_path / "open.json").code == 2


def test_a_latecomer_is_seated_at_a_table_that_no_other_section_has(tmp_path):
    for name in NAMES:
        (tmp_path / f"{name}.json").write_text(json.dumps(document(name)))
    path = tmp_path / "open.json"
    pairwright("withdraw", path, "Cy")
    pairwright("withdraw", path, "Bo")
    pairwright("festival", "pair", tmp_path)
    posted = path.read_bytes()
    # The juniors sit at 1 and 2, and the open at 3, where Max has the bye.
    repair = "festival", "repair", tmp_path, "--arrived", "Bo", "--lock", "1-3"
    preview = pairwright(*repair)
    assert "Table 4, " in preview.out
    assert path.read_bytes() == posted
    assert pairwright(*repair, "--keep").out == preview.out
    games = json.loads(path.read_bytes())["rounds"][0]["games"]
    assert {g["table"]: {g["white"], g["black"]} for g in games} == {
        3: {"zoe", "ana"},
        4: {"max", "bo"},
    }
    assert pairwright("festival", "repair", tmp_path).code == 2


def test_only_namesakes_are_listed_with_an_id(tmp_path):
    names = {"a": "Lee, Sam", "b": "Sam Lee", "c": "Zoe Ray"}
    players = [{"id": id, "name": name} for id, name in names.items()]
    (tmp_path / "u18.json").write_text(json.dumps({"name": "Under 18", "players": players}))
    assert pairwright("festival", "check-in", tmp_path, "u18:a").code == 0
    listed = pairwright("festival", "check-in", tmp_path).out
    assert listed == "Sam Lee (Under 18, u18:b)\nZoe Ray (Under 18)\n"


def test_groups_and_their_knockout_without_storing(make_client):
    client = make_client()
    cup = (EXAMPLES / "football-cup.json").read_bytes()
    event = client.post("/v1/groups?count=2", content=cup).json()
    for section in event["sections"]:
        group = section["tournament"]
        first, second, third, last = (player["id"] for player in group["players"])
        assert len({player["club"] for player in group["players"]}) == 4
        games = [{"white": first, "black": last}, {"white": second, "black": third}]
        group["rounds"] = [{"games": [game | {"score": [1, 0]} for game in games]}]
    tie = client.post("/v1/next-phase?top=1", json=event).json()
    assert tie["code"] == "tie-at-the-cut"
    final = client.post("/v1/next-phase?top=1&through=castle-town&through=mill-rovers", json=event)
    assert [player["id"] for player in final.json()["players"]] == ["castle-town", "mill-rovers"]
    assert (final.json()["preset"], final.json()["system"]) == ("football", "knockout")
    assert "rounds-remain" in final.headers["Pairwright-Warnings"]


def test_a_stored_event_gains_its_groups_and_its_final(make_client):
    festival = Festival(make_client(), document("juniors"))
    split = festival.do("sections/juniors/groups", count=2)
    assert [section["id"] for section in split["sections"]] == ["group-a", "group-b"]
    festival.do("pair", "publish")
    phase = {"sections": ["group-a", "group-b"], "top": 1}
    assert festival.post("next-phase", **phase).json()["code"] == "phase-not-finished"
    festival.do("results", results=[{"table": n, "result": "1-0"} for n in (1, 2)])
    assert festival.do("next-phase", **phase)["sections"][-1]["name"] == "Finals"
    festival.do("pair", "publish")
    assert (festival.seated("finals", 1), tables(festival)) == ({"abe", "yan"}, [1])
    festival.do("results", results=[{"table": 1, "result": "1/2-1/2"}])
    assert festival.waits == ["nothing", "nothing", "winner"]


def test_scores_and_penalties_on_the_command_line(tmp_path):
    path = tmp_path / "cup.json"
    path.write_text(json.dumps(document("juniors", preset="football", system="knockout")))
    pairwright("pair", path, "--keep")
    assert "--winner" in pairwright("result", path, "1=2-1", "2=0-0").err
    assert "Dot goes on" in pairwright("result", path, "2=0-0", "--winner", "Dot").err
    games = json.loads(path.read_text())["rounds"][0]["games"]
    assert [(g["score"], g.get("winner")) for g in games] == [([2, 1], None), ([0, 0], "dot")]
    before = path.read_text()
    assert pairwright("adjust", path, "Abe", "-1", "--reason", "Late").code == 0
    assert json.loads(path.read_text())["adjustments"][0]["points"] == -1
    assert pairwright("adjust", path, "Abe", "-1", "--remove").code == 0
    assert path.read_text() == before
    assert "away in round 2," in pairwright("withdraw", path, "Abe", "--until", 2).err

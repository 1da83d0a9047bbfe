import copy
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pairwright.model import edits
from pairwright.model.standings import standings
from pairwright.service.events import repository
from pairwright.service.events.changes import ChangeEvent, EditSection, MovePlayer, Publish
from pairwright.service.events.differences import applied, differences, inverse
from pairwright.service.events.event import Event
from pairwright.service.events.pairing import pair_sections
from pairwright.service.events.repository import Events
from pairwright.service.events.views import report
from pairwright.solver import pair
from tests.service.serving import InThisProcess
from tests.service.terminal import EXAMPLES
from tests.stories import boards, refusal_of, section


class Desk:
    """One stored event, with the sections `a` and `b`."""

    def __init__(self, store, a=6, b=4):
        self.events = Events(store, "club")
        event = Event(name="Open").adding(section(a, name="A")).adding(section(b, name="B"))
        self.id = self.events.create(event).id

    def __getitem__(self, id):
        return self.events.read(self.id).event.section(id)

    def change(self, change, since=None):
        return self.events.change(self.id, change, since)

    def edit(self, *changes, since=None):
        return self.change(EditSection(section="a", edits=changes), since)

    def pair(self, id=None, **options):
        return pair_sections(self.events, InThisProcess(), self.id, id, **options)

    def play(self):
        self.pair("a")
        self.change(Publish())
        tables = [game.table for game in self["a"].tournament.rounds[-1].games]
        return self.edit(*(edits.EnterResult(table=table, result="1-0") for table in tables))

    def tables(self, id):
        return [game.table for game in self[id].tournament.rounds[-1].games]


@pytest.fixture
def desk(store):
    return Desk(store)


def test_scenario_12_the_same_request_twice_at_once_makes_one_round(desk):
    with ThreadPoolExecutor(4) as threads:
        answers = list(threads.map(lambda _: desk.pair("a").stored, range(4)))
    assert len(desk["a"].tournament.rounds) == 1
    assert {answer.version for answer in answers} == {2}


def test_scenario_23_a_correction_is_logged_and_leaves_the_later_round_standing(store):
    desk = Desk(store, a=12)
    for _ in range(3):
        desk.play()
    third = desk["a"].tournament.rounds[2]
    desk.edit(edits.EnterResult(round=2, table=1, result="0-1"))

    assert desk["a"].tournament.rounds[2] == third
    assert desk["a"].tournament.rounds[1].games[0].result == "0-1"
    [logged] = desk.events.log(desk.id, limit=1)
    assert [(d["before"], d["after"]) for d in logged.differences] == [("1-0", "0-1")]


def test_scenario_23_the_standings_and_the_next_round_use_a_correction(store):
    desk = Desk(store, a=12)
    for _ in range(3):
        desk.play()
    before = desk["a"].tournament
    desk.edit(edits.EnterResult(round=2, table=1, result="0-1"))
    corrected, game = desk["a"].tournament, before.rounds[1].games[0]

    was = {row.id: row.score for row in standings(before).rows}
    gains = {row.id: row.score - was[row.id] for row in standings(corrected).rows}
    assert {id: gain for id, gain in gains.items() if gain} == {game.white: -1, game.black: 1}
    desk.pair("a")
    assert boards(desk["a"].tournament.rounds[3]) == boards(pair(corrected)) != boards(pair(before))


def test_scenario_10_a_withdrawal_is_saved_and_loaded_with_its_history(desk):
    desk.play()
    first = desk["a"].tournament.rounds[0]
    desk.edit(edits.Withdraw(player="6"))
    desk.id = desk.events.create(Event.model_validate(desk.events.read(desk.id).event.as_data())).id
    desk.play()

    kept, second = desk["a"].tournament.rounds
    assert kept == first
    seated = {id for board in boards(second) for id in board} | {bye.player for bye in second.byes}
    assert seated == set("12345")
    desk.edit(*(edits.Withdraw(player=id) for id in "12345"))
    assert refusal_of(lambda: desk.pair("a")).code == "nobody-to-pair"


def test_arbiters_at_different_boards_never_conflict_and_at_one_board_always(desk):
    desk.pair("a")
    read = desk.change(Publish()).version
    desk.edit(edits.Withdraw(player="6"), since=read)
    with ThreadPoolExecutor(3) as threads:
        list(
            threads.map(
                lambda n: desk.edit(edits.EnterResult(table=n, result="1-0"), since=read), (1, 2, 3)
            )
        )

    assert {game.result for game in desk["a"].tournament.rounds[0].games} == {"1-0"}
    for late in (edits.EnterResult(table=2, result="0-1"), edits.Unpair(discard_results=True)):
        assert refusal_of(lambda late=late: desk.edit(late, since=read)).code == "changed-meanwhile"


def test_undoing_walks_back_through_every_earlier_state(desk):
    states = []
    for step in (
        lambda: desk.change(MovePlayer(player="2", source="a", target="b")),
        desk.pair,
        lambda: desk.edit(edits.Swap(players=("1", "3"))),
        lambda: desk.change(Publish()),
        lambda: desk.edit(edits.EnterResult(table=1, result="0-1")),
    ):
        states.append(desk.events.read(desk.id).event)
        step()
    for state in reversed(states):
        assert desk.events.undo(desk.id).event.as_data() == state.as_data()
    assert refusal_of(lambda: desk.events.undo(desk.id)).code == "nothing-to-undo"


def test_no_table_is_used_twice(desk):
    desk.change(ChangeEvent(tables={"first": 11, "excluded": [13]}))
    desk.change(
        EditSection(section="b", edits=[edits.ChangeEntrant(player="4", fields={"table": 12})])
    )
    desk.pair()
    assert (desk.tables("a"), desk.tables("b")) == ([11, 14, 15], [16, 12])
    move = edits.ChangeGame(table=11, fields={"table": 16})
    assert refusal_of(lambda: desk.edit(move)).code == "table-in-use"


def test_one_section_s_refusal_stops_no_other(desk):
    desk.pair("b")
    desk.change(Publish())
    paired = desk.pair()
    assert {id: refusal.code for id, refusal in paired.refused.items()} == {
        "b": "round-not-finished"
    }
    assert desk.tables("a") == [3, 4, 5]


def test_a_draft_takes_no_result_and_gives_way_to_a_late_decision(desk):
    desk.pair("a")
    assert (
        refusal_of(lambda: desk.edit(edits.EnterResult(table=1, result="1-0"))).code
        == "still-a-draft"
    )
    stored = desk.edit(edits.ForcePair(players=("1", "2")))
    assert [warning.code for warning in stored.warnings] == ["draft-discarded"]
    desk.pair("a")
    assert ("1", "2") in boards(desk["a"].tournament.rounds[0])


@pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
@pytest.mark.parametrize(
    ("edit", "stands"),
    [
        (edits.EnterResult(round=1, table=1, result="0-1"), False),
        (edits.ChangeEntrant(player="1", fields={"rating": 900}), False),
        (edits.ChangeSettings(settings={"total_rounds": 2}), False),
        (edits.EnterResult(round=1, table=1, result="1-0"), True),
        (edits.ChangeEntrant(player="1", fields={"name": "Spelt right"}), True),
        (edits.ChangeSettings(settings={"details": {"city": "Lugo"}}), True),
        (edits.BookBye(player="1", round=3, kind="half"), True),
    ],
)
def test_a_draft_stands_only_while_what_it_was_made_from_does(desk, edit, stands):
    desk.play()
    desk.pair("a")
    warnings = [warning.code for warning in desk.edit(edit).warnings]
    assert (desk["a"].draft, warnings) == (stands, [] if stands else ["draft-discarded"])


def test_a_change_is_worked_out_again_if_another_server_got_in_first(desk, store, monkeypatch):
    desk.pair("a")
    desk.change(Publish())
    writing = store.writing

    def overtaken(lock):
        monkeypatch.setattr(store, "writing", writing)
        monkeypatch.setattr(repository, "_turns", [threading.Lock()])
        desk.edit(edits.EnterResult(table=2, result="0-1"))
        return writing(lock)

    monkeypatch.setattr(store, "writing", overtaken)
    desk.edit(edits.EnterResult(table=1, result="1-0"))
    assert [game.result for game in desk["a"].tournament.rounds[0].games] == ["1-0", "0-1", None]


def test_a_change_that_fails_to_be_saved_is_not_remembered(desk, monkeypatch):
    monkeypatch.setattr(repository, "announce", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        desk.change(ChangeEvent(name="Lost"))
    assert desk.events.read(desk.id).event.name == "Open"


def test_an_event_cannot_grow_without_end(desk, monkeypatch):
    monkeypatch.setattr(repository, "MAX_EVENT_BYTES", 100)
    assert refusal_of(desk.pair).code == "limit-exceeded"


def test_a_swap_that_breaks_a_rule_is_made_with_a_warning(desk):
    desk.play()
    desk.pair("a")
    opponent = next(
        set(b) - {"1"} for b in boards(desk["a"].tournament.rounds[1]) if "1" in b
    ).pop()
    stored = desk.edit(edits.Swap(players=(opponent, "4")))
    assert "rematch" in [warning.code for warning in stored.warnings]
    assert desk["a"].proof is None


def test_a_player_who_has_played_moves_and_leaves_the_games_behind(desk):
    desk.play()
    desk.change(MovePlayer(player="6", source="a", target="b"))
    assert desk["a"].tournament.players[5].is_away(2)
    assert desk["b"].tournament.players[-1].id == "6"


def test_the_public_sees_no_draft_no_birth_date_and_no_private_event(desk, store):
    visitor = Events(store, None)
    fields = {"birth_date": "2011-03-04", "labels": {"born": "2011-03-04"}}
    desk.edit(edits.ChangeEntrant(player="1", fields=fields))
    desk.pair()
    assert refusal_of(lambda: visitor.view(desk.id)).code == "no-such-event"

    desk.change(ChangeEvent(public=True))
    seen = visitor.view(desk.id).event
    assert "2011" not in seen.model_dump_json()
    assert [section.tournament.rounds for section in seen.sections] == [[], []]
    printing = {"sheet": "pairings", "round": 1}
    assert (
        refusal_of(lambda: report(InThisProcess(), seen.sections[0], "print", printing)).code
        == "no-round-paired"
    )
    assert (
        refusal_of(lambda: Events(store, "other").change(desk.id, Publish())).code
        == "no-such-event"
    )


def test_an_event_over_http_from_entry_list_to_export_and_back(make_client):
    client = make_client()
    created = client.post("/v1/events?name=Open", content=(EXAMPLES / "entries.csv").read_bytes())
    event = created.headers["Location"]
    first = f"{event}/sections/{created.json()['sections'][0]['id']}"

    assert client.post(f"{event}/pair").json()["refused"] == {}
    etag = client.post(f"{event}/publish").headers["ETag"]
    result = f"{first}/rounds/1/tables/1/result"
    assert client.put(result, json={"result": "1-0"}, headers={"If-Match": etag}).status_code == 200
    assert client.put(result, json={"result": "0-1"}, headers={"If-Match": etag}).status_code == 412
    assert client.delete(f"{first}/rounds/1").json()["code"] == "round-has-results"

    winner = client.get(f"{first}/rounds/1").json()["games"][0]["white"]
    standings = client.get(f"{first}/standings").json()
    assert standings["provisional"]
    assert {row["id"]: row["score"] for row in standings["rows"]}[winner] == 1

    exported = client.get(f"{event}/export").content
    again = client.post("/v1/events", content=exported).headers["Location"]
    assert client.get(f"{again}/export").content == exported


JSON = st.recursive(
    st.sampled_from([None, 1, 2, "a"]),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.sampled_from("abc"), inner),
)
OBJECTS = st.dictionaries(st.sampled_from("ab"), JSON)


@given(OBJECTS, OBJECTS)
def test_any_difference_can_be_reverted(before, after):
    found = differences(before, after)
    assert applied(copy.deepcopy(after), inverse(found)) == before
    assert applied(copy.deepcopy(before), found) == after

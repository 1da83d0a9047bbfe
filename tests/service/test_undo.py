"""Two arbiters at one event: whose change undo takes back, redo, and what the history says."""

import pytest

from pairwright.model import edits
from pairwright.model.document import Adjustment, Player
from pairwright.service.events.changes import EditSection, Publish, RemoveSection
from pairwright.service.events.event import Event
from pairwright.service.events.pairing import pair_sections
from pairwright.service.events.repository import Events
from pairwright.service.store.database import Store
from tests.service.serving import InThisProcess
from tests.stories import refusal_of, section


class Arbiter:
    def __init__(self, store, name, id=None):
        self.events = Events(store, "club", name)
        event = Event(name="Open").adding(section(4, name="A")).adding(section(4, name="B"))
        self.id = id or self.events.create(event).id

    def edit(self, section, *changes):
        return self.events.change(self.id, EditSection(section=section, edits=changes)).version

    def result(self, section, table, result):
        return self.edit(section, edits.EnterResult(table=table, result=result))

    def pair(self, section=None):
        pair_sections(self.events, InThisProcess(), self.id, section)
        self.events.change(self.id, Publish(section=section))

    def results(self):
        sections = self.events.read(self.id).event.sections
        return [game.result for s in sections for game in s.tournament.rounds[0].games]

    def undo(self, version=None):
        return self.events.undo(self.id, version=version)

    def redo(self):
        return self.events.redo(self.id)

    def last_lines(self):
        lines = self.events.log(self.id, 1)[0].lines
        return [(x.section, x.round, x.table, x.field, x.before, x.after) for x in lines]


@pytest.fixture
def ana(tmp_path):
    """Section A plays at tables 1 and 2, and B at 3 and 4."""
    store = Store(str(tmp_path / "undo.db"))
    ana = Arbiter(store, "ana")
    ana.pair()
    ana.colleague = Arbiter(store, "bo", ana.id)
    yield ana
    store.close()


def test_undo_takes_back_ones_own_change_and_leaves_a_colleagues(ana):
    own = ana.result("a", 1, "1-0")
    ana.colleague.result("b", 3, "0-1")
    ana.colleague.result("a", 2, "1/2-1/2")
    assert ana.events.to_undo(ana.id).version == own
    ana.undo()
    assert ana.results() == [None, "1/2-1/2", "0-1", None]
    assert (ana.events.to_redo(ana.id).version, ana.colleague.events.to_redo(ana.id)) == (own, None)
    ana.redo()
    assert ana.results() == ["1-0", "1/2-1/2", "0-1", None]
    assert refusal_of(ana.redo).code == "nothing-to-redo"


def test_a_colleagues_change_is_taken_back_only_when_it_is_named(ana):
    theirs = ana.colleague.result("b", 3, "0-1")
    assert refusal_of(ana.undo).code == "changed-since"  # Publishing, on which the result rests.
    ana.undo(theirs)
    assert ana.results() == [None] * 4
    assert refusal_of(lambda: ana.undo(theirs)).code == "nothing-to-undo"


def test_neither_undo_nor_redo_overwrites_a_later_correction(ana):
    ana.result("a", 1, "1-0")
    ana.colleague.result("a", 1, "0-1")
    assert refusal_of(ana.undo).code == "changed-since"
    ana.result("a", 2, "1-0")
    ana.undo()
    ana.colleague.result("a", 2, "0-1")
    assert refusal_of(ana.redo).code == "changed-since"
    assert ana.results() == ["0-1", "0-1", None, None]


def test_undo_never_lands_in_a_section_that_has_moved_up(ana):
    ana.result("b", 3, "1-0")
    ana.colleague.events.change(ana.id, RemoveSection(section="a"))
    assert refusal_of(ana.undo).code == "changed-since"


def test_redo_walks_forward_through_every_state_that_undo_left(ana):
    ana.result("a", 1, "1-0")
    ana.result("a", 2, "1-0")
    ana.edit("a", edits.EnterPlayer(player=Player(id="late")))
    ana.pair("a")
    states = [ana.events.read(ana.id).event]
    while ana.events.to_undo(ana.id):
        states.append(ana.undo().event)
    assert len(states) == 8
    assert [ana.redo().event for _ in states[1:]] == states[-2::-1]


def test_a_new_change_ends_what_can_be_redone(ana):
    ana.result("a", 1, "1-0")
    ana.undo()
    ana.result("a", 2, "1-0")
    assert ana.events.to_redo(ana.id) is None


def test_each_line_of_the_history_names_the_round_the_table_and_both_values(ana):
    ana.result("b", 3, "1-0")
    ana.result("b", 3, "0-1")
    assert ana.last_lines() == [("B", 1, 3, "result", "1-0", "0-1")]
    tournament = ana.events.read(ana.id).event.section("b").tournament
    game = tournament.rounds[0].games[0]
    who = ana.events.log(ana.id, 1)[0].lines[0].who
    assert who == [tournament.names[game.white], tournament.names[game.black]]
    ana.undo()
    assert ana.last_lines() == [("B", 1, 3, "result", "0-1", "1-0")]
    ana.edit("b", edits.Unpair(discard_results=True))
    assert ana.last_lines() == [
        ("B", 1, None, "round", 2, None),
        ("B", 1, 3, "result", "1-0", None),
    ]
    ana.edit("b", edits.ChangeSettings(settings={"scoring": {"win": 3}}))
    assert ana.last_lines() == [("B", None, None, "scoring.win", 1, 3)]
    penalty = Adjustment(player=game.white, round=1, points=-1, reason="Phone")
    ana.edit("a", edits.Adjust(adjustment=penalty))
    given = {"round": 1, "points": -1, "reason": "Phone"}
    assert ana.last_lines() == [("A", 1, None, "adjustments", None, given)]

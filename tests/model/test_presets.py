import pytest

from pairwright.exports import read, write
from pairwright.model import parse_tournament
from pairwright.model.edits import ChangeSettings, EnterResults
from pairwright.model.presets import PRESETS
from pairwright.model.results import read_result, typed_result
from pairwright.model.settings import refuse_unhonoured_settings
from pairwright.model.standings import standings
from pairwright.model.systems import SYSTEMS
from pairwright.solver import pair
from tests.stories import refusal_of, section
from tests.team_events import team_event


def changed(event, **settings):
    return ChangeSettings(settings=settings).apply(event)


def stored(event):
    return read(write(event, "json").data).tournament


@pytest.mark.parametrize("preset", PRESETS)
def test_every_preset_suits_every_system(preset):
    for system in SYSTEMS:
        event = section(4, preset=preset, system=system)
        refuse_unhonoured_settings(event)
        assert standings(event).warnings == []
        assert stored(event).model_dump() == event.model_dump()
    assert read_result(event, PRESETS[preset].example)["result"] == "1-0"


def test_a_given_setting_overrides_the_preset_even_if_it_is_the_usual_default():
    given = {"scoring": {"win": 1, "draw": 0.5}, "pairing": {"within_group": "slide"}}
    event = stored(changed(stored(section(2, preset="magic", **given)), scoring={"absence": 0}))
    assert (event.scoring.win, event.pairing.within_group) == (1, "slide")
    assert (event.game, event.scoring.bye_score) == ("other", (2, 0))
    assert changed(event, scoring=None).scoring.win == 3


def test_what_a_preset_filled_in_follows_a_change_of_preset_or_system():
    event = stored(section(2, preset="magic", scoring={"absence": 1}))
    scrabble = changed(event, preset="scrabble")
    assert (scrabble.scoring.win, scrabble.scoring.absence) == (1, 1)
    assert scrabble.pairing.within_group == "slide"
    assert changed(event, system="knockout").pairing.within_group == "slide"
    assert (changed(event, preset=None).game, changed(event, preset=None).scoring.win) == (
        "other",
        1,
    )
    assert changed(stored(section(2)), preset="football").game == "other"


def test_an_unknown_preset_lists_the_known_ones():
    assert refusal_of(lambda: section(2, preset="chess")).notice.params["choices"] == list(PRESETS)


def played(**game):
    event = section("a b", game="other")
    return event.replace(rounds=[{"games": [{"white": "a", "black": "b", **game}]}])


@pytest.mark.parametrize(
    ("typed", "result", "score"),
    [
        ("2-1", "1-0", (2, 1)),
        ("0 : 0", "1/2-1/2", (0, 0)),
        ("１－１", "1/2-1/2", (1, 1)),
        ("0-1-2", "0-1", (0, 1)),
        ("6-4, 3-6, 5–7", "0-1", (1, 2)),
        ("310--12", "1-0", (310, -12)),
        ("-+", "-+", None),
        ("=", "1/2-1/2", None),
    ],
)
def test_typed_scores(typed, result, score):
    event = played(**read_result(played(), typed))
    (game,) = stored(event).rounds[0].games
    assert (game.result, game.score) == (result, score)
    assert read_result(event, typed_result(game)) == read_result(event, typed)


def test_in_chess_one_all_is_a_ruling_and_a_score_is_refused():
    assert read_result(section(2), "1-1")["result"] == "1-1"
    assert refusal_of(lambda: read_result(section(2), "2-1")).code == "unknown-choice"


@pytest.mark.parametrize(
    "game",
    [
        {"score": [2, 1], "result": "0-1"},
        {"score": [1, 1], "result": "1-1"},
        {"score": [2, 0], "sets": [[6, 4], [4, 6]]},
        {"drawn_games": 1},
    ],
)
def test_a_contradiction_is_refused(game):
    rounds = [{"games": [{"white": "a", "black": "b", **game}]}]
    refusal = refusal_of(
        lambda: parse_tournament({"players": [{"id": "a"}, {"id": "b"}], "rounds": rounds})
    )
    assert refusal.field == "rounds[0].games[0]"


def points_after(result, **settings):
    rounds = [{"games": [{"white": "a", "black": "b", "result": result}]}]
    event = parse_tournament({"players": [{"id": "a"}, {"id": "b"}], "rounds": rounds} | settings)
    return [row.score for row in standings(stored(event)).rows]


THREE = {"game": "other", "scoring": {"win": 3, "draw": 1}}


@pytest.mark.parametrize(
    ("settings", "one_all", "nil_all"),
    [
        (THREE, 1, 1),
        ({"preset": "football"}, 1, 1),
        ({"preset": "scrabble"}, 0.5, 0.5),
        ({"game": "other", "sides": "none"}, 0.5, 0.5),
        (THREE | {"sides": "colours"}, 3, 0),
        ({"game": "other"}, 1, 0),
        (THREE | {"game": "chess"}, 3, 0),
    ],
)
def test_one_all_and_nil_all_in_a_document(settings, one_all, nil_all):
    assert points_after("1-1", **settings) == [one_all] * 2
    assert points_after("0-0", **settings) == [nil_all] * 2


@pytest.mark.parametrize("where", [{"table": 1}, {"player": "b"}])
def test_one_all_sent_as_a_result_is_a_draw(where):
    event = EnterResults(results=[{"result": "1-1", **where}]).apply(played())
    (game,) = event.rounds[0].games
    assert (game.result, game.score) == ("1/2-1/2", (1, 1))


@pytest.mark.parametrize(("sides", "first"), [("home-away", "12"), ("colours", "14")])
def test_only_colours_alternate_down_the_boards(sides, first):
    (match,) = pair(team_event(2, game="other", sides=sides)).games
    assert "".join(board.white for board in match.boards) == first

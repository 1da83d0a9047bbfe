import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pairwright.exports import read, write
from pairwright.model import parse_tournament
from pairwright.model.acceleration import virtual_points
from pairwright.model.edits import EnterResult
from pairwright.model.history import history_of
from pairwright.model.standings import board_table, standings
from pairwright.solver import pair
from tests.exports.trf.samples import codes, scores
from tests.stories import boards, section
from tests.team_events import team_event

both = pytest.mark.parametrize("to", ["trf16", "trf26"])
RESULTS = ["1-0", "0-1", "1/2-1/2", "+-", "-+", "--", "0-0", "1/2-0", "0-1/2", None]
SCORINGS = [{}, {"win": 3, "draw": 1}, {"pairing_bye": 0.5}, {"black_draw": 0.6, "zero_bye": 0.1}]


def again(tournament, to):
    return read(write(tournament, to).data).tournament


def record(tournament):
    history = history_of(tournament)
    arrays = (history.opponent, history.colour, history.points, history.secondary)
    return [array.tolist() for array in arrays]


@st.composite
def rounds_of(draw, ids, game):
    rounds = []
    for _ in range(draw(st.integers(0, 4))):
        order = draw(st.permutations(ids))
        seated = 2 * draw(st.integers(1, len(ids) // 2))
        kinds = [draw(st.sampled_from(["pairing", "full", "half", "zero"])) for _ in order[seated:]]
        rounds.append(
            {
                "games": [game(*order[n : n + 2]) for n in range(0, seated, 2)],
                "byes": [
                    {"player": p, "kind": k} for p, k in zip(order[seated:], kinds, strict=True)
                ],
            }
        )
    return rounds


@st.composite
def events(draw):
    ids = [str(number) for number in range(1, draw(st.integers(2, 7)) + 1)]
    names = st.text("aZñЖ王, ", max_size=30).map("N{}".format)
    ratings = st.none() | st.integers(1, 9999)

    def game(white, black):
        result = draw(st.sampled_from(RESULTS))
        rated = result != "1-0" or draw(st.booleans())
        return {"white": white, "black": black, "result": result, "rated": rated}

    return parse_tournament(
        {
            "system": draw(st.sampled_from(["dutch", "weighted", "knockout"])),
            "total_rounds": 6,
            "initial_colour": draw(st.sampled_from(["white", "black"])),
            "scoring": draw(st.sampled_from(SCORINGS)),
            "players": [
                {"id": id, "seed": int(id), "name": draw(names), "rating": draw(ratings)}
                for id in ids
            ],
            "rounds": draw(rounds_of(ids, game)),
            "forbidden_pairs": [{"players": ids[:2]}],
            "virtual_points": [{"players": ids[::2], "points": 1, "last_round": 2}],
        }
    )


@st.composite
def team_events(draw):
    ids = [str(number) for number in range(1, draw(st.integers(2, 5)) + 1)]
    rosters = {id: [f"{id}{seat}" for seat in "abc"] for id in ids}

    def match(white, black):
        if draw(st.integers(0, 3)) == 0:
            return {"white": white, "black": black, "result": draw(st.sampled_from(RESULTS[:6]))}
        (a, b, _), (c, d, _) = (draw(st.permutations(rosters[id])) for id in (white, black))
        played = [{"white": a, "black": c, "result": draw(st.sampled_from(RESULTS[:3]))}]
        second = [{"white": d, "result": "0-1"}, {"result": "-+"}, {"white": d, "result": "--"}]
        played.append({"black": b} | draw(st.sampled_from(second)))
        return {"white": white, "black": black, "boards": played}

    return parse_tournament(
        {
            "system": "team-swiss",
            "matches": {
                "boards": 2,
                "primary": draw(st.sampled_from(["match-points", "game-points"])),
            },
            "players": [{"id": id} for roster in rosters.values() for id in roster],
            "teams": [{"id": id, "players": roster} for id, roster in rosters.items()],
            "rounds": draw(rounds_of(ids, match)),
        }
    )


@both
@given(events())
def test_a_document_survives_the_trip(to, tournament):
    reading = read(write(tournament, to).data)
    back = reading.tournament
    assert reading.warnings == []
    for name in ("players", "system", "total_rounds", "initial_colour", "scoring"):
        assert getattr(back, name) == getattr(tournament, name)
    for ours, theirs in zip(tournament.rounds, back.rounds, strict=True):
        assert sorted(map(repr, ours.games)) == sorted(map(repr, theirs.games))
        assert set(ours.byes) == set(theirs.byes)
    assert back.forbidden_pairs[0].players == ["1", "2"]
    assert (virtual_points(history_of(back), 6) == virtual_points(history_of(tournament), 6)).all()


@given(team_events())
def test_a_team_event_survives_the_trip(tournament):
    assert record(again(tournament, "trf26")) == record(tournament)


@both
@pytest.mark.parametrize(
    "name",
    [
        "trf-wild/team-league-2011",
        "trf-wild/open-2010-javafo-sample",
        "tiebreak-exercises/team-14x7",
    ],
)
def test_real_events_survive_the_trip(reference, name, to):
    tournament = read((reference / f"{name}.trf").read_bytes()).tournament
    assert record(again(tournament, to)) == record(tournament)


@pytest.mark.parametrize(
    ("name", "to"),
    [
        ("weekender-2011-odd-dates", "trf16"),
        ("open-2005-trf06", "trf26"),
        ("team-trf26-fide-sample", "trf26"),
        ("team-league-2011", "trf26"),
    ],
)
def test_gacrux_reads_the_same_scores(reference, tmp_path, name, to):
    tournament = read((reference / "trf-wild" / f"{name}.trf").read_bytes()).tournament
    path = tmp_path / "event.trf"
    path.write_bytes(write(tournament, to).data)
    options = ["-i", str(path), "-b", "utf-8", "-s", "-d", "T", "-t", "PTS"]
    command = [sys.executable, "-m", "gacrux.tiebreakchecker", *options]
    table = subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stdout
    assert [float(row.split()[2]) for row in table.strip().splitlines()[1:]] == scores(tournament)


@both
def test_scenario_3_the_pairing_bye_is_written_as_u(to):
    lines = write(section(3, "1 1-0 2, 3 bye"), to).data.decode().splitlines()
    assert [line[91:] for line in lines if line.startswith("001    3")] == ["0000 - U"]


@both
@pytest.mark.parametrize("late_entry", [0, 0.5])
def test_scenario_9_a_late_entry_reads_back_the_same(to, late_entry):
    players = ["1", "2", "3", "4", {"id": "5", "first_round": 3}]
    rounds = ["1 1-0 3, 4 0-1 2", "2 =-= 1, 3 1-0 4"]
    tournament = section(players, *rounds, total_rounds=5, scoring={"late_entry": late_entry})
    back = again(tournament, to)
    assert scores(back) == [1.5, 1.5, 1, 0, 2 * late_entry]
    assert boards(pair(back)) == boards(pair(tournament))


@both
def test_scenario_16_what_does_not_fit_is_named_and_the_columns_hold(to):
    written = write(section([{"id": "1", "name": "王é" * 20, "rating": 12000}, "2"], "1 1-0 2"), to)
    line = next(line for line in written.data.decode().splitlines() if line.startswith("001"))
    assert line[80:] == " 1.0    1     2 w 1"
    misfits = [w.params["field"] for w in written.warnings if w.code == "trf-does-not-fit"]
    assert misfits == ["name", "rating"]


def lost_fields(written):
    return [field for warning in written.warnings for field in warning.params.get("fields", ())]


def test_a_trf_says_that_it_holds_neither_scores_nor_other_sides():
    event = section(2, game="other").replace(
        rounds=[{"games": [{"white": "1", "black": "2", "score": [2, 1]}]}]
    )
    written = write(event, "trf26")
    assert "TRF-2026 cannot hold the scores of games." in [w.message for w in written.warnings]
    assert "trf-sides-as-colours" in codes(written)
    assert scores(read(written.data).tournament) == [1, 0]


def test_what_the_format_cannot_hold_is_named():
    penalty = {"player": "1", "round": 1, "points": -0.5}
    tournament = section([{"id": "1", "club": "Torre"}, "2"], "1 1-0 2", adjustments=[penalty])
    lost = {
        to: {
            w.params["field"].split(".")[0]
            for w in write(tournament, to).warnings
            if "field" in w.params
        }
        for to in ("trf16", "trf26")
    }
    assert lost == {"trf16": {"players", "adjustments"}, "trf26": {"players"}}
    reading = read(write(tournament, "trf26").data)
    assert (scores(reading.tournament), codes(reading)) == ([0.5, 0], [])


def test_a_withdrawal_holds_for_the_rest_of_the_event():
    tournament = section(
        ["1", "2", {"id": "3", "away": [{"first_round": 2}]}], "1 1-0 2, 3 bye", total_rounds=4
    )
    assert [(bye.player, bye.round) for bye in again(tournament, "trf26").booked_byes] == [
        ("3", 2),
        ("3", 3),
        ("3", 4),
    ]


@pytest.mark.parametrize("listed", [["fide-round-robin"], ["PTS", "DE,WIN", "SB", "KS"]])
def test_tiebreaks_are_written_as_codes_behind_one_score(listed):
    written = write(section(4, standings={"tiebreaks": listed}), "trf26")
    assert "212 PTS,DE,WIN,SB,KS" in written.data.decode().splitlines()


@pytest.mark.parametrize("system", ["round-robin", "knockout", "weighted", "team-swiss"])
@pytest.mark.parametrize("listed", [None, ["MPvGP"]])
def test_game_points_still_lead_in_any_team_system(system, listed):
    event = team_event(4, system=system, standings={"tiebreaks": listed})
    event = event.replace(matches=event.matches.replace(primary="game-points"))
    assert again(event, "trf26").matches.primary == "game-points"
    lost = lost_fields(write(event, "trf16"))
    assert "matches.primary" in lost


@pytest.mark.parametrize("system", ["round-robin", "knockout", "weighted", "team-swiss"])
@pytest.mark.parametrize("listed", [["MPTS", "GPTS"], ["GPTS", "MPTS"], ["PTS", "EDE"]])
@pytest.mark.parametrize("primary", ["match-points", "game-points"])
def test_the_primary_score_is_kept_or_named_as_lost(system, listed, primary):
    event = team_event(4, system=system, standings={"tiebreaks": listed})
    event = event.replace(matches=event.matches.replace(primary=primary))
    lost = lost_fields(write(event, "trf26"))
    assert ("matches.primary" in lost) == (again(event, "trf26").matches.primary != primary)


@pytest.mark.parametrize("record", ["212 MPTS,GPTS,EDE", "212 PTS,GPTS,EDE", "202 GPTS,EDE"])
def test_game_points_as_the_first_tiebreak_do_not_take_the_lead(record):
    event = read(write(team_event(4), "trf26").data + record.encode()).tournament
    for table in (standings(event), standings(again(event, "trf26"))):
        assert (table.score, table.tiebreaks) == ("MPTS", ["GPTS", "EDE"])


def test_games_come_back_in_the_order_in_which_they_were_posted():
    event = section(8, "1 0-1 5, 6 1-0 2, 3 =-= 7, 8 0-1 4", system="dutch")
    posted = pair(event)
    event = event.replace(rounds=[*event.rounds, posted.as_round()])
    assert boards(again(event, "trf26").rounds[1]) == boards(posted)


def test_a_posted_match_that_is_forfeited_is_a_forfeit_on_each_board():
    event = team_event(2)
    event = event.replace(rounds=[pair(event).as_round()])
    event = EnterResult(table=1, result="+-").apply(event)
    (match,) = again(event, "trf16").rounds[0].games
    assert [board.result for board in match.boards] == ["+-", "-+"]
    assert [[row.score for row in each.rows] for each in board_table(event).boards] == [[1, 0]] * 2


@pytest.mark.parametrize("separator", ["\u2028", "\u2029", "\x85"])
def test_an_id_cannot_break_a_line(separator):
    text = write(section([f"a{separator}b", "c"]), "trf26").data.decode()
    assert text.splitlines() == text.split("\r\n")[:-1]
    assert "a b" in text

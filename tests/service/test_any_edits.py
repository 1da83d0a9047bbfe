"""An arbiter does anything at all, in a seeded order. No accepted edit may spoil the event."""

import os
import random

import pytest

from pairwright.exports.tables.brackets import WordedBracket
from pairwright.exports.tables.seats import PostedRound
from pairwright.model import Player, Refusal, Team, edits, parse_tournament
from pairwright.model.brackets import bracket_of
from pairwright.model.course import has_round_to_pair, is_finished, level_matches, unfinished_rounds
from pairwright.model.standings import standings
from pairwright.model.systems import SYSTEMS
from pairwright.model.validation import refusing_invalid
from pairwright.ratings.rank import parse_rank
from pairwright.service.console.boards import round_sheet
from pairwright.service.events.changes import EditSection, Publish
from pairwright.service.events.event import Event
from pairwright.service.events.repository import Events
from pairwright.service.store.database import Store
from pairwright.solver import check, pair

WALKS = int(os.environ.get("PAIRWRIGHT_WALKS", "2"))
RESULTS = ["1-0", "0-1"] * 4 + ["1/2-1/2", "+-", "-+", "--", None]
# Each of these tells the arbiter what to do next.
CAUSES = {
    *("round-not-finished", "winner-missing", "event-complete", "schedule-complete"),
    *("no-legal-pairing", "nobody-to-pair", "too-few-to-schedule", "forced-bye-does-not-fit"),
}


def new_event(rng, system):
    game, count = rng.choice(["chess", "go", "other"]), rng.randint(3, 9)
    of_teams = system.needs_teams or rng.random() < 0.3
    players = [person(rng, f"p{n}", game) for n in range(count * (3 if of_teams else 1))]
    document = {"system": system.name, "game": game, "players": players}
    if of_teams:
        rosters = [[player["id"] for player in players[n::count]] for n in range(count)]
        document["teams"] = [{"id": f"t{n}", "players": ids} for n, ids in enumerate(rosters)]
        document["matches"] = {"boards": 2, "league": rng.random() < 0.3}
    if game == "go":
        document["go"] = {"handicap": {}, "board_size": rng.choice([9, 19])}
    if system.is_swiss:
        document["total_rounds"] = 5
    if "schedule.third_place" in system.honours:
        document["schedule"] = {"third_place": rng.random() < 0.5}
    return Event().adding(parse_tournament(document))


def person(rng, id, game):
    rank = {"rank": f"{rng.randint(1, 15)}k"} if game == "go" else {}
    return {"id": id, "rating": rng.randint(1000, 2000), **rank}


def any_edit(rng, event):
    a, b = (rng.choice(event.entrants).id for _ in range(2))
    player, new = rng.choice(event.players).id, f"new{rng.randrange(999)}"
    soon = event.rounds_paired + rng.choice([0, 1, 1, 1, 2]) or 1
    settings = rng.choice(
        [
            {"system": rng.choice(list(SYSTEMS))},
            {"schedule": {"cycles": rng.randint(1, 2)}},
            {"schedule": {"third_place": rng.random() < 0.5}},
            {"schedule": {"grand_final_reset": rng.random() < 0.5}},
            {"seeding": rng.choice(["lot", "rating"])},
            {"total_rounds": rng.randint(2, 7)},
        ]
    )
    late = Player(**person(rng, new, event.game))
    choices = [
        edits.BookBye(player=a, round=soon, kind=rng.choice(["half", "zero", "full", "pairing"])),
        edits.ForcePair(players=(a, b), round=soon),
        edits.CancelDecision(player=a),
        edits.ForbidPairs(players=[a, b]),
        edits.Withdraw(player=rng.choice([a, player]), until=rng.choice([None, soon])),
        edits.Reinstate(player=a),
        edits.EnterPlayer(player=late, team=a if event.teams else None),
        edits.RemoveEntrant(player=rng.choice([a, player])),
        edits.ChangeEntrant(player=player, fields={"rating": rng.randint(1000, 2000)}),
        edits.Reseed(order=[a, b]),
        edits.Adjust(adjustment={"player": a, "points": -1, "round": event.rounds_paired}),
        edits.ChangeSettings(settings=settings),
        edits.Swap(players=(a, b)),
        edits.Unpair(discard_results=rng.random() < 0.3),
    ]
    if event.teams:
        roster = next(team.players for team in event.teams if team.id == a)
        seats = rng.sample([*roster, None, None], 2)
        choices += [edits.SetLineUp(team=a, players=seats)]
        choices += [edits.EnterTeam(team=Team(id=f"t{new}"), players=[late])]
    round = rng.randint(1, event.rounds_paired or 1)
    if event.rounds_paired and (games := event.rounds[round - 1].games):
        game = rng.choice(games)
        at = {"round": round, "table": game.table, "board": rng.choice([None, 1, 2])}
        at |= {} if game.boards else {"board": None}
        side = rng.choice(["white", "black"])
        winner = rng.choice([None, None, game.white])
        choices += [edits.EnterResult(**at, result=rng.choice(RESULTS), winner=winner)] * 5
        choices += [edits.ChangeGame(**at, fields={side: rng.choice([None, player])})] * 2
        choices += [edits.Swap(round=round, players=(game.white, game.black))]
    return rng.choice(choices)


def next_step(rng, event):
    """What moves the event on: the open results, who goes on, or the next round."""
    for round, tables in unfinished_rounds(event).items():
        results = [
            {"table": game.table, "board": board, "result": rng.choice(RESULTS[:-1])}
            for game in event.rounds[round - 1].games
            if game.table in tables
            for board in [n for n, b in enumerate(game.boards, 1) if not b.result] or [None]
        ]
        return edits.EnterResults(round=round, results=results)
    for match in level_matches(event):
        at = {"round": match.round, "table": match.game.table}
        return edits.EnterResult(**at, result=match.game.result, winner=match.game.black)
    try:
        return edits.KeepRound(pairing=pair(event).as_round())
    except Refusal as refusal:
        assert refusal.code in CAUSES, refusal
        assert refusal.code not in ("round-not-finished", "winner-missing")
        if refusal.code.endswith("-complete") and event.rounds_paired:
            assert is_finished(event) and not has_round_to_pair(event)
        return None


def assert_sound(section):
    event = section.tournament
    if not event.rounds_paired:
        return
    rows = {row.id: row for row in standings(event, results=True).rows}
    for number, round in enumerate(event.rounds[: event.rounds_paired], 1):
        assert len(round_sheet(section, number).lines) == len(round.games)
        posted = PostedRound(event, number)
        for game in round.games:
            assert_sound_boards(event, game)
            if game.white in rows:
                outcome = rows[game.white].results[number - 1].outcome
                assert_same_winner(posted.result(game).value, outcome)
    if event.system_info.is_knockout:
        worded = WordedBracket(event, str)
        assert all(len(worded.scores(match)) == 2 for match in worded.bracket.matches)
        assert all(worded.remark(m) for m in worded.bracket.matches if m.is_overtaken and m.winner)
        if champion := bracket_of(event).champion:
            assert [id for id, row in rows.items() if row.place == 1] == [champion]


def assert_same_winner(shown, outcome):
    if outcome in ("win", "loss", "forfeit-win", "forfeit-loss") and shown != "--":
        first, second = {"+-": (1, 0), "-+": (0, 1)}.get(shown) or map(float, shown.split("-"))
        assert (first > second) == outcome.endswith("win")


def assert_sound_boards(event, game):
    rank = {player.id: parse_rank(player.rank).index for player in event.players if player.rank}
    for board in game.boards:
        assert board.white or board.result in ("-+", "--")
        assert board.black or board.result in ("+-", "--")
    for played in (game, *game.boards):
        assert not played.handicap or rank[played.white] > rank[played.black]


@pytest.fixture(scope="module")
def events(tmp_path_factory):
    store = Store(f"sqlite:///{tmp_path_factory.mktemp('walks') / 'walks.db'}")
    yield Events(store, "arbiter")
    store.close()


@pytest.mark.parametrize("seed", range(WALKS))
@pytest.mark.parametrize("system", SYSTEMS)
def test_no_accepted_edit_leaves_an_event_wrong_or_stuck(events, system, seed):
    rng = random.Random(f"{system} {seed}")
    stored = events.create(new_event(rng, SYSTEMS[system]))
    states = [stored.event]

    def change(made):
        after = events.change(stored.id, made)
        if after.version > len(states):
            states.append(after.event)
        return after.event.sections[0]

    for _ in range(40):
        section = states[-1].sections[0]
        event = section.tournament
        if not event.entrants or not event.players:
            break
        edit = next_step(rng, event) if rng.random() < 0.4 else any_edit(rng, event)
        try:
            with refusing_invalid():
                section = change(EditSection(section=section.id, edits=[edit] if edit else []))
        except Refusal as refusal:
            assert not isinstance(edit, edits.KeepRound | edits.EnterResults), refusal
            continue
        assert_sound(change(Publish()) if section.draft else section)
    event = states[-1].sections[0].tournament
    if not event.is_swiss and event.rounds_paired:
        assert len(check(event).rounds) == event.rounds_paired
    for earlier in reversed(states[:-1]):
        assert events.undo(stored.id).event.as_data() == earlier.as_data()

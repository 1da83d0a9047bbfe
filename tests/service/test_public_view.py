"""Fills every field of the schema, and looks at what the public is left with."""

from typing import get_args

import pytest

from pairwright.model.document import Game, Part, Round, Tournament
from pairwright.model.document.base import RoundRange
from pairwright.model.standings import standings
from pairwright.model.validation import parse_tournament
from pairwright.service.events.event import Event, Section
from pairwright.service.events.public import for_the_public

ENTRANT = "id name seed rating rank club country labels first_round away table mcmahon_correction"
# What the wall shows of people. Each other field must be gone, whenever it is added.
ON_THE_WALL = {
    "Event": "format name public tables sections",
    "Section": "id tournament",
    "Player": f"{ENTRANT} title",
    "Team": f"{ENTRANT} players",
    "Adjustment": "player round points game_points",
}
NEVER = {
    *("metadata", "pairing", "booked_byes", "forced_pairs", "forbidden_pairs", "line_ups"),
    *("virtual_points", "opengotha", "k_factor", "reason", "sex", "birth_date", "proof"),
}
MARK = "secret"


def part_in(annotation):
    if isinstance(annotation, type) and issubclass(annotation, Part):
        return annotation
    return next(filter(None, map(part_in, get_args(annotation))), None)


def filled(kind):
    """With a mark in every field, but for those that say which round something is of."""
    values = {}
    for name, field in kind.model_fields.items():
        inner = part_in(field.annotation)
        if inner:
            values[name] = [filled(inner)] if "list[" in str(field.annotation) else filled(inner)
        else:
            values[name] = 1 if name in ("round", "first_round", "last_round") else MARK
    others = {"labels": {"category": "U12", "phone": MARK}, "draft": False, "system": "weighted"}
    return kind.model_construct(**values | {n: v for n, v in others.items() if n in values})


def parts_of(part):
    yield part
    for value in vars(part).values():
        for item in value if isinstance(value, list) else [value]:
            if isinstance(item, Part):
                yield from parts_of(item)


def shown(part):
    blank = type(part).model_construct()
    return {name for name, value in vars(part).items() if value != getattr(blank, name, None)}


def test_of_every_field_only_those_on_the_wall_are_left():
    whole = filled(Event)
    assert {name for part in parts_of(whole) for name in shown(part)} >= NEVER
    seen = {type(part).__name__: part for part in parts_of(for_the_public(whole))}
    assert not NEVER & {name for part in seen.values() for name in shown(part)}
    for name, fields in ON_THE_WALL.items():
        assert shown(seen[name]) <= set(fields.split())
        assert seen[name].model_fields_set == set(fields.split())
    # Without one of these, the public would be shown other standings than the hall.
    for name in ("Scoring", "StandingsRules", "WinRateRules", "ScheduleRules", "Game", "Board"):
        assert seen[name].model_fields_set == set(type(seen[name]).model_fields)
    assert seen["Player"].labels == seen["Team"].labels == {"category": "U12"}


def test_a_field_that_is_added_later_is_private():
    later = type("Game", (Game,), {"__annotations__": {"note": str}, "note": ""})
    round = Round(games=[later(white="a", black="b", note=MARK)])
    tournament = Tournament(players=[{"id": "a"}, {"id": "b"}], rounds=[round])
    event = for_the_public(Event(sections=[Section(id="a", tournament=tournament)]))
    assert event.sections[0].tournament.rounds[0].games[0].note == ""


def test_what_is_planned_for_later_rounds_is_private_and_the_standings_are_the_same():
    players = [
        {"id": "a", "away": [{"first_round": 2}]},
        {"id": "b", "away": [{"first_round": 3, "last_round": 3}]},
        {"id": "c", "away": [{"first_round": 1, "last_round": 4}]},
        {"id": "d", "first_round": 4},
    ]
    penalties = [{"player": "a", "round": n, "points": -n, "reason": MARK} for n in (1, 2)]
    game = {"white": "a", "black": "b", "result": "1-0"}
    own = parse_tournament(
        {"players": players, "rounds": [{"games": [game]}], "adjustments": penalties}
    )
    public = for_the_public(Event().adding(own)).sections[0].tournament
    away = [player.away for player in public.players]
    assert away == [[], [], [RoundRange(first_round=1, last_round=1)], []]
    assert public.players[3].first_round == 2
    assert [(given.round, given.reason) for given in public.adjustments] == [(1, "")]
    ours, theirs = (
        [(r.id, r.score, r.tiebreaks) for r in standings(t).rows] for t in (own, public)
    )
    assert ours == theirs


@pytest.mark.parametrize("rules", [{"system": "round-robin"}, {"preset": "pokemon"}])
def test_a_withdrawal_that_alters_the_standings_is_shown(rules):
    players = [{"id": "a", "away": [{"first_round": 2}]}, *({"id": id} for id in "bcd")]
    games = [{"white": white, "black": black, "result": "1-0"} for white, black in ("ad", "bc")]
    own = parse_tournament(rules | {"players": players, "rounds": [{"games": games}]})
    assert standings(for_the_public(Event().adding(own)).sections[0].tournament) == standings(own)

"""Every kind of caller's rule on every solver, against trying every round."""

import random
from collections import defaultdict
from functools import cache

import numpy as np
import pytest
from pydantic import TypeAdapter

from pairwright.model import Refusal
from pairwright.model.edits import AnyEdit, KeepRound
from pairwright.solver import NoLegalPairing, check, pair
from tests.exhaustive import all_matchings
from tests.simulation import at_random, entry_list
from tests.solver.rules.by_hand import MISSING, Event

TESTS = [
    "abs(a.rating - b.rating) > 900",
    "a.labels.region == b.labels.region",
    "a.labels.region == 'north' and b.score >= 1",
    "a.club != b.club and a.wins == b.wins",
    "a.seed % 3 == b.seed // 4",
    "rounds_since_met <= 2",
    "not a.rating / b.rating < 1.5",
]
COSTS = [
    "abs(a.rating - b.rating)",
    "-abs(a.rating - b.rating) / 7",
    "abs(number(a.labels.km) - number(b.labels.km))",
    "(a.score - b.score) * (b.place - a.place) - 3",
    "a.colour_balance * b.colour_balance + times_met",
    "max(a.rating, b.rating) / min(a.rating, b.rating) if a.games else round",
    *TESTS[:3],
]
OF_ONE = ["a.labels.region == 'north'", "a.rating > 1500", "a.byes > 0"]
PER = [None, "a.id", "a.labels.region", "a.score"]
KINDS = ["forbid", "forbid_bye", "minimise", "minimise_bye", "minimise_worst", "count"]


def drawn_rule(kind, rng):
    if kind == "count":
        per = rng.choice(PER)
        bounds = rng.choice([{"at_most": 0}, {"at_most": 1}, {"at_most": 2}, {"at_least": 1}])
        return {
            kind: rng.choice(TESTS),
            "per": per,
            "over": rng.choice(["round", "event"]),
        } | bounds
    choices = {"forbid": TESTS, "forbid_bye": OF_ONE, "minimise_bye": [*OF_ONE, "-a.rating / 3"]}
    return {kind: rng.choice(choices.get(kind, COSTS))}


@cache
def case(kind, seed):
    rng = random.Random(f"{kind} {seed}")
    kinds = [kind, *rng.sample(KINDS, rng.randrange(3))]
    rules = [{"name": f"r{n}"} | drawn_rule(each, rng) for n, each in enumerate(kinds)]
    criteria = [rule["name"] for rule, k in zip(rules, kinds, strict=True) if "minimise" in k]
    count = rng.choice([5, 7, 9, 11] if "bye" in kind else [4, 6, 7, 8, 9, 10, 11, 12])
    settings = {
        "rules": rules,
        "criteria": criteria,
        "colour_limits": "off",
        "separations": [{"label": label, "strength": "off"} for label in ("club", "country")],
    }
    event = entry_list(count, seed, clubs=3, pairing=settings)
    players = [
        player.replace(
            rating=None if number % 5 == 4 else player.rating,
            labels={
                "region": rng.choice(["North", " north ", "South", "West", ""]) if number else "x",
                "km": rng.choice(["", "12.5", "0", "140", "77.125", "-3"]) if number else "1",
            },
        )
        for number, player in enumerate(event.players)
    ]
    event = at_random(event.replace(players=players), rng.randrange(3), seed)
    if rng.random() < 0.2:
        event = event.replace(forced_pairs=[{"round": len(event.rounds) + 1, "players": [1, 2]}])
    return event, criteria, *best_of_every_round(event)


def best_of_every_round(event):
    """The best values of the caller's criteria, and every round that reaches them."""
    world, ids = Event(event), [player.id for player in event.players]
    seats = [*ids, None][: len(ids) + len(ids) % 2]
    rounds = all_matchings(len(seats))
    forced = {tuple(pair.players) for pair in event.forced_pairs}

    def each_game(of_game, of_bye=lambda a: 0):
        table = np.zeros((len(seats),) * 2, dtype=np.int64)
        for i, a in enumerate(seats):
            for j, b in list(enumerate(seats))[i + 1 :]:
                table[i, j] = of_bye(a) if b is None else of_game(a, b)
        return table[rounds[..., 0], rounds[..., 1]]

    def without(of_game, of_bye=lambda a: 0):
        return ~each_game(lambda a, b: (a, b) not in forced and of_game(a, b), of_bye).any(axis=1)

    had_bye = {bye.player for round in event.rounds for bye in round.byes if bye.kind == "pairing"}
    had_bye |= {game.white for round in event.rounds for game in round.games if game.result == "+-"}
    rounds = rounds[each_game(lambda a, b: (a, b) in forced).sum(axis=1) == len(forced)]
    rounds = rounds[without(lambda a, b: world.value("times_met", a, b), had_bye.__contains__)]
    for rule in event.pairing.rules:
        if rule.forbid:
            rounds = rounds[without(lambda a, b, r=rule: world.holds(r.forbid, a, b))]
        elif rule.forbid_bye:
            rounds = rounds[without(lambda a, b: 0, lambda a, r=rule: world.value(r.forbid_bye, a))]
        elif rule.count:
            groups = defaultdict(set)
            for id in ids:
                if (value := world.value(rule.per or "0", id)) is not MISSING:
                    groups[value].add(id)
            for members in groups.values():

                def counted(a, b, then=world, members=members, rule=rule):
                    return bool({a, b} & members) and then.holds(rule.count, a, b)

                earlier = sum(
                    counted(game.white, game.black, Event(event, number - 1))
                    for number, game in world.played()
                    if rule.over == "event"
                )
                total = earlier + each_game(counted).sum(axis=1)
                if rule.at_least:
                    rounds = rounds[total >= rule.at_least]
                else:
                    rounds = rounds[(total <= rule.at_most) | without(counted)]
    values = []
    for rule in (rule for rule in event.pairing.rules if "minimise" in rule.kind and len(rounds)):
        source = getattr(rule, rule.kind)
        if rule.minimise_bye:
            costs = each_game(lambda a, b: 0, lambda a, s=source: world.cost(s, a)).sum(axis=1)
        elif rule.minimise:
            costs = each_game(lambda a, b, s=source: world.cost(s, a, b)).sum(axis=1)
        else:
            costs = each_game(lambda a, b, s=source: world.cost(s, a, b), lambda a: -(10**15)).max(
                1
            )
        values.append(costs.min() / 100)
        rounds = rounds[costs == costs.min()]
    return values, [{frozenset((seats[a], seats[b])) for a, b in r} for r in rounds.tolist()]


def as_set(pairing):
    games = {frozenset((game.white, game.black)) for game in pairing.games}
    return games | {frozenset((bye.player, None)) for bye in pairing.byes}


@pytest.mark.parametrize("kind", KINDS)
def test_every_solver_gives_a_best_round_of_exhaustive_search(kind):
    paired = 0
    for seed in range(40):
        event, criteria, values, best = case(kind, seed)
        answers = []
        for solver in ("auto", "cpsat", "milp", "blossom"):
            try:
                answers.append(pair(event, solver=solver))
            except Refusal as refusal:
                if refusal.code != "blossom-has-no-limits":
                    assert (refusal.code, best) == ("no-legal-pairing", []), (seed, solver)
        for answer in answers:
            assert answer.status == "optimal", seed
            assert [answer.criteria[name] for name in criteria] == values, seed
            assert as_set(answer) in best, seed
            assert answer.games == answers[0].games, seed
        paired += bool(answers)
    assert paired >= 20


@pytest.mark.parametrize("kind", ["forbid", "forbid_bye", "count"])
def test_the_checker_accepts_the_round_and_every_remedy_works(kind):
    remedies = 0
    for seed in range(40):
        event = case(kind, seed)[0]
        try:
            pair(event)
        except NoLegalPairing as refusal:
            remedies += any(name.startswith("r") for name in refusal.notice.params["rules"])
            for edit in TypeAdapter(list[AnyEdit]).validate_python(refusal.notice.params["edits"]):
                event = edit.apply(event)
        kept = KeepRound(pairing=pair(event).as_round()).apply(event)
        assert check(kept, round=len(kept.rounds)).rounds[0].verdict == "identical", seed
    assert remedies

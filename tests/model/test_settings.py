"""Every setting against every system: it changes what is paired, or it is refused."""

from pathlib import Path
from random import Random

import pytest

from pairwright.exports import read
from pairwright.model import Refusal
from pairwright.model.document.pairing_rules import PairingRules
from pairwright.model.document.schedule_rules import ScheduleRules
from pairwright.model.edits import ChangeSettings, KeepRound
from pairwright.model.settings import SETTINGS, without_unhonoured_settings
from pairwright.model.standings import standings
from pairwright.model.systems import SYSTEMS
from pairwright.solver import pair
from tests.stories import refusal_of, section

RESULTS = ("1-0", "0-1", "1/2-1/2")
APART = {"label": "region"}
SAME_REGION = "a.labels.region == b.labels.region"
# For each setting, values of which at least one must make a difference.
TRIED = {
    "pairing.separations": [[APART]],
    "pairing.separations.up-to-gap": [[APART | {"strength": "up-to-gap"}]],
    "pairing.rules.forbid": [[{"name": "own", "forbid": SAME_REGION}]],
    "pairing.rules": [[{"name": "own", "minimise": SAME_REGION}]],
    "pairing.colour_limits": ["off"],
    "pairing.criteria": [["seeding"]],
    "pairing.weights": [{"score-gap": 0}],
    "pairing.limits": [[APART | {"at_most": 0}]],
    "pairing.within_group": ["fold"],
    "pairing.rematches": ["unless-impossible"],
    "pairing.pending_as_draw": [True],
    "pairing.baku": [True],
    "virtual_points": [[{"players": ["1", "2", "3", "4"], "points": 1}]],
    "go.preset": ["opengotha"],
    "go.opengotha": [{"weights": {"seeding": 0}}],
    "go.mcmahon.seeding": [[{"pattern": "fold"}]],
    "matches.colour_model": ["none"],
    "matches.secondary_for_colours": [False],
    "schedule.cycles": [2],
    "schedule.swap_last_rounds": [False],
    "schedule.third_place": [True],
    "schedule.grand_final_reset": [False],
}
# What a setting needs around it before it can matter.
AROUND = {
    "go.opengotha": {"go": {"preset": "opengotha"}},
    "schedule.swap_last_rounds": {"schedule": {"cycles": 2}},
}


def patch(key, value):
    for name in reversed((SETTINGS[key].path or key).split(".")):
        value = {name: value}
    return value


def event_of(system, **settings):
    entrants = [{"id": str(n), "labels": {"region": str(n % 4)}} for n in range(1, 9)]
    if SYSTEMS[system].is_swiss:
        settings["total_rounds"] = 9
    if not SYSTEMS[system].needs_teams:
        return section(entrants, system=system, **settings)
    return section([], system=system, teams=entrants, matches={"boards": 2}, **settings)


def course_of(event, key, seed):
    """Each round of the event in turn, until it ends or cannot be paired."""
    luck = Random(seed)
    while True:
        try:
            pairing = pair(event)
        except Refusal as refusal:
            yield refusal.code
            return
        yield pairing.games, pairing.byes, pairing.criteria
        event = KeepRound(pairing=pairing.as_round()).apply(event)
        if key != "pairing.pending_as_draw":
            games = [won(event, game, luck) for game in event.rounds[-1].games]
            event = event.replace(
                rounds=[*event.rounds[:-1], event.rounds[-1].replace(games=games)]
            )


def won(event, game, luck):
    if event.teams:
        return game.replace(boards=[{"result": luck.choice(RESULTS)} for _ in range(2)])
    return game.replace(result=luck.choice(RESULTS[:2]))


def test_every_setting_of_pairing_is_in_the_table():
    # Looking ahead has nothing to do in a fixed schedule, and Baku's group goes with Baku.
    harmless = {"pairing.look_ahead", "pairing.baku_last_in_group_a"}
    fields = {f"pairing.{name}" for name in PairingRules.model_fields}
    fields |= {f"schedule.{name}" for name in ScheduleRules.model_fields}
    assert fields - harmless <= SETTINGS.keys() == TRIED.keys()
    assert set().union(*(system.honours for system in SYSTEMS.values())) == SETTINGS.keys()


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("key", SETTINGS)
def test_each_setting_is_honoured_or_refused(system, key):
    changes = [patch(key, value) for value in TRIED[key]]
    if key == "pairing.pending_as_draw" and SYSTEMS[system].is_round_robin:
        # It never waits for results, with this setting or without.
        assert len(list(course_of(event_of(system, **changes[0]), key, 0))) == 8
        return
    if key in SYSTEMS[system].honours:
        plain = event_of(system, **AROUND.get(key, {}))
        assert any(
            ours != usual
            for seed in range(30)
            for change in changes
            for ours, usual in zip(
                course_of(ChangeSettings(settings=change).apply(plain), key, seed),
                course_of(plain, key, seed),
                strict=False,
            )
        )
        return
    plain = event_of(system)
    stored = plain.replace(**changes[0])
    for attempt in (lambda: pair(stored), lambda: ChangeSettings(settings=changes[0]).apply(plain)):
        refusal = refusal_of(attempt)
        assert (refusal.code, refusal.field) == ("setting-not-honoured", SETTINGS[key].path or key)
    # What was stored still opens, can be renamed, and can be tried without the setting.
    assert ChangeSettings(settings={"name": "Open"}).apply(stored).name == "Open"
    eased, warnings = without_unhonoured_settings(stored)
    assert warnings
    assert pair(eased).games == pair(plain).games


def test_a_bye_worth_more_than_a_win_is_refused_by_fide_s_systems_and_warned_of_by_others():
    case = Path(__file__).parents[1] / "cases" / "impossible-scoring.json"
    event = read(case.read_bytes()).tournament
    assert refusal_of(lambda: pair(event)).field == "scoring.pairing_bye"
    (warning,) = standings(event.replace(system="weighted")).warnings
    assert warning.message == "This event gives 3 for the pairing bye, and only 1 for a win."

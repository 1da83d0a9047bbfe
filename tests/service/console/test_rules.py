import re

import pytest
from playwright.sync_api import expect

from pairwright.model.settings import SETTINGS
from pairwright.model.systems import SYSTEMS
from tests.service.console.arbiter import Arbiter, entrants, text_of
from tests.service.console.browsing import follow, press


def test_rules_are_saved_as_typed(client):
    arbiter = Arbiter(client, {"system": "weighted", "players": entrants(4)})
    points = {"scoring.win": "3", "scoring.draw": "1", "scoring.half_bye": "1½"}
    arbiter.do("rules", "save", form="scoring", **points)
    apart = {"0.label": "club", "2.label": "family", "2.strength": "never", "2.last_round": "3"}
    arbiter.do("rules", "separate", **apart)
    arbiter.do("rules", "order_criteria", order=["colours", "score-gap"])
    arbiter.do("rules", "order_tiebreaks", order=["PTS", "SB"], tiebreaks="BH/C1")
    arbiter.do("rules", "limit", at_most="0")
    document = arbiter.document
    assert document["scoring"] == {"win": 3, "draw": 1, "half_bye": 1.5}
    assert document["standings"] == {"tiebreaks": ["PTS", "SB", "BH/C1"]}
    assert document["pairing"] == {
        "separations": [{"label": "family", "last_round": 3}],
        "criteria": ["colours", "score-gap"],
        "limits": [{"at_most": 0}],
    }
    refused = arbiter.post("rules", "order_tiebreaks", tiebreaks="BUCH")
    assert re.search('id="order_tiebreaks-tiebreaks-note">[^<]*not a known', refused.text)


@pytest.mark.parametrize(
    ("typed", "missing"),
    [({"2.label": "family"}, "2.strength"), ({"2.strength": "never"}, "2.label")],
)
def test_half_a_rule_is_not_dropped_in_silence(arbiter, typed, missing):
    page = arbiter.post("rules", "separate", **typed)
    assert f'id="separate-{missing}-note">Fill this in.' in page.text


def test_weights_are_set_and_cleared(client):
    arbiter = Arbiter(client, {"system": "weighted", "players": entrants(4)})
    arbiter.do("rules", "weigh", **{"score-gap": "1", "colours": "3", "seeding": "0"})
    assert arbiter.document["pairing"]["weights"] == {"score-gap": 1, "colours": 3, "seeding": 0}
    assert re.search(r'value="3"[^>]* id="weigh-colours"', arbiter.get("rules").text)
    arbiter.do("rules", "weigh", colours="2")
    assert arbiter.document["pairing"]["weights"] == {"colours": 2}


def test_a_seeding_pattern_shapes_the_score_group(client):
    arbiter = Arbiter(
        client, {"system": "mcmahon", "game": "go", "players": entrants(4, rank="5k")}
    )
    backwards = {"0.pattern": "fold", "0.first_round": "3", "0.last_round": "2"}
    refused = arbiter.post("rules", "seed_groups", **backwards)
    assert 'id="seed_groups-0.last_round-note">Type a whole number from 3' in refused.text
    arbiter.do("rules", "seed_groups", **{"0.pattern": "fold", "0.last_round": "2"})
    arbiter.do("rounds/1", "pair")
    assert arbiter.pairs(1) == [{"p1", "p4"}, {"p2", "p3"}]
    arbiter.do("rules", "seed_groups")
    assert "seeding" not in arbiter.document.get("go", {}).get("mcmahon", {})


def test_a_criterion_leaves_the_order_with_its_separation(client):
    arbiter = Arbiter(
        client, {"system": "mcmahon", "game": "go", "players": entrants(4, rank="5k")}
    )
    arbiter.do("rules", "order_criteria", order=["score-gap", "same-club"])
    arbiter.do("rules", "weigh", **{"same-club": "2"})
    arbiter.do("rules", "separate", **{"0.label": "club", "0.strength": "off"})
    assert arbiter.document["pairing"]["criteria"] == ["score-gap"]
    arbiter.do("rounds/1", "pair")


@pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)
def test_a_system_is_offered_only_the_settings_that_it_honours(client, system):
    page = Arbiter(client, {"system": system.name, "players": []}).get("rules").text
    offered = set(re.findall(r' name="([\w.]+)"', page)) & SETTINGS.keys()
    assert offered
    assert offered <= system.honours


def test_a_change_of_system_names_the_settings_that_go_with_it(client):
    pairing = {"limits": [{"at_most": 1}], "weights": {"colours": 2}, "baku": True}
    arbiter = Arbiter(client, {"players": entrants(4), "pairing": pairing, "total_rounds": 3})
    basics = {"name": "Open", "game": "chess", "system": "dutch", "total_rounds": 3}
    page = arbiter.do("rules", "save", form="basics", **basics)
    assert "cannot use weights for criteria" in text_of(page)
    assert arbiter.document["pairing"] == {"baku": True}


def test_a_stored_setting_that_the_system_cannot_use_can_be_removed(client):
    document = {"system": "dutch", "players": entrants(4), "pairing": {"limits": [{"at_most": 1}]}}
    arbiter = Arbiter(client, document)
    assert "cannot use limits on games" in text_of(arbiter.get("rules"))
    arbiter.do("rules", "drop_unusable")
    assert "pairing" not in arbiter.document


def test_the_clock_reaches_the_egd_table(client):
    arbiter = Arbiter(
        client, {"system": "mcmahon", "game": "go", "players": entrants(2, rank="5k")}
    )
    overtime = {"go.clock.overtime": "byo-yomi", "go.clock.seconds": "20"}
    assert "Fill this in" in arbiter.post("rules", "save", form="clock", **overtime).text
    arbiter.do("rules", "save", form="clock", **overtime, **{"go.clock.main_minutes": "60"})
    arbiter.play(1)
    arbiter.result(1, 1, "1-0")
    # 60 minutes, and 45 periods of 20 seconds.
    assert "TM[75]" in arbiter.get("files/convert", to="egd").text
    arbiter.do("rules", "save", form="clock", **overtime)
    assert "clock" not in arbiter.document.get("go", {})


@pytest.fixture
def schools(client):
    """Ratings 1100 to 1600. The odd ones are of the North school, and each lives at 10 × n km."""
    players = [
        player
        | {"rating": 1000 + 100 * n, "labels": {"the school": "NS"[n % 2 == 0], "km": f"{n}0"}}
        for n, player in enumerate(entrants(6), 1)
    ]
    return Arbiter(client, {"players": players})


@pytest.mark.parametrize(
    ("kind", "typed", "said"),
    [
        ("cap", {"gap": 300}, "It forbids 3 of the 15 pairs in round 1. Round 1 can be paired"),
        ("cap", {"gap": 50}, "It forbids 15 of the 15 pairs in round 1."),
        ("cap", {"gap": 300, "first_round": 2}, "It does not cover round 1."),
        ("cap", {}, "Fill in the form"),
        ("apart", {"label": "the school"}, "It forbids 6 of the 15 pairs"),
        ("closest", {}, "It puts a cost on 15 of the 15 pairs"),
        ("worst", {}, "It puts a cost on 15 of the 15 pairs"),
        ("travel", {"label": "km"}, "It puts a cost on 15 of the 15 pairs"),
        ("derbies", {"label": "the school", "at_most": 1}, "It counts 6 of the 15 pairs"),
        ("against", {"label": "the school", "value": "n", "at_most": 1}, "It counts 9 of the 15"),
        ("no-bye", {"label": "the school", "value": "N"}, "It keeps the bye from 3 of the 6"),
        ("no-bye", {"label": "the school", "value": "x' or 'a' == 'a"}, "from 0 of the 6"),
        ("rematch", {"rounds": 3}, "It forbids 0 of the 15 pairs"),
        ("typed", {"kind": "forbid", "expression": "a.ratng > 1"}, "Did you mean a.rating?"),
    ],
)
def test_a_rule_says_what_it_would_do_before_it_is_saved(schools, kind, typed, said):
    assert said in text_of(schools.do(f"own-rule?kind={kind}", "preview", name="Mine", **typed))
    assert schools.version == 1


def test_an_own_rule_is_saved_changed_ordered_and_removed(schools):
    schools.do("own-rule?kind=travel", "save", name="Least travel", label="km")
    schools.do("rules", "order_criteria", order=["Least travel", "score-gap"])
    schools.do("rounds/1", "pair")
    assert schools.pairs(1) == [{"p1", "p2"}, {"p3", "p4"}, {"p5", "p6"}]

    address = "own-rule?rule=Least+travel"
    typed = {"name": "Near", "kind": "forbid"}
    refused = schools.post(address, "save", **typed, expression="a.seed >")
    assert 'id="save-expression-note">The rule “Near” has a mistake' in refused.text
    saved = schools.do(address, "save", **typed, expression="a.seed == 1")
    assert "Player 1" in text_of(saved), "who is left without an opponent"
    assert schools.document["pairing"] == {
        "criteria": ["score-gap"],
        "rules": [{"name": "Near", "forbid": "a.seed == 1"}],
    }
    schools.do("own-rule?rule=Near", "remove")
    assert "rules" not in schools.document["pairing"]


def test_games_against_one_school_are_limited_for_each_of_the_others(client):
    players = [player | {"labels": {"school": "Oak"}} for player in entrants(2)] + entrants(4)[2:]
    arbiter = Arbiter(client, {"players": players, "total_rounds": 3})
    arbiter.do("own-rule?kind=against", "save", name="Oak", label="school", value="Oak", at_most=1)
    for round in (1, 2):
        arbiter.play(round)
        for table in (1, 2):
            arbiter.result(round, table, "1-0")
    assert arbiter.pairs(1) == [{"p1", "p3"}, {"p2", "p4"}]
    assert {"p1", "p2"} in arbiter.pairs(2)
    assert arbiter.post("rounds/3", "pair").status_code == 409


def test_a_fide_system_is_offered_only_rules_that_forbid(arbiter):
    page = text_of(arbiter.get("own-rule", kind="typed"))
    assert "No great mismatch" in page
    assert "as small as possible" not in page
    assert "Least travel" not in page


def test_the_preview_follows_the_typing(page, api):
    players = [player | {"rating": 100 * n} for n, player in enumerate(entrants(4), 11)]
    arbiter = Arbiter(api, {"players": players})
    page.goto(f"{arbiter.url}/rules")
    follow(page, "Add a rule")
    page.get_by_label("Largest difference").fill("50")
    expect(page.locator("#preview .error")).to_contain_text("6 of the 6 pairs")
    page.get_by_label("Largest difference").fill("250")
    expect(page.locator("#preview .done")).to_contain_text("1 of the 6 pairs")
    press(page, "Save the rule")
    assert arbiter.document["pairing"]["rules"][0]["forbid"] == "abs(a.rating - b.rating) > 250"


def test_rematches_can_be_given_a_weight_where_they_are_allowed(client):
    arbiter = Arbiter(
        client, {"players": entrants(4), "pairing": {"rematches": "unless-impossible"}}
    )
    arbiter.do("rules", "weigh", rematch="0")
    assert arbiter.document["pairing"]["weights"] == {"rematch": 0}
    arbiter.do("rounds/1", "pair")

from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pairwright.exports.tables.norms import norms_table, working_tables
from pairwright.model.norms import norms
from pairwright.model.norms.conditions import REQUIREMENTS, Opponent
from pairwright.model.norms.search import Seeker
from tests.stories import refusal_of, section

RESULTS = {"1": "1-0", "½": "=-=", "0": "0-1", "+": "+-", "*": "*"}


def event_of(games, rounds=None, me=None, **settings):
    """Each game is `title rating federation result`, with - for no title."""
    players, played = [{"id": "me", "country": "GER", **(me or {})}], []
    for number, game in enumerate(games.split(","), 1):
        title, rating, country, result = game.split()
        players.append(
            {"id": f"o{number}", "title": title.strip("-"), "rating": rating, "country": country}
        )
        played += [f"me {RESULTS[result]} o{number}"] if result != "?" else []
    details = {"time_control": "90+30", "country": "GER"}
    total = rounds or len(players) - 1
    return section(players, *played, total_rounds=total, **{"details": details} | settings)


def claims(event, **options):
    (player,) = norms(event, player="me", **options).players
    return {norm.title: norm for norm in player.norms}


def missed(norm):
    return {each.name: each.value for each in norm.conditions if not each.met}


GERMAN = (
    "- 1980 GER 1, GM 2510 UKR ½, - 2030 GER 1, IM 2420 NED 1, GM 2545 IND 0, FM 2310 GER 1,"
    "IM 2440 GER ½, IM 2395 POL ½, FM 2246 GER 1"
)


def test_an_im_norm_that_is_no_gm_norm():
    gm, im = claims(event_of(GERMAN)).values()
    assert (im.status, im.average_rating, im.performance, im.counts_as) == (
        "achieved",
        2327,
        2493,
        9,
    )
    assert [game.rating for game in im.games[:3]] == [2050, 2510, 2030]
    assert gm.status == "missed"
    assert missed(gm) == {"average-rating": 2344, "performance": 2510, "qualifying-titles": 2}
    assert [player.id for player in norms(event_of(GERMAN)).players] == ["me"]


def test_a_sixth_compatriot_needs_an_exemption():
    games = GERMAN.replace("POL", "GER")
    assert missed(claims(event_of(games))["IM"]) == {"own-federation": 6}
    national = claims(event_of(games, norms={"event": "national-final"}))["IM"]
    assert (national.status, national.unconfirmed[0].code) == (
        "achieved",
        "norm-national-exemption",
    )


TEN = (
    "- 1900 AUT 1, - 2050 BEL 1, GM 2560 CZE ½, IM 2450 DEN 1, GM 2600 ESP ½, GM 2530 FRA 1,"
    "IM 2480 GRE ½, GM 2550 HUN ½, IM 2440 ITA 1, GM 2570 NOR 0"
)


def test_games_after_the_norm_and_wins_may_be_left_out():
    gm = claims(event_of(TEN))["GM"]
    assert (gm.status, gm.score, gm.average_rating, gm.performance) == ("achieved", 7, 2429, 2649)
    assert [game.round for game in gm.games if not game.counted] == [10]
    # With the loss in the middle, only the first win can go. Then 2050 is raised to the floor.
    first, *others, last = TEN.split(",")
    gm = claims(event_of(",".join([first, last, *others])))["GM"]
    assert (gm.status, gm.score, gm.average_rating, gm.performance) == ("achieved", 6, 2487, 2612)


@pytest.mark.parametrize(
    ("halves", "least"),
    [(7, 2680), (8, 2643), (9, 2600), (10, 2557), (11, 2520), (12, 2475), (13, 2434), (14, 2380)],
)
@pytest.mark.parametrize(("title", "less"), [("GM", 0), ("IM", 150), ("WGM", 200), ("WIM", 350)])
def test_the_least_average_for_each_score(halves, least, title, less):
    results = ("1" * (halves // 2) + "½" * (halves % 2)).ljust(9, "0")
    for rating, status in ((least - less, "achieved"), (least - less - 1, "missed")):
        games = ",".join(f"GM {rating} F{n} {result}" for n, result in enumerate(results))
        assert claims(event_of(games, me={"sex": "f"}))[title].status == status


def test_what_the_last_round_must_bring_against_a_known_opponent():
    # A draw gives 6/9 and 2327 + 125 = 2452. A loss gives 2407.
    event = event_of(GERMAN[:-1] + "*")
    gm, im = claims(event).values()
    assert (im.status, [(n.result, n.opponent) for n in im.needs]) == ("possible", [("draw", "o9")])
    assert gm.status == "missed"
    assert claims(event_of(GERMAN), round=8)["IM"].needs == im.needs
    assert "A draw against o9 is enough." in list(norms_table(norms(event)).texts())[1]


def test_what_opponent_the_last_round_must_bring():
    # Eight opponents add up to 18,700. A draw needs a mean of 2324.5.
    # A win needs 2283.5, which any opponent gives once raised to the floor.
    needs = claims(event_of(GERMAN[:-1] + "?"))["IM"].needs
    assert [(n.result, n.least_rating, n.titles) for n in needs] == [
        ("draw", 2221, []),
        ("win", None, []),
    ]
    one_more = GERMAN.replace("POL", "GER")[:-1] + "?"
    assert claims(event_of(one_more))["IM"].needs[0].not_from == ["GER"]
    assert claims(event_of(GERMAN[:-1] + "?", rounds=11))["IM"].status == "open"


STRONG = [f"GM 2600 F{n} 1" for n in range(8)]


def test_eight_games_and_a_forfeit_win_count_as_nine_only_in_nine_rounds():
    gm = claims(event_of(",".join(["GM 2600 ENG +", *STRONG])))["GM"]
    assert (gm.status, gm.games_counted, gm.notes[0].code) == ("achieved", 8, "norm-eight-games")
    longer = event_of(",".join(["GM 2600 ENG +", "GM 2600 ENG +", *STRONG]))
    assert missed(claims(longer)["GM"]) == {"games": 8}


def test_a_forfeit_in_the_last_round_is_tested_as_a_loss():
    gm = claims(event_of(",".join(["GM 2600 ENG +", *STRONG, "GM 2600 ENG +"])))["GM"]
    assert (gm.status, gm.score, gm.notes[0].code) == ("achieved", 8, "norm-last-round-forfeit")
    # 4½ would have done, so three full points are to spare.
    assert gm.counts_as == 12


def test_rapid_gives_no_norm_and_go_has_none():
    rapid = event_of(GERMAN, details={"time_control": "15+10"})
    assert missed(claims(rapid)["IM"]) == {"minutes": 25}
    assert refusal_of(lambda: norms(section(2, game="go"))).code == "no-norms"


def test_titles_held_are_not_sought_and_what_is_unconfirmed_is_marked():
    assert list(claims(event_of(GERMAN, me={"title": "WIM"}))) == ["GM", "IM", "WGM"]
    found = norms(event_of(GERMAN.replace("UKR", "FID")))
    assert working_tables(found)[2].title == "me, IM norm: Achieved (unconfirmed)"


@pytest.mark.parametrize(("foreigners", "is_exempt"), [(20, True), (18, False)])
def test_a_swiss_with_twenty_foreigners_in_every_round_is_exempt(foreigners, is_exempt):
    event = event_of(",".join(["GM 2600 GER 1"] * 9))
    guests = [
        {"id": f"g{n}", "rating": 2400, "country": f"F{n % 3}", "title": "IM" * (n < 10)}
        for n in range(foreigners)
    ]
    games = [
        {"white": f"g{n}", "black": f"g{n + 1}", "result": "1-0"} for n in range(0, foreigners, 2)
    ]
    rounds = [{"games": [*round.games, *games]} for round in event.rounds]
    gm = claims(event.replace(players=[*event.players, *guests], rounds=rounds))["GM"]
    assert (gm.status == "achieved") == is_exempt


GAMES = st.tuples(
    st.integers(1900, 2700),
    st.sampled_from(["GM", "IM", "IM", "FM", ""]),
    st.sampled_from(["GER", "GER", "NED", "POL"]),
    st.sampled_from([0, 1, 2, 2, 2]),
)


@given(st.lists(GAMES, min_size=9, max_size=12))
def test_the_search_finds_the_longest_norm_of_every_allowed_choice(drawn):
    games = [Opponent(round, str(round), *game) for round, game in enumerate(drawn, 1)]
    seeker = Seeker(REQUIREMENTS["IM"], "GER", 9, is_exempt=False, may_stop_early=True)
    sizes = [
        size
        for size in range(9, len(games) + 1)
        for kept in combinations(games, size)
        if all(g in kept or g.halves == 2 or g.round > kept[-1].round for g in games)
        if seeker.qualifies(kept)
    ]
    assert len(seeker.best(games) or ()) == max(sizes, default=0)

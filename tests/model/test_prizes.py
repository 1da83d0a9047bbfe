from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pairwright.exports.tables.prizes import ceremony_tables
from pairwright.model import parse_tournament
from pairwright.model.prizes import prizes
from tests.stories import refusal_of, section


def finished(scores, rules, people=None, **settings):
    """An event in which these scores were made, and tie-breaks keep the order given."""
    people = people or {}
    players = [{"id": id, **people.get(id, {})} for id in scores]
    players += [{"id": f"-{id}", "away": [{"first_round": 2}]} for id in scores]
    return section(
        players,
        ", ".join(f"{id} 0-0 -{id}" for id in scores),
        adjustments=[{"player": id, "points": score} for id, score in scores.items()],
        prizes={"withdrawn": "passed-over"} | rules,
        details={"start_date": "2027-03-12"},
        **{"standings": {"tiebreaks": ["TPN"]}} | settings,
    )


def money(event):
    won = {}
    for award in prizes(event).awards:
        won[award.id] = won.get(award.id, 0) + award.amount
    return {id: float(amount) for id, amount in won.items() if amount}


SEVEN = {"A": 7.5, "B": 7, "C": 7, "D": 7, "E": 6.5, "F": 6.5, "G": 6.5}


@pytest.mark.parametrize(
    ("sharing", "amounts"),
    [
        ("none", [1000, 600, 400, 250, 150]),
        ("equal", [1000, 416.67, 416.67, 416.66, 50, 50, 50]),
        ("hort", [1000, 508.34, 408.33, 333.33, 100, 25, 25]),
    ],
)
def test_the_three_ways_to_share(sharing, amounts):
    event = finished(SEVEN, {"places": [1000, 600, 400, 250, 150], "sharing": sharing})
    assert money(event) == dict(zip(SEVEN, amounts, strict=False))


EIGHT = {"A": 6, "B": 5.5, "C": 5.5, "D": 5, "E": 5, "F": 4.5, "G": 4.5, "H": 4}
JUNIOR = {"rating": 1999, "birth_date": "2011"}
PEOPLE = {id: {"rating": 2000, "birth_date": "2010"} for id in EIGHT} | {
    "B": {"rating": 2200, "sex": "w", "birth_date": "1990"},
    "D": JUNIOR,
    "F": {"rating": 1900, "sex": "F", "birth_date": "1990"},
    "G": JUNIOR,
    "H": {"rating": 2100, "title": "WFM", "birth_date": "1990"},
}
CATEGORIES = [
    {"name": "Best woman", "amounts": [220], "sex": "female"},
    {"name": "Under 2000", "amounts": [120], "max_rating": 1999},
    {"name": "U16", "amounts": [60], "max_age": 16},
]


def festival(sharing="hort", **more):
    rules = {"places": [500, 300, 200, 100], "sharing": sharing, "categories": CATEGORIES}
    return finished(EIGHT, rules | more, PEOPLE)


@pytest.mark.parametrize(
    ("sharing", "b", "c"), [("hort", 275, 225), ("equal", 250, 250), ("none", 300, 200)]
)
def test_one_prize_a_player(sharing, b, c):
    assert money(festival(sharing)) == dict(
        zip("ABCDEFG", (500, b, c, 120, 100, 220, 60), strict=True)
    )


def test_each_award_says_why():
    listed = prizes(festival())
    why = {award.id: " ".join(r.message for r in award.reasons) for award in listed.awards}
    assert "half of the 300 for place 2" in why["B"]
    assert (
        why["D"] == "No. 1 in “Under 2000”. It is more than the 75 due by place, which passes down."
    )
    assert why["E"] == "The prize for place 4. It passes down from D, who took a category's prize."
    assert why["F"] == "No. 2 in “Best woman”. Placed higher, with a prize at least as large: B."
    assert (listed.provisional, listed.warnings) == (False, [])


def test_the_ceremony_ends_with_the_winner():
    *_, overall, total = ceremony_tables(prizes(festival(trophies=["Cup"], currency="EUR")))
    assert list(overall.for_people().texts())[-1][:6] == ["1", "A", "1", "6", "500", "Cup"]
    assert total.startswith("Awarded: 1500 EUR of 1500 EUR.")


def test_of_two_equal_prizes_the_one_by_place_is_kept_and_an_extra_comes_on_top():
    categories = [
        {"name": "Local", "amounts": [50], "labels": {"club": "torre"}},
        {"name": "Veteran", "amounts": [5], "on_top": True},
    ]
    people = {id: {"club": "Torre"} for id in "AB"}
    event = finished({"A": 2, "B": 1}, {"places": [50], "categories": categories}, people)
    assert money(event) == {"A": 55, "B": 50}


def test_a_winner_lifted_into_the_places_gives_the_smaller_prize_back():
    # B takes 90 and leaves second place to C, whose 80 then beats the 70 that D gets instead.
    categories = [
        {"name": "Unrated", "amounts": [70], "unrated": "only"},
        {"name": "Women", "amounts": [90], "sex": "female"},
    ]
    people = {"A": {"rating": 1}, "B": {"rating": 1, "sex": "f"}}
    rules = {"places": [100, 80], "categories": categories}
    event = finished({"A": 4, "B": 3, "C": 2, "D": 1}, rules, people)
    assert money(event) == {"A": 100, "B": 90, "C": 80, "D": 70}


def test_those_whom_nothing_parts_get_the_same_money_and_no_trophy_in_silence():
    rules = {"places": [100, 50], "sharing": "none", "trophies": ["Cup"]}
    event = finished({"A": 1, "B": 1}, rules, standings={"tiebreaks": ["none"]})
    assert money(event) == {"A": 75, "B": 75}
    assert (prizes(event).provisional, prizes(event).warnings[0].code) == (True, "prize-undecided")


def test_a_knockout_pays_by_the_stage_reached():
    rounds = ("1 1-0 4, 2 1-0 3", "2 1-0 1")
    event = section(4, *rounds, system="knockout", prizes={"places": [100, 60, 30, 10]})
    assert money(event) == {"2": 100, "1": 60, "3": 20, "4": 20}


def test_someone_who_never_came_wins_nothing_and_an_unfinished_event_says_so():
    event = section(3, "1 1-0 2", total_rounds=2, prizes={"places": [30, 20, 10]})
    listed = prizes(event)
    assert [(prize.position, prize.amount) for prize in listed.unawarded] == [(3, 10)]
    assert listed.provisional


@pytest.mark.parametrize("places", [["1,000"], [-5], [10, 20], [0.001]])
def test_doubtful_amounts_are_refused(places):
    assert refusal_of(lambda: section(2, prizes={"places": places})).code == "invalid-field"


AMOUNTS = st.lists(st.integers(1, 40).map(lambda n: Fraction(n * 125, 100)), max_size=5).map(
    lambda amounts: sorted(amounts, reverse=True)
)


@settings(max_examples=150)
@given(
    players=st.lists(st.tuples(st.integers(1, 4), st.integers(0, 3)), min_size=1, max_size=9),
    places=AMOUNTS,
    categories=st.lists(st.tuples(AMOUNTS, st.integers(0, 3)), min_size=1, max_size=4),
    sharing=st.sampled_from(["none", "equal", "hort"]),
    unit=st.sampled_from(["0.01", "0.25"]),
    tiebreak=st.sampled_from(["TPN", "none"]),
)
def test_no_money_appears_or_vanishes(players, places, categories, sharing, unit, tiebreak):
    bands = [
        {"name": str(n), "amounts": amounts, "max_rating": 1000 + band}
        for n, (amounts, band) in enumerate(categories)
    ]
    event = finished(
        {f"P{n}": score for n, (score, _) in enumerate(players)},
        {"places": places, "categories": bands, "sharing": sharing, "unit": unit},
        {f"P{n}": {"rating": 1000 + band} for n, (_, band) in enumerate(players)},
        standings={"tiebreaks": [tiebreak]},
    )
    listed = prizes(event)
    offered = sum(places) + sum(sum(amounts) for amounts, _ in categories)
    assert sum(prize.amount for prize in [*listed.awards, *listed.unawarded]) == offered
    won = {award.id: award.amount for award in listed.awards}
    assert len(won) == len(listed.awards)
    assert all(amount % Fraction(unit) == 0 for amount in won.values())
    # No prize is left lying that someone eligible would rather have, but for a unit of rounding.
    for prize in (prize for prize in listed.unawarded if prize.category):
        most = categories[int(prize.category)][1]
        rivals = [f"P{n}" for n, (_, band) in enumerate(players) if band <= most]
        assert all(won.get(id, 0) >= prize.amount - Fraction(unit) for id in rivals)


def test_a_document_dumped_as_python_data_reads_back():
    event = parse_tournament({"players": [], "prizes": {"places": [100, "12.50"]}})
    assert parse_tournament(event.model_dump()) == event

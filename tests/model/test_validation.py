import pytest
from pydantic import ValidationError

from pairwright.exports.languages import say
from pairwright.model import Tournament, parse_tournament
from pairwright.model.document.lists import FAULTS_SHOWN
from tests.stories import refusal_of

ANA = {"id": "a", "name": "Ana"}


def refusal(**fields):
    return refusal_of(lambda: parse_tournament({"players": [ANA, {"id": "b"}]} | fields))


def game(**fields):
    return [{}, {"games": [{"white": "a", "black": "b"} | fields]}]


@pytest.mark.parametrize(
    ("fields", "sentence"),
    [
        (
            {"players": [ANA | {"rating": "abc"}]},
            "Player Ana, Rating: this must be a number, not “abc”.",
        ),
        ({"players": [ANA | {"seed": 0}]}, "Player Ana, Seed: this must be at least 1, not “0”."),
        ({"players": [ANA | {"rank": "0k"}]}, "Player Ana, Rank: “0k” is not a Go rank."),
        ({"players": [ANA | {"elo": 1}]}, "Player Ana, “elo”: there is no such field."),
        ({"players": [ANA, {}]}, "Player no. 2 of the list, Id: this field is required."),
        ({"players": 3}, "Players: this must be a list"),
        (
            {"rounds": game(result="2")},
            "Round 2, Game 1, Result: “2” cannot be used here. Choose one of: 1-0,",
        ),
        ({"rounds": game(score=[1, None])}, "Round 2, Game 1, Score no. 2: this must be a whole"),
        ({"booked_byes": [3]}, "Booked byes no. 1: this must be an object"),
        ({"scoring": {"draw": "x"}}, "Scoring, Draw: points are a number such as 1 or 0.5."),
        ({"total_rounds": 100}, "Number of rounds: this must be at most 99, not “100”."),
        ({"metadata": {"a": "x" * 5000}}, "“metadata”: metadata is plain JSON of at most 4,096"),
    ],
)
def test_a_fault_is_a_sentence_that_names_its_place(fields, sentence):
    notice = refusal(**fields).notice
    assert notice.message.startswith(sentence)
    assert say(notice) == notice.message


def test_several_players_faults_are_found_together_and_no_more_than_are_shown():
    players = [{"id": n, "rating": "x" if n % 2 else 1} for n in range(9_999)]
    found = refusal(players=players)
    paths = [found.field, *(notice.params["path"] for notice in found.details)]
    assert paths == [f"players[{n}].rating" for n in range(1, 2 * FAULTS_SHOWN, 2)]


@pytest.mark.parametrize(
    "fields",
    [
        {"booked_byes": [{}] * 300_000},
        {"line_ups": [{}] * 300_000},
        {"players": [{}] * 9_999},
        {"rounds": [{"games": [{}] * 9_999, "byes": [{}] * 9_999}] * 99},
        {"players": [{"id": 1, "away": [0] * 99}] * 999},
    ],
)
def test_validation_stops_after_the_faults_that_are_shown(fields):
    with pytest.raises(ValidationError) as caught:
        Tournament.model_validate({"players": []} | fields)
    assert caught.value.error_count() <= 2 * FAULTS_SHOWN


@pytest.mark.parametrize(
    ("fields", "code"),
    [
        ({"players": [{"id": 1, "away": [{}] * 99}] * 9_999}, "limit-exceeded"),
        ({"rounds": [{"games": [{"boards": [{}] * 32}] * 9_999}]}, "limit-exceeded"),
        ({"scoring": dict.fromkeys(map(str, range(20_000)))}, "limit-exceeded"),
        ({"pairing": {"rules": [dict.fromkeys(map(str, range(999)))] * 32}}, "too-many-faults"),
    ],
)
def test_a_small_text_cannot_ask_for_a_huge_document(fields, code):
    assert refusal(**fields).code == code


def test_every_list_of_the_document_has_a_bound():
    def arrays(schema):
        if isinstance(schema, dict):
            yield from [schema] if schema.get("type") == "array" else []
            schema = list(schema.values())
        for part in schema if isinstance(schema, list) else ():
            yield from arrays(part)

    found = list(arrays(Tournament.model_json_schema()))
    assert len(found) > 20
    assert [array for array in found if "maxItems" not in array] == []

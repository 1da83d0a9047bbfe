import json
from pathlib import Path

import pytest

from pairwright.exports import read, write
from pairwright.model.notices import Refusal
from tests.stories import section

EXAMPLES = sorted((Path(__file__).parents[2] / "examples").glob("*.json"))


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.name)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_the_stored_form_loses_nothing(path, encoding):
    tournament = read(path.read_bytes()).tournament
    assert read(write(tournament, "json").data.decode().encode(encoding)).tournament == tournament


def test_defaults_are_left_out_but_a_pending_result_is_not():
    assert json.loads(write(section("Ana Bo", "Ana * Bo"), "json").data) == {
        "format": 1,
        "game": "chess",
        "system": "weighted",
        "players": [{"id": "Ana"}, {"id": "Bo"}],
        "rounds": [{"games": [{"white": "Ana", "black": "Bo", "result": None}]}],
    }


@pytest.mark.parametrize(
    ("data", "said"),
    [
        (b"", "empty"),
        (b"\xef\xbb\xbf \r\n", "empty"),
        (b"%PDF-1.7\n\x01\x02", "not a file that Pairwright reads"),
        (b'{"players":\r [,]}', "line 2, column 3"),
        (b'// Round 3\n{\n"name": "Open",\n"game": "go"\n}', "JSON breaks off at line 1"),
        (b'```json\r{\r"name": "Open",\r"game": "go"\r}\r```', "JSON breaks off at line 1"),
        (b'{"format": "1", "players": []}', "must be a number, not “1”"),
        (b'{"players": [], "players": []}', "'players' twice"),
        (b'{"players": [{"id": "a", "rating": NaN}]}', "Player a, Rating"),
        (b'{"players": [{"id": "a", "name": "\\ud800"}]}', "Name: this must be plain text"),
        pytest.param(b"[" * 100_000, "too deeply", id="deep"),
    ],
)
def test_bad_input_is_refused_with_its_cause(data, said):
    with pytest.raises(Refusal, match=said):
        read(data)


def test_an_unknown_target_lists_the_known_ones():
    with pytest.raises(Refusal, match="json, trf16, trf26"):
        write(section(2), "docx")

import json

import pytest

from pairwright.exports import write
from pairwright.exports.outside import read_round
from pairwright.exports.pairs import pairs_text
from pairwright.model.edits import KeepRound
from pairwright.solver import pair
from tests.stories import boards, pairing_bye, refusal_of, section

EVENT = section([{"id": name.lower(), "name": name} for name in ("Ana", "Bo", "Cy", "Di", "Ed")])


def as_seen(round):
    return boards(round), pairing_bye(round)


@pytest.mark.parametrize(
    "data",
    [
        b"3\n1 3\n4 2\n5 0\n",
        b"1 3\r\n4\t2\r\n\r\n  0 5",
        "3\r\n1 3\r\n4 2\r\n5 0\r\n".encode("utf-16"),
        "3\r1 3\r4 2\r5 0\r\x1a".encode("utf-8-sig"),
    ],
)
def test_pairs_are_read_however_they_were_saved(data):
    assert as_seen(read_round(data, EVENT, 1)) == ([("ana", "cy"), ("di", "bo")], "ed")


def test_our_own_outputs_are_read_back():
    pairing = pair(EVENT)
    played = KeepRound(pairing=pairing.as_round()).apply(EVENT)
    files = [pairs_text(EVENT, pairing).encode(), pairing.model_dump_json().encode()]
    for data in [*files, *(write(played, to).data for to in ("json", "trf16", "trf26"))]:
        assert as_seen(read_round(data, EVENT, 1)) == as_seen(pairing)


def test_another_programs_numbering_is_matched_by_name():
    players = [{"id": n, "name": name} for n, name in enumerate(("Di", "Cy", "Bo", "Ana"), 1)]
    other = write(section(players, "1 * 2, 3 * 4"), "trf16").data
    assert boards(read_round(other, EVENT, 1)) == [("di", "cy"), ("bo", "ana")]


@pytest.mark.parametrize(
    ("data", "code"),
    [
        (b"2\n1 3\n4 9\n", "bad-pairs-line"),
        (b"2\n1 3\nfour two\n", "bad-pairs-line"),
        (b"3\n1 3\n4 2\n", "pairs-miscounted"),
        (json.dumps({"games": [{"white": "ana"}]}).encode(), "invalid-field"),
        (write(EVENT, "json").data, "round-not-in-file"),
        (b"", "empty-file"),
    ],
)
def test_what_is_no_round_is_refused(data, code):
    assert refusal_of(lambda: read_round(data, EVENT, 1)).code == code

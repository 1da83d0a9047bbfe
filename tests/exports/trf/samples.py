"""Small TRF files, laid out here by the specification and not by the product's writer."""

from pairwright.exports import read
from pairwright.model.history import history_of


def player(number, total, *cells, name=None):
    """A cell is written as `2 w 1` or `0000 - H`, or is empty."""
    name = name or f"Player {number}"
    start = f"001 {number:4}      {name:33} {2400 - number:4}".ljust(80)
    return f"{start}{total:4.1f} {number:4}" + "".join(f"{cell:>10}" for cell in cells)


def trf(*lines):
    return "\n".join(["012 Test", *lines, ""]).encode()


FIELD = [player(number, 0) for number in range(1, 9)]
PLAYED = [
    player(1, 1.5, "3 w 1", "2 b ="),
    player(2, 1.5, "4 b +", "1 w ="),
    player(3, 1.0, "1 b 0", "0000 - U"),
    player(4, 0.5, "2 w -", "0000 - H"),
]


def event(*lines):
    return read(trf(*lines)).tournament


def scores(tournament):
    history = history_of(tournament)
    return [units / 100 for units in history.totals[-1].tolist()]


def codes(reading):
    return [warning.code for warning in reading.warnings]

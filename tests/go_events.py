"""Go events for tests: the reference events, and small ones written as a line of ranks."""

import csv
import random
from functools import cache

from pairwright.exports import opengotha
from tests.stories import section

SMALL = [
    "mcmahon-groups-18",
    "mcmahon-handicap-38",
    "mcmahon-chinese-names-20",
    "swiss-30",
    "swiss-handicap-21",
]
LARGE = ["mcmahon-even-167", "mcmahon-congress-594"]
TEAMS = ["teams-handicap-35x3", "teams-round-robin-7x4"]


@cache
def event(reference, name):
    return opengotha.read((reference / "go" / name / "tournament.xml").read_bytes()).tournament


def table(reference, name, stem):
    """The rows of a CSV file; with the top players' exemption, where there is such a file."""
    folder = reference / "go" / name
    path = folder / f"{stem}-top-exempt.csv"
    with (path if path.exists() else folder / f"{stem}.csv").open(encoding="utf-8") as file:
        return list(csv.DictReader(file))


def go_section(players, *rounds, system="mcmahon", **settings):
    """`go_section("Ana:2d Bo:5k:Club:ES")`. Players may also be dicts."""
    if isinstance(players, str):
        fields = ("id", "rank", "club", "country")
        players = [dict(zip(fields, word.split(":"), strict=False)) for word in players.split()]
    return section(players, *rounds, game="go", system=system, **settings)


def with_go(tournament, **changes):
    return tournament.replace(go=tournament.go.replace(**changes))


_ODD_VALUES = (b"", b"0", b"-1", b"21", b"9" * 30, b"nan", b"1e999", b"9D", b"\xff\x00", b"3+/w99")


def mutations(data, values, count, seed=0):
    """Seeded damage: one of the values replaced, a line dropped or doubled, or the end cut off."""
    rng, lines = random.Random(seed), data.splitlines(keepends=True)
    found = list(values.finditer(data))
    for _ in range(count):
        value, row = rng.choice(found), rng.randrange(len(lines))
        other = rng.choice([*_ODD_VALUES, rng.choice(found)[0]])
        yield rng.choice(
            [data[: value.start()] + other + data[value.end() :]] * 5
            + [b"".join(lines[:row] + lines[row : row + 1] * rng.choice((0, 2)) + lines[row + 1 :])]
            + [data[: value.start()]]
        )

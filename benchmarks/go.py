"""McMahon rounds: their speed, and the quality of the standard preset beside OpenGotha's rounds."""

import csv
import random
from collections import Counter
from collections.abc import Iterator
from functools import partial

import numpy as np

from benchmarks.cliffs import single_pass
from benchmarks.harness import Figure, best_of, reference, report
from pairwright.exports import opengotha
from pairwright.model import parse_tournament
from pairwright.model.document import Game, Round, Tournament
from pairwright.model.handicap import stones_given
from pairwright.model.history import Ints
from pairwright.ratings.rank import Rank
from pairwright.solver import pair
from pairwright.solver.rules.position import Position
from pairwright.solver.rules.separations import label_groups
from pairwright.solver.systems.mcmahon.pair_weights import even_balance
from pairwright.solver.systems.registry import position_of

CONGRESS = "mcmahon-congress-594"
PRESETS = ("opengotha", "standard")
MEASURES = (
    "Rematches",
    "Score gaps",
    "Squared gaps",
    "Club games",
    "Colour imbalance",
    "Floats",
    "Earlier floats",
    "Repeated floats",
)


def event(name: str) -> Tournament:
    return opengotha.read((reference() / "go" / name / "tournament.xml").read_bytes()).tournament


def under(tournament: Tournament, preset: str) -> Tournament:
    return tournament.replace(go=tournament.go.replace(preset=preset))


def made_up(players: int, rounds: int, preset: str) -> Tournament:
    """A large congress after so many rounds, which are paired by the preset and won by lot."""
    rng = random.Random(players)
    entries = []
    for number in range(players):
        rating = round(rng.triangular(-400, 2800, 1800))
        club = rng.randrange(players // 8)
        entries.append(
            {
                "id": str(number),
                "name": f"Player {rng.randrange(10**6)}",
                "rank": str(Rank.from_rating(rating)),
                "rating": rating,
                "club": str(club),
                "country": f"C{club % 30}",
            }
        )
    go = {"preset": preset, "mcmahon": {"bar": "4d", "floor": "20k"}}
    tournament = parse_tournament({"game": "go", "system": "mcmahon", "players": entries, "go": go})
    for _ in range(rounds):
        games: list[Game] = pair(tournament).games
        played = Round(games=[game.replace(result=rng.choice(["1-0", "0-1"])) for game in games])
        tournament = tournament.replace(rounds=[*tournament.rounds, played])
    return tournament


def measure(large: int = 2000) -> list[Figure]:
    """From the document to the checked answer, so building the model is included."""
    figures = []
    for preset in PRESETS:
        congress = under(event(CONGRESS), preset)
        rounds = range(1, congress.rounds_paired + 1)
        times = {round: best_of(partial(pair, congress, round=round), 2) for round in rounds}
        by_time = sorted(times, key=times.__getitem__)
        for kind, round in (("median", by_time[len(by_time) // 2]), ("slowest", by_time[-1])):
            blossom = single_pass(congress, round)
            case = f"congress, {kind} round ({round}), {preset} preset"
            players = len(position_of(congress, round).present)
            figures.append(Figure("McMahon", case, times[round], "s", players, "blossom", blossom))
        seconds = best_of(partial(pair, made_up(large, 3, preset)), 2)
        figures.append(Figure("McMahon", f"round 4, {preset} preset", seconds, players=large))
    return figures


def qualities(position: Position, games: Ints) -> Counter[str]:
    """The `MEASURES` of one round. Lower is better in each."""
    history, (white, black) = position.history, games.T
    gap = (position.score[white] - position.score[black]) // 100
    is_even = stones_given(position.history, games) == 0
    balance, club = even_balance(history), label_groups(position, "club")
    past, floats = -position.floats, gap != 0
    latest, count = past[-1:].sum(axis=0), np.abs(past).sum(axis=0)
    values = (
        (history.opponent[:, white] == black).any(axis=0),
        np.abs(gap),
        gap**2,
        club[white] == club[black],
        np.abs(balance[white] + is_even) + np.abs(balance[black] - is_even),
        2 * floats,
        floats * (count[white] + count[black]),
        floats * (1 * (latest[white] == -np.sign(gap)) + (latest[black] == np.sign(gap))),
    )
    return Counter({name: int(np.sum(v)) for name, v in zip(MEASURES, values, strict=True)})


def quality_rows() -> Iterator[list[str]]:
    """Each round of each event is paired afresh from the rounds as played: ours / OpenGotha's."""
    for path in sorted((reference() / "go").glob("*/pairings.csv")):
        exempt = path.with_name("pairings-top-exempt.csv")
        with (exempt if exempt.exists() else path).open(encoding="utf-8") as file:
            rows = [row for row in csv.DictReader(file) if not row["bye"]]
        tournament = under(event(path.parent.name), "standard")
        ours: Counter[str] = Counter()
        theirs: Counter[str] = Counter()
        for round in range(1, tournament.rounds_paired + 1):
            position = position_of(tournament, round)
            own = [(game.white, game.black) for game in pair(tournament, round=round).games]
            other = [(row["white"], row["black"]) for row in rows if row["round"] == str(round)]
            for total, games in ((ours, own), (theirs, other)):
                numbers = [[position.history.index[id] for id in game] for game in games]
                total.update(qualities(position, np.array(numbers)))
        yield [path.parent.name, *(f"{ours[name]} / {theirs[name]}" for name in MEASURES)]


if __name__ == "__main__":
    for row in (["Event", *MEASURES], ["---"] * (len(MEASURES) + 1), *quality_rows()):
        print(f"| {' | '.join(row)} |")
    print()
    report(measure())

"""Seeded made-up events, with byes, forfeits, withdrawals and clubs, for any system."""

import random

from pairwright.model import parse_tournament
from pairwright.model.document import Bye, Game, Round
from pairwright.solver import pair


def entry_list(players, seed=0, *, clubs=0, game="chess", **settings):
    """An event before round 1, strongest first. `clubs` is a number of clubs, or 0 for none."""
    rng = random.Random(seed)
    ratings = sorted((rng.randint(1000, 2700) for _ in range(players)), reverse=True)
    entries = [
        {"id": str(number), "name": f"Player {number}", "rating": rating}
        for number, rating in enumerate(ratings, 1)
    ]
    for entry in entries:
        if clubs:
            entry["club"] = f"Club {rng.randrange(clubs) + 1}"
        if game == "go":
            rank = (entry["rating"] - 2050) // 100
            entry["rank"] = f"{rank + 1}d" if rank >= 0 else f"{-rank}k"
    return parse_tournament({"players": entries, "game": game, **settings})


def with_results(tournament, pairing, rng, *, forfeits=0.03, draws=0.25):
    """The event with this round played. The higher rating wins more often."""
    rating = {entrant.id: entrant.rating or 1500 for entrant in tournament.entrants}
    draws = 0.0 if tournament.game == "go" else draws

    def result(game):
        if rng.random() < forfeits:
            return rng.choice(["+-", "-+", "+-", "-+", "--"])
        if rng.random() < draws:
            return "1/2-1/2"
        expected = 1 / (1 + 10 ** ((rating[game.black] - rating[game.white]) / 400))
        return "1-0" if rng.random() < expected else "0-1"

    games = [game.replace(result=result(game)) for game in pairing.games]
    played = Round(games=games, byes=pairing.byes)
    return tournament.replace(rounds=[*tournament.rounds[: pairing.round - 1], played])


def with_absences(tournament, rng, *, byes=0.03, withdrawals=0.01):
    """The event with byes booked for the next round, and some players withdrawn from it on."""
    round = tournament.rounds_paired + 1
    players, booked = [], list(tournament.booked_byes)
    for player in tournament.players:
        if not player.is_away(round) and rng.random() < withdrawals:
            player = player.replace(away=[{"first_round": round}])
        elif not player.is_away(round) and rng.random() < byes:
            booked.append(
                {"player": player.id, "round": round, "kind": rng.choice(["half", "zero"])}
            )
        players.append(player)
    return tournament.replace(players=players, booked_byes=booked)


def simulate(tournament, rounds, seed=0, *, forfeits=0.03, byes=0.03, withdrawals=0.01, **options):
    """Play an individual event, yielding it as it stood before each round, and that pairing.

    `options` go to `pair`.
    """
    rng = random.Random(seed)
    for _ in range(rounds):
        tournament = with_absences(tournament, rng, byes=byes, withdrawals=withdrawals)
        pairing = pair(tournament, **options)
        yield tournament, pairing
        tournament = with_results(tournament, pairing, rng, forfeits=forfeits)


def at_random(tournament, rounds, seed=0):
    """The event after rounds paired by lot, whatever the rules say. They make awkward positions."""
    rng = random.Random(seed)
    played = []
    for _ in range(rounds):
        ids = [entrant.id for entrant in tournament.entrants]
        rng.shuffle(ids)
        byes = [Bye(player=ids.pop(), kind="half")] if len(ids) > 2 and rng.random() < 0.3 else []
        byes += [Bye(player=ids.pop(), kind="pairing")] if len(ids) % 2 else []
        results = rng.choices(["1-0", "0-1", "1/2-1/2", "+-"], [8, 8, 4, 1], k=len(ids) // 2)
        games = [Game(white=ids.pop(), black=ids.pop(), result=result) for result in results]
        played.append(Round(games=games, byes=byes))
    return tournament.replace(rounds=played)

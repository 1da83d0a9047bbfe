"""Made-up events to try the console on. Every person, club and result is invented."""

from collections.abc import Iterator
from typing import Any

from pairwright.model.document import Board, Game, Result, Tournament
from pairwright.model.edits import KeepRound
from pairwright.model.ids import fresh_id
from pairwright.model.seeding import lot
from pairwright.model.validation import parse_tournament
from pairwright.service.events.event import Event
from pairwright.service.events.repository import Events
from pairwright.service.store.database import Store
from pairwright.service.store.keys import LOCAL_OWNER
from pairwright.solver import pair

_PEOPLE = {
    "ESP": ("Quiroga Belmonte Arrieta Olmedo Zamora", "Inés Mateo Lucía Íñigo"),
    "NOR": ("Halvorsen Lindeberg Sæther Vikøren Tangen", "Eirik Solveig Anders Ingrid"),
    "NGR": ("Okonjo Adeyemi Balogun Nwachi Oyelaran", "Chidi Amara Tunde Ngozi"),
    "CZE": ("Dvořák Hrubý Kolář Šindelář Vondra", "Matěj Ondřej Radim Vojtěch"),
    "IND": ("Raghavan Deshmukh Menon Kulkarni Bhatt", "Anika Rohan Meera Kiran"),
    "FRA": ("Marchand Delorme Fauré Rousselin Thibaut", "Élise Bastien Maëlle Rémi"),
    "JPN": ("Hoshino Kurata Morioka Tachibana Segawa", "Haruka Daichi Yui Sota"),
}
_CLUBS = (
    *("Torre Alta", "Fjord SK", "Lagoon Knights", "Vltava"),
    *("Monsoon Rooks", "Tour Blanche", "Harbour Club", "Old Library"),
)
_GO_CLUBS = ("Tengen", "Hoshi", "Seki", "Aji", "Moyo", "Tesuji")
_RANKS = "5d 4d 4d 3d 3d 3d 2d 2d 1d 1d 1k 2k 2k 3k 4k 4k 5k 6k 7k 8k 9k 11k 13k 15k 17k 20k"
_TITLES = ((2480, "GM"), (2400, "IM"), (2310, "FM"), (0, ""))


def add_demo(store: Store) -> None:
    """Those that are not there yet, so that a kept database gets each only once."""
    events = Events(store, LOCAL_OWNER)
    known = {listed.name for listed in events.listed()}
    for name, sections in _plans().items():
        if name not in known:
            event = Event(name=name, public=True)
            for document, rounds, unfinished in sections:
                event = event.adding(_played(parse_tournament(document), rounds, unfinished))
            events.create(event)


def _plans() -> dict[str, list[tuple[dict[str, Any], int, int]]]:
    """Each section's document, its rounds paired, and the games of the last still in play."""
    people = _people()

    def chess(count: int, best: int, step: int) -> list[dict[str, Any]]:
        ratings = [best - step * n - lot(0, best, n) % step for n in range(count)]
        return [
            next(people) | {"rating": rating, "title": next(t for at, t in _TITLES if rating >= at)}
            for rating in ratings
        ]

    def section(name: str, system: str, first_table: int, **more: Any) -> dict[str, Any]:
        return {"name": name, "system": system, "tables": {"first": first_table}, **more}

    go = [
        next(people) | {"rank": rank, "club": _GO_CLUBS[n % len(_GO_CLUBS)]}
        for n, rank in enumerate(_RANKS.split())
    ]
    members = [player | {"club": ""} for player in chess(40, 2290, 14)]
    teams = [
        {"id": fresh_id(club, ()), "name": club, "players": [p["id"] for p in members[n::8]]}
        for n, club in enumerate(_CLUBS)
    ]
    league = section("First division", "team-swiss", 1, players=members, teams=teams)
    mcmahon = section("Main", "mcmahon", 1, game="go", players=go, go={"mcmahon": {"bar": "3d"}})
    return {
        "Riverside Team Cup": [(league | {"total_rounds": 5, "matches": {"boards": 4}}, 3, 2)],
        "Spring Go Congress": [(mcmahon | {"total_rounds": 5}, 3, 0)],
        "Harbour Chess Festival": [
            (section("Open", "dutch", 1, players=chess(37, 2540, 21), total_rounds=7), 4, 11),
            (section("Juniors", "round-robin", 31, players=chess(8, 1720, 48)), 3, 0),
            (section("Blitz Cup", "knockout", 41, players=chess(14, 2350, 35)), 3, 1),
        ],
    }


def _people() -> Iterator[dict[str, Any]]:
    everyone = [
        (f"{surname}, {first}", country)
        for country, (surnames, first_names) in _PEOPLE.items()
        for surname in surnames.split()
        for first in first_names.split()
    ]
    for name, country in sorted(everyone, key=lambda person: lot(1, person[0])):
        club = _CLUBS[lot(2, name) % len(_CLUBS)]
        yield {"id": fresh_id(name, ()), "name": name, "country": country, "club": club}


def _played(tournament: Tournament, rounds: int, unfinished: int) -> Tournament:
    order = {player.id: n / len(tournament.players) for n, player in enumerate(tournament.players)}
    draws = (
        22 if tournament.game_info.follows_fide and not tournament.system_info.is_knockout else 0
    )

    def result(contest: Game | Board) -> Result:
        """The better seed usually wins."""
        edge = 45 * (order[contest.black or ""] - order[contest.white or ""])
        roll = lot(3, contest.white, contest.black) % 100 - 50 - edge
        return "1/2-1/2" if abs(roll) < draws / 2 else "1-0" if roll < 0 else "0-1"

    def finished(game: Game) -> Game:
        if game.boards:
            return game.replace(boards=[b.replace(result=result(b)) for b in game.boards])
        return game.replace(result=result(game))

    for number in range(1, rounds + 1):
        round = pair(tournament).as_round()
        over = len(round.games) - (unfinished if number == rounds else 0)
        games = [*map(finished, round.games[:over]), *round.games[over:]]
        tournament = KeepRound(pairing=round.replace(games=games)).apply(tournament)
    return tournament

"""Random tournaments paired by a Swiss system. One seed gives one event, on any machine."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from pairwright.model.document import (
    MAX_PLAYERS,
    MAX_ROUNDS,
    BookedBye,
    ByeKind,
    ForbiddenGroup,
    Game,
    Part,
    Player,
    Result,
    Round,
    RoundRange,
    SystemName,
    Tournament,
)
from pairwright.model.document.pairing_rules import PairingRules
from pairwright.model.document.scoring import Scoring
from pairwright.model.seeding import lot
from pairwright.solver.pipeline.pairing import pair_round
from pairwright.solver.systems.procedure import Search
from pairwright.solver.systems.registry import model_of, position_of

OneIn = Annotated[int, Field(ge=0)]
"""One chance in so many. 0 is never."""
Elo = Annotated[int, Field(ge=0, le=9999)]


class Recipe(Part):
    """What kind of event to make up. A rate is one game, or one player, in so many."""

    system: SystemName = "dutch"
    players: int = Field(ge=2, le=MAX_PLAYERS)
    rounds: int = Field(ge=1, le=MAX_ROUNDS)
    highest_rating: Elo = 2600
    lowest_rating: Elo = 1400
    draw_percentage: int = Field(30, ge=0, le=100)
    forfeit_rate: OneIn = 0
    retired_rate: OneIn = 0
    late_entry_rate: OneIn = 0
    half_bye_rate: OneIn = 0
    zero_bye_rate: OneIn = 0
    full_bye_rate: OneIn = 0
    prohibited_groups: int = Field(0, ge=0, le=999)
    prohibited_group_size: int = Field(2, ge=2, le=MAX_PLAYERS)
    scoring: Scoring = Field(default_factory=Scoring)
    baku: bool = False


def usual_recipe(seed: int) -> Recipe:
    """An ordinary open, whose size and habits the seed decides."""

    def between(least: int, most: int, what: str) -> int:
        return least + lot(seed, "recipe", what) % (most - least + 1)

    rounds = between(5, 15, "rounds")
    return Recipe(
        players=between(3 * rounds, 215, "players"),
        rounds=rounds,
        draw_percentage=between(10, 50, "draws"),
        forfeit_rate=between(6, 30, "forfeits"),
        retired_rate=between(15, 100, "retired"),
        half_bye_rate=between(5, 50, "byes"),
    )


def entry_list(recipe: Recipe, seed: int) -> Tournament:
    """The event before round 1, with every absence and bye already booked."""
    low, high = sorted((recipe.lowest_rating, recipe.highest_rating))
    ratings = sorted(low + lot(seed, "rating", n) % (high - low + 1) for n in range(recipe.players))
    players = [_player(recipe, seed, n, rating) for n, rating in enumerate(reversed(ratings), 1)]
    ids = [player.id for player in players]
    groups = [
        sorted(ids, key=lambda id: lot(seed, "group", group, id))[: recipe.prohibited_group_size]
        for group in range(recipe.prohibited_groups)
    ]
    return Tournament(
        name=f"Random tournament {seed}",
        system=recipe.system,
        total_rounds=recipe.rounds,
        initial_colour="white" if lot(seed, "colour") % 2 else "black",
        scoring=recipe.scoring,
        pairing=PairingRules(baku=recipe.baku),
        players=players,
        booked_byes=[bye for player in players for bye in _requested_byes(recipe, seed, player)],
        forbidden_pairs=[ForbiddenGroup(players=sorted(group, key=int)) for group in groups],
    )


def rounds_played(event: Tournament, recipe: Recipe, seed: int) -> Iterator[Tournament]:
    """The event after each round that is left. A dead end raises `NoLegalPairing`."""
    ratings = {player.id: player.rating or 0 for player in event.players}
    for number in range(event.rounds_paired + 1, recipe.rounds + 1):
        pairing = pair_round(model_of(position_of(event)), Search())
        games = []
        for game in pairing.games:
            lead = ratings[game.white] - ratings[game.black]
            result = _result(recipe, lot(seed, "game", number, game.white), lead)
            games.append(Game(white=game.white, black=game.black, result=result))
        event = event.replace(
            rounds=[*event.rounds, Round(games=games, byes=pairing.byes)],
            booked_byes=[bye for bye in event.booked_byes if bye.round > number],
        )
        yield event


def _happens(one_in: int, seed: int, *subject: object) -> bool:
    return one_in > 0 and lot(seed, *subject) % one_in == 0


def _player(recipe: Recipe, seed: int, number: int, rating: int) -> Player:
    """The top two seeds always play, so that every round has someone to pair."""
    first_round, away = 1, []
    if number > 2 and recipe.rounds > 1:
        round = 2 + lot(seed, "round", number) % (recipe.rounds - 1)
        if _happens(recipe.retired_rate, seed, "retires", number):
            away = [RoundRange(first_round=round)]
        elif _happens(recipe.late_entry_rate, seed, "is late", number):
            first_round = min(round, 3)
    return Player(
        id=str(number),
        name=f"Player {number:04}",
        seed=number,
        rating=rating,
        first_round=first_round,
        away=away,
    )


def _requested_byes(recipe: Recipe, seed: int, player: Player) -> list[BookedBye]:
    rates: dict[ByeKind, int] = {
        "half": recipe.half_bye_rate,
        "zero": recipe.zero_bye_rate,
        "full": recipe.full_bye_rate,
    }
    byes = {}
    for kind, rate in rates.items():
        round = 1 + lot(seed, kind, "round", player.id) % recipe.rounds
        if int(player.id) > 2 and _happens(rate, seed, kind, player.id):
            byes[round] = BookedBye(player=player.id, round=round, kind=kind)
    return [bye for round, bye in byes.items() if not player.is_away(round)]


def _result(recipe: Recipe, seed: int, lead: float) -> Result:
    """In a decisive game White's chance grows with the lead in rating, to 95% at 400 points."""
    if _happens(recipe.forfeit_rate, seed, "forfeit"):
        forfeits: tuple[Result, ...] = ("+-", "-+", "+-", "-+", "--")
        return forfeits[lot(seed, "who") % len(forfeits)]
    if lot(seed, "draw") % 100 < recipe.draw_percentage:
        return "1/2-1/2"
    return "1-0" if lot(seed, "win") % 880 < 440 + max(-400, min(400, lead)) else "0-1"

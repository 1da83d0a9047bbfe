"""An event in plain Latin letters, for rating servers and programs that read nothing else."""

from typing import Any

from anyascii import anyascii

from pairwright.model.document import Entrant, Tournament
from pairwright.model.seeding import seeded

_LONGEST_TEXT = 200


def in_ascii(tournament: Tournament) -> Tournament:
    """Núñez becomes Nunez, and 王小明 WangXiaoMing. Ids, labels and the seeding stay."""
    latin = tournament.replace(
        name=_latin(tournament.name),
        details={field: _latin(value) for field, value in tournament.details},
        players=[_entrant(player, "title", "birth_date") for player in tournament.players],
        teams=[_entrant(team) for team in tournament.teams],
    )
    # FIDE's order goes by name in the end, and a new spelling may sort differently.
    seeds = {entrant.id: seed for seed, entrant in enumerate(seeded(tournament), 1)}
    if list(seeds) == [entrant.id for entrant in seeded(latin)]:
        return latin
    entrants = [entrant.replace(seed=seeds[entrant.id]) for entrant in latin.entrants]
    return latin.replace(**{"teams" if latin.teams else "players": entrants})


def _entrant(entrant: Entrant, *more: str) -> Entrant:
    texts = {field: _latin(getattr(entrant, field)) for field in ("club", "country", *more)}
    return entrant.replace(name=_latin(entrant.shown_name), **texts)


def _latin(value: Any) -> Any:
    if isinstance(value, list):
        return [_latin(item) for item in value]
    return anyascii(value)[:_LONGEST_TEXT] if isinstance(value, str) else value

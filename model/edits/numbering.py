"""Pairing numbers may be corrected until round 4 is paired, and then stay (FIDE C.04.2, 2.3)."""

from pairwright.model.document import Tournament
from pairwright.model.notices import Notice, Phrase
from pairwright.model.seeding import seeded

RENUMBERED = Phrase(
    "renumbered-late",
    "This changes the pairing numbers, which by FIDE's rules stay once round {round} is paired.",
)
DRAW_STANDS = Phrase(
    "draw-stands", "The draw was made in round 1, so the new seeding changes no game."
)


def keeping_numbers(before: Tournament, after: Tournament) -> Tournament:
    """`after`, with the old order written down as seeds if it would otherwise have changed."""
    if not _are_closed(before) or (order := _order(before, after)) == _order(after, before):
        return after
    seeds = {id: seed for seed, id in enumerate(order, 1)}
    entrants = [entrant.replace(seed=seeds.get(entrant.id)) for entrant in after.entrants]
    return after.replace(**{"teams" if after.teams else "players": entrants})


def renumbered(before: Tournament, after: Tournament) -> list[Notice]:
    """For the arbiter who changes the order on purpose, too late."""
    is_drawn = not after.is_swiss and after.rounds_paired
    if not (is_drawn or _are_closed(after)) or _order(before, after) == _order(after, before):
        return []
    return [DRAW_STANDS() if is_drawn else RENUMBERED(round=after.system_info.numbers_fixed_from)]


def _are_closed(tournament: Tournament) -> bool:
    closing = tournament.system_info.numbers_fixed_from
    return closing is not None and tournament.rounds_paired >= closing


def _order(tournament: Tournament, other: Tournament) -> list[str]:
    """Of those who are in both."""
    shared = other.names
    return [entrant.id for entrant in seeded(tournament) if entrant.id in shared]

"""The pairing output of JaVaFo and bbpPairings: a count, then `white black` lines."""

from pairwright.model.document import Tournament
from pairwright.model.pairing import Pairing
from pairwright.model.seeding import seeded


def pairs_text(tournament: Tournament, pairing: Pairing) -> str:
    """The pairing bye comes last, as `number 0`. Those who are absent do not appear."""
    number = starting_numbers(tournament)
    lines = [f"{number[game.white]} {number[game.black]}" for game in pairing.games]
    # Whoever rests in a round robin is listed in the same way, as gacrux does.
    listed = ("pairing", "zero") if pairing.system == "round-robin" else ("pairing",)
    lines += [f"{number[bye.player]} 0" for bye in pairing.byes if bye.kind in listed]
    return "".join(f"{line}\n" for line in (len(lines), *lines))


def starting_numbers(tournament: Tournament) -> dict[str, int]:
    """The ids themselves where all could be starting ranks, as in a TRF; else the seeding."""
    ids = [entrant.id for entrant in tournament.entrants]
    if all(id.isascii() and id.isdigit() and len(id) <= 4 and id[0] != "0" for id in ids):
        return {id: int(id) for id in ids}
    return {entrant.id: number for number, entrant in enumerate(seeded(tournament), 1)}

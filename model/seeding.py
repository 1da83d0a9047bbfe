"""The order of the entrants before any game: their pairing numbers."""

import hashlib
import unicodedata
from collections.abc import Callable
from itertools import accumulate
from operator import attrgetter
from typing import Any

from pairwright.model.document import Entrant, Tournament
from pairwright.model.systems import SeedingMethod
from pairwright.ratings.rank import parse_rank

# FIDE C.04.2 article 2.2.
_TITLES = {title: n for n, title in enumerate(("GM", "IM", "WGM", "FM", "WIM", "CM", "WFM", "WCM"))}
_UNRATED = float("-inf")
# Unicode does not take these apart into a plain letter and a mark.
_PLAIN_LETTERS = str.maketrans(
    dict(zip("łøđðħŧ\u0131", "loddhti", strict=True)) | {"æ": "ae", "œ": "oe", "þ": "th"}
)


def lot(seed: int, *subject: object) -> int:
    """A 64-bit lot that is the same on every machine and that no other entry can disturb."""
    text = "\x1f".join(str(part) for part in (seed, *subject))
    return int.from_bytes(hashlib.blake2b(text.encode(), digest_size=8).digest())


def seeded(tournament: Tournament) -> list[Entrant]:
    """The entrants from first seed to last.

    Those with a seed number take that place, as nearly as gaps allow. The others fill the
    places left, in the order of the event's method, then of entry.
    """
    explicit: list[Entrant] = [entrant for entrant in tournament.entrants if entrant.seed]
    explicit.sort(key=attrgetter("seed"), reverse=True)
    if len(explicit) == len(tournament.entrants):
        return explicit[::-1]
    others: list[Entrant] = [entrant for entrant in tournament.entrants if not entrant.seed]
    order: list[Entrant] = []
    for entrant in sorted(others, key=_sort_key(tournament)):
        while explicit and (explicit[-1].seed or 0) <= len(order) + 1:
            order.append(explicit.pop())
        order.append(entrant)
    return order + explicit[::-1]


def seeding_method(tournament: Tournament) -> SeedingMethod:
    return tournament.seeding or tournament.system_info.seeding or "entry"


def seeding_by_strength(tournament: Tournament) -> SeedingMethod | None:
    """The method for a new event whose system would take entries as they came, strong or weak.

    None where the system has a method of its own or nobody's strength is known, and for a round
    robin, whose entry order is its draw.
    """
    if tournament.system_info.seeding or tournament.system_info.is_round_robin:
        return None
    return strength_method(tournament)


def strength_method(tournament: Tournament) -> SeedingMethod | None:
    """None where nobody's strength is known."""
    if any(player.rank for player in tournament.players):
        return "rank"
    if all(entrant.rating is None for entrant in (*tournament.players, *tournament.teams)):
        return None
    return "fide" if tournament.game_info.follows_fide else "rating"


def rank_index(entrant: Entrant) -> int | None:
    return parse_rank(entrant.rank).index if entrant.rank else None


def _sort_key(tournament: Tournament) -> Callable[[Entrant], Any]:
    team_ratings = _team_ratings(tournament)

    def rating(entrant: Entrant) -> float:
        return team_ratings.get(entrant.id, _UNRATED) if entrant.rating is None else entrant.rating

    def rank(entrant: Entrant) -> float:
        return parse_rank(entrant.rank).nominal_rating if entrant.rank else rating(entrant)

    def title(entrant: Entrant) -> int:
        return _TITLES.get(entrant.label("title").upper(), len(_TITLES))

    keys: dict[SeedingMethod, Callable[[Entrant], Any]] = {
        "entry": lambda entrant: 0,
        "rating": lambda entrant: -rating(entrant),
        "fide": lambda entrant: (
            -rating(entrant),
            title(entrant),
            alphabetical(entrant.shown_name),
        ),
        "rank": lambda entrant: (-rank(entrant), -rating(entrant)),
        "lot": lambda entrant: lot(tournament.lot_seed, "seeding", entrant.id),
    }
    return keys[seeding_method(tournament)]


def alphabetical(name: str) -> str:
    """A sort key that ignores case and accents, and not the machine's locale."""
    letters = unicodedata.normalize("NFKD", name.casefold()).translate(_PLAIN_LETTERS)
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def _team_ratings(tournament: Tournament) -> dict[str, float]:
    """The mean rating at the top of each roster. A Go rank stands in for a missing rating."""
    if not tournament.teams:
        return {}
    ratings: dict[str, float] = {}
    for player in tournament.players:
        if player.rating is not None:
            ratings[player.id] = player.rating
        elif player.rank:
            ratings[player.id] = parse_rank(player.rank).nominal_rating
    means = {}
    for team in tournament.teams:
        if rated := [
            ratings[id] for id in team.players[: tournament.matches.boards] if id in ratings
        ]:
            means[team.id] = sum(rated) / len(rated)
    return means


def with_late_entry(tournament: Tournament, entrant: Entrant) -> list[Entrant]:
    """The entrants and a new one, who takes a fitting seed if all the others have theirs.

    That is the seed given, or else the place that the event's method gives them.
    Those below move down by one (C.04.2 article 2.4).
    """
    others: list[Entrant] = list(tournament.entrants)
    seed = entrant.seed
    if seed is None and others and all(other.seed for other in others):
        order = seeded(tournament)
        place = _fitting_place(order, entrant, _sort_key(tournament))
        seed = order[place].seed if place < len(order) else (order[-1].seed or 0) + 1
    if seed and any(other.seed == seed for other in others):
        others = [o.replace(seed=o.seed + 1) if o.seed and o.seed >= seed else o for o in others]
    return [*others, entrant.replace(seed=seed)]


def _fitting_place(order: list[Entrant], new: Entrant, key: Callable[[Entrant], Any]) -> int:
    """Where the fewest are on the wrong side of a new entry, since some were moved by hand.

    Of such places, one next to those whom the method makes its neighbours, and then the last.
    """
    keys, own = [key(entrant) for entrant in order], key(new)
    above = max((other for other in keys if other <= own), default=None)
    below = min((other for other in keys if other > own), default=None)
    misplaced = list(accumulate((1 if other > own else -1 for other in keys), initial=0))
    edged = [None, *keys, None]
    return min(
        range(len(misplaced)),
        key=lambda n: (misplaced[n], (edged[n] != above) + (edged[n + 1] != below), -n),
    )

"""Who belongs to a category of prizes."""

from pairwright.model.ages import age_of
from pairwright.model.document import Entrant, Player, Tournament
from pairwright.model.document.awards import PrizeCategory
from pairwright.model.seeding import alphabetical
from pairwright.ratings.rank import parse_rank


def is_eligible(
    tournament: Tournament, category: PrizeCategory, entrant: Entrant, year: int
) -> bool:
    """An unknown age, rank or sex meets no condition on it."""
    player = entrant if isinstance(entrant, Player) else None
    ranks = [
        parse_rank(rank).index if rank else None
        for rank in (entrant.rank, category.min_rank, category.max_rank)
    ]
    return (
        _has_rating(tournament, category, entrant)
        and _is_within(age_of(player, year) if player else None, category.min_age, category.max_age)
        and _is_within(*ranks)
        and category.sex in (None, player and player.known_sex)
        and all(
            _plain(entrant.label(name)) == _plain(value) for name, value in category.labels.items()
        )
    )


def _has_rating(tournament: Tournament, category: PrizeCategory, entrant: Entrant) -> bool:
    if entrant.rating is None or (entrant.rating == 0 and not tournament.game_info.has_ranks):
        return category.unrated == "only" or (
            category.unrated == "included" and category.min_rating is None
        )
    return category.unrated != "only" and _is_within(
        entrant.rating, category.min_rating, category.max_rating
    )


def _is_within(value: float | None, least: float | None, most: float | None) -> bool:
    if value is None:
        return least is None and most is None
    return (least is None or least <= value) and (most is None or value <= most)


def _plain(label: str) -> list[str]:
    return alphabetical(label).split()

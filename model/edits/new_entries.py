"""What is checked of an entry as it is made. A stored document opens whatever it holds."""

from collections.abc import Sequence
from functools import lru_cache

from pairwright.model.document import MAX_PLAYERS, Entrant, Player, Tournament
from pairwright.model.errors import NoSuchRound
from pairwright.model.names import sorted_words
from pairwright.model.notices import Notice, Phrase, Refusal
from pairwright.model.tables import open_tables

# By rating method. Other games have scales of their own.
_RATINGS = {"fide": (0, 4000), "gor": (-1000, 4000)}

SAME_NAME = Phrase(
    "same-name-entered", "{player} is entered twice under this name. If they are one, remove one."
)
AFTER_LAST_ROUND = Phrase(
    "entered-in-last-round",
    "The last round is already paired, so {player} has no game. Repair the round to seat them.",
)


class OddRating(Refusal):
    code = "rating-out-of-range"
    message = "{player} cannot be rated {rating}. Ratings in this game go from {least} to {most}."


class AlreadyEntered(Refusal):
    code = "already-entered"
    message = (
        "{player} is already entered, with the same federation id or the same name and birth "
        "date. Change or reinstate that entry."
    )
    kind = "conflict"


class EventOver(Refusal):
    code = "event-over"
    message = "All {rounds} rounds are played, so {player} has none to play. Add a round first."
    kind = "conflict"


def refuse_odd_rating(tournament: Tournament, entrant: Entrant) -> None:
    """A slip such as 19900 would make a top seed."""
    if entrant.rating is not None and (limits := _RATINGS.get(tournament.game_info.rating_method)):
        least, most = limits
        if not least <= entrant.rating <= most:
            name, rating = entrant.shown_name, entrant.rating
            raise OddRating(field="rating", player=name, rating=rating, least=least, most=most)


def refuse_same_person(new: Player, players: Sequence[Player]) -> None:
    """A name alone may be a namesake's, and so may a name with a year of birth."""
    # Lists write 0 for those who have no id.
    number, has_date = new.federation_id.strip("0-"), len(new.birth_date) > 4
    for other in players if number or has_date else ():
        if new.federation_id and other.federation_id and number:
            is_same = new.federation_id == other.federation_id
        else:
            is_same = has_date and new.birth_date == other.birth_date and _share_name(new, other)
        if is_same and other.id != new.id:
            raise AlreadyEntered(player=other.shown_name, ids=[other.id])


def namesakes_of(new: Entrant, entrants: Sequence[Entrant]) -> list[Notice]:
    ids = [other.id for other in entrants if other.id != new.id and _share_name(new, other)]
    return [SAME_NAME(player=new.shown_name, ids=[*ids, new.id])] if ids else []


def first_round_of(tournament: Tournament, entrant: Entrant) -> int:
    """While the last round is in play, an entry is still taken: a repair can seat them."""
    paired, last = tournament.rounds_paired, tournament.total_rounds
    if paired == last and not open_tables(tournament, paired):
        raise EventOver(player=entrant.shown_name, rounds=last)
    if last and entrant.first_round > max(last, paired + 1):
        first = min(paired + 1, last)
        raise NoSuchRound(field="first_round", round=entrant.first_round, first=first, last=last)
    return max(entrant.first_round, paired + 1)


def entry_warnings(tournament: Tournament, entrant: Entrant) -> list[Notice]:
    if tournament.rounds_paired == tournament.total_rounds and entrant in tournament.entrants:
        return [AFTER_LAST_ROUND(player=entrant.shown_name, ids=[entrant.id])]
    return []


def _share_name(first: Entrant, second: Entrant) -> bool:
    return bool(first.name) and _in_order(first.name) == _in_order(second.name)


# Entering a whole list compares every name with every other.
_in_order = lru_cache(maxsize=2 * MAX_PLAYERS)(sorted_words)

"""Sections' limits of rating and age: where a player belongs, and who is in the wrong place."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from math import inf

from pairwright.model.ages import age_of, event_year
from pairwright.model.document import Player, Tournament
from pairwright.model.document.entry_limits import EntryLimits
from pairwright.model.notices import Notice, Phrase, Refusal
from pairwright.model.tables import open_tables

RATED_OVER = Phrase(
    "rated-over-limit", "{player} is rated {rating}, and {section} is for ratings up to {limit}."
)
RATED_UNDER = Phrase(
    "rated-under-limit", "{player} does not have the rating of {limit} that {section} asks for."
)
TOO_OLD = Phrase(
    "aged-over-limit", "{player} turns {age} in {year}, and {section} is for ages up to {limit}."
)
TOO_YOUNG = Phrase(
    "aged-under-limit", "{player} turns {age} in {year}, and {section} is for ages from {limit}."
)
AGE_UNKNOWN = Phrase(
    "age-unknown", "{section} has an age limit, and the birth year of {player} is not known."
)
IN_TWO_SECTIONS = Phrase(
    "entered-in-two-sections",
    "{player}, with the id {id}, is entered in both {first} and {second}, which play at once.",
)


class NotPlaced(Refusal):
    code = "not-placed"
    message = (
        "The limits leave no section, or more than one, for {players}. Have one section without "
        "limits, and give the others limits that differ."
    )


def limits_missed(tournament: Tournament, player: Player) -> Iterator[Notice]:
    """Why the section is not for this player. Nothing, if it is."""
    limits, rating = tournament.entry_limits, player.rating
    about = {"player": player.shown_name, "section": tournament.name or "–", "ids": [player.id]}
    if limits.max_rating is not None and rating is not None and rating > limits.max_rating:
        yield RATED_OVER(**about, rating=rating, limit=limits.max_rating)
    if limits.min_rating is not None and (rating is None or rating < limits.min_rating):
        yield RATED_UNDER(**about, limit=limits.min_rating)
    if limits.min_age or limits.max_age:
        age = age_of(player, year := event_year(tournament))
        if age is None:
            yield AGE_UNKNOWN(**about)
        elif limits.max_age and age > limits.max_age:
            yield TOO_OLD(**about, age=age, year=year, limit=limits.max_age)
        elif limits.min_age and age < limits.min_age:
            yield TOO_YOUNG(**about, age=age, year=year, limit=limits.min_age)


def sections_for(player: Player, sections: Mapping[str, Tournament]) -> list[str]:
    """Of the sections that admit the player, the narrowest: by age first, then by rating."""
    widths = {id: _width(t) for id, t in sections.items() if not any(limits_missed(t, player))}
    return [id for id, width in widths.items() if width == min(widths.values())]


def split_by_limits(everyone: Tournament, limits: Mapping[str, EntryLimits]) -> list[Tournament]:
    """A section of each name, for an event that has not begun."""
    empty = everyone.replace(players=[], booked_byes=[])
    sections = {name: empty.replace(name=name, entry_limits=own) for name, own in limits.items()}
    places = {player.id: sections_for(player, sections) for player in everyone.players}
    if lost := [player for player in everyone.players if len(places[player.id]) != 1]:
        raise NotPlaced(players=[p.shown_name for p in lost], ids=[p.id for p in lost])
    return [
        section.replace(
            players=[p.replace(seed=None) for p in everyone.players if places[p.id] == [name]],
            booked_byes=[bye for bye in everyone.booked_byes if places[bye.player] == [name]],
        )
        for name, section in sections.items()
    ]


def _width(tournament: Tournament) -> tuple[float, ...]:
    limits = tournament.entry_limits
    highest, lowest = limits.max_rating, limits.min_rating
    return (
        limits.max_age or inf,
        -(limits.min_age or 0),
        inf if highest is None else highest,
        inf if lowest is None else -lowest,
    )


def entry_flags(sections: Sequence[Tournament], about: Tournament | None = None) -> list[Notice]:
    """Everyone outside their section's limits, or in two sections that play at once.

    With `about`, only what concerns that one of the sections.
    """
    playing = [(section, _still_playing(section)) for section in sections]
    flags = [
        flag
        for section, players in playing
        if about is None or about is section
        for p in players
        for flag in limits_missed(section, p)
    ]
    entries: dict[str, list[tuple[Tournament, Player]]] = {}
    for section, players in playing:
        for player in players:
            if player.federation_id.strip("0-"):
                entries.setdefault(player.federation_id, []).append((section, player))
    for id, places in entries.items():
        flags += [
            IN_TWO_SECTIONS(player=player.shown_name, id=id, first=first.name, second=second.name)
            for (first, player), (second, _) in combinations(places[:10], 2)
            if first is not second and play_at_once(first, second)
            if about is None or about is first or about is second
        ]
    return flags


def _still_playing(tournament: Tournament) -> list[Player]:
    paired = tournament.rounds_paired
    if paired == tournament.total_rounds and not open_tables(tournament, paired):
        return []
    return [p for p in tournament.players if all(span.last_round for span in p.away)]


def play_at_once(first: Tournament, second: Tournament) -> bool:
    """A section without dates is taken to play when the others do."""
    ours, theirs = first.details, second.details
    if ours.round_dates and theirs.round_dates:
        return bool({*ours.round_dates} & {*theirs.round_dates})
    if not (ours.start_date and theirs.start_date):
        return True
    ends = (details.end_date or details.start_date for details in (ours, theirs))
    return max(ours.start_date, theirs.start_date) <= min(ends)

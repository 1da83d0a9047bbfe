"""The entry list, and entering players and teams."""

import re

from fastapi import Response

from pairwright.exports.languages import N_
from pairwright.model.document import Player, Team, Tournament
from pairwright.model.edits import (
    EnterPlayer,
    EnterTeam,
)
from pairwright.model.edits.base import find
from pairwright.model.entry_limits import entry_flags
from pairwright.model.ids import fresh_id
from pairwright.model.seeding import seeded
from pairwright.model.time_control import speed_of
from pairwright.service.console.forms import Field, filled
from pairwright.service.console.routing import SECTION, Pages
from pairwright.service.console.visits import Visit, go_to
from pairwright.service.registration.list_updates import entry_from_list
from pairwright.service.registration.rating_lists import RatingLists

pages = Pages()

_NAME = Field("name", N_("Name"), required=True)
_RATING = Field("rating", N_("Rating"), "rating")
_RANK = Field("rank", N_("Rank"), "rank")
_HOME = [Field("club", N_("Club")), Field("country", N_("Country"))]
_ROSTER = Field(
    "roster",
    N_("Players"),
    "lines",
    N_("One a line, in board order. A rating or rank may follow the name."),
)
_LIST = Field(
    "file",
    N_("Or enter everyone in a list"),
    "file",
    N_("Excel or CSV. You see who is new or changed before anything is kept."),
    required=True,
)
_WITH_STRENGTH = re.compile(r"(.+?)[\s,;]+(?:([0-9]{3,4})|([0-9]{1,2}[kdp]))", re.IGNORECASE)


@pages.at(SECTION)
def start(visit: Visit) -> Response:
    paired = visit.tournament.rounds_paired
    return go_to(f"{visit.section_url}/{f'rounds/{paired}' if paired else 'players'}")


@pages.at(f"{SECTION}/players")
def entry_list(visit: Visit) -> Response:
    tournament = visit.tournament
    return visit.render(
        "players.html",
        entrants=seeded(tournament),
        players={player.id: player for player in tournament.players},
        booked=booked_byes(tournament),
        fields=_entry_fields(visit),
        file=_LIST,
        has_list=_lists(visit).serves(tournament.game_info, speed_of(tournament)),
        flags=entry_flags(
            [section.tournament for section in visit.stored.event.sections], tournament
        ),
    )


@entry_list.action
def enter(visit: Visit) -> str:
    _ = visit.translate
    values = filled(visit.read(_entry_fields(visit)))
    taken = ids_in_use(visit.tournament)
    id = fresh_id(values["name"], taken)
    if visit.is_of_teams:
        members: list[Player] = []
        for line in values.pop("roster", ()):
            members.append(_member(line, {id, *taken, *(member.id for member in members)}))
        visit.edit(EnterTeam(team=Team(id=id, **values), players=members), even_if_stale=True)
    else:
        visit.edit(EnterPlayer(player=Player(id=id, **values)), even_if_stale=True)
    return _entered(visit, id)


@entry_list.action
def enter_listed(visit: Visit) -> str:
    tournament = visit.tournament
    with _lists(visit).searching(tournament.game_info, speed_of(tournament)) as search:
        edit = entry_from_list(search, tournament, visit.text("id"))
    visit.edit(edit, even_if_stale=True)
    return _entered(visit, edit.player.id)


@pages.at(f"{SECTION}/players/offers")
def offers(visit: Visit) -> Response:
    tournament = visit.tournament
    with _lists(visit).searching(tournament.game_info, speed_of(tournament)) as search:
        return visit.render("offers.html", offers=search.offers(visit.query("name")[:200], 8))


def _entered(visit: Visit, id: str) -> str:
    _, entrant = visit.translate, find(visit.tournament, id)
    round = entrant.first_round
    text = _("{name} is entered from round {round}.") if round > 1 else _("{name} is entered.")
    visit.tell(text.format(name=entrant.shown_name, round=round))
    return f"{visit.section_url}/players?more=1"


def _lists(visit: Visit) -> RatingLists:
    return RatingLists(visit.store, visit.owner)


def _entry_fields(visit: Visit) -> list[Field]:
    return [_NAME, *_HOME, _ROSTER] if visit.is_of_teams else player_fields(visit.tournament)


def player_fields(tournament: Tournament) -> list[Field]:
    return [_NAME, *([_RANK] if tournament.game_info.has_ranks else []), _RATING, *_HOME]


def _member(line: str, taken: set[str]) -> Player:
    parts = _WITH_STRENGTH.fullmatch(line)
    name, rating, rank = parts.groups() if parts else (line, None, None)
    return Player(id=fresh_id(name, taken), name=name, rating=rating, rank=rank)


def ids_in_use(tournament: Tournament) -> set[str]:
    return {entrant.id for entrant in (*tournament.players, *tournament.teams)}


def booked_byes(tournament: Tournament) -> dict[str, list[tuple[int, str]]]:
    """Each entrant's byes in the rounds to come."""
    last = max([len(tournament.rounds), *(bye.round for bye in tournament.booked_byes)])
    booked: dict[str, list[tuple[int, str]]] = {}
    for round in range(tournament.rounds_paired + 1, last + 1):
        for bye in tournament.bookings(round):
            booked.setdefault(bye.player, []).append((round, bye.kind))
    return booked

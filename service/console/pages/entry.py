"""One player or team: details, byes, withdrawal, roster and line-up."""

from dataclasses import replace
from urllib.parse import urlencode

from fastapi import Response

from pairwright.exports.languages import N_
from pairwright.exports.tables.wording import BYES
from pairwright.model.course import has_round_to_pair
from pairwright.model.document import MAX_ROUNDS, Adjustment, Entrant, Player, Team
from pairwright.model.document.base import MAX_TABLE
from pairwright.model.edits import (
    Adjust,
    BookBye,
    CancelDecision,
    ChangeEntrant,
    EnterPlayer,
    Reinstate,
    RemoveAdjustment,
    RemoveEntrant,
    SetLineUp,
    Withdraw,
)
from pairwright.model.edits.base import find
from pairwright.model.errors import UnknownPlayer
from pairwright.model.ids import fresh_id
from pairwright.model.matches import board_count, line_ups
from pairwright.model.time_control import speed_of
from pairwright.service.console.forms import Field, filled, patch
from pairwright.service.console.pages.entry_list import booked_byes, ids_in_use, player_fields
from pairwright.service.console.routing import SECTION, Pages
from pairwright.service.console.visits import Visit, go_to
from pairwright.service.events.changes import MovePlayer

pages = Pages()

_TITLE = Field("title", N_("Title"))
_PERSON = [
    Field("sex", N_("Sex")),
    Field("birth_date", N_("Born"), help=N_("As 2009-04-23 or 2009. It is never made public.")),
]
_FEDERATION_ID = Field("federation_id", N_("FIDE id or EGD PIN"))
_STANDARD_RATING = Field("standard_rating", N_("Standard rating"), "whole", most=4000)
_K_FACTOR = Field("k_factor", N_("K-factor"), "whole", N_("Blank: estimated."))
_TABLE = Field(
    "table", N_("Fixed table"), "whole", N_("For someone who cannot move about."), most=MAX_TABLE
)
_CORRECTION = Field(
    "mcmahon_correction",
    N_("McMahon correction"),
    "whole",
    N_("Added to the starting score."),
    least=-40,
    most=40,
)
_LABELS = {"category": N_("Category"), "family": N_("Family")}
_ROUND = Field("round", N_("Round"), "whole", required=True, most=MAX_ROUNDS)
_BYE = [
    _ROUND,
    Field(
        "kind",
        N_("Kind of bye"),
        "choice",
        choices={kind: BYES[kind] for kind in ("half", "zero", "full")}
        | {"pairing": N_("The round's pairing bye")},
        required=True,
    ),
]
_AWAY = [
    replace(_ROUND, label=N_("From round")),
    Field("until", N_("To round"), "whole", N_("Blank: only that round."), most=MAX_ROUNDS),
]
_ADJUSTMENT = [
    Field("points", N_("Points"), "points", N_("Negative for a penalty."), required=True),
    Field("reason", N_("Reason")),
]


@pages.at(f"{SECTION}/entry")
def entry(visit: Visit) -> Response:
    tournament = visit.tournament
    try:
        entrant = _entrant(visit)
    except UnknownPlayer:
        return go_to(f"{visit.section_url}/players")
    coming = _coming(visit)
    team = entrant if isinstance(entrant, Team) else None
    players = {player.id: player for player in tournament.players}
    seats = line_ups(tournament, coming).get(entrant.id, []) if team else []
    return visit.render(
        "entry.html",
        entrant=entrant,
        is_member=bool(tournament.teams) and not team,
        coming=coming,
        is_over=not (visit.section.draft or has_round_to_pair(tournament)),
        fields=_fields(visit, entrant),
        values=entrant.model_dump(mode="json"),
        booked=booked_byes(tournament).get(entrant.id, []),
        adjustments=[given for given in tournament.adjustments if given.player == entrant.id],
        bye_fields=_BYE if tournament.is_swiss else [],
        away_fields=_AWAY,
        adjustment_fields=_ADJUSTMENT,
        move_fields=_move_fields(visit),
        roster=[players[id] for id in team.players] if team else None,
        member_fields=player_fields(tournament),
        line_up_fields=_line_up_fields(visit, team) if team else [],
        line_up={f"board{number}": id for number, id in enumerate(seats, 1)},
    )


def _entrant(visit: Visit) -> Entrant:
    return find(visit.tournament, visit.query("id"), member=bool(visit.query("member")))


def _coming(visit: Visit) -> int:
    """A draft's round is still open to decisions."""
    return visit.tournament.rounds_paired + (0 if visit.section.draft else 1)


def _fields(visit: Visit, entrant: Entrant) -> list[Field]:
    tournament = visit.tournament
    fields = player_fields(tournament)
    if isinstance(entrant, Player):
        game = tournament.game_info
        fields += [_TITLE] * game.follows_fide + _PERSON + [_FEDERATION_ID] * (not game.has_scores)
        fields += [_K_FACTOR] * (not game.has_ranks)
        fields += [_STANDARD_RATING] * (game.follows_fide and speed_of(tournament) != "standard")
    names = [*_LABELS, *(name for other in tournament.entrants for name in other.labels)]
    names += [rule.label for rule in tournament.pairing.separations]
    own = {field.name for field in fields}
    fields += [
        Field(f"labels.{name}", _LABELS.get(name, name))
        for name in dict.fromkeys(names)
        if name and name not in own
    ]
    return [*fields, _TABLE, *([_CORRECTION] if tournament.system_info.has_mcmahon_scores else [])]


def _move_fields(visit: Visit) -> list[Field]:
    others = {
        section.id: section.name
        for section in visit.stored.event.sections
        if section.id != visit.section.id and not section.tournament.teams
    }
    field = Field("target", N_("Section"), "entrant", choices=others, required=True)
    return [field] if others and not visit.tournament.teams else []


def _line_up_fields(visit: Visit, team: Team) -> list[Field]:
    _ = visit.translate
    names = {player.id: player.shown_name for player in visit.tournament.players}
    roster = {id: names[id] for id in team.players}
    return [
        Field(f"board{board}", _("Board {board}").format(board=board), "entrant", choices=roster)
        for board in range(1, board_count(visit.tournament) + 1)
    ]


def _who(visit: Visit) -> dict[str, str | bool]:
    return {"player": visit.query("id"), "member": bool(visit.query("member"))}


def _done(visit: Visit, text: str, entrant: Entrant, **more: object) -> None:
    visit.tell(text.format(name=entrant.shown_name, **more))


@entry.action
def save(visit: Visit) -> str:
    _, entrant = visit.translate, _entrant(visit)
    changed = patch(visit.read(_fields(visit, entrant)), entrant.model_dump(mode="json"))
    visit.edit(ChangeEntrant.model_validate(_who(visit) | {"fields": changed}))
    _done(visit, _("{name} is saved."), _entrant(visit))
    return f"{visit.section_url}/players"


@entry.action
def book_bye(visit: Visit) -> None:
    _, entrant, values = visit.translate, _entrant(visit), visit.read(_BYE)
    visit.edit(BookBye(player=entrant.id, **values), even_if_stale=True)
    _done(visit, _("{name} has a bye in round {round}."), entrant, round=values["round"])


@entry.action
def cancel_bye(visit: Visit) -> None:
    _ = visit.translate
    visit.edit(CancelDecision(player=visit.query("id"), **visit.read([_ROUND])))
    visit.tell(_("The booking is cancelled."))


@entry.action
def stay_away(visit: Visit) -> None:
    _, values = visit.translate, visit.read(_AWAY)
    first, last = values["round"], values["until"] or values["round"]
    edit = Withdraw.model_validate(_who(visit) | {"round": first, "until": last})
    visit.edit(edit, even_if_stale=True)
    one, several = (
        _("{name} is away in round {round}."),
        _("{name} is away in rounds {round} to {last}."),
    )
    _done(visit, one if first == last else several, _entrant(visit), round=first, last=last)


@entry.action
def withdraw(visit: Visit) -> None:
    _, values = visit.translate, visit.read(_AWAY[:1])
    visit.edit(Withdraw.model_validate(_who(visit) | values), even_if_stale=True)
    _done(visit, _("{name} is withdrawn from round {round}."), _entrant(visit), **values)


@entry.action
def reinstate(visit: Visit) -> None:
    _ = visit.translate
    visit.edit(Reinstate.model_validate(_who(visit) | visit.read([_ROUND])))
    _done(visit, _("{name} is back in the event."), _entrant(visit))


@entry.action
def adjust(visit: Visit) -> None:
    _, values = visit.translate, filled(visit.read(_ADJUSTMENT))
    given = Adjustment(player=visit.query("id"), round=_coming(visit) - 1, **values)
    visit.edit(Adjust(adjustment=given))
    visit.tell(_("Saved."))


@entry.action
def remove_adjustment(visit: Visit) -> None:
    _, given = visit.translate, Adjustment.model_validate_json(visit.text("adjustment"))
    visit.edit(RemoveAdjustment(adjustment=given), even_if_stale=True)
    visit.tell(_("The bonus or penalty is removed."))


@entry.action
def move(visit: Visit) -> str:
    _, entrant, values = visit.translate, _entrant(visit), visit.read(_move_fields(visit))
    visit.change(
        MovePlayer(player=entrant.id, source=visit.section.id, target=values.get("target"))
    )
    target = visit.stored.event.section(values["target"])
    _done(visit, _("{name} has moved to {section}."), entrant, section=target.name)
    return f"{visit.section_url}/players"


@entry.action
def remove(visit: Visit) -> str:
    _, entrant = visit.translate, _entrant(visit)
    visit.edit(RemoveEntrant.model_validate(_who(visit)))
    _done(visit, _("{name} is removed."), entrant)
    return f"{visit.section_url}/players"


@entry.action
def enter_member(visit: Visit) -> str:
    _, team = visit.translate, _entrant(visit)
    values = filled(visit.read(player_fields(visit.tournament)))
    player = Player(id=fresh_id(values["name"], ids_in_use(visit.tournament)), **values)
    visit.edit(EnterPlayer(player=player, team=team.id), even_if_stale=True)
    _done(visit, _("{name} is entered."), player)
    return f"{visit.section_url}/entry?{urlencode({'id': team.id})}"


@entry.action
def order_roster(visit: Visit) -> None:
    _ = visit.translate
    visit.edit(ChangeEntrant(player=visit.query("id"), fields={"players": visit.texts("order")}))
    visit.tell(_("Saved."))


@entry.action
def set_line_up(visit: Visit) -> None:
    _, team = visit.translate, _entrant(visit)
    if not isinstance(team, Team):
        raise UnknownPlayer(id=team.id)
    seats = list(visit.read(_line_up_fields(visit, team)).values())
    visit.edit(SetLineUp(team=team.id, players=seats))
    visit.tell(_("Saved."))

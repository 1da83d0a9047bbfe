"""One table of a round: rare results, its number, its handicap and a match's line-ups."""

from dataclasses import replace
from typing import Any, get_args

from fastapi import Response

from pairwright.exports.languages import N_
from pairwright.exports.tables.seats import PostedRound
from pairwright.exports.tables.wording import worded_result
from pairwright.model.document import Game, Result, Team, Tournament
from pairwright.model.document.base import MAX_TABLE
from pairwright.model.edits import AnyEdit, ChangeGame, EnterResult
from pairwright.model.edits.base import find
from pairwright.model.notices import Refusal
from pairwright.model.results import read_result, typed_result
from pairwright.service.console.forms import Field, entrant_field, patch
from pairwright.service.console.results import game_of
from pairwright.service.console.routing import ROUND, Pages
from pairwright.service.console.visits import Visit, go_to

pages = Pages()

_RESULTS = {"": N_("No result yet")} | {r: worded_result(r).text for r in get_args(Result)}
_SCORE = Field("result", N_("Result"), help=N_("A score such as 2-1, or +- or -+ for a forfeit."))
_TABLE = Field("table", N_("Table"), "whole", required=True, most=MAX_TABLE)
_RATED = Field("rated", N_("Counts for ratings"), "tick")
_GO = [
    Field("handicap", N_("Handicap"), "whole", least=0, most=30),
    Field("komi", N_("Komi"), "points"),
]


@pages.at(f"{ROUND}/tables/{{table:int}}")
def table(visit: Visit) -> Response:
    tournament = visit.tournament
    try:
        game = _game(visit)
    except Refusal:
        return go_to(_round_url(visit))
    seats = PostedRound(tournament, visit.path("round")).boards(game)
    values = _values(visit, game)
    for seat in seats:
        values[f"first{seat.number}"] = seat.first.id if seat.first else None
        values[f"second{seat.number}"] = seat.second.id if seat.second else None
    return visit.render(
        "game.html",
        round=visit.path("round"),
        sides=[find(tournament, id).shown_name for id in (game.white, game.black)],
        fields=_fields(tournament, game),
        boards=list(zip(seats, _seat_fields(tournament, game), strict=True)),
        values=values,
    )


@table.action
def save(visit: Visit) -> str:
    _, game = visit.translate, _game(visit)
    values = visit.read(_fields(visit.tournament, game))
    changed = patch(values, _values(visit, game))
    edits: list[AnyEdit] = []
    if changed.keys() & {"result", "winner"}:
        result = read_result(visit.tournament, values["result"] or "*")
        edits.append(EnterResult(**_place(visit), **result, winner=values.get("winner")))
    if fields := {k: v for k, v in changed.items() if k not in ("result", "winner")}:
        edits.append(ChangeGame(**_place(visit), fields=fields))
    visit.edit(*edits)
    visit.tell(_("Saved."))
    return _round_url(visit)


@table.action
def seat_players(visit: Visit) -> str:
    """All boards change at once, since a player may not sit at two even for a moment."""
    _, game = visit.translate, _game(visit)
    fields = _seat_fields(visit.tournament, game)
    values = visit.read([field for pair in fields for field in pair])
    boards = []
    for seat in PostedRound(visit.tournament, visit.path("round")).boards(game):
        sides = values[f"first{seat.number}"], values[f"second{seat.number}"]
        white, black = sides if seat.colours[0] == "white" else sides[::-1]
        boards.append(
            seat.board.model_dump(exclude_defaults=True) | {"white": white, "black": black}
        )
    visit.edit(ChangeGame(**_place(visit), fields={"boards": boards}))
    visit.tell(_("Saved."))
    return _round_url(visit)


def _place(visit: Visit) -> dict[str, Any]:
    return {"round": visit.path("round"), "table": visit.path("table")}


def _game(visit: Visit) -> Game:
    return game_of(visit.tournament, **_place(visit))


def _round_url(visit: Visit) -> str:
    return f"{visit.section_url}/rounds/{visit.path('round')}"


def _values(visit: Visit, game: Game) -> dict[str, Any]:
    return game.model_dump(mode="json") | {
        "table": visit.path("table"),
        "result": typed_result(game),
    }


def _fields(tournament: Tournament, game: Game) -> list[Field]:
    overrules = N_("A result here overrules the boards, as for a forfeited match.")
    fields = [Field("result", N_("Result"), "choice", overrules if game.boards else "", _RESULTS)]
    if tournament.game_info.has_scores:
        fields = [replace(_SCORE, help=overrules) if game.boards else _SCORE]
    if tournament.system_info.is_knockout:
        sides = [find(tournament, id) for id in (game.white, game.black)]
        fields.append(entrant_field("winner", N_("Goes on after a draw"), sides, required=False))
    if game.boards:
        return [*fields, _TABLE]
    return [*fields, _TABLE, *(_GO if tournament.game_info.has_handicaps else []), _RATED]


def _seat_fields(tournament: Tournament, game: Game) -> list[list[Field]]:
    names = {player.id: player.shown_name for player in tournament.players}
    teams = [find(tournament, id) for id in (game.white, game.black)]
    return [
        [
            Field(
                f"{side}{number}",
                team.shown_name,
                "entrant",
                choices={id: names[id] for id in team.players},
            )
            for side, team in zip(("first", "second"), teams, strict=True)
            if isinstance(team, Team)
        ]
        for number in range(1, len(game.boards) + 1)
    ]

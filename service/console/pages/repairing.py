"""Mending a posted round: the arbiter says what happened, sees who would move, and accepts."""

from typing import Any

from fastapi import Response

from pairwright.exports.tables.seats import PostedRound
from pairwright.model.analysis import Repair
from pairwright.model.edits.rounds import has_result
from pairwright.service.console.routing import ROUND, Pages
from pairwright.service.console.visits import Visit, go_to
from pairwright.service.console.wording import said
from pairwright.service.events.repair import RepairRequest, repair_section
from pairwright.service.tasks.repair import repair_with

pages = Pages()


@pages.at(f"{ROUND}/repair")
def mending(visit: Visit) -> Response:
    return _page(visit, None)


def _page(visit: Visit, proposed: Repair | None) -> Response:
    tournament = visit.tournament
    round = tournament.rounds_paired
    if visit.path("round") != round or not round:
        return go_to(visit.section_url)
    posted = PostedRound(tournament)
    seated = {id for _, game in posted.games for id in (game.white, game.black)}
    seated |= {bye.player for bye in posted.byes if bye.kind == "pairing"}
    return visit.render(
        "repair.html",
        round=round,
        games=[(table, game) for table, game in posted.games if not has_result(game)],
        with_bye=[bye.player for bye in posted.byes if bye.kind == "pairing"],
        unseated=[entrant.id for entrant in tournament.entrants if entrant.id not in seated],
        names=tournament.names,
        proposed=proposed,
    )


def _request(visit: Visit) -> RepairRequest:
    games = {str(table): game for table, game in PostedRound(visit.tournament).games}
    wrong = [games[table] for table in visit.texts("apart") if table in games]
    given: dict[str, Any] = {name: visit.texts(name) for name in ("absent", "arrivals", "locked")}
    return RepairRequest(**given, apart=[id for game in wrong for id in (game.white, game.black)])


@mending.action
def propose(visit: Visit) -> Response:
    return _page(visit, visit.runner.call(repair_with, visit.tournament, _request(visit)))


@mending.action
def accept(visit: Visit) -> str:
    _, made = repair_section(
        visit.events,
        visit.runner,
        visit.stored.id,
        visit.section.id,
        _request(visit),
        since=visit.since,
    )
    visit.tell(said(made.summary, visit.language))
    visit.warn(move.notice for move in made.tell)
    return f"{visit.section_url}/rounds/{made.round}"

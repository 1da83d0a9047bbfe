"""Mending a posted round: the arbiter says what happened, sees who would move, and accepts.

What is ticked goes into the page's address, so that Back and Reload show the same preview.
"""

from typing import Any
from urllib.parse import urlencode

from fastapi import Response

from pairwright.exports.languages import say
from pairwright.exports.tables.analysis import new_boards_table
from pairwright.exports.tables.seats import PostedRound
from pairwright.model.document import Tournament
from pairwright.model.edits.rounds import has_result
from pairwright.model.notices import Refusal
from pairwright.service.console.routing import ROUND, Pages
from pairwright.service.console.visits import Visit, go_to
from pairwright.service.events.repair import (
    RepairRequest,
    fingerprint,
    propose_repair,
    repair_section,
)

pages = Pages()
Ticks = dict[str, list[str]]


@pages.at(f"{ROUND}/repair")
def mending(visit: Visit) -> Response:
    tournament = visit.tournament
    round = tournament.rounds_paired
    if visit.path("round") != round or not round:
        return go_to(visit.section_url)
    ticks, proposed = _ticks(visit), None
    if visit.action or visit.query("show"):
        request = _request(tournament, ticks)
        try:
            proposed = propose_repair(visit.runner, visit.stored.event, visit.section.id, request)
        except Refusal as refusal:
            visit.refuse(refusal)
    posted = PostedRound(tournament)
    with_bye = [bye.player for bye in posted.byes if bye.kind == "pairing"]
    seated = {id for _, game in posted.games for id in (game.white, game.black)} | set(with_bye)
    return visit.render(
        "repair.html",
        round=round,
        games=[(table, game) for table, game in posted.games if not has_result(game)],
        with_bye=with_bye,
        unseated=[entrant.id for entrant in tournament.entrants if entrant.id not in seated],
        names=tournament.names,
        ticks=ticks,
        proposed=proposed,
        shown=proposed and fingerprint(proposed),
        boards=proposed and new_boards_table(tournament, proposed, language=visit.language),
    )


@mending.action
def propose(visit: Visit) -> str:
    query = urlencode({"show": 1, **_ticks(visit)}, doseq=True)
    return f"{visit.section_url}/rounds/{visit.path('round')}/repair?{query}"


@mending.action
def accept(visit: Visit) -> str:
    """If the ticks or the round now give another repair, that one is shown and none is made."""
    request, shown = _request(visit.tournament, _ticks(visit)), visit.text("shown")
    where = visit.stored.id, visit.section.id
    _, made = repair_section(visit.events, visit.runner, *where, request, shown=shown)
    visit.tell(say(made.summary, visit.language))
    visit.warn(move.notice for move in made.tell)
    return f"{visit.section_url}/rounds/{made.round}"


def _ticks(visit: Visit) -> Ticks:
    given = visit.texts if visit.action else visit.request.query_params.getlist
    return {name: given(name) for name in ("absent", "arrivals", "locked", "apart")}


def _request(tournament: Tournament, ticks: Ticks) -> RepairRequest:
    games = {str(table): game for table, game in PostedRound(tournament).games}
    wrong = [games[table] for table in ticks["apart"] if table in games]
    given: dict[str, Any] = ticks | {"apart": [id for g in wrong for id in (g.white, g.black)]}
    return RepairRequest(**given)

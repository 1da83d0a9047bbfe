"""A knockout's bracket, which also asks who goes on after a draw."""

from fastapi import Response

from pairwright.exports.tables.brackets import WordedBracket
from pairwright.model.course import level_matches
from pairwright.model.edits import EnterResult
from pairwright.service.console.routing import SECTION, Pages
from pairwright.service.console.sessions import FormExpired
from pairwright.service.console.visits import Visit, go_to

pages = Pages()


@pages.at(f"{SECTION}/bracket")
def bracket(visit: Visit) -> Response:
    tournament = visit.tournament
    if not tournament.system_info.is_knockout or len(tournament.entrants) < 2:
        return go_to(visit.section_url)
    return visit.render("bracket.html", worded=WordedBracket(tournament, visit.translate))


@bracket.action
def go_on(visit: Visit) -> None:
    _, tournament, winner = visit.translate, visit.tournament, visit.text("winner")
    match = next((m for m in level_matches(tournament) if winner in m.entrants), None)
    if not (match and match.game and match.round):
        raise FormExpired
    round = tournament.rounds[match.round - 1]
    table = round.tables[round.games.index(match.game)]
    visit.edit(EnterResult(round=match.round, table=table, result=match.game.result, winner=winner))
    visit.tell(_("Saved."))

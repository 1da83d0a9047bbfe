"""All sections at once: check-in, forfeits, results by table number, and one PDF for the hall."""

from dataclasses import dataclass

from fastapi import Response
from fastapi.responses import JSONResponse

from pairwright.exports.languages import say
from pairwright.model.course import unfinished_rounds
from pairwright.model.notices import N_
from pairwright.service.console.forms import Field
from pairwright.service.console.pages.files import paper_of
from pairwright.service.console.routing import EVENT, Pages
from pairwright.service.console.visits import Visit
from pairwright.service.events.by_table import EnterAtTables, typed_at_table
from pairwright.service.events.event import Event
from pairwright.service.events.festival import (
    CheckInArrivals,
    CloseCheckIns,
    InSection,
    WithdrawMany,
    arrivals,
    forfeits,
)
from pairwright.service.events.printing import PrintAllOptions, print_all
from pairwright.service.web.downloads import disposition

pages = Pages()

_RESULT = Field(
    "result",
    N_("Table and result"),
    help=N_("Such as 17 1-0, in the order of the names below. Board 2 of a match is 17.2."),
    required=True,
)
_CORRECTION = Field("correction", N_("This corrects a result"), "tick")


@dataclass(frozen=True)
class _OpenGame:
    table: int
    board: int
    section: str
    first: str
    second: str


@pages.at(f"{EVENT}/check-in")
def check_in(visit: Visit) -> Response:
    event, only = visit.stored.event, visit.query("section")
    listed = [one for one in arrivals(event) if only in ("", one.section)]
    return visit.render("check_in.html", arrivals=listed, sections=_names(event), only=only)


@check_in.action
def tick(visit: Visit) -> Response | None:
    """Each tick says what should be, so two desks that tick one person agree."""
    is_present = bool(visit.text("present"))
    who = _named(visit.text("present" if is_present else "absent"))
    visit.change(CheckInArrivals(arrivals=[who], present=is_present), even_if_stale=True)
    if not visit.is_partial:
        return None
    warnings, visit.flashes = [flash.text for flash in visit.flashes], []
    return JSONResponse({"warnings": warnings})


@check_in.action
def close(visit: Visit) -> None:
    _, only = visit.translate, visit.query("section")
    visit.change(CloseCheckIns(sections=[only] if only else []), even_if_stale=True)
    visit.tell(_("Check-in is closed. Anyone who comes late can still be ticked."))


@pages.at(f"{EVENT}/forfeits")
def forfeited(visit: Visit) -> Response:
    event = visit.stored.event
    return visit.render("forfeits.html", forfeits=forfeits(event), sections=_names(event))


@forfeited.action
def withdraw(visit: Visit) -> str:
    _, named = visit.translate, [_named(text) for text in visit.texts("who")]
    if named:
        visit.change(WithdrawMany(entrants=named))
    visit.tell(_("Withdrawn: {count}").format(count=len(named)))
    return visit.event_url


@pages.at(f"{EVENT}/results")
def results(visit: Visit) -> Response:
    is_asked = visit.refusal and visit.refusal.code == "table-has-result"
    fields = [_RESULT, _CORRECTION] if is_asked else [_RESULT]
    return visit.render("by_table.html", games=_open_games(visit.stored.event), fields=fields)


@results.action
def enter(visit: Visit) -> None:
    values = visit.read([_RESULT, _CORRECTION])
    typed = typed_at_table(visit.stored.event, values["result"])
    change = EnterAtTables(results=[typed.entry], correction=values["correction"])
    visit.change(change, even_if_stale=True)
    visit.tell(say(typed.saved, visit.language))


@pages.at(f"{EVENT}/print")
def print_sheets(visit: Visit) -> Response:
    """A section that could not be printed is named on the next page."""
    event, sheet = visit.stored.event, visit.query("sheet", "hall")
    asked = {"sheet": sheet, "paper": paper_of(visit), "language": visit.language}
    output = visit.runner.call(print_all, event, PrintAllOptions.model_validate(asked))
    visit.flashes = []
    visit.warn(output.warnings)
    headers = disposition(f"{event.name} {sheet}", output.suffix)
    return Response(output.data, headers=headers, media_type=output.media_type)


def _names(event: Event) -> dict[str, str]:
    """Of the sections, where there are several."""
    return {s.id: s.name for s in event.sections} if len(event.sections) > 1 else {}


def _named(text: str) -> InSection:
    section, _, player = text.partition(":")
    return InSection(section=section, player=player)


def _open_games(event: Event) -> list[_OpenGame]:
    games = []
    for section in event.sections:
        tournament = section.published
        names, members = tournament.names, {p.id: p.shown_name for p in tournament.players}
        for round, tables in unfinished_rounds(tournament).items():
            for game in tournament.rounds[round - 1].numbered_games:
                if (table := game.table or 0) not in tables:
                    continue
                lines = [(0, names[game.white], names[game.black])] * (not game.boards)
                lines += [
                    (number, members[board.white], members[board.black])
                    for number, board in enumerate(game.boards, 1)
                    if board.white and board.black and not board.result
                ]
                games += [_OpenGame(table, n, section.name, *sides) for n, *sides in lines]
    return sorted(games, key=lambda game: (game.table, game.board))

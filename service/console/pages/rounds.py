"""A round: its boards and results once it is paired, and before that the arbiter's decisions."""

from fastapi import Response
from fastapi.responses import JSONResponse
from pydantic import TypeAdapter

from pairwright.exports.languages import N_
from pairwright.model.course import has_round_to_pair
from pairwright.model.document import MAX_ROUNDS, Tournament
from pairwright.model.document.base import MAX_TABLE
from pairwright.model.edits import (
    AnyEdit,
    CancelDecision,
    ChangeSettings,
    EnterResult,
    ForbidPairs,
    ForcePair,
    Unpair,
)
from pairwright.model.edits.check_in import forfeited
from pairwright.model.edits.rounds import just_missing
from pairwright.model.results import ResultFields, read_result
from pairwright.model.sides import turned_result
from pairwright.service.console.boards import progress, round_sheet, seating_of
from pairwright.service.console.forms import Field, entrant_field
from pairwright.service.console.results import Entered, EnterSeenResult, RoundResults, game_of
from pairwright.service.console.routing import ROUND, Pages
from pairwright.service.console.visits import Visit, go_to
from pairwright.service.events.changes import Publish
from pairwright.service.events.pairing import pair_sections
from pairwright.solver.errors import EventComplete

pages = Pages()


@pages.at(ROUND)
def round_page(visit: Visit) -> Response:
    round, paired = visit.path("round"), visit.tournament.rounds_paired
    if 1 <= round <= paired:
        sheet = visit.runner.call(round_sheet, visit.section, round)
        return visit.render("round.html", round=round, sheet=sheet)
    is_closed = visit.section.draft or not has_round_to_pair(visit.tournament)
    if round != paired + 1 or (is_closed and not visit.refusal):
        return go_to(f"{visit.section_url}/rounds/{max(paired, 1)}")
    return _coming_round(visit, round)


def _coming_round(visit: Visit, round: int) -> Response:
    tournament = visit.tournament
    results, due = progress(tournament.rounds[round - 2].games if round > 1 else [])
    return visit.render(
        "coming_round.html",
        round=round,
        missing=due - results,
        forfeits=len(forfeited(tournament)),
        names=tournament.names,
        away=[entrant for entrant in tournament.entrants if entrant.is_away(round)],
        bookings=tournament.bookings(round),
        forced=[pair for pair in tournament.forced_pairs if pair.round == round],
        forbidden=[(n, g) for n, g in enumerate(tournament.forbidden_pairs) if g.covers(round)],
        force_fields=_force_fields(tournament),
        forbid_fields=_forbid_fields(tournament),
    )


def _two(tournament: Tournament) -> list[Field]:
    return [
        entrant_field("first", N_("First side"), tournament.entrants),
        entrant_field("second", N_("Second side"), tournament.entrants),
    ]


def _force_fields(tournament: Tournament) -> list[Field]:
    first = (
        N_("The first side has White")
        if tournament.has_colours
        else N_("The first side is at home")
    )
    return [
        *_two(tournament),
        Field("table", N_("Table"), "whole", N_("Blank: as it falls."), most=MAX_TABLE),
        *([Field("is_white", first, "tick")] if tournament.has_sides else []),
    ]


def _forbid_fields(tournament: Tournament) -> list[Field]:
    until = Field("until", N_("To round"), "whole", N_("Blank: for good."), most=MAX_ROUNDS)
    return [*_two(tournament), until]


@round_page.action
def pair(visit: Visit) -> None:
    """The round is named, so that a second click or a stale page pairs no further one."""
    section, round, again = visit.section.id, visit.path("round"), bool(visit.text("again"))
    if (total := visit.tournament.total_rounds) == visit.tournament.rounds_paired < round:
        raise EventComplete(rounds=total)
    pair_sections(visit.events, visit.runner, visit.stored.id, section, round=round, again=again)


@round_page.action
def apply_remedy(visit: Visit) -> None:
    """The remedy of an impossible round comes back as the edits that its refusal named."""
    _ = visit.translate
    visit.edit(*TypeAdapter(list[AnyEdit]).validate_json(visit.text("edits")))
    visit.tell(_("The remedy is applied."))
    pair(visit)


@round_page.action
def publish(visit: Visit) -> None:
    _ = visit.translate
    visit.change(Publish(section=visit.section.id))
    visit.tell(_("Round {round} is published.").format(round=visit.path("round")))


@round_page.action
def unpair(visit: Visit) -> None:
    _, round = visit.translate, visit.path("round")
    visit.edit(Unpair(round=round, discard_results=True))
    visit.tell(_("Round {round} is un-paired.").format(round=round))
    visit.warn(just_missing(visit.tournament))


@round_page.action
def force(visit: Visit) -> None:
    _, values = visit.translate, visit.read(_force_fields(visit.tournament))
    players = values["first"], values["second"]
    white = players[0] if values.get("is_white") else None
    edit = ForcePair(round=visit.path("round"), players=players, white=white, table=values["table"])
    visit.edit(edit, even_if_stale=True)
    visit.tell(_("The pair is forced."))


@round_page.action
def forbid(visit: Visit) -> None:
    _, values = visit.translate, visit.read(_forbid_fields(visit.tournament))
    players = [values["first"], values["second"]]
    edit = ForbidPairs(round=visit.path("round"), players=players, until=values["until"])
    visit.edit(edit, even_if_stale=True)
    visit.tell(_("The pair is forbidden."))


@round_page.action
def cancel(visit: Visit) -> None:
    _ = visit.translate
    visit.edit(CancelDecision(round=visit.path("round"), player=visit.text("player")))
    visit.tell(_("The booking is cancelled."))


@round_page.action
def allow(visit: Visit) -> None:
    """Lift a prohibition. It still holds for the rounds that were paired under it."""
    _, round = visit.translate, visit.path("round")
    groups = []
    for index, group in enumerate(visit.tournament.forbidden_pairs):
        if str(index) != visit.text("group"):
            groups.append(group)
        elif group.first_round < round:
            groups.append(group.replace(last_round=round - 1))
    visit.edit(ChangeSettings(settings={"forbidden_pairs": [g.model_dump() for g in groups]}))
    visit.tell(_("The pair may meet again."))


@round_page.action
def result(visit: Visit) -> Response:
    """Save one line of the page, and say what its table should now show."""
    round = visit.path("round")
    fields = read_result(visit.tournament, visit.text("result"))
    place = {"round": round, "table": visit.text("table"), "board": visit.text("board") or None}
    edit = EnterResult.model_validate(
        place
        | dict(_reversed(fields) if visit.text("reversed") else fields)
        | {"winner": visit.text("winner") or None}
    )
    seats = visit.text("white") or None, visit.text("black") or None
    change = EnterSeenResult(
        section=visit.path("section"), edits=[edit], seats=seats, was=visit.text("was")
    )
    visit.change(change, even_if_stale=True)
    results = RoundResults(visit.tournament, round)
    lines = results.at(edit.table, game_of(visit.tournament, round, edit.table))
    warnings, visit.flashes = [flash.text for flash in visit.flashes], []
    return _news(visit, lines, warnings=warnings)


def _reversed(fields: ResultFields) -> ResultFields:
    """The page's left side is the match's first team, whatever its colour at this board."""
    score = fields["score"]
    return fields | {
        "result": turned_result(fields["result"]),
        "score": (score[1], score[0]) if score else None,
        "sets": [(second, first) for first, second in fields["sets"]],
    }


@pages.at(f"{ROUND}/news")
def news(visit: Visit) -> Response:
    """What other arbiters have entered since the version that a page has seen."""
    if visit.query_number("seen") == visit.events.version(visit.path("event")):
        return Response(status_code=204)
    if not 1 <= visit.path("round") <= visit.tournament.rounds_paired:
        return JSONResponse({"seating": ""})
    lines = RoundResults(visit.tournament, visit.path("round")).lines()
    return _news(visit, lines, seating=seating_of(visit.section, lines))


def _news(visit: Visit, lines: list[Entered], **more: object) -> Response:
    games = visit.tournament.rounds[visit.path("round") - 1].games
    shown = [
        {name: getattr(line, name) for name in ("table", "board", "was", "shown", "goes_on")}
        for line in lines
    ]
    counts = {"results": progress(games)[0], "version": visit.stored.version}
    more["has_more"] = has_round_to_pair(visit.tournament)
    return JSONResponse({"lines": shown, **counts, **more})

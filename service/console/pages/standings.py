"""Standings with their working, the crosstable, rating changes, and a knockout's bracket."""

from fastapi import Response

from pairwright.exports.tables.standings import percentage
from pairwright.exports.tables.wording import BYES
from pairwright.model.brackets.words import bye_words
from pairwright.model.notices import Refusal
from pairwright.model.standings.lists import tiebreak_named
from pairwright.service.console import reports
from pairwright.service.console.labels import OUTCOMES
from pairwright.service.console.routing import SECTION, Pages
from pairwright.service.console.visits import Visit

pages = Pages()


@pages.at(f"{SECTION}/standings")
def standings(visit: Visit) -> Response:
    tournament, round = visit.section.published, _round(visit)
    views = reports.views_of(tournament)
    view = visit.query("view") if visit.query("view") in views else "standings"
    report = None
    if tournament.rounds_paired:
        report = visit.runner.call(reports.report, tournament, view, round, visit.language)
    return visit.render(
        "standings.html",
        views=views,
        view=view,
        report=report,
        round=round or tournament.rounds_paired,
        rounds=tournament.rounds_paired,
        describe=describe_tiebreak,
    )


@pages.at(f"{SECTION}/working")
def working(visit: Visit) -> Response:
    tournament = visit.section.published
    row = visit.runner.call(reports.working, tournament, visit.query("id"), _round(visit))
    terms = {code: {t.round: t for t in found} for code, found in (row.working or {}).items()}
    return visit.render(
        "working.html",
        row=row,
        terms=terms,
        rates=[code for code in row.tiebreaks if tiebreak_named(code).is_rate],
        percentage=percentage,
        names=tournament.names,
        has_colours=tournament.has_colours,
        outcomes=OUTCOMES | {f"{k}-bye": w for k in BYES if (w := bye_words(tournament, k))},
        describe=describe_tiebreak,
    )


def describe_tiebreak(code: str) -> str:
    """What a code such as BH/C1 stands for, in English. Blank for any other text."""
    try:
        return tiebreak_named(code).description
    except Refusal:
        return ""


def _round(visit: Visit) -> int | None:
    round = visit.query_number("round")
    return round if round and round <= visit.section.published.rounds_paired else None

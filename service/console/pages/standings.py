"""Standings with their working, the crosstable, rating changes, and a knockout's bracket."""

import re
from collections import defaultdict

from fastapi import Response

from pairwright.exports.tables.seats import PostedRound
from pairwright.model.brackets import Match, bracket_of
from pairwright.model.document import Tournament
from pairwright.model.standings import tiebreak_codes
from pairwright.model.standings.event import KNOCKOUTS
from pairwright.service.console import reports
from pairwright.service.console.routing import SECTION, Pages
from pairwright.service.console.visits import Visit, go_to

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
        "working.html", row=row, terms=terms, names=tournament.names, describe=describe_tiebreak
    )


@pages.at(f"{SECTION}/bracket")
def bracket(visit: Visit) -> Response:
    tournament = visit.tournament
    if tournament.system not in KNOCKOUTS or len(tournament.entrants) < 2:
        return go_to(visit.section_url)
    return visit.render("bracket.html", bracket=DrawnBracket(tournament))


class DrawnBracket:
    """A bracket's matches by side, then by column from the first round to the last."""

    def __init__(self, tournament: Tournament) -> None:
        bracket = bracket_of(tournament)
        self.names = tournament.names
        self.champion = bracket.champion
        self.is_double = tournament.system == "double-elimination"
        self.seeds = {id: seed for seed, id in enumerate(bracket.seeds, 1)}
        self.sides: dict[str, dict[int, list[Match]]] = {}
        for match in bracket.matches:
            side = match.fixture.side
            if not (side == "reset" and match.state == "void"):
                columns = self.sides.setdefault(side, defaultdict(list))
                columns[match.fixture.column].append(match)
        self._posted = PostedRound(tournament) if tournament.rounds_paired else None

    def points(self, match: Match, id: str | None) -> str:
        """One side's half of the result."""
        if not (self._posted and match.game and id):
            return ""
        halves = re.split(" [–:] ", self._posted.result(match.game).text)
        return halves[0 if id == match.game.white else -1]


def describe_tiebreak(code: str) -> str:
    """What a code such as BH/C1 stands for, in English. Blank for any other text."""
    name = re.split("[/:#]|-(?=[A-Z])", code.upper())[0]
    return next((text for known, text in tiebreak_codes().items() if known.upper() == name), "")


def _round(visit: Visit) -> int | None:
    round = visit.query_number("round")
    return round if round and round <= visit.section.published.rounds_paired else None

"""Replay an event, judge each round, and set what its file reports against our standings."""

from collections import Counter
from dataclasses import replace
from importlib.metadata import version

from pydantic import Field

from pairwright.exports.files import Reading
from pairwright.exports.languages import N_, say, translator
from pairwright.exports.reports.audit import audit_report, audit_text, reported_table, rounds_table
from pairwright.exports.reports.parts import Part
from pairwright.model.document import Tournament
from pairwright.model.document.base import RoundNumber
from pairwright.model.history import history_of
from pairwright.model.outcomes import OUTCOME_OF_BYE, Outcome
from pairwright.model.points import from_units, show_points
from pairwright.model.standings import standings
from pairwright.model.standings.lists import tiebreak_list
from pairwright.model.whole_event import (
    Audit,
    AuditCounts,
    ReportedRow,
)
from pairwright.service.tasks.reports import ReportOptions, reported
from pairwright.service.tasks.task import Output, SolvingOptions, Task, as_text
from pairwright.solver import check
from pairwright.solver.analysis.whole_event import rules_in_force


class CheckOptions(ReportOptions, SolvingOptions):
    round: RoundNumber | None = Field(None, description="Left out: every round.")


def _run(reading: Reading, options: CheckOptions) -> Output:
    tournament, language = reading.tournament, options.language
    found = check(
        tournament, round=options.round, solver=options.solver, time_limit=options.time_limit
    )
    audit = Audit(**dict(found), reported=[] if options.round else _reported(reading))
    counts, warnings = AuditCounts.of(audit), reading.warnings + audit.warnings

    def parts() -> list[Part]:
        if options.format != "pdf":
            has_room = options.format == "xlsx" and audit.reported
            places = [reported_table(audit, translator(language))] if has_room else []
            return [rounds_table(tournament, audit, language), *places]
        return audit_report(
            tournament,
            audit,
            version=version("pairwright"),
            assumed=reading.warnings,
            rules=_rules(tournament, language),
            language=language,
        )

    if options.format == "table":
        output = as_text(audit_text(tournament, audit, language), warnings)
    else:
        output = reported(reading, audit, options, N_("Audit of the pairings"), parts)
    return replace(output, ok=audit.ok, counts=counts)


def _reported(reading: Reading) -> list[ReportedRow]:
    tournament = reading.tournament
    if not reading.reported or not tournament.rounds_paired:
        return []
    history, rows = history_of(tournament), standings(tournament).rows
    sharing = Counter(row.place for row in rows)
    # Some programs count a bye in the total as soon as it is booked.
    booked: Counter[str] = Counter()
    for bye in tournament.booked_byes:
        booked[bye.player] += history.values[OUTCOME_OF_BYE[bye.kind]] * (
            bye.round > history.rounds
        )
    found = []
    for row in (row for row in rows if row.id in reading.reported):
        points, place = reading.reported[row.id]
        units = history.totals[-1, history.index[row.id]]
        found.append(
            ReportedRow(
                id=row.id,
                name=row.name,
                reported_points=points,
                points=from_units(units),
                reported_place=place,
                place=row.place,
                points_differ=points
                not in (None, from_units(units), from_units(units + booked[row.id])),
                place_differs=place is not None and not 0 <= place - row.place < sharing[row.place],
            )
        )
    return found


def _rules(tournament: Tournament, language: str) -> list[str]:
    _, system = translator(language), tournament.system_info
    hard, criteria = rules_in_force(tournament)
    if system.is_fide:
        criteria = []  # The edition lists them.
    values = history_of(tournament).values
    win, draw, bye = (
        show_points(from_units(values[each]))
        for each in (Outcome.WIN, Outcome.DRAW, Outcome.PAIRING_BYE)
    )
    listed = {
        _("Rules that no round may break: {list}."): [say(title, language) for title in hard],
        _("Criteria, the weightiest first: {list}."): [say(title, language) for title in criteria],
    }
    own = _("Pairwright's own rules, as its manual states them")
    tiebreaks = ", ".join(tiebreak_list(tournament).columns) or "–"
    sentences = [
        _("System: {system}. Edition: {edition}.").format(
            system=_(system.title), edition=_(system.edition) if system.edition else own
        ),
        *(text.format(list="; ".join(items)) for text, items in listed.items() if items),
        *([_("Baku acceleration applies.")] if tournament.pairing.baku else []),
        _("A win scores {win}, a draw {draw} and the pairing bye {bye}.").format(
            win=win, draw=draw, bye=bye
        ),
        _("Tie-breaks: {tiebreaks}.").format(tiebreaks=tiebreaks),
    ]
    if tournament.game_info.follows_fide:
        edition = _("They follow the {year} edition of FIDE's tie-break rules.")
        sentences[-1] += " " + edition.format(year=tournament.standings.edition)
    return sentences


TASK = Task("Check every round against the system's own", CheckOptions, _run, Audit)

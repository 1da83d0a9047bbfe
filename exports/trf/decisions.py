"""Prohibited pairs (260, XXP) and acceleration (250, XXA)."""

from collections import defaultdict
from collections.abc import Collection
from fractions import Fraction

from pairwright.exports.trf.attendance import runs
from pairwright.exports.trf.records import Fields, Record, Report
from pairwright.model.document import MAX_ROUNDS
from pairwright.model.errors import LimitExceeded

XXA_FIRST, XXA_WIDTH = 10, 5


def read_forbidden_pairs(report: Report, entrants: Collection[str]) -> list[Fields]:
    groups = []
    for record in report.all("260", "XXP"):
        rounds, column = (_rounds(record, 5), 13) if record.code == "260" else ({}, 5)
        ids = record.ids(column, entrants)
        if len(ids) < 2:
            raise record.unreadable(record.value, column)
        groups.append(rounds | {"players": ids})
    return groups


def read_virtual_points(
    report: Report, entrants: Collection[str], by_matches: bool
) -> list[Fields]:
    """In a team event, `by_matches` says that match points are the score that pairs."""
    # For two rounds or fewer, gacrux writes Baku's second phase as ending just before it starts.
    records = [r for r in report.all("250") if not 0 < r.round(19) == r.round(15) - 1]
    ranges = [_range(record, entrants, by_matches) for record in records]
    return ranges + _by_entrant(report, entrants)


def _range(record: Record, entrants: Collection[str], by_matches: bool) -> Fields:
    """The specification's own example puts match points in the columns of game points."""
    match_points, game_points = record.points(5, 8), record.points(10, 13)
    points = match_points if by_matches and match_points else game_points
    first = record.number(23, 26)
    last = record.number(28, 31) or first
    if points is None or not 0 < first <= last:
        raise record.unreadable(record.value)
    record.id(first, entrants)
    ids = [id for id in entrants if first <= int(id) <= last]
    return _rounds(record, 15) | {"players": ids, "points": points}


def _by_entrant(report: Report, entrants: Collection[str]) -> list[Fields]:
    groups: dict[tuple[int, int, Fraction], list[str]] = defaultdict(list)
    for record in report.all("XXA"):
        id = record.id(record.number(5, 8), entrants)
        columns = range(XXA_FIRST, len(record.text) + 1, XXA_WIDTH)
        if len(columns) > MAX_ROUNDS:
            raise LimitExceeded(limit=MAX_ROUNDS, things="rounds", line=record.line)
        rounds: dict[Fraction, list[int]] = defaultdict(list)
        for round, column in enumerate(columns, 1):
            if points := record.points(column - 1, column + 3):
                rounds[points].append(round)
        for points, numbers in rounds.items():
            for first, last in runs(numbers):
                groups[first, last, points].append(id)
    return [
        {"first_round": first, "last_round": last, "points": points, "players": ids}
        for (first, last, points), ids in sorted(groups.items())
    ]


def _rounds(record: Record, column: int) -> Fields:
    first, last = record.round(column) or 1, record.round(column + 4) or None
    if last and last < first:
        raise record.unreadable(record.field(column, column + 6), column)
    return {"first_round": first, "last_round": last}

"""Reads any TRF. Every repair is reported with its line; what cannot be obeyed is refused."""

import re

from pairwright.exports.files import Reading
from pairwright.exports.text import ascii_view, decode
from pairwright.exports.trf import decisions, headers
from pairwright.exports.trf.attendance import as_rounds
from pairwright.exports.trf.individual import read_byes, read_games
from pairwright.exports.trf.players import Crosstable, read_crosstable
from pairwright.exports.trf.records import Fields, Report
from pairwright.exports.trf.scoring import read_scoring
from pairwright.exports.trf.systems import read_system
from pairwright.model.validation import parse_tournament

_SIGNATURE = re.compile(rb"\A\s*012[ \r\n]|(?:\A|[\r\n]) {0,8}001[ \t]+\d+\s")


def recognises(data: bytes) -> bool:
    return _SIGNATURE.search(ascii_view(data)) is not None


def read(data: bytes) -> Reading:
    report = Report(decode(data)[0])
    table = read_crosstable(report)
    rounds = read_games(table, report)
    byes = read_byes(table, rounds, report)
    players = _players(table, report)
    document = _settings(report, rounds, players, teams=False)
    booked = max((round for round, _ in byes), default=0)
    total = document["total_rounds"] = headers.read_total_rounds(report, len(rounds), booked)
    document |= as_rounds(rounds, byes, players, total)
    document["players"] = list(players.values())
    return Reading(parse_tournament(document), "trf", report.warnings())


def _players(table: Crosstable, report: Report) -> dict[str, Fields]:
    """By id, in seed order."""
    if headers.seeds_by_line(report):
        return {id: table[id].fields | {"seed": seed} for seed, id in enumerate(table, 1)}
    return {id: table[id].fields for id in sorted(table, key=int)}


def _settings(
    report: Report, rounds: list[list[Fields]], entrants: dict[str, Fields], *, teams: bool
) -> Fields:
    document = headers.read_description(report) | read_system(report, rounds, len(entrants), teams)
    matches = document.setdefault("matches", {})
    tiebreaks = headers.read_tiebreaks(report, matches)
    by_matches = teams and matches.get("primary") != "game-points"
    return document | {
        "initial_colour": headers.read_initial_colour(report),
        "scoring": read_scoring(report),
        "standings": {"tiebreaks": tiebreaks},
        "forbidden_pairs": decisions.read_forbidden_pairs(report, entrants),
        "virtual_points": decisions.read_virtual_points(report, entrants, by_matches),
    }

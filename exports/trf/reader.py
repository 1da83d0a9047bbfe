"""Reads any TRF. Every repair is reported with its line; what cannot be obeyed is refused."""

import re

from pairwright.exports.files import Reading, Reported
from pairwright.exports.text import ascii_view, decode
from pairwright.exports.trf import decisions, headers
from pairwright.exports.trf.abnormal import with_abnormal_points
from pairwright.exports.trf.attendance import Byes, as_rounds
from pairwright.exports.trf.individual import in_board_order, read_byes, read_games
from pairwright.exports.trf.matches import MatchReader
from pairwright.exports.trf.players import Crosstable, read_crosstable
from pairwright.exports.trf.records import Fields, Report
from pairwright.exports.trf.scoring import read_match_points, read_scoring
from pairwright.exports.trf.systems import own_system, read_system, tiebreak_edition
from pairwright.exports.trf.team_byes import mark_boards_won, read_team_byes, unmarked_byes
from pairwright.exports.trf.teams import Teams, read_line_ups, read_summaries, read_teams
from pairwright.exports.trf.totals import check_board_totals, reconciled, reconciled_teams
from pairwright.model.document import Tournament
from pairwright.model.document.scoring import Scoring
from pairwright.model.notices import Phrase
from pairwright.model.systems import SYSTEMS
from pairwright.model.validation import parse_tournament, refusing_invalid

_SIGNATURE = re.compile(rb"\A\s*012[ \r\n]|(?:\A|[\r\n]) {0,8}001[ \t]+\d+\s")

CODE_PAGE = Phrase(
    "trf-code-page",
    "The file is not in UTF-8, and was read as {encoding}. If names look wrong, save it as UTF-8.",
)


def recognises(data: bytes) -> bool:
    return _SIGNATURE.search(ascii_view(data)) is not None


def read(data: bytes) -> Reading:
    text, encoding = decode(data)
    report = Report(text)
    if not encoding.startswith("utf"):
        report.warn(CODE_PAGE(encoding=encoding))
    table = read_crosstable(report)
    teams = read_teams(table, report)
    with refusing_invalid():
        event = _team_event(teams, table, report) if teams else _individual_event(table, report)
    by_games = event.matches.primary == "game-points"
    reported = {
        id: Reported(team.game_points if by_games else team.match_points, team.place)
        for id, team in teams.items()
    } or {id: Reported(player.total, player.place) for id, player in table.items()}
    return Reading(event, "trf", report.warnings(), reported=reported)


def _individual_event(table: Crosstable, report: Report) -> Tournament:
    rounds = read_games(table, report)
    players = _players(table, report)
    heading = _heading(report, rounds, len(players), teams=False)
    document = _document(report, heading, rounds, read_byes(table, rounds, report), players, None)
    # As tuples, the games are not searched for oversize parts: the limits on lines bound them.
    document["rounds"] = tuple(document["rounds"])
    tournament = parse_tournament(document | {"players": list(players.values())})
    return in_board_order(reconciled(with_abnormal_points(tournament, report), table, report))


def _team_event(teams: Teams, table: Crosstable, report: Report) -> Tournament:
    line_ups = read_line_ups(teams, table, report)
    summaries = read_summaries(teams, report)
    mark_boards_won(teams, table, Scoring(**read_scoring(report)), report)
    matches = MatchReader(teams, table, line_ups, summaries, report)
    rounds = matches.rounds(read_games(table, report))
    entrants = {id: team.fields() for id, team in teams.items()}
    rules = matches.rules() | read_match_points(report)
    heading = _heading(report, rounds, len(teams), teams=True)
    byes = read_team_byes(teams, table, summaries, rounds, report)
    # Pairwright's own files mark every bye.
    is_guessed = SYSTEMS[heading["system"]].is_swiss and not own_system(report)
    unmarked = unmarked_byes(teams, table, rounds, byes, report) if is_guessed else []
    byes |= dict.fromkeys(unmarked, "pairing")
    document = _document(report, heading, rounds, byes, entrants, rules)
    document["players"] = list(_players(table, report).values())
    document["teams"] = list(entrants.values())
    document["line_ups"] = [
        {"round": round, "team": team, "players": players}
        for (round, team), players in line_ups.items()
        if round > len(rounds)
    ]
    tournament = with_abnormal_points(parse_tournament(document), report)
    tournament = reconciled_teams(tournament, teams, unmarked, report)
    check_board_totals(tournament.scoring, table, report)
    return tournament


def _players(table: Crosstable, report: Report) -> dict[str, Fields]:
    """By id, in seed order."""
    if headers.seeds_by_line(report):
        return {id: table[id].fields | {"seed": seed} for seed, id in enumerate(table, 1)}
    return {id: table[id].fields for id in sorted(table, key=int)}


def _heading(report: Report, rounds: list[list[Fields]], entrants: int, *, teams: bool) -> Fields:
    description = headers.read_description(report)
    return description | read_system(report, description["details"], rounds, entrants, teams)


def _document(
    report: Report,
    heading: Fields,
    rounds: list[list[Fields]],
    byes: Byes,
    entrants: dict[str, Fields],
    team_rules: Fields | None,
) -> Fields:
    """What players' and teams' events have in common."""
    teams = team_rules is not None
    matches = heading.get("matches", {}) | (team_rules or {})
    tiebreaks = headers.read_tiebreaks(report, matches, teams)
    by_matches = teams and matches.get("primary") != "game-points"
    booked = max((round for round, _ in byes), default=0)
    total = headers.read_total_rounds(report, len(rounds), booked)
    return {
        **heading,
        **as_rounds(rounds, byes, entrants, total),
        "total_rounds": total,
        "initial_colour": headers.read_initial_colour(report),
        "scoring": read_scoring(report),
        "matches": matches,
        "standings": {"tiebreaks": tiebreaks, "edition": tiebreak_edition(heading["details"])},
        "forbidden_pairs": decisions.read_forbidden_pairs(report, entrants),
        "virtual_points": decisions.read_virtual_points(report, entrants, by_matches),
    }

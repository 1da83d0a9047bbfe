"""Rounds in which a team had no match, and boards on which a player had no opponent."""

from collections import Counter
from fractions import Fraction

from pairwright.exports.trf.attendance import BYE_OF_MARK, Byes, add_requested_byes
from pairwright.exports.trf.games import OUTCOME_OF_MARK
from pairwright.exports.trf.players import BLANK, Cell, Crosstable
from pairwright.exports.trf.records import Fields, Report
from pairwright.exports.trf.teams import Summaries, TeamLine, Teams
from pairwright.model.document import ByeKind
from pairwright.model.document.scoring import Scoring
from pairwright.model.notices import Phrase
from pairwright.model.outcomes import Outcome, outcome_values
from pairwright.model.points import as_number, to_units

_SUMMARY_BYES: dict[str, ByeKind] = {"PAB": "pairing", "FPB": "full", "HPB": "half", "ZPB": "zero"}
# Programs write these for a reserve, for a board won against an empty seat, and for a team's bye.
_SAY_NOTHING = {"", "-"}

TEAM_BYE_ASSUMED = Phrase(
    "trf-team-bye-assumed",
    "Line {line}: {team} won boards in round {round} without an opponent. "
    "That was read as the pairing bye.",
)
BOARD_FROM_TOTAL = Phrase(
    "trf-board-from-total",
    "Line {line}: {player} has no opponent in round {round}. That was read as a board won "
    "against an empty seat, which the total of {stated} calls for.",
)


def read_team_byes(
    teams: Teams,
    table: Crosstable,
    summaries: Summaries,
    rounds: list[list[Fields]],
    report: Report,
) -> Byes:
    """From record 240, else from 320, else from 802, else from the cells of the team's players."""
    byes: Byes = {}
    add_requested_byes(byes, rounds, teams, report)
    # Sharly Chess lists requested byes in record 320 as well.
    for record in report.all("320"):
        for round, column in enumerate(range(15, len(record.text) + 1, 4), 1):
            if number := record.number(column, column + 2):
                byes.setdefault((round, record.id(number, teams)), "pairing")
    said = byes.keys() | _playing(rounds)
    for key, summary in summaries.items():
        if key not in said and summary.opponent in _SUMMARY_BYES:
            byes[key] = _SUMMARY_BYES[summary.opponent]
    said |= byes.keys()
    for round in range(1, max((len(player.cells) for player in table.values()), default=0) + 1):
        for team in teams.values():
            if (round, team.id) not in said:
                cells = {table[player].cell(round) for player in team.players}
                if kind := _bye_in_cells(team, cells, round, len(rounds), report):
                    byes[round, team.id] = kind
    return byes


def _playing(rounds: list[list[Fields]]) -> set[tuple[int, str]]:
    return {
        (round, match[side])
        for round, matches in enumerate(rounds, 1)
        for match in matches
        for side in ("white", "black")
    }


def _bye_in_cells(
    team: TeamLine, cells: set[Cell], round: int, paired: int, report: Report
) -> ByeKind | None:
    marks = {cell.result for cell in cells}
    if "+" in marks:
        report.warn(TEAM_BYE_ASSUMED(line=team.line, team=team.name, round=round, ids=[team.id]))
        return "pairing"
    if mark := next((mark for mark in "UFH" if mark in marks), None):
        return BYE_OF_MARK[mark]
    # Before a round is paired, one absent player does not excuse the team.
    return "zero" if cells - {BLANK} and (round <= paired or BLANK not in cells) else None


def unmarked_byes(
    teams: Teams, table: Crosstable, rounds: list[list[Fields]], byes: Byes, report: Report
) -> list[tuple[int, str]]:
    """In a Swiss, the one team left without a match had the pairing bye, though nothing says so.

    A team that misses the round before or after as well has entered late or withdrawn.
    """
    if report.first("320"):
        return []
    playing = _playing(rounds)
    asked: Byes = {}
    add_requested_byes(asked, rounds, teams, report)
    given = [key for key, kind in byes.items() if kind == "pairing"]
    found: list[tuple[int, str]] = []
    for round in range(1, len(rounds) + 1):
        around = [other for other in (round - 1, round + 1) if 0 < other <= len(rounds)]
        left = [
            id
            for id, team in teams.items()
            if (round, id) not in playing
            and (round, id) not in asked
            and byes.get((round, id), "zero") == "zero"
            and all((other, id) in playing for other in around)
            and all(table[player].cell(round).result in _SAY_NOTHING for player in team.players)
        ]
        if len(left) == 1 and not any(r == round or id == left[0] for r, id in given + found):
            found.append((round, left[0]))
    return found


def mark_boards_won(teams: Teams, table: Crosstable, scoring: Scoring, report: Report) -> None:
    """Give `+` to the boards won against an empty seat that only a player's total shows.

    They lie in the matches with the fewest games. Where no match is short of games, the total
    must leave no choice.
    """
    values = outcome_values(scoring)
    worth = values[Outcome.FORFEIT_WIN] - values[Outcome.FORFEIT_LOSS]
    seated = Counter(
        (round, team.id)
        for team in teams.values()
        for id in team.players
        for round, cell in enumerate(table[id].cells, 1)
        if cell.opponent
    )
    colours = report.only("352")
    boards = len(colours.value) if colours else max(seated.values(), default=0)
    for team in teams.values() if worth > 0 else ():
        for player in (table[id] for id in team.players):
            counted = sum(
                values[OUTCOME_OF_MARK[c.result]]
                for c in player.cells
                if c.result in OUTCOME_OF_MARK
            )
            count, rest = divmod(to_units(player.total or Fraction(0)) - counted, worth)
            if count <= 0 or rest:
                continue
            idle = sorted(
                (seated[round, team.id], round)
                for round, cell in enumerate(player.cells, 1)
                if not cell.opponent and cell.result in (*_SAY_NOTHING, "Z")
            )
            rounds = [round for games, round in idle if 0 < games < boards]
            if len(rounds) < count == len(idle) and idle[0][0] and not colours:
                rounds = [round for _, round in idle]
            for round in rounds[:count] if len(rounds) >= count else ():
                player.cells[round - 1] = Cell("", "-", "+")
                report.warn(
                    BOARD_FROM_TOTAL(
                        line=player.line,
                        player=player.name,
                        round=round,
                        stated=as_number(player.total or Fraction(0)),
                        ids=[player.id],
                    )
                )

"""Teams: rosters (record 310, or the older 013), line-ups (300) and summaries (802)."""

import re
from dataclasses import dataclass
from fractions import Fraction

from pairwright.exports.trf.players import Crosstable, NumberUsedTwice, read_place
from pairwright.exports.trf.records import Contradiction, Fields, Record, Report
from pairwright.model.document import MAX_ROUNDS
from pairwright.model.errors import LimitExceeded
from pairwright.model.notices import Phrase

_SUMMARY = re.compile(r"(?<= )(\d{1,3}|[A-Z]{3}) (.) (.{4})(.)")
_SUMMARY_FIRST, _SUMMARY_WIDTH = 29, 13

ROSTER_EXTENDED = Phrase(
    "trf-roster-extended", "Line {line} fields {player}, who was added to the roster of {team}."
)

LineUps = dict[tuple[int, str], list[str | None]]
"""By round and team: the player on each board."""


@dataclass(slots=True)
class TeamLine:
    id: str
    line: int
    name: str
    players: list[str]
    nickname: str = ""
    strength: Fraction | None = None
    match_points: Fraction | None = None
    game_points: Fraction | None = None
    place: int | None = None

    def fields(self) -> Fields:
        return {
            "id": self.id,
            "name": self.name,
            "seed": int(self.id),
            "rating": float(self.strength) if self.strength else None,
            "labels": {"nickname": self.nickname} if self.nickname else {},
            "players": self.players,
        }


Teams = dict[str, TeamLine]


def read_teams(table: Crosstable, report: Report) -> Teams:
    """By id, in seed order. Record 013 has no numbers, so its teams are numbered as listed."""
    old = report.all("013")
    lines = [_team(record, table) for record in report.all("310")]
    lines = lines or [_old_team(record, number, table) for number, record in enumerate(old, 1)]
    teams: Teams = {}
    listed: dict[str, int] = {}
    for team in sorted(lines, key=lambda team: int(team.id)):
        if team.id in teams:
            raise NumberUsedTwice(line=team.line, other=teams[team.id].line, number=team.id)
        teams[team.id] = team
        for id in team.players:
            if listed.setdefault(id, team.line) != team.line:
                raise Contradiction(line=team.line, other=listed[id])
    return teams


def _team(record: Record, table: Crosstable) -> TeamLine:
    number, strength = record.number(5, 7), record.field(48, 53)
    if not number:
        raise record.unreadable(record.field(5, 7))
    return TeamLine(
        id=str(number),
        line=record.line,
        name=record.field(9, 40),
        players=record.ids(74, table),
        nickname=record.field(42, 46),
        strength=Fraction(strength) if re.fullmatch(r"[0-9]+(\.[0-9]+)?", strength) else None,
        match_points=record.points(55, 60),
        game_points=record.points(62, 67),
        place=read_place(record.field(69, 71)),
    )


def _old_team(record: Record, number: int, table: Crosstable) -> TeamLine:
    """The name may end in a digit in column 36, right before the first player."""
    roster = Record(record.line, record.code, record.text[36:].rjust(len(record.text)))
    return TeamLine(str(number), record.line, record.field(5, 36), roster.ids(37, table))


def read_line_ups(teams: Teams, table: Crosstable, report: Report) -> LineUps:
    team_of = {id: team for team in teams.values() for id in team.players}
    line_ups: LineUps = {}
    for record in report.all("300"):
        team = teams[record.id(record.number(9, 11), teams)]
        seats = [record.id(number, table) if number else None for number in record.numbers(17)]
        for id in filter(None, seats):
            if id not in team_of:
                team_of[id] = team
                team.players.append(id)
                report.warn(
                    ROSTER_EXTENDED(
                        line=record.line, player=table[id].name, team=team.name, ids=[id]
                    )
                )
            if team_of[id] is not team:
                raise Contradiction(line=record.line, other=team_of[id].line)
            if seats.count(id) > 1:
                raise record.unreadable(record.field(17, len(record.text)), 17)
        line_ups[record.round(5, required=True), team.id] = seats
    return line_ups


@dataclass(frozen=True, slots=True)
class Summary:
    """One round of record 802."""

    record: Record
    opponent: str
    """A team's number, or the name of a bye."""
    colour: str
    points: Fraction | None
    forfeit: bool


Summaries = dict[tuple[int, str], Summary]
"""By round and team."""


def read_summaries(teams: Teams, report: Report) -> Summaries:
    """Rounds are counted by the gaps between them: Sharly Chess makes each a column wider."""
    summaries: Summaries = {}
    for record in report.all("802"):
        id = record.id(record.number(5, 7), teams)
        round, column = 0, _SUMMARY_FIRST + 2 - _SUMMARY_WIDTH
        for found in _SUMMARY.finditer(record.text.upper() + " " * 8, _SUMMARY_FIRST - 1):
            round += max(1, (found.end(1) - column) // _SUMMARY_WIDTH)
            if round > MAX_ROUNDS:
                raise LimitExceeded(limit=MAX_ROUNDS, things="rounds", line=record.line)
            column = found.end(1)
            opponent, colour, points, forfeit = (part.strip() for part in found.groups())
            worth = record.as_points(points, found.start(3) + 1) if points else None
            summaries[round, id] = Summary(
                record, opponent.lstrip("0"), colour, worth, bool(forfeit)
            )
    return summaries

"""The records that describe the event, and its simple settings."""

import re

from pairwright.exports.trf.dates import read_date, read_round_date
from pairwright.exports.trf.players import CELL_WIDTH, FIRST_CELL
from pairwright.exports.trf.records import Contradiction, Fields, Record, Report
from pairwright.exports.trf.systems import own_system
from pairwright.model.document import MAX_ROUNDS, Colour
from pairwright.model.errors import LimitExceeded
from pairwright.model.notices import Phrase

DETAILS = {
    "022": "city", "032": "country", "042": "start_date", "052": "end_date",
    "102": "chief_arbiter", "122": "time_control",
}  # fmt: skip
_LONGEST_TEXT = 200
_COLOURS: dict[str, Colour] = {
    "W": "white", "WHITE": "white", "WHITE1": "white",
    "B": "black", "BLACK": "black", "BLACK1": "black",
}  # fmt: skip

TEXT_CUT = Phrase("trf-text-cut", "Lines {lines}: only the first 200 characters were kept.")
MORE_ROUNDS = Phrase(
    "trf-more-rounds",
    "Line {line} gives {total} rounds, but the file holds {paired}. The total was raised to that.",
)
SCORE_CODES = ("PTS", "MPTS", "GPTS")
_TEAM_SCORES = {"MPTS": "match-points", "GPTS": "game-points"}

SCORE_NOT_FIRST = Phrase(
    "trf-score-not-first",
    "Line {line} does not rank by points first. Pairwright does, and then by the order given.",
)


def read_description(report: Report) -> Fields:
    details: Fields = {name: _text(report, report.first(code)) for code, name in DETAILS.items()}
    details["time_control"] = details["time_control"] or _text(report, report.first("222"))
    for name in ("start_date", "end_date"):
        details[name] = read_date(details[name])
    details["deputies"] = [_text(report, record) for record in report.all("112")]
    if dates := report.first("132"):
        columns = range(FIRST_CELL, len(dates.text) + 1, CELL_WIDTH)[:MAX_ROUNDS]
        details["round_dates"] = [read_round_date(dates.field(c - 1, c + 8)) for c in columns]
    return {"name": _text(report, report.first("012")), "details": details}


def _text(report: Report, record: Record | None) -> str:
    if record and len(record.value) > _LONGEST_TEXT:
        report.note(TEXT_CUT, record.line)
    return record.value[:_LONGEST_TEXT] if record else ""


def read_total_rounds(report: Report, paired: int, booked: int) -> int | None:
    """Engines take a file without a count as complete. Pairwright's own are open-ended."""
    record = report.only("142", "XXR")
    total = record.as_number(record.value) if record else 0
    if not record or not total:
        return None if own_system(report) else max(paired, booked) or None
    if total > MAX_ROUNDS:
        raise LimitExceeded(limit=MAX_ROUNDS, things="rounds", line=record.line)
    if total < paired:
        report.warn(MORE_ROUNDS(line=record.line, total=total, paired=paired))
    return max(total, paired)


def read_initial_colour(report: Report) -> Colour | None:
    lines: dict[Colour, int] = {}
    for record in report.all("152", "XXC"):
        for word in record.value.upper().split():
            if word in _COLOURS:
                lines[_COLOURS[word]] = record.line
            elif word != "RANK":
                raise record.unknown(word)
    if len(lines) > 1:
        raise Contradiction(line=max(lines.values()), other=min(lines.values()))
    return next(iter(lines), None)


def seeds_by_line(report: Report) -> bool:
    return any("RANK" in record.value.upper().split() for record in report.all("XXC"))


def read_tiebreaks(report: Report, matches: Fields, teams: bool) -> list[str] | None:
    """Record 212 starts with the score itself. For teams, that says which score leads."""
    record = report.only("212") or report.only("202")
    if not record:
        return None
    codes = re.findall(r"[^,\s]+", record.value)
    first = codes[0].upper() if codes else ""
    if record.code == "212" and first in _TEAM_SCORES:
        matches.setdefault("primary", _TEAM_SCORES[first])
    own = "GPTS" if matches.get("primary") == "game-points" else "MPTS" if teams else "PTS"
    if first == "PTS" or (record.code == "212" and first == own):
        codes = codes[1:]
    elif record.code == "212":
        if first not in SCORE_CODES:
            report.warn(SCORE_NOT_FIRST(line=record.line))
        return codes
    # A list that starts with a score is ranked by it, so `MPTS,GPTS` must keep its head.
    return [own, *codes] if codes and codes[0].upper() in SCORE_CODES else codes

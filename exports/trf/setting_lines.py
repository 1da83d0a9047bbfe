"""Writes the headers, and the settings in the records of TRF-2026 or of the engines."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import groupby
from typing import TypeVar

from pairwright.exports.trf.dates import write_date, write_round_date
from pairwright.exports.trf.draft import Draft
from pairwright.exports.trf.headers import DETAILS, SCORE_CODES
from pairwright.exports.trf.players import FIRST_CELL
from pairwright.exports.trf.scoring import BB_FIELDS, FOLLOWS, XXS_FIELDS
from pairwright.exports.trf.systems import is_misdated, system_code
from pairwright.model.acceleration import virtual_points
from pairwright.model.document import MAX_ROUNDS, Tournament
from pairwright.model.document.scoring import Scoring
from pairwright.model.notices import Phrase
from pairwright.model.points import as_number
from pairwright.model.standings.lists import spelt_out, tiebreak_list

Value = TypeVar("Value")

NO_ROUND_COUNT = Phrase(
    "trf-no-round-count", "Other programs need the number of rounds to pair, and it is not set."
)


def header_lines(draft: Draft) -> list[str]:
    event, details = draft.tournament, draft.tournament.details
    values = {code: getattr(details, name) for code, name in DETAILS.items()}
    dates = (write_round_date(date) for date in details.round_dates)
    cells = "  ".join(draft.cut(date, 8, "round_dates", date) for date in dates)
    values |= {
        "042": write_date(details.start_date),
        "052": write_date(details.end_date),
        "062": str(len(event.players)),
        "072": str(sum(bool(player.rating) for player in event.players)),
        "082": str(len(event.teams) or ""),
        "092": f"{'Team' if event.teams else 'Individual'}: {event.system_info.trf_description}",
        "132": cells and " " * (FIRST_CELL - 5) + cells.rstrip(),
    }
    rows = [("012", event.name), *values.items(), *(("112", name) for name in details.deputies)]
    rows.sort(key=lambda row: row[0])
    return [f"{code} {value}" for code, value in rows if value or code == "012"]


def setting_lines(draft: Draft) -> Iterator[str]:
    event = draft.tournament
    if event.total_rounds:
        yield f"{'142' if draft.modern else 'XXR'} {event.total_rounds}"
    else:
        draft.warn(NO_ROUND_COUNT())
    # After round 1 the games tell, and a default could contradict them.
    if colour := event.initial_colour or (None if draft.history.rounds else "white"):
        yield f"152 {colour[0].upper()}" if draft.modern else f"XXC {colour}1"
    yield from _scoring_lines(draft)
    if draft.modern:
        yield "182 Pairwright"
        if code := system_code(event):
            yield f"192 {code}"
        if order := _ranking_order(event, code or ""):
            yield f"212 {','.join(order)}"
            if event.teams and not _tells_primary(event, code or "", order[0]):
                draft.lost.add("matches.primary")
    elif is_misdated(event) and not event.teams:
        yield f"192 {system_code(event)}"


def _tells_primary(event: Tournament, system: str, first_code: str) -> bool:
    """Where the code of the system names no score, a reader takes the first of record 212."""
    by_games = event.matches.primary == "game-points"
    return "_GP" in system or "_MP" in system or by_games == (first_code.upper() == "GPTS")


def _ranking_order(event: Tournament, system: str) -> list[str]:
    """Record 212, in codes: no other program knows our presets.

    It is also the only place to say that game points lead, where the code of the system cannot.
    """
    by_games = bool(event.teams) and event.matches.primary == "game-points"
    stored = event.standings.tiebreaks
    if stored is None:
        if not by_games or "_GP" in system:
            return []
        stored = [code.text for code in tiebreak_list(event).columns.values()]
    codes = spelt_out(stored)
    has_score = codes and codes[0].upper() in SCORE_CODES
    return codes if has_score else ["GPTS" if by_games else "PTS", *codes]


def _scoring_lines(draft: Draft) -> Iterator[str]:
    """JaVaFo reads only XXS, which can say everything. bbpPairings reads 162 or its own lines."""
    points, usual = _every_value(draft.tournament.scoring), _every_value(Scoring())
    if points == usual:
        return
    short = {"W": "win", "D": "draw", "L": "loss", "A": "zero_bye", "P": "pairing_bye"}
    if not points["zero_bye"]:
        del short["A"]
    plain = Scoring(forfeit_loss=points["zero_bye"], **{n: points[n] for n in short.values()})
    if draft.modern:
        yield "162  " + "    ".join(
            f"{key}{draft.points(points[name], name)}" for key, name in short.items()
        )
    else:
        yield from (
            f"{code} {draft.points(points[name], name)}" for code, name in BB_FIELDS.items()
        )
    if not draft.modern or _every_value(plain) != points:
        yield "XXS " + " ".join(
            f"{key}={as_number(points[name])}" for key, name in XXS_FIELDS.items()
        )


def _every_value(scoring: Scoring) -> dict[str, Fraction]:
    given = {name: getattr(scoring, name) for name in XXS_FIELDS.values()}
    return {name: given[FOLLOWS[name]] if value is None else value for name, value in given.items()}


def forbidden_lines(draft: Draft) -> Iterator[str]:
    """XXP holds in every round, so it is written for the groups that hold in the next."""
    event = draft.tournament
    last = event.total_rounds or MAX_ROUNDS
    for group in event.forbidden_pairs:
        ids = dict.fromkeys(group.players)
        if len(ids) < 2:
            continue
        if draft.modern:
            until = max(group.last_round or last, group.first_round)
            yield f"260 {group.first_round:3} {until:3} {draft.numbers(ids)}"
            continue
        if not (group.covers(1) and group.covers(last)):
            draft.lost.add("forbidden_pairs")
        if group.covers(min(draft.history.rounds + 1, last)):
            yield "XXP " + " ".join(str(draft.number[id]) for id in ids)


def acceleration_lines(draft: Draft) -> Iterator[str]:
    """Baku's points are spelled out too: programs differ on who is in its group A."""
    event = draft.tournament
    if not event.virtual_points and not (event.pairing.baku and event.total_rounds):
        if event.pairing.baku:
            draft.lost.add("pairing.baku")
        return
    ends = (given.last_round or MAX_ROUNDS for given in event.virtual_points)
    virtual = virtual_points(draft.history, event.total_rounds or max(ends))
    if not draft.modern:
        for number, column in enumerate(virtual.T.tolist(), 1):
            if any(column):
                yield f"XXA {number:4} " + " ".join(
                    draft.units(u, "virtual_points") for u in column
                )
        return
    by_matches = event.teams and event.matches.primary == "match-points"
    for first, last, row in _stretches(virtual.tolist()):
        for top, bottom, units in _stretches(row):
            if units:
                points = draft.units(units, "virtual_points")
                columns = f"{points}     " if by_matches else f"     {points}"
                yield f"250 {columns} {first:3} {last:3} {top:4} {bottom:4}"


def _stretches(values: list[Value]) -> Iterator[tuple[int, int, Value]]:
    """The first and last place, from 1, of each stretch of equal values."""
    last = 0
    for value, stretch in groupby(values):
        first, last = last + 1, last + len(list(stretch))
        yield first, last, value

"""Rounds without an opponent: byes, late entries, absences and byes booked in advance."""

from collections.abc import Container
from itertools import groupby

from pairwright.exports.trf.records import Fields, Report
from pairwright.model.document import MAX_ROUNDS, ByeKind
from pairwright.model.notices import Refusal

BYE_OF_MARK: dict[str, ByeKind] = {"U": "pairing", "F": "full", "H": "half", "Z": "zero"}

Byes = dict[tuple[int, str], ByeKind]
"""By round and entrant."""


class ByeDisagrees(Refusal):
    code = "trf-bye-disagrees"
    message = (
        "Line {line} gives number {number} a bye in round {round}, but the file also has a game "
        "or another bye for them there. Remove one of the two."
    )


def add_requested_byes(
    byes: Byes, rounds: list[list[Fields]], entrants: Container[str], report: Report
) -> None:
    """Record 240 for any round, and XXZ for the round to pair.

    In a round not yet paired, `Z` may only mean "do not pair": record 240 then says which bye.
    """
    unsettled = {key for key, kind in byes.items() if kind == "zero" and key[0] > len(rounds)}
    for record in report.all("240"):
        mark, round = record.field(5, 5).upper() or "Z", record.round(7, required=True)
        if mark not in "FHZ":
            raise record.unreadable(mark)
        games = rounds[round - 1] if round <= len(rounds) else []
        playing = {game[side] for game in games for side in ("white", "black")}
        for id in record.ids(11, entrants):
            if id in playing:
                raise ByeDisagrees(line=record.line, number=id, round=round)
            if (round, id) in unsettled:
                unsettled.remove((round, id))
                del byes[round, id]
            if byes.setdefault((round, id), BYE_OF_MARK[mark]) != BYE_OF_MARK[mark]:
                raise ByeDisagrees(line=record.line, number=id, round=round)
    for record in report.all("XXZ"):
        for id in record.ids(5, entrants):
            byes.setdefault((len(rounds) + 1, id), "zero")


def as_rounds(
    rounds: list[list[Fields]], byes: Byes, entrants: dict[str, Fields], total: int | None
) -> Fields:
    """The document's `rounds` and `booked_byes`. It marks missing entrants as away."""
    listed: list[list[Fields]] = [[] for _ in rounds]
    booked: list[Fields] = []
    order = {id: place for place, id in enumerate(entrants)}
    for round, id in sorted(byes, key=lambda key: (key[0], order[key[1]])):
        bye = {"player": id, "kind": byes[round, id]}
        if round <= len(rounds):
            listed[round - 1].append(bye)
        else:
            booked.append(bye | {"round": round})
    missed: dict[str, list[int]] = {}
    for round, games in enumerate(rounds, 1):
        if 2 * len(games) + len(listed[round - 1]) < len(entrants):
            present = {game[side] for game in games for side in ("white", "black")}
            for id in entrants.keys() - present:
                if (round, id) not in byes:
                    missed.setdefault(id, []).append(round)
    for id, numbers in missed.items():
        entrants[id] |= _absences(numbers, total)
    return {
        "rounds": [{"games": g, "byes": b} for g, b in zip(rounds, listed, strict=True)],
        "booked_byes": booked,
    }


def _absences(missed: list[int], total: int | None) -> Fields:
    """Blank rounds say nothing of the next one: engines pair whoever is not excused from it."""
    away = [{"first_round": first, "last_round": last} for first, last in runs(missed)]
    fields: Fields = {"away": away}
    if missed[0] == 1 and away[0]["last_round"] < (total or MAX_ROUNDS):
        fields["first_round"] = away.pop(0)["last_round"] + 1
    if away and away[-1]["last_round"] == total:
        del away[-1]["last_round"]
    return fields


def runs(numbers: list[int]) -> list[tuple[int, int]]:
    """The first and last of each run of consecutive numbers in an ascending list."""
    groups = (list(run) for _, run in groupby(enumerate(numbers), lambda item: item[1] - item[0]))
    return [(run[0][1], run[-1][1]) for run in groups]

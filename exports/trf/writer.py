"""Writes TRF16 and TRF-2026 strictly, in the forms that other engines read alike."""

import re
from collections.abc import Mapping, Sequence

from pairwright.exports.files import Written
from pairwright.exports.trf import setting_lines
from pairwright.exports.trf.bye_lines import ByeSheet
from pairwright.exports.trf.draft import Draft
from pairwright.exports.trf.losses import losses
from pairwright.exports.trf.player_lines import (
    Entries,
    Entry,
    cell_totals,
    enter_game,
    player_lines,
)
from pairwright.exports.trf.team_lines import TeamWriter
from pairwright.model.document import Entrant, Tournament
from pairwright.model.notices import Phrase, Refusal
from pairwright.model.standings import standings

# An id stands in for a missing name, and may hold what some readers take for a line end.
_LINE_BREAKS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]")

RENUMBERED = Phrase(
    "trf-renumbered", "A TRF has no ids of its own: they were replaced by starting ranks."
)
BYE_IN_ADVANCE = Phrase(
    "trf-pairing-bye-in-advance",
    "{player} has the pairing bye of round {round} in advance. Other programs will take that "
    "round as already paired.",
)
NOT_ASCII = Phrase(
    "trf-not-ascii",
    "The file is in UTF-8. A program that assumes another encoding will misread the columns "
    "after a name: tell it so, or write the names in plain Latin letters.",
)


def write_trf16(tournament: Tournament) -> Written:
    return _write(Draft(tournament, modern=False))


def write_trf26(tournament: Tournament) -> Written:
    return _write(Draft(tournament, modern=True))


def _write(draft: Draft) -> Written:
    byes = ByeSheet(draft)
    lines = [
        *setting_lines.header_lines(draft),
        *setting_lines.setting_lines(draft),
        *(_team_event if draft.tournament.teams else _individual_event)(draft, byes),
        *setting_lines.acceleration_lines(draft),
        *setting_lines.forbidden_lines(draft),
        *(byes.abnormal_lines() if draft.modern else ()),
    ]
    text = "".join(_LINE_BREAKS.sub(" ", line) + "\r\n" for line in lines)
    if not text.isascii():
        draft.warn(NOT_ASCII())
    return Written(
        text.encode(), "text/plain; charset=utf-8", ".trf", losses(draft) + draft.warnings()
    )


def _individual_event(draft: Draft, byes: ByeSheet) -> list[str]:
    event = draft.tournament
    players = sorted(event.players, key=lambda player: draft.number[player.id])
    _warn_if_renumbered(draft, players)
    entries: Entries = {player.id: {} for player in players}
    for round, played in enumerate(event.rounds, 1):
        for game in played.games:
            enter_game(entries, game, round, draft.number, draft)
    # Every engine reads an absence in the cells of the round to pair, but not in later ones.
    upcoming = draft.history.rounds + 1
    for (round, id), mark in byes.marks.items():
        if round <= upcoming or mark == "U":
            entries[id][round] = Entry(mark)
        elif not draft.modern:
            draft.lost.add("booked_byes")
        if round >= upcoming and mark == "U":
            name = players[draft.number[id] - 1].shown_name
            draft.warn(BYE_IN_ADVANCE(player=name, round=round, ids=[id]))
    extra = byes.extra_units()
    totals = {id: units + extra[id] for id, units in cell_totals(entries, draft).items()}
    return [
        *player_lines(players, entries, totals, _places(draft), draft),
        *(byes.requested_lines(upcoming + 1) if draft.modern else ()),
    ]


def _team_event(draft: Draft, byes: ByeSheet) -> list[str]:
    event = draft.tournament
    players = sorted(event.players, key=lambda player: (player.seed is None, player.seed))
    _warn_if_renumbered(draft, players, draft.history.entrants)
    teams = TeamWriter(draft, byes, {player.id: n for n, player in enumerate(players, 1)})
    entries = teams.entries()
    totals = cell_totals(entries, draft)
    by_points = sorted(players, key=lambda player: -totals[player.id])
    places = {player.id: place for place, player in enumerate(by_points, 1)}
    lines = list(player_lines(players, entries, totals, places, draft))
    if draft.modern:
        return [*lines, *teams.lines(_places(draft)), *byes.requested_lines(1)]
    return [*lines, *teams.old_lines()]


def _places(draft: Draft) -> Mapping[str, int]:
    """An event that has no standings, as one that strays from its bracket, is ranked by score."""
    try:
        return {row.id: row.place for row in standings(draft.tournament).rows}
    except Refusal:
        scores = draft.history.totals[-1]
        return {id: int((scores > scores[n]).sum()) + 1 for id, n in draft.history.index.items()}


def _warn_if_renumbered(draft: Draft, *lists: Sequence[Entrant]) -> None:
    if any(entrant.id != str(n) for entrants in lists for n, entrant in enumerate(entrants, 1)):
        draft.warn(RENUMBERED())

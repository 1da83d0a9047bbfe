"""Writes record 001."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from pairwright.exports.trf.dates import write_date
from pairwright.exports.trf.draft import Draft
from pairwright.exports.trf.games import OUTCOME_OF_MARK
from pairwright.model.document import Board, Game, Player
from pairwright.model.notices import Phrase
from pairwright.model.outcomes import OUTCOMES_OF_RESULT, Outcome, outcome_values

_MARKS = {outcome: mark for mark, outcome in OUTCOME_OF_MARK.items() if mark not in "WDL"}
_MARKS |= {Outcome.PENDING: " ", Outcome.FORFEIT_DRAW: "D"}
_UNRATED = str.maketrans("1=0", "WDL")
_SEXES = {"m": "m", "male": "m", "w": "w", "f": "w", "female": "w", "": " "}

DRAW_WITHOUT_PLAY = Phrase(
    "trf-draw-without-play",
    "A TRF has no draw without play. In round {round} one was written as an unrated draw.",
)


class Entry(NamedTuple):
    """What a cell says."""

    mark: str
    opponent: int = 0
    colour: str = "-"


Entries = dict[str, dict[int, Entry]]
"""By player, then by round."""


def enter_game(
    entries: Entries, game: Game | Board, round: int, number: Mapping[str, int], draft: Draft
) -> None:
    outcomes = OUTCOMES_OF_RESULT[game.result]
    if game.result == "==":
        draft.warn(DRAW_WITHOUT_PLAY(round=round))
    # gacrux needs colours even for a forfeit, where they count for nothing.
    has_colours = game.has_colours or outcomes[0].is_forfeit
    if has_colours != game.has_colours:
        draft.lost.add("rounds.games.has_colours")
    sides = ((game.white, game.black, "w"), (game.black, game.white, "b"))
    for (id, opponent, colour), outcome in zip(sides, outcomes, strict=True):
        mark = _MARKS[outcome] if game.rated else _MARKS[outcome].translate(_UNRATED)
        if id and opponent:
            entries[id][round] = Entry(mark, number[opponent], colour if has_colours else "-")
        elif id:
            # Whoever faces an empty board, and has not lost, wins it by forfeit.
            entries[id][round] = Entry("+" if mark in "1W+ " else "-")


def cell_totals(entries: Entries, draft: Draft) -> dict[str, int]:
    """What each player's cells add up to, in units. Engines refuse any other total."""
    scoring = draft.tournament.scoring
    white, black = outcome_values(scoring), outcome_values(scoring, black=True)
    blank = 0 if draft.tournament.teams else white[Outcome.ZERO_BYE]
    return {
        id: blank * sum(round not in cells for round in range(1, draft.history.rounds + 1))
        + sum(
            (black if cell.colour == "b" else white)[
                OUTCOME_OF_MARK.get(cell.mark, Outcome.PENDING)
            ]
            for cell in cells.values()
        )
        for id, cells in entries.items()
    }


def player_lines(
    players: Sequence[Player],
    entries: Entries,
    totals: Mapping[str, int],
    places: Mapping[str, int],
    draft: Draft,
) -> Iterator[str]:
    """The players are numbered in the order given."""
    for number, player in enumerate(players, 1):
        cells = entries[player.id]
        rounds = (_cell(cells.get(round)) for round in range(1, max(cells, default=0) + 1))
        total = draft.units(totals[player.id], "score", player.shown_name)
        line = f"001 {number:4} {_person(player, draft)} {total} {places[player.id]:4}"
        yield line + "".join(rounds)


def _cell(entry: Entry | None) -> str:
    return f"  {entry.opponent or '0000':>4} {entry.colour} {entry.mark}" if entry else " " * 10


def _person(player: Player, draft: Draft) -> str:
    """Columns 10 to 79."""
    name = player.shown_name
    if player.sex.lower() not in _SEXES:
        draft.lost.add("players.sex")
    rating = player.rating
    if rating is not None and (rating <= 0 or rating != round(rating)):
        draft.lost.add("players.rating")
    # Engines read the id as a number.
    fide_id = player.federation_id if player.federation_id.isdecimal() else ""
    if fide_id != player.federation_id:
        draft.lost.add("players.federation_id")
    fields = [
        _SEXES.get(player.sex.lower(), " ") + draft.whole(player.title, 3, "title", name),
        draft.cut(name, 33, "name", name),
        draft.whole(round(rating) if rating and rating >= 1 else "", 4, "rating", name),
        draft.cut(player.country, 3, "country", name),
        draft.whole(fide_id, 11, "federation_id", name),
        draft.cut(write_date(player.birth_date), 10, "birth_date", name),
    ]
    return " ".join(fields)

"""Results by table number, in whichever section of an event plays there."""

import re
import unicodedata
from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from pydantic import Field

from pairwright.model.course import is_finished
from pairwright.model.document import MAX_PLAYERS, Board, Game, Tournament
from pairwright.model.edits import (
    AnyEdit,
    EnterResults,
    GameResult,
)
from pairwright.model.edits.base import find
from pairwright.model.edits.games import NoSuchBoard
from pairwright.model.errors import InvalidField
from pairwright.model.notices import N_, Notice, Phrase, Refusal
from pairwright.model.outcomes import OUTCOMES_OF_RESULT
from pairwright.model.results import read_result, typed_result
from pairwright.model.tables import is_over
from pairwright.service.events.changes import StillADraft
from pairwright.service.events.event import Event, Section
from pairwright.service.events.festival import AcrossSections

RESULT_SAVED = Phrase(
    "result-at-table", "{section}, round {round}, table {table}: {first} – {second}: {result}"
)

_TYPED = re.compile(r"\s*([0-9]{1,5})(?:\.([0-9]{1,2}))?(?:\s+|=)(\S.*?)\s*")
# One key, as on a round's page.
_KEYS = {"1": "1-0", "0": "0-1", "5": "="}


class NotTableAndResult(Refusal):
    code = "not-table-and-result"
    message = "Give a table and its result, such as 17=1-0, or 17.2=1-0 for board 2 of a match."


class NoGameAtTable(Refusal):
    code = "no-game-at-table"
    message = "No section has a game at table {table}. Check the number."
    kind = "missing"


class TableInTwoSections(Refusal):
    code = "table-in-two-sections"
    message = "Table {table} is used by {sections}. Enter the result in the right section."
    kind = "conflict"


class HasResult(Refusal):
    code = "table-has-result"
    message = (
        "Table {table}, {first} against {second}, already has the result {result}. "
        "Check the number, or say that this is a correction."
    )
    kind = "conflict"


@dataclass(frozen=True)
class Typed:
    entry: GameResult
    saved: Notice
    """What to say once it is kept, so that a slip in the number shows."""


def typed_at_table(event: Event, text: str) -> Typed:
    """Read `17 1-0` or `17.2=0-1` by the rules of the section that plays there."""
    found = _TYPED.fullmatch(unicodedata.normalize("NFKC", text[:200].replace("½", "1/2")))
    if not found:
        raise NotTableAndResult(field="result")
    table, board = int(found[1]), int(found[2]) if found[2] else None
    section, round, game = game_at_table(event, table)
    tournament = section.tournament
    keys = {} if tournament.game_info.has_scores else _KEYS
    fields = read_result(tournament, keys.get(found[3], found[3]))
    if board is not None and not 1 <= board <= len(game.boards):
        raise NoSuchBoard(field="result", table=table, boards=len(game.boards), board=board)
    # Without its board, a played result would overrule the whole match.
    if game.boards and not board and OUTCOMES_OF_RESULT[fields["result"]][0].was_played:
        raise NotTableAndResult(field="result")
    seats = game.boards[board - 1] if board else game
    first, second = (
        find(tournament, id, member=bool(board)).shown_name if id else "—"
        for id in (seats.white, seats.black)
    )
    saved = RESULT_SAVED(
        section=section.name,
        round=round,
        table=f"{table}.{board}" if board else table,
        first=first,
        second=second,
        result=typed_result(Board(**fields)) or "*",
    )
    return Typed(GameResult(table=table, board=board, **fields), saved)


def game_at_table(event: Event, table: int) -> tuple[Section, int, Game]:
    """The section, round and game. An open game comes before one that is over."""
    found = [
        (section, number, game)
        for section in event.sections
        for number, round in enumerate(section.tournament.rounds, 1)
        if table in round.tables
        for game in [round.games[round.tables.index(table)]]
        if number == section.tournament.rounds_paired or not is_over(game)
    ]
    found = [place for place in found if not is_over(place[2])] or found
    found = [place for place in found if place[1] == place[0].published.rounds_paired] or found
    found = [place for place in found if not is_finished(place[0].tournament)] or found
    if not found:
        raise NoGameAtTable(field="table", table=table)
    if len(found) > 1:
        raise TableInTwoSections(field="table", table=table, sections=[s.name for s, _, _ in found])
    section, number, _ = found[0]
    if number > section.published.rounds_paired:
        raise StillADraft(round=number)
    return found[0]


class EnterAtTables(AcrossSections):
    """Results by table number, in whichever section plays there."""

    action = "results"
    results: list[GameResult] = Field(min_length=1, max_length=MAX_PLAYERS, fail_fast=True)
    correction: bool = Field(False, description="Whether a result may replace another.")

    def edits(self, event: Event) -> dict[str, list[AnyEdit]]:
        by_round: dict[tuple[str, int], list[GameResult]] = defaultdict(list)
        for entry in self.results:
            if entry.table is None:
                reason = N_("across sections, name the game by its table")
                raise InvalidField(field="table", path="table", reason=reason)
            section, round, game = game_at_table(event, entry.table)
            if not self.correction:
                _refuse_replacing(section.tournament, game, entry)
            by_round[section.id, round].append(entry)
        edits: dict[str, list[AnyEdit]] = defaultdict(list)
        for (id, round), results in by_round.items():
            edits[id].append(EnterResults(round=round, results=results))
        return edits

    def detail(self) -> dict[str, Any]:
        return self.model_dump(mode="json", exclude_unset=True)


def _refuse_replacing(tournament: Tournament, game: Game, entry: GameResult) -> None:
    """A slip in the number would otherwise overwrite another section's result."""
    old = next(iter(game.boards[entry.board - 1 :]), game) if entry.board else game
    new = entry.as_fields(of_board=True, is_turned=False)
    is_decided = old.result or (not entry.board and is_over(game))
    if is_decided and any(getattr(old, name) != value for name, value in new.items()):
        first, second = tournament.names[game.white], tournament.names[game.black]
        result = typed_result(old) or ", ".join(map(typed_result, game.boards))
        raise HasResult(field="table", table=entry.table, first=first, second=second, result=result)
